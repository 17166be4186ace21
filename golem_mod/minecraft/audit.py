"""A cheap look at a whole station: one box of ids for each slice of it."""

from collections import defaultdict
from collections.abc import Callable, Iterable
from itertools import count

from golem_mod.minecraft import replies
from golem_mod.minecraft.blocks import Pos, same_id
from golem_mod.minecraft.frame import Frame, ask

ROUNDS = 32  # a box has no colours, so each round also suspects this share of the cells


class Audit:
    def __init__(self, origin: Pos, cells: Iterable[Pos]) -> None:
        slices = defaultdict(list)
        for pos in cells:
            slices[pos[2]].append(pos)
        self._rounds = count()
        self._questions: list[str] = []
        self._boxes: list[tuple[int, list[Pos], list[int]]] = []
        x, y, z = origin
        for depth, some in slices.items():
            left, low = min(pos[0] for pos in some), min(pos[1] for pos in some)
            right, high = max(pos[0] for pos in some), max(pos[1] for pos in some)
            right += (right - left + 1) % 2  # an odd volume could pass for one of the link's marks
            corners = x + left, y + low, z + depth, x + right, y + high, z + depth
            self._questions.append(f"world.getBlocks({','.join(map(str, corners))})")
            width = right - left + 1
            places = [(pos[1] - low) * width + pos[0] - left for pos in some]
            self._boxes.append((width * (high - low + 1), some, places))

    def ask(
        self, frame: Frame, wanted: Callable[[Pos], int], suspect: Callable[[list[Pos]], None]
    ) -> None:
        turn = next(self._rounds) % ROUNDS

        def compare(answers: list[bytes]) -> None:
            for (volume, cells, places), answer in zip(self._boxes, answers, strict=True):
                ids = replies.ids(answer, volume)
                number = {id: replies.integer(id) for id in set(ids)}
                found = zip(cells, [number[ids[place]] for place in places], strict=True)
                suspect([pos for pos, id in found if not same_id(wanted(pos), id)])
                suspect(cells[turn::ROUNDS])

        frame.asks.append(ask(self._questions, compare))
