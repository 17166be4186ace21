"""A player's body, where it can stand, and where it can walk from there."""

from collections.abc import Callable, Iterator
from heapq import heappop, heappush
from math import floor

from golem_mod.minecraft import replies
from golem_mod.minecraft.blocks import HARMFUL, PASSABLE, Pos, height
from golem_mod.minecraft.boxes import Box
from golem_mod.minecraft.frame import Ask, ask
from golem_mod.minecraft.kinds import Kind
from golem_mod.minecraft.reading import Blocks, ask_blocks, box_question
from golem_mod.minecraft.replies import Point

HALF_WIDTH, HEIGHT, EYE = 0.3, 1.8, 1.62
JUMP = 1.3
SKIN = 0.01  # so that touching a block is not being in it

IdAt = Callable[[Pos], int]


def cell_of(point: Point) -> Pos:
    return floor(point[0]), floor(point[1] + SKIN), floor(point[2])


def relative(point: Point, origin: Pos) -> Point:
    return point[0] - origin[0], point[1] - origin[1], point[2] - origin[2]


def body(feet: Point, margin: float = 0, below: float = 0, above: float = 0) -> Box:
    """The cells that a player is in, or may be in."""
    (x, y, z), reach = feet, HALF_WIDTH + margin - SKIN
    low = floor(x - reach), floor(y - below + SKIN), floor(z - reach)
    return Box(low, (floor(x + reach), floor(y + HEIGHT + above - SKIN), floor(z + reach)))


def head(feet: Point) -> Box:
    """The cells in which a block would stop a player's breath."""
    (west, _, north), (east, top, south) = body(feet)
    return Box((west, floor(feet[1] + EYE - 0.1), north), (east, top, south))


def is_clear(id: int) -> bool:
    return id in PASSABLE and id not in HARMFUL


def can_stand(id_at: IdAt, cell: Pos) -> bool:
    x, y, z = cell
    under = id_at((x, y - 1, z))
    is_firm = height(under) == 1 and under not in HARMFUL
    return is_firm and is_clear(id_at(cell)) and is_clear(id_at((x, y + 1, z)))


def walk(id_at: IdAt, start: Pos, rank: Callable[[Pos], float], drop: int) -> Iterator[Pos]:
    """The cells that one can get to on foot, trying the lowest in rank first."""
    seen, todo = {start}, [(0.0, start)]
    while todo:
        _, cell = heappop(todo)
        yield cell
        for step in _steps(id_at, cell, drop):
            if step not in seen:
                seen.add(step)
                heappush(todo, (rank(step), step))


def _steps(id_at: IdAt, cell: Pos, drop: int) -> Iterator[Pos]:
    x, y, z = cell
    highest = y + 1 if is_clear(id_at((x, y + 2, z))) else y  # a jump needs room overhead
    for a, b in ((x + 1, z), (x - 1, z), (x, z + 1), (x, z - 1)):
        if not is_clear(id_at((a, y + 1, b))):
            continue
        for level in range(highest, y - drop - 1, -1):
            if can_stand(id_at, (a, level, b)):
                yield a, level, b
            if not is_clear(id_at((a, level - 1, b))):
                break


class View:
    """The ids in a box of the world, whoever put the blocks there. It is empty until it is read."""

    def __init__(self, kind: Kind, origin: Pos, box: Box, now: float) -> None:
        self.box, self.asked_at = box.even() if kind.boxes else box, now
        self._ids: list[bytes] = []
        self._cells: dict[Pos, int] = {}
        self._kind, self._origin = kind, origin

    @property
    def asks(self) -> list[Ask]:
        if self._kind.boxes:
            return [ask([box_question(self._origin, self.box)], self._see_box)]
        return ask_blocks(self._kind, self._origin, list(self.box.cells()), self._see_cells)

    def __bool__(self) -> bool:
        return bool(self._ids) or len(self._cells) == self.box.volume

    def id_at(self, pos: Pos) -> int | None:
        if not self.box.holds(pos):
            return None
        return self._cells[pos] if pos in self._cells else int(self._ids[self.box.places([pos])[0]])

    def put(self, pos: Pos, id: int) -> None:
        """Keep up with a write."""
        self._cells[pos] = id

    def _see_box(self, answers: list[bytes]) -> None:
        ids = replies.ids(answers[0], self.box.volume)
        for id in set(ids):
            replies.integer(id)
        self._ids = ids

    def _see_cells(self, found: Blocks) -> None:
        self._cells.update([(pos, id) for pos, (id, _) in found])
