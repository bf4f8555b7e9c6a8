"""Days, and which of them an outlet lacks."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta
from typing import NamedTuple

import pyarrow as pa

from slant.errors import SlantError
from slant.home import Home
from slant.store.database import Database

# The Wayback Machine's first year.
EARLIEST_ARCHIVED = date(1996, 1, 1)


class OutletDay(NamedTuple):
    outlet: str
    day: date


def today(home: Home) -> date:
    return datetime.now(home.settings.timezone).date()


def check_not_future(home: Home, day: date | None) -> None:
    if day and day > today(home):
        raise SlantError(f"{day} has not come yet in {home.settings.timezone}. Check the day.")


def check_period(home: Home, first: date, last: date) -> None:
    check_not_future(home, last)
    if first > last:
        raise SlantError(f"The first day, {first}, is after the last, {last}. Swap them.")
    if first < EARLIEST_ARCHIVED:
        raise SlantError(f"The archive begins in {EARLIEST_ARCHIVED.year}. Start after that.")


def backfill_days(home: Home, outlets: list[str], first: date, last: date) -> list[OutletDay]:
    check_period(home, first, last)
    return [OutletDay(outlet, day) for outlet in outlets for day in _between(first, last)]


def recent_days(home: Home, outlets: list[str]) -> list[OutletDay]:
    """The days before today that the nightly run answers for: none from before its first run."""
    now = today(home)
    earliest = now - timedelta(days=home.settings.archive.recent_days)
    with home.connect() as database:
        since = {row[0]: row[1] for row in database.run("plans/watched_since").rows}
    return [
        OutletDay(outlet, day)
        for outlet in outlets
        for day in _between(max(earliest, since.get(outlet, now)), now - timedelta(days=1))
    ]


def missing_days(home: Home, wanted: Iterable[OutletDay]) -> list[OutletDay]:
    with home.connect() as database:
        register_wanted(database, wanted)
        return [OutletDay(*row) for row in database.run("plans/missing_days").rows]


def register_wanted(database: Database, days: Iterable[OutletDay]) -> None:
    """Lets SQL read the days as `wanted_days`."""
    schema = pa.schema({"outlet": pa.string(), "day": pa.date32()})
    database.register("wanted_days", pa.Table.from_pylist([d._asdict() for d in days], schema))


def _between(first: date, last: date) -> list[date]:
    return [first + timedelta(days=offset) for offset in range((last - first).days + 1)]
