"""When the world need not be read to know what it holds."""

from collections.abc import Iterable

from golem_mod.minecraft import replies
from golem_mod.minecraft.frame import Frame, ask
from golem_mod.minecraft.plot import Plot

QUESTION = "lab.getOtherWriters()"


class Trust:
    """Our own Craft Lab loses no lines, and its players cannot break a block. So what was sent is
    what is there, until it tells us that another program has written to it."""

    def __init__(self, in_lab: bool) -> None:
        self._holds = in_lab
        self._ask = ask([QUESTION], self._see)

    def work(self, frame: Frame, plots: Iterable[Plot]) -> None:
        if self._holds:
            frame.asks.append(self._ask)
        for plot in plots:
            plot.ledger.is_trusted = self._holds

    def _see(self, answers: list[bytes]) -> None:
        self._holds = replies.integer(answers[0]) == 0
