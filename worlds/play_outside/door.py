"""The door, moment by moment: the weather changes, the neuron adds up, and the golem acts."""

from typing import NamedTuple

from golem_mod.lessons.motion import CHEER, KICKS
from golem_mod.lessons.play import Moment

from .reading import Case

HOME, DOORWAY, OUTSIDE = -6, -3, 2  # the x of each
FLOOR = 1
FRONTS = range(13, -17, -5)  # where the new day has got to, as it blows in from the right


class Pose(NamedTuple):
    name: str
    x: int = HOME
    y: int = FLOOR
    is_open: bool = False
    added: int | None = None  # how many wires the neuron has added up, until it has its answer
    before: Case = ()  # the day that is blowing away
    front: int = 0


def change(before: Case, after: Case) -> list[Moment]:
    if before == after:
        return []
    poses = [Pose("stand", added=0, before=before, front=front) for front in FRONTS]
    first, *rest = [Moment(pose) for pose in poses]
    return [first._replace(sound="whoosh"), *rest, Moment(Pose("stand"))]


def moments(before: Case, day: Case, guess: int | None, wanted: int | None) -> list[Moment]:
    opening = [*change(before, day)[:-1], *_add_up(day)]
    if guess is None:
        return opening + _dither()
    deed = _go_out() if guess else _stay_in()
    return opening + deed + ([] if wanted is None else ending(guess, guess == wanted))


def ending(guess: int | None, is_right: bool) -> list[Moment]:
    """It cheers where it is, or falls on its head."""
    there = Pose("stand", OUTSIDE if guess else HOME)
    if is_right:
        hops = [there._replace(name="cheer", y=FLOOR + up) for up in CHEER]
        return [Moment(hops[0], "happy", "yes"), *[Moment(hop, "happy") for hop in hops[1:]]]
    kicks = ("kick", "kick", "stuck", "stuck", "kick", "kick", "sad")
    return [
        *[Moment(there._replace(name=name), "shocked") for name in ("wobble", "jump", "wobble")],
        Moment(there._replace(name="stuck"), "dizzy", "bonk"),
        *[Moment(there._replace(name=name), "dizzy") for name in kicks],
    ]


def _add_up(day: Case) -> list[Moment]:
    moments = [Moment(Pose("stand", added=0), "thinking")]
    for added, on in enumerate(day, 1):
        if on:
            waiting = Moment(Pose("stand", added=added), "thinking")
            moments += [waiting._replace(sound="tick"), waiting]
    return [*moments, *[Moment(Pose("crouch"), "thinking")] * 3]


def _go_out() -> list[Moment]:
    walk = [
        Moment(Pose("walk" if x % 2 else "stand", x, is_open=True), "hopeful")
        for x in range(HOME + 1, OUTSIDE + 1)
    ]
    return [
        Moment(Pose("stand", is_open=True), "hopeful", "door"),
        *walk,
        Moment(Pose("stand", OUTSIDE), "hopeful", "door"),
        Moment(Pose("stand", OUTSIDE), "hopeful"),
    ]


def _stay_in() -> list[Moment]:
    """It shakes itself, as if to say no, and settles down."""
    shakes = [Moment(Pose("stand", HOME - aside)) for aside in (1, 0, 1, 0)]
    sitting = Moment(Pose("crouch"))
    return [*shakes, sitting._replace(sound="land"), *[sitting] * 4]


def _dither() -> list[Moment]:
    """In, out, in, out, until the door shuts on it."""
    xs = [HOME, *[DOORWAY + aside for aside in (-2, -1, 0, 1, 0, -1, 0, 1, 0, -1, 0)]]
    first, *steps = [Pose("walk" if x % 2 else "stand", x, is_open=True) for x in xs]
    return [
        Moment(first, "thinking", "door"),
        *[Moment(pose, "thinking") for pose in steps],
        Moment(Pose("fall", HOME + 1, FLOOR + 1), "shocked", "bonk"),
        Moment(Pose("fall", HOME, FLOOR + 1), "shocked"),
        *[Moment(Pose(name), "dizzy") for name in KICKS],
    ]
