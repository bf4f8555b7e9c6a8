"""The Wayback Machine: which captures a day has, and the page in each."""

import io
import re
from collections import defaultdict
from collections.abc import Callable
from dataclasses import dataclass, replace
from datetime import UTC, date, datetime, time, timedelta
from typing import Any
from urllib.parse import urlencode, urlsplit

import requests
import wayback
from wayback.exceptions import WaybackException

from slant.headlines.days import OutletDay
from slant.headlines.failures import PageError, PassingError
from slant.headlines.fetching import fetch
from slant.headlines.page import Page
from slant.settings import Settings
from slant.settings.serve import next_time

# One search covers this many days. A busy homepage has some thousands of captures in that time.
SEARCH_DAYS = 31
_CAPTURES_PER_REQUEST = 5_000
MAX_SEARCH_REQUESTS = 20
# What the Wayback Machine asks for after a 429 that names no wait.
_PAUSE_SECONDS = 60
_TIMESTAMP = re.compile(r"/web/(\d{14})")


@dataclass(frozen=True)
class Capture:
    url: str
    taken_at: datetime


class Archive:
    """Keeps to the archive's rate limits over all of its calls."""

    def __init__(self, settings: Settings) -> None:
        self._settings = settings
        self._address = settings.archive.url.rstrip("/")
        self._searches = wayback.RateLimit(settings.archive.searches_per_minute / 60)
        self._pages = wayback.RateLimit(settings.archive.pages_per_minute / 60)

    def captures(self, url: str, first: date, last: date) -> dict[date, list[Capture]]:
        """Each day's captures, the nearest to the scheduled hour first."""
        by_day: dict[date, list[Capture]] = defaultdict(list)
        for capture in self._search(
            url, self._start_of(first), self._start_of(last + timedelta(1))
        ):
            by_day[self._day_of(capture)].append(capture)
        for day, captures in by_day.items():
            scheduled = self._scheduled_on(day)
            captures.sort(key=lambda capture: abs(capture.taken_at - scheduled))
        return dict(by_day)

    def page(self, capture: Capture) -> tuple[Page, datetime]:
        """The page as the outlet served it, and when. The archive may answer with a neighbour."""
        replay = f"/web/{capture.taken_at:%Y%m%d%H%M%S}id_/{capture.url}"
        page = self._get(replay, self._pages)
        stamp = _TIMESTAMP.search(page.url)
        if stamp is None:
            raise PageError(f"{self._address}{replay} redirects out of the archive.")
        served = Capture(capture.url, datetime.strptime(f"{stamp[1]}Z", "%Y%m%d%H%M%S%z"))
        if self._day_of(served) != self._day_of(capture):
            raise PageError(f"The archive has only a page of {self._day_of(served)} for this day.")
        return replace(page, url=capture.url), served.taken_at

    def _get(self, path: str, limit: wayback.RateLimit) -> Page:
        limit.wait()
        try:
            return fetch(self._address + path, self._settings.fetching, obey_robots=False)
        except PassingError as error:
            if error.status == 429 and not error.wait_seconds:
                error.wait_seconds = _PAUSE_SECONDS
            raise

    def _search(self, url: str, start: datetime, end: datetime) -> list[Capture]:
        session = _SearchSession(lambda path: self._get(path, self._searches))
        try:
            with wayback.WaybackClient(session) as client:
                records = client.search(
                    url,
                    from_date=start.astimezone(UTC),
                    to_date=end.astimezone(UTC),
                    filter_field="statuscode:200",
                    limit=_CAPTURES_PER_REQUEST,
                    skip_malformed_results=False,
                )
                return [Capture(record.original, record.timestamp) for record in records]
        except (WaybackException, UnicodeDecodeError, RuntimeError) as error:
            raise PageError(f"The archive's search failed: {str(error)[:200]}") from error

    def _start_of(self, day: date) -> datetime:
        return datetime.combine(day, time.min, self._settings.timezone)

    def _day_of(self, capture: Capture) -> date:
        return capture.taken_at.astimezone(self._settings.timezone).date()

    def _scheduled_on(self, day: date) -> datetime:
        run = next_time(self._settings.serve.cron, self._start_of(day) - timedelta(seconds=1))
        return datetime.combine(day, run.timetz())


class _SearchSession(wayback.WaybackSession):  # type: ignore[misc]
    """Sends the library's requests as slant's own: to its address, and within its limits."""

    def __init__(self, get: Callable[[str], Page]) -> None:
        super().__init__()
        self._get = get
        self._sent = 0

    def request(self, method: str, url: str, params: dict[str, Any]) -> requests.Response:
        self._sent += 1
        if self._sent > MAX_SEARCH_REQUESTS:
            raise PageError(f"The archive's search has more than {MAX_SEARCH_REQUESTS} pages.")
        page = self._get(f"{urlsplit(url).path}?{urlencode(params)}")
        response = requests.Response()
        response.status_code, response.raw = 200, io.BytesIO(page.content)
        return response


def search_windows(days: list[OutletDay]) -> list[list[OutletDay]]:
    """The days in groups that one search covers."""
    windows: list[list[OutletDay]] = []
    for each in sorted(days):
        first = windows[-1][0] if windows else None
        if not first or first.outlet != each.outlet or (each.day - first.day).days >= SEARCH_DAYS:
            windows.append([])
        windows[-1].append(each)
    return windows
