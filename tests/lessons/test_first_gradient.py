import re

import pytest

from golem_mod.web.pages import macros
from golem_mod.words import ENGLISH
from tests.children import Obedient
from tests.lessons.playing import Session
from tests.lessons.sums import check_by_pencil


def leap(actions="", **options):
    return Session("first-gradient", **options).flip(*actions.split())


def test_the_steps_are_those_of_the_pencil_sum():
    weights = [leap("step " * count).play.training.weights[0] for count in (1, 2, 3, 4)]
    assert weights == pytest.approx([2.3, 3.38, 4.028, 4.4168])
    training = leap("auto").play.training
    assert (training.step, training.weights[0]) == (14, pytest.approx(4.99647361))


def test_training_early_skips_no_step_that_was_not_done():
    session = leap("auto")
    assert (session.view.step, session.play.stars) == (1, 0)


def test_nobody_is_told_to_light_lamps_that_the_gradient_has_lit():
    session = leap("jump auto")
    assert session.instruction == "The golem found that weight. Now try your own! Flip WEIGHT -."
    assert "until the lamps reach the chest" in session.flip("weight-").instruction


@pytest.mark.parametrize(
    ("turns", "said"), [(8, "Too short"), (9, "got the chest"), (10, "Too far")]
)
def test_short_and_long_both_miss(turns, said):
    assert said in leap("weight+ " * turns + "jump").says


def test_the_golem_comes_down_over_the_last_lit_lamp():
    session = leap("weight+ " * 4).act("jump")
    landing = next(each.pose for each in session.play.job.moments if each.sound == "splat")
    power_bar = session.lesson.module("scene").POWER_BAR
    assert landing.x == power_bar[session.view.readout.lamps[0] - 1][0]


def test_just_right_is_said_only_of_the_exact_power():
    assert "Just right" in leap("weight+ " * 9).says
    assert "Just right" not in leap("auto").says and "gradient descent" in leap("auto").says


def test_teams_get_different_pits_and_the_child_can_win_or_lose():
    assert len({leap("pit", seed=seed).play.state.target for seed in range(10)}) > 2
    session = leap("pit")
    wide = session.flip("weight+ " * (session.play.state.target - 1), "jump").says
    session.flip("pit")
    narrow = session.flip("weight+ " * (session.play.state.target - 1), "jump").says
    assert wide.startswith("The gradient wins") and narrow.startswith("You win")


def test_letting_the_gradient_run_is_no_race():
    assert "raced" not in leap("pit auto jump").play.deeds
    assert "the race is over" in leap("pit step").says


def test_a_step_that_starts_again_says_so_before_and_after():
    session = leap().reach(Obedient(), "stepped")
    assert "start again from 0.5" in session.instruction
    assert "from 0.5 to 2.3" in session.flip("step").says
    session = leap().reach(Obedient(), "stepped").flip("weight+")
    assert "start again" not in session.instruction
    assert "from 5.5 to 5.3" in session.flip("step").says


def test_a_hop_on_the_spot_is_no_splat():
    assert "on the spot" in leap("weight- jump").says


def test_the_panel_marks_the_chest_and_the_gradient_under_their_lamps():
    session = leap("pit weight+")
    story = macros("panel.html").story(ENGLISH, session.view)
    middles = [float(left) + 0.5 for left in re.findall(r'<svg x="(.*?)"', story)]
    assert middles == pytest.approx([session.play.state.target, session.view.values["rival"]])


def test_a_race_after_the_last_star_has_its_instruction():
    session = leap().follow(Obedient()).flip("pit")
    assert session.view.prompt.asked == ("weight-", "weight+", "jump")
    session.flip("weight+ " * (session.play.state.target - 1), "jump")
    assert session.view.prompt.asked == ("lesson+",)


def test_stepping_uphill_really_breaks_it_until_the_next_lever():
    session = leap("uphill")
    assert session.play.training.outcome == "diverged" and session.play.training.weights[0] < 0
    assert session.flip("auto").play.training.outcome == "converged"


def test_placing_a_bet_starts_again_as_reset_does():
    session = leap().reach(Obedient(), "steps").bet("some").flip("uphill")
    assert session.play.training.rate < 0
    assert session.bet("some").play.training.rate > 0 and "uphill" not in session.says


def test_a_hand_gives_no_head_start_to_a_run_that_the_golem_gets_the_credit_for():
    session = leap().reach(Obedient(), "steps").bet("some").flip("step", "weight+ " * 5, "auto")
    assert "in 14 steps" in session.says and session.play.stars == 1
    session.flip("reset", "weight+ " * 8, "auto")
    assert "in 14 steps" in session.says and "itself" in session.instruction
    assert "in 10 steps" in session.flip("jump reset", "weight+ " * 8, "auto").says


def test_a_bet_is_scored_once_on_the_run_that_follows_it():
    session = leap().reach(Obedient(), "steps")
    session.bet("some").flip("auto")
    assert session.says.endswith("You won your bet!")
    assert "bet" not in session.flip("auto").says
    assert [run.bet and run.bet.won for run in session.play.runs][-2:] == [True, None]


@pytest.mark.parametrize("steps", range(15))
def test_every_sum_passes_a_pencil_check(steps):
    session = leap("step " * steps)
    check_by_pencil(session.lesson.maths.sums(session.play))
