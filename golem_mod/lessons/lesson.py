"""The rules that all lessons share. Each method is a pure function of a state."""

from collections.abc import Mapping
from dataclasses import replace
from itertools import islice, pairwise
from math import ceil, floor, isclose
from typing import Generic, TypeVar

from golem_mod import gradient
from golem_mod.errors import GolemError
from golem_mod.gradient import Weights
from golem_mod.lessons.book import Book, Verdict, common, num
from golem_mod.lessons.line import Table
from golem_mod.lessons.state import Point, Run, State
from golem_mod.lessons.training import Problem, Step, descend, judge

S = TypeVar("S", bound=State)
Facts = dict[str, str]

TRAIL_POINTS = 120
RUNS_KEPT = 12
BIGGEST = 1e60


class Lesson(Generic[S]):
    """A lesson's own module gives `state_type` and `problem`, and adds its levers to `act`."""

    state_type: type[S]
    beat_seconds = 0.25
    lamp_count = 0

    def __init__(self, name: str, book: Book) -> None:
        self.name = name
        self.book = book
        self.controls = common().controls | book.controls
        self.verdicts = common().verdicts | book.verdicts

    def problem(self, state: S) -> Problem:
        """What is being learned."""
        raise NotImplementedError

    def answer(self, state: S) -> str:
        """The bet that wins the run which has just ended."""
        return state.outcome

    def start(self) -> S:
        blank = self.state_type((), 0)
        return self.reset(replace(blank, rate=self.problem(blank).rate))

    def example(self) -> S:
        """Where `golem train` starts."""
        return self.start()

    def now(self, state: S) -> Step:
        return self.problem(state).at(state.weights, state.step)

    def in_own_units(self, state: S) -> tuple[Weights, float]:
        """The weights and the loss as the player's data has them."""
        return self.problem(state).in_own_units(state.weights, state.loss)

    # Actions

    def act(self, state: S, action: str) -> S:
        """The state after a lever. A lever that means nothing here changes nothing."""
        match action:
            case "reset":
                return self.reset(state)
            case "bet" if not state.running:
                options = list(self.book.bet.options)
                place = options.index(state.bet) + 1 if state.bet in options else 0
                return did(replace(state, bet=options[place % len(options)]), "bet")
            case "step" if not self.lacks(state):
                fresh = state if state.outcome in ("", "converged") else self.reset(state)
                return self.learn(replace(self.begin(fresh, "gradient"), running=False), 1)
            case "auto" if not self.lacks(state):
                return self.toggle(state, "gradient")
        return state

    def lacks(self, state: S) -> str:
        """What the golem needs before it can train, as a sentence."""
        return ""

    def beat(self, state: S) -> S:
        """One beat of a run. Long runs speed up, so that they stay worth watching."""
        return self.learn(state, self.pace(state))

    def pace(self, state: S) -> int:
        return min(60, max(1, state.step // 5))

    def reset(self, state: S) -> S:
        problem = self.problem(state)
        trail = (point(problem.at(problem.start)),)
        return replace(
            state, weights=problem.start, trail=trail, how="hand", running=False, outcome=""
        )

    def begin(self, state: S, how: str) -> S:
        """Hand the weights to someone else, who starts a trail from where they stand."""
        if state.how == how:
            return state
        trail = (state.trail[-1]._replace(step=0),)
        return replace(state, how=how, trail=trail, running=False, outcome="")

    def toggle(self, state: S, how: str) -> S:
        if state.running and state.how == how:
            return replace(state, running=False)
        if state.outcome or self.problem(state).solved(self.now(state)):
            state = self.reset(state)
        return replace(self.begin(state, how), running=True)

    def move(self, state: S, step: Step) -> S:
        trail = state.trail if len(state.trail) < TRAIL_POINTS else state.trail[::2]
        return replace(state, weights=step.weights, trail=(*trail, point(step)))

    def turn(self, state: S, knob: int, way: int, notch: float, low: float, high: float) -> S:
        """Turn one weight by hand, to the next multiple of `notch` up (+1) or down (-1)."""
        if state.outcome == "diverged":
            state = self.reset(state)
        weights = list(state.weights)
        place = round(weights[knob] / notch, 9)
        place = floor(place) + 1 if way > 0 else ceil(place) - 1
        weights[knob] = min(high, max(low, place * notch))
        state = self.move(self.begin(state, "hand"), self.problem(state).at(tuple(weights)))
        return did(replace(state, turns=state.turns + 1), "turned")

    def show(self, state: S, weights: Weights) -> S:
        """Take weights from a pupil's own program."""
        problem = self.problem(state)
        if len(weights) != len(problem.names):
            wanted = ", ".join(problem.names)
            raise GolemError(common().words["wrong-count"].format(lesson=self.name, names=wanted))
        number = state.step + 1 if state.how == "program" else 0
        step = problem.at(weights, number)
        if not all(abs(value) < BIGGEST for value in (step.loss, *weights)):
            raise GolemError(common().words["ran-away"])
        state = self.move(self.begin(state, "program"), step)
        return state if number else replace(state, trail=state.trail[-1:])

    def advice(self, state: S) -> str:
        """What is wrong with a pupil's loop, if its first steps all go uphill."""
        if len(state.trail) != 4 or any(a.loss >= b.loss for a, b in pairwise(state.trail)):
            return ""
        before, after = (b.weights[0] - a.weights[0] for a, b in pairwise(state.trail[1:]))
        if isclose(before, after):  # a program that tries every weight in turn
            return ""
        return common().words["big-rate" if before * after < 0 else "wrong-sign"]

    def submit(self, state: S, fields: Mapping[str, str]) -> S:
        """Take what was typed in the panel."""
        notes = {key: text for key, text in fields.items() if key in common().notes}
        return replace(state, notes=state.notes | notes)

    def use_table(self, state: S, table: Table | None) -> S:
        """Take a class's own data, in a lesson that can."""
        return state

    def learn(self, state: S, count: int) -> S:
        problem, now = self.problem(state), self.now(state)
        if problem.solved(now):  # nothing left to learn, and so nothing to earn
            return replace(self.move(state, next(descend(problem, now, state.rate))), running=False)
        outcome = "diverged"  # if even the first step would overflow
        for step in islice(descend(problem, now, state.rate), count):
            outcome, now = judge(problem, state.trail[0].loss, now, step), step
            if outcome:
                break
        state = did(self.move(state, now), "stepped")
        return self.finish(state, outcome) if outcome else state

    def finish(self, state: S, outcome: str) -> S:
        state = replace(state, running=False, outcome=outcome)
        answer = self.answer(state) if state.how == "gradient" else ""
        bet = state.bet if answer else ""
        run = Run(state.how, state.rate, bet, answer, outcome, self.curve(state))
        state = replace(state, runs=(*state.runs, run)[-RUNS_KEPT:])
        if state.how != "gradient":
            return state
        return did(replace(state, script=self.script(state)), "ran", outcome)

    # What a state means

    def earned(self, state: S) -> bool:
        return self.book.reward.deeds <= state.deeds

    def stage(self, state: S) -> int:
        """The quest's first stage not yet done. Earning the reward skips those that lead to it."""
        deeds = [stage.deed for stage in self.book.quest]
        first = max(map(deeds.index, self.book.reward.deeds)) if self.earned(state) else 0
        return next(n for n in range(first, len(deeds)) if deeds[n] not in state.deeds)

    def instruction(self, state: S, facts: Facts) -> str:
        stage, words = self.book.quest[self.stage(state)], common().words
        line = words["train-first"] if stage.trained and not self.trained(state) else stage.say
        line = line.format_map(facts)
        if facts["auto"] == words["locked"]:
            return line.replace(self.controls["auto"].label, self.controls["step"].label)
        return line

    def trained(self, state: S) -> bool:
        return state.step > 0

    def mood(self, state: S) -> str:
        """The name of the verdict to show."""
        return state.outcome or ("learning" if state.running else "waiting")

    def verdict(self, state: S) -> Verdict:
        return self.verdicts[self.mood(state)]

    def lamps(self, state: S) -> int:
        """How many of its lamps are lit."""
        return 0

    def curve(self, state: S) -> tuple[Point, ...]:
        """The present trail, with its losses in the data's own units."""
        return state.trail

    def compared(self, state: S) -> list[Run]:
        """Earlier runs to draw beside the present one."""
        return []

    def pad(self, state: S) -> str:
        """The drawing pad's 25 cells as # and ., in a lesson that has one."""
        return ""

    def facts(self, state: S) -> Facts:
        """The words and numbers for the {gaps} in the lesson file."""
        problem, now, words = self.problem(state), self.now(state), common().words
        following = gradient.step(now.weights, now.gradient, state.rate)
        weights, loss = problem.in_own_units(now.weights, now.loss)
        facts = {
            "rate": num(state.rate),
            "step": str(state.step),
            "took": str(state.runs[-1].trail[-1].step if state.outcome else state.step),
            "loss": num(loss),
            "bet": self.book.bet.options.get(state.bet, words["no-bet"]),
            "auto": words["auto-on" if state.running and state.how == "gradient" else "auto-off"],
            "bet_result": self.bet_result(state.runs[-1]) if state.outcome else "",
        }
        for index, name in enumerate(problem.names[:4]):
            facts[name] = num(weights[index])
            facts[f"{name}_now"] = num(now.weights[index])
            facts[f"{name}_gradient"] = num(now.gradient[index])
            facts[f"{name}_next"] = num(following[index])
        return facts

    def bet_result(self, run: Run) -> str:
        if not run.bet:
            return ""
        line = common().words["bet-won" if run.bet == run.answer else "bet-lost"]
        return line.format(bet=self.book.bet.options[run.bet])

    def script_facts(self, state: S) -> Facts:
        return {"rate": repr(state.rate), "steps": str(state.step)}

    def script(self, state: S) -> str:
        """A program with no imports that repeats the present run."""
        start = ", ".join(map(repr, state.trail[0].weights))
        return self.book.notebook.script.format(start=start, **self.script_facts(state))


def point(step: Step) -> Point:
    return Point(step.number, step.loss, step.weights[:2])


def did(state: S, *deeds: str) -> S:
    return state if state.deeds.issuperset(deeds) else replace(state, deeds=state.deeds | {*deeds})
