"""The hunt for gems, moment by moment. The field is a flight of steps, one for each row."""

from collections.abc import Sequence
from itertools import pairwise
from random import Random
from typing import NamedTuple

from golem_mod.gradient import Weights
from golem_mod.lessons.motion import CHEER, Place, arc
from golem_mod.lessons.play import Moment

from . import field
from .field import HALF, SIDE

EACH_KIND = 3  # gems on safe squares, and as many on hot ones
BOTTOM = 1  # the y of the lowest row
HOME = (-14, 5)  # a tower with snow on top
SKY = BOTTOM + SIDE  # the y of the golem's feet as it flies over the rails


class Hunt(NamedTuple):
    """What the golem does about some gems, by its paint alone."""

    gems: tuple[int, ...]
    fetched: tuple[int, ...]
    burnt: int | None  # the hot square that ends the hunt
    left: tuple[int, ...]  # safe gems that it painted hot

    @property
    def won(self) -> bool:
        return self.burnt is None and not self.left


class Pose(NamedTuple):
    name: str = "stand"
    x: int = HOME[0]
    y: int = HOME[1]
    gems: tuple[int, ...] = ()  # on the field
    held: int = 0
    glowing: tuple[int, ...] = ()  # the squares that show what went wrong


def scattered(marks: str, dice: Random) -> list[int]:
    """From top to bottom of the field, and each beside a spot, which makes it a fair test."""
    gems = []
    for kind in (True, False):
        squares = [square for square, is_safe in field.truth(marks).items() if is_safe == kind]
        fair = sorted(field.beside_spots(marks).intersection(squares))
        cuts = [len(fair) * part // EACH_KIND for part in range(EACH_KIND + 1)]
        gems += [dice.choice(fair[first:last]) for first, last in pairwise(cuts) if first < last]
    return sorted(gems, key=field.from_middle)


def tricky(marks: str, weights: Weights, dice: Random) -> list[int]:
    """A few easy gems, and then one where the paint is wrong: on a hot square if there is one."""
    truth = field.truth(marks)
    wrong = field.mistakes(weights, truth)
    easy = [gem for gem in scattered(marks, dice) if truth[gem] and gem not in wrong]
    traps = [square for square in wrong if not truth[square]] or wrong
    return [*easy[:2], dice.choice(traps)] if traps else easy


def hunt(gems: Sequence[int], marks: str, weights: Weights) -> Hunt:
    truth, paint = field.truth(marks), field.paint(weights)
    fetched: list[int] = []
    for gem in [gem for gem in gems if paint[gem]]:
        if not truth[gem]:
            return Hunt(tuple(gems), tuple(fetched), gem, ())
        fetched.append(gem)
    left = [gem for gem in gems if truth[gem] and not paint[gem]]
    return Hunt(tuple(gems), tuple(fetched), None, tuple(left))


def place(square: int) -> Place:
    """The x and y of a square's block."""
    across, up = field.from_middle(square)
    return across, BOTTOM + HALF + up


def moments(hunt: Hunt) -> list[Moment]:
    shown = [
        Moment(Pose(gems=hunt.gems[:count]), "hopeful", "tick")
        for count in range(1, len(hunt.gems) + 1)
    ]
    shown += [Moment(Pose("crouch", gems=hunt.gems), "thinking")] * 4
    for gem in hunt.fetched:
        shown += _hop(shown[-1].pose, _on(gem))
        pose = shown[-1].pose
        rest = tuple(each for each in pose.gems if each != gem)
        pose = pose._replace(name="stand", gems=rest, held=pose.held + 1)
        shown += [Moment(pose, "happy", "gem"), Moment(pose, "happy")]
    if hunt.burnt is not None:
        shown += _hop(shown[-1].pose, _on(hunt.burnt))
        return shown + _burn(shown[-1].pose, hunt.burnt)
    if hunt.fetched:
        shown += _hop(shown[-1].pose, HOME)
    return shown + (_cheer(shown[-1].pose) if hunt.won else _sulk(shown[-1].pose, hunt.left))


def showing_up(shown: list[Moment], wrong: Sequence[int]) -> list[Moment]:
    """After a trick has worked, every square that is painted wrong lights up."""
    pose, face, _ = shown[-1]
    dark, lit = (pose._replace(gems=(), glowing=each) for each in ((), tuple(wrong)))
    blinks = [Moment(each, face) for each in (lit, lit, dark, dark, dark, lit)]
    return [*shown, Moment(dark, face), Moment(lit, face, "no"), *blinks]


def _on(square: int) -> Place:
    x, y = place(square)
    return x, y + 1


def _hop(pose: Pose, to: Place) -> list[Moment]:
    start = pose.x, pose.y
    is_far = HOME in (start, to)
    rise = SKY - (start[1] + to[1]) / 2 if is_far else 2
    first, *flight, last = [
        pose._replace(name="jump", x=x, y=y) for x, y in arc(start, to, rise, 6 if is_far else 4)
    ]
    return [
        Moment(first, "hopeful", "jump"),
        *[Moment(each, "hopeful") for each in flight],
        Moment(last._replace(name="crouch"), "hopeful", "land"),
    ]


def _burn(pose: Pose, square: int) -> list[Moment]:
    """It takes a while to notice. Then it dances, takes off, and lands head first in the snow."""
    pose = pose._replace(name="stand", glowing=(square,))
    dance = [pose._replace(name="hot", y=pose.y + up) for up in (1, 0, 1, 0, 1, 0)]
    path = arc((pose.x, pose.y), HOME, rise=SKY - (pose.y + HOME[1]) / 2, count=6)[:-1]
    flight = [pose._replace(name="hot", x=x, y=y) for x, y in path]
    stuck = pose._replace(name="stuck", x=HOME[0], y=HOME[1])
    kicks = ("stuck", "kick", "kick", "stuck", "stuck", "kick", "kick")
    return [
        Moment(pose, "happy", "sizzle"),
        Moment(pose, "happy"),
        *[Moment(pose, "shocked")] * 2,
        *[Moment(each, "hot") for each in dance],
        Moment(flight[0], "hot", "whoosh"),
        *[Moment(each, "hot") for each in flight[1:]],
        Moment(stuck, "dizzy", "splat"),
        *[Moment(stuck._replace(name=name), "dizzy") for name in kicks],
    ]


def _cheer(pose: Pose) -> list[Moment]:
    pose = pose._replace(name="cheer")
    hops = [Moment(pose._replace(y=pose.y + up), "happy") for up in CHEER]
    return [Moment(pose, "happy", "yes"), *hops]


def _sulk(pose: Pose, left: tuple[int, ...]) -> list[Moment]:
    dark, lit = pose._replace(name="sad"), pose._replace(name="sad", glowing=left)
    return [Moment(lit, "sad", "no"), *[Moment(each, "sad") for each in (lit, dark, dark, lit) * 2]]
