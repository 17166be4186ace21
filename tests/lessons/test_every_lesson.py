"""What holds of every lesson in the course."""

import re
from random import Random

import pytest

from golem_mod import lessons
from golem_mod.lessons import quiz
from golem_mod.lessons.play import Puzzle
from golem_mod.lessons.view import question
from golem_mod.web.pages import macros
from golem_mod.words import ENGLISH, signs
from tests.children import Fidget, FirstChoice, Lazy, Obedient
from tests.lessons import shown
from tests.lessons.playing import Session

pytestmark = pytest.mark.parametrize("name", lessons.names())


@pytest.mark.parametrize("seed", range(6))
def test_an_obedient_child_is_never_stuck(name, seed):
    session = Session(name, seed, watch=shown.check_all if seed < 2 else shown.check_levers)
    assert session.follow(Obedient(seed)).play.stars == 3
    assert session.play.jobs.wins and any(run.bet for run in session.play.runs)


@pytest.mark.parametrize("seed", range(10))
def test_a_child_who_fidgets_and_then_obeys_finishes_too(name, seed):
    session = Session(name, seed, watch=shown.check_all if seed < 2 else shown.check_words)
    session.follow(Obedient(seed), most=4 * seed)
    assert session.follow(Fidget(seed)).play.stars == 3


@pytest.mark.parametrize("seed", range(3))
def test_flips_in_the_middle_of_runs_and_jobs_do_no_harm(name, seed):
    session, child, dice = (
        Session(name, seed, watch=shown.check_all),
        Fidget(seed, 80),
        Random(seed),
    )
    for _ in range(80):
        session.act(child.pick((), session.visible)).beat(dice.choice((0, 1, 5)))
    session.beat()
    assert session.follow(Obedient(seed)).play.stars == 3


def test_tapping_auto_train_and_the_first_choice_earns_no_star(name):
    assert Session(name).follow(Lazy(), most=12).play.stars == 0


@pytest.mark.parametrize("seed", range(3))
def test_always_taking_the_first_choice_never_earns_the_third_star(name, seed):
    session = Session(name, seed).follow(Obedient(seed), until=lambda play: play.stars == 2)
    assert session.follow(FirstChoice(seed), most=120).play.stars == 2


def test_a_bets_result_is_told_until_the_next_flip_and_no_longer(name):
    session = Session(name).follow(Obedient(), until=lambda play: any(r.bet for r in play.runs))
    verdict = ("You won your bet!", "Not what you bet!")
    assert session.says.endswith(verdict)
    assert not session.lesson.rest(session.play).settled
    assert not session.flip("next").says.endswith(verdict)


def test_a_bet_that_takes_the_weights_back_to_the_start_says_so(name):
    session, child, bets = Session(name), Obedient(), 0
    while session.play.stars < 3:
        before = session.play
        session.act(child.pick(session.view.prompt.asked, ())).beat()
        if session.play.bet and not before.bet:
            bets += 1
            has_moved = session.play.training.weights != before.training.weights
            assert (session.says == ENGLISH("course.say.reset")) == has_moved
    assert bets


def test_with_auto_train_locked_no_run_takes_more_than_twenty_flips(name):
    session, child, in_a_row = Session(name, locked=True, watch=shown.check_words), Obedient(), 0
    for _ in range(600):
        if session.play.stars == 3:
            return
        asked = session.view.prompt.asked
        assert "auto" not in asked and "AUTO TRAIN" not in session.instruction
        in_a_row = in_a_row + 1 if asked == ("step",) and session.play.training.step else 0
        assert in_a_row <= 20
        session.act(child.pick(asked, ())).beat()
    raise AssertionError("it was never finished")


@pytest.mark.parametrize("seed", range(3))
def test_every_flip_changes_something_or_says_why_not(name, seed):
    session, child = Session(name, seed), Fidget(seed, 10**6)
    for flip in range(60):
        before = session.play
        asked, visible = session.view.prompt.asked, session.visible
        lever = (
            child.pick((), visible)
            if flip % 2 or before.stars == 3
            else Obedient(flip).pick(asked, ())
        )
        after = session.act(lever).play
        has_changed = (after.state, after.training, after.deeds, after.puzzle, after.bet) != (
            before.state,
            before.training,
            before.deeds,
            before.puzzle,
            before.bet,
        )
        assert has_changed or after.said or after.job, lever
        session.beat()


def test_no_run_or_job_takes_much_more_than_twenty_seconds(name):
    session, child = Session(name), Obedient()
    while session.play.stars < 3:
        session.seconds = 0
        session.follow(child, most=1)
        assert session.seconds < 22


def test_each_question_has_different_choices_that_fit_their_signs_and_fresh_variants(name):
    lesson = lessons.load(name)
    assert len(lesson.file.questions) == 3
    for title, entry in lesson.file.questions.items():
        order, seen = (quiz.RIGHT, *entry.wrong), []
        for seed, variant in [(seed, variant) for seed in range(12) for variant in range(3)]:
            values = lesson.variant(lesson.start(seed), Puzzle(title, order, variant))
            assert variant == 0 or values != seen[-1]
            seen.append(values)
            asking = question(lesson, Puzzle(title, order, variant), values)
            choices = [ENGLISH.say(choice) for choice in asking.choices]
            assert len(set(choices)) == 3 and all(len(signs.wrap(each)) <= 4 for each in choices)
            for choice in ("", *order):
                prompt = question(lesson, Puzzle(title, order, variant, choice), values)
                assert len(signs.wrap(ENGLISH.say(prompt.instruction))) <= 12


def test_the_levers_asked_for_can_be_reached_in_craft_lab_too(name):
    session = Session(name, watch=lambda view: shown.check_scene(view, in_lab=True))
    assert session.follow(Obedient()).play.stars == 3


def test_going_on_takes_no_lever_from_the_panel_and_the_third_star_none_from_the_desk(name):
    session = Session(name)
    for goal in (next(iter(session.lesson.file.questions)), "own-words", "end"):
        view = session.reach(Obedient(), goal).view
        levers = set(view.readout.console or view.lesson.file.console) - {""}
        panel = macros("panel.html").levers(ENGLISH, view)
        assert set(re.findall('value="(.*?)"', panel)) == levers
    assert levers <= set(session.visible)


def test_the_quest_leads_to_the_certificate_once_the_last_lesson_is_finished(name):
    def is_offered():
        return "/certificate" in macros("panel.html").quest(ENGLISH, session.view, 0, "")

    session = Session(name).follow(Obedient(), until=lambda play: play.stars == 2)
    assert not is_offered()
    session.follow(Obedient())
    assert is_offered() == (name == lessons.names()[-1])
