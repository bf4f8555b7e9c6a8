"""Intervals for figures whose observations hang together, by time and by story."""

from dataclasses import dataclass, fields
from math import sqrt
from typing import Self

from scipy.special import betaincinv, ndtri, stdtr, stdtrit

from slant.result import Record

SIGNIFICANCE = 0.05


@dataclass(frozen=True)
class Variance:
    """An estimate's variance, and the degrees of freedom with which it is known."""

    value: float
    freedom: float

    @property
    def margin(self) -> float:
        """Half the width of the interval."""
        return float(stdtrit(self.freedom, 1 - SIGNIFICANCE / 2)) * sqrt(self.value)

    def p(self, estimate: float) -> float:
        """Two-sided, against zero."""
        if self.value == 0:
            return float(estimate == 0)
        return 2 * float(stdtr(self.freedom, -abs(estimate) / sqrt(self.value)))


@dataclass(frozen=True)
class Spread:
    """The observations' pulls on an estimate, summed within clusters, squared and summed again."""

    blocks: int
    """Stretches of time, or a model's topics."""
    units: int
    """Stories or events, which may last for several blocks."""
    by_block: float
    by_unit: float
    by_both: float

    @classmethod
    def from_record(cls, record: Record) -> Self:
        return cls(*(record[field.name] for field in fields(cls)))

    def between_units(self) -> Variance:
        freedom = max(self.units - 1, 1)
        return Variance(self.by_unit * self.units / freedom, freedom)

    def two_way(self) -> Variance:
        """Cameron, Gelbach and Miller's estimator, with Satterthwaite's degrees of freedom."""
        across_blocks = max(self.by_unit - self.by_both, 0)
        total = self.by_block + across_blocks
        if self.blocks < 2 or total == 0:
            return self.between_units()
        block_share = self.by_block / total
        unit_freedom = self.between_units().freedom
        freedom = 1 / (block_share**2 / (self.blocks - 1) + (1 - block_share) ** 2 / unit_freedom)
        return Variance(total * self.blocks / (self.blocks - 1), freedom)


def widest(*variances: Variance) -> Variance:
    return max(variances, key=lambda variance: variance.margin)


def rate_interval(rate: float, stories: float, variance: Variance) -> tuple[float, float]:
    """Korn and Graubard's: the exact binomial interval, at the size that the variance implies.

    That size is never taken to be more than the number of independent `stories`.
    """
    size = stories
    if variance.margin > 0 and 0 < rate < 1:
        size = min(size, rate * (1 - rate) * (ndtri(1 - SIGNIFICANCE / 2) / variance.margin) ** 2)
    hits, misses = size * rate, size * (1 - rate)
    low = betaincinv(hits, misses + 1, SIGNIFICANCE / 2) if rate > 0 else 0.0
    high = betaincinv(hits + 1, misses, 1 - SIGNIFICANCE / 2) if rate < 1 else 1.0
    return float(low), float(high)
