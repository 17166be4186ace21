"""Where the table is among a sheet's titles, notes and totals."""

import re
from typing import NamedTuple

from golem_mod.errors import GolemError
from golem_mod.tables.numerals import UNITS, is_word, numeral, proven_marks
from golem_mod.tables.sheet import ROOM_FOR_TITLES, Cell, Row, Sheet, shown

SAMPLE = 200
UNIT = re.compile(rf"-?|[(\[].*[)\]]|{UNITS}")
YEAR = re.compile(r"(?:19|20)\d\d")
TOTAL = re.compile(r"(?i)(?:grand )?(?:totals?|sum|summe|summa|gesamt|average|mean|median):?")


class Layout(NamedTuple):
    names: dict[int, str]  # of every column
    numeric: list[int]
    body: list[Row]
    marks: set[str]  # the decimal marks seen in any number column


def find_layout(sheet: Sheet) -> Layout:
    rows = sheet.rows
    width = max(len(row.cells) for row in rows)
    crowded = [row for row in rows if len(row.cells) > 1]
    header = _header(rows, _number_columns(crowded or rows, width))
    body = _body(rows, header)
    if body and sheet.separator:
        _check_cell_counts(header, body, rows, sheet.separator)
    numeric = _number_columns(body, width)
    marks = proven_marks([numeral(cell) for column in numeric for cell in _sample(body, column)])
    return Layout(_names(header, width), numeric, body, marks)


def _sample(rows: list[Row], column: int) -> list[Cell]:
    cells = [cell for row in rows if (cell := row.at(column)) != ""]
    return cells[:: len(cells) // SAMPLE + 1]


def _number_columns(rows: list[Row], width: int) -> list[int]:
    def mostly_numbers(cells: list[Cell]) -> bool:
        numbers = sum(bool(numeral(cell)) for cell in cells)
        return numbers > 0 and numbers >= sum(map(is_word, cells))

    return [column for column in range(width) if mostly_numbers(_sample(rows, column))]


def _header(rows: list[Row], numeric: list[int]) -> Row | None:
    """Of the rows above the numbers, the one that names the most columns."""

    def words(row: Row) -> int:
        return sum(is_word(row.at(column)) for column in numeric)

    above: list[Row] = []
    for row in rows[:ROOM_FOR_TITLES]:
        numbers = sum(bool(numeral(row.at(column))) for column in numeric)
        if numbers >= min(2, len(numeric)) and not words(row):
            below = rows[len(above) + 1 :][:SAMPLE]
            if all(words(title) < 2 for title in above) and _names_years(row, below, numeric):
                return row
            break
        above.append(row)
    named = [row for row in above if words(row) and len(row.cells) > 1]
    return max(named, key=lambda row: (words(row), not _is_units(row), row.line), default=None)


def _names_years(row: Row, below: list[Row], numeric: list[int]) -> bool:
    """Country, 2019, 2020 is a header although it holds numbers."""

    def all_years(row: Row) -> bool:
        return all(YEAR.fullmatch(shown(row.at(column))) for column in numeric)

    labelled = len(numeric) > 1 and 0 not in numeric
    return labelled and all_years(row) and not any(map(all_years, below))


def _is_units(row: Row) -> bool:
    return all(UNIT.fullmatch(shown(cell)) for cell in row.cells)


def _is_note(row: Row) -> bool:
    return len(row.cells) == 1 and not numeral(row.cells[0])


def _body(rows: list[Row], header: Row | None) -> list[Row]:
    if header:
        rows = [row for row in rows if row.line > header.line and row.cells != header.cells]
    rows = [row for row in rows if not str(row.cells[0]).startswith("# ")]
    start, end = 0, len(rows)
    while start < end and (_is_units(rows[start]) if header else _is_note(rows[start])):
        start += 1
    while start < end and (_is_note(rows[end - 1]) or _is_total(rows[end - 1])):
        end -= 1
    return rows[start:end]


def _is_total(row: Row) -> bool:
    return any(isinstance(cell, str) and TOTAL.fullmatch(cell) for cell in row.cells[:2])


def _check_cell_counts(
    header: Row | None, body: list[Row], rows: list[Row], separator: str
) -> None:
    """An unquoted 1,5 falls into two cells, and moves every number after it."""
    top = header or body[0]
    halves = separator == "," and all(
        len(row.cells) <= 2 and all(str(cell).lstrip("-").isdigit() for cell in row.cells)
        for row in body
    )
    if halves and not header and rows[0].width == 1:
        top = rows[0]  # This may be the name of a single column of decimal commas.
    for row in body:
        if len(row.cells) > top.width:
            raise GolemError(
                f"Row {row.line} has more cells than row {top.line}, so a number may be split. "
                "Give every column a name, and put quotes around numbers such as 1,5."
            )


def _names(header: Row | None, width: int) -> dict[int, str]:
    names: dict[int, str] = {}
    for column in range(width):
        name = shown(header.at(column)).removeprefix("# ") if header else ""
        name = name or f"column {column + 1}"
        while name in names.values():
            name += f" ({column + 1})"
        names[column] = name
    return names
