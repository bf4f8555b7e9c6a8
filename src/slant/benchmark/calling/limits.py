"""What all of a run's providers share: the limits on calls and cost, and the decision to stop."""

from slant.benchmark.calling.budget import Budget
from slant.benchmark.calling.throttle import Stopped, Throttle
from slant.settings.models import Calls


class Limits:
    def __init__(
        self, calls: Calls, max_cost: float | None = None, concurrency: int | None = None
    ) -> None:
        self.calls = calls
        self.budget = Budget(max_cost)
        self.unknown_models: set[str] = set()
        self._concurrency = concurrency
        self._throttles: list[Throttle] = []

    def throttle(self, providers_own: int | None) -> Throttle:
        ceiling = self._concurrency or providers_own or self.calls.concurrency
        self._throttles.append(Throttle(ceiling))
        return self._throttles[-1]

    def stop(self, reason: str) -> None:
        for throttle in self._throttles:
            throttle.stop(reason)

    async def reserve(self, amount: float) -> None:
        try:
            await self.budget.reserve(amount)
        except Stopped as stopped:
            self.stop(str(stopped))
            raise
