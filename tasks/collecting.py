"""Tasks that get pages and store their headlines."""

import logging
import time
from datetime import UTC, date, datetime
from typing import Any, ParamSpec, TypeVar

from prefect import Task, task
from prefect.cache_policies import NO_CACHE
from prefect.client.schemas.objects import State, TaskRun
from prefect.tasks import exponential_backoff

from slant.headlines.days import OutletDay
from slant.headlines.failures import PageError, PassingError
from slant.headlines.fetching import fetch
from slant.headlines.scrapes import Outcome, Scrape, record_no_page, store_scrape
from slant.home import Home

P = ParamSpec("P")
R = TypeVar("R")

log = logging.getLogger(__name__)


def retrying(home: Home, fetching_task: Task[P, R]) -> Task[P, R]:
    """The task with the home's retries, for failures that may pass."""
    settings = home.settings.fetching
    return fetching_task.with_options(
        retries=settings.retries,
        retry_delay_seconds=exponential_backoff(settings.retry_delay_seconds),
        retry_condition_fn=_wait_if_passing,
    )


def _wait_if_passing(task: Task[..., Any], run: TaskRun, state: State[Any]) -> bool:
    """Prefect's delays are fixed beforehand, so the wait that a server asks for is taken here."""
    error = state.result(raise_on_failure=False)
    if not isinstance(error, PassingError) or run.run_count > task.retries:
        return False
    log.info("%s Trying again.", error)
    time.sleep(error.wait_seconds)
    return True


@task(name="fetch", task_run_name="fetch {outlet} {day}", cache_policy=NO_CACHE)
def fetch_page(home: Home, outlet: str, day: date) -> Scrape:
    try:
        page = fetch(home.settings.outlets[outlet].url, home.settings.fetching)
    except PageError as error:
        record_no_page(home, [OutletDay(outlet, day)], "live", str(error))
        raise
    return Scrape(outlet, day, "live", datetime.now(UTC), page)


@task(name="extract", task_run_name="extract {scrape.outlet} {scrape.day}", cache_policy=NO_CACHE)
def extract_and_store(home: Home, scrape: Scrape) -> int:
    found = store_scrape(home, scrape)
    log.info("%s %s: %d stories.", scrape.outlet, scrape.day, found)
    return found


def read_scrape(home: Home, scrape: Scrape) -> Outcome:
    """A page that cannot be read fails its task, and the flow goes on to the others."""
    try:
        found = extract_and_store(home, scrape)
    except PageError as error:
        return Outcome(scrape.outlet, scrape.day, scrape.source, failure=str(error))
    return Outcome(scrape.outlet, scrape.day, scrape.source, found)
