"""One timer for all the pages that wait for news."""

import asyncio
from collections.abc import Callable
from time import monotonic

Check = Callable[[float], bool]  # is given the time


class Lookout:
    """Waking a task costs far more than checking whether it has anything to do."""

    def __init__(self) -> None:
        self._waiting: dict[float, dict[asyncio.Future[None], Check]] = {}  # by period

    async def until(self, check: Check, period: float) -> None:
        """Wait until the check is true. It is made once in each period, and must be cheap."""
        woken = asyncio.get_running_loop().create_future()
        if period not in self._waiting:
            self._wait(period, {})
        self._waiting[period][woken] = check
        await woken

    def _wait(self, period: float, waiting: dict[asyncio.Future[None], Check]) -> None:
        self._waiting[period] = waiting
        asyncio.get_running_loop().call_later(period - monotonic() % period, self._look, period)

    def _look(self, period: float) -> None:
        now, still_waiting = monotonic(), {}
        for woken, check in self._waiting.pop(period).items():
            if woken.cancelled():
                continue
            if check(now):
                woken.set_result(None)
            else:
                still_waiting[woken] = check
        if still_waiting:
            self._wait(period, still_waiting)
