"""One neuron, which learns yes-or-no answers by cross-entropy."""

from collections import Counter
from dataclasses import dataclass
from functools import cached_property
from itertools import compress
from math import exp, log, log1p

from golem_mod import gradient
from golem_mod.gradient import Weights
from golem_mod.learning.model import Model, Step, on_log_scale

NO_IDEA = log(2)  # the surprise of a neuron that says fifty-fifty to everything
SURE = 0.9


@dataclass(frozen=True, eq=False)
class YesOrNo(Model):
    """It is solved when it is right about every example, and at least 90% sure."""

    goal: float = 0.11  # the surprise at being 90% sure

    def closeness(self, step: Step) -> float:
        return 1 if self.solved(step) else min(0.99, on_log_scale(step.loss, NO_IDEA, 0.02))


@dataclass(frozen=True, eq=False)
class Neuron(YesOrNo):
    """Every input is 0 or 1, and the last, for the bias, is always 1.

    This is `gradient.surprise` and its gradient. Adding only what is switched on, and scoring equal
    examples once, lets a whole class train together.
    """

    @cached_property
    def _times(self) -> Counter[tuple[tuple[float, ...], float]]:
        """How often each example comes."""
        return Counter((tuple(inputs), answer) for inputs, answer in self.examples)

    @cached_property
    def _columns(self) -> list[tuple[float, ...]]:
        return list(zip(*[inputs for inputs, _ in self._times], strict=True))

    def at(self, weights: Weights, number: int = 0) -> Step:
        if not self.examples:
            return Step(number, weights, NO_IDEA, (0.0,) * len(weights))
        surprise, errors = 0.0, []
        for (inputs, answer), times in self._times.items():
            score = sum(compress(weights, inputs))
            # `gradient.soft` and `gradient.sigmoid` both need this, and it is most of their work.
            bend = log1p(exp(-abs(score)))
            soft, chance = (score + bend, exp(-bend)) if score > 0 else (bend, exp(score - bend))
            surprise += times * (soft - answer * score)
            errors.append(times * (chance - answer))
        count = len(self.examples)
        slopes = [sum(compress(errors, column)) / count for column in self._columns]
        return Step(number, weights, surprise / count, tuple(slopes))

    def solved(self, step: Step) -> bool:
        return step.loss < self.goal and max(self.errors(step.weights), default=1) < 1 - SURE

    def errors(self, weights: Weights) -> list[float]:
        return [
            abs(gradient.sigmoid(sum(compress(weights, inputs))) - answer)
            for inputs, answer in self.examples
        ]

    def right(self, weights: Weights) -> int:
        """How many of its examples it gets right. Fifty-fifty is not an answer."""
        return sum(error < 0.5 - 1e-9 for error in self.errors(weights))


def sureness(chance: float) -> int:
    """How sure a neuron is of its answer, in per cent. It is never quite certain."""
    return min(99, round(100 * max(chance, 1 - chance)))
