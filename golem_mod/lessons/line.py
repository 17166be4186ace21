"""Fitting y = k * x + m, to the lesson's five points or to a class's own table."""

from dataclasses import dataclass
from functools import lru_cache
from math import fsum, hypot, sqrt
from typing import TYPE_CHECKING

from golem_mod.gradient import Weights
from golem_mod.lessons.training import Problem, Step, on_log_scale

if TYPE_CHECKING:
    from golem_mod.tables import Columns

Pair = tuple[float, float]

POINTS = ((1, 11), (2, 13), (3, 19), (4, 21), (5, 27))
SAMPLE_SIZE = 60


@dataclass(frozen=True)
class Table:
    """All that a line fit needs from a table, however many rows it has."""

    x_name: str
    y_name: str
    rows: int
    skipped: int
    means: Pair
    spreads: Pair
    correlation: float
    scatter: float  # what no line can explain, in spreads of y
    sample: tuple[Pair, ...]  # a few rows, to draw


def summarise(columns: "Columns") -> Table:
    xs, ys, names = columns.xs, columns.ys, (columns.x_name, columns.y_name)
    (x_mean, x_spread, us), (y_mean, y_spread, vs) = rescale(xs), rescale(ys)
    count = len(xs)
    correlation = fsum(u * v for u, v in zip(us, vs, strict=True)) / count
    scatter = hypot(*(v - correlation * u for u, v in zip(us, vs, strict=True))) / sqrt(count)
    rows, shown = sorted(zip(xs, ys, strict=True)), min(count, SAMPLE_SIZE)
    sample = tuple(rows[n * (count - 1) // (shown - 1)] for n in range(shown))
    means, spreads = (x_mean, y_mean), (x_spread, y_spread)
    return Table(*names, count, columns.skipped, means, spreads, correlation, scatter, sample)


def rescale(values: list[float]) -> tuple[float, float, list[float]]:
    mean = fsum(values) / len(values)
    spread = hypot(*(value - mean for value in values)) / sqrt(len(values)) or 1.0
    return mean, spread, [(value - mean) / spread for value in values]


@dataclass(frozen=True)
class Line(Problem):
    points: tuple[Pair, ...] = POINTS
    ranges: tuple[Pair, Pair] = ((0, 8), (0, 12))  # of k and m: the knobs' ends and the bowl's
    notch: float = 1
    too_fast: float = 0.2
    flat: float = 0.002
    means: Pair = (0, 0)
    spreads: Pair = (1, 1)

    def solved(self, step: Step) -> bool:
        return hypot(*step.gradient) < self.flat

    def closeness(self, step: Step) -> float:
        return on_log_scale(hypot(*step.gradient), hypot(*self.at(self.start).gradient), self.flat)

    def in_own_units(self, weights: Weights, loss: float) -> tuple[Weights, float]:
        (x_mean, y_mean), (x_spread, y_spread) = self.means, self.spreads
        k = weights[0] * y_spread / x_spread
        return (k, y_mean + weights[1] * y_spread - k * x_mean), loss * y_spread * y_spread

    def rescaled(self, k: float, m: float) -> Weights:
        (x_mean, y_mean), (x_spread, y_spread) = self.means, self.spreads
        return k * x_spread / y_spread, (m + k * x_mean - y_mean) / y_spread


@lru_cache(maxsize=512)
def line(table: Table | None) -> Line:
    if table is None:
        return Line(("k", "m"), tuple(((x, 1), y) for x, y in POINTS), (0.0, 0.0), 0.01, 2000)
    # Squared error sees only a table's means, spreads and correlation. These four rescaled rows
    # have the same ones, and so the same loss and gradient at every k and m as all the rows.
    stand_ins = tuple(
        ((x, 1), table.correlation * x + side * table.scatter) for x in (-1, 1) for side in (-1, 1)
    )
    return Line(
        ("k", "m"),
        stand_ins,
        start=(-2.0, -2.0),
        rate=0.1,
        budget=2000,
        points=table.sample,
        ranges=((-2, 2), (-2, 2)),
        notch=0.25,
        too_fast=1.2,
        flat=1e-14,  # x may lie a million spreads from zero, which magnifies k's error in m
        means=table.means,
        spreads=table.spreads,
    )
