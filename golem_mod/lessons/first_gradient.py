"""Lesson 1: one input, one weight, one target."""

from golem_mod import gradient
from golem_mod.lessons.book import num
from golem_mod.lessons.lesson import Facts, Lesson, did
from golem_mod.lessons.state import State
from golem_mod.lessons.training import Problem

INPUT, TARGET = 2, 10
PROBLEM = Problem(("weight",), (((INPUT,), TARGET),), start=(0.5,), rate=0.05, budget=50)


def power(state: State) -> float:
    return gradient.predict(state.weights, (INPUT,))


class Rules(Lesson[State]):
    state_type = State
    beat_seconds = 0.5
    lamp_count = 14  # the target's ten, and four to show overshoot

    def problem(self, state: State) -> Problem:
        return PROBLEM

    def pace(self, state: State) -> int:
        return 1 if state.step < 14 else 4

    def act(self, state: State, action: str) -> State:
        if action not in ("weight+", "weight-"):
            return super().act(state, action)
        state = self.turn(state, 0, 1 if action == "weight+" else -1, notch=0.5, low=0, high=7)
        return did(state, "on-target") if PROBLEM.solved(self.now(state)) else state

    def finish(self, state: State, outcome: str) -> State:
        from_above = outcome == "converged" and state.trail[0].weights[0] * INPUT > TARGET
        return super().finish(did(state, "from-above") if from_above else state, outcome)

    def answer(self, state: State) -> str:
        return "few" if state.step < 5 else "some" if state.step <= 20 else "many"

    def mood(self, state: State) -> str:
        error = power(state) - TARGET
        if state.outcome:
            return state.outcome
        if abs(error) < 0.5:
            return "just-right" if abs(error) < 0.01 else "nearly"
        return "too-low" if error < 0 else "too-high"

    def lamps(self, state: State) -> int:
        return min(self.lamp_count, max(0, round(power(state))))

    def facts(self, state: State) -> Facts:
        own = {"power": num(power(state)), "error": num(power(state) - TARGET)}
        return super().facts(state) | own
