from dataclasses import replace

import pytest
from pytest import approx

from golem_mod.lessons.first_gradient import PROBLEM
from golem_mod.lessons.training import train
from tests.lessons.playing import played


def test_the_first_step_is_the_pencil_sum():
    lesson, state = played("first-gradient", "")
    facts = lesson.facts(state)
    sums = [facts[name] for name in ("power", "error", "loss", "weight_gradient", "weight_next")]
    assert sums == ["1", "-9", "81", "-36", "2.3"]


def test_descent_reaches_the_target_at_step_14():
    outcome, steps = train(PROBLEM, 0.05)
    assert [step.weights[0] for step in steps[1:5]] == approx([2.3, 3.38, 4.028, 4.4168])
    assert (outcome, steps[-1].number) == ("converged", 14)
    assert steps[-1].weights[0] == approx(4.99647361, abs=5e-9)


@pytest.mark.parametrize(
    ("rate", "outcome", "count"),
    [
        (0.01, "too-slow", 50),
        (0.05, "converged", 14),
        (0.125, "converged", 1),
        (0.2, "converged", 14),
        (0.25, "bouncing", 8),
        (0.3, "diverged", 11),
    ],
)
def test_each_rate_has_its_outcome_in_the_terminal_and_in_the_game(rate, outcome, count):
    found, steps = train(PROBLEM, rate)
    assert (found, steps[-1].number) == (outcome, count)
    _, state = played("learning-rate", "auto", replace(played("learning-rate", "")[1], rate=rate))
    assert state.outcome == outcome


def test_the_slowest_rate_needs_82_steps():
    _, steps = train(PROBLEM, 0.01, 100)
    assert next(step.number for step in steps if PROBLEM.solved(step)) == 82


def test_rate_0_2_zig_zags():
    _, steps = train(PROBLEM, 0.2)
    assert [step.weights[0] > 5 for step in steps[:4]] == [False, True, False, True]


@pytest.mark.parametrize(
    ("levers", "weight"),
    [
        ("weight+", 1),
        ("weight- " * 3, 0),
        ("weight+ " * 20, 7),
        ("step weight+", 2.5),
        ("step weight-", 2),
        ("weight+ step reset", 0.5),
    ],
)
def test_the_weight_levers_go_to_the_next_half(levers, weight):
    assert played("first-gradient", levers)[1].weights == (weight,)


@pytest.mark.parametrize(
    ("levers", "lamps", "mood"),
    [
        ("", 1, "too-low"),
        ("weight+ " * 9, 10, "just-right"),
        ("weight+ " * 13, 14, "too-high"),
        ("step " * 5, 9, "too-low"),
        ("step " * 6, 10, "nearly"),
    ],
)
def test_lamps_and_words_follow_the_prediction(levers, lamps, mood):
    lesson, state = played("first-gradient", levers)
    assert (lesson.lamps(state), lesson.mood(state)) == (lamps, mood)


def test_auto_goes_on_from_the_present_weight_or_afresh_when_on_target():
    assert played("first-gradient", "weight+ auto")[1].trail[0].weights == (1,)
    assert played("first-gradient", "weight+ " * 9 + "auto")[1].trail[0].weights == (0.5,)


def test_a_second_flip_pauses_auto_and_a_third_goes_on():
    lesson, state = played("first-gradient", "")
    paused = lesson.act(lesson.beat(lesson.act(state, "auto")), "auto")
    assert (paused.running, paused.step) == (False, 1)
    assert played("first-gradient", "auto", paused)[1].step == 14


def test_the_reward_is_for_learning_and_survives_a_reset():
    lesson, by_hand = played("first-gradient", "weight+ " * 9 + "step")
    assert not lesson.earned(by_hand)
    _, state = played("first-gradient", "auto reset")
    assert lesson.earned(state) and (state.weights, state.step) == ((0.5,), 0)


def test_an_overheated_golem_names_the_cause_and_can_try_again():
    lesson, state = played("learning-rate", "rate+ " * 4 + "auto")
    assert "rate is too big" in lesson.verdict(state).say
    assert played("learning-rate", "rate- " * 3 + "auto", state)[1].outcome == "converged"
