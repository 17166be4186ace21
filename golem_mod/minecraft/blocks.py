"""Block ids, and what the writer has to know about each."""

from collections.abc import Mapping

Pos = tuple[int, int, int]
Block = tuple[int, int]  # id and data
Sign = tuple[str, ...]  # its lines
Cell = str | Sign  # a block's name, or a wall sign that faces south
Layer = Mapping[Pos, Cell]
NOTHING: Layer = {}

AIR: Block = (0, 0)
LEAVES, WOOL, SIGN, LEVER, FENCE, LAMP, LIT_LAMP, REDSTONE = 18, 35, 68, 69, 85, 123, 124, 152
UNKNOWN, UNLOADED = -1, -2  # in place of an id, where the server has none to give
LEVER_ON = 8
FACING_SOUTH = 3  # for both a lever and a wall sign
ON_THE_FLOOR = 5  # a lever that swings north and south
OUR_SIGN: Block = (SIGN, FACING_SOUTH)
_CHECK_DECAY = 8  # Minecraft sets this in any leaves whose neighbour goes

COLOURS = (
    *("white", "orange", "magenta", "light-blue", "yellow", "lime", "pink", "gray"),
    *("silver", "cyan", "purple", "blue", "brown", "green", "red", "black"),
)
# Red, blue and cyan wool do not read back from Luanti. No console may get one colour twice.
WOOL_STAND_INS = {"red": "pink", "blue": "purple", "cyan": "light-blue"}

# Whole cubes that can be swapped and put back without their neighbours noticing.
PLAIN = frozenset({0, 1, 2, 3, 7, 12, 13, 24})
# What a player can stand on in the wild: those, and ores, ice, snow and clay.
GROUND = PLAIN - {0} | {14, 15, 16, 21, 79, 80, 82, 110, 159, 172, 174, 179}
UNDERGROWTH = frozenset({31, 32, 37, 38, 39, 40, 78})  # grass, flowers and a dusting of snow
WATER, LAVA, FIRE = frozenset({8, 9}), frozenset({10, 11}), 51
LIQUIDS = WATER | LAVA
TREES = frozenset({17, 18, 99, 100, 161, 162})  # and huge mushrooms
# All that grows or lies about by itself, with the bigger plants.
WILD = PLAIN | GROUND | UNDERGROWTH | WATER | TREES | {81, 83, 86, 103, 106, 111, 127}
TALL_PLANT = 175  # wild too, but its halves cannot be put back one at a time
# These hold something that the API cannot read (items, text, a pattern), or are half of a pair.
PRECIOUS = frozenset(
    {23, 25, 26, 52, 54, 61, 62, 63, 64, 68, 71, 84, 116, 117, 130, 137, 138, 140, 144, 146}
    | {154, 158, 176, 177, *range(193, 198), 209, 210, 211, *range(219, 235), 255}
    | {UNKNOWN, UNLOADED}
)
# Their data is always 0, so a box of ids says all there is to know.
DATALESS = frozenset(
    {0, 2, 4, 7, 13, 20, 41, 42, 45, 47, 48, 57, 80, 82, FENCE, 89, LAMP, LIT_LAMP, REDSTONE, 169}
)

# A player walks through these: plants, torches, rails, signs, carpets and the like.
PASSABLE = frozenset(
    {0, 6, 27, 28, 30, 50, FIRE, 55, 59, 63, 65, 66, SIGN, LEVER, 70, 72, 75, 76, 77, 83, 90}
    | {104, 105, 106, 115, 131, 132, 141, 142, 143, 147, 148, 157, 171, TALL_PLANT, 176, 177, 207}
    | UNDERGROWTH
    | LIQUIDS
)
RAILS = frozenset({FENCE, 113, 139, *range(188, 193)})  # too high to jump
DOORS = frozenset({64, 71, 96, 107, 167, *range(183, 188), *range(193, 198)})  # with gates
CLIMBABLE = WATER | {65, 106}
HARMFUL = LAVA | {FIRE, 81, 213}  # with cactus and magma
# Common whole cubes. A head that is in one of them is not just leaning on it.
CUBES = GROUND | {4, 5, 17, 20, WOOL, 41, 42, 45, 46, 47, 48, 49, 57, 89, 95, 98, 155, 170, 251}


def add(a: Pos, b: Pos) -> Pos:
    return a[0] + b[0], a[1] + b[1], a[2] + b[2]


def minus(a: Pos, b: Pos) -> Pos:
    return a[0] - b[0], a[1] - b[1], a[2] - b[2]


def height(id: int) -> float:
    """How much of its cell a block bars to a player, counting from the bottom."""
    if id in PASSABLE:
        return 0
    return 1.5 if id in RAILS else 1


def same_id(wanted: int, found: int) -> bool:
    """On Spigot 1.13 and later a lit lamp reads as unlit. Its redstone block is checked instead."""
    return wanted == found or (wanted in (LAMP, LIT_LAMP) and found in (LAMP, LIT_LAMP))


def same(wanted: Block, found: Block) -> bool:
    """Whether a block that was read will do. Any lever will."""
    if wanted[0] == found[0] == LEAVES:
        return wanted[1] | _CHECK_DECAY == found[1] | _CHECK_DECAY
    return same_id(wanted[0], found[0]) and (wanted[1] == found[1] or wanted[0] == LEVER)
