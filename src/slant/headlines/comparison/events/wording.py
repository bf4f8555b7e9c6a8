"""A headline as the grouping sees it."""

import re
import unicodedata
from collections.abc import Iterable
from dataclasses import dataclass
from datetime import date
from functools import lru_cache

import Stemmer

# Possessives, accents, and the marks inside U.S. and 1,200.
_SILENT = re.compile(r"['’]s\b|[\u0300-\u036f]|(?<=\b\w)\.(?=\w\b)|(?<=\d)[.,](?=\d)")
_WORD = re.compile(r"[^\W_]+")
_REMEMBERED_TEXTS = 50_000


@dataclass(frozen=True, slots=True)
class Event:
    id: int
    day: date
    """The day of its first headline."""


@dataclass(frozen=True, slots=True)
class Wording:
    """One text, as one outlet showed it on one day."""

    day: date
    outlet: str
    text_id: int
    text: str
    event: Event | None = None

    @property
    def key(self) -> tuple[str, int]:
        """What stays the same while a headline stays up."""
        return self.outlet, self.text_id


class Stems:
    """Gives the distinct stems of a text's content words."""

    def __init__(self, stop_words: Iterable[str]) -> None:
        self._stop_words = frozenset(stop_words)
        self._stemmer = Stemmer.Stemmer("english")
        # A text is wanted again on each day that it is within reach of.
        self.of = lru_cache(_REMEMBERED_TEXTS)(self._of)

    def _of(self, text: str) -> list[str]:
        folded = _SILENT.sub("", unicodedata.normalize("NFKD", text).casefold())
        words = [word for word in _WORD.findall(folded) if word not in self._stop_words]
        return sorted(set(self._stemmer.stemWords(words)))
