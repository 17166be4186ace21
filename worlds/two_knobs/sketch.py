"""The shapes of the panel's two pictures, as SVG paths."""

from functools import lru_cache
from itertools import groupby
from typing import NamedTuple

from golem_mod.gradient import Weights

from . import bowl
from .dots import Dots
from .state import Knobs

WIDTH, HEIGHT, MARGIN = 200, 110, 8  # of the chart, as in panel.html
FAR_OFF = 1000  # times the size of the chart
CELL = 10  # the side of one block of the bowl


class Chart(NamedTuple):
    dots: str
    sticks: str
    line: str
    asked: tuple[int, int] | None


class Map(NamedTuple):
    bottom: tuple[int, int]
    trail: str
    now: tuple[int, int]


def chart(play: Knobs) -> Chart:
    """A ring marks a table's latest answer, or the cart that is on the track."""
    dots = play.state.dots
    asked = play.state.asked if dots.table or play.job else None
    k, m = dots.knobs(play.training.weights)

    def on_line(x: float) -> tuple[int, int]:
        return _place(dots, x, k * x + m)

    moves = _moves(dots)
    downs = [_down(dots, k * x + m) for x, _ in dots.points]
    ends = [on_line(dots.x_at(across)) for across in (-0.05, 1.05)]
    return Chart(
        "h0".join([*moves, ""]),
        "".join([f"{move}V{down}" for move, down in zip(moves, downs, strict=True)]),
        _path(ends),
        None if asked is None else on_line(asked),
    )


def from_above(play: Knobs) -> Map:
    dots = play.state.dots
    path = [_in_bowl(dots, point.weights) for point in play.training.trail]
    return Map(_in_bowl(dots, dots.best), _path(list(dict.fromkeys(path))), path[-1])


def _path(places: list[tuple[int, int]]) -> str:
    return "M" + " ".join(f"{x} {y}" for x, y in places)


@lru_cache(maxsize=128)
def _moves(dots: Dots) -> list[str]:
    """To each dot."""
    return [_path([_place(dots, x, y)]) for x, y in dots.points]


def _place(dots: Dots, x: float, y: float) -> tuple[int, int]:
    across = max(-FAR_OFF, min(FAR_OFF, dots.across(x)))
    return round(MARGIN + across * (WIDTH - 2 * MARGIN)), _down(dots, y)


def _down(dots: Dots, y: float) -> int:
    up = max(-FAR_OFF, min(FAR_OFF, dots.up(y)))
    return round(HEIGHT - MARGIN - up * (HEIGHT - 2 * MARGIN))


@lru_cache(maxsize=8192)  # a trail is drawn again at every beat, with one more point
def _in_bowl(dots: Dots, weights: Weights) -> tuple[int, int]:
    """North is up, as it is seen from the lookout."""
    east, south = bowl.shares(dots, weights)
    across, down = east * (len(bowl.XS) - 1), south * (len(bowl.ZS) - 1)
    return round(CELL * (across + 0.5)), round(CELL * (down + 0.5))


def rings(dots: Dots) -> dict[int, str]:
    """The bowl's floor, by height."""
    heights, paths = bowl.heights(dots), dict.fromkeys(range(bowl.RIM + 1), "")
    for down, z in enumerate(bowl.ZS):
        across = 0
        for height, run in groupby(heights[x, z] for x in bowl.XS):
            length = len(list(run))
            paths[height] += f"M{across} {down}h{length}v1h-{length}z"
            across += length
    return paths
