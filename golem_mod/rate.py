"""How often something may happen."""

import time


class Rate:
    """A token bucket: `burst` at once, and then `per_second`."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._time = burst, time.monotonic()

    def allow(self, cost: float = 1) -> bool:
        """Spend the cost, if it can be afforded."""
        if not self.would_allow(cost):
            return False
        self._tokens -= cost
        return True

    def would_allow(self, cost: float = 1) -> bool:
        """The same answer, with nothing spent."""
        return self._refill() >= cost

    def seconds_to_wait(self, cost: float = 1) -> float:
        """Until the cost can be afforded: 0 if it can now, and infinity if it never can."""
        if cost > self._burst:
            return float("inf")
        return max(0.0, (cost - self._refill()) / self._per_second)

    def _refill(self) -> float:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._time) * self._per_second)
        self._time = now
        return self._tokens


class Pace:
    """The same limit for work that can wait. Those who ask get places in the order they came."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._apart, self._head_start = 1 / per_second, burst / per_second
        self._last = float("-inf")

    def book(self) -> float:
        """Take the next free place. Returns its time, which has passed if there is no queue."""
        self._last = max(self._last, time.monotonic() - self._head_start) + self._apart
        return self._last
