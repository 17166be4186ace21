"""Lesson 3 on other dots: a table, or the class's measurements."""

import re

import pytest

from golem_mod import lessons
from golem_mod.classroom import sharing
from golem_mod.classroom.school_class import SchoolClass
from golem_mod.errors import GolemError
from golem_mod.lessons.rules import Loaded, Shared, Shown, Typed
from golem_mod.saving.shapes import SavedPool
from golem_mod.web.notebook import notebook, program
from golem_mod.web.pages import macros, own
from golem_mod.words import ENGLISH
from golem_mod.worlds.two_knobs import pool
from tests.children import Fidget, Obedient
from tests.lessons import shown
from tests.lessons.knobs import (
    BEAN,
    JUMP_ROWS,
    JUMPS,
    MANY,
    SEVENS,
    TABLES,
    knobs,
    own_units,
    what_if,
)
from tests.lessons.sums import printed
from tests.saves.nowhere import Nowhere

LABELS = ("arm", "height")

each_table = pytest.mark.parametrize("table", TABLES.values(), ids=TABLES)


def measure(x, y, labels=LABELS):
    return Typed("measure", {"x": x, "y": y, "x-name": labels[0], "y-name": labels[1]})


def story(session):
    return macros("panel.html").story(ENGLISH, session.view)


# Tables


@each_table
@pytest.mark.parametrize("seed", range(2))
def test_the_quest_can_be_finished_on_a_table_with_no_word_of_carts(table, seed):
    def watch(view):
        shown.check_all(view)
        if not view.play.puzzle:
            told = ENGLISH.say(view.prompt.instruction) + ENGLISH.say(view.says)
            assert not re.search("cart|coal|ride", told, re.IGNORECASE)

    session = knobs(Loaded(table, by_teacher=True), seed=seed)
    session.watch = watch
    assert session.follow(Obedient(seed)).play.stars == 3 and session.play.state.source == "teacher"


@pytest.mark.parametrize("seed", range(6))
def test_a_child_who_fidgets_among_all_the_sources_finishes_too(seed):
    items = tuple((*LABELS, x, y, 1.0) for x, y in JUMP_ROWS)
    news = Loaded(BEAN), Loaded(MANY, by_teacher=True), Shared((), items, LABELS)
    session = knobs(*news, "more", seed=seed, watch=shown.check_words)
    assert session.follow(Fidget(seed, 80)).play.stars == 3


def test_a_table_answers_what_if_in_its_own_units():
    session = knobs(Loaded(JUMPS), "auto", what_if("155 cm"))
    assert session.says == "If x is 155 cm, the line says that y is 1.588 m."
    assert "If height is 155 cm, the line says that jump is 1.588 m." in story(session)
    assert "do not trust it" in session.flip(what_if("900")).says
    with pytest.raises(GolemError, match="Type a number, like 3 cm"):
        session.flip(what_if("tall"))


def test_dates_are_typed_and_shown_as_they_were_written():
    session = knobs(Loaded(BEAN), "auto", what_if("24/04/2026"))
    assert session.says == "If x is 24/04/2026, the line says that y is 12.3 cm."
    assert all(end in story(session) for end in ("03/04/2026", "17/04/2026", "2 cm", "9 cm"))


def test_rounding_noise_is_never_shown_nor_called_not_zero():
    session = knobs(Loaded(SEVENS)).reach(Obedient(), "used")
    assert own_units(session) == ((7, 0), 0) and "Its loss is 0," in session.says
    assert session.play.runs[-1].bet.winner == "zero"
    assert "e-" not in macros("panel.html").maths(ENGLISH, session.view)
    assert printed(program(session.lesson, session.play.runs[-1], ENGLISH)) == [7, 0]
    assert session.flip(Shown((7.0, 0.0), first=True)).play.training.loss == 0


@each_table
@pytest.mark.parametrize("actions", ["auto", "k+ step step reset", "rate auto"])
def test_the_take_home_program_repeats_a_run_on_a_table(table, actions):
    session = knobs(Loaded(table), actions)
    [run] = session.play.runs
    weights = run.state.dots.knobs(run.weights)
    assert printed(program(session.lesson, run, ENGLISH)) == pytest.approx(weights, rel=1e-8)


def test_no_source_of_dots_erases_another():
    session = knobs(Loaded(JUMPS), Loaded(BEAN, by_teacher=True), "more")
    seen = [session.play.state.dots.table] + [
        session.flip("dots").play.state.dots.table for _ in range(3)
    ]
    assert seen == [BEAN, None, JUMPS, BEAN] and "dots" in session.visible
    state = session.flip(Loaded(None, by_teacher=True)).play.state
    assert (state.source, state.tables) == ("carts", {"own": JUMPS})
    assert session.lesson.start(1, keeping=session.play).state.own == JUMPS


def test_only_a_new_table_of_the_teachers_is_switched_to():
    session = knobs(Loaded(BEAN, by_teacher=True), "dots step")
    before = session.play
    assert session.flip(Loaded(BEAN, by_teacher=True)).play is before
    assert session.flip(Loaded(JUMPS, by_teacher=True)).play.state.dots.table == JUMPS


def test_a_bet_does_not_carry_over_to_other_dots():
    session = knobs().reach(Obedient(), "zero").flip("choice-1", Loaded(SEVENS), "auto")
    assert not any(run.bet for run in session.play.runs)


def test_the_notebook_tells_each_runs_own_dots_and_keeps_names_as_text():
    team = SchoolClass(Nowhere(), 1).add("Ada").team
    session = knobs("auto", Loaded(SEVENS), "auto reset")
    team.change(session.play, session.lesson)
    first, second = [
        ENGLISH.say(each.experiment) for each in notebook(team, session.lesson).entries
    ]
    assert "five cart rides" in first and "Mum's <b> against n: 12 rows" in second
    assert "Mum&#39;s &lt;b&gt;" in story(session) and "&amp;" not in story(session)


# The class's measurements


def test_measurements_reach_a_table_only_when_the_teacher_shares_them():
    session = knobs(
        Shared((), (), LABELS), measure("50", "130"), measure("50", "130"), measure("60.5", "150")
    )
    mine = pool.offers(session.play.state)
    assert len(set(mine)) == 3 and not session.play.state.tables
    assert not session.flip(Shared(mine[:2], (), LABELS)).play.state.tables  # one x gives no line
    theirs = ((*LABELS, 55.0, 141.0, 1.0),)
    table = session.flip(Shared(mine[:2], theirs, LABELS), "dots").play.state.dots.table
    assert (table.x_name, table.sample) == ("arm", ((50, 130), (50, 130), (55, 141)))
    assert "arm: 60.5" in own(session.lesson, "item", mine[2], ENGLISH)
    assert "The class keeps it" in session.flip(Typed("unmeasure", {"number": "1"})).says
    assert pool.offers(session.play.state) == mine[1:]


def test_a_bad_measurement_is_refused_with_its_cause():
    session = knobs(Shared((), (), LABELS))
    for typed, cause in (
        (measure("1", "tall"), "Type a number"),
        (measure("1", "2", "ab"), "not asked"),
    ):
        with pytest.raises(GolemError, match=cause):
            session.flip(typed)
    session.flip(*[measure("1", "2")] * pool.MOST)
    with pytest.raises(GolemError, match="Remove one first"):
        session.flip(measure("1", "2"))


def test_measurements_under_other_labels_are_kept_but_not_offered():
    school_class, lesson = SchoolClass(Nowhere(), 1), lessons.load("two-knobs")
    team = school_class.add("Ada").team  # which is in another lesson, and hears nothing
    team.change(knobs(Shared((), (), LABELS), measure("50", "130")).play, lesson)
    for labels, count in ((("foot", "hand"), 0), (LABELS, 1)):
        school_class.pools[lesson.name] = SavedPool(labels)
        assert len(sharing.offers(school_class, lesson)) == count
