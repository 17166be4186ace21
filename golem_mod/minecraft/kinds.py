"""Every difference between the servers that speak the Pi API."""

import re
import unicodedata
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property

from golem_mod.minecraft.blocks import Block, Cell
from golem_mod.minecraft.palettes import JAVA_PALETTE, LAB_PALETTE, LEVERS, PI_PALETTE

# Commands that only some servers know come first: who answers them, and how, tells them apart.
PROBE = (
    b"world.getSeed()\nfoo()\napi.version()\nworld.getNode(0,0,0)\n"
    b"world.getBlock(0,0,0)\nworld.getBlockWithData(0,0,0)\n"
)
_JAM_VERSION = re.compile(rb"raspberryjammod,.*", re.IGNORECASE)
_NODE = re.compile(rb"(?:air|ignore|\w+:\w+),\d+")
# What would otherwise be lost along with the accents.
_PLAIN_TEXT = str.maketrans(
    dict.fromkeys("“”„«»", '"')
    | {"\u2019": "'", "–": "-", "×": "x", "≈": "~", "★": "*", "☆": ".", "▲": "^", "▼": "v"}
    | {"ß": "ss", "œ": "oe", "Œ": "OE"}
)
_LOW_QUOTE = "\u201a"  # it looks like a comma


@dataclass(frozen=True, eq=False)
class Kind:
    name: str
    palette: Mapping[str, Block]
    burst: int  # the most lines to send at once
    levers: bool = False  # without them, controls are hit with a sword
    signs: bool = False
    names: bool = False  # of players
    chat_events: bool = False
    unicode: bool = False
    boxes: bool = False  # answers getBlocks, ordered y, x, z
    fills: bool = True  # setBlocks can be relied on
    lists: bool = False  # one line can set any cells to the same block
    nodes: bool = False  # its ids are guesses, and only its own names for blocks are sure
    absolute: bool = False  # tells a player's place in Minecraft's own coordinates
    primed: bool = False  # drops lines until its queues have grown to the size of a burst
    own: bool = False  # the world is ours, and ends when we do

    @cached_property
    def plain_blocks(self) -> Mapping[Cell | None, Block]:
        """The palette without its levers."""
        return {name: block for name, block in self.palette.items() if name not in LEVERS}

    def text(self, words: str) -> str:
        """Words as one line of a command. A line break would stop the plugin for everyone."""
        if not self.unicode:
            words = re.sub("§.", "", words).translate(_PLAIN_TEXT)
            words = unicodedata.normalize("NFKD", words).encode("ascii", "ignore").decode()
        if words.isprintable():
            return words
        return "".join(letter if letter.isprintable() else " " for letter in words)

    def sign_line(self, words: str) -> str:
        """A comma would start a new line, and an empty line would keep its old text."""
        return self.text(words).replace(",", _LOW_QUOTE if self.unicode else ";") or " "


JUICE = Kind(
    "RaspberryJuice",
    JAVA_PALETTE,
    burst=6000,  # it runs 9,000 a tick
    levers=True,
    signs=True,
    names=True,
    chat_events=True,
    unicode=True,
    boxes=True,
    absolute=True,
    primed=True,
)
# It answers as RaspberryJuice does, so only whoever started it can know that it is this.
OWN_LAB = replace(JUICE, name="Craft Lab", palette=LAB_PALETTE, lists=True, primed=False, own=True)
JAM = replace(JUICE, name="RaspberryJamMod", signs=False, absolute=False, primed=False)
# Pi Edition runs 32 lines a tick, and a hit waits for the burst before it.
PI = Kind("Minecraft: Pi Edition", PI_PALETTE, burst=240)
REBORN = replace(PI, name="Minecraft Pi Reborn", signs=True, names=True, chat_events=True)
LUANTI = replace(PI, name="Minetest (Luanti)", fills=False, nodes=True)


def is_known_reply(line: bytes) -> bool:
    """Whether one of these servers might give it to PROBE."""
    is_number = line.lstrip(b"-").isdigit()
    return line == b"Fail" or is_number or bool(_NODE.fullmatch(line) or _JAM_VERSION.match(line))


def kind_of(replies: list[bytes]) -> Kind:
    """The server that gave these replies to PROBE."""
    if any(map(_JAM_VERSION.match, replies)):
        return JAM
    if any(map(_NODE.fullmatch, replies)):
        return LUANTI
    if b"Fail" not in replies:
        return PI
    return JUICE if replies[0] == b"Fail" else REBORN
