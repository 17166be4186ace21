"""Block storage with no rules: a flat world, of which only the changed cubes are kept."""

from collections import defaultdict
from collections.abc import Iterable, Iterator
from itertools import product

from golem_mod.craftlab.limits import BORDER

Pos = tuple[int, int, int]
Block = tuple[int, int]  # id and data value

BOTTOM, TOP = -4, 251
GROUND = {-4: 7, -3: 3, -2: 3, -1: 2}  # the id at each height: bedrock, dirt and grass

# A chunk is its ids and then its data values, each in the order of getBlocks: y, x, z.
SIDE = 16
LAYER = SIDE * SIDE
CELLS = SIDE * LAYER
STRIDES = (SIDE, LAYER, 1)  # from a cell to the next one east, up and south

_STRIDES_AROUND = [way * stride for stride in STRIDES for way in (-1, 1)]
_IS_INSIDE = bytes(min(at) > 0 and max(at) < SIDE - 1 for at in product(range(SIDE), repeat=3))
_SKY = bytes(2 * CELLS)
_FLOOR = b"".join(bytes([id]) * LAYER for id in GROUND.values()).ljust(2 * CELLS, b"\0")


def locate(x: int, y: int, z: int) -> tuple[Pos, int]:
    """The chunk that a place is in, and its cell there."""
    y -= BOTTOM
    return (x // SIDE, y // SIDE, z // SIDE), y % SIDE * LAYER + x % SIDE * SIDE + z % SIDE


def chunk_of(pos: Pos) -> Pos:
    return locate(*pos)[0]


def cell_of(x: int, y: int, z: int) -> int:
    return locate(x, y, z)[1]


def pos_of(key: Pos, cell: int) -> Pos:
    y, x, z = cell // LAYER, cell % LAYER // SIDE, cell % SIDE
    return key[0] * SIDE + x, key[1] * SIDE + y + BOTTOM, key[2] * SIDE + z


def around(pos: Pos) -> list[Pos]:
    x, y, z = pos
    return [
        (x - 1, y, z), (x + 1, y, z), (x, y - 1, z), (x, y + 1, z), (x, y, z - 1), (x, y, z + 1),
    ]  # fmt: skip


def size(low: Pos, high: Pos) -> Pos:
    """A box's width, height and depth."""
    return high[0] - low[0] + 1, high[1] - low[1] + 1, high[2] - low[2] + 1


def places(low: Pos, high: Pos) -> Iterator[Pos]:
    """Every place in a box, with each one before the one above it."""
    (west, bottom, north), (east, top, south) = low, high
    return product(range(west, east + 1), range(bottom, top + 1), range(north, south + 1))


def pieces(low: Pos, high: Pos) -> Iterator[tuple[Pos, Pos]]:
    """Cut the part of a box that is inside the world along the chunks' edges."""
    for x, y, z in product(*_spans(low, high)):
        yield (x[0], y[0], z[0]), (x[1], y[1], z[1])


def _spans(low: Pos, high: Pos) -> list[list[tuple[int, int]]]:
    """For each axis, the first and last coordinate that a box has in each chunk."""
    return [
        _cut(max(low[0], -BORDER), min(high[0], BORDER), 0),
        _cut(max(low[1], BOTTOM), min(high[1], TOP), BOTTOM),
        _cut(max(low[2], -BORDER), min(high[2], BORDER), 0),
    ]


def _cut(low: int, high: int, origin: int) -> list[tuple[int, int]]:
    spans = []
    while low <= high:
        next_chunk = low + SIDE - (low - origin) % SIDE
        spans.append((low, min(next_chunk - 1, high)))
        low = next_chunk
    return spans


def _untouched(key: Pos) -> bytes:
    return _FLOOR if key[1] == 0 else _SKY


class Changes:
    """The single cells that have changed, by chunk, and the chunks that were filled in bulk."""

    def __init__(self) -> None:
        # Each cell is kept as browsers are sent it, in three bytes: its data value and its number,
        # then its id.
        self.cells: defaultdict[Pos, dict[int, bytes]] = defaultdict(dict)
        self.signs: defaultdict[Pos, set[int]] = defaultdict(set)  # those that were given a text
        self.filled: set[Pos] = set()

    def chunks(self) -> set[Pos]:
        return self.filled.union(self.cells)

    def add(self, later: "Changes") -> None:
        self.filled |= later.filled
        for key, cells in later.cells.items():
            self.cells[key].update(cells)
        for key, signs in later.signs.items():
            self.signs[key] |= signs


class Chunks:
    def __init__(self) -> None:
        self.built: dict[Pos, bytearray] = {}
        self.changes = Changes()  # since the last tick

    def cells(self, key: Pos) -> bytes | bytearray:
        return self.built.get(key) or _untouched(key)

    def get(self, pos: Pos) -> Block:
        key, cell = locate(*pos)
        cells = self.built.get(key)
        if cells is None:
            return GROUND.get(pos[1], 0), 0
        return cells[cell], cells[cell + CELLS]

    def ids_around(self, pos: Pos) -> list[int]:
        """In the order of `around`."""
        key, cell = locate(*pos)
        if not _IS_INSIDE[cell]:
            return [self.get(near)[0] for near in around(pos)]
        cells = self.cells(key)
        return [cells[cell + stride] for stride in _STRIDES_AROUND]

    def put(self, key: Pos, cell: int, id: int, data: int) -> None:
        cells = self.built.get(key) or self.keep(key)
        cells[cell] = id
        cells[cell + CELLS] = data
        self.changes.cells[key][cell] = (data << 20 | cell << 8 | id).to_bytes(3)

    def keep(self, key: Pos) -> bytearray:
        """Start keeping a chunk that nothing has been built in."""
        cells = self.built[key] = bytearray(_untouched(key))
        return cells

    def needed_for(self, low: Pos, high: Pos, block: Block) -> list[Pos]:
        """The chunks that are not kept yet, and would be after filling a box."""
        if chunk_of(low) == chunk_of(high) and chunk_of(low) in self.built:
            return []
        xs, ys, zs = _spans(low, high)
        changing = [
            (bottom, top)
            for bottom, top in ys
            if any(block != (GROUND.get(y, 0), 0) for y in range(bottom, top + 1))
        ]
        keys = (chunk_of((x[0], y[0], z[0])) for x, y, z in product(xs, changing, zs))
        return [key for key in keys if key not in self.built]

    def fill_piece(self, low: Pos, high: Pos, id: int, data: int) -> None:
        """Fill a box that lies within one chunk."""
        key, depth = chunk_of(low), high[2] - low[2] + 1
        cells = bytearray(self.cells(key))
        ids, values = bytes([id]) * depth, bytes([data]) * depth
        for y, x in product(range(low[1], high[1] + 1), range(low[0], high[0] + 1)):
            start = cell_of(x, y, low[2])
            cells[start : start + depth] = ids
            cells[CELLS + start : CELLS + start + depth] = values
        if cells != self.cells(key):
            self.built[key] = cells
            self.changes.filled.add(key)
        self.forget_if_plain(key)

    def forget_if_plain(self, key: Pos) -> None:
        if key in self.built and self.cells(key) == _untouched(key):
            del self.built[key]

    def find(self, key: Pos, ids: Iterable[int]) -> Iterator[int]:
        """The cells of a chunk that hold one of these ids."""
        cells = self.cells(key)
        for id in ids:
            cell = -1
            while (cell := cells.find(id, cell + 1, CELLS)) >= 0:
                yield cell

    def ids(self, low: Pos, high: Pos) -> bytearray:
        """The ids in a box, ordered y, x, z."""
        width, height, depth = size(low, high)
        layer = width * depth
        ids = bytearray(layer * height)
        for y, id in GROUND.items():
            if low[1] <= y <= high[1]:
                start = (y - low[1]) * layer
                ids[start : start + layer] = bytes([id]) * layer
        if high[1] < BOTTOM or low[1] > TOP:
            return ids
        xs, ys, _ = _spans(low, high)
        for (west, east), (bottom, top) in product(xs, ys):
            if strip := self._strip(west, bottom, top, low[2], high[2]):
                length = (east - west + 1) * depth
                to = (bottom - low[1]) * layer + (west - low[0]) * depth
                for start in range(west % SIDE * depth, len(strip), SIDE * depth):
                    ids[to : to + length] = strip[start : start + length]
                    to += layer
        return ids

    def _strip(self, x: int, bottom: int, top: int, north: int, south: int) -> bytearray | None:
        """The ids in a line of chunks, at their whole width. None if nothing is built in them.

        Each slice is a whole wall, which takes a tenth of the copies that rows would.
        """
        spans = _cut(north, south, 0)
        keys = [chunk_of((x, bottom, first)) for first, _ in spans]
        if self.built.keys().isdisjoint(keys):
            return None
        depth = south - north + 1
        start, end = cell_of(0, bottom, 0), cell_of(0, top, 0) + LAYER
        strip = bytearray((top - bottom + 1) * SIDE * depth)
        for key, (first, last) in zip(keys, spans, strict=True):
            cells = self.cells(key)
            for z in range(first, last + 1):
                strip[z - north :: depth] = cells[start + z % SIDE : end : SIDE]
        return strip

    def height(self, x: int, z: int) -> int:
        """The first air above the highest block."""
        return BOTTOM + len(self.ids((x, BOTTOM, z), (x, TOP, z)).rstrip(b"\0"))
