"""Tables as people save them."""

import csv
import io
import pickle
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golem_mod.errors import GolemError
from golem_mod.tables import Columns, WhichColumns, read_columns
from tests.tables.xlsx import sheet, workbook

XS, YS = [1, 2, 3], [1250.5, -3.25, 40]
WIDE = "name,Height (cm),shoe_size,age\nAda,142,35,10\nBo,151,38,11\n"


def read(text, x=None, y=None):
    return read_columns(text.encode(), "class.csv", x, y)


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,1250.5\n2,-3.25\n3,40",
        "x\ty\r\n1\t1250.5\r\n2\t-3.25\r\n3\t40\r\n",
        "x|y\r1|1250.5\r2|-3.25\r3|40\r",
        "x;y\n1;1.250,5\n2;-3,25\n3;40\n",
        "sep=;\nx;y;\n1;1\xa0250,5;\n2;−3,25;\n3;40;\n",
        'x,y\n1,"1250,5"\n2,"-3,25"\n3,40\n',
        'x, y\n1, "$1,250.50"\n2, ($3.25)\n3, $40\n',
        "x;y\n1 s;1'250.5 m²\n2 s;-3.25 m²\n3 s;4e1 m²\n",
        "Our class, 2026\n\n,x,y\n,s,-\n,1,1250.5\n,,\n,2,-3.25\n\n,3,40\nTotal,6,1287.25\nBy Ada",
        'who,x,note,y\nAda,1,"two\nlines, ""quoted""",1250.5\nBo,2,,-3.25\nCy,3,room 4b,40\n',
        "x,y\n\uff11,1250\uff0e5\n2,\uff0d3.25\n3,40\n",
        "# source: us\nx,y\n1,1250.5\nx,y\n2,-3.25\n3,40\n",
        "```csv\nx,y\n1,1250.5\n2,-3.25\n3,40\n```\n",
        "x,y\r\n1,1250.5\r\n2,-3.25\r\n3,40\r\n\x1a",
    ],
)
def test_every_way_of_saving_a_table_gives_the_same_numbers(text):
    assert read(text) == Columns("x", "y", XS, YS, 0)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16", "cp1252"])
def test_windows_encodings_are_read(encoding):
    content = "Längd;Höjd\r\n1;1250,5\r\n2;-3,25\r\n3;40\r\n".encode(encoding)
    assert read_columns(content, "a.csv") == Columns("Längd", "Höjd", XS, YS, 0)


@given(
    st.lists(
        st.tuples(*[st.integers(-(10**11), 10**11)] * 2), min_size=2, unique_by=lambda r: r[0]
    ),
    st.sampled_from(",;\t"),
    st.sampled_from([(".", ""), (".", ","), (".", "'"), (",", ""), (",", "."), (",", " ")]),
    st.sampled_from([csv.QUOTE_MINIMAL, csv.QUOTE_ALL]),
)
def test_any_numbers_survive_any_locale(cents, separator, marks, quoting):
    spelling = str.maketrans(dict(zip(".,", marks, strict=True)))
    text = io.StringIO()
    writer = csv.writer(text, delimiter=separator, quoting=quoting)
    writer.writerow(["x", "y"])
    writer.writerows([f"{n / 100:,.2f}".translate(spelling) for n in row] for row in cents)
    xs, ys = ([n / 100 for n in column] for column in zip(*cents, strict=True))
    assert read(text.getvalue()) == Columns("x", "y", xs, ys, 0)


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "inf", "-", "?", "#DIV/0!", "absent"])
def test_rows_with_a_missing_value_are_skipped_and_counted(gap):
    text = f"x,y\n9,{gap}\n1,1250.5\n{gap},9\n2,-3.25\n3,40\n"
    assert read(text) == Columns("x", "y", XS, YS, 2)


@pytest.mark.parametrize(
    ("text", "names", "ys"),
    [
        ("1,2\n3,4\n", ("column 1", "column 2"), [2, 4]),
        ("Country,2019,2020\nA,1,2\nB,3,4\n", ("2019", "2020"), [2, 4]),
        ("year,n\n2019,1950\n2020,1890\n", ("year", "n"), [1950, 1890]),
        ("2019,1950\n2020,1890\n", ("column 1", "column 2"), [1950, 1890]),
        ("t,t\n1,2\n3,4\n", ("t", "t (2)"), [2, 4]),
        ("x,y\n1,150 cm\n2,148\n", ("x", "y"), [150, 148]),
        ("x,y\n1,1 pet\n2,3 pets\n", ("x", "y"), [1, 3]),
        ('x,y\n1,"1,255"\n2,980\n', ("x", "y"), [1255, 980]),
        ("x;y\n1;1,255\n2;2,125\n", ("x", "y"), [1.255, 2.125]),
        ("x;y\n0,5;1.255\n2;2.125\n", ("x", "y"), [1255, 2125]),
    ],
)
def test_a_doubtful_row_or_number_is_settled_by_its_neighbours(text, names, ys):
    columns = read(text)
    assert (columns.x_name, columns.y_name, columns.ys) == (*names, ys)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "class.csv is empty"),
        ("x,y\n", "no columns of numbers"),
        ("who,y\nAda,1\nBo,2\n", "only one column of numbers"),
        ("x,y\n1,2\n", "Only one row"),
        ("x,y\n1,\n,2\n", "No row has numbers under both x and y"),
        ("x,y\n5,1\n5,2\n", "x is the same in every row"),
        ("x,y\n1,2\n2,about 3\n3,4\n", 'Row 3 has "about 3" under y, which is not a number'),
        ("x,y\n1,10²\n2,3\n3,4\n", "not a number"),
        ("x,y\n1,2\n2,1e999\n", "too big"),
        ("x;y\n1;1.250\n2;2.500\n", "could mean 1.25 or 1250"),
        ("x,y\n1,150 cm\n2,1.48\n3,1.5\n", "one unit"),
        ("x,y\n1,2 million\n2,3\n3,4\n", "one unit"),
        ("x,y\n1,5%\n2,0.6\n3,0.7\n", "one unit"),
        ("x,y\n1,5,2\n2,3\n", "Row 2 has more cells than row 1"),
        ("height\n1,52\n1,48\n", "a number may be split"),
        ('x,y\n1,2\n2,"3\n3,4\n', 'stray "'),
        ("x,y\n1,2\n2,3\n\nage,mass\n10,30\n11,35\n", "Row 5 looks like the header of a second"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(GolemError, match=re.escape(cause)):
        read(text)


@pytest.mark.parametrize(("x", "y"), [(None, None), ("age", None), ("age", "name")])
def test_more_than_two_number_columns_need_a_choice(x, y):
    with pytest.raises(WhichColumns) as raised:
        read(WIDE, x, y)
    copy = pickle.loads(pickle.dumps(raised.value))
    assert copy.columns == ["Height (cm)", "shoe_size", "age"]
    assert str(copy) == str(raised.value) and "--x and --y" in str(copy)


def test_a_column_is_chosen_in_any_case_and_without_its_unit():
    chosen = Columns("shoe_size", "Height (cm)", [35, 38], [142, 151], 0)
    assert read(WIDE, "Shoe Size", "HEIGHT") == chosen
    assert read("a,b\n1,2\n3,4", x="B").ys == [1, 3]
    with pytest.raises(GolemError, match="both age"):
        read(WIDE, "age", "AGE")


def test_a_workbook_gives_its_first_visible_table_whatever_its_name():
    old = sheet([["a", "b"], [7, 8], [9, 10]])
    table = sheet([["Our class"], [], ["x", "y"], [1, 1250.5], [2, "-3,25"], [8, ""], [3, 40]], 3)
    content = workbook(old, "", sheet([["Read me"]]), table, old, hidden=[0])
    assert read_columns(content, "misnamed.csv") == Columns("x", "y", XS, YS, 1)


def test_a_workbooks_rows_are_counted_as_on_the_screen():
    content = workbook(sheet([["", "x", "y"], ["", 1, 2], ["", 2, "3?"], ["", 3, 4]], top=5))
    with pytest.raises(GolemError, match='Row 7 has "3'):
        read_columns(content, "a.xlsx")


def test_the_manuals_example_reads_as_it_says():
    manual = (Path(__file__).parents[2] / "docs/own-data.md").read_text("utf-8")
    table = re.search(r"```csv\n(.*?)```", manual, re.S)[1]
    x, y = re.search(r"jumps.csv --x (\S+) --y (\S+)", manual).groups()
    columns = read(table, x, y)
    assert (columns.ys, columns.skipped) == ([1.25, 1.48, 1.1, 1.72], 1)
