"""One provider's calls, with the only layer of retries that they have."""

import asyncio
import logging
import time
from collections import defaultdict
from dataclasses import dataclass

from tenacity import (
    AsyncRetrying,
    RetryCallState,
    retry_if_exception,
    wait_exponential,
    wait_random,
)

from slant.benchmark.calling.limits import Limits
from slant.benchmark.calling.model import Model
from slant.benchmark.calling.prices import price
from slant.benchmark.calling.throttle import Stopped, Throttle
from slant.benchmark.providers.exchange import (
    PASSING,
    Access,
    Cause,
    Client,
    Fault,
    Parameters,
    Reply,
    Request,
)
from slant.benchmark.providers.keys import redact

log = logging.getLogger(__name__)

LONGEST_STATED_DELAY = 900
_LONGEST_BACKOFF = 30
_LONGEST_DETAIL = 500
# After this many calls in a row have used up their tries, the model is taken to be down.
_FAILURES_IN_A_ROW = 20
_LONGEST_SILENCE_SECONDS = 60


@dataclass(frozen=True)
class Outcome:
    reply: Reply
    sent: Parameters
    cost: float | None


class Channel:
    def __init__(self, client: Client, access: Access, throttle: Throttle, limits: Limits) -> None:
        self.client = client
        self.throttle = throttle
        self.limits = limits
        self._access = access
        self._failures_in_a_row: defaultdict[str, list[Fault]] = defaultdict(list)
        self._silent_since = time.monotonic()
        first_delay = limits.calls.first_delay_seconds
        backoff = wait_exponential(multiplier=first_delay, max=_LONGEST_BACKOFF)
        self._backoff = backoff + wait_random(0, first_delay)

    async def ask(self, model: Model, request: Request) -> Outcome:
        """A call that fails for good gives a failed outcome. Raises Stopped if none can be made."""
        failures = self._failures_in_a_row[model.id]
        if len(failures) >= _FAILURES_IN_A_ROW:
            told = self.presentable(str(failures[0]))
            raise Stopped(f"{model.name} failed {_FAILURES_IN_A_ROW} calls in a row ({told}).")
        try:
            outcome: Outcome = await self.retrying()(self._attempt, model, request)
        except Fault as fault:
            if fault.cause in PASSING:
                failures.append(fault)
            return self.outcome(model, request, fault.as_reply())
        failures.clear()
        return outcome

    def retrying(self) -> AsyncRetrying:
        return AsyncRetrying(
            retry=retry_if_exception(lambda error: getattr(error, "cause", None) in PASSING),
            stop=self._out_of_tries,
            wait=lambda state: max(self._backoff(state), _fault_of(state).delay or 0),
            before_sleep=self._explain_long_wait,
            sleep=self.throttle.sleep,
            reraise=True,
        )

    def outcome(self, model: Model, request: Request, reply: Reply, batch: bool = False) -> Outcome:
        if reply.account_restricted:
            self.throttle.stop(f"The {model.provider} account is restricted. Ask the provider why.")
        if reply.detail:
            reply = reply.model_copy(update={"detail": self.presentable(reply.detail)})
        cost = None
        if reply.input_tokens is not None and reply.output_tokens is not None:
            cost = price(model, reply.input_tokens, reply.output_tokens, batch)
        return Outcome(reply, request.parameters, cost)

    def stop_if_lasting(self, model: Model, fault: Fault) -> None:
        """Raises Stopped for a fault that every further call would meet too."""
        told = self.presentable(str(fault))
        if fault.cause is Cause.NO_BALANCE:
            self.throttle.stop(f"{model.provider} is out of credit or quota ({told}). Top it up.")
        elif fault.cause is Cause.BAD_KEY:
            self.limits.stop(f"{model.provider} refused the key for {model.id} ({told}). Check it.")
        elif fault.cause is Cause.NOT_FOUND:
            self.limits.unknown_models.add(model.name)
            remedy = "Name the right ones to `benchmark run`, with --model and --judge."
            self.limits.stop(f"{model.provider} has no model {model.id} ({told}). {remedy}")
        elif (fault.delay or 0) > LONGEST_STATED_DELAY:
            self.throttle.stop(f"{model.provider} asks for a wait of {fault.delay:,.0f} seconds.")
        else:
            return
        self.throttle.check()

    def presentable(self, text: str) -> str:
        """A provider's words, fit to store and to show."""
        return " ".join(redact(text, self._access.key).split())[:_LONGEST_DETAIL]

    async def _attempt(self, model: Model, request: Request) -> Outcome:
        budget = self.limits.budget
        reserved = budget.needed(model, request)
        async with self.throttle.slot():
            await self.limits.reserve(reserved)
            cost: float | None = 0.0
            try:
                outcome = self.outcome(model, request, await self._complete(model, request))
                cost = outcome.cost
            except Fault as fault:
                cost = None if fault.cause is Cause.NO_REPLY else 0.0
                raise
            finally:
                budget.settle(reserved, cost)
        return outcome

    async def _complete(self, model: Model, request: Request) -> Reply:
        self.throttle.check()
        sent_at = time.monotonic()
        try:
            # The SDKs' timeouts are per read, which a reply that trickles in never meets.
            async with asyncio.timeout(self._access.timeout_seconds):
                reply = await self.client.complete(request)
        except TimeoutError:
            raise Fault(Cause.NO_REPLY, "The call timed out.") from None
        except Fault as fault:
            self.stop_if_lasting(model, fault)
            if fault.cause is Cause.TOO_FAST:
                self.throttle.slow_down(sent_at, fault.delay or 0)
            raise
        self.throttle.succeeded()
        return reply

    def _explain_long_wait(self, state: RetryCallState) -> None:
        """Once a minute at most, so that a provider in trouble is not taken for a hang."""
        resumes_at = time.monotonic() + state.upcoming_sleep
        if resumes_at - self._silent_since >= _LONGEST_SILENCE_SECONDS:
            self._silent_since = resumes_at
            told = self.presentable(str(_fault_of(state)))
            log.info("Trying a call again in %.0f s, after: %s", state.upcoming_sleep, told)

    def _out_of_tries(self, state: RetryCallState) -> bool:
        patience = 2 if _fault_of(state).cause is Cause.TOO_FAST else 1
        return state.attempt_number >= self.limits.calls.attempts * patience


def _fault_of(state: RetryCallState) -> Fault:
    assert state.outcome
    fault = state.outcome.exception()
    assert isinstance(fault, Fault)
    return fault
