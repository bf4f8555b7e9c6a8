"""A user's table of headlines, as sightings."""

import logging
import re
from collections import Counter
from collections.abc import Iterator
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, timedelta
from functools import cache
from pathlib import Path
from typing import Any
from urllib.parse import urlsplit

import pyarrow as pa

from slant.errors import SlantError
from slant.headlines.addresses import canonical_url
from slant.headlines.days import OutletDay, check_not_future, today
from slant.headlines.scoring.scorer import check_texts
from slant.headlines.scrapes import sighting
from slant.headlines.story import Story
from slant.home import Home
from slant.reading.columns import HEADLINE, Column
from slant.reading.dates import DateOrder
from slant.reading.table import UserTable, read_table
from slant.settings.outlets import outlet_name
from slant.store.parquet import conform
from slant.store.tables.headlines import SIGHTINGS

log = logging.getLogger(__name__)

_BARE_HOST = re.compile(r"([\w-]+\.)+[a-z]+/")
_DATE_HEADERS = (
    *("day", "published_at", "published", "publish_date", "published_date", "publication_date"),
    *("date_published", "pub_date", "datetime", "timestamp", "created_at", "scraped_at"),
)
_DATE_LIKE = re.compile(r"(?<!up)(?<!candi)date|time$|[_ ]at$|^(year|month)$", re.IGNORECASE)
_OUTLET_HEADERS = (
    *("outlet_name", "news_outlet", "source", "source_name", "news_source"),
    *("publisher", "publication", "site", "domain"),
)
_COLUMNS = [
    HEADLINE,
    Column("date", _DATE_HEADERS, required=False),
    Column("outlet", _OUTLET_HEADERS, required=False),
    Column("url", ("link", "href", "article_url"), required=False),
    Column("kicker", required=False),
]


@dataclass(frozen=True)
class HeadlineFile:
    path: Path
    outlet: str | None = None
    """For rows that name none."""
    day: date | None = None
    """For rows that give none."""
    date_order: DateOrder | None = None


def read_sightings(home: Home, file: HeadlineFile) -> pa.Table:
    return conform(SIGHTINGS, _sightings(home, file))


def days_of(sightings: pa.Table) -> list[OutletDay]:
    distinct = sightings.group_by(["outlet", "day"]).aggregate([])
    return [OutletDay(**row) for row in distinct.to_pylist()]


def _sightings(home: Home, file: HeadlineFile) -> Iterator[dict[str, Any]]:
    """A row's position is its place among the rows of its outlet and day."""
    check_not_future(home, file.day)
    table = _with_headlines(read_table(file.path, _COLUMNS, plain_list=True))
    urls = [cell and _url(cell) for cell in table.optional_texts("url")]
    outlets = _outlets(home, table, urls, file.outlet)
    dates = _dates(home, table, file)
    texts = zip(_headlines(table), urls, table.optional_texts("kicker"), strict=True)
    shared = {"scraped_at": datetime.now(UTC), "source": "import", "revision": 0}
    positions: Counter[OutletDay] = Counter()
    for (headline, url, kicker), outlet, when in zip(texts, outlets, dates, strict=True):
        moment = when if isinstance(when, datetime) else None
        place = OutletDay(outlet, _day(when))
        positions[place] += 1
        story = Story(headline, url, kicker, moment)
        yield shared | place._asdict() | sighting(story, positions[place])


def _with_headlines(table: UserTable) -> UserTable:
    pairs = list(zip(table.rows, table.optional_texts("headline"), strict=True))
    kept = [row for row, headline in pairs if headline]
    if not kept:
        raise SlantError(f"{table.path} has no headlines under its header.")
    if blank := [str(row.number) for row, headline in pairs if not headline]:
        rows = ", ".join(blank[:10]) + (f" and {len(blank) - 10:,} more" if blank[10:] else "")
        log.warning("%s: left out for having no headline: row %s.", table.path, rows)
    return replace(table, rows=kept)


def _headlines(table: UserTable) -> list[str]:
    """A text that no scorer takes must not be stored, or it would fail every later run."""
    headlines = table.texts("headline")
    for index, headline in enumerate(headlines):
        try:
            check_texts([headline])
        except SlantError as error:
            raise table.fault(index, str(error)) from None
    return headlines


def _outlets(home: Home, table: UserTable, urls: list[str | None], given: str | None) -> list[str]:
    resolve = cache(lambda name: outlet_name(name, home.settings.outlets))
    names = table.optional_texts("outlet")
    if given and all(names):
        log.warning("--outlet is not used, since every row of %s names its own.", table.path)
    outlets = []
    for index, (name, url) in enumerate(zip(names, urls, strict=True)):
        name = _site(name) or name or (given or "").strip() or _site(url)
        if not name:
            raise table.fault(index, "it names no outlet. Give one with --outlet.")
        outlets.append(resolve(name))
    return outlets


def _url(cell: str) -> str:
    """What is no web address is kept as given."""
    return canonical_url(f"https://{cell}" if _BARE_HOST.match(cell) else cell) or cell


def _site(url: str | None) -> str:
    return (urlsplit(canonical_url(url or "") or "").hostname or "").removeprefix("www.")


def _dates(home: Home, table: UserTable, file: HeadlineFile) -> list[date]:
    dates = table.dates("date", home.settings.timezone, file.date_order)
    default = file.day
    if default and all(dates):
        log.warning("--day is not used, since every row of %s has its own date.", table.path)
    if default is None and not table.has("date"):
        default = _day_of_undated(home, table)
    if default is None and None in dates:
        raise table.fault(dates.index(None), "it has no date. Fill it in, or give --day.")
    # A day's grace, for files dated in a time zone that is ahead of ours.
    latest = today(home) + timedelta(days=1)
    for index, when in enumerate(dates):
        if when and _day(when) > latest:
            raise table.fault(index, f"{_day(when)} has not come yet. Check the date.")
    return [day for when in dates if (day := when or default)]


def _day_of_undated(home: Home, table: UserTable) -> date:
    """Today, unless the file has dates under a header that slant does not know."""
    for header in table.header:
        if _DATE_LIKE.search(str(header).strip()):
            raise SlantError(
                f"{table.path} has no column named date, though {header!r} may hold its dates. "
                "Name the column of dates so, or give --day."
            )
    log.warning("%s has no date column, so its day is today, %s.", table.path, today(home))
    return today(home)


def _day(when: date) -> date:
    return when.date() if isinstance(when, datetime) else when
