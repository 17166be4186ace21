"""A column's numbers, each cell read in the light of the others."""

import re
from collections import defaultdict
from collections.abc import Collection
from dataclasses import replace
from statistics import median
from typing import NamedTuple

from golem_mod.message import Msg
from golem_mod.tables.axis import DAY, EPOCH, LARGEST, Axis, spelled
from golem_mod.tables.cells import DIGIT, is_word, read_cell
from golem_mod.tables.choices import Choices, Question
from golem_mod.tables.layout import SAMPLE, Layout
from golem_mod.tables.numerals import MONEY, UNITS, Value
from golem_mod.tables.sheet import shown
from golem_mod.tables.times import across_new_year, across_noon
from golem_mod.words.numbers import digits

CHOICE_FOR = {"number": "decimal", "date": "dates", "clock": "times"}
UNIT_IN_NAME = re.compile(rf"[(\[](?:(?P<money>{MONEY})|(?P<unit>{UNITS}))[)\]]")


class Column(NamedTuple):
    numbers: dict[int, float]  # by row
    unreadable: dict[int, Msg]  # rows that hold something else, and what is wrong with it
    axis: Axis
    questions: list[Question]


def read_column(layout: Layout, column: int, choices: Choices) -> Column:
    name, language = layout.label(column), layout.language
    values: dict[int, Value] = {}
    unreadable: dict[int, Msg] = {}
    for row in layout.body:
        cell = row.at(column)
        if not (value := read_cell(cell, language)):
            if len(row.cells) > 1 and DIGIT.search(str(cell)) and is_word(cell, language):
                unreadable[row.line] = Msg("tables.why.not-a-number", name=name)
        elif abs(value.size) <= LARGEST:
            values[row.line] = value
        else:
            unreadable[row.line] = Msg("tables.why.too-big", name=name)
    if not values:
        return Column({}, unreadable, Axis(column=column + 1), [])

    groups = _groups_that_agree(values)
    numbers: dict[int, float] = {}
    questions, ways = [], []
    for group in groups:
        way, question = _settle(list(group.values()), layout, column, choices)
        ways.append(way)
        questions += [question] if question else []
        for line, value in group.items():
            if way in value.readings or value.shape[0] == "number":  # 2.5 may stand beside 3,5
                numbers[line] = value.readings.get(way, value.size)
    unlike = Msg("tables.why.unlike", name=name)
    unreadable |= {line: unlike for line in values if line not in numbers}
    axis = _axis(list(groups[0].values()), ways[0], numbers, layout.names[column])
    if not axis.has_year or axis.unit == "hours":
        in_order = across_noon if axis.unit == "hours" else across_new_year
        written, numbers = numbers, dict(zip(numbers, in_order([*numbers.values()]), strict=True))
        if axis.unit == "hours" and numbers != written:
            axis = replace(axis, dial=12 if max(written.values()) < 13 else 24)
    return Column(numbers, unreadable, replace(axis, column=column + 1), questions)


def _groups_that_agree(values: dict[int, Value]) -> list[dict[int, Value]]:
    """The commonest way of writing. 148 may join 150 cm, and 58 may join 1:02, but not 1.48."""
    by_shape: dict[tuple[str, str], dict[int, Value]] = defaultdict(dict)
    for line, value in values.items():
        by_shape[value.shape][line] = value
    bare = by_shape.pop(("number", ""), {})
    if not by_shape:
        return [bare]
    (kind, unit), marked = max(by_shape.items(), key=lambda item: len(item[1]))
    is_measure = unit not in ("%", "k") and re.fullmatch(UNITS, unit, re.I)
    if bare and (is_measure or kind == "clock"):
        sizes = [median(abs(value.size) for value in group.values()) for group in (bare, marked)]
        if max(sizes) <= 10 * min(sizes):
            return [marked, bare] if kind == "clock" else [marked | bare]
    return [max(bare, marked, key=len)]


def _settle(
    values: list[Value], layout: Layout, column: int, choices: Choices
) -> tuple[str, Question | None]:
    """Which of their readings the values get, and the question, unless the column answers it."""
    kind, _ = values[0].shape
    offered = [*dict.fromkeys(way for value in values for way in value.readings)]
    ways = [way for way in offered if all(way in value.readings for value in values)] or offered
    if kind == "date" and len(ways) > 1 and "year-first" in ways:
        spans = {way: _span(values, way) for way in ways}
        if spans["year-first"] > min(spans.values()):  # 16/03/26 is hardly ever in 2016.
            ways.remove("year-first")
    doubtful = (v for v in values if len({v.readings.get(way) for way in ways}) > 1)
    example = max(doubtful, key=lambda value: len(value.readings), default=None)
    may_be_scores = kind == "date" and "/" in values[0].text and not values[0].has_year
    if may_be_scores:
        example = example or values[0]  # 7/10 may be a score, so it is never a date unasked.
    if not example or (kind == "number" and not example.doubtful):
        return ways[0], None
    if len(example.readings) == 1 and not may_be_scores:  # They disagree, but none is in doubt.
        return max(ways, key=lambda way: sum(way in value.readings for value in values)), None

    choice = CHOICE_FOR[kind]
    answer = choices.get(choice) if choices.get(choice) in ways else None
    if not answer and kind == "number":
        answer = _customary_mark(values, layout)
    elif not answer and kind == "clock":
        hours = across_noon([value.readings.get("hours", 0) for value in values])
        is_leftmost = column == min(layout.kinds)
        is_round = all(value.text.endswith(("0", "5")) for value in values)
        may_be_a_day = min(hours) >= 6 and max(hours) < 36 and (is_leftmost or is_round)
        answer = None if may_be_a_day or layout.sheet.has_hours else "minutes"
    options = {way: _meaning(example, way) for way in ways if way in example.readings}
    key = "tables.ask.date-or-score" if may_be_scores else "tables.ask.meaning"
    text = Msg(key, cell=shown(example.text), name=layout.label(column))
    return answer or ways[0], Question(choice, text, options, answer)


def _span(values: list[Value], way: str) -> float:
    days = [value.readings[way] for value in values if way in value.readings]
    return max(days) - min(days)


def _meaning(value: Value, way: str) -> Msg:
    number = value.readings[way]
    if value.kind == "date":
        return spelled(EPOCH + number * DAY, value.has_year)
    if value.kind == "clock":
        return Msg(f"tables.ask.times.{way}")
    return Msg("tables.ask.about", number=digits(number, 2))  # Three decimals would be as unclear.


def _customary_mark(values: list[Value], layout: Layout) -> str | None:
    """What 1,250 or 1.250 is taken to mean when its column does not settle it."""
    cells = (row.at(column) for row in layout.body[:SAMPLE] for column in layout.kinds)
    others = [value for cell in cells if (value := read_cell(cell, layout.language))]
    plain = [value for value in others + values if value.kind == "number"]
    if proven := {way for value in plain if len(value.readings) == 1 for way in value.readings}:
        return proven.pop() if len(proven) == 1 else None
    doubtful = [value for value in values if value.doubtful]
    written = {"point" if "." in value.text else "comma" for value in doubtful}
    beside_hundreds = any(len(value.text) == 3 for value in values)
    if layout.sheet.separator != ",":
        custom = "comma" if layout.sheet.separator == ";" else "point"
        return custom if written == {custom} and not beside_hundreds else None
    # Some spreadsheets quote decimal commas, but those drop a last zero, and prices have cents.
    are_thousands = beside_hundreds or any(
        value.text.endswith("0") or re.fullmatch(MONEY, value.shape[1], re.I) for value in doubtful
    )
    return "point" if written == {"point"} or (written == {"comma"} and are_thousands) else None


def _axis(values: list[Value], way: str, numbers: dict[int, float], name: str) -> Axis:
    places = _decimals(numbers.values())
    kind, _ = values[0].shape
    if kind == "date":
        model = min((value.text for value in values if way in value.readings), key=len)
        has_year = any(value.has_year for value in values)
        return Axis(
            "days", places=0 if places == 0 else 6, order=way, model=model, has_year=has_year
        )
    if kind == "clock":
        return Axis("seconds", places=places) if way == "minutes" else Axis("hours")
    longest = max(values, key=lambda value: len(value.before + value.after))  # pets, and not pet
    before, after = longest.before, longest.after
    if not before and not after and (unit := UNIT_IN_NAME.search(name)):
        before, after = unit["money"] or "", f" {unit['unit']}" if unit["unit"] else ""
    return Axis(before=before, after=after, places=places)


def _decimals(numbers: Collection[float]) -> int | None:
    """How many it takes to write them all, unless that is more than six."""
    if 0 < max(map(abs, numbers)) < 1e-6:
        return None
    for places in range(7):
        scaled = (number * 10**places for number in numbers)
        if all(abs(each - round(each)) < 1e-6 for each in scaled):
            return places
    return None
