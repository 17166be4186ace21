"""What the two neuron lessons share: ten lamps of confidence, and a run that starts from zero."""

from dataclasses import replace
from typing import TypeVar

from golem_mod import gradient
from golem_mod.gradient import Numbers
from golem_mod.lessons.book import num
from golem_mod.lessons.lesson import Facts, Lesson
from golem_mod.lessons.state import State
from golem_mod.lessons.training import Neuron

S = TypeVar("S", bound=State)

LAMPS = 10


class NeuronLesson(Lesson[S]):
    def problem(self, state: S | None = None) -> Neuron:
        raise NotImplementedError

    def inputs(self, state: S) -> Numbers:
        """What the golem is looking at now, with the bias's 1 at the end."""
        raise NotImplementedError

    def chance(self, state: S) -> float:
        return gradient.chance(state.weights, self.inputs(state))

    def begin(self, state: S, how: str) -> S:
        """Descent always starts from zero, so that the take-home script can repeat it."""
        return super().begin(self.reset(state) if state.how != how else state, how)

    def taught(self, state: S) -> S:
        """The examples have changed. The weights stay, until the next run starts afresh."""
        trail = (state.trail[-1]._replace(step=0, loss=self.now(state).loss),)
        return replace(state, trail=trail, how="hand", running=False, outcome="")

    def lamps(self, state: S) -> int:
        return round(self.chance(state) * LAMPS)

    def facts(self, state: S) -> Facts:
        problem, chance = self.problem(state), self.chance(state)
        return super().facts(state) | {
            "score": num(gradient.predict(state.weights, self.inputs(state)), 3),
            "chance": num(round(chance, 4), 3),
            "sure": str(min(99, round(100 * max(chance, 1 - chance)))),
            "right": str(problem.score(state.weights)),
            "examples": str(len(problem.examples)),
        }
