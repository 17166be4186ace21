"""Gradient descent on a problem, and how a run turns out. The game and the terminal share it."""

from collections.abc import Iterator
from dataclasses import dataclass
from itertools import islice
from math import isclose, isfinite, log
from typing import NamedTuple

from golem_mod import gradient
from golem_mod.gradient import Examples, Weights

BLOWN_UP = 1000  # times the loss at the start
BOUNCES = 8  # enough to see that it goes nowhere


class Step(NamedTuple):
    number: int
    weights: Weights
    loss: float
    gradient: Weights


@dataclass(frozen=True)
class Problem:
    """Weights to tune by squared error."""

    names: tuple[str, ...]
    examples: Examples
    start: Weights
    rate: float
    budget: int

    def at(self, weights: Weights, number: int = 0) -> Step:
        loss = gradient.loss(weights, self.examples)
        return Step(number, weights, loss, gradient.gradient(weights, self.examples))

    def solved(self, step: Step) -> bool:
        return step.loss < 0.01**2

    def closeness(self, step: Step) -> float:
        """From 0 at the start to 1 at the goal."""
        return on_log_scale(step.loss, self.at(self.start).loss, 0.01**2)

    def in_own_units(self, weights: Weights, loss: float) -> tuple[Weights, float]:
        return weights, loss


@dataclass(frozen=True)
class Neuron(Problem):
    """Yes-or-no answers to learn by cross-entropy."""

    def at(self, weights: Weights, number: int = 0) -> Step:
        if not self.examples:
            return Step(number, weights, log(2), (0.0,) * len(weights))
        loss = gradient.surprise(weights, self.examples)
        return Step(number, weights, loss, gradient.surprise_gradient(weights, self.examples))

    def solved(self, step: Step) -> bool:
        """Right about every example, and at least 90% sure."""
        return step.loss < 0.11 and all(error < 0.1 for error in self.errors(step.weights))

    def closeness(self, step: Step) -> float:
        return 1 if self.solved(step) else on_log_scale(step.loss, log(2), 0.02)

    def errors(self, weights: Weights) -> Iterator[float]:
        return (abs(gradient.chance(weights, inputs) - answer) for inputs, answer in self.examples)

    def score(self, weights: Weights) -> int:
        return sum(error < 0.5 - 1e-9 for error in self.errors(weights))


def on_log_scale(value: float, far: float, near: float) -> float:
    return 1 if value <= near else max(0, log(far / value) / log(far / near))


def descend(problem: Problem, step: Step, rate: float) -> Iterator[Step]:
    """The steps that follow this one, for as long as their numbers are finite."""
    while True:
        step = problem.at(gradient.step(step.weights, step.gradient, rate), step.number + 1)
        weights, loss = problem.in_own_units(step.weights, step.loss)
        if not all(map(isfinite, (loss, *weights))):
            return
        yield step


def judge(problem: Problem, first_loss: float, before: Step, now: Step) -> str:
    """The run's outcome, or "" while it is too early to say."""
    if problem.solved(now):
        return "converged"
    if now.loss > BLOWN_UP * first_loss:
        return "diverged"
    if now.number >= problem.budget or (now.number >= BOUNCES and bounced(before, now)):
        return unfinished(first_loss, before, now)
    return ""


def bounced(before: Step, now: Step) -> bool:
    return all(isclose(a, -b) for a, b in zip(before.gradient, now.gradient, strict=True))


def unfinished(first_loss: float, before: Step, now: Step) -> str:
    if bounced(before, now):
        return "bouncing"
    return "diverged" if now.loss > first_loss else "too-slow"


def train(problem: Problem, rate: float, count: int | None = None) -> tuple[str, list[Step]]:
    """The outcome, and the steps from step 0: `count` more, or enough to make the outcome clear."""
    steps = [problem.at(problem.start)]
    first_loss, outcome = steps[0].loss, ""
    for step in islice(descend(problem, steps[0], rate), count):
        outcome = outcome or judge(problem, first_loss, steps[-1], step)
        steps.append(step)
        if outcome and count is None:
            return outcome, steps
    if count is None or len(steps) <= count:
        return "diverged", steps
    return outcome or unfinished(first_loss, steps[max(0, len(steps) - 2)], steps[-1]), steps
