"""What stands at every station whatever the lesson: the square, the houses and the crystal."""

from functools import cache

from golem_mod.minecraft.blocks import Layer
from golem_mod.minecraft.site import EAST, STAIRS, WEST
from golem_mod.scenes.blueprints import Cells, box, digits, part, span, upright

NORTH_WALL, SOUTH_RAIL = -18, 5
_GATE = (-17, -16)


@cache
def village() -> Layer:
    cells = part("terrace") | part("street") | part("board-frame")
    for at in ((-18, 6, -1), (12, 6, -1)):
        cells |= part("cottage", at=at)
    for at in ((-18, 7, -8), (15, 7, -8)):
        cells |= part("tree", at=at)
    return cells


@cache
def ground(steps: int) -> Layer:
    """On a real server the station may stand high above the land, so it has a rail all round."""
    xs, zs = span(WEST, EAST), span(NORTH_WALL, SOUTH_RAIL)
    cells = box(xs, [-1], zs, "turf") | box((WEST, EAST), [0], zs, "fence")
    cells |= box([x for x in xs if x not in _GATE], [0], [SOUTH_RAIL], "fence")
    for down, row in enumerate(STAIRS[:steps], 2):
        z = row[0][1]
        cells |= {(x, -down, z): "bricks" for x, _ in row}
        cells |= box((_GATE[0] - 1, _GATE[1] + 1), [1 - down, 2 - down], [z], "fence")
    return cells


@cache
def number(station: int) -> Layer:
    """High over the crystal and clear of the board, to be seen from other stations."""
    if not station:
        return {}
    drawing = digits(str(station), "y")
    return upright(drawing, (2 - len(drawing[0]), 25, -20))


def crystal(closeness: float) -> Layer:
    """It fills with light from the bottom, and is full only at the goal."""
    return _crystal(int(closeness * len(_crystal(0))))


@cache
def _crystal(lit: int) -> Cells:
    cells = part("crystal")
    rising = sorted(cells, key=lambda pos: pos[1])
    return cells | dict.fromkeys(rising[:lit], "sea-lantern")
