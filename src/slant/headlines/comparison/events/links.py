"""The log-odds that pairs of wordings are about one event, held compactly."""

from collections.abc import Iterator, Sequence

import numpy as np

from slant.headlines.comparison.events.overlap import Indices, Numbers

# Log-odds at which two headlines match: 88%.
MATCH = 2.0
# Those of a pair with too little in common to be linked.
_UNLINKED = -2.0


class Links:
    """Wordings go by their numbers, and `later` has the higher of each pair."""

    def __init__(self, later: Indices, earlier: Indices, log_odds: Numbers) -> None:
        self._later, self._earlier, self._log_odds = later, earlier, log_odds
        keys = _keys(later, earlier)
        self._by_key = np.argsort(keys)
        self._sorted_keys = keys[self._by_key]

    def matches(self) -> Iterator[tuple[int, int]]:
        """The later and the earlier of each pair that matches, the surest first."""
        surest_first = np.argsort(-self._log_odds, kind="stable")
        matching = surest_first[self._log_odds[surest_first] >= MATCH]
        return zip(self._later[matching], self._earlier[matching], strict=True)

    def mean_between(self, some: Sequence[int], others: Sequence[int]) -> float:
        """Over every pair of one from each."""
        keys = _keys(np.maximum.outer(some, others), np.minimum.outer(some, others))
        places = np.searchsorted(self._sorted_keys, keys).clip(max=len(self._sorted_keys) - 1)
        is_linked = self._sorted_keys[places] == keys
        return float(np.where(is_linked, self._log_odds[self._by_key[places]], _UNLINKED).mean())


def _keys(later: Indices, earlier: Indices) -> Indices:
    return later << 32 | earlier
