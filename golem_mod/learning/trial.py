"""Trial and error: nudge one weight, and keep the nudge if the loss is lower."""

from collections.abc import Callable
from dataclasses import dataclass

from golem_mod.learning.model import Model, Step
from golem_mod.learning.training import Training, ended, moved


@dataclass(frozen=True)
class Nudge:
    size: float
    misses: int = 0  # tries in a row that were no better


def try_nudges(
    training: Training,
    model: Model,
    nudge: Nudge,
    count: int,
    score: Callable[[Step], float],
) -> tuple[Training, Nudge]:
    """Try each weight upwards, then each downwards. If none helps, nudge half as far.

    A try counts as a step, and the goal is the same as the gradient's. The `score` must
    rank weights as the loss does, even near a goal so fine that the losses round to the same.
    """
    now, knobs = training.now, len(training.weights)
    for _ in range(count):
        downwards, knob = divmod(now.number % (2 * knobs), knobs)
        weights = list(now.weights)
        weights[knob] += -nudge.size if downwards else nudge.size
        tried = model.at(tuple(weights), now.number + 1)
        if score(tried) < score(now):
            now, nudge = tried, Nudge(nudge.size)
        else:
            now, nudge = now._replace(number=tried.number), Nudge(nudge.size, nudge.misses + 1)
        if nudge.misses == 2 * knobs:
            nudge = Nudge(nudge.size / 2)
        if model.solved(now):
            return ended(moved(training, model, now), "converged"), nudge
    return moved(training, model, now), nudge
