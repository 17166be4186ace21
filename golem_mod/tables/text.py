"""Cells from a CSV or TSV file, or from rows that were typed."""

import csv
import io
import re
from collections.abc import Iterator
from itertools import islice

from golem_mod.errors import GolemError
from golem_mod.tables.cells import read_cell
from golem_mod.tables.numerals import UNITS
from golem_mod.tables.sheet import MAX_COLUMNS, ROOM_FOR_TITLES, Sheet, filled_rows

SEPARATORS = "\t;|,"  # The comma is last, and so loses a tie: it also splits 1,5;2,5 into numbers.
NUMBER = rf"-?\d+(?:,\d+)?(?: ?(?:{UNITS}))?"
SPACED_NUMBERS = re.compile(rf"(?<!\S){NUMBER} +{NUMBER}(?!\S)")
SEPARATING_COMMA = re.compile(r"\D,\S|,[^\d\s]")  # It is in no number, and in no sentence.
LONGEST_LINE = 100_000  # characters, and fewer than the csv module allows in one cell
DOCUMENTS = (b"%PDF-", b"{\\rtf")
WESTERN = "cp1252"
CODE_PAGES = {
    language: page
    for page, languages in {
        "cp1250": "bs cs hr hu pl ro sk sl sq",
        "cp1251": "be bg kk mk ru sr uk",
        "cp1253": "el",
        "cp1254": "az tr",
        "cp1255": "he",
        "cp1256": "ar fa ur",
        "cp1257": "et lt lv",
        "cp1258": "vi",
        "cp874": "th",
        "cp932": "ja",
        "cp949": "ko",
        "gb18030": "zh",
    }.items()
    for language in languages.split()
}


def _decode(content: bytes, language: str) -> str:
    from charset_normalizer import from_bytes

    # A table has too few words to judge by their look: in UTF-8, Вік;Зріст looks better as cp1251.
    # With a sample of one byte and no bar to pass, an encoding need only fit, and Unicode wins.
    candidates = ["utf_8", "utf_16", "utf_32", CODE_PAGES.get(language[:2], WESTERN)]
    best = from_bytes(content, cp_isolation=candidates, steps=1, chunk_size=1, threshold=99).best()
    if best is None:
        raise GolemError("tables.not-text")
    return str(best)


def plain_text(content: bytes, language: str) -> str:
    """Refuses a document or a picture, which some code page would fit."""
    if content.startswith(DOCUMENTS):
        raise GolemError("tables.document")
    # A data logger may leave zeros at the end of its text, but a picture has them all through.
    text = _decode(content, language).rstrip("\0")
    if text.count("\0") > 1:
        raise GolemError("tables.not-text")
    return text


def read_text(content: bytes, language: str) -> Sheet:
    text = plain_text(content, language)
    separator = _separator(text[:LONGEST_LINE], language)
    # Strict, or a quotation mark that is never closed would swallow the rows after it.
    reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True, strict=True)
    try:
        return Sheet(filled_rows((reader.line_num, cells) for cells in reader), separator)
    except csv.Error:
        raise GolemError("tables.stray-quote", row=reader.line_num) from None


def _lines(text: str) -> Iterator[str]:
    for line in io.StringIO(text, newline=""):
        if len(line) > LONGEST_LINE:  # Its cells would take thirty times its size in memory.
            raise GolemError("tables.long-line", most=LONGEST_LINE)
        yield line


def _separator(text: str, language: str) -> str:
    def fit(separator: str) -> tuple[int, int]:
        """How many rows split into two numbers, and how many split at all."""
        reader = csv.reader(_lines(text), delimiter=separator, skipinitialspace=True)
        rows = [row[:MAX_COLUMNS] for row in islice(reader, 2 * ROOM_FOR_TITLES) if len(row) > 1]
        numbers = (sum(bool(read_cell(cell.strip(), language)) for cell in row) for row in rows)
        return sum(count > 1 for count in numbers), len(rows)

    fits = {separator: fit(separator) for separator in SEPARATORS}
    best = max(fits, key=fits.__getitem__)
    rows_of_numbers, rows_split = fits[best]
    if best == "," and _spaced_rows(text) >= max(1, rows_of_numbers):
        return " "
    return best if rows_split else " "


def _spaced_rows(text: str) -> int:
    """How many rows are like 1,5 2,5, which the comma would split into 1 and 5."""
    if SEPARATING_COMMA.search(text):
        return 0
    lines = [line for line in text.splitlines() if "," in line and ", " not in line]
    return sum(bool(SPACED_NUMBERS.search(line)) for line in lines)
