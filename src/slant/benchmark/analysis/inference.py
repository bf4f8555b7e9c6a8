"""Intervals and p-values. They use `scipy.special`, which loads far quicker than `scipy.stats`."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Self, TypeVar

from scipy.special import stdtr, stdtrit

SIGNIFICANCE = 0.05
# Values that differ by less than this differ only by rounding.
ROUNDING = 1e-12

_Key = TypeVar("_Key")


@dataclass(frozen=True)
class Estimate:
    """A value with its 95% interval and its two-sided test against zero, or why it has none."""

    value: float | None = None
    low: float | None = None
    high: float | None = None
    p: float | None = None
    reason: str | None = None

    @classmethod
    def from_error(cls, value: float, error: float, df: float) -> Self:
        if error < ROUNDING:
            return cls(value, reason="there is no variance to make an interval from")
        reach = critical_t(df) * error
        return cls(value, value - reach, value + reach, 2 * float(stdtr(df, -abs(value) / error)))

    def cells(self, name: str) -> dict[str, float | None]:
        """As the columns of a table, with the value under `name`."""
        return {name: self.value, "low": self.low, "high": self.high, "p": self.p}


def critical_t(df: float, significance: float = SIGNIFICANCE) -> float:
    return float(stdtrit(df, 1 - significance / 2))


def holm(estimates: Mapping[_Key, Estimate]) -> dict[_Key, float]:
    """Holm's adjusted p-value for each estimate that has a test."""
    tested = {key: estimate.p for key, estimate in estimates.items() if estimate.p is not None}
    adjusted = {}
    highest = 0.0
    for rank, key in enumerate(sorted(tested, key=tested.__getitem__)):
        highest = max(highest, min(tested[key] * (len(tested) - rank), 1.0))
        adjusted[key] = highest
    return adjusted
