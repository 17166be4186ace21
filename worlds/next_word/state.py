"""What the lesson keeps, and what follows from it."""

from dataclasses import dataclass, field
from functools import cached_property, lru_cache
from random import Random

from golem_mod.gradient import Weights
from golem_mod.learning.word_model import Sentence, WordModel, word_model
from golem_mod.lessons.play import Play

from .book import CHOICES, Book, book_of, starter_in
from .reading import Text
from .telling import Bars, tallest

DIAL = {"careful": 0.5, "normal": 1.0, "wild": 2.0}  # each score is divided by this
GUESSES = 3
PANEL_BARS = 5


@dataclass(frozen=True)
class State:
    starter: Text = field(default_factory=starter_in)  # as words, so that a run's record has them
    next_starter: Text = ()  # in the team's new language. It waits for RESET
    own: Text = ()
    memory: int = 1
    dial: str = "careful"
    guesses: int = 0
    tries: int = 0  # that trial and error took with this book and memory
    racing: bool = False  # so the stage shows the race
    tales: int = 0
    prompted: bool = False  # so the next tale starts as the team's newest sentence does
    tale: Sentence = ()  # the latest, until the weights or the dial change
    waiting: bool = False  # for it to be marked
    marks: int = 0
    right: int = 0  # of those marks
    missed: bool = False  # the last one
    caught: Sentence = ()  # the latest made-up tale that could go into the book

    @cached_property
    def book(self) -> Book:
        return book_of(self.starter, self.own)


Story = Play[State]


def model(state: State) -> WordModel:
    return _model(state.book, state.memory)


@lru_cache(maxsize=64)
def _model(book: Book, memory: int) -> WordModel:
    return word_model(book.sentences, memory)


def is_trained(play: Story) -> bool:
    training = play.training
    return training.outcome == "levelled-off" or model(play.state).solved(training.now)


def is_blank(play: Story) -> bool:
    return not any(play.training.weights)


def is_guessing(state: State) -> bool:
    return state.guesses < GUESSES


def prompt(play: Story) -> Sentence:
    """Left to the dice, a team could wait a long time to hear its own word."""
    return play.state.book.sentences[-1][:1] if play.state.prompted and is_trained(play) else ()


def chances_after(play: Story, said: Sentence) -> list[float]:
    return model(play.state).chances(play.training.weights, said, DIAL[play.state.dial])


def focus(state: State) -> Sentence:
    """The words after which the bars show the chances.

    That is where the last tale left the book, or else the gap in the newest or the first sentence.
    """
    book = state.book
    if state.tale and not state.waiting and not book.has(state.tale):
        _, shared = book.nearest(state.tale)
        if shared:
            return shared
    return book.sentences[-1][:-1] if state.own else book.sentences[0][: book.gap]


def likeliest(play: Story) -> Bars:
    return tallest(chances_after(play, focus(play.state)), PANEL_BARS)


def bars(play: Story) -> list[tuple[int, int]]:
    """The likeliest next words, with their chances in per cent."""
    return [(word, percent(chance)) for word, chance in likeliest(play)]


def percent(chance: float) -> int:
    """A softmax is never quite certain."""
    return min(99, round(100 * chance))


def taught_share(state: State, weights: Weights) -> float:
    """The chance that a tale is one of the book's sentences."""
    return _taught_share(model(state), state.book.sentences, weights, DIAL[state.dial])


@lru_cache(maxsize=64)
def _taught_share(
    machine: WordModel, sentences: tuple[Sentence, ...], weights: Weights, wildness: float
) -> float:
    return sum(machine.chance_of(weights, each, wildness) for each in set(sentences))


def riddle(play: Story) -> tuple[Sentence, tuple[int, ...]]:
    """A starter sentence, and the words to choose among for its gap."""
    return _riddle(play.state.starter, play.seed, min(play.state.guesses, GUESSES - 1))


@lru_cache(maxsize=128)
def _riddle(starter: Text, seed: int, guesses: int) -> tuple[Sentence, tuple[int, ...]]:
    book, dice = book_of(starter), Random(seed)
    gap = book.gap
    sentences = [each for each in book.starters if len(each) > gap]
    dice.shuffle(sentences)
    sentence = sentences[guesses]
    fitting = {each[gap] for each in sentences if each[:gap] == sentence[:gap]}
    dice = Random(repr((seed, guesses)))
    others = [word for word in book.words_at(gap) if word != sentence[gap]]
    dice.shuffle(others)
    others.sort(key=lambda word: word in fitting)  # a second right answer only if it must be
    return sentence, tuple(dice.sample([sentence[gap], *others[: CHOICES - 1]], CHOICES))
