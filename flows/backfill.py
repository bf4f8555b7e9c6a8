"""Missing days, from the Wayback Machine."""

import logging
from collections.abc import Iterator
from datetime import date

from slant.flows.outcomes import post_outcomes, raise_failures
from slant.flows.runtime.job import job
from slant.flows.scoring import score_days
from slant.folder_lock import locked
from slant.headlines.archive import Archive, Capture, search_windows
from slant.headlines.days import OutletDay, backfill_days, missing_days
from slant.headlines.failures import PageError, PassingError
from slant.headlines.outlets import chosen_outlets
from slant.headlines.scrapes import Outcome, record_no_page
from slant.home import Home
from slant.progress import progress_bar
from slant.result import Result
from slant.tasks.archive import fetch_capture, search_archive
from slant.tasks.collecting import read_scrape, retrying

log = logging.getLogger(__name__)

# The nearest capture may be of an error page or a consent wall.
CAPTURES_TRIED = 3


@job("backfill", "backfill {first_day} to {last_day}")
def backfill(first_day: date, last_day: date, outlets: list[str] | None = None) -> Result:
    """Fills each day that has no headlines from the capture nearest the scheduled hour.

    Args:
        first_day: The first day to fill.
        last_day: The last day to fill.
        outlets: Names or aliases. By default, the enabled outlets.
    """
    home = Home.locate()
    wanted = backfill_days(home, chosen_outlets(home, outlets or []), first_day, last_day)
    outcomes = fill_gaps(home, wanted)
    log.info("%d of %d outlet-days were already stored.", len(wanted) - len(outcomes), len(wanted))
    # Not only the days just filled: an interrupted run may have left others unscored.
    score_days(home, sorted(set(wanted) - set(missing_days(home, wanted))))
    summary = post_outcomes(home, "backfill", outcomes)
    raise_failures(outcomes, summary)
    return summary


def fill_gaps(home: Home, wanted: list[OutletDay]) -> list[Outcome]:
    outcomes = []
    # One run at a time: two would fill a day twice, and together pass the archive's rate limits.
    with locked(home.folder("locks", "archive")):
        missing = missing_days(home, wanted)
        archive = Archive(home.settings)
        with progress_bar("Reading the archive", len(missing)) as advance:
            for window in search_windows(missing):
                for outcome in _fill_window(home, archive, window):
                    outcomes.append(outcome)
                    advance(1)
    return outcomes


def _fill_window(home: Home, archive: Archive, days: list[OutletDay]) -> Iterator[Outcome]:
    url = home.settings.outlets[days[0].outlet].url
    try:
        captures = retrying(home, search_archive)(archive, url, days[0].day, days[-1].day)
    except PageError as error:
        yield from _no_page(home, days, str(error))
        return
    uncaptured = [each for each in days if each.day not in captures]
    yield from _no_page(home, uncaptured, "The archive has no capture of this day.")
    for each in days:
        if each.day in captures:
            yield _fill_day(home, archive, each, captures[each.day])


def _fill_day(home: Home, archive: Archive, wanted: OutletDay, captures: list[Capture]) -> Outcome:
    for capture in captures[:CAPTURES_TRIED]:
        try:
            outcome = read_scrape(home, retrying(home, fetch_capture)(archive, wanted, capture))
        except PageError as error:
            [outcome] = _no_page(home, [wanted], str(error))
            if isinstance(error, PassingError) and error.status == 429:
                break
        if not outcome.failure:
            break
    return outcome


def _no_page(home: Home, days: list[OutletDay], failure: str) -> list[Outcome]:
    record_no_page(home, days, "archive", failure)
    return [Outcome(outlet, day, "archive", failure=failure) for outlet, day in days]
