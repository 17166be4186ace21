"""Tables as people save them."""

import csv
import io
import re
from pathlib import Path

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golem_mod.errors import GolemError
from tests.tables.terminal import contents, read, told, ys
from tests.tables.xlsx import sheet, workbook

XS, YS = [1, 2, 3], [1250.5, -3.25, 40]
WIDE = "name,Height (cm),shoe_size,age\nAda,142,35,10\nBo,151,38,11\nCy,138,33,10\n"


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
        "x y\n1 1250.5\n2  -3.25\n3 40",
        "Our class, 2026\nx y\n1 1250,5\n2  -3,25\n3 40",
        "x,y\n١,١٢٥٠٫٥\n٢,-٣٫٢٥\n٣,٤٠\n",  # noqa: RUF001
        "x,y\n1st,1250.5\n2nd,-3.25\n3rd,40\nMeasured on 3 March, by Ada",
        "x,y\n第1天,1250.5 см\n第2天,-3.25 см\n第3天,40 см",
    ],
)
def test_every_way_of_saving_a_table_gives_the_same_numbers(text):
    assert contents(read(text)) == ("x", "y", XS, YS, 0)


@pytest.mark.parametrize(
    ("language", "page", "names"),
    [
        ("en", "cp1252", "Längd;Höjd"),
        ("fr", "cp1252", "Âge;É"),
        ("es", "cp1252", "Día;°C"),
        ("pt-BR", "cp1252", "£;€"),
        ("xx", "cp1252", "Größe;Füße"),
        ("uk", "cp1251", "Вік;Зріст"),
        ("uk", "cp1251", "№;Ціна"),
        ("ar", "cp1256", "س;ص"),
        ("zh", "gbk", "天;高"),
        ("pl", "cp1250", "Dzień;Wysokość"),
    ],
)
def test_accents_survive_in_unicode_and_in_the_languages_code_page(language, page, names):
    for encoding in ("utf-8", "utf-8-sig", "utf-16", page):
        content = f"{names}\r\n1;1250,5\r\n2;-3,25\r\n3;40\r\n".encode(encoding)
        assert contents(read(content, language=language)) == (*names.split(";"), XS, YS, 0)


@given(
    st.lists(
        st.tuples(*[st.integers(-(10**11), 10**11)] * 2),
        min_size=2,
        max_size=60,
        unique_by=lambda r: r[0],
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
    keep_all = " ".join(f"row{line}=in" for line in range(2, len(cents) + 2))
    table = read(text.getvalue(), how=keep_all)
    assert list(table.sample) == sorted((x / 100, y / 100) for x, y in cents)


@pytest.mark.parametrize(
    ("text", "points"),
    [
        ("1,5 2,5\n2,5 3,75\n4 5", [(1.5, 2.5), (2.5, 3.75), (4, 5)]),
        ("Ada 1,5 2,5\nBo 2,5 3,75", [(1.5, 2.5), (2.5, 3.75)]),
        ("1,5m 2,5kg\n2,5m 3,75kg", [(1.5, 2.5), (2.5, 3.75)]),
        ("Class 5 2026\nx, y\n1, 2\n3, 4", [(1, 2), (3, 4)]),
        ("x,y\n1,5 250\n2,6 100", [(1, 5250), (2, 6100)]),
        ("2 March 2026,5\n4 March 2026,7", [(0, 5), (2, 7)]),
        ("2026-03-02 12:00,5\n2026-03-04 12:00,7", [(0.5, 5), (2.5, 7)]),
    ],
)
def test_decimal_commas_between_spaces_are_told_from_commas_that_separate(text, points):
    assert list(read(text).sample) == points


@pytest.mark.parametrize("gap", ["", "NA", "n/a", "NaN", "inf", "-", "?", "#DIV/0!", "absent"])
def test_rows_with_a_missing_value_are_skipped_and_counted(gap):
    text = f"x,y\n9,{gap}\n1,1250.5\n{gap},9\n2,-3.25\n3,40\n"
    assert contents(read(text)) == ("x", "y", XS, YS, 2)


@pytest.mark.parametrize(
    ("text", "names", "numbers"),
    [
        ("1,2\n3,4\n", ("", ""), [2, 4]),
        ("Country,2019,2020\nA,1,2\nB,3,4\n", ("2019", "2020"), [2, 4]),
        ("year,n\n2019,1950\n2020,1890\n", ("year", "n"), [1950, 1890]),
        ("2019,1950\n2020,1890\n", ("", ""), [1950, 1890]),
        ("t,t\n1,2\n3,4\n", ("t", "t (2)"), [2, 4]),
        ("x,y\n1,150 cm\n2,148\n", ("x", "y"), [150, 148]),
        ("x,y\n1,1 pet\n2,3 pets\n", ("x", "y"), [1, 3]),
        ('x,y\n1,"1,255"\n2,980\n', ("x", "y"), [1255, 980]),
        ("x;y\n1;1,255\n2;2,125\n", ("x", "y"), [1.255, 2.125]),
        ("x;y\n0,5;1.255\n2;2.125\n", ("x", "y"), [1255, 2125]),
    ],
)
def test_a_doubtful_row_or_number_is_settled_by_its_neighbours(text, names, numbers):
    table = read(text)
    assert (table.x_name, table.y_name, ys(table)) == (*names, numbers)


@pytest.mark.parametrize(
    ("text", "cause"),
    [
        ("", "nothing in this table"),
        ("x,y\n", "no columns of numbers"),
        ("who,y\nAda,1\nBo,2\n", '"Ada" under who is not a number'),
        ("who,tall,y\nAda,1m 32,1\nBo,4'7,2\n", '"1m 32" under tall is not a number'),
        ("x,y\n1,\n2,\n", "nothing under y"),
        ("y\n1\n2\n", "only one column"),
        ("x,y\n1,2\n", "Only one row"),
        ("x,y\n1,\n,2\n", "No row in use has numbers under both x and y"),
        ("x,y\n5,1\n5,2\n", "x is the same in every row"),
        ("x,y\n1,2\n2,about 3\n3,4\n", 'Row 3 has "about 3". Not written like the others under y'),
        ("x,y\n1,10²\n2,3\n3,4\n", "Not a number"),
        ("x,y\n1,2\n2,1e999\n", "Too big"),
        ("x;y\n1;1.250\n2;2.500\n", "decimal=point (About 1.2), --read decimal=comma (About 1200)"),
        ("x,y\n1,150 cm\n2,1.48\n3,1.5\n", "Not written like the others"),
        ("x,y\n1,2 million\n2,3\n3,4\n", "Not written like the others"),
        ("x,y\n1,5%\n2,0.6\n3,0.7\n", "Not written like the others"),
        ("x,y\n1,5,2\n2,3\n", "Row 2 has more cells than the top row"),
        ("height\n1,52\n1,48\n", "a number may be split"),
        ('x,y\n1,2\n2,"3\n3,4\n', 'stray "'),
        ("x,y\n1,2\n2,3\n\nage,mass\n10,30\n11,35\n", "Does another table start at row 5?"),
    ],
)
def test_a_refusal_names_its_cause(text, cause):
    with pytest.raises(GolemError, match=re.escape(cause)):
        read(text)


@pytest.mark.parametrize(("x", "y"), [(None, None), ("age", None), ("age", "name")])
def test_more_than_two_number_columns_need_a_choice(x, y):
    with pytest.raises(GolemError, match=re.escape("Height (cm), shoe_size, age. Choose two")):
        read(WIDE, x, y)


@pytest.mark.parametrize("label", ["2017-03-0{}", "Pupil {}", "1:0{}", "{}b"])
def test_dates_times_and_labels_do_not_displace_two_columns_of_numbers(label):
    text = "who,a,b\n" + "".join(f"{label.format(n)},{n + 10},{n * n}\n" for n in (1, 2, 3, 4))
    assert (read(text).x_name, read(text, "who", "b").x_name) == ("a", "who")


def test_a_column_is_chosen_in_any_case_and_without_its_unit():
    chosen = ("shoe_size", "Height (cm)", [33, 35, 38], [138, 142, 151], 0)
    assert contents(read(WIDE, "Shoe Size", "HEIGHT")) == chosen
    assert ys(read("a,b\n1,2\n3,4", x="B")) == ys(read("1,2\n3,4", y="column 1")) == [1, 3]
    with pytest.raises(GolemError, match="both age"):
        read(WIDE, "age", "AGE")


@pytest.mark.parametrize("name", ["height (m)", "height [m]"])
def test_a_column_is_not_chosen_by_a_name_with_another_unit(name):
    with pytest.raises(GolemError, match="Choose two"):
        read(WIDE, name, "age")


def test_a_workbook_gives_its_first_visible_table_whatever_its_name():
    old = sheet([["a", "b"], [7, 8], [9, 10]])
    table = sheet([["Our class"], [], ["x", "y"], [1, 1250.5], [2, "-3,25"], [8, ""], [3, 40]], 3)
    content = workbook(old, "", sheet([["Read me"]]), table, old, hidden=[0])
    table, printed = told(content)
    assert contents(table) == ("x", "y", XS, YS, 1) and "This table is from S3" in printed


def test_a_workbooks_rows_are_counted_as_on_the_screen():
    content = workbook(sheet([["", "x", "y"], ["", 1, 2], ["", 2, "3?"], ["", 3, 4]], top=5))
    with pytest.raises(GolemError, match='Row 7 has "3'):
        read(content)


def test_the_manuals_example_reads_as_it_says():
    manual = (Path(__file__).parents[2] / "docs/own-data.md").read_text("utf-8")
    table = re.search(r"```csv\n(.*?)```", manual, re.S)[1]
    x, y = re.search(r"jumps.csv --x (\S+) --y (\S+)", manual).groups()
    table, printed = told(table, x, y)
    assert (ys(table), table.skipped) == ([1.1, 1.25, 1.48, 1.72], 1)
    assert f"```text\n{printed}```" in manual
