"""Lesson 5: the 25 weights as a picture, over the drawing and how sure the golem is."""

from functools import lru_cache

from golem_mod.lessons.golem_eye import BLANK, SIDE, EyeState, Rules
from golem_mod.minecraft.blocks import Layer
from golem_mod.minecraft.players import Spot
from golem_mod.scenes import station
from golem_mod.scenes.blueprints import WALL, box, digits
from golem_mod.scenes.scene import Scene
from golem_mod.scenes.station import BOTTOM, LEFT, RIGHT, TOP

SHADES = ("light-blue", "blue", "gray", "orange", "glowstone")  # from most against to most for
SPOT = Spot((-0.5, 0.0, 3.2), pitch=-12)


def draw(lesson: Rules, state: EyeState) -> Scene:
    sure = str(lesson.sure(state)) if any(state.weights) and state.pad != BLANK else "--"
    board = _board(lesson.shades(state), state.pad, sure)
    lamps = station.lamps("yes-no-bar", lesson.lamp_count, lesson.lamps(state), (("v", "orange"),))
    return Scene((lamps, board), spots={"home": SPOT})


@lru_cache(maxsize=128)
def _board(shades: tuple[int, ...], drawing: str, sure: str) -> Layer:
    """A weight for the first name stands out from the wall, so that colour is not the only clue."""
    cells = station.board("black") | box(range(LEFT, RIGHT + 1), range(TOP + 1, TOP + 2), "black")
    cells |= digits(sure, RIGHT - 3, BOTTOM + 4)
    for cell, (shade, mark) in enumerate(zip(shades, drawing, strict=True)):
        down, across = divmod(cell, SIDE)
        x, y = LEFT + 1 + 2 * across, TOP + 1 - 2 * down
        xs, ys = range(x, x + 2), range(y - 1, y + 1)
        cells |= box(xs, ys, SHADES[shade])
        cells |= box(xs, ys, SHADES[shade] if shade > 2 else "air", WALL + 1)
        cells[LEFT + across, BOTTOM + 4 - down, WALL] = "sea-lantern" if mark == "#" else "gray"
    return cells
