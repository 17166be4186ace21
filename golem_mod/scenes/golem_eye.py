"""Lesson 5: the 25 weights as a picture, over the drawing and how sure the golem is."""

from functools import lru_cache

from golem_mod.lessons.golem_eye import BLANK, SIDE, EyeState, Rules
from golem_mod.minecraft.blocks import Layer
from golem_mod.minecraft.players import Spot
from golem_mod.scenes import station
from golem_mod.scenes.blueprints import WALL, box, digits
from golem_mod.scenes.scene import Scene
from golem_mod.scenes.station import BOTTOM, LEFT, RIGHT, TOP

SHADES = ("black", "blue", "silver", "yellow", "glowstone")  # from most against to most for
SPOT = Spot((-1.5, 0.0, 2.6), pitch=-12)


def draw(lesson: Rules, state: EyeState) -> Scene:
    sure = str(lesson.sure(state)) if any(state.weights) and state.pad != BLANK else "--"
    colour = "yellow" if lesson.chance(state) >= 0.5 else "light-blue"
    board = _board(lesson.shades(state), state.pad, sure, colour)
    lamps = station.lamps("yes-no-bar", lesson.lamp_count, lesson.lamps(state), (("v", "yellow"),))
    return Scene((lamps, board), spots={"home": SPOT})


@lru_cache(maxsize=128)
def _board(shades: tuple[int, ...], drawing: str, sure: str, colour: str) -> Layer:
    cells = station.board("gray") | digits(sure, RIGHT - 3, BOTTOM + 4, colour)
    for cell, (shade, mark) in enumerate(zip(shades, drawing, strict=True)):
        down, across = divmod(cell, SIDE)
        x, y = LEFT + 2 * across, TOP - 2 * down
        cells |= box(range(x, x + 2), range(y - 1, y + 1), SHADES[shade])
        cells[LEFT + across, BOTTOM + 4 - down, WALL] = "black" if mark == "#" else "white"
    for place, block in enumerate(SHADES):
        cells[RIGHT - 1, TOP - 7 + place, WALL] = block
    return cells
