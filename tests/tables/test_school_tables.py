"""The tables that a class makes: totals, dates, times, odd headers, and tables on their side."""

import csv
import re
from contextlib import suppress
from datetime import date
from pathlib import Path

import pytest
from pytest import approx

from golem_mod.errors import GolemError
from tests.tables.terminal import column, read, told, xs, ys
from tests.tables.xlsx import Time, sheet, workbook

SAMPLES = Path(__file__).with_name("samples")
ANSWERS = {  # rows, k and m, by exact least squares
    "unit-headers": (5, 1.870794, -2.079408),
    "class-total": (4, 1.435074, 3.504685),
    "bare-total": (4, 1.061995, -9.692722),
    "bean-dates": (4, 0.483940, 1.217345),
    "lap-times": (4, 49.3, -6.5),
    "sideways": (5, 2.0, 0.4),
    "accents-cp1252": (3, 1.321429, 22.0),
    "sevens": (4, 7, 0),
    "day-labels": (4, 2.2, 0),
    "logger-new-column": (6, 2.085714, 10.285714),
}
PUPILS = "Otter,12,20\nPanda,30,47\nFox,18,31\nOwl,25,38\n"


def as_workbook(text):
    def typed(cell):
        if clock := re.fullmatch(r"(\d):(\d\d)", cell):
            return Time(60 * int(clock[1]) + int(clock[2]))
        for kind in (float, date.fromisoformat):
            with suppress(ValueError):
                return kind(cell.replace(",", "."))
        return cell

    rows = csv.reader(text.splitlines(), delimiter=";" if ";" in text else ",")
    return workbook(sheet([[*map(typed, row)] for row in rows]))


@pytest.mark.parametrize("is_workbook", [False, True])
@pytest.mark.parametrize("name", ANSWERS)
def test_each_sample_gets_its_exact_line(name, is_workbook):
    content = (SAMPLES / f"{name}.csv").read_bytes()
    table = read(as_workbook(content.decode("cp1252")) if is_workbook else content)
    k = table.correlation * table.spreads[1] / table.spreads[0]
    assert (table.rows, k, table.means[1] - k * table.means[0]) == approx(ANSWERS[name], abs=1e-6)


@pytest.mark.parametrize(
    ("rows", "totals"),
    [
        (PUPILS + "Alle zusammen,85,136", "row 6"),
        (PUPILS + "Total,4,100", "row 6"),
        (PUPILS + "Moyenne,21.3,34", "row 6"),
        (PUPILS + "Class,85,34", "row 6"),
        (PUPILS + "合计,85,136\n平均,21.25,34", "rows 6, 7"),
        (PUPILS + "Yak,absent,14\nCow,5,\nClass,90,150", "row 8"),
        ("Everyone,85,136\n" + PUPILS, "row 2"),
        ("A,12,20\nB,30,47\nRed,42,67\nC,18,31\nD,25,38\nBlue,43,69\n,85,136", "rows 4, 7, 8"),
    ],
)
def test_a_total_is_left_out_whatever_it_is_called_and_wherever_it_stands(rows, totals):
    table, printed = told("Pupil,Pages,Minutes\n" + rows)
    assert xs(table) == [12, 18, 25, 30] and f"Left out {totals}. A total" in printed


@pytest.mark.parametrize(
    "text",
    [
        "x,y\n1,7\n2,14\n3,21",
        "x,y\n0,0\n1,7\n2,14\n3,21",
        "x,y\n3,21\n2,14\n1,7\n0,0",
        "x,y\n1,7\n2,14\n3,21\n6,42\n10,70",
        "x,y\n1,2\n2,4\n4,8\n8,16\n16,32",
        "bag,x,y\nA,20,50\nB,40,100\nC,60,150",
        "who,pets,sisters\nA,1,0\nB,0,1\nC,1,1\nD,3,2\nE,0,0",
        "film,x,y\nUp,3,9\nCars,5,4\nJaws,9,1\nTotal Recall,4,4",
    ],
)
def test_a_row_that_adds_up_by_chance_is_kept(text):
    assert read(text).rows == text.count("\n")


def test_a_total_can_be_put_back_and_a_row_left_out():
    text = "a,b\n12,20\n30,47\n18,31\n60,98"
    assert "--read row5=in" in told(text)[1]
    table, printed = told(text, how="row5=in row2=out")
    assert (xs(table), printed) == ([18, 30, 60], "Left out row 2. Your choice.\n")


@pytest.mark.parametrize(
    ("text", "names"),
    [
        ("60m,100m\n10.4,17.3\n11.2,19.1\n9.7,16", ("60m", "100m")),
        ("Sports day,2026\nWho,60 m,100 m\nA,10.4,17.3\nB,11.2,19.1\nC,9.7,16", ("60 m", "100 m")),
        ("Who,Week 1,Week 2\nA,1,2\nB,2,4\nC,4,5", ("Week 1", "Week 2")),
        ("Who,2/3/26,9/3/26\nA,1,2\nB,2,4\nC,4,5", ("2/3/26", "9/3/26")),
        ("2025,2026\n130,136\n128,133\n140,147", ("2025", "2026")),
        ("Who,Short,Long\n,60m,100m\nA,10.4,17.3\nB,11.2,19.1\nC,9.7,16", ("Short", "Long")),
    ],
)
def test_names_that_look_like_numbers_are_not_fitted(text, names):
    table = read(text)
    assert (table.x_name, table.y_name, table.rows) == (*names, 3)


@pytest.mark.parametrize(
    ("cells", "language"),
    [
        (["28/02/2026", "02/03/2026", "09/03/2026"], "en"),
        (["2/28/26", "3/2/26", "3/9/26"], "en"),
        (["02.03.26", "04.03.26", "11.03.26"], "de"),
        (["2.3.", "4.3.", "11.3."], "de"),
        (["2026/3/2", "2026/3/4", "2026/3/11"], "en"),
        (["2026年3月2日", "2026年3月4日", "2026年3月11日"], "zh"),
        (["Mon 2nd March 2026", "March 4, 2026", "11-Mar-26"], "en"),
        (["30 dec", "1 jan", "8 jan"], "en"),
        (["2 de marzo de 2026", "4 de marzo de 2026", "11 mar 2026"], "es"),
        (["lundi 2 août", "4 août", "11 août"], "fr"),
        (["2. März 2026", "4. März 2026", "11. März 2026"], "de"),
        (["2 березня", "4 березня", "11 березня"], "uk"),
        (["2 مارس", "4 مارس", "11 مارس"], "ar"),
    ],
)
def test_dates_count_in_days_from_the_first(cells, language):
    assert xs(read(column(*cells), language=language)) == [0, 2, 9]


def test_the_first_date_is_the_earliest_that_is_used():
    text = column("2026-03-11 18:00", "2026-03-02T06:00:00Z", "2026-03-04 9:00 pm", "2026-01-01")
    assert xs(read(text, how="row5=out")) == [0.25, 2.875, 9.75]


@pytest.mark.parametrize(
    ("cells", "numbers"),
    [
        (["0:44", "1:31", "12:05"], [44, 91, 725]),
        (["58.5", "1:01,25", "1:31"], [58.5, 61.25, 91]),
        (["59:10", "1:02:30", "1:10:00"], [3550, 3750, 4200]),
        (["0m 44s", "1 min 31 s", "2mins 20secs"], [44, 91, 140]),
        (["9:30 am", "12:00 PM", "1:15pm"], [9.5, 12, 13.25]),
    ],
)
def test_times_count_in_seconds_and_times_of_day_in_hours(cells, numbers):
    assert xs(read(column(*cells))) == numbers


@pytest.mark.parametrize(
    "text",
    [
        "Beans\n\nWeek,1,2,4\nHeight,2,5,6",
        "1,2,4\n2,5,6",
        "Day,Day 1,Day 2,Day 4\nHeight,2,5,6",
        "Date,2026-03-02,2026-03-03,2026-03-09\nHeight,2,5,6",
    ],
)
def test_a_table_on_its_side_is_turned(text):
    table, printed = told(text)
    assert ys(table) == [2, 5, 6] and "it was turned" in printed


def test_the_names_of_x_and_y_settle_which_way_up_a_table_is():
    text = "Who,Ada,Bo,Cy\nHeight,142,151,138\nSpan,140,150,137"
    assert (read(text, "height", "span").rows, read(text, "Ada", "Bo").rows) == (3, 2)


def test_a_short_table_with_no_names_at_its_side_is_upright():
    with pytest.raises(GolemError, match="number columns: a, b, c"):
        read("a,b,c\n1,2,4\n2,5,1")


DOUBTS = {
    "dates": (
        column("03/04/2026", "04/04/2026"),
        {"dates=day-first": [0, 1], "dates=month-first": [0, 31]},
    ),
    "short years": (
        column("26/03/02", "26/03/04"),
        {"dates=day-first": [0, 731], "dates=year-first": [0, 2]},
    ),
    "dates or scores": (column("13/10", "17/10"), {"dates=day-first": [0, 4]}),
    "a school day": (
        column("9:00", "12:30", "2:00"),
        {"times=hours": [9, 12.5, 14], "times=minutes": [120, 540, 750]},
    ),
    "1:30 typed into a spreadsheet": (
        workbook(sheet([["t", "y"], [Time(45 * 60), 1], [Time(90 * 60), 2]])),
        {"times=minutes": [45, 90], "times=hours": [0.75, 1.5]},
    ),
    "thousands": (
        column("1.250", "2.500"),
        {"decimal=point": [1.25, 2.5], "decimal=comma": [1250, 2500]},
    ),
    "a total with a slip": (
        "who,a,b\n" + PUPILS + "Class,85,137",
        {"row6=out": [12, 18, 25, 30], "row6=in": [12, 18, 25, 30, 85]},
    ),
    "a total in one column": ("who,a,b\n" + PUPILS + "Class,4,136", {"row6=out": [12, 18, 25, 30]}),
    "an average or a pupil": (
        "a,b,who\n8,32,A\n10,36,B\n9,34,C\n9,34,D",
        {"row5=in": [8, 9, 9, 10]},
    ),
    "numbers as names": (
        "Runner,60,100\nA,10,17\nB,11,19\nC,9,16",
        {"header=1": [9, 10, 11], "header=none": [9, 10, 11, 60]},
    ),
    "units in the first row": (
        "50m,100m\n45,98\n52,110\n48,101",
        {"header=1": [45, 48, 52], "header=none": [45, 48, 50, 52]},
    ),
    "a second table": (
        "x,y\n1,2\n2,3\nage,mass\n10,30\n11,35",
        {"tables=first": [1, 2], "tables=all": [1, 2, 10, 11]},
    ),
    "which way up": (
        "Who,Ada,Bo,Cy\nHeight,142,151,138\nSpan,140,150,137",
        {"layout=sideways": [138, 142, 151]},
    ),
    "a cell that is no number": (column(1, "<2", 3), {"unreadable=out": [1, 3]}),
}


@pytest.mark.parametrize("doubt", DOUBTS)
def test_a_doubt_is_asked_about_with_the_options_that_settle_it(doubt):
    content, outcomes = DOUBTS[doubt]
    with pytest.raises(GolemError) as asked:
        read(content)
    for answer, numbers in outcomes.items():
        assert f"--read {answer}" in str(asked.value)
        assert xs(read(content, how=answer)) == numbers


def test_an_assumption_is_printed_and_can_be_overruled():
    text = column("0:45", "1:30")
    assert "--read times=hours" in told(text)[1]
    table, printed = told(text, how="times=hours")
    assert (xs(table), printed) == ([0.75, 1.5], "")


def test_many_rows_that_are_left_out_are_counted_and_not_all_listed():
    _, printed = told("x,y\n1,2\n" + "5,\n" * 500 + "2,3")
    assert printed.startswith("Left out 500 rows, starting with 3, 4, ") and len(printed) < 100


@pytest.mark.parametrize("how", ["dates=sometimes", "sideways", "row0=in", "header=99"])
def test_an_option_that_means_nothing_is_refused(how):
    with pytest.raises(GolemError, match=r"not a way to read|nothing in row 99"):
        read(column(1, 2), how=how)
