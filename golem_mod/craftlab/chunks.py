"""Block storage with no rules: a flat world, of which only the changed cubes are kept."""

from collections.abc import Iterator
from itertools import product

from golem_mod.craftlab import limits
from golem_mod.craftlab.limits import Refused

Pos = tuple[int, int, int]
Block = tuple[int, int]

BOTTOM, TOP = -4, 251
GROUND = {-4: 7, -3: 3, -2: 3, -1: 2}
CELLS = 16**3
MANY_CHANGES = 256

# A chunk is its ids and then its data values, each in the order of getBlocks: y, x, z.
_SKY = bytes(2 * CELLS)
_FLOOR = b"".join(bytes([id]) * 256 for id in GROUND.values()).ljust(2 * CELLS, b"\0")


def chunk_of(pos: Pos) -> Pos:
    return pos[0] >> 4, (pos[1] - BOTTOM) >> 4, pos[2] >> 4


def volume(low: Pos, high: Pos) -> int:
    return (high[0] - low[0] + 1) * (high[1] - low[1] + 1) * (high[2] - low[2] + 1)


def pieces(low: Pos, high: Pos) -> Iterator[tuple[Pos, Pos]]:
    """Cut the part of a box that is inside the world along the chunks' edges."""
    edge = limits.BORDER
    ys = _spans(max(low[1], BOTTOM), min(high[1], TOP), BOTTOM)
    if ys:
        xs = _spans(max(low[0], -edge), min(high[0], edge), 0)
        zs = _spans(max(low[2], -edge), min(high[2], edge), 0)
        for x, y, z in product(xs, ys, zs):
            yield (x[0], y[0], z[0]), (x[1], y[1], z[1])


def _spans(low: int, high: int, origin: int) -> list[tuple[int, int]]:
    starts = range(low - (low - origin) % 16, high + 1, 16) if low <= high else ()
    return [(max(start, low), min(start + 15, high)) for start in starts]


def cell_of(x: int, y: int, z: int) -> int:
    return ((y - BOTTOM) & 15) << 8 | (x & 15) << 4 | z & 15


def _untouched(key: Pos) -> bytes:
    return _FLOOR if key[1] == 0 else _SKY


class Chunks:
    def __init__(self) -> None:
        self.built: dict[Pos, bytearray] = {}
        # What changed since the last tick, by chunk. None stands for too much to list.
        self.changes: dict[Pos, set[Pos] | None] = {}

    def cells(self, key: Pos) -> bytes | bytearray:
        return self.built.get(key) or _untouched(key)

    def get(self, pos: Pos) -> Block:
        x, y, z = pos
        cells = self.built.get((x >> 4, (y - BOTTOM) >> 4, z >> 4))
        if cells is None:
            return GROUND.get(y, 0), 0
        cell = cell_of(x, y, z)
        return cells[cell], cells[cell + CELLS]

    def put(self, pos: Pos, id: int, data: int) -> None:
        key, cell = chunk_of(pos), cell_of(*pos)
        cells = self.built.get(key) or self._keep(key, bytearray(_untouched(key)))
        cells[cell], cells[cell + CELLS] = id, data
        self.touch(pos)

    def touch(self, pos: Pos) -> None:
        key = chunk_of(pos)
        changed = self.changes.setdefault(key, set())
        if changed is not None:
            changed.add(pos)
            if len(changed) > MANY_CHANGES:
                self.changes[key] = None

    def fill_piece(self, low: Pos, high: Pos, id: int, data: int) -> None:
        """Fill a box that lies within one chunk."""
        key, depth = chunk_of(low), high[2] - low[2] + 1
        cells = bytearray(self.cells(key))
        ids, values = bytes([id]) * depth, bytes([data]) * depth
        for y, x in product(range(low[1], high[1] + 1), range(low[0], high[0] + 1)):
            start = cell_of(x, y, low[2])
            cells[start : start + depth] = ids
            cells[CELLS + start : CELLS + start + depth] = values
        if cells == self.cells(key):
            return
        if cells == _untouched(key):
            del self.built[key]
        else:
            self._keep(key, cells)
        self.changes[key] = None

    def ids(self, low: Pos, high: Pos) -> bytearray:
        """The ids in a box, ordered y, x, z."""
        depth = high[2] - low[2] + 1
        layer = depth * (high[0] - low[0] + 1)
        ids = bytearray(volume(low, high))
        for y, id in GROUND.items():
            if low[1] <= y <= high[1]:
                ids[(y - low[1]) * layer : (y - low[1] + 1) * layer] = bytes([id]) * layer
        for first, last in pieces(low, high):
            if cells := self.built.get(chunk_of(first)):
                run, rows = last[2] - first[2] + 1, last[0] - first[0] + 1
                for y in range(first[1], last[1] + 1):
                    start = cell_of(first[0], y, first[2])
                    to = (y - low[1]) * layer + (first[0] - low[0]) * depth + first[2] - low[2]
                    if run == 1:  # A wall is copied a whole row at a time.
                        ids[to : to + rows * depth : depth] = cells[start : start + 16 * rows : 16]
                        continue
                    for cell in range(start, start + 16 * rows, 16):
                        ids[to : to + run] = cells[cell : cell + run]
                        to += depth
        return ids

    def height(self, x: int, z: int) -> int:
        """The first air above the highest block."""
        return BOTTOM + len(self.ids((x, BOTTOM, z), (x, TOP, z)).rstrip(b"\0"))

    def _keep(self, key: Pos, cells: bytearray) -> bytearray:
        if key not in self.built and len(self.built) >= limits.CHUNKS:
            raise Refused("the world is full")
        self.built[key] = cells
        return cells
