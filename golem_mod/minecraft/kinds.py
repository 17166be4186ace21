"""Every difference between the servers that speak the Pi API."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace

from golem_mod.minecraft.blocks import JAVA_PALETTE, PI_PALETTE, Block

# Unknown commands come first: who answers them, and how, tells the servers apart.
PROBE = b"world.getSeed()\nfoo()\nfoo()\nworld.getBlock(0,0,0)\nworld.getBlockWithData(0,0,0)\n"
_PLAIN_TEXT = str.maketrans({"“": '"', "”": '"', "▲": "^", "▼": "v"})


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    palette: Mapping[str, Block]
    burst: int  # the most lines to send at once
    levers: bool = False  # without them, controls are hit with a sword
    signs: bool = False
    chat_events: bool = False
    unicode: bool = False
    boxes: bool = False  # answers getBlocks, ordered y, x, z
    primed: bool = False  # drops lines until its queues have grown to the size of a burst

    def text(self, words: str) -> str:
        """Words as one line of a command. A line break would stop the plugin for everyone."""
        if not self.unicode:
            words = re.sub("§.", "", words).translate(_PLAIN_TEXT)
            words = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode()
        return "".join(letter if letter.isprintable() else " " for letter in words)


JUICE = Kind(
    "RaspberryJuice",
    JAVA_PALETTE,
    burst=6000,  # it runs 9,000 a tick
    levers=True,
    signs=True,
    chat_events=True,
    unicode=True,
    boxes=True,
    primed=True,
)
# Pi Edition runs 32 lines a tick, and a hit waits for the burst before it.
PI = Kind("Minecraft: Pi Edition or Luanti", PI_PALETTE, burst=240)
REBORN = replace(PI, name="Minecraft Pi Reborn", signs=True, chat_events=True)


def kind_of(replies: list[bytes]) -> Kind:
    """The server that gave these replies to PROBE."""
    if b"Fail" not in replies:
        return PI
    return JUICE if replies[0] == b"Fail" else REBORN
