"""How far a cart rolls, and the golem's try at catching it, moment by moment."""

from math import ceil
from random import Random
from typing import NamedTuple

from golem_mod.lessons.motion import CHEER, arc
from golem_mod.lessons.play import Moment

from .dots import LUCK, Track

REACH = 2  # a miss of no more than this is still a catch
FULL, HEAVY, HEAP = 5, 7, 10  # loads of coal
START, END = -12, 14  # the x of a cart's nose, at the foot of the chart and at its top
FEET = 3  # the y of all that stands on the track
ARMS, NOSE = 3, 2  # from the middle of the golem to what it holds, and of a cart to its nose
LEFTMOST, RIGHTMOST = -14, 15  # for the golem to be seen whole
OFF_STAGE = 6  # blocks beyond those


class Pose(NamedTuple):
    name: str
    x: int
    y: int = FEET
    nose: int = START
    lumps: int = 0
    lifted: int = 0  # how high the cart is held
    prize: int | None = None
    guess: int | None = None  # the place where the line says that the cart will stop
    stop: int | None = None  # and where it did


def rolls(track: Track, coal: float, dice: Random) -> float:
    """More coal sends it further, until it is full. After that the weight slows it down."""
    k, m = track
    luck = LUCK[round(coal)] if coal in LUCK else dice.uniform(-1, 1)
    distance = k * min(coal, FULL) + m + luck
    slowing: float = 0.85 ** max(0, coal - FULL)
    return round(distance * slowing, 1)


def result(guess: float, rolled: float) -> str:
    if round(abs(guess - rolled), 1) <= REACH:
        return "caught"
    return "behind" if guess < 0 else "bonk" if guess < rolled else "short"


def place(up: float) -> int:
    """The place on the track for a height on the chart."""
    return START + round((END - START) * max(-1, min(2, up)))


def standing(guess: int) -> int:
    """Where the golem waits between jobs."""
    return max(START + ARMS, min(RIGHTMOST, guess + ARMS))


def ride(start: int, coal: float, guess: int, stop: int, ending: str, prize: int) -> list[Moment]:
    """The coal goes in, the golem takes its place, and the cart rolls."""
    lumps = ceil(coal)
    x = LEFTMOST - OFF_STAGE if ending == "behind" else max(START, guess) + ARMS
    loading = [
        Pose("stand", start, lumps=min(n, lumps)) for n in range(0, lumps + 2, 1 + lumps // 6)
    ]
    moments = [Moment(pose, "thinking", "drop" if pose.lumps else "") for pose in loading]
    moments += _walk(loading[-1]._replace(guess=guess), x)
    ready = moments[-1].pose._replace(name="ready")
    moments += [Moment(ready, "hopeful")] * 3
    rolling = [ready._replace(nose=nose) for nose in _slowing(stop)]
    if ending == "bonk":
        return moments + _bonk(rolling, stop)
    if ending == "caught":  # It gives way, if the cart comes a little too far.
        rolling = [pose._replace(x=max(x, pose.nose + ARMS)) for pose in rolling]
    moments += _roll(rolling, "groan" if coal >= HEAVY else "roll")
    stopped = rolling[-1]._replace(stop=stop)
    return moments + (_lift(stopped, prize) if ending == "caught" else _let_down(stopped))


def answer(start: int, guess: int) -> list[Moment]:
    """With a table there is no cart. The golem goes to its answer, and raises a flag."""
    thinking = Pose("crouch", start)
    moments = [Moment(thinking, "thinking")] * 3
    moments += _walk(thinking._replace(guess=guess), guess + ARMS)
    there = moments[-1].pose
    if there.x != standing(guess):
        moments += [Moment(there, "shocked", "whoosh"), *[Moment(there, "shocked")] * 4]
        return moments + _walk(there, standing(guess))
    hops = [Moment(there._replace(name="flag", y=FEET + up), "happy") for up in CHEER]
    return [*moments, Moment(there._replace(name="flag"), "happy", "talk"), *hops]


def _walk(pose: Pose, to: int) -> list[Moment]:
    to = max(LEFTMOST - OFF_STAGE, min(RIGHTMOST + OFF_STAGE, to))
    path = arc((pose.x, FEET), (to, FEET), rise=0, count=min(9, (abs(to - pose.x) + 1) // 2))
    stride = "walk" if to > pose.x else "walk-back"
    steps = [
        Moment(
            pose._replace(name="stand" if n % 2 else stride, x=x), "calm", "" if n % 2 else "tick"
        )
        for n, (x, _) in enumerate(path)
    ]
    return [*steps, Moment(pose._replace(name="stand", x=to))]


def _slowing(stop: int) -> list[int]:
    count = 6 + (stop - START) // 2
    return [round(stop - (stop - START) * (1 - n / count) ** 1.6) for n in range(1, count + 1)]


def _roll(poses: list[Pose], sound: str = "roll") -> list[Moment]:
    return [Moment(pose, "hopeful", "" if n else sound) for n, pose in enumerate(poses)]


def _lift(pose: Pose, prize: int) -> list[Moment]:
    holding = pose._replace(x=pose.nose + ARMS)
    middle = min(RIGHTMOST, holding.x)
    raised = holding._replace(name="cheer", x=middle, nose=middle + NOSE, lifted=5)
    shown = raised._replace(lumps=0, prize=prize)
    return [
        Moment(holding, "hopeful", "land"),
        *[Moment(holding, "happy")] * 2,
        Moment(holding._replace(lifted=2), "happy", "whoosh"),
        Moment(holding._replace(name="cheer", lifted=5), "happy"),
        Moment(holding._replace(name="cheer", nose=holding.nose + 2, lifted=6), "happy"),
        *[Moment(raised, "happy")] * 2,
        Moment(shown, "happy", "gem"),
        *[Moment(shown, "happy")] * 3,
    ]


def _bonk(rolling: list[Pose], stop: int) -> list[Moment]:
    """The cart tosses the golem into the air, and it comes down head first among the coal."""
    clear = [pose for pose in rolling if pose.nose + ARMS < pose.x]
    hit = rolling[0]._replace(name="fall", nose=rolling[0].x - ARMS)
    noses = [pose.nose for pose in rolling[len(clear) :]]
    noses += [stop] * (6 - len(noses))
    path = arc((hit.x, FEET + 2), (stop - NOSE, FEET + 3), rise=3, count=len(noses))
    flight = [
        hit._replace(name="fall" if 2 * n < len(path) else "stuck", x=x, y=y, nose=nose)
        for n, (nose, (x, y)) in enumerate(zip(noses, path, strict=True))
    ]
    landed = flight[-1]._replace(stop=stop)
    kicks = ("kick", "kick", "stuck", "stuck") * 2
    return [
        *_roll(clear),
        Moment(hit, "shocked", "bonk"),
        *[Moment(pose, "shocked") for pose in flight[:-1]],
        Moment(landed, "dizzy", "splat"),
        *[Moment(landed._replace(name=name), "dizzy") for name in kicks],
    ]


def _let_down(pose: Pose) -> list[Moment]:
    """It waits for a cart that never comes, and leans until it topples."""
    waiting = [Moment(pose, "thinking")] * 4
    if not LEFTMOST <= pose.x <= RIGHTMOST + 1:
        back = _walk(pose, max(LEFTMOST, min(RIGHTMOST, pose.x)))
        sad = back[-1].pose._replace(name="sad")
        return [*waiting, *back, Moment(sad, "sad", "no"), *[Moment(sad, "sad")] * 3]
    leans = [Moment(pose._replace(name=name), "shocked") for name in ("lean", "lean", "ready") * 2]
    toppled = pose._replace(name="topple")
    return [
        *waiting,
        *leans[:-1],
        Moment(toppled, "dizzy", "splat"),
        *[Moment(toppled, "dizzy")] * 3,
    ]
