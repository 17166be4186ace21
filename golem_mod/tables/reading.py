"""A table as it was read: its x and y, the rows left out and why, and what is in doubt."""

from dataclasses import replace
from functools import lru_cache, partial
from math import floor

from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.tables.cells import DIGIT
from golem_mod.tables.choices import Choices, Question, Verdict, check
from golem_mod.tables.columns import CHOICE_FOR, Column, read_column
from golem_mod.tables.layout import SAMPLE, Layout, ask_which_way_up
from golem_mod.tables.sheet import Sheet, check_size, shown
from golem_mod.tables.summary import Pair, Table, check_points, summarise
from golem_mod.tables.text import read_text
from golem_mod.tables.totals import TOTAL, Entry, find_totals
from golem_mod.tables.workbook import is_workbook, read_workbook

A_TOTAL, BY_CHOICE = Msg("tables.why.total"), Msg("tables.why.by-choice")
SPLIT = Msg("tables.why.split")


def open_sheet(content: bytes, name: str, language: str) -> Sheet:
    """The content decides the format, and the name is for messages. A workbook needs a `Worker`."""
    check_size(len(content), name)
    sheet = (read_workbook if is_workbook(content) else read_text)(content, language)
    if not sheet.rows:
        raise GolemError("tables.empty")
    return sheet


class Source:
    """A sheet that remembers the slow parts of its last readings, so that the next is quick."""

    def __init__(self, sheet: Sheet, language: str) -> None:
        self.sheet, self.language = sheet, language
        self._way_up = ask_which_way_up(sheet, language)
        self._layout = lru_cache(maxsize=1)(partial(_layout, sheet, language))
        self._column = lru_cache(maxsize=3)(_column)

    def read(self, choices: Choices) -> "Reading":
        check(choices)
        way_up = self._way_up
        if way_up and "layout" in choices:
            way_up = way_up._replace(answer=choices["layout"])
        is_sideways = (way_up.answer if way_up else choices.get("layout")) == "sideways"
        layout = self._layout(is_sideways, choices.get("header"), choices.get("tables"))
        reading = Reading(layout, is_sideways, [way_up] if way_up else [])
        if len(layout.kinds) > 1:
            answers = tuple((name, choices.get(name, "")) for name in CHOICE_FOR.values())
            reading.columns = _x_and_y(layout, choices)
            x, y = (self._column(layout, column, answers) for column in reading.columns)
            reading.take_rows(x, y, choices)
        return reading


def _layout(
    sheet: Sheet, language: str, is_sideways: bool, header: str | None, tables: str | None
) -> Layout:
    return Layout(sheet.turned() if is_sideways else sheet, language, header, tables)


def _column(layout: Layout, column: int, answers: tuple[tuple[str, str], ...]) -> Column:
    return read_column(layout, column, dict(answers))


def likeliest_columns(layout: Layout) -> list[int]:
    """Beside two columns of plain numbers, dates and labels such as Pupil 1 only name the rows."""
    kinds = layout.kinds
    plain = [column for column in kinds if kinds[column] == "number"]
    unlabelled = [column for column in kinds if kinds[column] != "labelled"]
    from_the_start = [column for column in plain if column not in layout.late_names]
    likeliest = next(some for some in (from_the_start, plain, unlabelled, kinds) if len(some) > 1)
    return sorted(likeliest, key=lambda column: layout.kinds[column] != "date")


def _x_and_y(layout: Layout, choices: Choices) -> tuple[int, int]:
    x, y = (int(choices.get(name, 0)) - 1 for name in "xy")
    spare = (column for column in likeliest_columns(layout) if column not in (x, y))
    return (
        x if x in layout.kinds else next(spare),
        y if y in layout.kinds and y != x else next(spare),
    )


class Reading:
    def __init__(self, layout: Layout, is_sideways: bool, questions: list[Question]) -> None:
        self.layout, self.is_sideways = layout, is_sideways
        self.questions = questions + layout.questions
        self.columns: tuple[int, int] | None = None  # of x and y
        self.points: dict[int, Pair] = {}  # by row
        self.left_out = dict(layout.set_aside)  # by row, with the reason
        self.complete: set[int] = set()  # rows that have both numbers, left out or not
        self.unreadable: dict[int, int | None] = {}  # rows to mend, and in which column
        self.skipped = 0

    def take_rows(self, x: Column, y: Column, choices: Choices) -> None:
        assert self.columns
        self.questions += [*{each.name: each for each in y.questions + x.questions}.values()]
        chosen = {int(name[3:]): way for name, way in choices.items() if name.startswith("row")}
        both = {line: (a, y.numbers[line]) for line, a in x.numbers.items() if line in y.numbers}
        self.complete = set(both)
        self._leave_out_gaps(dict(zip(self.columns, (x, y), strict=True)))
        if "days" not in (x.axis.unit, y.axis.unit):
            self._leave_out_totals(x, y, chosen)
        for row in self.layout.body if chosen else ():
            if chosen.get(row.line) == "out":
                self.left_out.setdefault(row.line, BY_CHOICE)
                self.unreadable.pop(row.line, None)
            elif chosen.get(row.line) == "in" and row.line in both:
                self.left_out.pop(row.line, None)
                self.unreadable.pop(row.line, None)
        kept = [row.line for row in self.layout.body if row.line not in self.left_out]
        self.x_axis, self.y_axis = (
            replace(column.axis, first_date=floor(min(column.numbers[line] for line in kept)))
            if column.axis.unit == "days" and kept
            else column.axis
            for column in (x, y)
        )
        x_zero, y_zero = self.x_axis.first_date, self.y_axis.first_date
        self.points = {line: (both[line][0] - x_zero, both[line][1] - y_zero) for line in kept}

    def _leave_out_gaps(self, columns: dict[int, Column]) -> None:
        layout = self.layout
        for row in layout.body:
            line = row.line
            if line in self.left_out:
                continue
            if any(isinstance(cell, str) and TOTAL.fullmatch(cell) for cell in row.cells[:2]):
                self.left_out[line] = A_TOTAL
            elif line in layout.split:
                self.left_out[line], self.unreadable[line] = SPLIT, None
            elif line not in self.complete:
                self.skipped += 1
                lacking = [place for place in columns if line not in columns[place].numbers]
                self.left_out[line] = Msg("tables.why.missing", name=layout.label(lacking[0]))
                for place in lacking:
                    if why := columns[place].unreadable.get(line):
                        self.left_out[line], self.unreadable[line] = why, place

    def _leave_out_totals(self, x: Column, y: Column, chosen: dict[int, str]) -> None:
        layout = self.layout
        rows = [
            row
            for row in layout.body
            if row.line not in layout.set_aside and self.left_out.get(row.line) is not A_TOTAL
        ]
        label_columns = (
            column
            for column in range(layout.width)
            if column not in (self.columns or ())
            and layout.kinds.get(column) != "number"
            and all(row.at(column) for row in rows[1:3])
        )
        labels = next(label_columns, None)
        entries = [
            Entry(
                row.line,
                x.numbers.get(row.line),
                y.numbers.get(row.line),
                None if labels is None else str(row.at(labels)),
            )
            for row in rows
        ]
        for line, verdict in find_totals(entries):
            if verdict is Verdict.MAYBE:
                options = {way: Msg(f"tables.ask.total.{way}") for way in ("out", "in")}
                text = Msg("tables.ask.total.text", row=line)
                self.questions.append(Question(f"row{line}", text, options, chosen.get(line)))
            if verdict is Verdict.YES or chosen.get(line) == "out":
                self.left_out[line] = A_TOTAL

    def reasons(self) -> dict[Msg, list[int]]:
        """The rows that were left out, by their reason."""
        reasons: dict[Msg, list[int]] = {}
        for line, why in sorted(self.left_out.items()):
            reasons.setdefault(why, []).append(line)
        return reasons

    def check(self) -> None:
        """A GolemError says why no line can be fitted."""
        layout = self.layout
        if self.columns:
            x, y = map(layout.label, self.columns)
            check_points(x, y, list(self.points.values()))
            return
        if layout.width == 1:
            raise GolemError("tables.one-column")
        if not layout.kinds:
            raise GolemError("tables.no-numbers")
        (only,) = layout.kinds
        rows = [row for row in layout.body if row.line not in self.left_out][:SAMPLE]
        words = [
            (shown(cell), column)
            for row in rows
            for column, cell in enumerate(row.cells)
            if column != only and cell != ""
        ]
        if words:
            cell, column = max(words, key=lambda word: bool(DIGIT.search(word[0])))  # the likeliest
            names = {"only": layout.label(only), "name": layout.label(column)}
            raise GolemError("tables.words-in-column", cell=cell, **names)
        other = next(column for column in reversed(range(layout.width)) if column != only)
        raise GolemError("tables.empty-column", name=layout.label(other))

    def table(self) -> Table:
        self.check()
        assert self.columns
        x_name, y_name = (self.layout.names[column] for column in self.columns)
        points = list(self.points.values())
        return summarise(x_name, y_name, points, self.skipped, self.x_axis, self.y_axis)
