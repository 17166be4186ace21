"""Where the table is in a sheet: which way up, under which header, and among which notes."""

import re
from collections import Counter
from functools import cached_property

from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.tables.cells import is_word, read_cell
from golem_mod.tables.choices import Question, Verdict
from golem_mod.tables.numerals import UNITS, Value
from golem_mod.tables.sheet import MAX_COLUMNS, MAX_ROWS, ROOM_FOR_TITLES, Cell, Row, Sheet, shown

SAMPLE = 200
UNIT = re.compile(rf"-?|[(\[].*[)\]]|{UNITS}")
YEAR = re.compile(r"(?:19|20)\d\d")


def ask_which_way_up(sheet: Sheet, language: str) -> Question | None:
    """A table on its side has more columns of numbers than rows of them."""
    rows = sheet.rows
    if len(rows) > MAX_COLUMNS:
        return None
    filled = [sum(bool(read_cell(cell, language)) for cell in row.cells) for row in rows]
    has_names = any(sum(is_word(cell, language) for cell in row.cells[1:]) > 1 for row in rows)
    height = sum(count > 1 for count in filled)
    width = sorted(filled)[-2] if height > 1 else 0
    is_sure = width > height and not has_names
    has_side_names = sum(is_word(row.cells[0], language) for row in rows) >= height
    is_in_doubt = has_side_names and height in (2, 3) and width > (height if has_names else 2)
    if not is_sure and not is_in_doubt:
        return None
    answer = "sideways" if is_sure else None
    options = {way: Msg(f"tables.ask.layout.{way}") for way in ("upright", "sideways")}
    return Question("layout", Msg("tables.ask.layout.text"), options, answer)


class Layout:
    """`header` and `tables` are the choices of those names, if they have been made."""

    def __init__(self, sheet: Sheet, language: str, header: str | None, tables: str | None):
        self.sheet, self.language = sheet, language
        self.width = max(len(row.cells) for row in sheet.rows)
        self.questions: list[Question] = []
        self.set_aside: dict[int, Msg] = {}  # rows that hold no measurement, and why
        crowded = [row for row in sheet.rows if len(row.cells) > 1]
        self.kinds = self._kinds(crowded) or self._kinds(sheet.rows)
        self.header = self._find_header(header)
        top = self.header.line if self.header else 0
        self._set_aside([row for row in sheet.rows if row.line < top], "above")
        self.body = self._first_table([row for row in sheet.rows if row.line > top], tables)
        self.late_names: dict[int, Cell] = {}  # of columns that a repeated header adds
        self._find_notes()
        measured = [row for row in self.body if row.line not in self.set_aside]
        if len(measured) > MAX_ROWS:
            raise GolemError("tables.too-many-rows", most=MAX_ROWS)
        self.split = self._split_rows(measured) if measured and sheet.separator else set()
        whole = [row for row in measured if row.line not in self.split]
        self.kinds = self._kinds(whole or measured)  # of the columns that can be x or y

    @cached_property
    def names(self) -> list[str]:
        names: list[str] = []
        for column in range(self.width):
            cell = self.late_names.get(column, self.header.at(column)) if self.header else ""
            name = shown(cell).removeprefix("# ")
            while name and name in names:
                name += f" ({column + 1})"
            names.append(name)
        return names

    def label(self, column: int) -> str | Msg:
        return self.names[column] or Msg("tables.column", number=column + 1)

    def _set_aside(self, rows: list[Row], why: str) -> None:
        self.set_aside |= dict.fromkeys((row.line for row in rows), Msg(f"tables.why.{why}"))

    def _values(self, row: Row) -> list[Value]:
        values = (read_cell(row.at(column), self.language) for column in self.kinds)
        return [value for value in values if value]

    def _words(self, row: Row) -> int:
        return sum(is_word(row.at(column), self.language) for column in self.kinds)

    def _kinds(self, rows: list[Row]) -> dict[int, str]:
        kinds = {}
        for column in range(self.width):
            cells = [cell for row in rows if (cell := row.at(column)) != ""]
            cells = cells[:: len(cells) // SAMPLE + 1]
            values = [value for cell in cells if (value := read_cell(cell, self.language))]
            labels = Counter(value.shape for value in values if value.kind == "labelled")
            found = Counter(value.kind for value in values)
            found["labelled"] = max(labels.values(), default=0)  # 4b, 5a and 5c are only names
            words = sum(is_word(cell, self.language) for cell in cells)
            if values and found.total() >= words + labels.total() - found["labelled"]:
                kinds[column] = max(found, key=found.__getitem__)
        return kinds

    def _find_header(self, chosen: str | None) -> Row | None:
        """Of the rows above the numbers, the one that names the most columns."""
        rows, above = self.sheet.rows, []
        for row in rows[:ROOM_FOR_TITLES]:
            if len(self._values(row)) >= min(2, len(self.kinds)) and not self._words(row):
                break
            above.append(row)
        named = [row for row in above if self._words(row) and len(row.cells) > 1]
        header = max(
            named, key=lambda row: (self._words(row), not _is_units(row), row.line), default=None
        )
        numbers = rows[len(above) :][:SAMPLE]
        is_named = header and len(header.cells) > max(self.kinds)
        if len(numbers) > 2 and not is_named:
            first, other = str(numbers[0].line), str(header.line) if header else "none"
            verdict = self._starts_with_names(numbers)
            if verdict is Verdict.YES:
                chosen = chosen or first
            elif verdict is Verdict.MAYBE and chosen in (None, first, other):
                options = {first: Msg("tables.ask.header.yes"), other: Msg("tables.ask.header.no")}
                text = Msg("tables.ask.header.text", row=numbers[0].line)
                self.questions.append(Question("header", text, options, chosen))
        if chosen in (None, "none"):
            return None if chosen else header
        for row in rows:
            if str(row.line) == chosen:
                return row
        raise GolemError("tables.no-such-row", row=chosen)

    def _starts_with_names(self, rows: list[Row]) -> Verdict:
        """60m,100m or 2019,2020 is written unlike the rows below it, and lies far from them."""
        unlike, far, worded = [], [], []
        for column in self.kinds:
            first, *rest = (read_cell(row.at(column), self.language) for row in rows)
            below = [value for value in rest if value]
            if first and below:
                unlike.append(_look(first) not in map(_look, below))
                worded.append(first.kind in ("labelled", "date"))
                sizes = [value.size for value in below]
                low, high = min(sizes), max(sizes[:-1] if len(sizes) > 3 else sizes)  # not a total
                far.append(not low - 2 * (high - low) <= first.size <= high + 2 * (high - low))
        if sum(unlike) >= 2:
            return Verdict.YES if any(far) or all(worded) else Verdict.MAYBE
        return Verdict.MAYBE if len(rows) > 3 and sum(far) >= 2 else Verdict.NO

    def _first_table(self, rows: list[Row], answer: str | None) -> list[Row]:
        if len(self.kinds) < 2:
            return rows
        first, second, *_ = self.kinds
        for place, row in enumerate(rows[1:-1], start=1):
            one, other = str(row.at(first)), str(row.at(second))
            has_two_names = one[:1].isalpha() and other[:1].isalpha() and one != other
            if not has_two_names or self._repeats_header(row) or self._values(row):
                continue
            if self._words(row) > 1 and self._values(rows[place + 1]):
                options = {end: Msg(f"tables.ask.tables.{end}") for end in ("first", "all")}
                text = Msg("tables.ask.tables.text", row=row.line)
                self.questions.append(Question("tables", text, options, answer))
                if answer == "all":
                    break
                self._set_aside(rows[place:], "other-table")
                return rows[:place]
        return rows

    def _repeats_header(self, row: Row) -> bool:
        """A data logger writes its header again when it gains a column."""
        return bool(self.header and row.cells[: len(self.header.cells)] == self.header.cells)

    def _find_notes(self) -> None:
        for row in filter(self._repeats_header, self.body):
            assert self.header
            self._set_aside([row], "header-again")
            self.late_names |= list(enumerate(row.cells))[len(self.header.cells) :]
        self._set_aside([row for row in self.body if str(row.cells[0]).startswith("# ")], "note")
        rows = [row for row in self.body if row.line not in self.set_aside]
        while rows and self._is_note(rows[-1]):
            self._set_aside([rows.pop()], "note")
        while rows and (_is_units(rows[0]) if self.header else self._is_note(rows[0])):
            self._set_aside([rows.pop(0)], "units" if self.header else "note")
        if self.header and len(rows) > 2 and self._starts_with_names(rows[:SAMPLE]) is Verdict.YES:
            self._set_aside(rows[:1], "names")

    def _is_note(self, row: Row) -> bool:
        is_sentence = str(row.cells[0]).count(" ") > 1
        has_number = any(value.kind != "labelled" for value in self._values(row))
        return (len(row.cells) == 1 or is_sentence) and not has_number

    def _split_rows(self, measured: list[Row]) -> set[int]:
        """An unquoted 1,5 falls into two cells, and moves every number after it."""
        width = (self.header or measured[0]).width
        could_be_halves = self.sheet.separator == "," and all(
            len(row.cells) <= 2 and all(str(cell).lstrip("-").isdigit() for cell in row.cells)
            for row in measured
        )
        if could_be_halves and not self.header and self.sheet.rows[0].width == 1:
            width = 1  # What looks like a title may name a single column of decimal commas.
        split = set()
        for row in self.body:
            if self._repeats_header(row):
                width = row.width
            elif len(row.cells) > width:
                split.add(row.line)
        return split


def _is_units(row: Row) -> bool:
    return all(UNIT.fullmatch(shown(cell)) for cell in row.cells)


def _look(value: Value) -> tuple[tuple[str, str], bool]:
    return value.shape, bool(YEAR.fullmatch(shown(value.size)))
