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


class NeuronLesson(Lesson[S]):
    lamp_count = 10

    def problem(self, state: S) -> Neuron:
        raise NotImplementedError

    def inputs(self, state: S) -> Numbers:
        """What the golem is looking at now, with the bias's 1 at the end."""
        raise NotImplementedError

    def chance(self, state: S) -> float:
        return gradient.chance(state.weights, self.inputs(state))

    def begin(self, state: S, how: str) -> S:
        """Descent always starts from zero, so that the take-home script can repeat it."""
        return super().begin(self.reset(state) if state.how != how else state, how)

    def trained(self, state: S) -> bool:
        return any(state.weights)

    def taught(self, state: S) -> S:
        """The examples have changed. The weights stay, until the next run starts afresh."""
        trail = (state.trail[-1]._replace(step=0, loss=self.now(state).loss),)
        return replace(state, trail=trail, how="hand", running=False, outcome="")

    def sure(self, state: S) -> int:
        """In per cent. A neuron is never quite certain."""
        return min(99, round(100 * max(self.chance(state), 1 - self.chance(state))))

    def lamps(self, state: S) -> int:
        return round(self.chance(state) * self.lamp_count)

    def facts(self, state: S) -> Facts:
        problem, chance = self.problem(state), self.chance(state)
        return super().facts(state) | {
            "score": num(gradient.predict(state.weights, self.inputs(state)), 3),
            "chance": num(round(chance, 4), 3),
            "sure": str(self.sure(state)),
            "right": str(problem.score(state.weights)),
            "examples": str(len(problem.examples)),
        }
