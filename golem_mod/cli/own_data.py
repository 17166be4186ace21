"""The file that --data names, as the lesson wants it."""

from pathlib import Path
from typing import TYPE_CHECKING

from golem_mod import words
from golem_mod.cli.table import read_start, read_table
from golem_mod.errors import GolemError
from golem_mod.lessons import Lesson

if TYPE_CHECKING:
    from golem_mod.tables.summary import Table

MOST_TEXT_BYTES = 100_000


def read_data(
    lesson: Lesson, data: Path | None, x: str | None, y: str | None, read: list[str] | None
) -> "Table | str | None":
    if (x or y or read) and not (data and lesson.file.takes_table):
        raise GolemError("terminal.columns-need-data")
    if data is None:
        return None
    if lesson.file.takes_table:
        return read_table(data, x, y, read)
    if not lesson.file.takes_text:
        raise GolemError("terminal.takes-no-table", lesson=lesson.name)
    from golem_mod.tables.text import plain_text

    content = read_start(data, MOST_TEXT_BYTES)
    if len(content) > MOST_TEXT_BYTES:
        raise GolemError("terminal.text-too-big", path=str(data), kilobytes=MOST_TEXT_BYTES // 1000)
    try:
        return plain_text(content, words.default().code)
    except GolemError as error:  # its own advice is about tables
        raise GolemError("terminal.not-text", path=str(data)) from error
