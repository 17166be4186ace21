"""Reading a table in the terminal, which says what the browser's preview shows."""

import re
import sys
import unicodedata
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from golem_mod import words
from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.tables.sheet import MAX_BYTES, shown

if TYPE_CHECKING:
    from golem_mod.tables.choices import Choices, Question
    from golem_mod.tables.layout import Layout
    from golem_mod.tables.reading import Reading, Source
    from golem_mod.tables.summary import Table

ROWS_LISTED = 10

Read = Annotated[
    list[str] | None,
    Option(metavar="NAME=VALUE", help="Settle how the table is read, such as dates=day-first."),
]


def read_table(
    path: Path, x: str | None, y: str | None, read: Sequence[str] | None = None
) -> "Table":
    source = _open(path)
    choices = {name: value for name, _, value in (each.partition("=") for each in read or ())}
    reading = _with_named_columns(source, choices, x, y)
    for question in reading.questions:
        if question.answer is None:
            raise GolemError("tables.terminal.ask", question=question.text, ways=_ways(question))
    if choices.get("unreadable") != "out":
        _refuse_unreadable(reading)
    for note in _notes(reading, choices):
        print(words.say(note), file=sys.stderr)
    return reading.table()


def read_start(path: Path, most: int) -> bytes:
    """One byte more than `most`, if there is one, so that a file that is too big can be told."""
    try:
        with path.open("rb") as file:
            return file.read(most + 1)
    except OSError as error:
        raise GolemError("tables.terminal.no-file", path=str(path), why=error.strerror) from error


def _open(path: Path) -> "Source":
    from golem_mod.tables.reading import Source, open_sheet
    from golem_mod.tables.workbook import is_workbook

    content, language = read_start(path, MAX_BYTES), words.default().code
    if not is_workbook(content):
        return Source(open_sheet(content, path.name, language), language)
    from golem_mod.tables.worker import Worker

    worker = Worker()
    try:
        return Source(worker.call(open_sheet, content, path.name, language), language)
    finally:
        worker.stop()


def _with_named_columns(
    source: "Source", choices: "Choices", x: str | None, y: str | None
) -> "Reading":
    """Names also settle which way up the table lies."""
    from golem_mod.tables.reading import likeliest_columns

    reading = source.read(choices)
    wanted = {axis: name for axis, name in (("x", x), ("y", y)) if name}
    if wanted and "layout" not in choices and any(q.name == "layout" for q in reading.questions):
        for way in ("upright", "sideways"):
            turned = source.read({**choices, "layout": way})
            if all(_find(turned.layout, name) for name in wanted.values()):
                choices, reading = {**choices, "layout": way}, turned
                break
    layout = reading.layout
    is_layout_open = any(q.name in ("layout", "header") and not q.answer for q in reading.questions)
    if is_layout_open or not reading.columns:
        return reading
    labels = tuple(map(layout.label, layout.kinds))
    found = {axis: _find(layout, name) for axis, name in wanted.items()}
    for axis, name in wanted.items():
        if not found[axis]:
            raise GolemError("tables.terminal.no-column", name=shown(name), columns=labels)
    if x and y and found["x"] == found["y"]:
        raise GolemError("tables.terminal.same-column", name=layout.label(found["x"] - 1))
    likeliest = {column + 1 for column in likeliest_columns(layout)}
    if len(wanted) < 2 and len(likeliest | set(found.values())) > 2:
        raise GolemError("tables.terminal.which-columns", columns=labels)
    return source.read({**choices, **{axis: str(number) for axis, number in found.items()}})


def _find(layout: "Layout", wanted: str) -> int:
    """The column's number, from 1, or else 0."""
    names = {column: words.default().value(layout.label(column)) for column in layout.kinds}
    spellings: list[Callable[[str], str]] = [str, _plain]
    if _plain(wanted) == _without_unit(wanted):  # or height (m) would be taken for height (cm)
        spellings.append(_without_unit)
    for spell in spellings:
        found = [column for column, name in names.items() if spell(name) == spell(wanted)]
        if len(found) == 1:
            return found[0] + 1
    return 0


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]", "", unicodedata.normalize("NFKC", name).casefold())


def _without_unit(name: str) -> str:
    return _plain(re.split(r"[(\[]", name)[0])


def _ways(question: "Question") -> tuple[Msg, ...]:
    return tuple(
        Msg("tables.terminal.way", option=f"--read {question.name}={value}", meaning=meaning)
        for value, meaning in question.options.items()
        if value != question.answer
    )


def _refuse_unreadable(reading: "Reading") -> None:
    """With no preview to look at, a cell that was meant as a number is not passed over unasked."""
    for row in reading.layout.body:
        if row.line in reading.unreadable:
            column, why = reading.unreadable[row.line], reading.left_out[row.line]
            if column is None:
                raise GolemError("tables.terminal.split", row=row.line)
            cell = shown(row.at(column))
            raise GolemError("tables.terminal.unreadable", row=row.line, cell=cell, why=why)


def _notes(reading: "Reading", choices: "Choices") -> list[Msg]:
    layout, notes = reading.layout, []
    if layout.sheet.title:
        notes.append(Msg("tables.sheet", sheet=shown(layout.sheet.title)))
    if reading.is_sideways:
        notes.append(Msg("tables.terminal.turned"))
    if not layout.header and "header" not in choices and reading.points:
        notes.append(Msg("tables.terminal.no-header", row=str(min(reading.points))))
    for question in reading.questions:
        if question.answer and question.name not in (*choices, "layout"):
            said = {"question": question.text, "answer": question.options[question.answer]}
            notes.append(Msg("tables.terminal.assumed", ways=_ways(question), **said))
    for why, lines in reading.reasons().items():
        rows, more = tuple(map(str, lines[:ROWS_LISTED])), len(lines) - ROWS_LISTED
        key = "tables.terminal.left-out-many" if more > 0 else "tables.terminal.left-out"
        notes.append(Msg(key, rows=rows, count=len(lines), why=why))
    guessed = [line for line in reading.left_out if f"row{line}" not in choices]
    if can_go_back := reading.complete.intersection(guessed):
        notes.append(Msg("tables.terminal.put-back", row=str(min(can_go_back))))
    return notes
