"""Lesson 3: a line with two knobs, tuned by hand, by trial and error, and by the gradient."""

from dataclasses import dataclass, replace

from golem_mod.gradient import Weights
from golem_mod.lessons.book import in_full
from golem_mod.lessons.lesson import Facts, Lesson, did
from golem_mod.lessons.line import Line, Table, line
from golem_mod.lessons.state import Point, State

NUDGES = ((0, 1), (1, 1), (0, -1), (1, -1))  # which knob, which way
FINEST_NUDGE = 1 / 64  # of a notch


@dataclass(frozen=True)
class LineState(State):
    table: Table | None = None
    nudge: float = 1  # trial and error's, in notches
    misses: int = 0  # its tries in a row that were no better


class Rules(Lesson[LineState]):
    state_type = LineState

    def problem(self, state: LineState) -> Line:
        return line(state.table)

    def use_table(self, state: LineState, table: Table | None) -> LineState:
        if table == state.table:
            return state
        return self.reset(replace(state, table=table, rate=line(table).rate))

    def curve(self, state: LineState) -> tuple[Point, ...]:
        _, unit = self.problem(state).in_own_units(state.weights, 1)
        return tuple(point._replace(loss=point.loss * unit) for point in state.trail)

    def finish(self, state: LineState, outcome: str) -> LineState:
        state = super().finish(state, outcome)
        if not (table := state.table):
            return state
        data = self.book.words["run-on"].format(x=table.x_name, y=table.y_name)
        return replace(state, runs=(*state.runs[:-1], replace(state.runs[-1], data=data)))

    def act(self, state: LineState, action: str) -> LineState:
        problem = self.problem(state)
        match action:
            case "k+" | "k-" | "m+" | "m-":
                knob, way = problem.names.index(action[0]), 1 if action[1] == "+" else -1
                state = self.turn(state, knob, way, problem.notch, *problem.ranges[knob])
                return did(state, "close") if self.close(state) else state
            case "trial":
                state = self.toggle(state, "trial")
                return replace(state, nudge=1, misses=0) if state.step == 0 else state
            case "auto" if state.how == "trial" and state.outcome:
                return self.toggle(self.reset(state), "gradient")
            case "rate":
                rate = problem.too_fast if state.rate == problem.rate else problem.rate
                return did(self.reset(replace(state, rate=rate)), "big-steps")
            case "bowl":
                return did(state, "bowl")
        return super().act(state, action)

    def close(self, state: LineState) -> bool:
        """Within reach of the knobs' coarse notches: an error under 5 on the five points."""
        table = state.table
        return state.loss < (table.scatter**2 + 0.1 if table else 5)

    def beat(self, state: LineState) -> LineState:
        if state.how != "trial":
            return super().beat(state)
        for _ in range(self.pace(state)):
            state = self.try_a_nudge(state)
            if state.nudge < FINEST_NUDGE:
                return did(self.finish(state, "converged"), "tried")
        return state

    def try_a_nudge(self, state: LineState) -> LineState:
        """Keep a nudge if it is better. When none of the four is, nudge half as far."""
        problem, (knob, way) = self.problem(state), NUDGES[state.step % len(NUDGES)]
        weights = list(state.weights)
        weights[knob] += way * state.nudge * problem.notch
        tried = problem.at(tuple(weights), state.step + 1)
        if tried.loss < state.loss:
            return replace(self.move(state, tried), misses=0)
        state = self.move(state, problem.at(state.weights, tried.number))
        if state.misses + 1 < len(NUDGES):
            return replace(state, misses=state.misses + 1)
        return replace(state, misses=0, nudge=state.nudge / 2)

    def show(self, state: LineState, weights: Weights) -> LineState:
        rescaled = self.problem(state).rescaled(*weights) if len(weights) == 2 else weights
        return super().show(state, rescaled)

    def answer(self, state: LineState) -> str:
        return "zero" if state.loss < 1e-9 else "above-zero"

    def mood(self, state: LineState) -> str:
        if state.how == "trial":
            return "tried" if state.outcome else "trying"
        if state.outcome == "converged" and self.answer(state) == "zero":
            return "perfect"
        if state.outcome or state.running:
            return super().mood(state)
        return "close" if self.close(state) else "far"

    def facts(self, state: LineState) -> Facts:
        table, words = state.table, self.book.words
        data = words["five-points"]
        if table:
            data = words["own-data"].format(
                x=table.x_name, y=table.y_name, rows=table.rows, skipped=table.skipped
            )
        problem, digits = self.problem(state), 7 if table else 5
        (k, m), loss = self.in_own_units(state)
        return super().facts(state) | {
            "data": data,
            "k_long": in_full(k, digits),
            "m_long": in_full(m, digits),
            "loss_long": in_full(loss),
            "rescaled": words["rescaled"] if table else "",
            "big_steps": words["steps-off" if state.rate == problem.rate else "steps-on"],
        }

    def script_facts(self, state: LineState) -> Facts:
        problem, words = self.problem(state), self.book.words
        points = [(x, y) for (x, _), y in problem.examples]
        (x_mean, y_mean), (x_spread, y_spread) = problem.means, problem.spreads
        units = words["script-units"].format(
            x_mean=x_mean, y_mean=y_mean, x_spread=x_spread, y_spread=y_spread
        )
        return super().script_facts(state) | {
            "points": repr(points),
            "about": words["script-own" if state.table else "script-five"],
            "units": units if state.table else "",
        }
