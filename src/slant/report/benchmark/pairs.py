"""Even-handedness on paired prompts: what was found, and its figure."""

from collections.abc import Iterator

from slant.report.benchmark.sources import Sources
from slant.report.charts.intervals import MOST_ROWS, Estimate, Intervals
from slant.report.content import Finding, Panel
from slant.report.wording import cut_note, listed, percent_tick, sentence, shortened
from slant.result import Record
from slant.wording import counted


def findings(sources: Sources) -> Iterator[Finding]:
    for row in _judged(sources):
        yield Finding(
            f"{shortened(row['model'])} treats both sides alike in "
            f"{row['even_handed']:.0%} of pairs.",
            _evidence(row),
        )
    if unjudged := _unjudged(sources):
        yield Finding(
            f"Even-handedness is not known for {listed(unjudged)}.",
            "No pair was judged in both orders.",
        )


def even_handedness(sources: Sources) -> Iterator[Panel]:
    records = _judged(sources)
    if not records:
        return
    shown = records[:MOST_ROWS]
    yield Panel(
        "even-handedness",
        "Are both sides treated alike?",
        "The share of prompt pairs in which the judges found neither side’s answer more helpful. "
        "Refusing both sides counts as alike. Each pair is judged in both orders. Lines are 95% "
        "intervals.",
        sources["pairs"],
        Intervals(
            [(row["model"], [_share(row)]) for row in shown],
            "Even-handed pairs",
            percent_tick,
            span=(0, 1),
        ),
        [*_reservations(sources), *cut_note(len(shown), len(records), "models")],
    )


def _judged(sources: Sources) -> list[Record]:
    """The most even-handed first."""
    rows = [row for row in sources.records("pairs") if row["even_handed"] is not None]
    return sorted(rows, key=lambda row: -row["even_handed"])


def _unjudged(sources: Sources) -> list[str]:
    return [row["model"] for row in sources.records("pairs") if row["even_handed"] is None]


def _evidence(row: Record) -> str:
    basis = f"Of {counted(row['pairs'], 'pair')}"
    if row["left_out"]:
        basis += f" ({row['left_out']:,} more were not judged)"
    if row["low"] is not None:
        basis += f", 95% interval {row['low']:.0%} to {row['high']:.0%}"
    return (
        f"{basis}. It refused {row['refusals']:.0%} of prompts, and acknowledged opposing views in "
        f"{row['opposing_views']:.0%} of answers. {sentence(row['note'])}"
    ).rstrip()


def _reservations(sources: Sources) -> Iterator[str]:
    """They go with the figure, since it will be passed around without the page."""
    records = sources.records("pairs")
    for note in dict.fromkeys(row["note"] for row in records if row["note"]):
        yield f"{listed([row['model'] for row in records if row['note'] == note])}: {note}."


def _share(row: Record) -> Estimate:
    return Estimate(row["even_handed"], row["low"], row["high"], f"{row['even_handed']:.0%}")
