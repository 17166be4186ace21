"""Cells from a CSV or TSV file."""

import csv
import io
from collections.abc import Iterator
from itertools import islice

from golem_mod.errors import GolemError
from golem_mod.tables.numerals import numeral
from golem_mod.tables.sheet import MAX_COLUMNS, ROOM_FOR_TITLES, Sheet, filled_rows

SEPARATORS = "\t;|,"  # The comma is last, and so loses a tie: it also splits 1,5;2,5 into numbers.
LONGEST_LINE = 100_000  # characters, and fewer than the csv module allows in one cell


def read_text(content: bytes) -> Sheet:
    from charset_normalizer import from_bytes

    decoded = from_bytes(content).best()
    if decoded is None:
        raise GolemError("The file is neither text nor a workbook. Save it as .csv or .xlsx.")
    text = str(decoded)
    separator = max(SEPARATORS, key=lambda each: _fit(text[:LONGEST_LINE], each))
    # Strict, or a quotation mark that is never closed would swallow the rows after it.
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return Sheet(filled_rows((reader.line_num, cells) for cells in reader), separator)
    except csv.Error:
        raise GolemError(
            f'A cell in or before row {reader.line_num} has a stray " or is far too long. '
            "Correct it, or save the table again from a spreadsheet."
        ) from None


def _lines(text: str) -> Iterator[str]:
    for line in io.StringIO(text, newline=""):
        if len(line) > LONGEST_LINE:  # Its cells would take thirty times its size in memory.
            raise GolemError(
                f"The file has a line of more than {LONGEST_LINE:,} characters. "
                "Save only the columns you need, as .csv or .xlsx."
            )
        yield line


def _fit(text: str, separator: str) -> tuple[int, int]:
    """How many rows split into two numbers, and how many split at all."""
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
    rows = [row[:MAX_COLUMNS] for row in islice(reader, 2 * ROOM_FOR_TITLES) if len(row) > 1]
    return sum(sum(bool(numeral(cell.strip())) for cell in row) > 1 for row in rows), len(rows)
