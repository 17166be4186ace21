"""Turning drawings into blocks. Their letters are those of the legend in worlds/station.toml."""

from collections.abc import Iterable, Sequence
from functools import cache, lru_cache

from golem_mod.lessons.files import Entry, read
from golem_mod.minecraft.blocks import Cell, Pos
from golem_mod.scenes.scene import Paint

Cells = dict[Pos, Cell]
Rows = Sequence[str]


class Part(Entry, frozen=True):
    at: Pos
    slices: list[str]
    flat: bool = False


class Blueprints(Entry, frozen=True):
    legend: dict[str, str]
    parts: dict[str, Part]
    pictures: dict[str, str]
    font: dict[str, list[str]]


@cache
def blueprints() -> Blueprints:
    return read("station.toml", Blueprints)


def rows(drawing: str) -> tuple[str, ...]:
    """The rows of a drawing that starts on the line after its opening quotes."""
    return tuple(drawing.removeprefix("\n").splitlines())


def picture(name: str) -> tuple[str, ...]:
    return tuple(blueprints().pictures[name].splitlines())


@lru_cache(maxsize=8192)
def pos_at(x: int, y: int, z: int) -> Pos:
    """Layers that share their positions are smaller, and quicker to compare."""
    return x, y, z


def upright(drawing: Rows, corner: Pos, paint: Paint = ()) -> Cells:
    """Rows as seen from the console, from their top left corner. A space is no block at all."""
    legend, (left, top, z) = blueprints().legend | dict(paint), corner
    return {
        pos_at(left + across, top - down, z): legend[letter]
        for down, row in enumerate(drawing)
        for across, letter in enumerate(row)
        if letter != " "
    }


def part(name: str, paint: Paint = (), at: Pos | None = None) -> Cells:
    drawn = blueprints().parts[name]
    left, top, front = at or drawn.at
    cells: Cells = {}
    for depth, drawing in enumerate(drawn.slices):
        cells |= upright(drawing.splitlines(), (left, top, front - depth), paint)
    if drawn.flat:
        return {(x, top + front - z, front + top - y): cell for (x, y, z), cell in cells.items()}
    return cells


def box(xs: Iterable[int], ys: Sequence[int], zs: Sequence[int], block: str) -> Cells:
    return {pos_at(x, y, z): block for x in xs for y in ys for z in zs}


def span(first: int, last: int) -> range:
    return range(first, last + 1)


def digits(text: str, letter: str = "w") -> tuple[str, ...]:
    """A number as rows, five high. A digit is three wide, and a point is one."""
    glyphs = [blueprints().font[each] for each in text]
    return tuple(" ".join(row).replace("#", letter) for row in zip(*glyphs, strict=True))
