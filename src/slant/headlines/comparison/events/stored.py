"""Keeps the stored events in step with the stored headlines.

A day's events follow from its own headlines and from the events of the days within reach before
it. So a day is grouped when either has changed, and the result is the same in whatever order the
headlines arrived.
"""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from datetime import UTC, date, datetime, timedelta
from typing import NamedTuple

from slant.folder_lock import locked
from slant.headlines.comparison.events.grouping import REACH, group_day
from slant.headlines.comparison.events.matching import Matcher
from slant.headlines.comparison.events.wording import Event, Wording
from slant.headlines.scoring.embedder import Embedder
from slant.headlines.scoring.loading import local_embedder
from slant.headlines.scoring.scorer import fingerprint_of
from slant.home import Home
from slant.progress import progress_bar
from slant.store.database import Database
from slant.store.store import Store
from slant.store.tables.events import EVENT_MEMBERS, GROUPINGS

# Raise it when a change to the code would change the events.
_VERSION = 1
_READ_AHEAD = timedelta(days=10)
_ROWS_PER_FILE = 50_000
_FEW_DAYS = 10


class _Day(NamedTuple):
    day: date
    sighting_rows: int
    basis: str | None
    outcome: str | None


@dataclass(frozen=True)
class _Grouping:
    day: date
    basis: str
    outcome: str
    wordings: list[Wording]


def group_missing(home: Home) -> int:
    """Groups each day that is new or changed, and returns how many there were."""
    settings = home.settings.comparison
    embedder: Embedder | None = local_embedder(home) if settings.use_embedder else None
    method = fingerprint_of(_VERSION, settings.stop_words, embedder and embedder.fingerprint)
    matcher = Matcher(settings.stop_words, embedder)
    grouped = 0
    # A second command waits here, and then plans from what the first one stored.
    with locked(home.folder("locks", "events")), home.connect() as database:
        plan = [_Day(*row) for row in database.run("plans/days_to_group").rows]
        for batch in _batches(_groupings(_shown(plan), _Nearby(database), matcher, method)):
            _save(home.store, batch)
            grouped += len(batch)
    return grouped


def _shown(plan: list[_Day]) -> Iterator[_Day]:
    """The days, with a progress bar if many have never been grouped."""
    new_days = sum(each.basis is None for each in plan)
    with progress_bar("Grouping days", new_days if new_days > _FEW_DAYS else 0) as advance:
        for each in plan:
            yield each
            advance(each.basis is None)


def _groupings(
    plan: Iterable[_Day], nearby: "_Nearby", matcher: Matcher, method: str
) -> Iterator[_Grouping]:
    outcomes: dict[date, str | None] = {}
    for day, sighting_rows, stored_basis, stored_outcome in plan:
        before = _days_before(day)
        basis = fingerprint_of(method, sighting_rows, [outcomes.get(each) for each in before])
        if basis == stored_basis:
            outcomes[day] = stored_outcome
            continue
        nearby.move_to(day)
        earlier = [wording for each in before for wording in nearby.wordings[each]]
        wordings = group_day(nearby.wordings[day], earlier, matcher)
        nearby.wordings[day] = wordings = sorted(wordings, key=lambda each: each.key)
        outcomes[day] = outcome = fingerprint_of([(each.key, _event(each).id) for each in wordings])
        yield _Grouping(day, basis, outcome, wordings)


def _days_before(day: date) -> list[date]:
    return [day - timedelta(days=back) for back in range(REACH.days, 0, -1)]


class _Nearby:
    """The wordings around the day in hand, read from the store some days at a time."""

    def __init__(self, database: Database) -> None:
        self._database = database
        self._last_read = date.min
        self.wordings: defaultdict[date, list[Wording]] = defaultdict(list)

    def move_to(self, day: date) -> None:
        if day <= self._last_read:
            return
        # What is in hand may be newer than what the database's snapshot of the store has.
        in_hand = {each: self.wordings[each] for each in _days_before(day) if each in self.wordings}
        self._last_read = day + _READ_AHEAD
        found = self._database.run(
            "plans/wordings_to_group", first=day - REACH, last=self._last_read
        )
        self.wordings.clear()
        for seen_on, outlet, text_id, text, event_id, event_day in found.rows:
            event = None if event_id is None else Event(event_id, event_day)
            self.wordings[seen_on].append(Wording(seen_on, outlet, text_id, text, event))
        self.wordings.update(in_hand)


def _batches(groupings: Iterator[_Grouping]) -> Iterator[list[_Grouping]]:
    batch: list[_Grouping] = []
    rows = 0
    for grouping in groupings:
        batch.append(grouping)
        rows += len(grouping.wordings)
        if rows >= _ROWS_PER_FILE:
            yield batch
            batch, rows = [], 0
    yield batch


def _save(store: Store, batch: list[_Grouping]) -> None:
    """The members go first, so that a kill between the two files leaves the days as they were."""
    now = datetime.now(UTC)
    members = (
        {
            "day": wording.day,
            "grouped_at": now,
            "outlet": wording.outlet,
            "text_id": wording.text_id,
            "event_id": _event(wording).id,
            "event_day": _event(wording).day,
        }
        for grouping in batch
        for wording in grouping.wordings
    )
    store.append(EVENT_MEMBERS, members)
    store.append(GROUPINGS, ({**vars(grouping), "grouped_at": now} for grouping in batch))


def _event(grouped: Wording) -> Event:
    assert grouped.event is not None
    return grouped.event
