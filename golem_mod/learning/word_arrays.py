"""A word model's loss and gradient, for all of its text at once.

A full book has thousands of weights, and plain Python takes ten times as long over them. numpy
is large, so this file is imported only when a word model is first trained.
"""

import struct
from array import array
from collections.abc import Mapping

import numpy as np
from numpy.typing import NDArray

from golem_mod.gradient import Numbers
from golem_mod.learning.model import Step

Floats = NDArray[np.float64]


class WordArrays:
    """Each table has a line for whatever can be in memory, and a column for each next word."""

    def __init__(self, after: Mapping[tuple[int, ...], Mapping[int, float]], size: int) -> None:
        self._shares = np.zeros((len(after), size))
        for line, shares in zip(self._shares, after.values(), strict=True):
            line[list(shares)] = list(shares.values())
        self._how_often = self._shares.sum(axis=1, keepdims=True)
        # For each remembered word, a table of which weight leads from it to the next word.
        self._knobs = [np.add.outer(size * rows, np.arange(size)) for rows in np.array([*after]).T]

    def at(self, weights: Numbers, number: int) -> Step:
        return self._at(_floats(weights), number)

    @np.errstate(all="ignore")  # a run that overflows is told by its loss
    def downhill(self, step: Step, rate: float) -> Step:
        return self._at(_floats(step.weights) - rate * np.asarray(step.gradient), step.number + 1)

    @np.errstate(all="ignore")
    def _at(self, weights: Floats, number: int) -> Step:
        """A weight's gradient is how often its word is expected, less how often it comes."""
        scores = np.add.reduce([weights[knobs] for knobs in self._knobs])
        scores -= scores.max(axis=1, keepdims=True)
        powers = np.exp(scores)
        totals = powers.sum(axis=1, keepdims=True)
        loss = (self._shares * (np.log(totals) - scores)).sum()
        errors = (self._how_often / totals * powers - self._shares).ravel()
        slopes = np.add.reduce([np.bincount(k.ravel(), errors, len(weights)) for k in self._knobs])
        return Step(number, tuple(weights.tolist()), float(loss), array("d", slopes.tobytes()))


def _floats(numbers: Numbers) -> Floats:
    """Twice as fast as `np.fromiter`, which is the best of numpy's own ways."""
    return np.frombuffer(struct.pack(f"{len(numbers)}d", *numbers))
