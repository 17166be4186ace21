"""The shapes of worlds/course.toml and of each lesson.toml."""

from functools import cache
from typing import Annotated, TypeVar

import msgspec

from golem_mod.errors import GolemError
from golem_mod.words.english import read_toml

T = TypeVar("T")

SLOTS = 9  # for levers on the desk
CHOICE_SLOTS = (5, 6, 7)  # a bet or a question borrows these
QUEST_SLOT = 7  # and the quest borrows this one, to go on
FAR_SLOT = 8  # out of a Minecraft player's reach, so its lever is never asked for
PAD_LEVERS = tuple(f"pad {cell}" for cell in range(1, 26))


class Entry(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    pass


class LeverEntry(Entry, frozen=True):
    colour: str
    icon: str
    single: bool = False  # a second flip would do something else, so a double tap counts as one


class Icon(Entry, frozen=True):
    symbol: str  # for a sign
    rows: tuple[str, ...]  # 7 x 7, for a button


class Quest(Entry, frozen=True):
    """The deeds and bets that lead to each star. The third also takes the questions."""

    train: list[str]
    job: list[str]
    explain: list[str]


class BetEntry(Entry, frozen=True):
    idea: str
    choices: Annotated[list[str], msgspec.Meta(min_length=2, max_length=len(CHOICE_SLOTS))]


class QuestionEntry(Entry, frozen=True):
    idea: str
    wrong: Annotated[list[str], msgspec.Meta(min_length=2, max_length=2)]  # the misconceptions


class Reward(Entry, frozen=True):
    """A part for the golem."""

    colour: str
    icon: tuple[str, ...]
    paint: dict[str, str] = {}  # what some of the golem's letters stand for from now on
    worn: tuple[str, ...] = ()  # rows to draw in front of the big golem, from its top left corner


class LessonFile(Entry, frozen=True):
    console: Annotated[list[str], msgspec.Meta(min_length=SLOTS, max_length=SLOTS)]
    job_idea: str
    quest: Quest
    asks: dict[str, list[str]]  # each instruction's levers. "train" is AUTO TRAIN, or else STEP
    bets: dict[str, BetEntry]
    questions: dict[str, QuestionEntry]
    reward: Reward
    levers: dict[str, LeverEntry] = {}
    icons: dict[str, Icon] = {}
    beat: float = 0.25  # seconds
    needs_levers: bool = True  # so it cannot be shown on Pi Edition
    takes_table: bool = False
    takes_text: bool = False
    kept: list[str] = []  # the fields of its State that hold pupils' own data, and outlive a reset

    @property
    def ideas(self) -> list[str]:
        asked = [question.idea for question in self.questions.values()]
        bet_on = [bet.idea for bet in self.bets.values()]
        return list(dict.fromkeys([*asked, *bet_on, self.job_idea]))


class CourseFile(Entry, frozen=True):
    lessons: list[str]
    levers: dict[str, LeverEntry]
    icons: dict[str, Icon]


def read(path: str, shape: type[T]) -> T:
    try:
        return msgspec.convert(read_toml(path), shape)
    except msgspec.ValidationError as error:
        raise GolemError("files.unreadable", file=f"worlds/{path}", why=str(error)) from error


@cache
def course() -> CourseFile:
    return read("course.toml", CourseFile)
