"""Other outlets and models, placed by their wording between the two that are compared."""

from collections.abc import Iterator

from slant.headlines.comparison.axis import Axis
from slant.headlines.comparison.selection import Selection
from slant.report.charts.canvas import FAINT, PLAIN, SERIES, Look
from slant.report.charts.intervals import Estimate, Intervals
from slant.report.content import Panel
from slant.report.headlines.differences import comparison_command
from slant.report.source import Source
from slant.report.wording import shortened, signed, signed_tick
from slant.result import Record
from slant.store.database import Database

_MOST_OUTLETS = 14
_MOST_MODELS = 10


def likeness_panels(
    database: Database, selection: Selection, outlets: list[str], benchmarks: list[str]
) -> Iterator[Panel]:
    """`outlets` are in order of precedence, and include the two."""
    if len(outlets) == 2 and not benchmarks:
        return
    axis = Axis(database, selection)
    source = Source(axis.table(), axis.sql(), comparison_command("axis", selection))
    placed = [row for row in source.data.records() if row["position"] is not None]
    models = [row for row in placed if row["benchmark"] in benchmarks][:_MOST_MODELS]
    by_name = {row["name"]: row for row in placed if row["kind"] != "model"}
    others = [by_name[name] for name in outlets if name in by_name][:_MOST_OUTLETS]
    shown = sorted(others + models, key=lambda row: row["position"])
    if all(row["kind"] == "anchor" for row in shown):
        return
    notes = axis.notes()
    if hidden := len(placed) - len(shown):
        notes.append(f"The CSV places {hidden:,} more.")
    rows = [(_label(row, benchmarks), [_position(row, selection)]) for row in shown]
    legend = {"Outlet": PLAIN, "Model": FAINT} if models and len(others) > 2 else {}
    yield Panel(
        "likeness",
        "Who writes like whom",
        " ".join(axis.findings()),
        source,
        Intervals(rows, "Position, with its 95% interval", signed_tick, legend),
        notes,
    )


def _label(row: Record, benchmarks: list[str]) -> str:
    if row["kind"] == "model" and len(benchmarks) > 1:
        return f"{shortened(row['name'])} ({shortened(row['benchmark'])})"
    return str(row["name"])


def _position(row: Record, selection: Selection) -> Estimate:
    look = FAINT if row["kind"] == "model" else PLAIN
    if row["kind"] == "anchor":
        look = Look(SERIES[0 if row["name"] == selection.a else 1].colour)
    return Estimate(row["position"], row["low"], row["high"], signed(row["position"]), look)
