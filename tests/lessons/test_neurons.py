from itertools import product

import pytest

from golem_mod.errors import GolemError
from golem_mod.lessons.golem_eye import MOST_DRAWINGS
from golem_mod.lessons.play_outside import DAYS, INPUTS, learnable
from tests.lessons.playing import played

PLUS = [f"pad {cell}" for cell in (3, 8, 12, 13, 14, 18)]
BOX = [f"pad {cell}" for cell in (2, 3, 4, 6, 10, 11, 15, 16, 20, 22, 23)]


def taught(rule, days=DAYS):
    _, state = played("play-outside", "")
    for day in days:
        flips = [name for name, a, b in zip(INPUTS, day, state.day, strict=True) if a != b]
        _, state = played("play-outside", [*flips, "yes" if rule(*day) else "no"], state)
    return played("play-outside", "auto", state)


def test_one_neuron_can_learn_104_of_the_256_rules():
    rules = [tuple(zip(DAYS, answers, strict=True)) for answers in product((0, 1), repeat=8)]
    assert sum(map(learnable, rules)) == 104  # the threshold functions of three inputs


def test_the_golem_learns_a_rule_and_its_biggest_weight_is_what_matters():
    lesson, state = taught(lambda sunny, warm, homework: homework)
    assert state.outcome == "converged" and lesson.facts(state)["right"] == "8"
    assert max(state.weights) == state.weights[INPUTS.index("homework")]


def test_the_golem_admits_a_rule_that_no_neuron_can_learn():
    lesson, state = taught(lambda sunny, warm, homework: sunny != warm)
    assert lesson.mood(state) == "impossible" and int(lesson.facts(state)["right"]) < 8


def test_a_quiz_day_must_be_one_that_it_has_not_seen():
    _, state = taught(lambda sunny, warm, homework: sunny, days=[(0, 1, 1), (1, 1, 1)])
    seen = [name for name, a, b in zip(INPUTS, state.day, (0, 1, 1), strict=True) if a != b]
    lesson, state = played("play-outside", seen, state)
    assert lesson.facts(state)["yours"] == "you said NO"
    lesson, state = played("play-outside", "warm", state)
    assert lesson.facts(state)["yours"] == "a new day" and lesson.earned(state)


@pytest.mark.parametrize(("drawing", "name"), [(PLUS, "CROSS"), (BOX, "RING")])
def test_the_starter_set_is_enough_to_name_a_new_drawing(drawing, name):
    lesson, state = played("golem-eye", ["auto", *drawing])
    assert state.pad not in dict(state.drawings) and lesson.facts(state)["guess"] == name


def test_practice_and_new_drawings_are_scored_apart():
    lesson, state = played("golem-eye", ["auto", *PLUS, "second", *BOX, "second", *PLUS, "second"])
    facts = lesson.facts(state)
    assert (facts["new_right"], facts["new_tried"]) == ("1", "2")
    assert (facts["right"], facts["examples"]) == ("13", "14")


def test_no_sample_is_in_the_practice_set():
    lesson, state = played("golem-eye", "")
    assert not set(lesson.pictures("unseen")) & set(dict(state.drawings))


def test_taking_the_starters_out_keeps_the_childs_drawings():
    _, state = played("golem-eye", [*PLUS, "second", "starters"])
    assert len(state.drawings) == 1


def test_a_full_file_says_so():
    pairs = [(f"pad {a}", f"pad {b}", "first") for a in (1, 2) for b in range(3, 26)]
    lesson, state = played("golem-eye", [action for pair in pairs for action in pair])
    assert (len(state.drawings), lesson.mood(state)) == (MOST_DRAWINGS, "full")


@pytest.mark.parametrize("second", ["", "cat", "far too long", "§kx", "a,b"])
def test_names_must_differ_and_fit_a_sign(second):
    lesson, state = played("golem-eye", "")
    with pytest.raises(GolemError, match="two different names"):
        lesson.submit(state, {"first": "Cat", "second": second})


def test_an_untrained_golem_asks_to_be_trained_before_a_quiz():
    lesson, state = played("play-outside", "yes no no yes no bet auto reset")
    assert "AUTO TRAIN first" in lesson.instruction(state, lesson.facts(state))
    assert lesson.earned(played("play-outside", "auto sunny", state)[1])


def test_following_the_instructions_word_for_word_stumps_the_golem():
    lesson, state = played("play-outside", "no no no no yes bet auto sunny")
    for _ in range(4):
        words = lesson.instruction(state, lesson.facts(state))
        if "Make it" in words:
            day = "sunny" in words, "warm" in words, True
            flips = [name for name, a, b in zip(INPUTS, day, state.day, strict=True) if a != b]
            _, state = played("play-outside", [*flips, "yes" if "YES" in words else "no"], state)
    assert "stumped" in played("play-outside", "auto", state)[1].deeds


def test_a_scribble_is_no_dead_end_and_can_be_forgotten():
    lesson, state = played("golem-eye", ["pad 1", "first", "bet", "auto"])
    assert (lesson.mood(state), lesson.stage(state)) == ("converged", 3)
    assert played("golem-eye", "forget forget", state)[1].drawings == lesson.starter_set


def test_one_kind_of_drawing_is_not_enough_to_train():
    lesson, state = played("golem-eye", ["starters", *BOX, "first", "auto"])
    assert not lesson.trained(state) and "both kinds" in lesson.lacks(state)
