"""A run in progress: models answer, and judges follow as the answers arrive."""

import asyncio
from collections.abc import AsyncIterator, Callable, Mapping
from contextlib import asynccontextmanager

from slant.benchmark.calling.channel import Channel
from slant.benchmark.calling.limits import Limits
from slant.benchmark.calling.switchboard import open_channels
from slant.benchmark.calling.throttle import Stopped
from slant.benchmark.providers.exchange import Connect
from slant.benchmark.record import Record
from slant.benchmark.running.batches import Batches
from slant.benchmark.running.calls import Call
from slant.benchmark.running.desk import Desk
from slant.benchmark.running.ledger import Ledger
from slant.benchmark.running.plan import Participant
from slant.benchmark.running.row_writer import RowWriter
from slant.errors import Incomplete
from slant.progress import progress_bar

# More calls are under way than can be in flight, so those waiting to retry leave no slot idle.
_UNDER_WAY_PER_SLOT = 4


class Run:
    def __init__(
        self,
        ledger: Ledger,
        channels: Mapping[str, Channel],
        writer: RowWriter,
        advance: Callable[[int], None],
    ) -> None:
        self.ledger = ledger
        self.writer = writer
        self.busy = ledger.busy()
        self._expected_calls = ledger.expected_calls()
        self._finished_calls = 0
        self._channels = channels
        self._advance = advance
        self._news = asyncio.Event()
        self._all_answered = asyncio.Event()

    async def work(self, participant: Participant) -> None:
        """Makes the participant's missing calls. Called again, it makes those still missing."""
        channel = self._channels[participant.model.provider]
        desk = Desk(participant, channel, self.ledger, self.writer, self._finished)
        batches = Batches(desk)
        await batches.collect_open()
        if self.ledger.plan.in_batches(participant):
            if participant.role == "judge":
                await self._all_answered.wait()
            await batches.make(self.ledger.missing(participant))
        else:
            await self._call_each(desk)
        if desk.failures:
            count, last = len(desk.failures), next(reversed(desk.failures.values()))
            who = f"{participant.role} {participant.name}"
            raise Incomplete(f"{count:,} of the calls to {who} failed, the last with: {last}")

    def no_more_answers(self) -> None:
        self._all_answered.set()
        self._news.set()

    def percent_done(self, *, ended: bool) -> float:
        """Counting what is missing takes a while, so it is done at the end alone."""
        done = (
            self._expected_calls - self.ledger.expected_calls() if ended else self._finished_calls
        )
        return min(100, 100 * done / self._expected_calls) if self._expected_calls else 100

    def _finished(self, calls: int) -> None:
        self._finished_calls += calls
        self._advance(calls)
        self._news.set()

    async def _call_each(self, desk: Desk) -> None:
        room = asyncio.Semaphore(desk.channel.throttle.ceiling * _UNDER_WAY_PER_SLOT)
        errors: list[Exception] = []

        async def make(call: Call) -> None:
            try:
                await _make(desk, call)
            except Exception as error:  # Raised here, it would cancel calls that are paid for.
                errors.append(error)
            finally:
                room.release()

        async with asyncio.TaskGroup() as under_way:
            async for call in self._calls(desk.participant):
                await room.acquire()
                if errors:
                    break
                under_way.create_task(make(call))
        if errors:
            raise next((error for error in errors if not isinstance(error, Stopped)), errors[0])

    async def _calls(self, participant: Participant) -> AsyncIterator[Call]:
        if participant.role == "model":
            for call in self.ledger.missing(participant):
                yield call
            return
        seen = 0
        while seen < len(self.ledger.arrivals) or not self._all_answered.is_set():
            if seen == len(self.ledger.arrivals):
                self._news.clear()
                await self._news.wait()
                continue
            for call in self.ledger.judge_calls(participant, self.ledger.arrivals[seen]):
                yield call
            seen += 1


@asynccontextmanager
async def open_run(ledger: Ledger, writer: RowWriter, connect: Connect) -> AsyncIterator[Run]:
    plan, home = ledger.plan, ledger.plan.record.home
    limits = Limits(plan.settings.calls, plan.order.max_cost, plan.order.concurrency)
    async with open_channels(ledger.providers(), plan.settings, limits, connect) as channels:
        with progress_bar("Calls", ledger.expected_calls()) as advance:
            yield Run(ledger, channels, writer, advance)
    # A backfill only adds, so its typo would stop every later one. Any other stays open work.
    typos = limits.unknown_models & {*plan.order.models, *plan.order.judges}
    if typos and plan.order.backfill:
        writer.flush()
        Record.load(home, plan.name).withdraw(lambda each: each.name in typos)


async def _make(desk: Desk, call: Call) -> None:
    requests = call.requests()
    for request in requests:
        outcome = await desk.channel.ask(desk.participant.model, request)
        if not desk.hand_in(call, outcome, last_try=request is requests[-1]):
            return
