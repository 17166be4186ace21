"""The Code tab's programs and challenges, run by CPython against a lesson with no world."""

import re
from random import Random

import pytest

from golem_mod import lessons, pupil
from golem_mod.classroom.school_class import SchoolClass
from golem_mod.errors import GolemError
from golem_mod.gradient import step
from golem_mod.lessons import challenges
from golem_mod.lessons.challenges import code_file
from golem_mod.lessons.rules import Loaded, Shown, Typed
from golem_mod.web import programs
from golem_mod.words import ENGLISH
from tests.children import Fidget, Obedient
from tests.lessons import shown
from tests.lessons.knobs import BEAN, SEVENS
from tests.lessons.playing import Session
from tests.saves.nowhere import Nowhere

each_lesson = pytest.mark.parametrize("name", lessons.names())


def sessions(name):
    """At the start, and with the data of teams who are further on."""
    yield Session(name)
    yield Session(name).follow(Obedient())
    yield Session(name, 2).follow(Fidget(2, 25), most=25)
    if name == "two-knobs":
        yield from (Session(name).flip(Loaded(table)) for table in (BEAN, SEVENS))
    if name == "learning-rate":
        yield from (Session(name, seed).flip("machine") for seed in range(8))
    if name == "next-word":
        yield Session(name).flip(Typed("add-sentence", {"sentence": "it\u2019s a #1 猫"}), "memory")


@pytest.fixture
def run(monkeypatch):
    """Runs a program, and gives back all the weights that the lesson took, and its pauses."""

    def run(session, source):
        taken, pauses = [], []

        class Remote:
            def __init__(self, address, code):
                pass

            def show(self, weights, first):
                session.act(Shown(tuple(weights), first))
                taken.append(tuple(weights))
                return session.play.training.loss

        monkeypatch.setattr(pupil, "Remote", Remote)
        monkeypatch.setattr(pupil.time, "sleep", pauses.append)
        try:
            exec(source, {"print": lambda *_: None})
        except (GolemError, OverflowError):
            return taken, None
        return taken, sum(pauses)

    return run


def source_of(session, program="own"):
    return programs.original(session.lesson, session.play.state, program, ENGLISH)


def verdict(session, program, taken):
    attempt = challenges.attempt(session.lesson, session.play.state, program)
    for weights in taken:
        attempt = attempt.after(weights)
    return attempt.verdict


@each_lesson
def test_the_program_trains_the_teams_golem_within_twenty_seconds(name, run):
    for session in sessions(name):
        model, source = session.lesson.model(session.play), source_of(session)
        taken, seconds = run(session, source)
        assert 5 < seconds < 20 and len(taken) == code_file(session.lesson).steps + 1
        assert session.play.training.now.loss < model.first.loss or "made up" in source
        shown.check_all(session.view)


@each_lesson
def test_each_challenge_fails_as_given_and_passes_when_mended(name, run):
    assert 2 <= len(code_file(lessons.load(name)).challenges) <= 3
    for session in sessions(name):
        working, _ = run(session, source_of(session))
        for program, challenge in code_file(session.lesson).challenges.items():
            given, _ = run(session, source_of(session, program))
            assert given and verdict(session, program, given) != "solved", program
            mended = working
            if challenge.within:
                one_hop = "\nrate = 1 / (2 * input_value**2)"
                mended, _ = run(session, re.sub("\nrate = .*", one_hop, source_of(session)))
            assert verdict(session, program, mended) == "solved", program


@each_lesson
def test_showing_the_answer_solves_no_challenge_about_the_sums(name, run):
    session = Session(name)
    taken, _ = run(session, source_of(session))
    for program, challenge in code_file(session.lesson).challenges.items():
        if not challenge.rate_times:
            for answers in ([taken[-1]] * 200, [taken[0]] + [taken[-1]] * 200, taken[:2]):
                assert verdict(session, program, answers) != "solved"


@pytest.mark.parametrize(
    ("gradient", "expected"),
    [
        ("0", "still"),
        ("-2 * error * input_value", "uphill"),
        ("error", "size"),
        ("-36", "astray"),
        ("input_value * (prediction - target) * 2", "solved"),
    ],
)
def test_the_verdict_says_what_the_steps_did(run, gradient, expected):
    session = Session("first-gradient")
    source = source_of(session, "gradient").replace("gradient = 0", f"gradient = {gradient}")
    taken, _ = run(session, source)
    assert verdict(session, "gradient", taken) == expected


@each_lesson
def test_the_loss_that_a_browser_works_out_is_the_games(name):
    for session in sessions(name):
        model, dice, scope = session.lesson.model(session.play), Random(1), {}
        exec(programs.loss_source(session.lesson, session.play.state), scope)
        weights = [dice.uniform(-3, 3) for _ in model.names]
        session.act(Shown(tuple(weights), first=True))
        assert scope["loss"](weights) == pytest.approx(session.play.training.loss, rel=1e-9)


@each_lesson
def test_every_program_has_its_words_and_only_new_data_makes_a_copy_out_of_date(name):
    team, lesson = SchoolClass(Nowhere(), 1).new_team(), lessons.load(name)
    for each in programs.programs(team, lesson, ENGLISH)[1:]:
        assert all(ENGLISH.say(words) for words in (each.title, each.task, each.hint))
        assert each.given in each.original
        team.write(lesson, f"code-{each.name}", each.original.replace("  # ", "  # ¡"))
        assert not programs.has_other_data(team, lesson, each.name)
    before = programs.original(lesson, team.play_of(lesson).state, each.name, ENGLISH)
    team.change(Session(name).follow(Obedient()).play, lesson)
    after = programs.original(lesson, team.play_of(lesson).state, each.name, ENGLISH)
    assert programs.has_other_data(team, lesson, each.name) == (before != after)


@each_lesson
def test_a_programs_weights_earn_nothing_and_give_no_head_start(name):
    """At each step of the quest, every lever is tried with the best weights that there are."""
    session, child = Session(name), Obedient()
    while session.lesson.goal(session.play).kind in ("deed", "bet"):
        before, model = session.play, session.lesson.model(session.play)
        best = model.first
        for _ in range(30):
            best = model.at(step(best.weights, best.gradient, model.rate))
        session.act(Shown(model.in_own_units(best.weights, 0)[0], first=True))
        borrowed = session.play
        assert (borrowed.deeds, session.view.prompt.asked) == (before.deeds, ("next",))
        levers = [each for each in session.visible if not each.startswith(("pad", "lesson"))]
        for lever in levers:
            session.play = borrowed
            after = session.flip(lever).play
            if after.training.method == "program":
                assert (after.deeds, after.jobs) == (before.deeds, before.jobs), lever
            else:
                session.play = borrowed
                honest = session.flip("reset", lever).play
                assert after.training.weights == honest.training.weights, lever
        session.play, goal = before, session.lesson.goal(before)
        session.follow(child, until=lambda play, goal=goal: session.lesson.goal(play) != goal)


@each_lesson
@pytest.mark.parametrize("seed", range(3))
def test_a_child_who_runs_programs_all_through_the_quest_still_finishes(name, seed):
    session, dice, child = Session(name, seed, watch=shown.check_words), Random(seed), Obedient()
    for _ in range(12):
        session.follow(child, most=dice.randrange(8))
        weights = [dice.uniform(-2, 2) for _ in session.lesson.model(session.play).names]
        session.act(Shown(tuple(weights), first=True))
        for _ in range(dice.randrange(4)):
            session.act(dice.choice(session.visible)).beat()
    assert session.follow(child).play.stars == 3


@each_lesson
def test_a_child_who_does_a_step_of_the_quest_with_a_programs_weights_can_still_finish(name):
    """The levers are those that the quest would ask for, if the weights were not a program's."""
    session, lesson = Session(name, watch=shown.check_words), lessons.load(name)
    while (goal := lesson.goal(session.play)).kind in ("deed", "bet"):
        before = session.play
        session.act(Shown(lesson.model(before).in_own_units(before.training.weights, 0)[0], True))
        for _ in range(8):
            asked = set(lesson.file.asks.get(lesson.rules.ask(session.play, goal.name), ()))
            session.flip(*sorted(asked & set(session.visible))[:1])
        session.follow(Obedient(), until=lambda play, goal=goal: lesson.goal(play) != goal)
        assert lesson.goal(session.play) != goal
