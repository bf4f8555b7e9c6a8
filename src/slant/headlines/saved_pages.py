"""Scrapes of pages that are already on disk: saved by the user, or kept by slant."""

from datetime import UTC, date, datetime
from pathlib import Path
from typing import Any

from slant.errors import SlantError, suggestion
from slant.headlines.days import today
from slant.headlines.extraction.stories import extract, newest
from slant.headlines.failures import PageError
from slant.headlines.page import Page, read_saved
from slant.headlines.scrapes import Scrape, rules_of, stories_of
from slant.home import Home
from slant.settings.outlets import outlet_name


def saved_scrape(home: Home, outlets: list[str], path: Path, day: date | None) -> Scrape:
    """Checked to be readable. A page that slant has read before corrects that earlier scrape."""
    if len(outlets) != 1 or not outlets[0].strip():
        raise SlantError("A saved page belongs to one outlet. Name it with one --outlet.")
    declared = home.settings.outlets
    outlet = outlet_name(outlets[0], declared)
    try:
        scrape = _scrape_of(home, outlet, read_saved(path), day)
        stories_of(home, scrape)
    except PageError as error:
        hint = f" No outlet {outlet!r} is declared. {suggestion(outlet, declared)}"
        raise SlantError(f"{path}: {error}{'' if outlet in declared else hint}") from error
    return scrape


def kept_scrapes(home: Home, outlet: str, day: date) -> list[Scrape]:
    """The day's scrapes, made again from their kept pages."""
    kept = [record for record in _kept(home, outlet) if record["day"] == day]
    if not kept:
        raise PageError(f"No page is kept for {day}. Try `slant headlines backfill`.")
    return [_again(home, outlet, record, _kept_content(home, record["page"])) for record in kept]


def _scrape_of(home: Home, outlet: str, content: bytes, day: date | None) -> Scrape:
    page = Page(content, rules_of(home, outlet).url)
    for record in reversed(_kept(home, outlet)):
        if record["page"] == page.kept_as and day in (None, record["day"]):
            return _again(home, outlet, record, content)
    return Scrape(outlet, day or _own_day(home, outlet, page), "file", datetime.now(UTC), page)


def _own_day(home: Home, outlet: str, page: Page) -> date:
    """A feed dates itself, so an old one never lands on today. A homepage does not."""
    latest = newest(extract(page, rules_of(home, outlet)))
    if latest is None or latest > datetime.now(UTC):
        return today(home)
    return latest.astimezone(home.settings.timezone).date()


def _kept(home: Home, outlet: str) -> list[dict[str, Any]]:
    with home.connect() as database:
        return database.run("plans/kept_pages", outlet=outlet).records()


def _kept_content(home: Home, kept_as: str) -> bytes:
    try:
        return read_saved(home.path / kept_as)
    except FileNotFoundError as error:
        raise PageError(f"The kept page {home.path / kept_as} has been deleted.") from error


def _again(home: Home, outlet: str, record: dict[str, Any], content: bytes) -> Scrape:
    day, scraped_at = record["day"], record["scraped_at"]
    with home.connect() as database:
        result = database.run("plans/next_revision", outlet=outlet, day=day, scraped_at=scraped_at)
    page = Page(content, record["url"], record["content_type"])
    return Scrape(outlet, day, record["source"], scraped_at, page, result.rows[0][0])
