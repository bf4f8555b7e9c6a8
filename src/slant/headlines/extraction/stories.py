"""Recognises a page's kind, and gives its stories or the reason why it has none."""

import re
from collections.abc import Iterable
from datetime import date, datetime, timedelta

from slant.headlines.extraction.homepage import homepage_stories
from slant.headlines.extraction.syndication import feed_stories, sitemap_stories
from slant.headlines.failures import PageError
from slant.headlines.page import Page
from slant.headlines.story import Story
from slant.settings.outlets import Outlet

# Parsing HTML takes time with the square of its depth, which this bounds. A homepage has 3,000.
MAX_HTML_ELEMENTS = 50_000
MAX_XML_ELEMENTS = 200_000
# Anything longer is a summary or a whole card that a selector caught.
MAX_SCRAPED_HEADLINE = 500

_COMMENT = re.compile(r"<!--.*?(?:-->|\Z)", re.DOTALL)
_OPENING_TAG = re.compile(r"<(?:[A-Za-z]{1,20}:)?([A-Za-z]+)")
_FEED_ROOTS = ("rss", "feed", "rdf")


def extract(page: Page, outlet: Outlet) -> list[Story]:
    """One story per address, in the page's order and in the wording placed highest."""
    text = page.text
    root = _OPENING_TAG.search(_COMMENT.sub("", text))
    kind = root[1].lower() if root else "html"
    if kind == "sitemapindex":
        raise PageError("The page is an index of sitemaps. Use the news sitemap that it lists.")
    if kind in (*_FEED_ROOTS, "urlset"):
        return _from_xml(text, page.url, outlet, is_feed=kind in _FEED_ROOTS)
    return _from_html(text, page.url, outlet)


def newest(stories: Iterable[Story]) -> datetime | None:
    return max((story.published_at for story in stories if story.published_at), default=None)


def check_fresh(stories: list[Story], day: date, outlet: Outlet) -> None:
    """A feed can answer for years after its last update."""
    published = [story.published_at.date() for story in stories if story.published_at]
    # One item misdated into the future must not vouch for the rest.
    latest = max((each for each in published if each - day <= timedelta(days=1)), default=day)
    if (day - latest).days > outlet.stale_after_days:
        raise PageError(
            f"The feed is stale: its newest story is from {latest}, {(day - latest).days} days "
            f"before {day}. Look for the outlet's current feed."
        )


def _from_xml(xml: str, url: str, outlet: Outlet, *, is_feed: bool) -> list[Story]:
    _check_elements(xml, MAX_XML_ELEMENTS)
    if "<!ENTITY" in xml:
        raise PageError("The page declares XML entities, which can grow without bound when read.")
    read = feed_stories if is_feed else sitemap_stories
    stories = _distinct(read(xml, url), outlet)
    if not stories:
        kind = "feed" if is_feed else "sitemap"
        raise PageError(f"The {kind} lists no stories with a title. Check the outlet's address.")
    return stories


def _from_html(html: str, url: str, outlet: Outlet) -> list[Story]:
    if outlet.homepage is None:
        raise PageError(
            "The page is not a feed or news sitemap (a consent wall or an error page?). "
            "To read a homepage, give the outlet selectors in slant.toml."
        )
    _check_elements(html, MAX_HTML_ELEMENTS)
    stories = _distinct(homepage_stories(html, url, outlet.homepage, outlet.domains), outlet)
    if len(stories) < outlet.homepage.min_stories:
        raise PageError(
            f"Too few stories: {len(stories)} found, at least {outlet.homepage.min_stories} "
            "expected. The page may be a consent wall, or a layout that the selectors do not fit."
        )
    return stories


def _check_elements(text: str, limit: int) -> None:
    for count, _ in enumerate(_OPENING_TAG.finditer(text), start=1):
        if count > limit:
            raise PageError(f"The page has more than the limit of {limit:,} elements.")


def _distinct(stories: Iterable[Story], outlet: Outlet) -> list[Story]:
    first: dict[int, Story] = {}
    for story in stories:
        is_furniture = any(pattern.search(story.url or "") for pattern in outlet.skip_urls)
        if 0 < len(story.headline) <= MAX_SCRAPED_HEADLINE and not is_furniture:
            first.setdefault(story.id, story)
    return list(first.values())
