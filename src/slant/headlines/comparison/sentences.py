"""A comparison in plain words."""

from collections.abc import Iterator

from slant.headlines.comparison.extent import Extent
from slant.wording import counted

_FEW_DAYS = 7
_FEW_EVENTS = 30


def opening(a: Extent, b: Extent, matched_events: int) -> str:
    first, last = min(a.first_day, b.first_day), max(a.last_day, b.last_day)
    period = f"on {first}" if first == last else f"from {first} to {last}"
    return (
        f"{a.outlet} ({counted(a.stories, 'headline')}) and {b.outlet} ({b.stories:,}), {period}, "
        f"with {counted(matched_events, 'event')} matched between them."
    )


def omissions(a: Extent, b: Extent) -> Iterator[str]:
    for own, other in ((a, b), (b, a)):
        if own.days_left_out:
            yield (
                f"Left out: {counted(own.days_left_out, 'day')} of {own.outlet} with no headline "
                f"of {other.outlet} within two days."
            )
    yield from on_unscored(a.unscored + b.unscored)
    if ungrouped := a.ungrouped + b.ungrouped:
        yield (
            f"Left out of the matched events and blind spots: {counted(ungrouped, 'headline')} "
            "not yet grouped into events. Run `slant headlines rescore`."
        )


def on_unscored(headlines: int) -> Iterator[str]:
    if headlines:
        yield (
            f"Left out of the rates: {counted(headlines, 'unscored headline')}. "
            "Run `slant headlines rescore`."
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
