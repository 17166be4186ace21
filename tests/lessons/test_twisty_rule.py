import json
import re
from itertools import pairwise
from math import tanh
from random import Random
from statistics import median

import pytest

from golem_mod import gradient, scenes
from golem_mod.errors import GolemError
from golem_mod.learning import network
from golem_mod.learning.training import advance, begin
from golem_mod.lessons.rules import Shown, Typed
from golem_mod.web.notebook import outcome
from golem_mod.words import ENGLISH
from golem_mod.worlds.twisty_rule import blame, field, figures, gems, rules, scene
from tests.children import Obedient
from tests.harness import golem
from tests.lessons import shown
from tests.lessons.playing import Session
from tests.lessons.sums import check_by_pencil, check_gradient

STUCK, LUCKY = 1, 2  # starts of two neurons on the twisty field


def floor(actions="", **options):
    return Session("twisty-rule", **options).flip(*actions.split())


def started(name, neurons, seed, **options):
    session = floor(**options)
    play = session.play.with_state(field=name, neurons=neurons, seed=seed)
    session.play = play.with_training(begin(rules.model(play.state)))
    return session


def trained(name, neurons, seed):
    model = rules.model(rules.State(field=name, neurons=neurons, seed=seed))
    return advance(begin(model, method="gradient"), model, model.budget)


def mark(*squares):
    return [Typed("mark", {"square": str(square)}) for square in squares]


def blocks(view, in_lab=False):
    layers = scenes.draw(view, scenes.Setting(in_lab=in_lab)).layers
    return {pos: cell for layer in layers for pos, cell in layer.items()}


@pytest.mark.parametrize("name", field.FIELDS)
@pytest.mark.parametrize("neurons", [1, 2, 4, 8])
def test_the_gradient_agrees_with_finite_differences(name, neurons):
    model, dice = network.network(field.examples(field.FIELDS[name]), neurons, 0), Random(neurons)
    check_gradient(model, tuple(dice.uniform(-3, 3) for _ in model.names))


def test_the_loss_is_the_surprise_of_one_neuron_that_listens_to_the_hidden_ones():
    model = network.network(field.examples(field.FIELDS["island"]), 2, 5)
    a, b, c, vote, d, e, f, other_vote, bias = model.start
    heard = [
        ((tanh(a * x + b * y + c), tanh(d * x + e * y + f), 1), answer)
        for (x, y), answer in model.examples
    ]
    assert model.first.loss == pytest.approx(gradient.surprise((vote, other_vote, bias), heard))


@pytest.mark.parametrize(
    ("name", "neurons", "fewest", "most"),
    [
        *[("half", neurons, 40, 40) for neurons in (1, 2, 3, 4)],
        *[("twisty", *row) for row in ((1, 0, 0), (3, 37, 40), (4, 40, 40))],
        *[("island", *row) for row in ((1, 0, 0), (2, 35, 40), (3, 40, 40), (4, 40, 40))],
    ],
)
def test_so_many_of_forty_starts_learn_each_field(name, neurons, fewest, most):
    runs = [trained(name, neurons, seed) for seed in range(40)]
    assert fewest <= sum(run.outcome == "converged" for run in runs) <= most


def test_two_neurons_learn_the_twisty_field_from_about_half_of_their_starts():
    runs = [trained("twisty", 2, seed) for seed in range(200)]
    assert 80 <= sum(run.outcome == "converged" for run in runs) <= 120


@pytest.mark.parametrize(("name", "steps"), [("twisty", 80), ("island", 226)])
def test_four_neurons_usually_take_about_so_many_steps(name, steps):
    taken = median(trained(name, 4, seed).step for seed in range(40))
    assert taken == pytest.approx(steps, rel=0.15)


def test_a_stuck_run_is_found_early_and_would_not_have_got_there():
    stuck = [seed for seed in range(12) if trained("twisty", 2, seed).outcome == "stuck"]
    assert len(stuck) > 2
    for seed in stuck:
        run, model = trained("twisty", 2, seed), rules.model(rules.State("twisty", "", 2, seed))
        step = run.now
        for _ in range(model.budget):
            step = model.at(gradient.step(step.weights, step.gradient, 1))
        assert run.step < 400 and not model.solved(step)


def test_weights_that_are_all_zero_are_stuck_and_not_bouncing():
    session = started("twisty", 2, 0).flip(Shown((0.0,) * 9, True), "auto")
    assert session.play.training.outcome == "stuck"


def test_the_same_start_sticks_again_and_shaking_gives_another():
    session = started("twisty", 2, STUCK).flip("auto")
    ending = outcome(session.lesson, session.play.training.outcome)
    assert "it is stuck" in session.says and ENGLISH.say(ending) == "got stuck"
    first, again, shaken = session.flip("auto shake auto").play.runs
    assert first.weights == again.weights and shaken.start != first.start


def test_a_shake_never_gives_the_start_that_was_there():
    next_seed = floor("shake").play.state.seed
    session = started("half", 1, next_seed)
    before = session.play.training.weights
    assert session.flip("shake").play.training.weights != before


def test_an_obedient_child_gets_past_any_stuck_starts_in_a_few_flips():
    stuck = []
    for seed in range(40):
        session = floor(seed=seed).follow(Obedient(), lambda play: "fooled" in play.deeds, most=45)
        assert "fooled" in session.play.deeds
        runs = session.play.runs
        stuck.append(sum(run.outcome == "stuck" and run.state.neurons > 1 for run in runs))
    assert {0, 1, 2} <= set(stuck)


def test_the_first_hunt_fails_and_the_line_turned_by_hand_mends_it():
    for seed in range(20):
        session = floor("gems", seed=seed)
        assert session.play.state.wins == 0
        assert "every safe gem" in session.flip("turn " * 4, "gems").says


def test_no_turn_of_the_line_and_no_training_splits_the_twisty_field():
    session = floor("field")
    lit = [session.flip("turn").view.readout.lamps[0] for _ in range(rules.NOTCHES)]
    assert max(lit) <= 12 == session.flip("auto").view.readout.lamps[0]


def test_the_floor_shows_the_real_guess_at_every_unmarked_square():
    session = started("twisty", 2, LUCKY).flip("auto")
    a, b, c, vote, d, e, f, other_vote, bias = session.play.training.weights
    cells = blocks(session.view)
    for pos, (x, y), each in zip(scene.BLOCKS, field.PLACES, field.FIELDS["twisty"], strict=True):
        score = vote * tanh(a * x + b * y + c) + other_vote * tanh(d * x + e * y + f) + bias
        assert cells[pos] == (scene.PAINTS[score > 0] if each == "." else scene.SPOTS[each == "O"])


def test_lines_shows_one_more_neuron_each_time_and_then_none():
    session, colours = started("twisty", 2, LUCKY).flip("auto"), {"light-blue", "magenta"}
    seen = []
    for _ in range(3):
        cells = blocks(session.flip("lines").view)
        seen.append({cells[pos] for pos in scene.BLOCKS} & colours)
    assert seen == [{"light-blue"}, colours, set()]
    assert {field.from_middle(each)[0] for each in field.on_line((2, 0, -1, 1))} == {2}


def test_four_flips_of_blame_are_one_real_step():
    start = started("twisty", 3, 4).play.training.weights
    assert started("twisty", 3, 4).flip("blame " * 3).play.training.weights == start
    slowly, at_once = (started("twisty", 3, 4).flip(each) for each in ("blame " * 4, "step"))
    assert slowly.play.training.weights == at_once.play.training.weights != start


def test_the_blame_on_show_is_the_gradient_of_the_spot_with_the_biggest_miss():
    model = rules.model(rules.State("twisty", "", 3, 4))
    trace = blame.trace(field.FIELDS["twisty"], model.start)
    alone = [network.network([each], 3, 4).first for each in model.examples]
    assert trace.of_weights == max(alone, key=lambda step: step.loss).gradient
    error, votes = trace.chance - trace.is_safe, model.start[3::4]
    assert trace.of_neurons == pytest.approx([error * vote for vote in votes])


def test_gems_are_fresh_and_unmarked_and_the_golem_goes_only_by_its_paint():
    session, seen = started("island", 2, 0).flip("auto"), set()
    marks, weights = field.FIELDS["island"], session.play.training.weights
    painted_safe = {gems.place(each) for each in field.SQUARES if field.paint(weights)[each]}
    for _ in range(10):
        moments = session.act("gems").play.job.moments
        fallen = max((moment.pose.gems for moment in moments), key=len)
        landings = [moment.pose for moment in moments if moment.sound in ("gem", "sizzle")]
        assert len(fallen) == 6 and {marks[each] for each in fallen} == {"."}
        assert {(pose.x, pose.y - 1) for pose in landings} <= painted_safe
        seen.add(fallen)
        session.beat()
    assert len(seen) == 10 == session.play.jobs.tries > session.play.jobs.wins


def test_two_neurons_get_every_spot_of_the_island_right_with_a_stripe_that_a_trick_shows_up():
    session = started("island", 2, 0).flip("auto")
    assert session.view.readout.lamps == (16, 16) and "reaches the edge" in session.says
    assert session.lesson.maths.winner("island", session.play.runs[-1]) == "stripe"
    cells = blocks(session.flip("trick").view)
    assert "20 other squares" in session.says
    assert sum(cells[pos] == "gold" for pos in scene.BLOCKS) == 20


def test_the_panel_does_not_show_gems_that_the_golem_has_fetched():
    session = floor("turn turn turn turn").act("gems")
    assert figures.floor(session.play).count(figures.GEM) == 6
    session.beat()
    assert figures.floor(session.play).count(figures.GEM) == 3


def test_a_run_that_goes_on_with_every_spot_right_says_why():
    said = set()
    started("island", 2, 0, watch=lambda view: said.add(ENGLISH.say(view.says))).flip("auto")
    assert any("more sure" in each for each in said)
    assert not any(each.startswith("Step") and "16 of 16" in each for each in said)


def test_a_network_with_no_wrong_square_cannot_be_tricked():
    truth = field.truth(field.FIELDS["twisty"])
    seed = next(n for n in range(40) if not field.mistakes(trained("twisty", 4, n).weights, truth))
    assert "No trick works" in started("twisty", 4, seed).flip("auto trick").says


@pytest.mark.parametrize("in_lab", [True, False])
def test_a_job_uses_only_cells_that_are_held_and_changes_few_at_a_time(in_lab):
    frames = []
    session = started("island", 2, 0).flip("auto")
    session.watch = lambda view: frames.append(blocks(view, in_lab))
    held = blocks(session.view, in_lab).keys()
    session.flip("gems gems gems trick trick trick")
    assert all(frame.keys() == held for frame in frames)
    floors = [{pos: frame[pos] for pos in held if -16 <= pos[2] <= -5} for frame in frames]
    changes = [len(a.items() - b.items()) for a, b in pairwise(floors)]
    assert max(changes) <= 60


def test_on_a_real_server_the_steps_stay_solid_railed_and_clear_overhead():
    def check(view):
        cells = blocks(view)
        for x, y, z in scene.BLOCKS:
            assert cells[x, y, z] != "air"
            assert {cells[x, y + up, z] for up in (1, 2, 3)} == {"air"}
        for _, y, z in scene.BLOCKS[:: field.SIDE]:
            assert "air" not in {cells[x, y + up, z] for x in (-5, 5) for up in (1, 2)}

    started("half", 1, 0, watch=check).flip("gems gems auto gems gems gems")
    heights = sorted({(y, z) for _, y, z in scene.BLOCKS})
    assert heights == [(1 + row, -7 - row) for row in range(field.SIDE)]


def test_a_square_of_ones_own_goes_safe_hot_and_clear_and_the_field_is_kept():
    session = floor()
    assert [session.flip(*mark(40)).play.state.own[40] for _ in range(4)] == list("OX.O")
    own = session.play.state.own
    assert session.flip("field " * 4).play.state.marks == own
    assert session.lesson.start(1, keeping=session.play).state.own == own


def test_a_field_of_ones_own_is_learned_and_recorded_with_its_spots():
    session = floor(watch=shown.check_all).flip(Typed("clear", {}), *mark(0, 80, 80), "auto gems")
    [run] = session.play.runs
    assert (run.outcome, len(run.state.examples)) == ("converged", 2)
    assert "every safe gem" in session.says


@pytest.mark.parametrize("lever", ["auto", "step", "gems", "blame", "trick"])
@pytest.mark.parametrize("squares", [(), (3,)])
def test_a_field_without_both_kinds_of_spot_says_what_it_needs(lever, squares):
    session = floor(watch=shown.check_all).flip(Typed("clear", {}), *mark(*squares), lever)
    assert "needs a safe spot and a hot spot" in session.says and not session.play.runs


def test_a_spot_too_many_is_refused_and_nothing_is_lost():
    session = floor().flip(*mark(*range(8)))
    own = session.play.state.own
    assert "can have 24" in session.flip(*mark(8)).says and session.play.state.own == own


@pytest.mark.parametrize("square", ["", "81", "-1", "1.5", "x"])
def test_a_square_that_is_not_there_is_an_error(square):
    with pytest.raises(GolemError, match="not a square"):
        floor().flip(*mark(square))


@pytest.mark.parametrize("size", [0.0, 1e-300, 1e50, -1e50])
def test_any_weights_from_a_program_can_be_shown_and_played_with(size):
    session = started("twisty", 2, 0, watch=shown.check_all).flip(Shown((size,) * 9, True))
    session.flip("lines lines gems blame blame blame blame auto")
    assert session.play.training.outcome and "learned" not in session.play.deeds


@pytest.mark.parametrize("neurons", [1, 4])
@pytest.mark.parametrize("steps", [0, 1, 9])
def test_every_sum_passes_a_pencil_check(neurons, steps):
    session = started("twisty", neurons, 3).flip("step " * steps)
    _, *lines = session.lesson.maths.sums(session.play)
    sums = [line for line in lines if not ENGLISH.say(line).startswith("gradient")]
    result = check_by_pencil(sums)
    after = session.flip("step").play.training.weights[0]
    assert len(sums) == 8 and result == pytest.approx(after, abs=1e-4)


async def test_the_terminal_trains_four_neurons_on_the_twisty_field():
    code, output = await golem("train", "twisty-rule", "--json")
    run = json.loads(output)
    assert (code, run["outcome"], run["right"], len(run["paint"])) == (0, "converged", 16, 9)
    assert tuple(run["weights"].values()) == trained("twisty", 4, 0).weights
    assert list(run["weights"])[-5:] == ["across4", "up4", "bias4", "vote4", "bias"]


async def test_the_terminal_shows_a_stuck_run_with_its_paint():
    options = "--field", "twisty", "--neurons", "2", "--seed", str(STUCK)
    code, output = await golem("train", "twisty-rule", *options)
    assert code == 0 and "Stuck" in output and "Another --seed" in output
    assert len(re.findall(r"^ ( [.#OX]){9}$", output, re.MULTILINE)) == 9


@pytest.mark.parametrize(
    ("option", "value", "said"),
    [
        ("--field", "lava", "half, twisty, island"),
        ("--field", "own", "half, twisty, island"),
        ("--neurons", "0", "1 to 8"),
        ("--neurons", "9", "1 to 8"),
        ("--seed", "-1", "from 0 to"),
        ("--memory", "2", "no use for --memory"),
    ],
)
async def test_the_terminal_refuses_a_bad_option_by_name(option, value, said):
    code, output = await golem("train", "twisty-rule", option, value)
    assert code != 0 and said in output and "Traceback" not in output
