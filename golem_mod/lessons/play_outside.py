"""Lesson 4: a neuron learns a child's own rule for playing outside."""

from dataclasses import dataclass, replace
from functools import lru_cache
from itertools import product

from golem_mod import gradient
from golem_mod.lessons.book import num
from golem_mod.lessons.lesson import Facts, did
from golem_mod.lessons.neuron import NeuronLesson
from golem_mod.lessons.state import State
from golem_mod.lessons.training import Neuron

Day = tuple[int, ...]
Answers = tuple[tuple[Day, int], ...]

INPUTS = ("sunny", "warm", "homework")
DAYS = ((1, 1, 1), (0, 0, 0), (1, 1, 0), (0, 1, 1), (0, 0, 1), (1, 0, 1), (1, 0, 0), (0, 1, 0))
ENOUGH = 5  # answers, which leaves three days for the quiz
TWISTY: Answers = (((1, 0, 1), 1), ((0, 1, 1), 1), ((0, 0, 1), 0), ((1, 1, 1), 0))
EXAMPLE_DAYS: Answers = tuple(zip(DAYS, (1, 0, 0, 1, 0, 1), strict=False))


@lru_cache(maxsize=512)
def learnable(answers: Answers) -> bool:
    """Whether any one neuron gives all these answers. With three yes/no inputs, whole weights
    from -2 to 2 can do whatever any weights can."""
    for weights in product(range(-2, 3), repeat=len(INPUTS)):
        yes = [gradient.predict(weights, day) for day, answer in answers if answer]
        no = [gradient.predict(weights, day) for day, answer in answers if not answer]
        if not yes or not no or min(yes) > max(no):
            return True
    return False


@dataclass(frozen=True)
class DayState(State):
    day: Day = DAYS[0]
    answers: Answers = ()


class Rules(NeuronLesson[DayState]):
    state_type = DayState

    def example(self) -> DayState:
        return self.reset(replace(self.start(), answers=EXAMPLE_DAYS))

    def problem(self, state: DayState) -> Neuron:
        answers = state.answers
        examples = [((*day, 1), answer) for day, answer in answers]
        budget = 2000 if learnable(answers) else 100
        return Neuron((*INPUTS, "bias"), examples, (0.0,) * 4, rate=2, budget=budget)

    def inputs(self, state: DayState) -> Day:
        return (*state.day, 1)

    def lacks(self, state: DayState) -> str:
        return "" if state.answers else self.book.words["no-answers"]

    def act(self, state: DayState, action: str) -> DayState:
        if action in INPUTS:
            day = tuple(on ^ (name == action) for name, on in zip(INPUTS, state.day, strict=True))
            unseen = day not in dict(state.answers) or len(state.answers) == len(DAYS)
            state = replace(state, day=day)
            return did(state, "quizzed") if unseen and self.trained(state) else state
        if action in ("yes", "no"):
            return self.teach(state, int(action == "yes"))
        return super().act(state, action)

    def teach(self, state: DayState, answer: int) -> DayState:
        answers = dict(state.answers) | {state.day: answer}
        state = self.taught(replace(state, answers=tuple(sorted(answers.items()))))
        if len(answers) >= ENOUGH:
            return did(state, "answered")
        return replace(state, day=next(day for day in DAYS if day not in answers))

    def finish(self, state: DayState, outcome: str) -> DayState:
        return super().finish(state if learnable(state.answers) else did(state, "stumped"), outcome)

    def answer(self, state: DayState) -> str:
        return "can" if learnable(state.answers) else "cannot"

    def mood(self, state: DayState) -> str:
        if state.running:
            return "learning"
        if not any(state.weights) and not state.outcome:
            return "ready" if len(state.answers) >= ENOUGH else "asking"
        if state.outcome and not learnable(state.answers):
            return "impossible"
        if state.how == "hand":
            return "new-answers"
        return "guess-yes" if self.chance(state) >= 0.5 else "guess-no"

    def facts(self, state: DayState) -> Facts:
        words, facts = self.book.words, super().facts(state)
        names = self.problem(state).names
        for name, on, weight in zip(names, self.inputs(state), state.weights, strict=True):
            facts |= {f"{name}_is": words.get(f"{name}-{on}", ""), f"{name}_input": str(on)}
            facts[name] = num(round(weight, 2), 3)
        given = dict(state.answers).get(state.day)
        yours = words["unseen" if given is None else f"said-{given}"]
        return facts | {"yours": yours, "trick": self.trick(state)}

    def trick(self, state: DayState) -> str:
        """The next answer to give, on the way to a rule that no neuron can learn."""
        words = self.book.words
        for day, answer in TWISTY if learnable(state.answers) else ():
            if (day, answer) not in state.answers:
                sunny, warm = words[f"sunny-{day[0]}"], words[f"warm-{day[1]}"]
                lever = self.controls["yes" if answer else "no"].label
                return words["trick"].format(sunny=sunny, warm=warm, answer=lever)
        return words["trick-taught"]

    def script_facts(self, state: DayState) -> Facts:
        return super().script_facts(state) | {"days": repr(self.problem(state).examples)}
