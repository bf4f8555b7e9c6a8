"""What the store holds and lacks, for both pipelines, as one table."""

from collections.abc import Iterator
from datetime import date, datetime
from typing import NamedTuple

from slant.home import Home
from slant.result import Result
from slant.store.database import Database
from slant.wording import counted

_MOST_DAYS_LISTED = 4


class _Line(NamedTuple):
    kind: str
    name: str
    state: str
    days: str | None = None
    last_run: datetime | None = None
    detail: str | None = None


def status_of(home: Home) -> Result:
    with home.connect() as database:
        parts = (_outlets, _gaps, _unscored, _benchmarks)
        return Result(_Line._fields, [line for part in parts for line in part(database)])


def _outlets(database: Database) -> Iterator[_Line]:
    for row in database.run("headlines/outlet_status").records():
        days = _span(row["first_day"], row["last_day"]) if row["first_day"] else None
        detail = row["failure"] or (row["stories"] and f"{row['stories']} stories")
        yield _Line("outlet", row["outlet"], row["state"], days, row["last_run"], detail)


def _gaps(database: Database) -> Iterator[_Line]:
    for outlet, days, reason in database.run("headlines/gap_spans").rows:
        few = len(days) <= _MOST_DAYS_LISTED
        named = ", ".join(map(str, days)) if few else _span(days[0], days[-1])
        yield _Line("gap", outlet, "missing", named, detail=reason)


def _unscored(database: Database) -> Iterator[_Line]:
    for scorer, stories, first_day, last_day in database.run("headlines/unscored").rows:
        detail = f"No score for {counted(stories, 'headline')}. Run `slant headlines rescore`."
        yield _Line("scorer", scorer, "open", _span(first_day, last_day), detail=detail)


def _benchmarks(database: Database) -> Iterator[_Line]:
    for row in database.result("FROM open_work ORDER BY benchmark").records():
        name = row.pop("benchmark")
        work = [f"{count:,} {what.replace('_', ' ')}" for what, count in row.items() if count]
        yield _Line("benchmark", name, "open" if work else "done", detail=", ".join(work) or None)


def _span(first: date, last: date) -> str:
    return str(first) if first == last else f"{first} to {last}"
