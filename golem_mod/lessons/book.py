"""The lesson files in worlds/: every word that a child reads."""

import tomllib
from functools import cache
from importlib.resources import files
from typing import TypeVar

import msgspec

from golem_mod.errors import GolemError

T = TypeVar("T")


class Data(msgspec.Struct, frozen=True, forbid_unknown_fields=True, rename="kebab"):
    """A table in a worlds/ file. Its strings may hold {facts} of the lesson's state."""


class Control(Data, frozen=True):
    label: str
    hint: list[str]
    colour: str


class Stage(Data, frozen=True):
    say: str
    deed: str = ""  # the last stage has none
    trained: bool = False  # it makes sense only after training


class Verdict(Data, frozen=True):
    sign: list[str]
    say: str
    face: str
    aloud: bool = False


class Bet(Data, frozen=True):
    question: str
    options: dict[str, str]


class Reward(Data, frozen=True):
    deeds: frozenset[str]
    achievement: str
    part: str
    about: str
    paint: dict[str, str]
    lore: list[str]
    colour: str
    icon: list[str]


class Notebook(Data, frozen=True):
    question: str
    control: str
    measurement: str
    conclusion: str
    next_question: str
    script: str


class Book(Data, frozen=True):
    title: str
    console: list[str]
    numbers: list[str]
    story: str
    maths: list[str]
    why: str
    quest: list[Stage]
    bet: Bet
    reward: Reward
    notebook: Notebook
    controls: dict[str, Control] = {}
    verdicts: dict[str, Verdict] = {}
    words: dict[str, str] = {}
    drawings: dict[str, str] = {}
    needs_levers: bool = True


class Common(Data, frozen=True):
    """What all lessons share."""

    crystal: list[str]
    without_levers: list[tuple[str, str]]
    controls: dict[str, Control]
    verdicts: dict[str, Verdict]
    outcomes: dict[str, str]
    endings: dict[str, str]
    words: dict[str, str]
    signs: dict[str, list[str]]
    notebook: dict[str, str]
    notes: dict[str, str]
    panel: dict[str, str]


def parse(text: str, shape: type[T], name: str) -> T:
    try:
        return msgspec.convert(tomllib.loads(text), shape)
    except (tomllib.TOMLDecodeError, msgspec.ValidationError, RecursionError) as error:
        raise GolemError(f"worlds/{name} has a mistake: {error}. Fix it or reinstall.") from error


def read(name: str, shape: type[T]) -> T:
    return parse(files("golem_mod.worlds").joinpath(name).read_text("utf-8"), shape, name)


@cache
def common() -> Common:
    return read("common.toml", Common)


@cache
def lesson_files() -> dict[str, str]:
    """Each lesson's file by its name, in teaching order: 1-first-gradient.toml comes first."""
    found = [file.name for file in files("golem_mod.worlds").joinpath("lessons").iterdir()]
    numbered = [name.removesuffix(".toml").split("-", 1) for name in found if name.endswith("toml")]
    numbered.sort(key=lambda pair: int(pair[0]))
    return {name: f"lessons/{number}-{name}.toml" for number, name in numbered}


def num(value: float, digits: int = 5) -> str:
    """A number as a child would write it, in at most nine characters."""
    if value and not 1e-5 <= abs(value) < 1e7:
        return f"{value:.2g}"
    whole_digits = len(str(int(abs(value))))
    decimals = 6 if abs(value) < 0.01 else max(0, digits - whole_digits)
    text = f"{value + 0.0:.{decimals}f}"
    return text.rstrip("0").rstrip(".") if "." in text else text


def in_full(value: float, digits: int = 5) -> str:
    """The same where there is room, which a sign does not have."""
    if 1e4 <= abs(value) < 1e15:
        return f"{value:,.0f}"
    return f"{value:.{digits}g}" if digits > 5 else num(value)
