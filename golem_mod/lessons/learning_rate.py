"""Lesson 2: the same golem, with a dial for how far each step goes."""

from dataclasses import replace

from golem_mod.lessons import first_gradient
from golem_mod.lessons.book import num
from golem_mod.lessons.lesson import Facts, did
from golem_mod.lessons.state import Run, State

RATES = (0.01, 0.05, 0.125, 0.2, 0.25, 0.3)


def latest_runs(state: State) -> dict[float, Run]:
    return {run.rate: run for run in state.runs if run.trail[0].weights == (0.5,)}


class Rules(first_gradient.Rules):
    def act(self, state: State, action: str) -> State:
        if action not in ("rate+", "rate-"):
            return super().act(state, action)
        place = RATES.index(state.rate) + (1 if action == "rate+" else -1)
        if not 0 <= place < len(RATES):
            return state
        return did(self.reset(replace(state, rate=RATES[place], bet="")), "dialled")

    def finish(self, state: State, outcome: str) -> State:
        one_hop = outcome == "converged" and state.step == 1
        # A rate gives the same run each time, so only its latest is worth keeping.
        state = replace(state, runs=tuple(run for run in state.runs if run.rate != state.rate))
        return super().finish(did(state, "one-hop") if one_hop else state, outcome)

    def answer(self, state: State) -> str:
        return state.outcome

    def compared(self, state: State) -> list[Run]:
        return [run for rate, run in sorted(latest_runs(state).items()) if rate != state.rate]

    def facts(self, state: State) -> Facts:
        facts, runs = super().facts(state), latest_runs(state)
        for place, rate in enumerate(RATES, 1):
            run = runs.get(rate)
            word = self.book.words[run.outcome if run else "untried"]
            facts[f"result{place}"] = f"{rate} {word.format(run.trail[-1].step if run else 0)}"
        return facts | {"shrink": num(1 - 2 * first_gradient.INPUT**2 * state.rate)}
