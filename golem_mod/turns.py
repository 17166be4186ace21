"""Sharing out the event loop's turns, so that a lever never waits long behind other work."""

import asyncio
from time import perf_counter

SECONDS_A_TURN = 0.001


class Share:
    """The part of each turn that one sort of work may have, however many tasks are doing it."""

    def __init__(self) -> None:
        self._ends_at: float | None = None

    @property
    def is_used_up(self) -> bool:
        return self._ends_at is not None and perf_counter() > self._ends_at

    async def wait(self) -> None:
        """Call this before each piece of the work. Tasks go on in the order that they came."""
        while self.is_used_up:
            await asyncio.sleep(0)
        if self._ends_at is None:
            self._ends_at = perf_counter() + SECONDS_A_TURN
            asyncio.get_running_loop().call_soon(self._renew)

    def _renew(self) -> None:
        self._ends_at = None


class Gate:
    """Holds tasks back, to let them all go on in one turn. A small job that wakes the process by
    itself finds the processor's caches cold, and costs twice as much."""

    def __init__(self, longest_wait: float) -> None:
        self._longest_wait = longest_wait
        self._opened = asyncio.Event()
        self._timer: asyncio.TimerHandle | None = None

    async def wait(self) -> None:
        if not self._timer:
            self._timer = asyncio.get_running_loop().call_later(self._longest_wait, self._release)
        await self._opened.wait()

    async def open(self) -> None:
        """Those who were waiting go on before this returns."""
        if self._timer:
            self._release()
            await asyncio.sleep(0)

    def _release(self) -> None:
        assert self._timer
        self._timer.cancel()
        self._timer = None
        self._opened.set()
        self._opened.clear()
