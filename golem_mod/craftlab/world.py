"""The rules of levers, lamps, redstone blocks and signs, as in Minecraft 1.12."""

import re
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Sequence
from itertools import compress

from golem_mod.craftlab import limits
from golem_mod.craftlab.chunks import (
    BOTTOM,
    CELLS,
    TOP,
    Block,
    Chunks,
    Pos,
    around,
    chunk_of,
    locate,
    pieces,
    places,
    pos_of,
    size,
)

Texts = list[tuple[int, list[str]]]  # the cells of a chunk's signs, each with its lines

AIR, STANDING_SIGN, WALL_SIGN, LEVER, LAMP, LIT_LAMP, REDSTONE = 0, 63, 68, 69, 123, 124, 152
ON = 8
FADE_TICKS = 4

SIGNS = frozenset({STANDING_SIGN, WALL_SIGN})
HANGING = SIGNS | {LEVER}
LAMPS = frozenset({LAMP, LIT_LAMP})
ACTIVE = HANGING | LAMPS | {REDSTONE}
# Air, liquids, plants, torches, rails and other things with no body.
NO_SIGN = frozenset(
    {0, 6, 8, 9, 10, 11, 27, 28, 30, 31, 32, 37, 38, 39, 40, 50, 51, 55, 59, 65, 66, 69, 75, 76}
    | {77, 78, 83, 90, 93, 94, 104, 105, 106, 111, 115, 131, 132, 141, 142, 143, 157, 171, 175}
)
# A lever also needs a whole opaque cube: no glass, leaves, lights, slabs, stairs or fences.
NO_LEVER = NO_SIGN | (
    {18, 20, 26, 29, 33, 44, 53, 54, 63, 64, 67, 68, 70, 71, 72, 79, 81, 85, 89, 95, 96, 101, 102}
    | {107, 108, 109, 113, 114, 118, 126, 128, 134, 135, 136, 138, 139, 156, 160, 161, 163, 164}
    | {167, 169, 180, 182, *range(183, 198)}
)

_UP, _DOWN = (0, 1, 0), (0, -1, 0)
_NORTH, _SOUTH, _WEST, _EAST = (0, 0, -1), (0, 0, 1), (-1, 0, 0), (1, 0, 0)
_LEVER_SUPPORT = (_UP, _WEST, _EAST, _NORTH, _SOUTH, _DOWN, _DOWN, _UP)
_SIGN_SUPPORT = (_SOUTH, _SOUTH, _SOUTH, _NORTH, _EAST, _WEST)
_ANY_ACTIVE = re.compile(b"[%s]" % re.escape(bytes(ACTIVE)))
_RULES_COST = 400  # Running one block's rules takes about as long as reading this many.


def support_of(pos: Pos, block: Block) -> Pos:
    """The block that a lever or a sign hangs on."""
    id, data = block
    wall = _LEVER_SUPPORT[data & 7] if id == LEVER else _SIGN_SUPPORT[data % 6]
    x, y, z = _DOWN if id == STANDING_SIGN else wall
    return pos[0] + x, pos[1] + y, pos[2] + z


def _is_within(pos: Pos, low: Pos, high: Pos) -> bool:
    return all(first <= at <= last for first, at, last in zip(low, pos, high, strict=True))


class World:
    def __init__(self) -> None:
        self.chunks = Chunks()
        self.get = self.chunks.get
        self.signs: dict[Pos, list[str]] = {}
        self.fading: dict[Pos, int] = {}  # Lamps without power, and the tick when each goes dark.
        self._live: Counter[Pos] = Counter()  # Levers that are on, and their supports.
        # By chunk, a 1 for each cell that a lever or a sign has ever hung on.
        self._supports: dict[Pos, bytearray] = defaultdict(lambda: bytearray(CELLS))
        self._ticks = 0

    def set(self, pos: Pos, id: int, data: int = 0) -> None:
        """Place a block and let its neighbours react. Outside the world nothing happens."""
        x, y, z = pos
        if not (BOTTOM <= y <= TOP and abs(x) <= limits.BORDER and abs(z) <= limits.BORDER):
            return
        key, cell = locate(x, y, z)
        cells = self.chunks.cells(key)
        old_id = cells[cell]
        if old_id == id and cells[cell + CELLS] == data:
            return
        if id in ACTIVE or old_id in ACTIVE:
            if id in LAMPS:
                id, data = (LIT_LAMP if self._is_powered(pos) else LAMP), 0
            self._settle(self._replace(pos, (id, data)))
            return
        self.chunks.put(key, cell, id, data)
        if id in NO_LEVER and key in self._supports and self._supports[key][cell]:
            self._settle(self._active_around(pos))

    def set_sign(self, pos: Pos, id: int, data: int, lines: Sequence[str]) -> None:
        """Place a sign. Lines that are not given keep their text."""
        self.set(pos, id, data)
        block = self.get(pos)
        if block[0] in SIGNS:
            old = self.signs.get(pos, [""] * 4)
            new = [line[: limits.SIGN_LINE] for line in lines[:4]] + old[len(lines) :]
            if new != self.signs.get(pos):
                self.signs[pos] = new
                key, cell = locate(*pos)
                self.chunks.put(key, cell, *block)  # This counts the cell as changed.
                self.chunks.changes.signs[key].add(cell)

    def texts(self, key: Pos, cells: Iterable[int]) -> Texts:
        found = [(cell, self.signs.get(pos_of(key, cell))) for cell in cells]
        return [(cell, lines) for cell, lines in found if lines]

    def set_each(self, cells: list[Pos], id: int, data: int) -> int:
        """Returns the work done."""
        for pos in cells:
            self.set(pos, id, data)
        return len(cells) * (_RULES_COST if id in ACTIVE else _RULES_COST // 8)

    def fill(self, low: Pos, high: Pos, id: int, data: int) -> Iterator[int]:
        """Fill a box step by step, yielding each step's work, so that a tick can pause it."""
        for first, last in pieces(low, high):
            if id in ACTIVE:
                for pos in places(first, last):
                    self.set(pos, id, data)
                    yield _RULES_COST
                self.chunks.forget_if_plain(chunk_of(first))
            else:
                near = self._active_near(first, last)
                for pos in near:
                    if _is_within(pos, first, last):
                        self.set(pos, id, data)
                self.chunks.fill_piece(first, last, id, data)
                yield 4 * CELLS + _RULES_COST * len(near) + self._settle(near)

    def load(self, key: Pos, cells: bytes, texts: Texts) -> None:
        """Put back a chunk that was saved."""
        self.chunks.keep(key)[:] = cells
        self.signs |= {pos_of(key, cell): lines for cell, lines in texts}
        for cell in self.chunks.find(key, HANGING):
            pos = pos_of(key, cell)
            self._hang(pos, self.get(pos))

    def flip(self, pos: Pos) -> None:
        id, data = self.get(pos)
        if id == LEVER:
            self.set(pos, LEVER, data ^ ON)

    def tick(self) -> None:
        self._ticks += 1
        for pos in [pos for pos, due in self.fading.items() if due <= self._ticks]:
            del self.fading[pos]
            if self.get(pos)[0] == LIT_LAMP and not self._is_powered(pos):
                self._put(pos, (LAMP, 0))

    def _put(self, pos: Pos, block: Block) -> None:
        self.chunks.put(*locate(*pos), *block)

    def _replace(self, pos: Pos, new: Block) -> list[Pos]:
        """Swap a block where one of the two has rules. Returns the places that may react."""
        old = self.get(pos)
        if old == new:
            return []
        self._put(pos, new)
        self.signs.pop(pos, None)
        stirred = self._active_around(pos)
        if _is_on(old):
            self._unpower(pos)
            self._unpower(support_of(pos, old))
            stirred += self._active_around(support_of(pos, old))
        if new[0] in HANGING:
            self._hang(pos, new)
        if _is_on(new):
            stirred += self._active_around(support_of(pos, new))
        return [*stirred, pos]  # Last in is first out: a lever must hold before it lights a lamp.

    def _hang(self, pos: Pos, block: Block) -> None:
        support = support_of(pos, block)
        key, cell = locate(*support)
        self._supports[key][cell] = 1
        if _is_on(block):
            self._live.update([pos, support])

    def _unpower(self, pos: Pos) -> None:
        self._live[pos] -= 1
        if not self._live[pos]:
            del self._live[pos]

    def _settle(self, stirred: list[Pos]) -> int:
        """Apply the rules until nothing more changes. Returns the work done."""
        work = 0
        while stirred:
            pos = stirred.pop()
            block = self.get(pos)
            id = block[0]
            if id in HANGING:
                too_weak = NO_LEVER if id == LEVER else NO_SIGN
                if self.get(support_of(pos, block))[0] in too_weak:
                    stirred += self._replace(pos, (AIR, 0))
                    work += _RULES_COST
            elif id == LAMP and self._is_powered(pos):
                self._put(pos, (LIT_LAMP, 0))
            elif id == LIT_LAMP and not self._is_powered(pos):
                self.fading.setdefault(pos, self._ticks + FADE_TICKS)
        return work

    def _is_powered(self, pos: Pos) -> bool:
        return REDSTONE in self.chunks.ids_around(pos) or any(map(self._live.get, around(pos)))

    def _active_around(self, pos: Pos) -> list[Pos]:
        return list(compress(around(pos), map(ACTIVE.__contains__, self.chunks.ids_around(pos))))

    def _active_near(self, first: Pos, last: Pos) -> list[Pos]:
        """The blocks with rules, in a box or touching it."""
        x, y, z = low = first[0] - 1, first[1] - 1, first[2] - 1
        high = last[0] + 1, last[1] + 1, last[2] + 1
        width, _, depth = size(low, high)
        found = [match.start() for match in _ANY_ACTIVE.finditer(self.chunks.ids(low, high))]
        return [(x + i // depth % width, y + i // (depth * width), z + i % depth) for i in found]


def _is_on(block: Block) -> bool:
    return block[0] == LEVER and block[1] & ON == ON
