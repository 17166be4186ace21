"""A neuron that goes on training long after it has reached its goal."""

from dataclasses import dataclass
from functools import lru_cache

from golem_mod.learning.model import Step
from golem_mod.learning.neuron import Neuron


@dataclass(frozen=True, eq=False)
class Drill(Neuron):
    """It takes every step of its budget, and is judged only then."""

    def descend(self, first: Step, now: Step, rate: float, count: int) -> tuple[Step, str]:
        return _descend(self, first, now, rate, count)

    def outcome(self, first: Step, before: Step, now: Step) -> str:
        return super().outcome(first, before, now) if now.number >= self.budget else ""


# Every team takes the same thousands of steps, so the first to take them does so for the class.
_descend = lru_cache(maxsize=512)(Neuron.descend)
