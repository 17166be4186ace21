"""How often runs and jobs are shown moving. Showing a move costs more than working it out."""

from time import monotonic, process_time

from golem_mod.classroom.school import FULL_CLASS
from golem_mod.rate import Rate

LIGHT_LOAD = 0.10  # of a core
FEWEST_A_SECOND = 2  # for each station, when those of a full class are all on the move
SMOOTHING = 0.5  # seconds


class Moves:
    """While the game's load is light there is no limit. Beyond that the stations share a fixed
    number, so that a Raspberry Pi keeps room for the levers."""

    def __init__(self, stations: int) -> None:
        count = max(FULL_CLASS, stations)
        self._shared = Rate(per_second=FEWEST_A_SECOND * count, burst=count / 4)
        self._load = 0.0
        self._at, self._used = monotonic(), process_time()

    @property
    def is_load_light(self) -> bool:
        return self._load < LIGHT_LOAD

    def allow(self) -> bool:
        return self._shared.allow() or self.is_load_light

    def measure(self) -> None:
        """Call this in every frame. The load is a running average."""
        at, used = monotonic(), process_time()
        lately = SMOOTHING * self._load + used - self._used
        self._load = lately / (SMOOTHING + at - self._at)
        self._at, self._used = at, used
