"""The stories in an RSS or Atom feed, or in a news sitemap."""

import html
import io
import re
import time
from collections.abc import Iterator
from datetime import UTC, datetime
from xml.etree.ElementTree import ParseError

import feedparser
from defusedxml import ElementTree

from slant.headlines.addresses import canonical_url
from slant.headlines.failures import PageError
from slant.headlines.story import Story, tidy

_STYLING = re.compile(r"</?(a|b|br|cite|em|i|p|span|strong|sub|sup|u)(\s[^<>]*)?/?>", re.IGNORECASE)
_ENTITY = re.compile(r"&#?\w{1,32};")


def feed_stories(xml: str, url: str) -> Iterator[Story]:
    for entry in _feed_entries(xml):
        link = entry.get("feedburner_origlink") or entry.get("link", "")
        published_at = _feed_moment(entry)
        yield Story(_plain(entry.get("title", "")), canonical_url(link, url), None, published_at)


def sitemap_stories(xml: str, url: str) -> Iterator[Story]:
    try:
        root = ElementTree.fromstring(xml.lstrip())
    except ParseError as error:
        raise PageError(f"The sitemap is not well-formed XML ({error}).") from error
    for entry in root.iterfind("{*}url"):
        yield Story(
            _plain(entry.findtext("{*}news/{*}title", "")),
            canonical_url(entry.findtext("{*}loc", ""), url),
            published_at=_moment(entry.findtext("{*}news/{*}publication_date", "")),
        )


def _feed_entries(xml: str) -> list[feedparser.FeedParserDict]:
    """Read leniently, since many real feeds are not well-formed XML."""
    # An emoji written as two references to surrogates would stop feedparser.
    xml = _ENTITY.sub(lambda found: "" if html.unescape(found[0]) == "\ufffd" else found[0], xml)
    try:
        feed = feedparser.parse(
            io.BytesIO(xml.encode()),
            response_headers={"content-type": "application/xml; charset=utf-8"},
            sanitize_html=False,
            resolve_relative_uris=False,
        )
    except Exception as error:  # Its lenient parser lets errors of any type through.
        raise PageError(f"The feed is too damaged to read ({error}).") from error
    return list(feed.entries)


def _plain(title: str) -> str:
    """Publishers style their titles with HTML, and escape them once or twice too often."""
    for _ in range(2):
        title = _ENTITY.sub(lambda entity: html.unescape(entity[0]), title)
    return tidy(_STYLING.sub(lambda tag: " " if tag[1].lower() == "br" else "", title))


def _feed_moment(entry: feedparser.FeedParserDict) -> datetime | None:
    # As a plain dict, since feedparser warns when asked for an update time that is not there.
    parsed = entry.get("published_parsed") or dict(entry).get("updated_parsed")
    return _moment(time.strftime("%Y-%m-%dT%H:%M:%S", parsed)) if parsed else None


def _moment(iso: str) -> datetime | None:
    try:
        moment = datetime.fromisoformat(iso.strip())
        return moment.replace(tzinfo=moment.tzinfo or UTC).astimezone(UTC)
    except (ValueError, OverflowError):
        return None
