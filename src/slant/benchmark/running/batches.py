"""One model's or judge's calls through its provider's batch API."""

import asyncio
import json
from collections import deque
from collections.abc import Awaitable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property

from slant.benchmark.calling.prices import input_text
from slant.benchmark.providers.exchange import Reply, Request
from slant.benchmark.running.batch_jobs import BatchJobs
from slant.benchmark.running.batch_log import Batch, BatchLog
from slant.benchmark.running.calls import Call
from slant.benchmark.running.desk import Desk
from slant.benchmark.running.fixed_settings import fingerprint

# Under the tightest limits of the three providers.
MOST_CALLS = 10_000
MOST_BYTES = 12_000_000


@dataclass
class Item:
    call: Call
    attempt: int = 0
    reserved: float = 0.0
    cost: float | None = None

    @cached_property
    def request(self) -> Request:
        return self.call.requests()[self.attempt]

    @cached_property
    def identity(self) -> str:
        """A judgment's key holds its instructions; an answer's settings cannot change meanwhile."""
        return fingerprint([self.call.key, self.attempt])


class Batches:
    def __init__(self, desk: Desk) -> None:
        self._desk = desk
        self._model = desk.participant.model
        self._budget = desk.channel.limits.budget
        self._log = BatchLog(desk.ledger, desk.participant)
        self._jobs = BatchJobs(desk.channel, self._model, self._log)

    async def collect_open(self) -> None:
        """Stores the results of batches that an earlier run left, before anything is asked anew."""
        for batch in self._log.open_batches():
            replies = await self._jobs.get(batch)
            items = [
                Item(call, attempt)
                for call in self._desk.ledger.missing(self._desk.participant)
                for attempt in range(len(call.requests()))
            ]
            self._hand_in(batch, [item for item in items if item.identity in replies], replies)

    async def make(self, calls: Iterable[Call]) -> None:
        queue = deque(Item(call) for call in calls)
        self._desk.writer.flush()  # The answers that a batch judges must outlast a kill too.
        while queue:
            items = await self._affordable(queue)
            try:
                sends = [self._send(chunk, queue) for chunk in _chunks(items)]
                await _all_to_the_end(sends)
            finally:
                for item in items:
                    self._budget.settle(item.reserved, item.cost)

    async def _affordable(self, queue: deque[Item]) -> list[Item]:
        items: list[Item] = []
        while queue:
            item = queue[0]
            item.reserved = self._budget.needed(self._model, item.request, batch=True)
            if not items:
                await self._desk.channel.limits.reserve(item.reserved)
            elif not self._budget.try_reserve(item.reserved):
                break
            items.append(queue.popleft())
        return items

    async def _send(self, items: Sequence[Item], queue: deque[Item]) -> None:
        self._desk.channel.throttle.check()
        batch = self._log.intend([item.identity for item in items])
        replies = await self._jobs.send(batch, [item.request for item in items])
        queue.extend(self._hand_in(batch, items, replies))

    def _hand_in(
        self, batch: Batch, items: Sequence[Item], replies: Mapping[str, Reply]
    ) -> list[Item]:
        """Returns the items to ask again. The batch is closed only once its rows are on disk."""
        again = []
        for item in items:
            if item.identity not in replies:
                item.cost = 0.0
                self._desk.failures[item.call.key] = batch.ending
                continue
            reply = replies[item.identity]
            outcome = self._desk.channel.outcome(self._model, item.request, reply, batch=True)
            item.cost = outcome.cost
            last_try = item.attempt == len(item.call.requests()) - 1
            if self._desk.hand_in(item.call, outcome, last_try=last_try):
                again.append(Item(item.call, item.attempt + 1))
        self._desk.writer.flush()
        self._log.close(batch)
        return again


def _chunks(items: Sequence[Item]) -> Iterator[list[Item]]:
    chunk: list[Item] = []
    total = 0
    for item in items:
        size = len(json.dumps(input_text(item.request)))
        if chunk and (len(chunk) == MOST_CALLS or total + size > MOST_BYTES):
            yield chunk
            chunk, total = [], 0
        chunk.append(item)
        total += size
    yield chunk


async def _all_to_the_end(sends: Sequence[Awaitable[None]]) -> None:
    """One batch's fault must not cut another off between its submission and its receipt."""
    for ending in await asyncio.gather(*sends, return_exceptions=True):
        if isinstance(ending, BaseException):
            raise ending
