"""Whatever the bytes, the answer is two usable columns or a plain refusal."""

import math
import random
import subprocess
import sys

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golem_mod.errors import GolemError
from golem_mod.tables import MAX_BYTES, MAX_ROWS, read_columns
from tests.tables.xlsx import cell, sheet, workbook

CELLS = st.one_of(
    st.sampled_from(["", "x", "y", "2020", "1,250", "1.250", "NA", "Total", "# a", "cm", "1e50"]),
    st.text("0123456789.,-e() '\"$%²\u0663\xa0\x1b\0", max_size=6),
    st.text(max_size=3),
    st.integers(-9, 9).map(str),
    st.floats().map(str),
)
ROWS = st.lists(st.lists(CELLS, max_size=4), max_size=8)
BOOK = workbook(sheet([["x", "y"], [1, 2], [3, 4]]))


def long_table(rows):
    return [["x", "y"], *([n, n % 7] for n in range(rows))]


def as_csv(rows, separator=","):
    return "\n".join(separator.join(map(str, row)) for row in rows).encode()


def is_usable_or_refused(content, x=None, y=None):
    try:
        found = read_columns(content, "any\n\x1b.csv", x, y)
    except GolemError as error:
        return str(error).isprintable()
    return (
        len(found.xs) == len(found.ys)
        and len(set(found.xs)) > 1
        and all(math.isfinite(number * number) for number in found.xs + found.ys)
        and found.x_name != found.y_name
        and (found.x_name + found.y_name).isprintable()
    )


@given(st.binary())
def test_any_bytes(content):
    assert is_usable_or_refused(content)


@settings(max_examples=500)
@given(ROWS, ROWS, st.sampled_from(",;\t"), st.none() | CELLS)
def test_any_cells_around_a_table(above, below, separator, x):
    assert is_usable_or_refused(as_csv(above + below, separator), x)
    assert is_usable_or_refused(as_csv(above + long_table(3) + below, separator), x)


@settings(max_examples=20)
@given(st.integers(4, len(BOOK)), st.binary(max_size=4), st.integers(0, 4))
def test_any_damage_to_a_workbook(at, junk, lost):
    assert is_usable_or_refused(BOOK[:at] + junk + BOOK[at + lost :])


@pytest.mark.parametrize("number", ["NaN", "inf", "1e400", "-1e200"])
def test_a_workbook_with_an_impossible_number_is_refused(number):
    rows = sheet([["x", "y"], [1, 2], [3, 77], [5, 6]]).replace("77", number)
    with pytest.raises(GolemError, match="Row 3"):
        read_columns(workbook(rows), "a.xlsx")


@pytest.mark.parametrize("save", [as_csv, lambda rows: workbook(sheet(rows))])
def test_the_row_limit_is_exact(save):
    assert len(read_columns(save(long_table(MAX_ROWS)), "a").xs) == 50_000
    with pytest.raises(GolemError, match="more than 50,000 rows"):
        read_columns(save(long_table(MAX_ROWS + 1)), "a")


def lying_about_its_size():
    content = bytearray(workbook(f"<row>{cell('A1', 'a' * 200_000_000)}</row>"))
    size = content.rindex(b"xl/worksheets/0.xml") - 22  # in the zip's central directory
    content[size : size + 4] = (100).to_bytes(4, "little")
    return content


def one_string_many_times():
    rows = "".join(f'<row><c r="A{n}" t="s"><v>0</v></c></row>' for n in range(1, 10_000))
    return workbook(rows, strings=f"<si><t>{'a' * 1_000_000}</t></si>")


MONSTERS = {
    "too many bytes": (lambda: b"1" * (MAX_BYTES + 1), "larger than 10 MB"),
    "too many rows": (lambda: b"1,2\n" * (MAX_BYTES // 4), "50,000 rows"),
    "too many columns": (lambda: b"1," * 201, "200 columns"),
    "empty lines": (lambda: b"\n" * MAX_BYTES, "too many cells"),
    "one line": (lambda: b"11," * (MAX_BYTES // 3), "100,000 characters"),
    "one row of many lines": (lambda: b'"1\n",' * (MAX_BYTES // 5), "too many cells"),
    "noise": (lambda: random.Random(1).randbytes(MAX_BYTES), "neither text nor a workbook"),
    "cut-off workbook": (lambda: BOOK[:-30], "damaged"),
    "zip bomb": (lambda: workbook(" " * 81_000_000), "unpacks to more than 80 MB"),
    "zip bomb that lies": (lying_about_its_size, "workbook"),
    "far corner": (
        lambda: workbook(f"<row>{cell('A1', 1)}{cell('XFD1048576', 2)}</row>"),
        "workbook",
    ),
    "shared string": (one_string_many_times, "workbook"),
}
CAPPED = """
import resource, sys
from golem_mod.errors import GolemError
from golem_mod.tables import read_columns

resource.setrlimit(resource.RLIMIT_DATA, (500_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
try:
    read_columns(sys.stdin.buffer.read(), "monster")
except GolemError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize("monster", MONSTERS)
def test_a_monster_is_refused_under_a_cap_on_memory_and_time(monster):
    make, cause = MONSTERS[monster]
    assert cause in subprocess.check_output([sys.executable, "-c", CAPPED], input=make()).decode()


def test_a_workbook_is_held_to_its_memory_without_any_cap():
    with pytest.raises(GolemError, match="too much memory"):
        read_columns(workbook(f"<row>{cell('A1', 1)}{cell('Z1000000', 2)}</row>"), "a.xlsx")
