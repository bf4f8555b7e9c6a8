"""How many calls one provider is sent at a time."""

import asyncio
import time
from collections.abc import AsyncIterator
from contextlib import asynccontextmanager, suppress

from slant.errors import SlantError

_REGAINED_PER_SUCCESS = 0.25


class Stopped(SlantError):  # noqa: N818
    """The call was not made, and no more will be in this run. Its work stays missing."""


class Throttle:
    """Lets calls through in order of arrival. Halves when told to slow down, and grows back."""

    def __init__(self, ceiling: int) -> None:
        self.ceiling = ceiling
        self._limit = float(ceiling)
        self._in_flight = 0
        self._resume_at = 0.0
        self._halved_at = 0.0
        self._turn = asyncio.Lock()
        self._freed = asyncio.Event()
        self._stopped = asyncio.Event()
        self._reason = ""

    @asynccontextmanager
    async def slot(self) -> AsyncIterator[None]:
        async with self._turn:
            await self._wait_for_room()
            self._in_flight += 1
        try:
            yield
        except asyncio.CancelledError:
            self.stop("Interrupted.")  # Or the next call would take this slot, and be lost too.
            raise
        finally:
            self._in_flight -= 1
            self._freed.set()

    def succeeded(self) -> None:
        self._limit = min(self.ceiling, self._limit + _REGAINED_PER_SUCCESS)

    def slow_down(self, sent_at: float, delay: float) -> None:
        now = time.monotonic()
        self._resume_at = max(self._resume_at, now + delay)
        if sent_at > self._halved_at:  # Calls that were already out tell nothing new.
            self._limit = max(1.0, self._limit / 2)
            self._halved_at = now

    def stop(self, reason: str) -> None:
        """Calls in flight are left to finish, since they are paid for."""
        self._reason = self._reason or reason
        self._stopped.set()

    def check(self) -> None:
        if self._stopped.is_set():
            raise Stopped(self._reason)

    async def sleep(self, seconds: float) -> None:
        with suppress(TimeoutError):
            await asyncio.wait_for(self._stopped.wait(), seconds)
        self.check()

    async def _wait_for_room(self) -> None:
        while True:
            self.check()
            if (pause := self._resume_at - time.monotonic()) > 0:
                await self.sleep(pause)
            elif self._in_flight >= int(self._limit):
                self._freed.clear()
                await self._freed.wait()
            else:
                return
