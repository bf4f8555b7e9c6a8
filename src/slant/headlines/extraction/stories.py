"""Recognises a page's kind, and gives its stories or the reason why it has none."""

from collections.abc import Iterable
from datetime import date, datetime, timedelta

from slant.headlines.extraction.homepage import homepage_stories
from slant.headlines.extraction.markup import check_nesting, tags_of
from slant.headlines.extraction.syndication import feed_stories, sitemap_stories
from slant.headlines.failures import PageError
from slant.headlines.page import Page
from slant.headlines.story import Story
from slant.settings.outlets import Outlet

# Anything longer is a summary or a whole card that a selector caught.
MAX_SCRAPED_HEADLINE = 500

_FEED_ROOTS = ("rss", "feed", "rdf")


def extract(page: Page, outlet: Outlet) -> list[Story]:
    """One story per address, in the page's order and in the wording placed highest."""
    text = page.text
    tags = tags_of(text)
    kind = tags[0].name if tags else "html"
    if kind == "sitemapindex":
        raise PageError("The page is an index of sitemaps. Use the news sitemap that it lists.")
    if kind in (*_FEED_ROOTS, "urlset"):
        return _from_xml(text, page.url, outlet, is_feed=kind in _FEED_ROOTS)
    check_nesting(tags)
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
    stories = _distinct(homepage_stories(html, url, outlet.homepage, outlet.domains), outlet)
    if len(stories) < outlet.homepage.min_stories:
        raise PageError(
            f"Too few stories: {len(stories)} found, at least {outlet.homepage.min_stories} "
            "expected. The page may be a consent wall, or a layout that the selectors do not fit."
        )
    return stories


def _distinct(stories: Iterable[Story], outlet: Outlet) -> list[Story]:
    first: dict[int, Story] = {}
    for story in stories:
        is_furniture = any(pattern.search(story.url or "") for pattern in outlet.skip_urls)
        if 0 < len(story.headline) <= MAX_SCRAPED_HEADLINE and not is_furniture:
            first.setdefault(story.id, story)
    return list(first.values())
