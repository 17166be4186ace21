"""The rematch: trial and error against the gradient, from the same start to the same goal."""

from golem_mod.learning.model import Step
from golem_mod.learning.training import Training, ended, moved
from golem_mod.learning.word_model import WordModel

NUDGE = 5.0  # of those from 1 to 12, the one that needs fewest tries on the starter sentences
MOST_TRIES = 3000


def try_nudges(training: Training, model: WordModel, count: int) -> Training:
    """Nudge each weight upwards, then each downwards, and keep a nudge if the loss is lower.

    A weight acts only where its own word is remembered, so a try scores only that part of the text.
    """
    weights, loss, tries = list(training.weights), training.now.loss, training.step

    def part_of_loss(row: int) -> float:
        return sum([model.surprise(weights, rows) for rows in model.users[row]])

    last, row, before = min(tries + count, MOST_TRIES), -1, 0.0
    while tries < last and loss >= model.goal:
        downwards, knob = divmod(tries % (2 * len(weights)), len(weights))
        if row != knob // model.size:
            row = knob // model.size
            before = part_of_loss(row)
        old = weights[knob]
        weights[knob] += -NUDGE if downwards else NUDGE
        after = part_of_loss(row)
        if after < before:
            loss, before = loss + (after - before), after
        else:
            weights[knob] = old
        tries += 1
    training = moved(training, model, Step(tries, tuple(weights), loss, gradient=()))
    if model.solved(training.now):
        return ended(training, "converged")
    return ended(training, "too-slow") if tries == MOST_TRIES else training
