"""A scrape is one look at one outlet's page. This keeps the page and stores what it shows."""

from dataclasses import dataclass
from datetime import UTC, date, datetime
from typing import Any, Literal

from slant.headlines.days import OutletDay
from slant.headlines.extraction.stories import check_fresh, extract
from slant.headlines.failures import PageError
from slant.headlines.page import Page, keep
from slant.headlines.story import Story, text_id
from slant.home import Home
from slant.settings.outlets import Outlet
from slant.store.tables.headlines import FETCHES, SIGHTINGS

Source = Literal["live", "file", "archive"]

_SCRAPE_COLUMNS = ("outlet", "day", "source", "scraped_at")


@dataclass(frozen=True)
class Scrape:
    outlet: str
    day: date
    source: Source
    scraped_at: datetime
    page: Page
    revision: int = 0
    """Above 0, this reading replaces an earlier one of the same page."""


@dataclass(frozen=True)
class Outcome:
    """What came of trying to get one outlet's page."""

    outlet: str
    day: date
    source: Source
    found: int | None = None
    failure: str | None = None


def rules_of(home: Home, outlet: str) -> Outlet:
    """An outlet that is not declared has no selectors, but a feed needs none."""
    return home.settings.outlets.get(outlet) or Outlet.model_construct(url="")


def stories_of(home: Home, scrape: Scrape) -> list[Story]:
    rules = rules_of(home, scrape.outlet)
    stories = extract(scrape.page, rules)
    check_fresh(stories, scrape.day, rules)
    return stories


def store_scrape(home: Home, scrape: Scrape) -> int:
    """Returns the number of stories. A page that cannot be read is kept too, to be read again."""
    keep(home, scrape.page)
    try:
        stories = stories_of(home, scrape)
    except PageError as error:
        _record(home, scrape, None, str(error))
        raise
    _record(home, scrape, len(stories), None)
    shared = {name: getattr(scrape, name) for name in (*_SCRAPE_COLUMNS, "revision")}
    rows = [shared | sighting(story, position) for position, story in enumerate(stories, start=1)]
    return home.store.append(SIGHTINGS, rows)


def sighting(story: Story, position: int) -> dict[str, Any]:
    """The columns of a sighting that come from its story."""
    return {
        "headline": story.headline,
        "url": story.url,
        "kicker": story.kicker,
        "position": position,
        "published_at": story.published_at,
        "story_id": story.id,
        "text_id": text_id(story.headline),
    }


def record_no_page(home: Home, days: list[OutletDay], source: Source, failure: str) -> None:
    """Notes why these days got no page, for `status` and `coverage_gaps` to tell."""
    attempt = dict.fromkeys(FETCHES.columns) | {
        "source": source,
        "attempted_at": datetime.now(UTC),
        "failure": failure,
    }
    home.store.append(FETCHES, [attempt | day._asdict() for day in days])


def _record(home: Home, scrape: Scrape, stories: int | None, failure: str | None) -> None:
    attempt = {name: getattr(scrape, name) for name in _SCRAPE_COLUMNS} | {
        "attempted_at": datetime.now(UTC),
        "url": scrape.page.url,
        "page": scrape.page.kept_as,
        "content_type": scrape.page.content_type,
        "stories": stories,
        "failure": failure,
    }
    home.store.append(FETCHES, [attempt])
