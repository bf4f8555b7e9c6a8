"""How likely two headlines are to be about one event."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass

import numpy as np

from slant.headlines.comparison.events.links import MATCH, Links
from slant.headlines.comparison.events.overlap import Numbers, Overlaps, overlaps
from slant.headlines.comparison.events.wording import Stems, Wording
from slant.headlines.scoring.embedder import Embedder
from slant.headlines.scoring.scorer import Vectors

# Embedding a headline costs as much as scoring it, so only so many of a day's are embedded.
_EMBEDDED_SHARE = 0.1
_EMBEDDED_AT_LEAST = 20
# Further than this from MATCH, the embedder seldom overturns what the words say.
_DOUBT = 2.5


@dataclass(frozen=True)
class _Regression:
    """A logistic regression, fitted to model-labelled pairs by bench/events_fit.py."""

    intercept: float
    cosine: float
    log_rarity: float
    days_apart: float
    meaning: float = 0.0

    def log_odds(self, pairs: Overlaps, days_apart: Numbers, meaning: Numbers | float) -> Numbers:
        return (
            self.intercept
            + self.cosine * pairs.cosine
            + self.log_rarity * np.log(pairs.rarity)
            + self.days_apart * days_apart
            + self.meaning * meaning
        )


_BY_WORDS = _Regression(-2.32, cosine=9.58, log_rarity=0.42, days_apart=-0.56)
_BY_MEANING = _Regression(-4.97, cosine=3.27, log_rarity=0.60, days_apart=-0.51, meaning=8.16)


class Matcher:
    """Judges by shared words, and asks the embedder about the most doubtful pairs of outlets."""

    def __init__(self, stop_words: Iterable[str], embedder: Embedder | None) -> None:
        self._stems = Stems(stop_words)
        self._embedder = embedder

    def links(self, wordings: Sequence[Wording], first_new: int) -> Links:
        """Links each wording from `first_new` on to those before it that could match."""
        pairs = overlaps([self._stems.of(wording.text) for wording in wordings], first_new)
        days = np.array([wording.day.toordinal() for wording in wordings], dtype=np.float64)
        days_apart = days[pairs.later] - days[pairs.earlier]
        log_odds = _BY_WORDS.log_odds(pairs, days_apart, 0.0)
        budget = max(_EMBEDDED_AT_LEAST, int(_EMBEDDED_SHARE * (len(wordings) - first_new)))
        if self._embedder and (doubtful := _doubtful(wordings, pairs, log_odds, budget)):
            vectors = self._embedder.embed([wordings[number].text for number in doubtful])
            meaning = _cosines(pairs, dict(zip(doubtful, vectors, strict=True)))
            informed = _BY_MEANING.log_odds(pairs, days_apart, meaning)
            log_odds = np.where(np.isnan(meaning), log_odds, informed)
        return Links(pairs.later, pairs.earlier, log_odds)


def _doubtful(
    wordings: Sequence[Wording], pairs: Overlaps, log_odds: Numbers, budget: int
) -> list[int]:
    """The wordings of the pairs of two outlets that are nearest to a match on either side."""
    distance = np.abs(log_odds - MATCH)
    chosen: set[int] = set()
    for pair in np.argsort(distance, kind="stable"):
        if len(chosen) >= budget or distance[pair] > _DOUBT:
            break
        later, earlier = int(pairs.later[pair]), int(pairs.earlier[pair])
        if wordings[later].outlet != wordings[earlier].outlet:
            chosen |= {later, earlier}
    return sorted(chosen)


def _cosines(pairs: Overlaps, vectors: dict[int, Vectors]) -> Numbers:
    """For each pair, the cosine of its embeddings, or NaN if it does not have both."""
    known = np.isin(pairs.later, list(vectors)) & np.isin(pairs.earlier, list(vectors))
    cosines = np.full(len(known), np.nan)
    for pair in np.flatnonzero(known):
        cosines[pair] = vectors[pairs.later[pair]] @ vectors[pairs.earlier[pair]]
    return cosines
