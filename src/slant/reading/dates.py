"""Dates as people spell them. One that could mean two days is never guessed."""

import re
import warnings
from collections.abc import Iterable
from contextlib import suppress
from datetime import UTC, date, datetime, timedelta, tzinfo
from typing import Any, Literal
from zoneinfo import ZoneInfo

from dateutil import parser

DateOrder = Literal["dmy", "mdy"]

_YEAR_LAST = re.compile(r"(?<![\d:/.-])(\d{1,2})([/. -]) ?(\d{1,2})\2 ?(\d{4}|\d{2})(?![\d:])")
# Without a month's name or a year up front, dateutil guesses which number is which.
_PLAIN_ORDER = re.compile(
    r"^\D*\d{4}(\d{4}|[-/. ]\d)|jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec", re.IGNORECASE
)
# dateutil takes GMT+9 for nine hours behind. JavaScript adds the zone's name in brackets.
_AROUND_OFFSET = re.compile(r"(?:GMT|UTC)(?=[+-]\d)|(?<=\d{4}) \([^()]*\)$")
_EXCEL_EPOCH = datetime(1899, 12, 30)  # noqa: DTZ001
_ZONE_HOURS = {"EST": -5, "EDT": -4, "CST": -6, "CDT": -5, "MST": -7, "MDT": -6, "PST": -8}
_ZONE_HOURS |= {"PDT": -7, "BST": 1, "CET": 1, "CEST": 2}
_ZONE_PLACES = {"ET": "New_York", "CT": "Chicago", "MT": "Denver", "PT": "Los_Angeles"}
_ZONES: dict[str, int | tzinfo] = {name: hours * 3600 for name, hours in _ZONE_HOURS.items()}
_ZONES |= {name: ZoneInfo(f"America/{place}") for name, place in _ZONE_PLACES.items()}
# Two defaults that differ in every part: what a text leaves out comes back different.
_DEFAULTS = (datetime(2000, 1, 1, 0), datetime(2004, 3, 3, 3))  # noqa: DTZ001


def settled_order(values: Iterable[Any]) -> DateOrder | None:
    """The order that a column's own dates prove, as 25/03/2025 does."""
    orders: set[DateOrder] = set()
    for value in values:
        if isinstance(value, str) and (found := _YEAR_LAST.search(value)):
            if int(found[1]) > 12:
                orders.add("dmy")
            elif int(found[3]) > 12:
                orders.add("mdy")
    return orders.pop() if len(orders) == 1 else None


def read_date(value: str | date, zone: tzinfo, order: DateOrder | None) -> date | datetime:
    """A day, or a moment in `zone` if a time is given. Raises ValueError with a remedy."""
    moment = _parse(value, order) if isinstance(value, str) else value
    if not 1800 <= moment.year <= 2200:
        raise _not_a_date(str(value))
    if not isinstance(moment, datetime):
        return moment
    return moment.astimezone(zone) if moment.tzinfo else moment.replace(tzinfo=zone)


def _parse(text: str, order: DateOrder | None) -> date | datetime:
    if serial := re.fullmatch(r"\d{5}(\.\d+)?", text):
        moment = _EXCEL_EPOCH + timedelta(seconds=round(float(text) * 86_400))
        return moment if serial[1] else moment.date()
    if re.fullmatch(r"\d{10}(\d{3}|\.\d+)?", text):
        return datetime.fromtimestamp(int(text[:10]), UTC)
    spelt = _YEAR_LAST.sub(lambda found: _year_first(found, order), text, count=1)
    spelt = _AROUND_OFFSET.sub("", spelt)
    if not _PLAIN_ORDER.search(spelt):
        raise _not_a_date(text)
    for kind in (date, datetime):
        with suppress(ValueError):
            return kind.fromisoformat(spelt)
    try:
        with warnings.catch_warnings():
            warnings.simplefilter("error", parser.UnknownTimezoneWarning)
            one, other = (
                parser.parse(spelt, default=default, tzinfos=_ZONES) for default in _DEFAULTS
            )
    except (ValueError, OverflowError, parser.UnknownTimezoneWarning):
        raise _not_a_date(text) from None
    if one.date() != other.date():
        raise _not_a_date(text)
    return one if one.hour == other.hour else one.date()


def _year_first(found: re.Match[str], order: DateOrder | None) -> str:
    first, second, year = int(found[1]), int(found[3]), found[4]
    if len(year) == 2 and found[2] == "-":
        raise ValueError(f"{found[0]!r} does not show which part is the year. Write it in full.")
    if order is None and first != second:
        raise ValueError(
            f"the file does not settle whether {found[0]!r} has the day or the month first. "
            "Give --date-order dmy or --date-order mdy."
        )
    day, month = (first, second) if order == "dmy" else (second, first)
    if month > 12:
        raise ValueError(f"{found[0]!r} is not a date in the order {order}. Use one order.")
    return f"{parser.parserinfo().convertyear(int(year))}-{month:02}-{day:02}"


def _not_a_date(text: str) -> ValueError:
    return ValueError(f"{text[:60]!r} is not a whole date. Write it like 2026-03-14.")
