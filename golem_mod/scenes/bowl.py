"""The loss over k and m as a bowl to walk in. East is more k, and south is more m.

The ravine then runs from the console's floor to the lookout.
"""

from functools import lru_cache
from itertools import pairwise, product
from math import log

from golem_mod.gradient import Weights
from golem_mod.lessons.line import Line, Table, line
from golem_mod.lessons.two_knobs import LineState
from golem_mod.minecraft.blocks import Layer
from golem_mod.minecraft.players import Spot
from golem_mod.scenes.blueprints import Cells, part

Column = tuple[int, int]

XS, ZS = range(-12, 13), range(6, 23)
RINGS = ("purple", "blue", "light-blue", "lime", "yellow", "orange", "red", "magenta")
LOOKOUT = Spot((0.5, 7.0, 23.3), pitch=23)
LEVERS = {"auto@bowl": (-2, 7, 24), "home": (2, 7, 24)}


def draw(state: LineState) -> tuple[Layer, Layer]:
    problem = line(state.table)
    path = [_column(problem, point.weights) for point in state.trail]
    visited = {path[-1]}
    for (x, z), (to_x, to_z) in pairwise(path if state.outcome != "diverged" else path[:2]):
        count = max(abs(to_x - x), abs(to_z - z))
        for n in range(count):
            visited.add((round(x + (to_x - x) * n / count), round(z + (to_z - z) * n / count)))
    return _bowl(state.table), _trail(state.table, frozenset(visited), path[-1])


def _column(problem: Line, weights: Weights) -> Column:
    """The nearest place in the bowl."""
    k, m = (
        max(0, min(1, (weight - low) / (high - low)))
        for weight, (low, high) in zip(weights, problem.ranges, strict=True)
    )
    return XS[round(k * (len(XS) - 1))], ZS[round(m * (len(ZS) - 1))]


@lru_cache(maxsize=64)
def losses(table: Table | None) -> dict[Column, float]:
    problem = line(table)
    (k_low, k_high), (m_low, m_high) = problem.ranges
    ks = {x: k_low + (k_high - k_low) * n / (len(XS) - 1) for n, x in enumerate(XS)}
    ms = {z: m_low + (m_high - m_low) * n / (len(ZS) - 1) for n, z in enumerate(ZS)}
    return {(x, z): problem.at((ks[x], ms[z])).loss for x, z in product(XS, ZS)}


@lru_cache(maxsize=64)
def heights(table: Table | None) -> dict[Column, int]:
    """The loss on a log scale, then lowered wherever a step would be too high to climb."""
    loss = losses(table)
    least, most = min(loss.values()), max(loss.values())
    unit = (most - least) / 400
    scale = (len(RINGS) - 1) / log(401)
    found = {column: round(scale * log(1 + (each - least) / unit)) for column, each in loss.items()}
    for level in range(len(RINGS)):
        for x, z in [column for column, height in found.items() if height == level]:
            for near in found.keys() & {(x - 1, z), (x + 1, z), (x, z - 1), (x, z + 1)}:
                found[near] = min(found[near], level + 1)
    return found


@lru_cache(maxsize=64)
def _bowl(table: Table | None) -> Layer:
    height, cells = heights(table), part("lookout")
    for (x, z), top in height.items():
        rim = x in (XS[0], XS[-1]) or z in (ZS[0], ZS[-1])
        cells |= {(x, y - 1, z): RINGS[y] for y in range(0 if rim else max(0, top - 1), top + 1)}
    x, z = min(height, key=losses(table).__getitem__)
    return cells | {(x, -1, z): "gold"} | _way_out(height)


def _way_out(height: dict[Column, int]) -> Cells:
    """Steps from the lowest place on the north rim, down to the console's floor."""
    door = min(XS, key=lambda x: (height[x, ZS[0]], abs(x)))
    top = height[door, ZS[0]]
    columns = [(x, top - 1 - max(0, abs(x - door) - 1)) for x in range(door - top, door + top + 1)]
    return {(x, y, ZS[0] - 1): "quartz" for x, high in columns for y in range(high)}


@lru_cache(maxsize=128)
def _trail(table: Table | None, visited: frozenset[Column], marker: Column) -> Layer:
    height = heights(table)
    cells: Cells = {(x, height[x, z] - 1, z): "glowstone" for x, z in visited}
    return cells | {(marker[0], height[marker] - 1, marker[1]): "sea-lantern"}
