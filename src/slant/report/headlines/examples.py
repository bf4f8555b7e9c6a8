"""Headlines, quoted."""

from collections.abc import Iterator

from slant.headlines.comparison.tables import Comparison
from slant.report.content import Card, Cards, Panel, Quote, Record
from slant.report.headlines.outlets import Outlets
from slant.report.source import Source
from slant.report.wording import long_day, shortened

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
    if not table.rows:
        return
    cards = []
    for name in (comparison.selection.a, comparison.selection.b):
        quotes = [_blind_spot(row) for row in table.records() if row["outlet"] == name]
        cards.append(Card(f"Only at {shortened(name)}", quotes or [Quote("", "", "None found.")]))
    yield Panel(
        "blind-spots",
        "Blind spots",
        "Stories that were prominent in one outlet, with nothing like them in the other.",
        Source(table, comparison.sql("blind-spots", _PER_OUTLET)),
        Cards("lists", cards),
        ["Absent from the stored headlines does not mean absent from the outlet’s whole site."],
    )


def highest_bias(outlets: Outlets) -> Iterator[Panel]:
    source = outlets.query("highest_bias", limit=_PER_OUTLET)
    quotes: dict[str, list[Quote]] = {}
    for row in source.data.records():
        quote = Quote("", row["headline"], f"{long_day(row['day'])} · bias {row['bias']}")
        quotes.setdefault(row["outlet"], []).append(quote)
    if quotes:
        yield Panel(
            "highest-bias",
            "The headlines with the highest bias",
            f"{_BIAS} These are the extremes, not a fair sample.",
            source,
            Cards("lists", [Card(shortened(name), its) for name, its in quotes.items()]),
        )


def _blind_spot(row: Record) -> Quote:
    seen = f" · seen {row['appearances']:,} times" if row["appearances"] > 1 else ""
    return Quote("", row["headline"], long_day(row["day"]) + seen)
