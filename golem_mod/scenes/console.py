"""The row of levers and signs in front of the player."""

from collections.abc import Iterator, Mapping
from functools import cache, lru_cache
from textwrap import wrap

from golem_mod.lessons import AnyLesson
from golem_mod.lessons.book import Verdict, common
from golem_mod.lessons.lesson import Facts
from golem_mod.lessons.state import State
from golem_mod.minecraft.blocks import Layer, Pos, Sign
from golem_mod.minecraft.players import Spot
from golem_mod.scenes.blueprints import Cells
from golem_mod.scenes.scene import Setting

FRONT = -3  # the z of the levers and signs
PAD = 5  # levers a side
LINE = 15  # characters
BOARDS = ("guide", "numbers", "results")  # these have a second sign where a lever would be
SHARE_PAD = -9, 0, -1  # its middle


@cache
def columns(lesson: AnyLesson) -> dict[str, int]:
    """The x of each thing on the console, which is centred on the player."""
    names = [n for name in lesson.book.console for n in [name] * (PAD if name == "pad" else 1)]
    return {name: names.index(name) - (len(names) - 1) // 2 for name in names}


@cache
def spot(lesson: AnyLesson) -> Spot:
    """Far enough back to see a long console, and near enough to read it."""
    left, right = min(columns(lesson).values()), max(columns(lesson).values()) + 1
    back = min(2.8, max(1.1, 0.45 * (right - left) + FRONT))
    return Spot(((left + right) / 2, 0.0, round(back, 1)), pitch=-12)


@cache
def levers(lesson: AnyLesson) -> dict[str, Pos]:
    found = {name: (x, 0, FRONT) for name, x in columns(lesson).items() if name not in BOARDS}
    if corner := found.pop("pad", None):
        for cell in range(PAD * PAD):
            found[f"pad {cell + 1}"] = corner[0] + cell % PAD, PAD - 1 - cell // PAD, FRONT
    return found


def draw(
    lesson: AnyLesson,
    state: State,
    facts: Facts,
    verdict: Verdict,
    controls: Mapping[str, Pos],
    setting: Setting,
) -> Iterator[Layer]:
    at, book, stage = columns(lesson), lesson.book, lesson.stage(state)
    heading = common().words["quest"].format(stage=stage + 1, stages=len(book.quest))
    numbers = [line.format_map(facts) for line in book.numbers]
    said = [line.format_map(facts) for line in verdict.sign]
    yield _guide(at["guide"], book.title, heading, lesson.instruction(state, facts))
    yield _board(at["numbers"], "black", (*[*said, "", "", ""][:4], *numbers[:4]))
    if "results" in at:
        yield _board(at["results"], "black", tuple(numbers[4:]))
    if "pad" in at:
        yield _pad(at["pad"], lesson.pad(state))
    for name, pos in controls.items():
        if control := lesson.controls.get(name.partition("@")[0]):
            lines = [line.format_map(facts) for line in (f"§l{control.label}", *control.hint)]
            yield _lever(pos, control.colour, tuple(lines))
    if setting.number:
        yield _class_signs(max(at.values()) + 1, setting.number, setting.team, setting.code)


@lru_cache(maxsize=256)
def _guide(x: int, title: str, heading: str, instruction: str) -> Layer:
    """A short instruction has the lower sign to itself."""
    lines = wrap(instruction, LINE)
    top = [*wrap(title, LINE), heading, "", ""][:4] if len(lines) <= 4 else [heading]
    return _board(x, "gold", (*top, *lines))


def _hang(pos: Pos, thing: str | Sign, wall: str) -> Cells:
    x, y, z = pos
    return {pos: thing if isinstance(thing, str) else tuple(map(_fit, thing)), (x, y, z - 1): wall}


def _fit(line: str) -> str:
    """A sign drops a last word that does not fit. That is the number, so the label gives way."""
    extra = len(line) - 2 * line.count("§") - LINE
    label, space, number = line.rpartition(" ")
    return line if extra <= 0 else (label[:-extra] + space + number)[:LINE]


@lru_cache(maxsize=1024)
def _lever(pos: Pos, colour: str, lines: Sign) -> Layer:
    x, y, z = pos
    return _hang(pos, f"{colour}-lever", colour) | _hang((x, y + 1, z), lines, colour)


@lru_cache(maxsize=1024)
def _board(x: int, wall: str, lines: Sign) -> Layer:
    return _hang((x, 1, FRONT), lines[:4], wall) | _hang((x, 0, FRONT), lines[4:], wall)


@lru_cache(maxsize=256)
def _pad(left: int, drawing: str) -> Layer:
    cells: Cells = {}
    for cell, mark in enumerate(drawing):
        pos = left + cell % PAD, PAD - 1 - cell // PAD, FRONT
        cells |= _hang(pos, "white-lever", "black" if mark == "#" else "white")
    return cells


@lru_cache(maxsize=1024)
def _class_signs(x: int, number: int, team: Sign, code: str | None) -> Layer:
    signs = common().signs
    top = [*[line.format(number=number) for line in signs["team"]], *team, "", "", ""][:4]
    bottom = [] if code is None else signs["code" if code else "code-hidden"]
    share = _board(SHARE_PAD[0] - 1, "gold", tuple(signs["share"]))
    return {**share, **_board(x, "blue", (*top, *[line.format(code=code) for line in bottom]))}
