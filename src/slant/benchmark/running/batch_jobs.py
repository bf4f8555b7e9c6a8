"""Getting one batch to a provider exactly once, and its replies back."""

import logging
from collections.abc import Awaitable, Callable, Sequence
from datetime import timedelta
from typing import TypeVar

from slant.benchmark.calling.channel import Channel
from slant.benchmark.calling.model import Model
from slant.benchmark.calling.throttle import Stopped
from slant.benchmark.providers.exchange import BatchFailed, Cause, Fault, Reply, Request
from slant.benchmark.running.batch_log import Batch, BatchLog
from slant.wording import counted

T = TypeVar("T")
Replies = dict[str, Reply]

log = logging.getLogger(__name__)

# How far this machine's clock may be from the provider's.
_CLOCK_MARGIN = timedelta(hours=1)
_FIRST_POLL_SECONDS = 0.5


class BatchJobs:
    """Replies are by the identity of their request. One that is absent was never run."""

    def __init__(self, channel: Channel, model: Model, batch_log: BatchLog) -> None:
        self._channel = channel
        self._model = model
        self._log = batch_log

    async def send(self, batch: Batch, requests: Sequence[Request]) -> Replies:
        """A batch in doubt is looked for before it is submitted again."""
        try:
            async for attempt in self._channel.retrying():
                with attempt:
                    if batch.in_doubt and (found := await self.get(batch)):
                        return found
                    job = await self._submit(batch, requests)
        except Fault as fault:
            if not batch.in_doubt:
                self._log.close(batch)
            raise self._stopped(fault) from None
        self._log.submitted(batch, job)
        sent = f"{self._model.name} has {counted(len(requests), 'call')} in batch {job}"
        log.info("%s. It is safe to stop and run again later.", sent)
        return await self.get(batch)

    async def get(self, batch: Batch) -> Replies:
        """Waits until the batch has ended."""
        jobs = [batch.job] if batch.job else await self._patiently(self._candidates, batch)
        delay = _FIRST_POLL_SECONDS
        while jobs:
            for job in list(jobs):
                replies = await self._patiently(self._poll, batch, job)
                if replies is None:
                    continue
                if own := _own_replies(batch, replies):
                    return own
                jobs.remove(job)
            delay = min(delay * 1.5, self._channel.limits.calls.longest_batch_poll_seconds)
            await self._channel.throttle.sleep(delay if jobs else 0)
        return {}

    async def _submit(self, batch: Batch, requests: Sequence[Request]) -> str:
        by_id = dict(zip(batch.ids, requests, strict=True))
        try:
            return await self._channel.client.submit_batch(batch.label, by_id)
        except Fault as fault:
            batch.in_doubt |= fault.cause in (Cause.SERVER, Cause.NO_REPLY)
            raise

    async def _candidates(self, batch: Batch) -> list[str]:
        size, since = len(batch.identities), batch.intended_at - _CLOCK_MARGIN
        try:
            jobs = await self._channel.client.find_batches(batch.label, size, since)
        except Fault as fault:
            if fault.cause is not Cause.NOT_FOUND:
                raise
            log.warning("%s lists no batches, so this one is taken for lost.", self._model.provider)
            return []
        return sorted(set(jobs) - self._log.known_jobs())

    async def _poll(self, batch: Batch, job: str) -> Replies | None:
        try:
            return await self._channel.client.batch_replies(job, batch.ids)
        except BatchFailed as failure:
            batch.ending = (
                f"batch {job} ended with no results: {self._channel.presentable(str(failure))}"
            )
        except Fault as fault:
            if fault.cause is not Cause.NOT_FOUND:
                raise
            batch.ending = f"{self._model.provider} no longer has batch {job}"
        log.warning("%s: %s", self._model.name, batch.ending)
        return {}

    async def _patiently(self, operation: Callable[..., Awaitable[T]], *arguments: object) -> T:
        """Ends in Stopped, not in a Fault, which `send` would take for a reason to submit again."""
        try:
            return await self._channel.retrying()(operation, *arguments)
        except Fault as fault:
            raise self._stopped(fault) from None

    def _stopped(self, fault: Fault) -> Stopped:
        self._channel.stop_if_lasting(self._model, fault)
        return Stopped(
            f"The batch API failed for {self._model.name}: {self._channel.presentable(str(fault))}"
        )


def _own_replies(batch: Batch, replies: Replies) -> Replies:
    named = zip(batch.identities, batch.ids, strict=True)
    return {identity: replies[name] for identity, name in named if name in replies}
