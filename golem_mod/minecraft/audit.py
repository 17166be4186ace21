"""A cheap look at a whole station: one box of ids for each slice of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import compress, count
from operator import ne

from golem_mod.minecraft import replies
from golem_mod.minecraft.blocks import Pos, same_id
from golem_mod.minecraft.frame import Frame, ask

ROUNDS = 32  # a box has no colours, so each round also suspects this share of the cells


class Slice:
    """The cells that have one z, and the box around them."""

    def __init__(self, origin: Pos, cells: list[Pos]) -> None:
        (x, y, z), (xs, ys, zs) = origin, zip(*cells, strict=True)
        self._left: int = min(xs)
        self._low: int = min(ys)
        self._width: int = max(xs) - self._left + 1
        self._width += self._width % 2  # an odd volume could pass for one of the link's marks
        first = x + self._left, y + self._low, z + zs[0]
        last = first[0] + self._width - 1, y + max(ys), first[2]
        self.question = f"world.getBlocks({','.join(map(str, (*first, *last)))})"
        self.cells = cells
        self._places: list[Pos | None] = [None] * (self._width * (max(ys) - self._low + 1))
        for pos in cells:
            self._places[self._place(pos)] = pos
        self._right: list[bytes | None] = [None] * len(self._places)  # as last seen, if right

    def changed(self, pos: Pos) -> None:
        self._right[self._place(pos)] = None

    def wrong(self, answer: bytes, wanted: Callable[[Pos], int]) -> list[Pos]:
        ids, found = replies.ids(answer, len(self._places)), []
        for place in compress(count(), map(ne, ids, self._right)):
            pos = self._places[place]
            if pos and not same_id(wanted(pos), replies.integer(ids[place])):
                found.append(pos)
            else:
                self._right[place] = ids[place]
        return found

    def _place(self, pos: Pos) -> int:
        return (pos[1] - self._low) * self._width + pos[0] - self._left


class Audit:
    def __init__(self, origin: Pos, cells: Iterable[Pos]) -> None:
        by_depth = defaultdict(list)
        for pos in cells:
            by_depth[pos[2]].append(pos)
        self._slices = {z: Slice(origin, some) for z, some in by_depth.items()}
        self._rounds = count()

    def changed(self, pos: Pos) -> None:
        self._slices[pos[2]].changed(pos)

    def ask(
        self, frame: Frame, wanted: Callable[[Pos], int], suspect: Callable[[list[Pos]], None]
    ) -> None:
        turn, slices = next(self._rounds) % ROUNDS, self._slices.values()

        def compare(answers: list[bytes]) -> None:
            for each, answer in zip(slices, answers, strict=True):
                suspect(each.wrong(answer, wanted) + each.cells[turn::ROUNDS])

        frame.asks.append(ask([each.question for each in slices], compare))
