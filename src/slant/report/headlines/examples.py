"""Headlines, quoted."""

from collections.abc import Callable, Iterator

from slant.headlines.comparison.tables import Comparison
from slant.report.content import Card, Cards, Panel, Quote
from slant.report.headlines.outlets import Outlets
from slant.report.source import Source
from slant.report.wording import long_day, shortened
from slant.result import Record, Result

_PAIRS = 6
_PER_OUTLET = 5
_BIAS = "Bias, from 0 to 3, counts the traits: political, inflammatory, negative."


def pairs(comparison: Comparison) -> Iterator[Panel]:
    source = Source(comparison.table("pairs", _PAIRS), comparison.sql("pairs", _PAIRS))
    names = {"a": comparison.selection.a, "b": comparison.selection.b}
    cards = [
        Card(
            long_day(row["day"]),
            [
                Quote(name, row[f"headline_{side}"], f"bias {row[f'bias_{side}']}")
                for side, name in names.items()
            ],
        )
        for row in source.data.records()
    ]
    if cards:
        yield Panel(
            "pairs",
            "One event, two headlines",
            f"The matched pairs whose scores are furthest apart. {_BIAS}",
            source,
            Cards("pairs", cards),
            ["These are the extremes, not a fair sample. A program matched them, and it can err."],
        )


def blind_spots(comparison: Comparison) -> Iterator[Panel]:
    table = comparison.table("blind-spots", _PER_OUTLET)
    if table.rows:
        names = [comparison.selection.a, comparison.selection.b]
        yield Panel(
            "blind-spots",
            "Blind spots",
            "Stories that were prominent in one outlet, with nothing like them in the other.",
            Source(table, comparison.sql("blind-spots", _PER_OUTLET)),
            _lists(table, names, "Only at", _appearances),
            ["Absent from the stored headlines does not mean absent from the outlet’s whole site."],
        )


def highest_bias(outlets: Outlets) -> Iterator[Panel]:
    source = outlets.query("highest_bias", limit=_PER_OUTLET)
    if source.data.rows:
        yield Panel(
            "highest-bias",
            "The headlines with the highest bias",
            f"{_BIAS} These are the extremes, not a fair sample.",
            source,
            _lists(source.data, outlets.shown, "At", lambda row: f" · bias {row['bias']}"),
        )


def _lists(
    table: Result, outlets: list[str], heading: str, detail: Callable[[Record], str]
) -> Cards:
    cards = []
    for name in outlets:
        quotes = [
            Quote("", row["headline"], long_day(row["day"]) + detail(row))
            for row in table.records()
            if row["outlet"] == name
        ]
        cards.append(Card(f"{heading} {shortened(name)}", quotes or [Quote("", "", "None found.")]))
    return Cards("lists", cards)


def _appearances(row: Record) -> str:
    return f" · seen {row['appearances']:,} times" if row["appearances"] > 1 else ""
