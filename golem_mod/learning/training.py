"""Gradient descent, step by step. The game and the terminal both train through `advance`."""

from dataclasses import dataclass, replace
from typing import NamedTuple

from golem_mod.gradient import Weights
from golem_mod.learning.model import Model, Step

TRAIL_POINTS = 120


class Point(NamedTuple):
    """A place on a chart, with its loss in the data's own units."""

    step: int
    loss: float
    weights: Weights  # the first two, which is all that a chart can show


@dataclass(frozen=True)
class Training:
    """A model's weights as they stand, and how they got there."""

    first: Step  # made anew for each run, so it also tells one run from the next
    now: Step
    rate: float
    method: str  # who is turning the weights: hand, gradient, trial or program
    trail: tuple[Point, ...]
    running: bool = False
    pause_at: int | None = None  # a step
    outcome: str = ""

    @property
    def weights(self) -> Weights:
        return self.now.weights

    @property
    def step(self) -> int:
        return self.now.number

    @property
    def loss(self) -> float:
        """In the data's own units."""
        return self.trail[-1].loss

    @property
    def is_under_way(self) -> bool:
        """Whether this is a run of the gradient's that has not ended, even if it is paused."""
        return self.method == "gradient" and not self.outcome


def begin(
    model: Model, rate: float | None = None, method: str = "hand", weights: Weights | None = None
) -> Training:
    """At step 0, with the model's own rate and starting weights unless others are given."""
    # A copy, because runs are told apart by their first steps.
    first = model.first._replace(number=0) if weights is None else model.at(weights)
    rate = model.rate if rate is None else rate
    return Training(first, first, rate, method, (_point(model, first),))


def moved(training: Training, model: Model, step: Step) -> Training:
    trail = training.trail if len(training.trail) < TRAIL_POINTS else training.trail[::2]
    return replace(training, now=step, trail=(*trail, _point(model, step)))


def ended(training: Training, outcome: str) -> Training:
    return replace(training, outcome=outcome, running=False, pause_at=None)


def advance(training: Training, model: Model, count: int = 1) -> Training:
    """Take so many steps downhill, or fewer if the outcome becomes clear."""
    now, outcome = model.descend(training.first, training.now, training.rate, count)
    if now.number != training.step:
        training = moved(training, model, now)
    return ended(training, outcome) if outcome else training


def train(model: Model, rate: float, count: int | None = None) -> tuple[str, list[Step]]:
    """The outcome, and every step from step 0: `count` more, or enough to make it clear."""
    training = begin(model, rate, "gradient")
    steps, outcome = [training.now], ""

    def is_enough() -> bool:
        return bool(outcome) if count is None else training.step >= count

    while not is_enough():
        training = advance(training, model)
        if training.now is steps[-1]:
            return "diverged", steps
        steps.append(training.now)
        outcome = outcome or training.outcome
    before = steps[-2] if len(steps) > 1 else steps[0]
    return outcome or model.shortfall(steps[0], before, steps[-1]), steps


def last_step(model: Model, rate: float | None = None) -> Step:
    """Of a whole run, at the model's own rate unless another is given."""
    _, steps = train(model, model.rate if rate is None else rate)
    return steps[-1]


def _point(model: Model, step: Step) -> Point:
    _, loss = model.in_own_units(step.weights, step.loss)
    return Point(step.number, loss, step.weights[:2])
