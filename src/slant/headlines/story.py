"""A story as a page or a table lists it, and the numbers by which the store knows it."""

import hashlib
import re
import unicodedata
from dataclasses import dataclass
from datetime import datetime

from slant.headlines.addresses import story_address

# Soft hyphens and zero-width spaces only steer line breaks.
_INVISIBLE = re.compile("[\x00\u00ad\u200b\u2060\ufeff]")


@dataclass(frozen=True, slots=True)
class Story:
    headline: str
    url: str | None = None
    kicker: str | None = None
    published_at: datetime | None = None

    @property
    def id(self) -> int:
        """The same for every wording under one address. With no address, the text decides."""
        address = story_address(self.url or "")
        return text_id(f"url {address}" if address else f"text {tidy(self.headline)}")


def text_id(text: str) -> int:
    """A 64-bit hash, on which SQL joins far faster than on text. Part of the store's format."""
    digest = hashlib.blake2b(text.encode(), digest_size=8).digest()
    return int.from_bytes(digest, signed=True)


def tidy(text: str) -> str:
    """The text as a browser shows it, on one line."""
    return unicodedata.normalize("NFC", " ".join(_INVISIBLE.sub("", text).split()))
