"""The outlets of a period, and their rates as plain counts."""

from collections.abc import Container, Iterator
from datetime import date
from statistics import median

import pandas as pd

from slant.errors import SlantError
from slant.headlines.comparison.selection import stored_name
from slant.headlines.scoring.scorer import TRAITS
from slant.report.charts.canvas import SERIES
from slant.report.charts.trends import Trends
from slant.report.content import Panel
from slant.report.scope import Scope
from slant.report.source import Source, queried
from slant.report.wording import cut_note, period
from slant.result import Record, Result
from slant.settings import Settings
from slant.store.database import Database

_MOST_LISTED = 20
# A step of a trend, the most days in one, and the longest period that it is used for.
_STEPS = [("day", 1, 45), ("week", 7, 730), ("month", 31, 3_660), ("year", 366, None)]


class Outlets:
    def __init__(self, database: Database, settings: Settings, scope: Scope) -> None:
        self._database = database
        since, until = scope.start or date.min, scope.end or date.max
        self._all = queried(database, "outlets", since=since, until=until)
        held = {row["outlet"]: row for row in self._all.data.records()}
        chosen = _chosen(database, settings, scope, held)
        self.records: dict[str, Record] = {name: held[name] for name in chosen or held}
        """Of the chosen outlets, or else of all, largest first."""
        with_rates = [name for name, row in self.records.items() if scored(row)]
        self.shown = with_rates if chosen else with_rates[:2]
        self._is_listed = not chosen and len(held) > len(self.shown)

    @property
    def span(self) -> tuple[date, date]:
        shown = [self.records[name] for name in self.shown]
        return min(row["first_day"] for row in shown), max(row["last_day"] for row in shown)

    def query(self, name: str, **values: str | int) -> Source:
        """A statement about the shown outlets in the period."""
        since, until = self.span
        return queried(self._database, name, outlets=self.shown, since=since, until=until, **values)

    def trend_panels(self) -> Iterator[Panel]:
        step, days = self._step()
        source = self.query("trends", step=step)
        points = [row for row in source.data.records() if scored(row)]
        if len({row["start"] for row in points}) < 2:
            return
        shares = pd.DataFrame(points).rename(columns={"outlet": "series"})
        sizes = [scored(row) for row in points]
        yield Panel(
            "trends",
            f"Headlines {step} by {step}",
            f"The share of each {step}'s headlines with each trait, {period(*self.span)}. A line "
            f"breaks where a {step} has no data.",
            source,
            Trends(shares, TRAITS, dict(zip(self.shown, SERIES, strict=False)), days),
            [
                f"Headlines behind a point: {median(sizes):,.0f} as a rule, and {min(sizes):,} "
                "at the fewest. The fewer they are, the more it swings by chance."
            ],
        )

    def table_panels(self) -> Iterator[Panel]:
        if not self._is_listed:
            return
        rows = [
            (name, f"{scored(row):,}", *(_share(row[trait]) for trait in TRAITS))
            for name, row in list(self.records.items())[:_MOST_LISTED]
        ]
        yield Panel(
            "outlets",
            "Every outlet’s rates",
            "Plain shares of scored headlines, largest outlet first. Outlets cover different "
            "days and stories, so a gap here is not yet a difference in wording.",
            self._all,
            Result(["Outlet", "Scored", *map(str.capitalize, TRAITS)], rows),
            cut_note(len(rows), len(self.records), "outlets"),
        )

    def _step(self) -> tuple[str, int]:
        first, last = self.span
        length = (last - first).days
        return next((step, days) for step, days, most in _STEPS if most is None or length < most)


def scored(rates: Record) -> int:
    """How many headlines a row of rates rests on."""
    return int(rates["stories"] - rates["unscored"])


def _chosen(
    database: Database, settings: Settings, scope: Scope, held: Container[str]
) -> list[str]:
    if not scope.outlets:
        return []
    stored = database.run("compare/spans").column("outlet")
    names = [stored_name(typed, stored, settings) for typed in scope.outlets]
    for name in names:
        if name not in held:
            raise SlantError(f"{name!r} has no headlines in that period. Choose other days.")
    return list(dict.fromkeys(names))


def _share(rate: float | None) -> str:
    return "" if rate is None else f"{rate:.0%}"
