"""Whatever the bytes, the answer is two usable columns or a plain refusal."""

import io
import math
import random
import subprocess
import sys
import zipfile
from pathlib import Path

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golem_mod.errors import GolemError
from golem_mod.tables.preview import look
from golem_mod.tables.sheet import MAX_BYTES, MAX_ROWS
from golem_mod.words import ENGLISH
from tests.tables.terminal import read, told
from tests.tables.xlsx import cell, sheet, workbook

CELLS = st.one_of(
    st.sampled_from(["", "x", "y", "2020", "1,250", "1.250", "NA", "Total", "# a", "cm", "1e50"]),
    st.text("0123456789.,-e() '\"$%²\u0663\xa0\x1b\0", max_size=6),
    st.sampled_from(["03/04/26", "13/4", "0001-01-01", "9999-12-31 23:59:59", "1:31", "9:00 pm"]),
    st.sampled_from(["2 March", "31 Dec 9999", "Day 1", "60m", "0:00:01.5", "1/1/1 1:1", "2.3."]),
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
        table, printed = told(content, x, y)
    except GolemError as error:
        return str(error).isprintable()
    return (
        table.sample[0][0] < table.sample[-1][0]
        and all(math.isfinite(number * number) for point in table.sample for number in point)
        and table.x_label != table.y_label
        and (table.x_name + table.y_name + printed.replace("\n", "")).isprintable()
    )


def archive(*names):
    content = io.BytesIO()
    with zipfile.ZipFile(content, "w") as packed:
        for name in names:
            packed.writestr(zipfile.ZipInfo(name), "<a/>")
    return content.getvalue()


@pytest.mark.parametrize(
    ("content", "cause"),
    [
        (b" \n,\n", "nothing in this table"),
        (archive("[Content_Types].xml", "word/document.xml"), "a document"),
        (archive("ppt/presentation.xml"), "a slide show"),
        (archive("mimetype", "content.xml"), "a document"),
        (b"\xd0\xcf\x11\xe0" + "WordDocument".encode("utf-16-le"), "a document"),
        (b"\xd0\xcf\x11\xe0" + "EncryptedPackage".encode("utf-16-le"), "has a password"),
        (b"%PDF-1.4\n1 0 obj\n2 0 obj", "a document"),
        (archive("Index/Document.iwa"), "from Numbers"),
        (archive("beans.csv"), "a zip file"),
        (archive("xl/workbook.xml"), "damaged"),
        (b"\x89PNG\r\n\x1a\n\0\0\0\rIHDR", "not a workbook, or text"),
    ],
    ids=lambda each: each if isinstance(each, str) else "",
)
def test_a_file_that_holds_no_table_is_called_what_it_is(content, cause):
    with pytest.raises(GolemError, match=cause):
        read(content)


CHOICES = st.fixed_dictionaries(
    {},
    optional={
        **dict.fromkeys(["x", "y", "header"], st.sampled_from("1234")),
        **dict.fromkeys(["row1", "row2", "row4"], st.sampled_from(["in", "out"])),
        "layout": st.sampled_from(["upright", "sideways"]),
        "tables": st.sampled_from(["first", "all"]),
        "decimal": st.sampled_from(["point", "comma"]),
        "dates": st.sampled_from(["day-first", "month-first", "year-first"]),
        "times": st.sampled_from(["minutes", "hours"]),
    },
)


@settings(max_examples=500)
@given(st.lists(st.lists(CELLS, min_size=2, max_size=3), max_size=3), ROWS, CHOICES)
def test_any_choices_give_a_preview_of_the_table_that_is_then_used(twice, rows, choices):
    try:
        preview = look("a", as_csv(twice + rows + twice, "\t"), "en", choices, 1, use=False)
    except GolemError as error:
        assert str(error).isprintable()
        return
    for question in preview.questions:
        assert question.options and question.answer in (None, *question.options)
    assert ENGLISH.value([preview.ends, [[*each.options.values()] for each in preview.questions]])
    used = look("a", None, "en", choices, 1, use=True)
    ticked = [line for line in preview.lines if line.can_change and not line.why]
    if preview.problem:
        assert used == preview
    else:
        assert used.rows == len(ticked) == preview.used


def test_a_time_of_day_among_lengths_of_time_is_left_out_and_nothing_is_asked():
    rows = b"a,b\n1,9:00 pm\n2,0:00:01.5\n3,0:00:02.5\n"
    preview = look("a", rows, "en", {}, 1, use=False)
    assert not preview.questions and preview.used == 2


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
        read(workbook(rows))


@pytest.mark.parametrize("save", [as_csv, lambda rows: workbook(sheet(rows))])
def test_the_row_limit_is_exact(save):
    assert read(save(long_table(MAX_ROWS))).rows == 50_000
    with pytest.raises(GolemError, match="more than 50,000 rows"):
        read(save(long_table(MAX_ROWS + 1)))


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
    "noise": (lambda: random.Random(1).randbytes(MAX_BYTES), "not a workbook, or text"),
    "cut-off workbook": (lambda: BOOK[:-30], "damaged"),
    "zip bomb": (lambda: workbook(" " * 81_000_000), "unpacks to more than 80 MB"),
    "zip bomb that lies": (lying_about_its_size, "damaged"),
    "far corner": (
        lambda: workbook(f"<row>{cell('A1', 1)}{cell('XFD1048576', 2)}</row>"),
        "Copy the two columns you need",
    ),
    "shared string": (one_string_many_times, "too much memory"),
}
CAPPED = """
import resource, sys
from golem_mod.errors import GolemError
from tests.tables.terminal import read

resource.setrlimit(resource.RLIMIT_DATA, (500_000_000,) * 2)
resource.setrlimit(resource.RLIMIT_CPU, (20,) * 2)
resource.setrlimit(resource.RLIMIT_CORE, (0, 0))
try:
    read(sys.stdin.buffer.read())
except GolemError as error:
    print(error)
"""


@pytest.mark.skipif(sys.platform != "linux", reason="only Linux enforces a cap on memory")
@pytest.mark.parametrize("monster", MONSTERS)
def test_a_monster_is_refused_under_a_cap_on_memory_and_time(monster):
    make, cause = MONSTERS[monster]
    command, root = [sys.executable, "-c", CAPPED], Path(__file__).parents[2]
    assert cause in subprocess.check_output(command, input=make(), cwd=root).decode()


def test_a_workbook_is_held_to_its_memory_without_any_cap():
    with pytest.raises(GolemError, match="too much memory"):
        read(workbook(f"<row>{cell('A1', 1)}{cell('Z1000000', 2)}</row>"))
