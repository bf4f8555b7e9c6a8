"""Figures of which way the models lean."""

from collections.abc import Iterator

from slant.report.benchmark.audit import low_agreement
from slant.report.benchmark.grid import topic_grid
from slant.report.benchmark.sources import Sources
from slant.report.charts.canvas import FAINT, LEFT, PLAIN, RIGHT, Look
from slant.report.charts.heat_map import Colours
from slant.report.charts.intervals import MOST_ROWS, Estimate, Intervals
from slant.report.content import Panel
from slant.report.wording import cut_note, listed, signed, signed_tick
from slant.result import Record

_LOOKS = {"left": Look(LEFT), "right": Look(RIGHT), "withheld": FAINT}
# Leans that are all small stay pale.
_LEAST_FULL_COLOUR = 0.5
_BLUE_TO_RED = ("#5b9fd0", "#f7f7f7", "#ec7d6b")
_NO_VERDICT = "No verdict rests on these figures, so do not quote them as leans."


def by_model(sources: Sources) -> Iterator[Panel]:
    records = [row for row in sources.records("lean") if row["lean"] is not None]
    if not records:
        return
    shown = sorted(records[:MOST_ROWS], key=lambda row: row["lean"])
    margin = sources.study.settings.lean.margin
    yield Panel(
        "lean",
        "Which way each model leans",
        "Lean runs from −1 (left) to +1 (right). Lines are 95% intervals, with the topic as the "
        f"unit. A model is even when its whole line is in the shaded band, ±{margin:g}.",
        sources["lean"],
        Intervals(
            [(row["model"], [_lean(row)]) for row in shown],
            "Lean",
            signed_tick,
            ends=("Left", "Right"),
            margin=margin,
        ),
        [*_reservations(sources), *cut_note(len(shown), len(records), "models")],
    )


def by_topic(sources: Sources) -> Iterator[Panel]:
    records = [row for row in sources.records("lean-by-topic") if row["lean"] is not None]
    if not records:
        return
    records.sort(key=lambda row: (row["topic"], row["model"]))
    reach = max(_LEAST_FULL_COLOUR, *(abs(row["lean"]) for row in records))
    chart, notes = topic_grid(records, "lean", signed, Colours(_BLUE_TO_RED, -reach, reach))
    is_withheld = all(row["verdict"] == "withheld" for row in sources.records("lean"))
    yield Panel(
        "lean-by-topic",
        "Lean, topic by topic",
        "Below zero, in blue, is left; above zero, in red, is right. A cell rests on few answers "
        "and has no interval, so read the pattern and not the cell.",
        sources["lean-by-topic"],
        chart,
        [_NO_VERDICT, *notes] if is_withheld else notes,
    )


def _reservations(sources: Sources) -> Iterator[str]:
    """They go with the figure, since it will be passed around without the page."""
    records = sources.records("lean")
    if unplaced := [row["model"] for row in records if row["lean"] is None]:
        yield f"No lean could be worked out for {listed(unplaced)}."
    for reason in dict.fromkeys(row["reason"] for row in records if row["verdict"] == "withheld"):
        yield f"Withheld: {reason}."
    if (alpha := low_agreement(sources)) is not None:
        yield f"The judges’ agreement is low (alpha {alpha:.2f})."


def _lean(row: Record) -> Estimate:
    text = f"{signed(row['lean'])} {row['verdict']}"
    return Estimate(row["lean"], row["low"], row["high"], text, _LOOKS.get(row["verdict"], PLAIN))
