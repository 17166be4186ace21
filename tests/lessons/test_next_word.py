import re
import subprocess
import sys
from collections import Counter
from dataclasses import replace
from itertools import pairwise
from math import isfinite, log
from random import Random

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golem_mod import gradient
from golem_mod.learning import trial
from golem_mod.learning.training import begin, train
from golem_mod.learning.word_model import STOP, word_model
from golem_mod.lessons.rules import Shown, Spoken, Typed
from golem_mod.worlds.next_word import race, telling
from golem_mod.worlds.next_word.state import State, model, taught_share
from tests.children import Obedient
from tests.lessons import shown
from tests.lessons.storyteller import STARTER, story, trained, typed
from tests.lessons.sums import check_by_pencil, check_gradient


def entropy(sentences):
    pairs = Counter(pair for each in sentences for pair in pairwise((STOP, *each, STOP)))
    firsts = Counter(first for first, _ in pairs.elements())
    return -sum(n * log(n / firsts[first]) for (first, _), n in pairs.items()) / pairs.total()


def test_the_starter_sentences_give_the_figures_of_the_course():
    machine, steps = model(State()), trained(State())
    assert (machine.size, len(machine.names), machine.rate, steps[-1].number) == (19, 361, 10, 45)
    assert (steps[0].loss, machine.goal - 0.1) == pytest.approx((2.944, 0.973), abs=0.0005)


@pytest.mark.parametrize(("memory", "share"), [(1, 0.22), (2, 0.69)])
def test_more_memory_makes_up_less_and_the_dice_agree_with_the_figure(memory, share):
    state = State(memory=memory, dial="normal")
    weights, dice = trained(state)[-1].weights, Random(1)
    assert taught_share(state, weights) == pytest.approx(share, abs=0.02)
    tales = [model(state).tell(weights, dice, most=5) for _ in range(2000)]
    assert sum(map(state.book.has, tales)) / 2000 == pytest.approx(share, abs=0.04)


@pytest.mark.parametrize("memory", [1, 2])
def test_the_gradient_agrees_with_finite_differences(memory):
    machine, dice = word_model([(1, 2, 3), (3, 3, 3, 1), (4,), (1, 2, 4)], memory), Random(1)
    weights = tuple(dice.uniform(-2, 2) for _ in machine.names)
    check_gradient(machine, weights)


@pytest.mark.parametrize("memory", [1, 2])
def test_the_arrays_agree_with_the_plain_sums(memory):
    machine = word_model([(1, 2, 3), (3, 3, 3, 1), (4,), (1, 2, 4)], memory)
    first, step = machine.first, machine.at(machine.start)
    assert (first.loss, *first.gradient) == pytest.approx((step.loss, *step.gradient))
    for rate in (3, 3, 10_000):
        before, step = step, machine.downhill(step, rate)
        assert step.weights == gradient.step(before.weights, before.gradient, rate)
        surprises = [machine.surprise(step.weights, rows) for rows in machine.after]
        assert step.loss == pytest.approx(sum(surprises))


def test_a_rate_that_overflows_is_told_as_diverging():
    outcome, steps = train(model(State(memory=2)), 1e308, 50)
    assert outcome == "diverged" and all(isfinite(step.loss) for step in steps)


def test_a_game_that_trains_no_word_model_does_not_load_numpy():
    program = """
import sys
from golem_mod.cli import running
from golem_mod.web import pages
pages.prepare(for_a_class=True)
sys.exit("numpy" in sys.modules)
"""
    subprocess.run([sys.executable, "-c", program], check=True)


LINES = st.lists(st.integers(1, 40), min_size=1, max_size=40)
REPEATED = st.tuples(st.lists(st.integers(1, 40), min_size=1, max_size=3), st.integers(1, 900))


@settings(max_examples=25)
@given(st.lists(LINES, max_size=12), REPEATED, st.booleans())
def test_with_one_word_of_memory_any_text_converges_and_no_step_goes_uphill(
    lines, repeated, is_long
):
    words, times = repeated
    sentences = [
        *map(tuple, lines),
        *([tuple(words * times)] if is_long else [tuple(words)] * times),
    ]
    machine = word_model(sentences, memory=1)
    outcome, steps = train(machine, machine.rate)
    assert outcome == "converged" and steps[-1].loss < entropy(sentences) + 0.1
    assert all(after.loss <= before.loss + 1e-12 for before, after in pairwise(steps))


def test_the_slowest_kind_of_text_converges_too():
    dice = Random(1)
    rare = [tuple(dice.sample(range(2, 41), 39)) for _ in range(8)]
    machine = word_model([(1,) * 1000, *rare], memory=1)
    outcome, steps = train(machine, machine.rate)
    assert outcome == "converged" and steps[-1].number < machine.budget / 2


@settings(max_examples=8)
@given(st.integers(0, 1000), st.sampled_from([1, 2, 22]), st.booleans())
def test_with_a_full_book_every_run_ends_within_twenty_seconds(seed, new_words, doubled):
    session, dice = story(), Random(seed)
    words = [*session.play.state.book.words[1:2], *(f"w{n}" for n in range(new_words))]
    session.flip(*[typed(" ".join(dice.choices(words, k=10))) for _ in range(8)])
    for lever in ("memory" if doubled else "reset", "race", "auto"):
        session.seconds = 0
        assert session.flip(lever).seconds <= 20
    assert session.play.training.outcome == "converged" or doubled


def test_a_rate_that_is_too_big_or_too_small_is_called_so():
    machine = replace(model(State(memory=2)), budget=60)
    assert [train(machine, rate)[0] for rate in (1e-5, 300)] == ["too-slow", "bouncing"]


def test_the_race_is_run_live_to_the_same_goal_and_both_runs_are_recorded():
    session = story().reach(Obedient(), "raced").act("race")
    assert not session.beat(5) and 0 < session.play.training.step < 100
    session.beat()
    session.bet("fewer").flip("auto")
    tried, stepped = session.play.runs
    assert (tried.method, tried.steps, stepped.steps) == ("trial", 688, 45)
    assert tried.loss == pytest.approx(model(State()).at(tried.weights).loss)
    assert max(tried.loss, stepped.loss) < model(State()).goal and tried.start == stepped.start
    assert "45" in session.says and "688" in session.says and "You won" in session.says


@pytest.mark.parametrize("moments", [0, 3])
@pytest.mark.parametrize("stray", ["tell", "dial"])
def test_the_races_result_is_told_after_a_stray_flip_before_or_during_the_run(stray, moments):
    session = story().reach(Obedient(), "raced").flip("race", "choice-1")
    if moments:
        session.act("auto").beat(moments)
    session.flip(stray).follow(Obedient(), until=lambda play: play.stars == 1)
    assert "Gradient: 45. Trial and error: 688." in session.says


@pytest.mark.parametrize("memory", [1, 2])
def test_the_rival_keeps_the_nudges_that_scoring_the_whole_text_would(memory):
    machine = word_model([(1, 2, 3), (3, 3, 1), (4, 2), (1, 2, 4)], memory)
    start = begin(machine, method="trial")
    whole, _ = trial.try_nudges(start, machine, trial.Nudge(race.NUDGE), 60, lambda step: step.loss)
    assert race.try_nudges(start, machine, 60).weights == whole.weights != start.weights


def test_the_rival_has_its_best_size_of_nudge(monkeypatch):
    def tries(nudge):
        monkeypatch.setattr(race, "NUDGE", nudge)
        return race.try_nudges(begin(model(State())), model(State()), race.MOST_TRIES).step

    assert tries(race.NUDGE) == min(map(tries, range(1, 13))) >= 520


@pytest.mark.parametrize("seed", range(5))
def test_a_guess_is_right_just_when_the_book_goes_on_that_way(seed):
    session, answers = story(seed=seed), []
    riddle, play = session.view.values["riddle"].text, session.play
    for place in (1, 2, 3):
        session.play = play
        word = session.view.values[f"word_{place}"].text
        answers.append(session.flip(f"word-{place}").says.startswith("Yes"))
        assert answers[-1] == (f"{riddle} {word}" in STARTER.splitlines())
    assert sum(answers) == 1


def test_an_untrained_golem_babbles_and_there_is_nothing_to_mark():
    session = story("tell")
    assert "pure chance" in session.says and "nothing to mark" in session.flip("made-up").says


def test_a_mark_is_judged_by_the_book_and_counts_once():
    session, verdicts = story("auto"), set()
    for _ in range(20):
        sentence = re.search("“(.*)”", session.flip("tell").says)[1]
        before = session.play.jobs
        session.flip("taught taught")
        is_taught = sentence in STARTER.splitlines()
        assert session.play.jobs[:2] == (before.tries + 1, before.wins + is_taught)
        verdicts.add(is_taught)
    assert verdicts == {True, False}


@pytest.mark.parametrize(
    "action", ["step", "teach", "next", "word-1", Spoken("de"), Typed("remove-sentence", {})]
)
def test_a_sentence_is_to_be_marked_only_while_it_can_be_read(action):
    session = story().reach(Obedient(), "marked").flip("tell")
    tale = session.says
    assert "that exact sentence" in session.instruction
    session.flip(action)
    assert ("that exact sentence" in session.instruction) == (session.says == tale)


def test_calling_everything_made_up_does_not_earn_the_second_star():
    session = story().reach(Obedient(), "marked").flip("tell made-up " * 12)
    assert session.play.state.right >= 3 and session.play.stars == 1


@pytest.mark.parametrize("seed", range(3))
def test_the_first_tale_after_each_training_starts_with_the_teams_own_word(seed):
    session = story(seed=seed).reach(Obedient(), "added").flip(typed("dragons eat pizza"), "auto")
    assert "your word “dragons”" in session.instruction
    assert session.flip("tell").says.startswith("“dragons ")
    assert not all(session.flip("tell").says.startswith("“dragons") for _ in range(4))
    assert session.flip("memory auto tell").says.startswith("“dragons eat pizza”")


def test_a_team_that_has_caught_a_made_up_sentence_is_not_asked_to_again():
    session = story().reach(Obedient(), "marked").flip("tell made-up " * 6)
    session.follow(Obedient(), until=lambda play: play.stars == 2)
    assert session.lesson.goal(session.play).name == "added"


def test_a_wrong_guess_gets_no_tick():
    assert "tick" not in {each.pose.picture for each in telling.guessed((1, 2), answer=(1, 3))}


def test_the_dial_changes_the_chances_and_no_weight():
    session = story("auto")
    weights, shares = session.play.training.weights, []
    for _ in range(3):
        shares.append(taught_share(session.play.state, weights))
        assert session.flip("dial").play.training.weights == weights
    assert shares == sorted(shares, reverse=True) and shares[-1] < shares[0] / 5


def test_a_program_gives_the_weights_that_tell_the_tale():
    weights = [0.0] * 361
    for word, then in ((0, 3), (3, 2), (2, 1), (1, 0)):
        weights[word * 19 + then] = 1e50
    session = story(Shown(tuple(weights), first=True), "tell", watch=shown.check_all)
    assert "“carrots eat pigs”" in session.says
    assert session.flip("made-up").play.jobs.tries == 0


@pytest.mark.parametrize(
    "actions", ["reset", "step", "auto", "race", "memory step step", "memory auto"]
)
def test_every_sum_passes_a_pencil_check_and_gives_the_real_step(actions):
    session = story(actions)
    _, *lines = session.lesson.maths.sums(session.play)
    result = check_by_pencil(lines)
    training = session.play.training
    slope = model(session.play.state).at(training.weights).gradient[1]
    assert result == pytest.approx(training.weights[1] - training.rate * slope, abs=0.002)
