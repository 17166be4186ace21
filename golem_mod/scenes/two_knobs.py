"""Lesson 3: the chart wall, with its dots, its line and each dot's miss."""

from functools import lru_cache

from golem_mod.lessons.two_knobs import LineState, Rules
from golem_mod.minecraft.blocks import Layer
from golem_mod.scenes import bowl, station
from golem_mod.scenes.blueprints import WALL, Cells
from golem_mod.scenes.scene import Scene
from golem_mod.scenes.station import BOTTOM, RIGHT, TOP

LEFT = 3
MARGIN = 2


def draw(lesson: Rules, state: LineState) -> Scene:
    line = lesson.problem(state)
    (k, m), _ = lesson.in_own_units(state)
    xs, ys = zip(*line.points, strict=True)
    left, low = min(xs), min(ys) if state.table else 0
    x_step = (max(xs) - left) / (RIGHT - LEFT - 2 * MARGIN)
    y_step = (max(ys) - low) / (TOP - BOTTOM - 1) or 1

    def row(y: float) -> int:
        return BOTTOM + round(max(-1, min(TOP, (y - low) / y_step)))

    dots = frozenset((LEFT + MARGIN + round((x - left) / x_step), row(y)) for x, y in line.points)
    heights = tuple(
        row(k * (left + (x - LEFT - MARGIN) * x_step) + m) for x in range(LEFT, RIGHT + 1)
    )
    layers = _chart(dots, heights), *bowl.draw(state)
    return Scene(layers, controls=bowl.LEVERS, spots={"bowl": bowl.LOOKOUT})


@lru_cache(maxsize=128)
def _chart(dots: frozenset[tuple[int, int]], heights: tuple[int, ...]) -> Layer:
    line = dict(enumerate(heights, LEFT))
    marks: Cells = {}
    for x, y in dots:
        low, high = sorted((y, line[x]))
        marks |= {(x, between, WALL): "red" for between in range(low, high + 1)}
    marks |= {(x, y, WALL): "blue" for x, y in line.items()}
    marks |= {(x, y, WALL): "lime" if line[x] == y else "black" for x, y in dots}
    return {pos: marks.get(pos, block) for pos, block in station.board("white", LEFT).items()}
