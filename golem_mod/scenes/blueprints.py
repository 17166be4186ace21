"""Turning the drawings in worlds/station.toml into blocks."""

from functools import cache

from golem_mod.lessons.book import Data, read
from golem_mod.minecraft.blocks import Cell, Pos
from golem_mod.scenes.scene import Paint

Cells = dict[Pos, Cell]

WALL = -16  # the z of everything that the player looks up at
GLYPHS = "0123456789-!"


class Part(Data, frozen=True):
    at: Pos
    slices: list[str]
    flat: bool = False


class Blueprints(Data, frozen=True):
    legend: dict[str, str]
    parts: dict[str, Part]
    pictures: dict[str, str]


@cache
def _blueprints() -> Blueprints:
    return read("station.toml", Blueprints)


def _upright(rows: list[str], left: int, top: int, z: int, paint: Paint) -> Cells:
    legend = _blueprints().legend | dict(paint)
    return {
        (left + across, top - down, z): legend[letter]
        for down, row in enumerate(rows)
        for across, letter in enumerate(row)
        if letter != " "
    }


def part(name: str, paint: Paint = ()) -> Cells:
    drawn = _blueprints().parts[name]
    cells: Cells = {}
    left, top, front = drawn.at
    for depth, rows in enumerate(drawn.slices):
        cells |= _upright(rows.splitlines(), left, top, front - depth, paint)
    if drawn.flat:
        return {(x, top + z - front, front + top - y): cell for (x, y, z), cell in cells.items()}
    return cells


def picture(name: str, left: int, top: int, paint: Paint = ()) -> Cells:
    return _upright(_blueprints().pictures[name].splitlines(), left, top, WALL, paint)


def box(xs: range, ys: range, block: str, z: int = WALL) -> Cells:
    return {(x, y, z): block for x in xs for y in ys}


def digits(text: str, middle: int, top: int, block: str = "white", z: int = WALL) -> Cells:
    """A number in blocks, five high. A digit is three wide and a point is one."""
    font = [row.ljust(4 * len(GLYPHS)) for row in _blueprints().pictures["digits"].splitlines()]
    point = [" "] * 4 + ["w"]
    glyphs = [
        point if letter == "." else [row[4 * GLYPHS.index(letter) :][:3] for row in font]
        for letter in text
    ]
    rows = [" ".join(row) for row in zip(*glyphs, strict=True)]
    return _upright(rows, middle - len(rows[0]) // 2, top, z, (("w", block),))
