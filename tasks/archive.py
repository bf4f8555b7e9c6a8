"""Tasks that get past days from the Wayback Machine."""

from datetime import date

from prefect import task
from prefect.cache_policies import NO_CACHE

from slant.headlines.archive import Archive, Capture
from slant.headlines.days import OutletDay
from slant.headlines.scrapes import Scrape


@task(name="search archive", task_run_name="search {url} {first} to {last}", cache_policy=NO_CACHE)
def search_archive(
    archive: Archive, url: str, first: date, last: date
) -> dict[date, list[Capture]]:
    return archive.captures(url, first, last)


@task(
    name="fetch capture",
    task_run_name="fetch {wanted.outlet} {wanted.day} from the archive",
    cache_policy=NO_CACHE,
)
def fetch_capture(archive: Archive, wanted: OutletDay, capture: Capture) -> Scrape:
    page, taken_at = archive.page(capture)
    return Scrape(wanted.outlet, wanted.day, "archive", taken_at, page)
