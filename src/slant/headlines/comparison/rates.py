"""Each trait's rate in two outlets and their difference, on all headlines and on matched events."""

from dataclasses import replace
from typing import Any

from slant.headlines.comparison.selection import Selection
from slant.headlines.comparison.uncertainty import (
    SIGNIFICANCE,
    Spread,
    Variance,
    rate_interval,
    widest,
)
from slant.headlines.scoring.scorer import TRAITS
from slant.result import Record, Result

SCOPES = ("all", "matched")
COLUMNS = (
    *("trait", "scope", "outlet_a", "outlet_b", "n_a", "n_b"),
    *("rate_a", "low_a", "high_a", "rate_b", "low_b", "high_b"),
    *("difference", "low", "high", "p", "higher"),
)


def rates_table(sums: Result, selection: Selection) -> Result:
    """`sums` are the rows of sql/compare/rates.sql. An empty scope has rows without rates."""
    found = {(row["trait"], row["scope"], row["side"]): row for row in sums.records()}
    rows = []
    for scope in SCOPES:
        for trait in TRAITS:
            row: dict[str, Any] = dict.fromkeys(COLUMNS)
            row.update(trait=trait, scope=scope, outlet_a=selection.a, outlet_b=selection.b)
            row.update(n_a=0, n_b=0)
            a, b, both = (found.get((trait, scope, side)) for side in ("a", "b", "difference"))
            if a and b and both:
                row |= _rate(a) | _rate(b) | _difference(a, b, both)
                if row["p"] < SIGNIFICANCE:
                    row["higher"] = selection.a if row["difference"] > 0 else selection.b
            rows.append(row)
    return Result.from_records(COLUMNS, rows)


def _rate(sums: Record) -> dict[str, float]:
    variance = Spread.from_record(sums).two_way()
    low, high = rate_interval(sums["rate"], sums["effective_n"], variance)
    figures = {"n": sums["n"], "rate": sums["rate"], "low": low, "high": high}
    return {f"{name}_{sums['side']}": value for name, value in figures.items()}


def _difference(a: Record, b: Record, both: Record) -> dict[str, float]:
    """A difference has to stand out both from day-to-day swings and from the luck of the draw.

    The first alone would do on a long period, but on a few days it can come out near zero.
    """
    difference = a["rate"] - b["rate"]
    spread = replace(Spread.from_record(both), blocks=min(a["blocks"], b["blocks"]))
    by_chance = _paired(difference, spread) if both["scope"] == "matched" else _pooled(a, b)
    variances = [spread.two_way(), by_chance]
    margin = widest(*variances).margin
    return {
        "difference": difference,
        "low": max(difference - margin, -1.0),
        "high": min(difference + margin, 1.0),
        "p": max(variance.p(difference) for variance in variances),
    }


def _pooled(a: Record, b: Record) -> Variance:
    """That of two samples of stories from one source. One more hit and miss keep it above zero."""
    size_a, size_b = a["effective_n"], b["effective_n"]
    rate = (a["rate"] * size_a + b["rate"] * size_b + 1) / (size_a + size_b + 2)
    return Variance(rate * (1 - rate) * (1 / size_a + 1 / size_b), max(size_a + size_b - 2, 1))


def _paired(difference: float, spread: Spread) -> Variance:
    """That of McNemar's test, as if at least two events had differed."""
    events = spread.units
    value = max(spread.by_unit + difference**2 / events, 2 / events**2)
    return Variance(value, max(events - 1, 1))
