import json
import shutil
from itertools import product
from pathlib import Path
from random import Random

import pytest
from typer.testing import CliRunner

from golem_mod import lessons
from golem_mod.classroom.school_class import SchoolClass
from golem_mod.cli import app
from golem_mod.errors import GolemError
from golem_mod.lessons.rules import Shown, Typed
from golem_mod.saving.archive import Archive
from golem_mod.web.notebook import notebook, outcome, program
from golem_mod.web.pages import macros
from golem_mod.words import ENGLISH
from golem_mod.worlds.play_outside import days, diagram, pictures, rules, scene
from golem_mod.worlds.play_outside.reading import Reading
from tests.children import Obedient
from tests.lessons import shown
from tests.lessons.playing import Session
from tests.lessons.sums import check_by_pencil, check_gradient

LEARNABLE = "yes no no yes no"
IMPOSSIBLE = "yes yes no yes no"
CAKE = {"question": "Bake a cake?", "first": "hungry", "second": "party", "third": "tired"}


def outside(actions="", **options):
    return Session("play-outside", **options).flip(*actions.split())


def named(button="new", **changes):
    return Typed("names", {**CAKE, **changes, "button": button})


class Truthful(Obedient):
    """Always answers by one rule."""

    def __init__(self, session, rule):
        super().__init__()
        self.session, self.rule = session, rule

    def pick(self, asked, visible):
        if asked != ("yes", "no"):
            return super().pick(asked, visible)
        return "yes" if self.rule(*self.session.play.state.today) else "no"


def test_the_gradient_agrees_with_finite_differences():
    check_gradient(days.neuron(days.TWISTY), (0.3, -1.2, 2.0, -0.4))


def test_one_neuron_can_learn_104_of_the_256_rules():
    every = [tuple(zip(days.DAYS, rule, strict=True)) for rule in product((0, 1), repeat=8)]
    assert sum(days.neuron(rule).is_possible for rule in every) == 104


def test_golem_train_gives_the_weights_that_it_always_has():
    result = json.loads(CliRunner().invoke(app, ["train", "play-outside", "--json"]).stdout)
    assert (result["outcome"], len(result["steps"])) == ("converged", 512)
    weights = {"sunny": 4.934415678, "warm": 4.934415678, "homework": 10.613822116}
    assert result["weights"] == pytest.approx({**weights, "bias": -12.811424551})
    assert "Steps: 512" in CliRunner().invoke(app, ["train", "play-outside"]).stdout


@pytest.mark.parametrize(
    "flips", ["", "weight- knob weight+", "step", "step step knob", "auto door"]
)
def test_every_sum_passes_a_pencil_check(flips):
    session = outside(f"{LEARNABLE} {flips}")
    check_by_pencil(session.lesson.maths.sums(session.play))


@pytest.mark.parametrize(
    "rule",
    [
        lambda sunny, warm, done: 1,
        lambda sunny, warm, done: 0,
        lambda sunny, warm, done: sunny ^ warm ^ done,
        lambda sunny, warm, done: (sunny, warm, done) in days.DAYS[:5],
    ],
    ids=["always", "never", "beyond-one-neuron", "every-new-day-a-surprise"],
)
def test_a_child_who_answers_truthfully_can_finish_with_any_rule(rule):
    session = outside(watch=shown.check_words)
    assert session.follow(Truthful(session, rule)).play.stars == 3


def test_a_golem_that_misses_every_new_day_earns_no_second_star():
    session = outside("yes " * 5).reach(Obedient(), "judged").flip("door no " * 3)
    assert (session.play.stars, session.play.jobs.wins) == (1, 0)
    assert session.view.prompt.asked == ("forget",)


def test_the_door_brings_each_untaught_day_and_counts_it_once():
    session, seen = outside(f"{LEARNABLE} auto"), set()
    for _ in range(6):
        seen.add(session.flip("door").play.state.day)
        session.flip("yes")
    assert seen == set(days.DAYS[5:]) and session.play.jobs.tries == 3
    assert len(session.play.state.answers) == 5


def test_making_a_day_that_was_taught_says_so():
    session = outside(f"{LEARNABLE} auto homework")
    assert "You said NO" in session.says and "never taught" in session.flip("warm").says


def test_with_no_weights_the_door_shuts_on_the_golem():
    assert "neither YES nor NO" in outside(f"{LEARNABLE} door").says


def test_a_weight_whose_input_is_off_changes_nothing_and_says_why():
    session = outside(f"{LEARNABLE} sunny weight+")
    assert session.play.training.weights[0] == 1 and "sum is 0" in session.says


def test_the_same_day_twice_is_not_another_day():
    session = outside(f"{LEARNABLE} door weight+ door weight+ door")
    assert session.lesson.goal(session.play).name == "by-hand-again"
    assert "other days" in session.instruction


@pytest.mark.parametrize("goal", ["add-up", "own-words", "end"])
def test_new_answers_are_asked_for_day_by_day_late_in_the_quest_too(goal):
    session = outside().reach(Obedient(), goal).flip("forget")
    assert "Would YOU play outside?" in session.instruction


def test_after_the_last_star_a_new_rule_is_trained_and_tested():
    session, asked = outside().follow(Obedient()).flip("forget"), []
    for _ in range(12):
        asked.append(session.view.prompt.asked[0])
        session.flip(asked[-1])
    assert asked == [*["yes"] * 5, "auto", *["door", "yes"] * 3]
    assert session.view.prompt.asked == ("lesson+",)


@pytest.mark.parametrize("lever", ["forget", "twisty"])
def test_the_score_on_new_days_is_not_shown_beside_other_data(lever):
    session, story = outside().reach(Obedient(), "twisty"), macros("panel.html").story
    assert "New days right" in story(ENGLISH, session.view)
    assert "New days right" not in story(ENGLISH, session.flip(lever).view)


@pytest.mark.parametrize("inputs", diagram.WIRES)
def test_the_board_shows_every_weights_size_and_sign(inputs):
    icons, answers = pictures.ICONS[0][:1] * inputs, (diagram.CROSS, diagram.TICK)
    for weights in product((-3, 0, 2), repeat=inputs + 1):
        neuron = diagram.of(Reading(weights, (1,) * inputs), icons, answers, knob=0)
        blocks = "".join(diagram.drawing(neuron))
        assert blocks.count("o") == sum(each for each in weights if each > 0)
        assert blocks.count("a") == -sum(each for each in weights if each < 0)


def test_a_programs_huge_weights_leave_the_quest_in_reach():
    session = outside(LEARNABLE, watch=shown.check_levers).flip(Shown((-1e40, 5, 1e9, 3), True))
    assert session.follow(Obedient()).play.stars == 3


@pytest.mark.parametrize(("answers", "winner"), [(LEARNABLE, "can"), (IMPOSSIBLE, "cannot")])
@pytest.mark.parametrize("choice", ["can", "cannot"])
def test_the_result_of_the_bet_is_said_in_the_game(answers, winner, choice):
    session = outside(answers).reach(Obedient(), "own")
    session.bet(choice).flip("auto")
    assert session.says.endswith("You won your bet!" if choice == winner else "Not what you bet!")


def test_the_twisty_rule_is_recorded_as_impossible_and_still_gives_a_guess():
    session = outside(f"{LEARNABLE} twisty auto")
    assert "guesses NO (67% sure)" in session.says
    ended = outcome(session.lesson, session.play.runs[-1].outcome)
    assert "impossible" in ENGLISH.say(ended)


def test_the_twisty_rule_leaves_the_answers_the_weights_and_the_record_alone():
    session = outside(f"{LEARNABLE} auto")
    before = session.play
    after = session.flip("twisty auto weight+ reset mine").play
    assert after.state.answers == before.state.answers
    assert after.training.weights == before.training.weights and rules.is_trained(after)
    assert [run.outcome for run in after.runs] == ["converged", "impossible"]


def test_a_new_question_in_the_middle_of_the_twisty_rule_leaves_a_way_on():
    session = outside().reach(Obedient(), "back").flip(named())
    assert session.follow(Obedient()).play.stars == 3


def test_a_question_of_ones_own_leaves_no_word_or_picture_of_the_weather():
    draw = macros("panel.html")

    def check(view):
        shown.check_words(view)
        parts = [ENGLISH.say(view.lesson.text("numbers", **view.values))]
        parts += [draw.heading(ENGLISH, view), draw.answer(ENGLISH, view)]
        parts.append(draw.quest(ENGLISH, view, "", ""))
        if not view.play.moving:
            parts += [part(ENGLISH, view) for part in (draw.levers, draw.story, draw.maths)]
        for word in ("sun", "rainy", "warm", "cold", "homework", "play outside"):
            assert word not in "".join(parts).lower()
        wall = shown.check_scene(view).layers[-5]
        assert not {"snow", "pink", "lime"} & set(wall.values())

    session = outside().flip(named())
    session.watch = check
    run = session.follow(Obedient()).play.runs[0]
    assert "hungry" in ENGLISH.say(session.lesson.maths.describe(run))
    assert "sunny" not in program(session.lesson, run, ENGLISH)


def test_old_answers_are_not_trained_under_a_new_question():
    session = outside(LEARNABLE).flip(named())
    assert session.play.state.answers == ()
    assert len(session.flip(LEARNABLE, named("keep", first="Hungry")).play.state.answers) == 5


@pytest.mark.parametrize(
    "name", ["W" * 15, "我今天很想吃东西的啊", "می\u200cخندم", "<b>'\"\\{step}"]
)
def test_names_in_any_script_fit_the_signs_and_stay_text(name):
    names = named(question=f"{name} {name} {name}", first=name, second="M" * 15, third="N" * 15)
    session = outside(watch=shown.check_words).flip(names).follow(Obedient())
    scope = {"print": lambda *_: None}
    exec(program(session.lesson, session.play.runs[0], ENGLISH), scope)
    assert scope["names"][0] == name
    assert "<b>'" not in macros("panel.html").story(ENGLISH, session.view)


@pytest.mark.parametrize(
    ("name", "cause"),
    [
        (" ", "Fill in"),
        ("W" * 16, "too long"),
        ("§kx", "symbol"),
        ("\0", "symbol"),
        ("Party", "different"),
    ],
)
def test_a_bad_name_is_refused_with_its_cause(name, cause):
    with pytest.raises(GolemError, match=cause):
        outside(LEARNABLE).flip(named(first=name))


def test_each_day_looks_different_on_the_stage():
    for is_own in (False, True):
        walls = {frozenset(scene.day_wall(day, is_own).items()) for day in days.DAYS}
        assert len(walls) == len(days.DAYS)


def test_a_save_of_format_1_opens_whole_and_plays_on(tmp_path):
    shutil.copy(Path(__file__).parents[1] / "saves/format1/golem.db", tmp_path)
    archive, lesson = Archive(tmp_path, print), lessons.load("play-outside")
    archive.open()
    [team] = SchoolClass(archive, 0).teams.values()
    session = outside(watch=shown.check_all)
    session.play = play = team.play_of(lesson)
    assert (play.stars, len(play.state.answers), play.training.step) == (1, 6, 100)
    assert play.training.weights[2] == pytest.approx(3.36342409)
    assert "One neuron cannot" in session.says
    book = notebook(team, lesson)
    assert "I was right" in ENGLISH.say(book.hypotheses[0])
    assert "could not match" in ENGLISH.say(book.entries[-1].result)
    assert session.follow(Obedient()).play.stars == 3


def test_a_team_that_has_taught_all_eight_days_is_led_to_new_answers():
    session, dice = outside().reach(Obedient(), "judged"), Random(1)
    session.play = session.play.with_state(
        answers=tuple((day, dice.randrange(2)) for day in days.DAYS)
    )
    assert session.flip("reset auto door").view.prompt.asked == ("forget",)
