"""Cells from a workbook, read in a process of its own.

The reader fills the whole rectangle between the first cell and the last, and copies a shared
string for each use. So a tiny file can ask for terabytes, and the reader then aborts its process.
"""

import io
import json
import os
import subprocess
import sys
import threading
import time
import zipfile

from golem_mod.errors import GolemError
from golem_mod.tables.numerals import numeral
from golem_mod.tables.sheet import Cell, Row, Sheet, filled_rows

SIGNATURES = (b"PK\x03\x04", b"\xd0\xcf\x11\xe0")  # a zip file, and Excel's older container
MAX_UNPACKED = 80_000_000
MAX_MEMORY = 300_000_000
MAX_SECONDS = 30
LONGEST_CELL = 500

TOO_HEAVY = (
    "The workbook takes too much memory or time to open. "
    "Copy the two columns you need into a new file."
)
DAMAGED = "The workbook is damaged or has a password. Save it again as a plain .xlsx or .csv."


def read_workbook(content: bytes) -> Sheet:
    command = [sys.executable, "-P", "-c", f"from {__name__} import answer; answer()"]
    try:
        child = subprocess.run(
            command, input=content, capture_output=True, timeout=MAX_SECONDS, check=True
        )
    except subprocess.SubprocessError:
        raise GolemError(TOO_HEAVY) from None
    reply = json.loads(child.stdout)
    if isinstance(reply, str):
        raise GolemError(reply)
    return Sheet([Row(*row) for row in reply])


def answer() -> None:
    """The child's side: a workbook comes in, and its rows or a refusal go out."""
    threading.Thread(target=_keep_to_limits, daemon=True).start()
    reply: list[Row] | str
    try:
        reply = _first_table(sys.stdin.buffer.read())
    except GolemError as error:
        reply = str(error)
    except MemoryError:
        reply = TOO_HEAVY
    except BaseException:  # A panic in the reader's Rust code is not an Exception.
        reply = DAMAGED
    sys.stdout.write(json.dumps(reply))


def _keep_to_limits() -> None:
    """Only Linux enforces a memory limit, and a parent that was killed enforces no timeout."""
    import psutil

    this, deadline = psutil.Process(), time.monotonic() + MAX_SECONDS
    while this.memory_info().rss < MAX_MEMORY and time.monotonic() < deadline:
        time.sleep(0.01)
    os._exit(1)


def _first_table(content: bytes) -> list[Row]:
    from python_calamine import CalamineWorkbook, SheetTypeEnum, SheetVisibleEnum

    if content.startswith(b"PK"):
        parts = zipfile.ZipFile(io.BytesIO(content)).infolist()
        if sum(part.file_size for part in parts) > MAX_UNPACKED:
            raise GolemError(
                f"The workbook unpacks to more than {MAX_UNPACKED // 10**6} MB. "
                "Copy the two columns you need into a new file."
            )
    book = CalamineWorkbook.from_filelike(io.BytesIO(content))
    fullest: list[Row] = []
    for about in book.sheets_metadata:
        if about.visible != SheetVisibleEnum.Visible or about.typ != SheetTypeEnum.WorkSheet:
            continue
        sheet = book.get_sheet_by_name(about.name)
        if sheet.start is None:
            continue
        rows = filled_rows(enumerate(([*map(_cell, row)] for row in sheet.iter_rows()), start=1))
        if sum(sum(bool(numeral(cell)) for cell in row.cells) > 1 for row in rows[:300]) > 1:
            return rows
        fullest = max(fullest, rows, key=len)
    return fullest


def _cell(value: object) -> Cell:
    if isinstance(value, int | float) and not isinstance(value, bool):
        return float(value)
    return str(value)[:LONGEST_CELL]
