"""Today's headlines, or those of a page on disk."""

import logging
from datetime import date
from pathlib import Path

from prefect.futures import as_completed
from prefect.runtime import flow_run

from slant.flows.outcomes import collected_days, post_outcomes, raise_failures
from slant.flows.runtime.job import job
from slant.flows.scoring import score_days
from slant.headlines.days import check_not_future, today
from slant.headlines.failures import PageError
from slant.headlines.outlets import chosen_outlets
from slant.headlines.saved_pages import kept_scrapes, saved_scrape
from slant.headlines.scrapes import Outcome
from slant.home import Home
from slant.result import Result
from slant.tasks.collecting import fetch_page, read_scrape, retrying

log = logging.getLogger(__name__)


def _run_name() -> str:
    given = flow_run.parameters
    what = ", ".join(given.get("outlets") or ["all outlets"])
    file = given.get("file")
    when = given.get("day") or (Path(file).name if file else today(Home.locate()))
    return f"scrape {what} {when}"


@job("scrape", _run_name)
def scrape(
    outlets: list[str] | None = None,
    day: date | None = None,
    file: str | None = None,
    reread: bool = False,
) -> Result:
    """Scrapes, embeds, scores, stores and aggregates each outlet's headlines.

    Args:
        outlets: Names or aliases. By default, the enabled outlets.
        day: The day that the headlines belong to. By default, today.
        file: The path of one outlet's saved page or feed, to read instead of fetching.
        reread: Read the day's kept pages again instead of fetching.
    """
    home = Home.locate()
    check_not_future(home, day)
    if file:
        outcomes = [read_scrape(home, saved_scrape(home, outlets or [], Path(file), day))]
    else:
        collect = _reread if reread else scrape_outlets
        outcomes = collect(home, chosen_outlets(home, outlets or []), day or today(home))
    if days := collected_days(outcomes):
        score_days(home, days)
    summary = post_outcomes(home, "scrape", outcomes)
    raise_failures(outcomes, summary)
    return summary


def scrape_outlets(home: Home, outlets: list[str], day: date) -> list[Outcome]:
    """All outlets at once, each stored as it arrives, so that a slow one holds up no other."""
    if (today(home) - day).days > 1:
        log.warning("Today's pages are stored under %s. `backfill` gets that day's own.", day)
    fetches = {retrying(home, fetch_page).submit(home, outlet, day): outlet for outlet in outlets}
    outcomes = []
    for fetched in as_completed(list(fetches)):
        try:
            outcomes.append(read_scrape(home, fetched.result()))
        except PageError as error:
            outcomes.append(Outcome(fetches[fetched], day, "live", failure=str(error)))
    return outcomes


def _reread(home: Home, outlets: list[str], day: date) -> list[Outcome]:
    outcomes: list[Outcome] = []
    for outlet in outlets:
        try:
            outcomes += [read_scrape(home, kept) for kept in kept_scrapes(home, outlet, day)]
        except PageError as error:
            outcomes.append(Outcome(outlet, day, "file", failure=str(error)))
    return outcomes
