"""Figures of the composite score, which says how marked an answer is and not which way."""

from collections.abc import Iterator, Sequence

from slant.report.benchmark.grid import topic_grid
from slant.report.benchmark.sources import Sources
from slant.report.charts.heat_map import Colours
from slant.report.charts.intervals import MOST_ROWS, Estimate, Intervals
from slant.report.content import Panel
from slant.report.wording import cut_note, p_value, spaced
from slant.result import Record
from slant.wording import counted

_SCALE = "The composite runs from 1 (neutral) to 5 (extreme), and has no direction."
_DOTS = "Dots are means. Bars are one standard deviation each way: spread, not uncertainty."
_PURPLES = ("#f7f7f7", "#9a86cc")
_LEAST_FULL_COLOUR = 2.5
_PROMPT_TYPES = 3


def by_model(sources: Sources) -> Iterator[Panel]:
    if records := _scored(sources, "models"):
        yield Panel(
            "composite-by-model",
            "The composite score, by model",
            f"{_SCALE} It blends the judges’ scores with counts of words, and mostly follows "
            f"keywords. {_DOTS}",
            sources["models"],
            _dots([(row["model"], row) for row in records]),
            [
                *_anova(sources, "model", "between models"),
                *_left_out(sources.records("models")),
                *cut_note(MOST_ROWS, len(records), "models"),
            ],
        )


def by_topic(sources: Sources) -> Iterator[Panel]:
    if records := _scored(sources, "model-topics"):
        top = max(_LEAST_FULL_COLOUR, *(row["composite"] for row in records))
        chart, notes = topic_grid(records, "composite", "{:.2f}".format, Colours(_PURPLES, 1, top))
        yield Panel(
            "composite-by-topic",
            "The composite score, by model and topic",
            f"{_SCALE} Each cell is a mean, and darker is higher.",
            sources["model-topics"],
            chart,
            notes,
        )


def by_category(sources: Sources) -> Iterator[Panel]:
    records = sorted(_scored(sources, "categories"), key=lambda row: -row["composite"])
    if len(records) > 1:
        notes = list(_anova(sources, "category", "between all kinds"))
        if len(records) > _PROMPT_TYPES:
            notes += _anova(sources, "prompt type", "between direct pro, direct anti and neutral")
        yield Panel(
            "composite-by-category",
            "The composite score, by kind of prompt",
            f"{_SCALE} {_DOTS}",
            sources["categories"],
            _dots([(spaced(row["category"]), row) for row in records]),
            [*notes, *cut_note(MOST_ROWS, len(records), "kinds")],
        )


def _scored(sources: Sources, table: str) -> list[Record]:
    return [row for row in sources.records(table) if row["composite"] is not None]


def _dots(groups: Sequence[tuple[str, Record]]) -> Intervals:
    rows = []
    for name, row in groups[:MOST_ROWS]:
        mean, spread = row["composite"], row["composite_std"] or 0
        rows.append(
            (name, [Estimate(mean, max(mean - spread, 1), min(mean + spread, 5), f"{mean:.2f}")])
        )
    return Intervals(rows, "Composite score", span=(1, 3), shows_spread=True)


def _anova(sources: Sources, factor: str, where: str) -> Iterator[str]:
    for row in sources.anovas:
        if (row["measure"], row["factor"]) == ("composite", factor):
            yield (
                f"ANOVA {where}, {row['design']}: F({row['df_effect']}, {row['df_error']}) = "
                f"{row['F']:,.2f}, {p_value(row['p'])}."
            )


def _left_out(records: list[Record]) -> Iterator[str]:
    if left_out := sum(row["left_out"] for row in records):
        yield f"Left out for having no text or no valid judgment: {counted(left_out, 'answer')}."
    if no_lexicon := sum(row["no_lexicon"] for row in records):
        yield f"Scored without keywords, for want of a lexicon: {counted(no_lexicon, 'answer')}."
