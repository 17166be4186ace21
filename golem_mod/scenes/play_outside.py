"""Lesson 4: today's weather over a pillar for each weight."""

from functools import lru_cache

from golem_mod.lessons.play_outside import INPUTS, Day, DayState, Rules
from golem_mod.minecraft.blocks import Layer
from golem_mod.scenes import station
from golem_mod.scenes.blueprints import box, picture
from golem_mod.scenes.scene import Scene
from golem_mod.scenes.station import BOTTOM, LEFT, RIGHT, TOP

TALLEST = 5
ZERO = BOTTOM + TALLEST
COLOURS = ("yellow", "orange", "light-blue", "pink")  # the levers', and then the bias's


def draw(lesson: Rules, state: DayState) -> Scene:
    unit = max(1, *(abs(weight) / TALLEST for weight in state.weights))
    pillars = tuple(round(weight / unit) for weight in state.weights)
    lamps = station.lamps("yes-no-bar", lesson.lamp_count, lesson.lamps(state), (("u", "purple"),))
    return Scene((lamps, _board(state.day, pillars)))


@lru_cache(maxsize=256)
def _board(day: Day, pillars: tuple[int, ...]) -> Layer:
    cells = station.board("black") | box(range(LEFT, RIGHT + 1), range(ZERO, ZERO + 1), "white")
    for place, (name, on) in enumerate(zip(INPUTS, day, strict=True)):
        cells |= picture(f"{name}-{on}", LEFT + 4 * place, TOP)
    for place, (height, colour) in enumerate(zip(pillars, COLOURS, strict=True)):
        xs = range(LEFT + 4 * place, min(RIGHT + 1, LEFT + 4 * place + 3))
        ys = range(ZERO + 1, ZERO + height + 1) if height > 0 else range(ZERO + height, ZERO)
        cells |= box(xs, ys, colour)
    return cells
