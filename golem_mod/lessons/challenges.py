"""A lesson's own program, and the challenges that are made by spoiling one piece of it.

Every challenge is judged alike, by the weights that the program shows: each must be one true step
of gradient descent from the last. Only a challenge to find a rate lets that rate be any.
"""

from dataclasses import dataclass, replace
from decimal import ROUND_CEILING, Context
from functools import cache, lru_cache
from math import dist, hypot, isclose
from typing import Annotated, Any

import msgspec

from golem_mod import gradient
from golem_mod.gradient import Weights
from golem_mod.learning.model import Model, Step
from golem_mod.learning.training import begin
from golem_mod.lessons import files
from golem_mod.lessons.lesson import Lesson

SOLVED = "solved"
NEAR = 1e-4  # of a step's length, because the same sums in another order round differently
NOISE = 1e-7
LOW_ENOUGH = 1e-4  # of the loss at the start. No goal is lower


class Challenge(files.Entry, frozen=True):
    """Either `given` stands in place of `right`, or the rate is `rate_times` what it should be."""

    right: str = ""
    given: str = ""
    rate_times: float = 0
    within: int = 0  # steps for a better rate to reach the goal, if not all the program's own


class CodeFile(files.Entry, frozen=True):
    steps: Annotated[int, msgspec.Meta(ge=2)]
    challenges: Annotated[dict[str, Challenge], msgspec.Meta(max_length=3)]
    # Fields of the State, for when there is nothing to learn from the team's own.
    stand_in: dict[str, Any] = msgspec.field(default_factory=dict)


@cache
def code_file(lesson: Lesson) -> CodeFile:
    return files.read(f"{lesson.folder}/code.toml", CodeFile)


def practice_state(lesson: Lesson, state: Any) -> Any:
    """The team's present data, unless there is nothing to learn from it."""
    if any(lesson.rules.model(state).first.gradient):
        return state
    fields = code_file(lesson).stand_in
    sample = msgspec.convert(fields, lesson.rules.State)
    return replace(state, **{name: getattr(sample, name) for name in fields})


@lru_cache(maxsize=128)
def goal(model: Model, steps: int) -> float:
    """A loss that the model's own rate reaches in half the steps, rounded up to two figures."""
    now = model.first
    for _ in range(steps // 2):
        now = model.downhill(now, model.rate)
    loss = max(_own_loss(model, now) * (1 + NEAR), begin(model).loss * LOW_ENOUGH)
    return float(Context(prec=2, rounding=ROUND_CEILING).create_decimal(loss))


@dataclass(frozen=True)
class Attempt:
    """One run of a challenge, so far."""

    challenge: Challenge
    model: Model
    steps: int  # of the lesson's own program
    last: Step | None = None
    rate: float = 0  # as its first step shows
    has_reached_goal: bool = False
    fault: str = ""

    @property
    def within(self) -> int:
        return self.challenge.within or self.steps

    @property
    def verdict(self) -> str:
        """If the run were to end here."""
        taken = self.last.number if self.last else 0
        if self.fault:
            return self.fault
        if self.challenge.rate_times and not self.has_reached_goal and taken >= self.within:
            return "missed"
        is_enough = self.has_reached_goal or not self.challenge.rate_times
        return SOLVED if is_enough and taken >= self.steps // 2 else "short"

    def after(self, shown: Weights) -> "Attempt":
        """Showing the starting weights first is a matter of taste."""
        if self.verdict != "short":
            return self
        model, weights = self.model, self.model.from_own_units(shown)
        if self.last is None and dist(weights, model.start) < NOISE:
            return replace(self, last=model.first)
        last = self.last or model.first
        rate = self.rate if last.number else _rate_between(last, weights)
        if fault := self._fault(last, weights, rate):
            return replace(self, fault=fault)
        now = model.at(weights, last.number + 1)
        is_low = self.challenge.rate_times and _own_loss(model, now) <= goal(model, self.steps)
        has_reached_goal = self.has_reached_goal or bool(is_low)
        return replace(self, last=now, rate=rate, has_reached_goal=has_reached_goal)

    def _fault(self, last: Step, weights: Weights, rate: float) -> str:
        if not last.number and dist(weights, last.weights) < NOISE:
            return "still"
        wanted = gradient.step(last.weights, last.gradient, rate)
        leeway = NEAR * dist(last.weights, wanted) + NOISE * (1 + hypot(*wanted))
        if dist(weights, wanted) > leeway:
            return "astray"
        if rate < 0:
            return "uphill"
        is_any_rate = self.challenge.rate_times
        return "" if is_any_rate or isclose(rate, self.model.rate, rel_tol=NEAR) else "size"


def attempt(lesson: Lesson, state: Any, name: str) -> Attempt:
    file = code_file(lesson)
    model = lesson.rules.model(practice_state(lesson, state))
    return Attempt(file.challenges[name], model, file.steps)


def _rate_between(last: Step, weights: Weights) -> float:
    """The rate at which a step from the last weights would come nearest to these."""
    moves = [old - new for old, new in zip(last.weights, weights, strict=True)]
    return gradient.predict(moves, last.gradient) / gradient.predict(last.gradient, last.gradient)


def _own_loss(model: Model, step: Step) -> float:
    return model.in_own_units(step.weights, step.loss)[1]
