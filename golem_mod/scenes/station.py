"""The parts that lessons share: the grounds, the golem, the crystal, the lamps and the board."""

from functools import cache, lru_cache

from golem_mod.minecraft.blocks import Layer, Pos
from golem_mod.minecraft.site import NORTH, STAIRS, WEST
from golem_mod.scenes.blueprints import WALL, Cells, box, digits, part, picture
from golem_mod.scenes.scene import Paint

LAMPS: list[Pos] = [(4, y, WALL) for y in range(4, 18)]
LEFT, RIGHT, BOTTOM, TOP = 7, 19, 4, 18  # the board's edges
MIDDLE = (LEFT + RIGHT) // 2


@cache
def grounds(steps: int, number: int) -> Layer:
    cells = dict(_shared_grounds())
    if steps:
        cells |= part("landing")
        for down, row in enumerate(STAIRS[:steps], 2):
            cells |= {(x, -down, z): "bricks" for x, z in row}
    if number:
        middle = WEST + 2 * len(str(number)) - 1
        z = WALL if number < 100 else NORTH  # three digits pass behind the golem's head
        cells |= part("share-pad") | digits(str(number), middle, 19, "gold", z)
    return cells


@cache
def _shared_grounds() -> Layer:
    return part("floor") | part("plinths") | part("easel")


@cache
def golem(face: str, paint: Paint) -> Layer:
    arms = "arms-up" if face in ("happy", "shocked", "hot") else "arms-down"
    return part("body", paint) | part(arms, paint) | picture(face, -10, 17, paint)


def crystal(closeness: float) -> Layer:
    """It fills with light from the bottom, and is full only at the goal."""
    return _crystal(int(closeness * len(_crystal(0))))


@cache
def _crystal(lit: int) -> Layer:
    cells = part("crystal")
    rising = sorted(cells, key=lambda pos: pos[1])
    return cells | dict.fromkeys(rising[:lit], "sea-lantern")


@lru_cache(maxsize=64)
def lamps(frame: str, count: int, lit: int, paint: Paint = ()) -> Layer:
    """A lit lamp stays lit only with power, so a redstone block hides behind each."""
    cells = part(frame, paint)
    for place, (x, y, z) in enumerate(LAMPS[:count]):
        cells[x, y, z - 1] = "redstone" if place < lit else "gray"
        cells[x, y, z] = "lit-lamp" if place < lit else "lamp"
    return cells


def board(block: str, left: int = LEFT) -> Cells:
    return box(range(left, RIGHT + 1), range(BOTTOM, TOP + 1), block)
