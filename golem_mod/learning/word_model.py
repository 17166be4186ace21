"""A language model: it remembers the last word or two, and gives every next word a chance.

Words are numbers here. Word 0 is the stop, which both starts and ends a sentence. A remembered
word has a row of weights, one for each word that could come next. With two words of memory, all
the rows for the last word come first, and then those for the word before it.
"""

from array import array
from collections import Counter, defaultdict
from collections.abc import Sequence
from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from itertools import product
from math import exp, inf, log, prod
from operator import add
from random import Random
from typing import TYPE_CHECKING

from golem_mod import gradient
from golem_mod.gradient import Numbers, Weights
from golem_mod.learning.model import Model, Step, on_log_scale

if TYPE_CHECKING:
    from golem_mod.learning.word_arrays import WordArrays

Sentence = tuple[int, ...]
Rows = tuple[int, ...]  # what is in memory, as the row of weights of each remembered word
Shares = dict[int, float]  # next words, each with its share of all the words in the text

STOP = 0
NEAR = 0.1  # the goal is this near to the lowest loss that the text allows
STILL = 0.0001  # a loss that falls by less than this in a step has stopped falling
RATE = 10.0
BUDGET = 2000


def softmax(scores: Numbers) -> list[float]:
    """Turn scores into chances that add up to 1. A higher score gets a bigger chance."""
    top = max(scores)  # taking it off changes no chance, and keeps the powers small
    powers = [exp(score - top) for score in scores]
    total = sum(powers)
    return [power / total for power in powers]


@dataclass(frozen=True, eq=False)
class WordModel(Model):
    """`word_model` makes one from sentences."""

    size: int = 1  # how many different words there are, with the stop
    memory: int = 1
    after: dict[Rows, Shares] = field(default_factory=dict)  # the text, counted

    def scores(self, weights: Numbers, rows: Rows) -> Numbers:
        """A next word's score is the sum of its weights from the remembered words."""
        scores, *others = [weights[row * self.size : (row + 1) * self.size] for row in rows]
        for other in others:
            scores = list(map(add, scores, other))
        return scores

    def surprise(self, weights: Numbers, rows: Rows) -> float:
        """The part of the loss that follows these remembered words.

        The smaller the chance that it gave to the true next word, the bigger the surprise.
        """
        scores = self.scores(weights, rows)
        top = max(scores)
        log_total = top + log(sum([exp(score - top) for score in scores]))
        # This is -log(chance), for a chance that may be too small for a float.
        return sum([share * (log_total - scores[word]) for word, share in self.after[rows].items()])

    @cached_property
    def first(self) -> Step:
        """While every weight is 0, every next word has the same chance."""
        slopes = [0.0] * len(self.start)
        for rows, shares in self.after.items():
            expected = sum(shares.values()) / self.size
            for row, word in product(rows, range(self.size)):
                slopes[row * self.size + word] += expected - shares.get(word, 0)
        return Step(0, self.start, log(self.size), array("d", slopes))

    def at(self, weights: Weights, number: int = 0) -> Step:
        return self._arrays.at(weights, number)

    def downhill(self, step: Step, rate: float) -> Step:
        return self._arrays.downhill(step, rate)

    @cached_property
    def _arrays(self) -> "WordArrays":
        from golem_mod.learning.word_arrays import WordArrays

        return WordArrays(self.after, self.size)

    def closeness(self, step: Step) -> float:
        lowest = self.goal - NEAR
        return on_log_scale(step.loss - lowest, self.first.loss - lowest, NEAR)

    def outcome(self, first: Step, before: Step, now: Step) -> str:
        """Adding two words' scores cannot give every pattern of chances, so it may level off."""
        outcome = super().outcome(first, before, now)
        if outcome or self.memory == 1 or before.loss - now.loss > STILL:
            return outcome
        # A tiny rate hardly lowers the loss either, so ask what the model's own rate would do.
        fall = self.rate * gradient.predict(now.gradient, now.gradient)
        return "levelled-off" if fall < STILL else ""

    def shortfall(self, first: Step, before: Step, now: Step) -> str:
        has_turned_back = gradient.predict(before.gradient, now.gradient) < 0
        return "bouncing" if has_turned_back or now.loss > first.loss else "too-slow"

    @cached_property
    def users(self) -> list[list[Rows]]:
        """For each row of weights, all the remembered words that use it."""
        return [
            [rows for rows in self.after if row in rows] for row in range(self.memory * self.size)
        ]

    def chances(self, weights: Numbers, said: Sentence, wildness: float = 1) -> list[float]:
        """Of each next word. Wildness over 1 evens them out, and under 1 favours the likeliest."""
        rows = remembered(said, self.size, self.memory)
        scores = [score / wildness for score in self.scores(weights, rows)]
        if not said:
            scores[STOP] = -inf  # a sentence has at least one word
        return softmax(scores)

    def tell(
        self, weights: Numbers, dice: Random, most: int, wildness: float = 1, said: Sentence = ()
    ) -> Sentence:
        """Roll word after word. It ends with the stop, unless it was cut off after `most` words."""
        while True:
            [word] = dice.choices(range(self.size), self.chances(weights, said, wildness))
            if word == STOP:
                return (*said, STOP)
            if len(said) == most:
                return said
            said = (*said, word)

    def chance_of(self, weights: Numbers, sentence: Sentence, wildness: float = 1) -> float:
        """That `tell` gives just this sentence."""
        words = enumerate((*sentence, STOP))
        return prod(self.chances(weights, sentence[:n], wildness)[word] for n, word in words)


def word_model(sentences: Sequence[Sentence], memory: int) -> WordModel:
    size = 1 + max(map(max, sentences))
    counts: dict[Rows, Counter[int]] = defaultdict(Counter)
    for sentence in sentences:
        said: Sentence = ()
        for word in (*sentence, STOP):
            counts[remembered(said, size, memory)][word] += 1
            said = (*said, word)[-memory:]
    total = sum(len(sentence) + 1 for sentence in sentences)
    after = {
        rows: {word: count / total for word, count in following.items()}
        for rows, following in counts.items()
    }
    names = weight_names(tuple(map(str, range(size))), memory)
    start = (0,) * len(names)  # a whole 0 is saved in one byte, and 0.0 takes nine
    goal = lowest_loss(after) + NEAR
    return WordModel(names, (), start, safe_rate(after), BUDGET, goal, size, memory, after)


def remembered(said: Sentence, size: int, memory: int) -> Rows:
    words = (STOP,) * memory + said[-memory:]
    return tuple(back * size + words[-1 - back] for back in range(memory))


def lowest_loss(after: dict[Rows, Shares]) -> float:
    """The loss if every chance were just as in the text (the entropy of the next word)."""
    loss = 0.0
    for shares in after.values():
        how_often = sum(shares.values())
        loss += sum(share * -log(share / how_often) for share in shares.values())
    return loss


def safe_rate(after: dict[Rows, Shares]) -> float:
    """A word that fills much of the text makes the loss steep, and so needs a smaller rate.

    Take the commonest word's share of the text, for each place in memory, and add them up. Any
    rate under 4 divided by that lowers the loss at every step.
    """
    places: dict[int, dict[int, float]] = defaultdict(lambda: defaultdict(float))
    for rows, shares in after.items():
        for place, row in enumerate(rows):
            places[place][row] += sum(shares.values())
    commonest = sum(max(shares.values()) for shares in places.values())
    return min(RATE, round(3.75 / commonest, 1))


@lru_cache(maxsize=64)
def weight_names(words: tuple[str, ...], memory: int) -> tuple[str, ...]:
    """In order: a>b goes from the last word a to the next word b, and a>>b from the one before."""
    arrows = (">", ">>")[:memory]
    return tuple(f"{word}{arrow}{then}" for arrow in arrows for word in words for then in words)
