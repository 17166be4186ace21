"""A set of dots, with the model that learns from them and the ends of its knobs and its chart."""

from collections.abc import Callable
from dataclasses import dataclass
from decimal import Decimal
from functools import cached_property, lru_cache
from math import floor, log10
from random import Random
from typing import NamedTuple

from golem_mod.gradient import Weights
from golem_mod.learning import line
from golem_mod.learning.line import Pair, RescaledLine
from golem_mod.learning.model import Model, Step
from golem_mod.learning.training import last_step
from golem_mod.message import Msg
from golem_mod.tables.axis import Axis
from golem_mod.tables.summary import Table
from golem_mod.words.numbers import digits

Track = tuple[int, int]  # about how far a cart rolls for each coal, and how far with none

FIRST_TRACK = (4, 6)
LUCK = {1: 1, 2: -1, 3: 1, 4: -1, 5: 1}  # of the five rides, by their coal
LONGEST_RIDE = 28
BUDGET = 2000


class Dial(NamedTuple):
    """In the order in which the lever turns it."""

    right: float
    too_large: float
    too_small: float


@dataclass(frozen=True, eq=False, kw_only=True)
class TableLine(RescaledLine):
    table: Table

    def in_own_units(self, weights: Weights, loss: float) -> tuple[Weights, float]:
        (k, m), loss = super().in_own_units(weights, loss)
        k, m, loss = self.table.without_noise(k, m, loss)
        return (k, m), loss


@dataclass(frozen=True, eq=False)
class Dots:
    points: tuple[Pair, ...]  # in their own units, from left to right
    ys: Pair  # the foot and the top of the chart
    model: Model
    dial: Dial
    # These are in the units that the model trains in.
    best: Pair
    ends: tuple[Pair, Pair]  # of k and of m, on the knobs and in the bowl
    notch: float
    close: float  # a loss that the knobs can beat
    score: Callable[[Step], float]  # for trial and error
    table: Table | None = None

    @property
    def kind(self) -> str:
        return "table" if self.table else "rides"

    @cached_property
    def xs(self) -> Pair:
        return self.points[0][0], self.points[-1][0]

    @cached_property
    def are_in_line(self) -> bool:
        return self.model.in_own_units(self.best, self.model.at(self.best).loss)[1] == 0

    @cached_property
    def steps_needed(self) -> int:
        """By the gradient, from the start and at the right rate."""
        return last_step(self.model, self.dial.right).number

    def knobs(self, weights: Weights) -> Weights:
        """k and m in the dots' own units."""
        return self.model.in_own_units(weights, 0)[0]

    def predict(self, weights: Weights, x: float) -> float:
        k, m = self.knobs(weights)
        return k * x + m

    def across(self, x: float) -> float:
        """From 0 at the first dot to 1 at the last."""
        return _share(x, self.xs)

    def x_at(self, across: float) -> float:
        return self.xs[0] + across * (self.xs[1] - self.xs[0])

    def up(self, y: float) -> float:
        """From 0 at the foot of the chart to 1 at its top."""
        return _share(y, self.ys)

    def figure(self, number: float) -> float | Decimal:
        """The story's two decimals would make 0 of a table's small numbers."""
        return digits(number, 3) if self.table and abs(number) < 1 else float(number)

    def show_x(self, x: float) -> object:
        return self.table.x_axis.show(x) if self.table else digits(x)

    def show_y(self, y: float) -> object:
        """A prediction, with one more decimal than the dots have."""
        if not self.table:
            return round(y, 1)
        return self.table.y_axis.show(round(y, _places(self.table.y_axis, self.ys) + 1))

    def round_x(self, x: float) -> float:
        """To what could have been written in the table."""
        assert self.table
        if self.table.x_axis.unit == "hours" and self.xs[1] - self.xs[0] >= 1 / 60:
            return round(x * 60) / 60
        return round(x, _places(self.table.x_axis, self.xs))

    def new_x(self, dice: Random) -> float:
        """Among the table's dots or just past them, and if possible not one of theirs."""
        known = {x for x, _ in self.points}
        tries = [self.round_x(self.x_at(dice.uniform(0, 1.3))) for _ in range(20)]
        return next((x for x in tries if x not in known), tries[0])

    @cached_property
    def about(self) -> Msg:
        if not (table := self.table):
            return Msg("two-knobs.about.rides")
        key = "two-knobs.about.table-with-gaps" if table.skipped else "two-knobs.about.table"
        return Msg(key, x=table.x_label, y=table.y_label, count=table.rows, skipped=table.skipped)

    @property
    def sure_places(self) -> tuple[int, int]:
        """The decimals of a table's k and m that come before the rounding noise of floats."""
        assert self.table
        (x_mean, _), (x_spread, y_spread) = self.table.means, self.table.spreads
        k_size, m_size = y_spread / x_spread, y_spread * (1 + abs(x_mean) / x_spread)
        return 11 - floor(log10(k_size)), 11 - floor(log10(m_size))


@lru_cache(maxsize=64)
def of_rides(track: Track) -> Dots:
    k, m = track
    points = tuple((coal, k * coal + m + luck) for coal, luck in LUCK.items())
    dial = Dial(0.05, 0.2, 0.00001)
    # On every track the luck raises the best m by 0.2, and leaves a least loss of 0.96.
    model = Model(line.NAMES, line.examples(points), (0.0, 0.0), dial.right, BUDGET, goal=0.965)
    return Dots(
        points,
        (0, LONGEST_RIDE),
        model,
        dial,
        best=(k, m + 0.2),
        ends=((0, 8), (0, 12)),
        notch=1,
        close=5,
        score=lambda step: step.loss,
    )


@lru_cache(maxsize=256)
def of_table(table: Table) -> Dots:
    dial = Dial(0.1, 1.2, 0.00001)
    model = TableLine(
        line.NAMES,
        line.examples(line.stand_ins(table.correlation, table.scatter)),
        (-2.0, -2.0),
        dial.right,
        BUDGET,
        goal=1e-14,  # x may lie a million spreads from zero, which magnifies k's error in m
        means=table.means,
        spreads=table.spreads,
        table=table,
    )
    low, high = min(y for _, y in table.sample), max(y for _, y in table.sample)
    margin = 0 if low < high else abs(low) or 1
    return Dots(
        table.sample,
        (low - margin, high + margin),
        model,
        dial,
        best=(table.correlation, 0),
        ends=((-2, 2), (-2, 2)),
        notch=0.5,
        close=table.scatter**2 + 0.1,
        score=line.steepness,  # this bowl is round, so the flatter of two places is the lower
        table=table,
    )


def _share(value: float, ends: Pair) -> float:
    return (value - ends[0]) / (ends[1] - ends[0])


def _places(axis: Axis, ends: Pair) -> int:
    """The column's decimals, and never too few to tell its ends apart."""
    fewest = -floor(log10(ends[1] - ends[0]))
    if axis.unit == "hours":
        return 3  # which is finer than a minute
    return max(0, fewest + 1) if axis.places is None else max(axis.places, fewest)
