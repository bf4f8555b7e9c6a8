"""Outlets, and how their pages are collected."""

import re
from collections.abc import Mapping
from itertools import chain
from typing import Annotated
from urllib.parse import urlsplit

from pydantic import AfterValidator, Field, NonNegativeFloat, PositiveFloat, PositiveInt

from slant.settings.section import Section


def _web_address(url: str) -> str:
    parts = urlsplit(url)
    if parts.scheme not in ("http", "https") or not parts.hostname:
        raise ValueError(f"{url!r} is not a web address. Start it with https://.")
    return url


WebAddress = Annotated[str, AfterValidator(_web_address)]


class Homepage(Section):
    """Where the stories are on an HTML page. The first four are CSS selectors."""

    headline: str
    skip: str = ""
    """Page furniture: a headline inside one of these is left out."""
    card: str = "article, li"
    """The element around one headline and its kicker."""
    kicker: str = ""
    story_url: re.Pattern[str] | None = None
    """If given, only links that match are stories."""
    min_stories: PositiveInt = 5


class Outlet(Section):
    url: WebAddress
    """A homepage, an RSS or Atom feed, or a news sitemap."""
    enabled: bool = True
    aliases: list[str] = Field(default_factory=list)
    domains: list[str] = Field(default_factory=list)
    """If given, a homepage's links to any other site than these and its own are left out."""
    skip_urls: list[re.Pattern[str]] = Field(default_factory=list)
    stale_after_days: PositiveInt = 3
    homepage: Homepage | None = None


class Fetching(Section):
    user_agent: Annotated[str, Field(pattern=r"^[!-~]([ -~]*[!-~])?$")]
    timeout_seconds: PositiveFloat
    retries: Annotated[int, Field(ge=0, le=10)]
    retry_delay_seconds: NonNegativeFloat


class Archive(Section):
    url: WebAddress
    recent_days: Annotated[int, Field(ge=0, le=366)]
    searches_per_minute: PositiveFloat
    pages_per_minute: PositiveFloat


class Dask(Section):
    scheduler: str | None = None
    """The address of a Dask scheduler, whose workers then do the scoring."""


def outlet_name(given: str, outlets: Mapping[str, Outlet]) -> str:
    """The declared outlet that a name or alias stands for, or else the name as given."""
    spelling = _spelling(given)
    # A declared name outranks another outlet's alias.
    by_name = (name for name in outlets if _spelling(name) == spelling)
    by_alias = (name for name in outlets if spelling in map(_spelling, outlets[name].aliases))
    by_site = (name for name in outlets if _is_subdomain(given, outlets[name].aliases))
    return next(chain(by_name, by_alias, by_site), given.strip())


def _is_subdomain(given: str, aliases: list[str]) -> bool:
    return any(given.strip().casefold().endswith(f".{alias}") for alias in aliases if "." in alias)


def _spelling(name: str) -> str:
    """What `Fox News`, `FOX-NEWS` and `foxnews` have in common."""
    bare = re.sub(r"^(https?://)?(www\.)?", "", name.strip().casefold())
    return re.sub(r"[\s_./'’-]+", "", bare)
