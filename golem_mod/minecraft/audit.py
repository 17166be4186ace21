"""A cheap look at cells that should not have changed."""

from collections.abc import Callable, Container, Iterable
from itertools import compress, count
from operator import ne

from golem_mod.minecraft import replies
from golem_mod.minecraft.blocks import Pos
from golem_mod.minecraft.boxes import Box, cover
from golem_mod.minecraft.frame import Ask, ask
from golem_mod.minecraft.reading import Ids, box_question, ids_in


class Audit:
    """It reads boxes that hold the `cells`, and passes them all on. After that it passes on
    whatever is `ours` in the boxes, and reads otherwise than last time or was written since."""

    def __init__(
        self, origin: Pos, cells: Iterable[Pos], ours: Container[Pos], then: Callable[[Ids], None]
    ) -> None:
        self._ours, self._then = ours, then
        parts = cover(cells)
        self._boxes = [part.box for part in parts]
        self._unseen = dict(parts)
        self._questions = [box_question(origin, box) for box in self._boxes]
        self._answers = [b""] * len(self._boxes)
        self._written: set[Pos] = set()

    def ask(self) -> Ask:
        return ask(self._questions, self._see)

    def wrote(self, cells: Iterable[Pos]) -> None:
        self._written.update(cells)

    def _see(self, answers: list[bytes]) -> None:
        found: Ids = []
        for box, answer, before in zip(self._boxes, answers, self._answers, strict=True):
            found += self._news(box, answer, before)
        self._answers, self._written, self._unseen = answers, set(), {}
        if found:
            self._then(found)

    def _news(self, box: Box, answer: bytes, before: bytes) -> Ids:
        news = set(box.among(self._written) if before else self._unseen[box])
        if answer == before and not news:
            return []
        ids = replies.ids(answer, box.volume)
        if before:
            changed = compress(count(), map(ne, ids, before.split(b",")))
            news.update(map(box.cell_at, changed))
        return ids_in(box, ids, [pos for pos in news if pos in self._ours])
