"""The storyteller, moment by moment."""

from collections.abc import Callable, Sequence
from operator import itemgetter
from typing import NamedTuple

from golem_mod.learning.word_model import STOP, Sentence
from golem_mod.lessons.play import Moment

BARS = 2  # on the board
UNKNOWN = -1  # in place of a word that is to be guessed
LONG = 5  # words, from which a tale is told faster

Bars = tuple[tuple[int, float], ...]  # words, and their chances


class Pose(NamedTuple):
    golem: str = "stand"
    said: Sentence = ()
    bars: Bars = ()
    pointer: int | None = None  # the bar that the dice are on
    picture: str = ""  # on the board, in place of bars
    crowd: str = "listen"
    hop: int = 0


def tallest(chances: Sequence[float], count: int = BARS) -> Bars:
    return tuple(sorted(enumerate(chances), key=itemgetter(1), reverse=True)[:count])


def tale(
    words: Sentence, given: int, chances_after: Callable[[Sentence], list[float]]
) -> list[Moment]:
    """For each word that was not given, the bars rise and the dice run along them to a stop."""
    moments = []
    rolls, pause = (3, 3) if len(words) <= LONG else (1, 2)
    for place, word in enumerate(words[given:], given):
        said, chances = words[:place], chances_after(words[:place])
        bars = tallest(chances)
        thinking = Pose("stand", said, bars)
        moments.append(Moment(thinking, "thinking"))
        for roll in range(rolls):
            moments.append(Moment(thinking._replace(pointer=roll % len(bars)), "thinking", "tick"))
        if word not in dict(bars):
            bars = (*bars[:-1], (word, chances[word]))
        pointer = list(dict(bars)).index(word)
        talking = Pose("stand" if word == STOP else "talk", words[: place + 1], bars, pointer)
        moments.append(Moment(talking, "hopeful", "drop" if word == STOP else "talk"))
        moments += [Moment(talking, "hopeful")] * pause
    return moments


def baffled(said: Sentence) -> list[Moment]:
    """The village can make nothing of it."""
    pose = Pose("sad", said, picture="question-mark", crowd="baffled")
    return _reaction(pose, "dizzy", "no")


def marked(said: Sentence, is_taught: bool, is_right: bool) -> list[Moment]:
    """The village cheers a sentence from the book, and gasps when a made-up one is caught."""
    if not is_right:
        return _reaction(Pose("stand", said, picture="cross", crowd="baffled"), "sad", "bonk")
    if is_taught:
        return _reaction(Pose("cheer", said, picture="tick", crowd="cheer"), "happy", "yes")
    return _reaction(Pose("fall", said, picture="tick", crowd="gasp"), "shocked", "gem")


def guessed(guess: Sentence, answer: Sentence) -> list[Moment]:
    """A wrong guess is shown as it is, and then put right."""
    if guess == answer:
        return _reaction(Pose("cheer", guess, picture="tick", crowd="cheer"), "happy", "yes")
    wrong = _reaction(Pose("stand", guess, picture="cross", crowd="baffled"), "shocked", "no")
    return wrong + _reaction(Pose("talk", answer), "hopeful", "talk")


def _reaction(pose: Pose, face: str, sound: str) -> list[Moment]:
    hops = (1, 1, 0, 0, 1, 1, 0, 0, 0, 0, 0, 0) if pose.crowd in ("cheer", "gasp") else (0,) * 12
    return [Moment(pose, face, sound), *[Moment(pose._replace(hop=hop), face) for hop in hops]]
