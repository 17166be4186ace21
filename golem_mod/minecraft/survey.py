"""Finding clear ground. A station is set on top of whatever is there, and never dug in."""

from collections.abc import Iterator
from itertools import count, islice, product
from math import hypot
from typing import NamedTuple

from golem_mod.minecraft import replies
from golem_mod.minecraft.blocks import (
    GROUND,
    PLAIN,
    PRECIOUS,
    TALL_PLANT,
    UNDERGROWTH,
    UNLOADED,
    WILD,
    Pos,
    add,
)
from golem_mod.minecraft.link import Link
from golem_mod.minecraft.reading import read_blocks
from golem_mod.minecraft.replies import Point
from golem_mod.minecraft.site import EAST, NORTH, SOUTH, STAIRS, TOP, WEST

Column = tuple[int, int]
Heights = dict[Column, int]

SPACING = (40, 52)
LEVEL = 6  # the most that good ground rises and falls
SPARE_PLACES = 24  # to look at before settling for a poor one
AT_ONCE = 16
_XS, _ZS = range(WEST, EAST + 1), range(NORTH, SOUTH + 1)
_WORLD_EDGE = 95  # Pi Edition's invisible bedrock
_UNSEEN = -3  # in place of an id, for a block that reads as air
_MAP_BLOCK = 16  # Luanti loads its land in cubes of this size


class Place(NamedTuple):
    faults: tuple[bool, ...]  # the worst first, so that places sort from best to worst
    origin: Pos
    steps: int


def _grid() -> Iterator[Column]:
    """Rings around the spawn, which itself stays free."""
    for ring in count(1):
        cells = product(range(-ring, ring + 1), repeat=2)
        edge = [(i * SPACING[0], j * SPACING[1]) for i, j in cells if max(abs(i), abs(j)) == ring]
        yield from sorted(edge, key=lambda column: hypot(*column))


def square(pos: Point) -> Column:
    """The square of the grid that a position is in. Each holds at most one site."""
    return int((pos[0] - WEST + 1) // SPACING[0]), int((pos[2] - NORTH + 1) // SPACING[1])


async def find_places(link: Link, wanted: int, taken: set[Column]) -> list[Place]:
    """The best places. There are too few only where Luanti has not loaded enough land."""
    free = islice((c for c in _grid() if c not in taken), wanted + wanted // 2 + SPARE_PLACES)
    places: list[Place] = []
    while (short := wanted - sum(not any(place.faults) for place in places)) > 0:
        centres = list(islice(free, min(AT_ONCE, max(short, len(places) // 2))))
        if not centres:
            break
        if link.kind.nodes:
            centres = [centre for centre in centres if await _has_land(link, centre)]
        for place in await _look(link, centres):
            if not link.kind.nodes or await _is_loaded(link, place):
                places.append(place)
    return sorted(places, key=lambda place: place.faults)[:wanted]


async def _has_land(link: Link, centre: Column) -> bool:
    [heights] = await _heights(link, [centre], [(0, 0)])
    top = centre[0], heights[0, 0], centre[1]
    return (UNLOADED, 0) not in await read_blocks(link, top, [(0, 0, 0)])


async def _is_loaded(link: Link, place: Place) -> bool:
    """What is not loaded could hold anything, so it could not be put back."""
    spans = (WEST, EAST), (-1 - place.steps, TOP), (NORTH, SOUTH)
    xs, ys, zs = ([*range(low, high, _MAP_BLOCK), high] for low, high in spans)
    return (UNLOADED, 0) not in await read_blocks(link, place.origin, product(xs, ys, zs))


async def _look(link: Link, centres: list[Column]) -> list[Place]:
    gap = 7 if link.kind.boxes else 4
    heights = await _heights(link, centres, list(product(_XS[::gap], _ZS[::gap])))
    read = _read_boxes if link.kind.boxes else _read_tops
    floors = await read(link, centres, heights)
    origins = [(x, floor + 1, z) for (x, z), (floor, _) in zip(centres, floors, strict=True)]
    slopes = await _heights(link, centres, [column for row in STAIRS for column in row])
    steps = [(x, -2 - n, z) for n, row in enumerate(STAIRS) for x, z in row]
    found = iter(await read_blocks(link, (0, 0, 0), [add(a, b) for a in origins for b in steps]))
    places = []
    for origin, sampled, slope, (_, ids) in zip(origins, heights, slopes, floors, strict=True):
        rows = [{next(found)[0] for _ in row} for row in STAIRS]
        length, walkable = _stairs(origin[1], slope, rows, _UNSEEN in ids)
        drop = origin[1] - min(sampled.values())
        faults = (
            bool(ids & PRECIOUS),
            not ids <= WILD | {TALL_PLANT},
            drop > 3 * LEVEL,
            not walkable,
            drop > LEVEL,
        )
        places.append(Place(faults, origin, length))
    return places


def _stairs(level: int, slope: Heights, rows: list[set[int]], unseen: bool) -> tuple[int, bool]:
    """How many steps fit, and whether they end on the ground rather than in water or a tree."""
    for n, (columns, ids) in enumerate(zip(STAIRS, rows, strict=True)):
        y, height = level - 2 - n, max(slope[column] for column in columns)
        # A height may count the undergrowth, and a step may take its place.
        first_air = height + 1 if unseen else height
        if ids - UNDERGROWTH - {0} or (ids == {0} and y < first_air):
            return n, bool(ids & GROUND) and height <= y + 3
    return len(STAIRS), False


async def _heights(link: Link, centres: list[Column], columns: list[Column]) -> list[Heights]:
    questions = [f"world.getHeight({x + a},{z + b})" for x, z in centres for a, b in columns]
    found = map(replies.height, await link.ask(questions))
    return [{column: next(found) for column in columns} for _ in centres]


async def _read_boxes(
    link: Link, centres: list[Column], heights: list[Heights]
) -> list[tuple[int, set[int]]]:
    """The height for each place's floor, and the ids of everything on it."""
    highs = [max(sampled.values()) for sampled in heights]
    lows = [max(min(each.values()), high - 24) for each, high in zip(heights, highs, strict=True)]
    spans = [range(low - 1, high + TOP + 2) for low, high in zip(lows, highs, strict=True)]
    boxes = await link.ask(
        [
            f"world.getBlocks({x + WEST},{ys[0]},{z + NORTH},{x + EAST},{ys[-1]},{z + SOUTH})"
            for (x, z), ys in zip(centres, spans, strict=True)
        ]
    )
    area, results = len(_XS) * len(_ZS), []
    for centre, sampled, ys, box in zip(centres, heights, spans, boxes, strict=True):
        cells = replies.ids(box, area * len(ys))
        slabs = {y: cells[n * area : (n + 1) * area] for n, y in enumerate(ys)}
        layers = {y: set(map(replies.integer, set(slab))) for y, slab in slabs.items()}
        top = max((y for y in ys if layers[y] != {0}), default=ys[0])
        floor, ids = top if layers[top] <= PLAIN else top + 1, set().union(*layers.values())
        # From 1.13 a height is that of the top block, and the newer blocks read as air.
        if any(_id_at(slabs, column, y) in PLAIN - {0} for column, y in sampled.items()):
            [every] = await _heights(link, [centre], list(product(_XS, _ZS)))
            if unseen := [y for column, y in every.items() if _id_at(slabs, column, y) == 0]:
                floor, ids = max(floor, max(unseen) + 1), ids | {_UNSEEN}
        results.append((floor, ids))
    return results


def _id_at(slabs: dict[int, list[bytes]], column: Column, y: int) -> int:
    place = (column[0] - WEST) * len(_ZS) + column[1] - NORTH
    return int(slabs[y][place]) if y in slabs else 0


async def _read_tops(
    link: Link, centres: list[Column], heights: list[Heights]
) -> list[tuple[int, set[int]]]:
    """The same from each column's top block, for a server that cannot read a box."""
    results = []
    for (x, z), sampled in zip(centres, heights, strict=True):
        tops = [(a, y - below, b) for (a, b), y in sampled.items() for below in (0, 1)]
        ids = [id for id, _ in await read_blocks(link, (x, 0, z), tops)]
        # Past Pi Edition's edge there is no world.
        blind = _WORLD_EDGE in ids or (0, 0) in zip(ids[::2], ids[1::2], strict=True)
        # Luanti's height is that of the top block, which may be one that cannot be put back.
        floor = max(sampled.values()) + (1 if link.kind.nodes else 0)
        results.append((floor, {*ids, *(PRECIOUS if blind else ())}))
    return results
