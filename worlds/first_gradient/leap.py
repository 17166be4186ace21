"""The leap, moment by moment. One lamp of power is two blocks."""

from typing import NamedTuple

from golem_mod.lessons.motion import CHEER, KICKS, arc
from golem_mod.lessons.play import Moment

LAMPS = 14
NEAR = 0.5  # a miss of less than this still lands
EDGE = -12  # the x of power 0
TOP, MUD = 4, 2  # the y of a golem's feet on the cliff, and of its shoulders in the mud


class Pose(NamedTuple):
    name: str
    x: int = EDGE
    y: int = TOP
    splash: int = 0  # how far the mud has flown
    chest: int = 0  # how high the chest is held


def column(power: float) -> int:
    return EDGE + round(2 * max(-8, min(LAMPS + 8, power)))


def lit(power: float) -> int:
    return round(max(0, min(LAMPS, power)))


def stays_put(power: float) -> bool:
    return abs(power) < 1


def moments(power: float, target: int) -> list[Moment]:
    miss = power - target
    x = column(target if abs(miss) < NEAR else power)
    path = arc((EDGE, TOP), (x, TOP), rise=min(4, 2 + abs(power) / 3), count=_time(x))
    flight = [Pose("jump", *place) for place in path]
    take_off = [
        *[Moment(Pose("crouch"), "thinking")] * 4,
        Moment(flight[0], "hopeful", "jump"),
        *[Moment(pose, "hopeful") for pose in flight[1:]],
    ]
    if abs(miss) < NEAR:
        return take_off + _win(x)
    if stays_put(power):
        return [*take_off, Moment(Pose("crouch", x), "sad", "land"), Moment(Pose("sad", x), "sad")]
    for ledge in (EDGE, column(target)):
        if abs(x - ledge) <= 2:  # with one foot on it
            return take_off + _hang(x, teeters=True) + _fall(ledge + (4 if x > ledge else -4))
    return take_off + _hang(x, teeters=False) + _fall(x)


def _time(x: int) -> int:
    return 4 + abs(x - EDGE) // 3


def _win(x: int) -> list[Moment]:
    hops = [Moment(Pose("cheer", x, TOP + up, chest=5 + up), "happy") for up in (0, *CHEER)]
    return [
        Moment(Pose("crouch", x), "hopeful", "land"),
        Moment(Pose("crouch", x), "hopeful"),
        Moment(Pose("stand", x, chest=3), "happy", "chest"),
        *hops,
    ]


def _hang(x: int, teeters: bool) -> list[Moment]:
    """It teeters on the edge, or treads the air until it notices."""
    poses = ("wobble", "wobble", "jump", "jump") * 2 if teeters else ("stand", "walk") * 2
    return [Moment(Pose(name, x), "shocked" if teeters else "thinking") for name in poses]


def _fall(x: int) -> list[Moment]:
    return [
        Moment(Pose("fall", x), "shocked", "fall"),
        *[Moment(Pose("fall", x, y), "shocked") for y in (TOP, TOP - 1, MUD)],
        Moment(Pose("stuck", x, MUD, splash=1), "dizzy", "splat"),
        *[Moment(Pose(name, x, MUD, splash=n), "dizzy") for n, name in enumerate(KICKS, 2)],
    ]
