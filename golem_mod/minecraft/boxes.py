"""Gathering cells into boxes, so that one line can read or write many."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product
from typing import NamedTuple

from golem_mod.minecraft.blocks import Pos

LINE_WORTH = 200  # ids that can be read for the cost of one more line


class Box(NamedTuple):
    low: Pos
    high: Pos

    @classmethod
    def around(cls, cells: Iterable[Pos]) -> "Box":
        xs, ys, zs = zip(*cells, strict=True)
        return cls((min(xs), min(ys), min(zs)), (max(xs), max(ys), max(zs)))

    @property
    def volume(self) -> int:
        (west, bottom, north), (east, top, south) = self
        return (east - west + 1) * (top - bottom + 1) * (south - north + 1)

    def even(self) -> "Box":
        """One wider if need be. The ids of an odd volume could pass for one of the link's marks."""
        x, y, z = self.high
        return Box(self.low, (x + self.volume % 2, y, z))

    def corners(self, origin: Pos) -> str:
        (x, y, z), ((west, bottom, north), (east, top, south)) = origin, self
        return f"{x + west},{y + bottom},{z + north},{x + east},{y + top},{z + south}"

    def cells(self) -> Iterator[Pos]:
        """In the order of getBlocks."""
        xs, ys, zs = (range(low, high + 1) for low, high in zip(*self, strict=True))
        return ((x, y, z) for y, x, z in product(ys, xs, zs))

    def places(self, cells: Iterable[Pos]) -> list[int]:
        """Where each cell comes in that order."""
        (west, bottom, north), (east, _, south) = self
        width, depth = east - west + 1, south - north + 1
        return [((y - bottom) * width + x - west) * depth + z - north for x, y, z in cells]

    def cell_at(self, place: int) -> Pos:
        (west, bottom, north), (east, _, south) = self
        row, z = divmod(place, south - north + 1)
        y, x = divmod(row, east - west + 1)
        return west + x, bottom + y, north + z

    def holds(self, pos: Pos) -> bool:
        (x, y, z), ((west, bottom, north), (east, top, south)) = pos, self
        return west <= x <= east and bottom <= y <= top and north <= z <= south

    def among(self, cells: Iterable[Pos]) -> list[Pos]:
        """Those of the cells that it holds."""
        (west, bottom, north), (east, top, south) = self
        return [
            pos
            for pos in cells
            if north <= pos[2] <= south and west <= pos[0] <= east and bottom <= pos[1] <= top
        ]


class Part(NamedTuple):
    box: Box
    cells: list[Pos]


def cover(cells: Iterable[Pos]) -> list[Part]:
    """A few boxes that hold all the cells, and not too much else."""
    by_depth = defaultdict(list)
    for pos in cells:
        by_depth[pos[2]].append(pos)
    parts: list[Part] = []
    for _, some in sorted(by_depth.items()):
        box = Box.around(some)
        both = Box.around([*parts[-1].box, *box]) if parts else box
        if parts and both.volume <= parts[-1].box.volume + box.volume + LINE_WORTH:
            parts[-1] = Part(both, parts[-1].cells + some)
        else:
            parts.append(Part(box, some))
    return [Part(box.even(), some) for box, some in parts]


def tile(cells: Iterable[Pos]) -> list[Part]:
    """A few boxes that are made of just these cells. Each grows east, then south, then up."""
    left, parts = set(cells), []
    for low in sorted(left):
        if low not in left:
            continue
        west, bottom, north = east, top, south = low
        while (east + 1, bottom, north) in left:
            east += 1
        xs = range(west, east + 1)
        while left.issuperset([(x, bottom, south + 1) for x in xs]):
            south += 1
        zs = range(north, south + 1)
        while left.issuperset(product(xs, [top + 1], zs)):
            top += 1
        taken = list(product(xs, range(bottom, top + 1), zs))
        left.difference_update(taken)
        parts.append(Part(Box(low, (east, top, south)), taken))
    return parts
