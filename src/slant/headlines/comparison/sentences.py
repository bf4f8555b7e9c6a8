"""A comparison in plain words."""

from collections.abc import Iterator, Mapping
from typing import Any

from slant.headlines.comparison.extent import Extent
from slant.result import Result
from slant.wording import counted

Record = Mapping[str, Any]

_FEW_DAYS = 7
_FEW_EVENTS = 30


def opening(a: Extent, b: Extent, matched_events: int) -> str:
    first, last = min(a.first_day, b.first_day), max(a.last_day, b.last_day)
    period = f"on {first}" if first == last else f"from {first} to {last}"
    return (
        f"{a.outlet} ({counted(a.stories, 'headline')}) and {b.outlet} ({b.stories:,}), {period}, "
        f"with {counted(matched_events, 'event')} matched between them."
    )


def findings(rates: Result) -> list[str]:
    """One for each trait: the difference on all headlines, then with coverage held fixed."""
    rows = rates.records()
    matched = {row["trait"]: row for row in rows if row["scope"] == "matched"}
    return [
        f"{_overall(row)} {_on_matched(matched[row['trait']])}".strip()
        for row in rows
        if row["scope"] == "all"
    ]


def _overall(row: Record) -> str:
    if row["higher"] is None:
        return f"Neither outlet's headlines are clearly more often {row['trait']}: {_figures(row)}."
    return f"Headlines are more often {row['trait']} at {row['higher']}: {_figures(row)}."


def _on_matched(row: Record) -> str:
    if row["difference"] is None:
        return ""
    if row["higher"] is None:
        return f"On the same events there is no clear difference: {_figures(row)}."
    return f"On the same events, {row['higher']}'s wording is more often so: {_figures(row)}."


def _figures(row: Record) -> str:
    return (
        f"{row['outlet_a']} {row['rate_a']:.1%}, {row['outlet_b']} {row['rate_b']:.1%} "
        f"({100 * row['difference']:+.1f} points, 95% interval {points_between(row)})"
    )


def points_between(row: Record) -> str:
    return f"{100 * row['low']:+.1f} to {100 * row['high']:+.1f}"


def omissions(a: Extent, b: Extent) -> Iterator[str]:
    for own, other in ((a, b), (b, a)):
        if own.days_left_out:
            yield (
                f"Left out: {counted(own.days_left_out, 'day')} of {own.outlet} with no headline "
                f"of {other.outlet} within two days."
            )
    if unscored := a.unscored + b.unscored:
        yield (
            f"Left out of the rates: {counted(unscored, 'unscored headline')}. "
            "Run `slant headlines rescore`."
        )
    if ungrouped := a.ungrouped + b.ungrouped:
        yield (
            f"Left out of the matched events and blind spots: {counted(ungrouped, 'headline')} "
            "not yet grouped into events. Run `slant headlines rescore`."
        )


def cautions(days: int, matched_events: int) -> Iterator[str]:
    if days == 1:
        yield "One day cannot show how days vary, so the intervals speak for that day alone."
    elif days < _FEW_DAYS:
        yield f"Only {days} days show how days vary, so the intervals are wide."
    if matched_events == 0:
        yield "With no matched event, wording cannot be told from choice of stories."
    elif matched_events < _FEW_EVENTS:
        yield "With so few matched events, only a large difference in wording would show."
