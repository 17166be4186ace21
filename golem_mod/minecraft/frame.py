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
    return Ask("".join([f"{line}\n" for line in questions]).encode(), len(questions), then)


def block_questions(origin: Pos, cells: Iterable[Pos]) -> list[str]:
    x, y, z = origin
    return [f"world.getBlockWithData({x + a},{y + b},{z + c})" for a, b, c in cells]


class Frame:
    def __init__(self, room: int = 0) -> None:
        self.writes: list[str] = []
        self.asks: list[Ask] = []
        self.room = room  # lines left for work that can wait, such as building
        self.on_hits: Callable[[list[BlockEvent]], None] | None = None

    @property
    def mc(self) -> Minecraft:
        """mcpi's commands, with this frame as their connection."""
        return Minecraft(self)

    def send(self, command: bytes, *data: object) -> None:
        self.writes.append((b"%s(%s)" % (command, flatten_parameters_to_bytestring(data))).decode())
