"""What a person can say about how a table is to be read, and the questions that ask for it."""

import re
from collections.abc import Mapping
from enum import Enum
from typing import NamedTuple

from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.tables.sheet import shown

Choices = Mapping[str, str]

CHOICE = re.compile(
    r"""(x|y|header)=[1-9][0-9]{0,6} | header=none | row[1-9][0-9]{0,6}=(in|out)
    | layout=(upright|sideways) | tables=(first|all) | unreadable=out
    | decimal=(point|comma) | dates=(day|month|year)-first | times=(minutes|hours)""",
    re.VERBOSE,
)


class Verdict(Enum):
    """What a table itself shows. MAYBE leads to a question."""

    NO, MAYBE, YES = range(3)


class Question(NamedTuple):
    name: str  # of the choice that settles it
    text: Msg
    options: dict[str, Msg]
    answer: str | None  # given or assumed. Without one, the table cannot be used.


def check(choices: Choices) -> None:
    for name, value in choices.items():
        if not CHOICE.fullmatch(f"{name}={value}"):
            raise GolemError("tables.unknown-choice", choice=shown(f"{name}={value}"))
