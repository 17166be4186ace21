"""One tick's writes and questions, gathered to be sent together."""

from collections.abc import Callable, Iterable
from typing import NamedTuple

from mcpi.event import BlockEvent
from mcpi.minecraft import Minecraft
from mcpi.util import flatten_parameters_to_bytestring

from golem_mod.minecraft.blocks import Pos


class Ask(NamedTuple):
    """Questions that belong together. `then` gets all their replies, or is not called."""

    request: bytes
    lines: int
    then: Callable[[list[bytes]], None]


def ask(questions: list[str], then: Callable[[list[bytes]], None]) -> Ask:
    return Ask("\n".join([*questions, ""]).encode(), len(questions), then)


def block_questions(origin: Pos, cells: Iterable[Pos], verb: str = "getBlockWithData") -> list[str]:
    x, y, z = origin
    return [f"world.{verb}({x + a},{y + b},{z + c})" for a, b, c in cells]


class Frame:
    def __init__(self) -> None:
        self.writes: list[str] = []
        self.asks: list[Ask] = []
        self.on_hits: Callable[[list[BlockEvent]], None] | None = None

    @property
    def lines(self) -> int:
        """Each question is asked twice."""
        return len(self.writes) + 2 * sum([each.lines for each in self.asks])

    @property
    def mc(self) -> Minecraft:
        """mcpi's commands, with this frame as their connection."""
        return Minecraft(self)

    def send(self, command: bytes, *data: object) -> None:
        self.writes.append((b"%s(%s)" % (command, flatten_parameters_to_bytestring(data))).decode())


class Budget:
    """The lines that a frame has for one sort of work."""

    def __init__(self, lines: int) -> None:
        self.whole = self.left = lines

    def has(self, lines: int) -> bool:
        """A job that is too big for any frame may have one to itself."""
        return lines <= self.left or self.left == self.whole

    def end_if_begun(self) -> None:
        if self.left < self.whole:
            self.left = min(self.left, 0)


class Allowance(NamedTuple):
    """What the plots may put into one frame, between them."""

    turn: Budget  # for building and checking
    small: Budget  # for small changes
    due: float  # building and checking are left out unless they have been waiting since then
    hurry: bool  # nobody is playing yet
