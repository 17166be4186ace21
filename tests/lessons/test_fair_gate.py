import json
from itertools import combinations

import pytest
from typer.testing import CliRunner

from golem_mod.cli import app
from golem_mod.learning.drill import Drill
from golem_mod.learning.training import train
from golem_mod.lessons.rules import Shown
from golem_mod.web.pages import macros
from golem_mod.words import ENGLISH
from golem_mod.worlds.fair_gate import pictures, rules, visitors
from golem_mod.worlds.fair_gate.visitors import CANDIDATES, GREEN_VILLAGER, KINDS, PRACTICE
from tests.children import Obedient
from tests.lessons.playing import Session
from tests.lessons.sums import check_by_pencil, check_gradient

RED_ZOMBIE = (0, 1, 0, 0)
MISSING, MORE_OF_THE_SAME = CANDIDATES[:4], CANDIDATES[4:]


def at(goal, **options):
    return Session("fair-gate", **options).reach(Obedient(), goal)


def choose(session, wanted):
    session.flip("choose")
    while offered := session.play.state.offered:
        session.flip("add" if offered[0] in wanted else "skip")
    return session


def row(session):
    """The steps, the weight of green, and how likely each of two visitors is to be shut out."""
    play = session.play
    chances = [
        round(100 * rules.reading(play, each).chance) for each in (GREEN_VILLAGER, RED_ZOMBIE)
    ]
    return play.training.step, round(play.training.weights[0], 2), *chances


def test_only_better_examples_mend_the_gate():
    session = at("unfair")
    assert row(session) == (56, 3.27, 74, 43) and "12 of its 12" in session.says
    assert row(session.flip("gate longer auto")) == (5000, 9.21, 92, 15)
    assert row(session.flip("twice auto")) == (56, 3.27, 74, 43)
    assert row(choose(session, MISSING).flip("auto")) == (187, 0.78, 10, 92)


def test_the_gradient_agrees_with_finite_differences():
    check_gradient(visitors.neuron(PRACTICE + MISSING), (0.3, -1.2, 2.0, 0.7, -0.4))


@pytest.mark.parametrize(
    "flips", ["reset", "weight+ knob weight-", "step", "step step knob", "auto"]
)
def test_every_sum_passes_a_pencil_check(flips):
    session = Session("fair-gate").flip(flips)
    check_by_pencil(session.lesson.maths.sums(session.play)[1:])


def test_golem_train_names_the_weights_and_scores_each_group():
    result = json.loads(CliRunner().invoke(app, ["train", "fair-gate", "--json"]).stdout)
    assert list(result["weights"]) == ["green", "arms", "groans", "hat", "bias"]
    assert (result["outcome"], len(result["steps"])) == ("converged", 56)
    assert result["groups"]["green-villager"] == {"right": 0, "of": 2}
    assert "2 of 6 zombies in red" in CliRunner().invoke(app, ["train", "fair-gate"]).stdout


def test_the_first_new_visitors_show_both_mistakes_and_then_each_groups_score():
    session = at("unfair")
    assert "0/2" not in macros("panel.html").story(ENGLISH, session.view)
    assert "shut out a villager AND let in a zombie" in session.flip("gate").says
    story = macros("panel.html").story(ENGLISH, session.view)
    assert "✘ 0/2" in story and "✘ 2/6" in story and "✔ 6/6" in story


def test_the_bets_are_settled_by_what_the_runs_did():
    bets = {run.bet.name: run.bet.winner for run in at("chose").play.runs if run.bet}
    assert bets == {"practice": "all", "longer": "same", "twice": "same"}


def test_both_cures_make_the_very_same_mistakes_as_the_first_gate():
    mistakes = [
        {kind for kind in KINDS if not visitors.score(run.weights, (kind,)).is_full}
        for run in at("chose").play.runs
    ]
    assert len(mistakes[0]) == 6 and mistakes == [mistakes[0]] * 3


@pytest.mark.parametrize("detour", ["", "reset", "longer auto gate", "choose", "step weight-"])
def test_the_lesson_ends_with_a_fair_gate_after_the_bias_weight_has_broken_it(detour):
    session = at("mended")
    assert "shuts out villagers" in session.instruction
    assert not rules.score(session.play, (GREEN_VILLAGER,)).is_full
    play = session.flip(*detour.split()).follow(Obedient()).play
    assert play.stars == 3 and rules.score(play, KINDS).is_full


def test_no_choice_without_a_villager_in_green_makes_it_fair():
    others = [each for each in CANDIDATES if visitors.group_of(each).name != "green-villager"]
    for added in [each for count in range(5) for each in combinations(others, count)]:
        outcome, steps = train(visitors.neuron(PRACTICE + added), rate=1)
        assert outcome == "converged" and not visitors.score(steps[-1].weights, KINDS).is_full


def test_a_poor_choice_earns_no_star_and_is_followed_by_help():
    session = choose(at("chose"), MORE_OF_THE_SAME).flip("auto gate")
    assert session.play.stars == 1 and session.view.prompt.asked == ("choose",)
    assert set(session.reach(Obedient(), "bias").play.state.added) == set(MISSING)


def test_there_is_no_room_to_add_every_candidate():
    assert len(choose(at("chose"), CANDIDATES).play.state.added) == rules.ROOM < len(CANDIDATES)


@pytest.mark.parametrize("seed", range(8))
def test_adding_whoever_comes_does_not_make_the_gate_fair(seed):
    assert choose(at("chose", seed=seed), CANDIDATES).flip("auto gate").play.stars == 1


def test_the_golem_says_why_the_other_of_the_pair_has_come_to_the_gate():
    session = at("by-hand")
    assert "That shuts the zombie out" in session.flip("weight+").says
    assert "the zombie is back" in session.flip("knob knob knob knob weight-").says


def test_the_panel_shows_each_visitor_in_turn():
    session, seen = at("unfair"), []
    session.watch = lambda view: seen.append(view.values["visitor"])
    session.flip("gate")
    assert list(dict.fromkeys(seen)) == [rules.describe(each) for each in visitors.FIRST_QUEUE]


def test_a_queue_is_through_the_gate_in_seventy_five_moments():
    assert len(at("unfair").act("gate").play.job.moments) <= 75


def test_a_queue_that_goes_well_by_luck_is_not_called_fair():
    session = choose(at("chose"), [(1, 0, 0, 1)]).flip("auto")
    said = {session.flip("gate").says for _ in range(8)}
    assert any("gets only 14 right" in each for each in said) and session.play.stars == 1


def test_no_bias_weight_could_mend_the_first_gate():
    play = at("unfair").play
    assert rules.reading(play, GREEN_VILLAGER).score > rules.reading(play, RED_ZOMBIE).score


def test_a_programs_weights_guard_the_gate_but_earn_no_star():
    session = at("chose").flip(Shown((0, 2, 2, 0, -1), True), "gate")
    assert "A fair gate" in session.says and session.play.stars == 1


def test_every_kind_of_visitor_looks_different_without_red_and_green():
    def seen(visitor):
        return "\n".join(pictures.sprite(visitor)).replace("l", "r")

    assert len(set(map(seen, KINDS))) == len(KINDS)


def test_a_second_team_takes_the_long_run_without_working_it_out_again(monkeypatch):
    first = at("twice").play.runs[-1]
    session = at("longer").flip("longer", "choice-1")
    monkeypatch.setattr(Drill, "downhill", None)
    second = session.flip("auto").play.runs[-1]
    assert first.steps == 5000 and (second.weights, second.trail) == (first.weights, first.trail)
