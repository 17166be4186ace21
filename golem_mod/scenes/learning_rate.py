"""Lesson 2: a marker that hops across the bowl of loss against weight."""

from functools import lru_cache
from math import ceil, log

from golem_mod.lessons.learning_rate import RATES, Rules, latest_runs
from golem_mod.lessons.state import Run, State
from golem_mod.minecraft.blocks import Layer
from golem_mod.scenes import station
from golem_mod.scenes.blueprints import WALL, box, digits
from golem_mod.scenes.first_gradient import power_bar
from golem_mod.scenes.scene import Scene
from golem_mod.scenes.station import BOTTOM, LEFT, MIDDLE, RIGHT, TOP

BEST, START, SIDE = 5, 0.5, RIGHT - MIDDLE
FLOOR = BOTTOM + 6  # of the bowl, which leaves room for digits below
COLOURS = {"converged": "lime", "too-slow": "yellow", "bouncing": "magenta", "diverged": "red"}


def draw(lesson: Rules, state: State) -> Scene:
    """Under the bowl is the rate, and after a run a bar for each rate that has been tried."""
    *visited, marker = [_column(point.weights[0]) for point in state.trail]
    runs = latest_runs(state)
    bars = tuple(_bar(runs.get(rate)) for rate in RATES) if state.outcome else ()
    board = _board(frozenset(visited), marker, state.rate, bars)
    return Scene((power_bar(lesson, state), board), station.LAMPS)


def _column(weight: float) -> int:
    """From the middle. One past either side means out of the bowl."""
    return round(max(-SIDE - 1, min(SIDE + 1, (weight - BEST) / (BEST - START) * SIDE)))


def _height(column: int) -> int:
    return FLOOR + round((column / SIDE) ** 2 * (TOP - FLOOR - 2))


def _bar(run: Run | None) -> tuple[int, str]:
    if run is None:
        return 1, "gray"
    steps = run.trail[-1].step
    return min(4, 1 + ceil(log(steps, 4))) if run.outcome == "converged" else 5, COLOURS[
        run.outcome
    ]


@lru_cache(maxsize=256)
def _board(
    visited: frozenset[int], marker: int, rate: float, bars: tuple[tuple[int, str], ...]
) -> Layer:
    cells = station.board("black")
    for column in range(-SIDE, SIDE + 1):
        x, top = MIDDLE + column, _height(column)
        cells |= box(range(x, x + 1), range(FLOOR, top + 1), "blue" if column else "lime")
        if column in visited:
            cells[x, top + 1, WALL] = "orange"
    if abs(marker) <= SIDE:
        cells[MIDDLE + marker, _height(marker) + 1, WALL] = "sea-lantern"
    else:
        cells[LEFT if marker < 0 else RIGHT, TOP, WALL] = "red"
    for x, (height, colour) in zip(range(LEFT + 1, RIGHT, 2), bars, strict=False):
        cells |= box(range(x, x + 1), range(BOTTOM, BOTTOM + height), colour)
    return cells if bars else cells | digits(str(rate).lstrip("0"), MIDDLE, BOTTOM + 4)
