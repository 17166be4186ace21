"""What is kept of a table, and how its numbers are shown and typed."""

import subprocess
import sys

import msgspec
import pytest
from hypothesis import given
from hypothesis import strategies as st

from golem_mod.errors import GolemError
from golem_mod.learning.training import train
from golem_mod.tables.summary import Table, summarise
from golem_mod.words import ENGLISH, Language
from golem_mod.worlds.two_knobs.dots import of_table
from tests.tables.terminal import column, read, xs

GERMAN = Language("de", "Deutsch", separators=str.maketrans(".,", ",."))


def table_of(*cells, name="when", how=""):
    return read(column(*cells, name=name), how=how)


def fitted(points):
    dots = of_table(summarise("x", "y", points))
    last = train(dots.model, dots.dial.right)[1][-1]
    (k, m), loss = dots.model.in_own_units(last.weights, last.loss)
    return k, m, loss


@pytest.mark.parametrize(
    ("cells", "how"),
    [
        (["03/04/2026", "16/04/2026"], ""),
        (["12/28/25", "1/2/26"], ""),
        (["2026-03-02", "2026-03-16"], ""),
        (["2026-03-02 09:30", "2026-03-02 10:15:07"], ""),
        (["2026年3月2日", "2026年12月14日"], ""),
        (["28.12.", "05.01."], ""),
        (["2 March 2026", "1 May 2026"], ""),
        (["28 December", "5 January"], ""),
        (["0:04", "1:31", "1:02:03"], ""),
        (["1:01.25", "1:31.5"], ""),
        (["9:15", "12:00", "1:30"], "times=hours"),
        (["22:00", "23:00", "0:30"], "times=hours"),
        (["Day 1", "Day 12"], ""),
        (["$2.5", "$40"], ""),
        (["0.0005 cm", "150 cm"], ""),
        (["1,700,000,001", "1,700,000,002"], ""),
    ],
)
def test_an_x_is_shown_as_it_was_written_and_can_be_typed_so(cells, how):
    table = table_of(*cells, how=how)
    assert [ENGLISH.value(table.x_axis.show(x)) for x in xs(table)] == cells
    assert [table.x_axis.read(cell, ENGLISH) for cell in cells] == pytest.approx(xs(table))


def test_a_typed_x_follows_its_column_and_the_language():
    dates, lengths = table_of("03/04/2019", "16/04/2019").x_axis, table_of("1 cm", "2 cm").x_axis
    for typed in ("05/04/2019", " 5/4", "2019-04-05", "5 April", "5.4.19"):
        assert dates.read(typed, ENGLISH) == 2
    assert (lengths.read("1,250", ENGLISH), lengths.read("1,250 cm", GERMAN)) == (1250, 1.25)
    assert lengths.read("2.5", GERMAN) == 2.5
    assert table_of("0:44", "1:31").x_axis.read("75", ENGLISH) == 75


@pytest.mark.parametrize(
    ("cells", "typed", "advice"),
    [
        (["1 cm", "2 cm"], "3 m", "Type a number, like 3 cm"),
        (["1", "2"], "", "Type a number"),
        (["1", "2"], "1:31", "Type a number"),
        (["1", "2"], "1e999", "too big"),
        (["13/04/2026", "16/04/2026"], "20", "Type a date, like 16/04/2026"),
        (["13/04/2026", "16/04/2026"], "04/20/2026", "Type a date"),
        (["0:44", "1:31"], "soon", "Type a time"),
    ],
)
def test_an_x_that_does_not_fit_its_column_is_refused_with_an_example(cells, typed, advice):
    with pytest.raises(GolemError, match=advice):
        table_of(*cells).x_axis.read(typed, ENGLISH)


@given(
    st.floats(allow_nan=False), st.sampled_from([("1", "2"), ("0:44", "1:31"), ("2 May", "3 May")])
)
def test_any_prediction_can_be_shown(number, cells):
    axis = table_of(*cells).x_axis
    assert ENGLISH.value((axis.show(axis.rounded(number)), axis.amount(number))).isprintable()


@pytest.mark.parametrize(
    ("text", "slope"),
    [
        ("Date,Bean (cm)\n2026-03-02,1\n2026-03-04,2", "0.5 cm a day"),
        ("Laps,Time\n1,0:44\n2,1:31", "0.5 seconds each time Laps goes up by 1"),
        ("1,$2\n2,$3", "$0.5 each time column 1 goes up by 1"),
    ],
)
def test_k_is_said_in_the_tables_units(text, slope):
    assert ENGLISH.say(read(text).slope(0.5)) == slope


def test_a_prediction_has_one_more_decimal_than_the_measurements():
    axis = table_of("1.5", "2", name="Height (cm)").x_axis
    assert GERMAN.value(axis.show(axis.rounded(10 / 3))) == "3,33 cm"


@given(
    st.lists(st.integers(-500, 500), min_size=2, unique=True),
    st.sampled_from([0, 2000]),
    st.sampled_from([(7, 0), (0.1, 0), (-3e8, 0), (2e-9, 0), (0, 0.1), (0, 0), (0.25, 0.5)]),
)
def test_points_on_a_line_have_no_noise_in_their_fit(numbers, offset, answer):
    k, m = answer
    found = fitted([(x + offset, k * (x + offset) + m) for x in numbers])
    assert found == pytest.approx((k, m, 0), rel=1e-8, abs=0)


def test_a_small_answer_is_not_taken_for_noise():
    tiny = fitted([(1, 1e-9), (2, 3e-9), (3, 2e-9)])
    assert tiny == pytest.approx((5e-10, 1e-9, 5e-19), rel=1e-9, abs=0)
    _, m, loss = fitted([(1, 7), (2, 14.000003), (3, 21)])
    assert (m, loss) == pytest.approx((1e-6, 2e-12), rel=1e-5, abs=0)


@pytest.mark.parametrize("points", [[], [(1, 2)], [(1, 2), (1, 3)], [(1, 2), (2, float("nan"))]])
def test_points_that_have_no_line_are_refused(points):
    with pytest.raises(GolemError, match=r"two rows|same in every row|too big"):
        summarise("x", "y", points)


def test_a_table_is_saved_whole_and_one_from_before_axes_still_opens():
    table = table_of("13/04/2026", "16/04/2026")
    assert {msgspec.msgpack.decode(msgspec.msgpack.encode(table), type=Table)} == {table}
    old = {name: value for name, value in msgspec.to_builtins(table).items() if "axis" not in name}
    assert msgspec.convert(old, Table).x_axis.show(3) == 3


def test_a_summary_loads_none_of_the_readers():
    script = "import sys, golem_mod.tables.summary; print(*sys.modules)"
    loaded = subprocess.check_output([sys.executable, "-c", script], text=True).split()
    assert {name for name in loaded if name.startswith("golem_mod.tables.")} == {
        "golem_mod.tables.axis",
        "golem_mod.tables.summary",
    }
