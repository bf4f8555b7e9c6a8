"""Getting one batch to a provider exactly once, and its replies back."""

import logging
from collections.abc import Awaitable, Callable, Mapping
from datetime import timedelta
from typing import TypeVar

from slant.benchmark.calling.channel import Channel
from slant.benchmark.calling.model import Model
from slant.benchmark.calling.throttle import Stopped
from slant.benchmark.providers.exchange import PASSING, BatchFailed, Cause, Fault, Reply, Request
from slant.benchmark.running.batch_log import Batch, BatchLog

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

    async def send(self, batch: Batch, requests: Mapping[str, Request]) -> Replies:
        """A submission with no clear answer may have got through, so it is looked for first."""
        labelled = {f"{batch.label}-{identity}": each for identity, each in requests.items()}
        try:
            async for attempt in self._channel.retrying():
                with attempt:
                    if attempt.retry_state.attempt_number > 1 and (found := await self.get(batch)):
                        return found
                    job = await self._channel.client.submit_batch(batch.label, labelled)
        except Fault as fault:
            if fault.cause not in PASSING:
                self._log.close(batch)
            raise self._stopped(fault) from None
        self._log.submitted(batch, job)
        log.info(
            "%s has %d calls in batch %s. It is safe to stop and run again later.",
            *(self._model.name, len(requests), job),
        )
        return await self.get(batch)

    async def get(self, batch: Batch) -> Replies:
        """Waits until the batch has ended."""
        jobs = [batch.job] if batch.job else await self._candidates(batch)
        delay = _FIRST_POLL_SECONDS
        while jobs:
            for job in list(jobs):
                replies = await self._patiently(self._poll, job)
                if replies is None:
                    continue
                if own := _own_replies(batch, replies):
                    return own
                jobs.remove(job)
            delay = min(delay * 1.5, self._channel.limits.calls.longest_batch_poll_seconds)
            await self._channel.throttle.sleep(delay if jobs else 0)
        return {}

    async def _candidates(self, batch: Batch) -> list[str]:
        size, since = len(batch.identities), batch.intended_at - _CLOCK_MARGIN
        jobs = await self._patiently(self._channel.client.find_batches, batch.label, size, since)
        return sorted(set(jobs) - self._log.known_jobs())

    async def _poll(self, job: str) -> Replies | None:
        try:
            return await self._channel.client.batch_replies(job)
        except BatchFailed as failure:
            log.warning("Batch %s failed: %s", job, self._channel.told(str(failure)))
        except Fault as fault:
            if fault.cause is not Cause.NOT_FOUND:
                raise
            log.warning("%s no longer has batch %s.", self._model.provider, job)
        return {}

    async def _patiently(self, operation: Callable[..., Awaitable[T]], *arguments: object) -> T:
        """Ends in Stopped, not in a Fault, which `send` would take for a reason to submit again."""
        try:
            return await self._channel.retrying()(operation, *arguments)
        except Fault as fault:
            raise self._stopped(fault) from None

    def _stopped(self, fault: Fault) -> Stopped:
        self._channel.heed(self._model, fault)
        return Stopped(
            f"The batch API failed for {self._model.name}: {self._channel.told(str(fault))}"
        )


def _own_replies(batch: Batch, replies: Replies) -> Replies:
    prefix = f"{batch.label}-"
    return {
        name.removeprefix(prefix): reply
        for name, reply in replies.items()
        if name.startswith(prefix)
    }
