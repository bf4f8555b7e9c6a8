"""Gives each of a day's headlines an event: a recent one, or a new one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import timedelta
from itertools import product
from statistics import fmean

from slant.headlines.comparison.events.matching import MATCH, Links, Matcher
from slant.headlines.comparison.events.wording import Event, Wording
from slant.headlines.story import text_id

# An event takes new wordings for this long after its first day.
REACH = timedelta(days=2)

# One match cannot chain two groups together: all their pairs must have this mean log-odds.
_COHESION = 1.6
# The log-odds of a pair with too little in common to be linked.
_UNLINKED = -2.0


@dataclass(eq=False)
class _Group:
    event: Event | None
    members: list[int] = field(default_factory=list)


def group_day(
    today: Sequence[Wording], earlier: Sequence[Wording], matcher: Matcher
) -> list[Wording]:
    """One day's wordings with their events. `earlier` are the days within reach, oldest first."""
    still_up = {wording.key: wording.event for wording in earlier}
    carried = [replace(each, event=still_up[each.key]) for each in today if each.key in still_up]
    fresh = [replace(each, event=None) for each in today if each.key not in still_up]
    if not fresh:
        return carried
    known = list({wording.key: wording for wording in [*earlier, *carried]}.values())
    wordings = [*known, *fresh]
    groups = _first_groups(wordings)
    _merge(groups, _open_links(wordings, matcher.links(wordings, len(known))))
    for wording, group in zip(wordings, groups, strict=True):
        group.event = group.event or _new_event(wording)
    placed = zip(fresh, groups[len(known) :], strict=True)
    return [*carried, *(replace(wording, event=group.event) for wording, group in placed)]


def _first_groups(wordings: Sequence[Wording]) -> list[_Group]:
    """Each wording's group: that of its event if it has one, or else one of its own."""
    by_event = {each.event: _Group(each.event) for each in wordings if each.event}
    groups = [by_event[each.event] if each.event else _Group(None) for each in wordings]
    for number, group in enumerate(groups):
        group.members.append(number)
    return groups


def _open_links(wordings: Sequence[Wording], links: Links) -> Links:
    """Without the links to events that began too long ago and only linger on a page."""
    since = wordings[-1].day - REACH
    closed = {n for n, each in enumerate(wordings) if each.event and each.event.day < since}
    return {pair: log_odds for pair, log_odds in links.items() if pair[1] not in closed}


def _merge(groups: list[_Group], links: Links) -> None:
    """Joins groups along the surest matches first. Two stored events are never joined."""
    matches = [pair for pair, log_odds in links.items() if log_odds >= MATCH]
    tried: set[tuple[_Group, int, _Group, int]] = set()
    for later, earlier in sorted(matches, key=links.__getitem__, reverse=True):
        joining, kept = groups[later], groups[earlier]
        attempt = (joining, len(joining.members), kept, len(kept.members))
        if joining is kept or (joining.event and kept.event) or attempt in tried:
            continue
        tried.add(attempt)
        if _mean_log_odds(joining, kept, links) >= _COHESION:
            kept.event = kept.event or joining.event
            kept.members += joining.members
            for number in joining.members:
                groups[number] = kept


def _mean_log_odds(one: _Group, other: _Group, links: Links) -> float:
    pairs = product(one.members, other.members)
    return fmean(links.get((max(pair), min(pair)), _UNLINKED) for pair in pairs)


def _new_event(first: Wording) -> Event:
    return Event(text_id(f"event {first.day} {first.outlet} {first.text_id}"), first.day)
