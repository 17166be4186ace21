"""Turning a set of changes into few lines, in an order that lets nothing drop."""

from collections import defaultdict
from collections.abc import Mapping
from functools import lru_cache
from typing import NamedTuple

from golem_mod.minecraft.blocks import (
    LAMP,
    LEVER,
    LIT_LAMP,
    PASSABLE,
    REDSTONE,
    SIGN,
    Block,
    Pos,
    Sign,
)
from golem_mod.minecraft.boxes import Box, Part, tile
from golem_mod.minecraft.kinds import Kind

Changes = dict[Pos, Block]

# Nothing may hang on air, a lamp goes dark at once only after its power has gone, and a new floor
# is laid before the old one is taken up.
TAKING_DOWN, BUILDING, LIGHTING, HANGING, CLEARING = range(5)
MOST_LISTED = 128  # cells in one line. More than that are mostly walls, which boxes do better
_GO_FIRST = (LEVER, SIGN, REDSTONE)


class Run(NamedTuple):
    """What one line writes."""

    order: int
    box: Box | None  # None if the line lists its cells
    block: Block
    cells: list[Pos]


def plan(changes: Changes, before: Mapping[Pos, Block], kind: Kind) -> list[Run]:
    groups: dict[tuple[Block, bool], list[Pos]] = defaultdict(list)
    for pos, block in changes.items():
        groups[block, before[pos][0] in _GO_FIRST].append(pos)
    runs: list[Run] = []
    for (block, goes_first), cells in groups.items():
        order = _order(block[0], goes_first)
        if order == HANGING or not kind.fills:
            runs += [Run(order, Box(pos, pos), block, [pos]) for pos in cells]
        elif kind.lists and len(cells) <= MOST_LISTED:
            runs.append(Run(order, None, block, cells))
        else:
            runs += [Run(order, box, block, some) for box, some in _tile(frozenset(cells))]
    return sorted(runs, key=lambda run: (run.order, run.cells[0][1]))


def list_line(origin: Pos, cells: list[Pos], block: Block) -> str:
    offsets = ",".join([f"{x},{y},{z}" for x, y, z in cells])
    return f"lab.setCells({_at(origin, (0, 0, 0), block)},{offsets})"


def block_line(origin: Pos, box: Box, block: Block) -> str:
    if box.low != box.high:
        return f"world.setBlocks({box.corners(origin)},{block[0]},{block[1]})"
    return f"world.setBlock({_at(origin, box.low, block)})"


def sign_line(origin: Pos, pos: Pos, block: Block, sign: Sign, kind: Kind) -> str:
    return f"world.setSign({_at(origin, pos, block)},{_sign_text(sign, kind)})"


@lru_cache(maxsize=512)
def _sign_text(sign: Sign, kind: Kind) -> str:
    return ",".join([kind.sign_line(line) for line in (*sign, "", "", "", "")[:4]])


def _at(origin: Pos, pos: Pos, block: Block) -> str:
    return f"{origin[0] + pos[0]},{origin[1] + pos[1]},{origin[2] + pos[2]},{block[0]},{block[1]}"


def _order(id: int, goes_first: bool) -> int:
    if id in (LEVER, SIGN):
        return HANGING
    if goes_first:
        return TAKING_DOWN
    if id in (LAMP, LIT_LAMP):
        return LIGHTING
    return CLEARING if id in PASSABLE else BUILDING


@lru_cache(maxsize=512)
def _tile(cells: frozenset[Pos]) -> list[Part]:
    """A class builds the same shapes at every station, and a figure repeats its steps."""
    return tile(cells)
