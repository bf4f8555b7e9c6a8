"""`--max-cost`: a call goes out only if the most that it could cost still fits."""

import asyncio

from slant.benchmark.calling.model import Model
from slant.benchmark.calling.prices import highest_price
from slant.benchmark.calling.throttle import Stopped
from slant.benchmark.providers.exchange import Request


class Budget:
    def __init__(self, limit: float | None = None) -> None:
        self._limit = limit
        self._spent = 0.0
        self._reserved = 0.0
        self._open_reservations = 0
        self._settled = asyncio.Event()

    def needed(self, model: Model, request: Request, batch: bool = False) -> float:
        return 0.0 if self._limit is None else highest_price(model, request, batch) or 0.0

    def try_reserve(self, amount: float) -> bool:
        if self._limit is not None and self._spent + self._reserved + amount > self._limit:
            return False
        self._reserved += amount
        self._open_reservations += 1
        return True

    async def reserve(self, amount: float) -> None:
        """Waits for calls in flight, which mostly cost far less than was reserved for them."""
        while not self.try_reserve(amount):
            if not self._open_reservations:
                raise Stopped(
                    f"Stopped at ${self._spent:.4f}, since the next call could cost ${amount:.4f} "
                    f"and pass --max-cost {self._limit:g}."
                )
            self._settled.clear()
            await self._settled.wait()

    def settle(self, reserved: float, cost: float | None) -> None:
        """A cost that is not known counts as all that was reserved."""
        self._reserved -= reserved
        self._open_reservations -= 1
        self._spent += reserved if cost is None else cost
        self._settled.set()
