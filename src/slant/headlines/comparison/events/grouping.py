"""Gives each of a day's headlines an event: a recent one, or a new one."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date, timedelta

from slant.headlines.comparison.events.links import Links
from slant.headlines.comparison.events.matching import Matcher
from slant.headlines.comparison.events.wording import Event, Wording
from slant.headlines.story import text_id

# An event takes new wordings for this long after its first day.
REACH = timedelta(days=2)

# One match cannot chain two groups together: all their pairs must have this mean log-odds.
_COHESION = 1.6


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
    _merge(groups, matcher.links(wordings, len(known)), fresh[0].day)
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


def _merge(groups: list[_Group], links: Links, day: date) -> None:
    """Joins groups along the surest matches first."""
    refused: set[tuple[_Group, int, _Group, int]] = set()
    for later, earlier in links.matches():
        joining, kept = groups[later], groups[earlier]
        attempt = (joining, len(joining.members), kept, len(kept.members))
        if attempt in refused or not _may_join(joining, kept, day):
            continue
        if links.mean_between(joining.members, kept.members) < _COHESION:
            refused.add(attempt)
            continue
        kept.event = kept.event or joining.event
        kept.members += joining.members
        for number in joining.members:
            groups[number] = kept


def _may_join(joining: _Group, kept: _Group, day: date) -> bool:
    """Two stored events stay apart, and one that only lingers on a page takes nothing new."""
    if joining is kept or (joining.event and kept.event):
        return False
    return kept.event is None or day - kept.event.day <= REACH


def _new_event(first: Wording) -> Event:
    return Event(text_id(f"event {first.day} {first.outlet} {first.text_id}"), first.day)
