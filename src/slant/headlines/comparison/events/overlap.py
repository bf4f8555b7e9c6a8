"""Finds the pairs of headlines that have telling words in common."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy.sparse import csr_array, diags_array

_LEAST_COSINE = 0.22
# Two shared words are mostly one shared name.
_FEWEST_SHARED = 3
# Weights are those of a window with this many more headlines, or else in a very small one the
# words that a pair shares would look common.
_PRIOR_HEADLINES = 200
# These three keep time and memory in proportion to the number of headlines, however alike they are.
_COMMONEST_WORD = 500
_MOST_PARTNERS = 40
_ROWS_AT_ONCE = 500

Indices = NDArray[np.intp]
Numbers = NDArray[np.float64]


@dataclass(frozen=True)
class Overlaps:
    """Pairs of texts, by their numbers. `later` is always the higher number."""

    later: Indices
    earlier: Indices
    cosine: Numbers
    """Of their TF-IDF vectors."""
    rarity: Numbers
    """The sum, over the words they share, of one over the number of texts with that word."""


def overlaps(texts: Sequence[Sequence[str]], first_new: int) -> Overlaps:
    """Pairs each text from `first_new` on with the likest before it. Words must be distinct."""
    present = _incidence(texts)
    frequency = present.sum(axis=0)
    vectors = _unit_rows(present, np.log((len(texts) + _PRIOR_HEADLINES) / (frequency + 2)))
    telling = vectors[:, np.flatnonzero((frequency > 1) & (frequency <= _COMMONEST_WORD))]
    batches = []
    for later, earlier in _likest(csr_array(telling), first_new):
        shared = present[later] * present[earlier]
        cosine = (vectors[later] * vectors[earlier]).sum(axis=1)
        columns = later, earlier, cosine, shared @ (1 / frequency)
        enough = shared.sum(axis=1) >= _FEWEST_SHARED
        batches.append([column[enough] for column in columns])
    return Overlaps(*map(np.concatenate, zip(*batches, strict=True)))


def _incidence(texts: Sequence[Sequence[str]]) -> csr_array:
    numbers: dict[str, int] = {}
    columns = [numbers.setdefault(word, len(numbers)) for text in texts for word in text]
    starts = np.cumsum([0, *map(len, texts)])
    return csr_array((np.ones(len(columns)), columns, starts), shape=(len(texts), len(numbers)))


def _unit_rows(present: csr_array, weights: Numbers) -> csr_array:
    lengths = np.sqrt(present @ weights**2).clip(min=1e-9)
    return csr_array(diags_array(1 / lengths) @ present @ diags_array(weights))


def _likest(vectors: csr_array, first_new: int) -> Iterator[Indices]:
    """Two rows of text numbers, later and earlier, for a few hundred later texts at a time."""
    by_word = vectors.T.tocsr()
    for start in range(first_new, vectors.shape[0], _ROWS_AT_ONCE):
        cosines = (vectors[start : start + _ROWS_AT_ONCE] @ by_word).tocoo()
        pairs = np.stack([cosines.row + start, cosines.col]).astype(np.intp)
        alike = (pairs[0] > pairs[1]) & (cosines.data >= _LEAST_COSINE)
        pairs = pairs[:, alike]
        pairs = pairs[:, np.lexsort((pairs[1], -cosines.data[alike], pairs[0]))]
        rank = np.arange(pairs.shape[1]) - np.searchsorted(pairs[0], pairs[0])
        yield pairs[:, rank < _MOST_PARTNERS]
