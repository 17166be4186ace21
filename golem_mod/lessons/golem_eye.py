"""Lesson 5: the same neuron, with a weight for each cell of a 5 x 5 drawing."""

from bisect import bisect
from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cached_property, lru_cache

from golem_mod.errors import GolemError
from golem_mod.lessons.lesson import Facts, did
from golem_mod.lessons.neuron import NeuronLesson
from golem_mod.lessons.state import State
from golem_mod.lessons.training import Neuron

Drawings = tuple[tuple[str, int], ...]  # 25 cells of # and ., and 1 for the first name or 0

SIDE = 5
BLANK = "." * SIDE * SIDE
MOST_DRAWINGS = 40
NAME_LENGTH = 8
WEIGHT_NAMES = (*(f"cell{n}" for n in range(1, SIDE * SIDE + 1)), "bias")


def pixels(drawing: str) -> tuple[int, ...]:
    return (*(int(cell == "#") for cell in drawing), 1)


@lru_cache(maxsize=512)
def neuron(drawings: Drawings) -> Neuron:
    examples = tuple((pixels(drawing), answer) for drawing, answer in drawings)
    return Neuron(WEIGHT_NAMES, examples, (0.0,) * len(WEIGHT_NAMES), rate=0.3, budget=300)


@dataclass(frozen=True)
class EyeState(State):
    pad: str = BLANK
    names: tuple[str, str] = ("", "")
    drawings: Drawings = ()
    new_right: int = 0
    new_tried: int = 0
    samples_shown: int = 0
    filing: str = ""  # how the last try at filing went, until the next lever


class Rules(NeuronLesson[EyeState]):
    state_type = EyeState

    def pictures(self, name: str) -> list[str]:
        """The lesson file draws its pictures side by side."""
        rows = [row.split() for row in self.book.drawings[name].strip().splitlines()]
        return ["".join(picture) for picture in zip(*rows, strict=True)]

    @cached_property
    def starter_set(self) -> Drawings:
        return (
            *((d, 1) for d in self.pictures("first")),
            *((d, 0) for d in self.pictures("second")),
        )

    def start(self) -> EyeState:
        names = self.book.words["first-name"], self.book.words["second-name"]
        return replace(super().start(), names=names, drawings=self.starter_set)

    def problem(self, state: EyeState) -> Neuron:
        return neuron(state.drawings)

    def inputs(self, state: EyeState) -> tuple[int, ...]:
        return pixels(state.pad)

    def pace(self, state: EyeState) -> int:
        return min(6, super().pace(state))

    def pad(self, state: EyeState) -> str:
        return state.pad

    def shades(self, state: EyeState) -> tuple[int, ...]:
        """Each cell's weight, from 0 (most against the first name) to 4 (most for it)."""
        weights = state.weights[:-1]
        most = max(1, *map(abs, weights))
        return tuple(bisect((-0.4, -0.1, 0.1, 0.4), weight / most) for weight in weights)

    def lacks(self, state: EyeState) -> str:
        both_kinds = len({answer for _, answer in state.drawings}) == 2
        return "" if both_kinds else self.verdicts["empty"].say

    def act(self, state: EyeState, action: str) -> EyeState:
        state = replace(state, filing="")
        own = tuple(pair for pair in state.drawings if pair not in self.starter_set)
        match action.split():
            case ["pad", number]:
                cells = list(state.pad)
                cells[int(number) - 1] = "." if cells[int(number) - 1] == "#" else "#"
                return did(replace(state, pad="".join(cells)), "drew")
            case ["clear"]:
                return replace(state, pad=BLANK)
            case ["sample"]:
                samples, shown = self.pictures("unseen"), state.samples_shown
                state = replace(state, pad=samples[shown % len(samples)], samples_shown=shown + 1)
                return did(state, "drew")
            case ["first" | "second"]:
                return self.file(state, int(action == "first"))
            case ["forget"] if own:
                kept = tuple(pair for pair in state.drawings if pair != own[-1])
                return self.taught(replace(state, drawings=kept))
            case ["starters"]:
                drawings = own if own != state.drawings else (*self.starter_set, *own)
                return self.reset(replace(state, drawings=drawings, new_right=0, new_tried=0))
        return super().act(state, action)

    def file(self, state: EyeState, answer: int) -> EyeState:
        """Score the golem's guess if the drawing is new to it, then keep it for practice."""
        drawings = dict(state.drawings)
        if state.pad == BLANK:
            return replace(state, filing="blank")
        filing = "filed"
        if any(state.weights) and state.pad not in drawings:
            right = (self.chance(state) >= 0.5) == answer
            filing = "guessed-right" if right else "guessed-wrong"
            state = replace(state, new_right=state.new_right + right, new_tried=state.new_tried + 1)
            state = did(state, "tested", filing)
        if len(drawings) >= MOST_DRAWINGS and state.pad not in drawings:
            return replace(state, filing="full" if filing == "filed" else filing, pad=BLANK)
        filed = tuple((drawings | {state.pad: answer}).items())
        return self.taught(replace(state, drawings=filed, pad=BLANK, filing=filing))

    def submit(self, state: EyeState, fields: Mapping[str, str]) -> EyeState:
        if "first" not in fields:
            return super().submit(state, fields)
        first, second = (fields.get(key, "").strip().upper() for key in ("first", "second"))
        fit = all(len(n) <= NAME_LENGTH and n.replace(" ", "").isalnum() for n in (first, second))
        if first == second or not fit:
            raise GolemError(self.book.words["bad-names"])
        return replace(state, names=(first, second))

    def answer(self, state: EyeState) -> str:
        return "few" if state.step < 20 else "some" if state.step <= 200 else "many"

    def mood(self, state: EyeState) -> str:
        if state.filing or state.running:
            return state.filing or "learning"
        if self.lacks(state):
            return "empty"
        if not any(state.weights):
            return "untrained"
        if state.pad == BLANK and state.outcome:
            all_right = self.problem(state).score(state.weights) == len(state.drawings)
            return "converged" if all_right else state.outcome
        if state.pad == BLANK:
            return "looking"
        return "guess" if abs(self.chance(state) - 0.5) >= 0.2 else "unsure"

    def facts(self, state: EyeState) -> Facts:
        first, second = state.names
        has_starters = not set(self.starter_set).isdisjoint(state.drawings)
        return super().facts(state) | {
            "first": first,
            "second": second,
            "guess": first if self.chance(state) >= 0.5 else second,
            "new_right": str(state.new_right),
            "new_tried": str(state.new_tried),
            "tries": str(state.step * len(WEIGHT_NAMES)),
            "starters": self.book.words["starters-in" if has_starters else "starters-out"],
        }

    def script_facts(self, state: EyeState) -> Facts:
        return super().script_facts(state) | {"drawings": repr(dict(state.drawings))}
