"""A network with one hidden layer, which learns to answer yes or no about a place.

    place -> line -> bend -> vote -> surprise

Each hidden neuron is a line and a bend, and the output adds up their votes. Under each of these
operations is its derivative, which hands the blame back to whatever went in. The blame of a number
is how fast the surprise grows when that number grows. Handing it back is backpropagation.

The weights are `across, up, bias, vote` for each neuron in turn, and then the output's own bias.
Every operation works on all the places at once: a list holds one number for each place.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import cached_property, lru_cache
from math import tanh
from operator import mul
from random import Random
from typing import NamedTuple

from golem_mod.gradient import Examples, Numbers, Weights, sigmoid, soft
from golem_mod.learning.model import Step
from golem_mod.learning.neuron import NO_IDEA, SURE, YesOrNo

Places = tuple[tuple[float, float], ...]  # x and y, each from -1 to 1

PARTS = ("across", "up", "bias", "vote")  # the weights of one hidden neuron
SETTLING = 250  # steps, in which a run may still be creeping off the flat ground where it started
FLAT = 0.0001  # of the loss. A step at rate 1 that gains less than this is going nowhere


def line(across: float, up: float, bias: float, places: Places) -> Numbers:
    """This sum is above zero on one side of a straight line, and below zero on the other."""
    return [across * x + up * y + bias for x, y in places]


def line_back(blames: Numbers, xs: Numbers, ys: Numbers) -> tuple[float, float, float]:
    """A weight acts through its input, so it takes blame * input. The input of a bias is 1."""
    return dot(blames, xs), dot(blames, ys), sum(blames)


def bend(sums: Numbers) -> Numbers:
    """The neuron's signal, from -1 to 1. With no bend, many lines would add up to just one."""
    return list(map(tanh, sums))


def bend_back(blames: Numbers, signals: Numbers) -> Numbers:
    """The slope of tanh is 1 - tanh * tanh. Where the bend is flat, little blame gets through."""
    return [blame * (1 - signal * signal) for blame, signal in zip(blames, signals, strict=True)]


def vote(weight: float, signals: Numbers, scores: Numbers) -> Numbers:
    """Add one neuron's signal, times a weight, to the output's score."""
    return [score + weight * signal for score, signal in zip(scores, signals, strict=True)]


def vote_back(blames: Numbers, weight: float, signals: Numbers) -> tuple[float, Numbers]:
    """The weight takes blame * signal, and the signal takes blame * weight."""
    return dot(blames, signals), [blame * weight for blame in blames]


def surprise(scores: Numbers, answers: Numbers) -> float:
    """The cross-entropy, as for one neuron, added up over the places."""
    return sum(map(soft, scores)) - dot(answers, scores)


def surprise_back(scores: Numbers, answers: Numbers) -> Numbers:
    """The blame starts as the error: the chance of yes, minus the answer."""
    return [sigmoid(score) - answer for score, answer in zip(scores, answers, strict=True)]


def dot(these: Numbers, those: Numbers) -> float:
    """Multiply in pairs, and add up."""
    total: float = sum(map(mul, these, those))
    return total


def neurons(weights: Weights) -> list[Weights]:
    """The four weights of each hidden neuron."""
    return [weights[first : first + len(PARTS)] for first in range(0, len(weights) - 1, len(PARTS))]


class Guess(NamedTuple):
    signals: Sequence[Numbers]  # of each hidden neuron
    scores: Numbers  # above zero means yes


@lru_cache(maxsize=128)  # a step is scored, judged and drawn from the same guess
def forward(weights: Weights, places: Places) -> Guess:
    """From the places to the output."""
    hidden = []
    scores: Numbers = [weights[-1]] * len(places)
    for across, up, bias, weight in neurons(weights):
        signals = bend(line(across, up, bias, places))
        scores = vote(weight, signals, scores)
        hidden.append(signals)
    return Guess(hidden, scores)


def backward(weights: Weights, places: Places, answers: Numbers) -> Weights:
    """The same way in reverse, to the blame of every weight. Its mean is the gradient."""
    hidden, scores = forward(weights, places)
    xs, ys = zip(*places, strict=True)
    errors = surprise_back(scores, answers)
    blames: list[float] = []
    for (_, _, _, weight), signals in zip(neurons(weights), hidden, strict=True):
        of_vote, of_signals = vote_back(errors, weight, signals)
        of_across, of_up, of_bias = line_back(bend_back(of_signals, signals), xs, ys)
        blames += of_across, of_up, of_bias, of_vote
    blames.append(sum(errors))
    return tuple([blame / len(places) for blame in blames])


@dataclass(frozen=True, eq=False)
class Network(YesOrNo):
    """Each example is a place, and 1 for yes or 0 for no."""

    @cached_property
    def places(self) -> Places:
        return tuple((x, y) for (x, y), _ in self.examples)

    @cached_property
    def answers(self) -> Numbers:
        return [answer for _, answer in self.examples]

    def at(self, weights: Weights, number: int = 0) -> Step:
        if not self.examples:
            return Step(number, weights, NO_IDEA, (0.0,) * len(weights))
        loss = surprise(forward(weights, self.places).scores, self.answers) / len(self.examples)
        return Step(number, weights, loss, backward(weights, self.places, self.answers))

    def margins(self, weights: Weights) -> Numbers:
        """How far each example's score is on the right side of zero."""
        scores = forward(weights, self.places).scores
        return [score if yes else -score for score, yes in zip(scores, self.answers, strict=True)]

    def solved(self, step: Step) -> bool:
        return step.loss < self.goal and sigmoid(min(self.margins(step.weights))) > SURE

    def outcome(self, first: Step, before: Step, now: Step) -> str:
        """A network's loss is not one bowl, so a run can also be stuck on flat ground."""
        is_stuck = now.number >= SETTLING and _is_flat(now)
        return super().outcome(first, before, now) or ("stuck" if is_stuck else "")

    def shortfall(self, first: Step, before: Step, now: Step) -> str:
        return "stuck" if _is_flat(now) else super().shortfall(first, before, now)


def _is_flat(step: Step) -> bool:
    return dot(step.gradient, step.gradient) < FLAT * step.loss


def network(examples: Examples, size: int, seed: int) -> Network:
    """Neurons that started alike would stay alike, so the starting weights are left to chance."""
    names = [f"{part}{number}" for number in range(1, size + 1) for part in PARTS]
    dice = Random(seed)
    start = tuple(round(dice.uniform(-1, 1), 2) for _ in range(len(names) + 1))
    return Network((*names, "bias"), examples, start, rate=1, budget=2000)
