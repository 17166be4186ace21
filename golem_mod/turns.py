"""Keeping each turn of the event loop short, so that a lever never waits long behind other work."""

import asyncio
from time import perf_counter

SECONDS_A_TURN = 0.002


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
