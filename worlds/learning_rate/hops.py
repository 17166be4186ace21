"""The golem's hops in the bowl, moment by moment. One block is one unit of power."""

from itertools import pairwise
from typing import NamedTuple

from golem_mod.lessons.motion import CHEER, Place, arc
from golem_mod.lessons.play import Moment

TARGET, LAMPS = 10, 14
RIM = 14  # blocks from the middle
GONE = 22  # so far that it is off the stage


class Pose(NamedTuple):
    name: str
    x: int
    y: int


def height(x: int) -> int:
    """Of the golem's feet."""
    return 3 + round(6 * (min(abs(x), RIM) / RIM) ** 2)


def place(power: float) -> Place:
    x = round(max(-GONE, min(GONE, power - TARGET)))
    return x, height(x)


def hop(before: float, after: float) -> list[Moment]:
    start, end = place(before), place(after)
    length = abs(end[0] - start[0])
    if length <= 1 or min(abs(start[0]), abs(end[0])) == GONE:
        return [Moment(Pose("walk", *end), "thinking", "tick"), Moment(Pose("stand", *end))]
    first, *flight, last = arc(start, end, rise=min(3, length / 3), count=3 + length // 5)
    return [
        Moment(Pose("jump", *first), "hopeful", "jump"),
        *[Moment(Pose("jump", *each), "hopeful") for each in flight],
        Moment(Pose("crouch", *last), "hopeful", "land"),
        Moment(Pose("stand", *last)),
    ]


def attempt(powers: list[float], outcome: str) -> list[Moment]:
    """All the hops of one try on a new machine."""
    moments = [Moment(Pose("crouch", *place(powers[0])), "thinking")] * 3
    for before, after in pairwise(powers):
        *jump, rest = hop(before, after)
        moments += [*jump, rest, rest]
    x, y = place(powers[-1])
    if outcome != "converged":
        return [*moments, moments[-1]._replace(sound="no"), moments[-1]]
    cheers = [Moment(Pose("cheer", x, y + up), "happy") for up in CHEER]
    return [*moments, Moment(Pose("cheer", x, y), "happy", "yes"), *cheers]
