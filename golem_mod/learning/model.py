"""A model is weights to tune, a loss that scores them, and a goal."""

from dataclasses import dataclass
from functools import cached_property
from math import isclose, isfinite, log
from typing import NamedTuple

from golem_mod import gradient
from golem_mod.gradient import Examples, Numbers, Weights

BLOWN_UP = 1000  # times the loss at the start
BOUNCES = 8  # enough to see that it goes nowhere


class Step(NamedTuple):
    number: int
    weights: Weights
    loss: float
    gradient: Numbers


@dataclass(frozen=True, eq=False)
class Model:
    """This one is scored by squared error. Other kinds replace `at` and `solved`."""

    names: tuple[str, ...]
    examples: Examples
    start: Weights
    rate: float
    budget: int  # of steps, after which a run gives up
    goal: float = 0.01**2  # a loss below this is good enough

    def at(self, weights: Weights, number: int = 0) -> Step:
        loss = gradient.loss(weights, self.examples)
        return Step(number, weights, loss, gradient.gradient(weights, self.examples))

    @cached_property
    def first(self) -> Step:
        return self.at(self.start)

    def downhill(self, step: Step, rate: float) -> Step:
        return self.at(gradient.step(step.weights, step.gradient, rate), step.number + 1)

    def descend(self, first: Step, now: Step, rate: float, count: int) -> tuple[Step, str]:
        """Take so many steps of the run that began at `first`, or fewer if it has an outcome."""
        for _ in range(count):
            before, now = now, self.downhill(now, rate)
            if self._overflows(now):
                return before, "diverged"
            if outcome := self.outcome(first, before, now):
                return now, outcome
        return now, ""

    def solved(self, step: Step) -> bool:
        return step.loss < self.goal

    def closeness(self, step: Step) -> float:
        """From 0 at the start to 1 at the goal."""
        return on_log_scale(step.loss, self.first.loss, self.goal)

    def outcome(self, first: Step, before: Step, now: Step) -> str:
        """How a run has turned out, or "" while it is too early to say."""
        if self.solved(now):
            return "converged"
        if now.loss > BLOWN_UP * first.loss:
            return "diverged"
        if now.number >= self.budget or (now.number >= BOUNCES and _bounced(before, now)):
            return self.shortfall(first, before, now)
        return ""

    def shortfall(self, first: Step, before: Step, now: Step) -> str:
        """Why a run that ends here has not reached the goal."""
        if _bounced(before, now):
            return "bouncing"
        return "diverged" if now.loss > first.loss else "too-slow"

    def in_own_units(self, weights: Weights, loss: float) -> tuple[Weights, float]:
        """A model that trains on rescaled numbers answers in those of its data."""
        return weights, loss

    def from_own_units(self, weights: Weights) -> Weights:
        return weights

    def _overflows(self, step: Step) -> bool:
        weights, loss = self.in_own_units(step.weights, step.loss)
        return not (isfinite(loss) and isfinite(sum(weights)))


def _bounced(before: Step, now: Step) -> bool:
    return all(isclose(a, -b) for a, b in zip(before.gradient, now.gradient, strict=True))


def on_log_scale(value: float, far: float, near: float) -> float:
    if value <= near:
        return 1
    return 0 if value >= far else log(far / value) / log(far / near)
