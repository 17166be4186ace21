import pytest

from golem_mod.web.pages import macros
from golem_mod.words import ENGLISH
from golem_mod.worlds.learning_rate import rules
from tests.children import Obedient
from tests.lessons.playing import Session
from tests.lessons.sums import check_by_pencil


def dial(actions="", **options):
    return Session("learning-rate", **options).flip(*actions.split())


@pytest.mark.parametrize(
    ("turns", "outcome", "steps", "said"),
    [
        ("rate-", "too-slow", 50, "only 5.98"),
        ("", "converged", 14, "in 14 hops."),
        ("rate+", "converged", 1, "ONE hop"),
        ("rate+ " * 2, "converged", 14, "zigzagged"),
        ("rate+ " * 3, "bouncing", 8, "Bouncing"),
        ("rate+ " * 4, "diverged", 11, "Overheated"),
    ],
)
def test_each_rate_does_what_it_says(turns, outcome, steps, said):
    session = dial(turns + " auto")
    assert (session.play.training.outcome, session.play.training.step) == (outcome, steps)
    assert said in session.says


def test_too_slow_looks_too_slow():
    assert dial("rate- auto").view.readout.lamps[0] == 6


def test_past_the_one_hop_rate_the_quest_points_back():
    session = dial().reach(Obedient(), "one-hop").flip("rate+ " * 5, "auto")
    assert session.view.prompt.asked == ("rate-",)


def test_changing_the_rate_takes_back_a_bet_on_the_old_one():
    session = dial().reach(Obedient(), "tiny").flip("rate- choice-1 rate+ auto")
    assert not any(run.bet for run in session.play.runs) and session.view.prompt.asked == ("rate-",)


@pytest.mark.parametrize("input", rules.NEW_INPUTS)
def test_one_rate_tunes_each_machine_and_it_is_not_the_old_one(input):
    def outcome(rate):
        session = dial("machine")
        play = session.play.with_state(input=input)
        session.play = rules.trainer.restart(play, rules.model(play.state), rate)
        said = session.flip("go").says
        assert ("too big" in said) == (rate > rules.best_rate(play.state))
        if session.play.state.is_tuned:
            assert ("a smaller rate" in said) == (rate < 0.125)
            assert ("a bigger rate" in said) == (rate >= 0.125)
        return session.play.training.outcome

    good = [rate for rate in rules.NEW_RATES if outcome(rate) == "converged"]
    assert good == [rules.best_rate(rules.State(input=input))] != [0.125]


def test_a_machine_gives_three_tries():
    session = dial("machine go go go")
    assert session.play.jobs == (1, 0, False) and "no tries left" in session.flip("go").says


def test_a_win_does_not_look_like_running_out_of_tries():
    session = dial().reach(Obedient(), "huge")
    assert "Tries left" not in macros("panel.html").story(ENGLISH, session.view)
    assert "already" in session.flip("go").says


@pytest.mark.parametrize("goal", ["huge", "cure", "end"])
def test_another_machine_has_its_instruction_until_its_tries_are_gone(goal):
    session = dial().reach(Obedient(), goal).flip("machine")
    assert "go" in session.view.prompt.asked
    assert "go" not in session.flip("go go go").view.prompt.asked


def test_the_sums_of_a_step_pass_a_pencil_check():
    session = dial("step")
    check_by_pencil(session.lesson.maths.sums(session.play)[:-1])
