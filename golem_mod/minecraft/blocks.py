"""Block ids, and the names that scenes use for them."""

from collections.abc import Mapping

from mcpi import block

Pos = tuple[int, int, int]
Block = tuple[int, int]  # id and data
Sign = tuple[str, ...]  # its lines
Cell = str | Sign  # a block's name, or a wall sign that faces south
Layer = Mapping[Pos, Cell]

AIR: Block = (block.AIR.id, 0)
WOOL, SIGN = block.WOOL.id, block.SIGN_WALL.id
LEVER, LAMP, LIT_LAMP = 69, 123, 124
LEVER_ON = 8
FACING_SOUTH = 3  # for both a lever and a wall sign

COLOURS = (
    *("white", "orange", "magenta", "light-blue", "yellow", "lime", "pink", "gray"),
    *("silver", "cyan", "purple", "blue", "brown", "green", "red", "black"),
)
# Red, blue and cyan wool do not read back from Luanti. No console may get one colour twice.
WOOL_STAND_INS = {"red": "pink", "blue": "purple", "cyan": "light-blue"}

_EVERYWHERE: dict[str, Block] = {
    "air": AIR,
    "glass": (block.GLASS.id, 0),
    "gold": (block.GOLD_BLOCK.id, 0),
    "iron": (block.IRON_BLOCK.id, 0),
    "diamond": (block.DIAMOND_BLOCK.id, 0),
    "glowstone": (block.GLOWSTONE_BLOCK.id, 0),
    **{f"{colour}-wool": (WOOL, data) for data, colour in enumerate(COLOURS)},
}

JAVA_PALETTE: dict[str, Block] = {
    **_EVERYWHERE,
    **{colour: (251, data) for data, colour in enumerate(COLOURS)},
    **{f"{colour}-lever": (LEVER, FACING_SOUTH) for colour in COLOURS},
    "crystal": (95, COLOURS.index("purple")),
    "bricks": (block.STONE_BRICK.id, 0),
    "quartz": (155, 0),
    "redstone": (152, 0),
    "sea-lantern": (169, 0),
    "lamp": (LAMP, 0),
    "lit-lamp": (LIT_LAMP, 0),
}

_WOOLS = {colour: _EVERYWHERE[f"{WOOL_STAND_INS.get(colour, colour)}-wool"] for colour in COLOURS}
PI_PALETTE: dict[str, Block] = {
    **_EVERYWHERE,
    **_WOOLS,
    **{f"{colour}-lever": wool for colour, wool in _WOOLS.items()},
    "crystal": _WOOLS["purple"],
    "bricks": _WOOLS["silver"],
    "quartz": _WOOLS["white"],
    "redstone": _WOOLS["red"],
    "sea-lantern": _EVERYWHERE["diamond"],
    "lamp": _WOOLS["brown"],
    "lit-lamp": _EVERYWHERE["glowstone"],
}

# Whole cubes that can be swapped and put back without their neighbours noticing.
PLAIN = frozenset({0, 1, 2, 3, 7, 12, 13, 24})
# What a player can stand on in the wild: those, and ores, ice, snow and clay.
GROUND = PLAIN - {0} | {14, 15, 16, 21, 79, 80, 82, 110, 159, 172, 174, 179}
UNDERGROWTH = frozenset({31, 32, 37, 38, 39, 40, 78})  # grass, flowers and a dusting of snow
# All that grows or lies about by itself, with water, trees and the bigger plants.
WILD = PLAIN | GROUND | UNDERGROWTH
WILD |= {8, 9, 17, 18, 81, 83, 86, 99, 100, 103, 106, 111, 127, 161, 162}
TALL_PLANT = 175  # wild too, but its halves cannot be put back one at a time
# These hold something that the API cannot read (items, text, a pattern), or are half of a pair.
PRECIOUS = frozenset(
    {23, 25, 26, 52, 54, 61, 62, 63, 64, 68, 71, 84, 116, 117, 130, 137, 138, 140, 144, 146}
    | {154, 158, 176, 177, *range(193, 198), 209, 210, 211, *range(219, 235), 255}
)


def add(a: Pos, b: Pos) -> Pos:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def same_id(wanted: int, found: int) -> bool:
    """On Spigot 1.13 and later a lit lamp reads as unlit. Its redstone block is checked instead."""
    return wanted == found or (wanted in (LAMP, LIT_LAMP) and found in (LAMP, LIT_LAMP))


def same(wanted: Block, found: Block) -> bool:
    if wanted[0] == LEVER:
        return wanted == (found[0], found[1] & ~LEVER_ON)
    return same_id(wanted[0], found[0]) and wanted[1] == found[1]
