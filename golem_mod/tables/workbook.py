"""Cells from a workbook. Call this only in a `Worker`.

The reader fills the whole rectangle between the first cell and the last, and copies a shared
string for each use. So a tiny file can ask for terabytes, and the reader then aborts its process.
"""

import io
import zipfile
from datetime import time, timedelta
from typing import TYPE_CHECKING

from golem_mod.errors import GolemError
from golem_mod.tables.cells import read_cell
from golem_mod.tables.sheet import Cell, Sheet, filled_rows

if TYPE_CHECKING:
    from python_calamine import CalamineSheet

ZIP = b"PK\x03\x04"
OLD_OFFICE = b"\xd0\xcf\x11\xe0"  # also the container of a workbook that has a password
MAX_UNPACKED = 80_000_000
LONGEST_CELL = 500


def is_workbook(content: bytes) -> bool:
    return content.startswith((ZIP, OLD_OFFICE))


def read_workbook(content: bytes, language: str) -> Sheet:
    from python_calamine import PasswordError

    try:
        _check_container(content)
        return _first_table(content, language)
    except GolemError:
        raise
    except MemoryError:
        raise GolemError("tables.too-heavy") from None
    except PasswordError:
        raise GolemError("tables.password") from None
    except BaseException as error:  # A panic in the reader's Rust code is not an Exception.
        is_vast = "Cell limit exceeded" in str(error)  # which has no class of its own
        raise GolemError("tables.too-many-cells" if is_vast else "tables.damaged") from None


def _check_container(content: bytes) -> None:
    """Documents, slides and packed folders begin with the same bytes as workbooks."""
    if content.startswith(OLD_OFFICE):
        parts = ("Workbook", "EncryptedPackage", "WordDocument", "PowerPoint Document")
        found = {part for part in parts if part.encode("utf-16-le") in content}
        if "EncryptedPackage" in found:
            raise GolemError("tables.password")
        if found and "Workbook" not in found:
            raise GolemError("tables.document")
        return
    archive = zipfile.ZipFile(io.BytesIO(content))
    if sum(part.file_size for part in archive.infolist()) > MAX_UNPACKED:
        raise GolemError("tables.unpacks-too-big", megabytes=MAX_UNPACKED // 10**6)
    tops = {name.partition("/")[0] for name in archive.namelist()}
    if "xl" in tops or ("mimetype" in tops and b"opendocument.spreadsheet" in content):
        return
    if "Index/Document.iwa" in archive.namelist():
        raise GolemError("tables.apple")
    raise GolemError("tables.document" if tops & {"word", "ppt", "mimetype"} else "tables.packed")


def _first_table(content: bytes, language: str) -> Sheet:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    titles = [
        about.name
        for about in book.sheets_metadata
        if about.visible == SheetVisibleEnum.Visible and about.typ == SheetTypeEnum.WorkSheet
    ]
    fullest = Sheet([])
    for title in titles:
        found = book.get_sheet_by_name(title)
        if found.start is None:
            continue
        sheet = _sheet(found, title if len(titles) > 1 else "")
        rows = sheet.rows[:300]
        numbers = (sum(bool(read_cell(cell, language)) for cell in row.cells) for row in rows)
        if sum(count > 1 for count in numbers) > 1:
            return sheet
        fullest = max(fullest, sheet, key=lambda each: len(each.rows))
    return fullest


def _sheet(found: "CalamineSheet", title: str) -> Sheet:
    """A spreadsheet stores a typed 1:31 as 1:31:00. Where no time has seconds, they are dropped."""
    times = [
        _seconds(value)
        for row in found.iter_rows()
        for value in row
        if isinstance(value, time | timedelta)
    ]
    has_hours = bool(times) and not any(seconds % 60 for seconds in times)

    def cell(value: object) -> Cell:
        if isinstance(value, time | timedelta):
            return _clock(_seconds(value), has_hours)
        if isinstance(value, int | float) and not isinstance(value, bool):
            return float(value)
        return str(value)[:LONGEST_CELL]

    rows = filled_rows(enumerate(([*map(cell, row)] for row in found.iter_rows()), start=1))
    return Sheet(rows, title=title, has_hours=has_hours)


def _seconds(value: time | timedelta) -> float:
    if isinstance(value, timedelta):
        return round(value.total_seconds(), 3)
    return round(3600 * value.hour + 60 * value.minute + value.second + value.microsecond / 1e6, 3)


def _clock(seconds: float, has_hours: bool) -> str:
    minutes, rest = divmod(abs(seconds), 60)
    hours, minutes = divmod(int(minutes), 60)
    sign = "-" if seconds < 0 else ""
    if has_hours:
        return f"{sign}{hours}:{minutes:02}"
    return f"{sign}{hours}:{minutes:02}:{rest:06.3f}".rstrip("0").removesuffix(".")
