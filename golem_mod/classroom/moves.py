"""How often runs and jobs are shown moving. Showing a move costs more than working it out."""

from time import monotonic, process_time

from golem_mod.classroom.school import FULL_CLASS
from golem_mod.rate import Rate

LIGHT_LOAD = 0.10  # of a core
FEWEST_A_SECOND = 2  # for each station, when those of a full class are all on the move
SMOOTHING = 0.5  # seconds


class Moves:
    """The stations share a fixed number, so that a Raspberry Pi keeps room for the levers. The
    lighter the load, the more a frame may have besides: if they all came as soon as it was light,
    they would come in bunches, which hold up any flip in the same frame."""

    def __init__(self, stations: int) -> None:
        self._count = max(FULL_CLASS, stations)
        self._shared = Rate(per_second=FEWEST_A_SECOND * self._count, burst=self._count / 8)
        self._load = 0.0
        self._spare = 0  # moves that this frame may still have besides
        self._at, self._used = monotonic(), process_time()

    @property
    def is_load_light(self) -> bool:
        return self._load < LIGHT_LOAD

    def allow(self) -> bool:
        if self._shared.allow():
            return True
        self._spare -= 1
        return self._spare >= 0

    def measure(self) -> None:
        """Call this in every frame. The load is a running average."""
        at, used = monotonic(), process_time()
        lately = SMOOTHING * self._load + used - self._used
        self._load = lately / (SMOOTHING + at - self._at)
        self._at, self._used = at, used
        self._spare = round(self._count * (1 - self._load / LIGHT_LOAD))
