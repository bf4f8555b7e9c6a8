"""A quick look at a page's tags, to tell its kind and refuse what would tie a parser up."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import islice
from typing import NamedTuple

from slant.headlines.failures import PageError

# A homepage has 8,000 tags, and leaves a thousand open: <img> and its like have no closing one.
MAX_TAGS = 100_000
MAX_OPEN_TAGS = 10_000
MAX_REOPENINGS = 1_000_000

_TAG_OR_TEXT = re.compile(
    r"<!--.*?(?:-->|\Z)|<(?P<code>script|style)\b.*?(?:</(?P=code)|\Z)"
    r"|<(?P<slash>/?)(?:[a-z]{1,20}:)?(?P<name>[a-z]+)",
    re.DOTALL | re.IGNORECASE,
)
# An HTML parser opens these again in each new paragraph, for as long as they are not closed.
_FORMATTING = re.compile("b|big|code|em|font|i|nobr|s|small|strike|strong|tt|u")


class Tag(NamedTuple):
    name: str
    closes: bool


def tags_of(markup: str) -> list[Tag]:
    """Those outside comments, scripts and styles."""
    tags = list(islice(_tags(markup), MAX_TAGS + 1))
    if len(tags) > MAX_TAGS:
        raise PageError(f"The page has more than the limit of {MAX_TAGS:,} tags.")
    return tags


def check_nesting(tags: list[Tag]) -> None:
    """Parsing HTML costs time, and for formatting also memory, for each tag that is left open."""
    unclosed: Counter[str] = Counter()
    depth = formatting = reopenings = 0
    for name, closes in tags:
        step = -min(unclosed[name], 1) if closes else 1
        unclosed[name] += step
        depth += step
        formatting += step if _FORMATTING.fullmatch(name) else 0
        reopenings += formatting
        if depth > MAX_OPEN_TAGS:
            raise PageError(f"The page leaves more than the limit of {MAX_OPEN_TAGS:,} tags open.")
        if reopenings > MAX_REOPENINGS:
            raise PageError("The page is too badly misnested to read: it leaves formatting open.")


def _tags(markup: str) -> Iterator[Tag]:
    for found in _TAG_OR_TEXT.finditer(markup):
        if found["name"]:
            yield Tag(found["name"].lower(), closes=bool(found["slash"]))
