"""Turning what the levers read into flips."""

from collections.abc import Callable, Mapping

from golem_mod.minecraft import replies
from golem_mod.minecraft.blocks import LEVER, LEVER_ON, Pos, add
from golem_mod.minecraft.frame import Frame, ask, block_questions

# A sword's hit on a lever's wall block, its sign or the sign's wall block works the lever too.
_AROUND = ((0, 0, 1), (0, -1, 0), (0, -1, 1))


class Levers:
    """One station's controls. A hand raises no event, so a flip is a change between two reads."""

    def __init__(self, origin: Pos, on_flip: Callable[[str], None]) -> None:
        self._origin, self._on_flip = origin, on_flip
        self._controls: Mapping[str, Pos] = {}
        self._on: dict[Pos, bool] = {}
        self._last: list[bytes] = []
        self._ask = ask([], self._see)

    def watch(self, controls: Mapping[str, Pos]) -> None:
        if controls is not self._controls:
            self._controls, self._last = controls, []
            cells = set(controls.values())
            self._on = {pos: on for pos, on in self._on.items() if pos in cells}
            self._ask = ask(
                block_questions(self._origin, controls.values()),
                lambda answers: self._see(answers) if controls is self._controls else None,
            )

    def poll(self, frame: Frame) -> None:
        frame.asks.append(self._ask)

    def forget(self) -> None:
        """Take the levers as they stand at the next read."""
        self._on, self._last = {}, []

    def placed(self, pos: Pos) -> None:
        """A new lever is off, whatever the one before it was."""
        self._on[pos], self._last = False, []

    def hit(self, pos: Pos, real_levers: bool) -> str | None:
        """The control that a sword hit. A real lever also moves, and is counted by that."""
        names = {add(self._origin, cell): name for name, cell in self._controls.items()}
        if pos in names:
            return None if real_levers else names[pos]
        cells = [add(pos, step) for step in _AROUND]
        return next((names[cell] for cell in cells if cell in names), None)

    def _see(self, answers: list[bytes]) -> None:
        if answers == self._last:
            return
        blocks = [replies.block(answer) for answer in answers]
        self._last, flipped = answers, []
        for (name, pos), (id, data) in zip(self._controls.items(), blocks, strict=True):
            on = id == LEVER and bool(data & LEVER_ON)
            if id == LEVER and self._on.get(pos, on) != on:
                flipped.append(name)
            self._on[pos] = on
        for name in flipped:
            self._on_flip(name)
