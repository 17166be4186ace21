import json
import shutil
import statistics
from itertools import pairwise
from pathlib import Path

import pytest

from golem_mod import lessons, scenes
from golem_mod.classroom.school_class import SchoolClass
from golem_mod.errors import GolemError
from golem_mod.lessons.rules import Loaded, Shown
from golem_mod.saving.archive import Archive
from golem_mod.web.notebook import notebook
from golem_mod.words import ENGLISH
from golem_mod.worlds.two_knobs import dots, sketch, sources
from golem_mod.worlds.two_knobs.state import State
from tests.children import Obedient
from tests.cli.training import trained
from tests.harness import golem
from tests.lessons import shown
from tests.lessons.knobs import (
    JUMP_ROWS,
    JUMPS,
    MANY,
    MANY_ROWS,
    knobs,
    own_units,
    what_if,
)
from tests.lessons.sums import check_by_pencil, check_gradient

# The numbers


def test_the_dial_has_a_right_rate_a_large_one_and_a_small_one():
    right, small = knobs("auto").play.training, knobs("rate rate auto").play.training
    assert (right.rate, right.outcome, right.step) == (0.05, "converged", 197)
    assert (small.outcome, small.step, round(small.loss, 2)) == ("too-slow", 2000, 144.36)
    large = knobs("rate auto").play.training
    assert [point.weights[0] for point in large.trail[1:3]] == pytest.approx([25.04, -68.832])
    assert large.outcome == "diverged" and knobs("rate rate rate").play.training.rate == 0.05


@pytest.mark.parametrize("state", [State(), State("own", own=JUMPS)])
def test_the_gradient_agrees_with_finite_differences(state):
    check_gradient(state.dots.model, (0.7, -1.3))


@pytest.mark.parametrize("track", sources.TRACKS)
def test_every_track_has_its_bottom_where_least_squares_puts_it(track):
    rides = dots.of_rides(track)
    assert rides.best == pytest.approx(
        statistics.linear_regression(*zip(*rides.points, strict=True))
    )
    assert rides.model.at(rides.best).loss == pytest.approx(0.96)


@pytest.mark.parametrize("lever", ["auto", "trial"])
@pytest.mark.parametrize(("table", "rows"), [(JUMPS, JUMP_ROWS), (MANY, MANY_ROWS)])
def test_both_methods_fit_a_table_as_least_squares_does(lever, table, rows):
    (k, m), loss = own_units(knobs(Loaded(table), lever))
    assert (k, m) == pytest.approx(
        statistics.linear_regression(*zip(*rows, strict=True)), rel=1e-10
    )
    assert loss == pytest.approx(statistics.mean((k * x + m - y) ** 2 for x, y in rows))


def test_trial_and_error_has_the_gradients_goal_and_is_level_with_it():
    session = knobs("auto k+ trial")
    gradient, trial = session.play.runs
    assert gradient.start == trial.start and max(gradient.loss, trial.loss) < 0.965
    assert session.says.startswith("Almost a draw! Tries: 174. Gradient steps: 197.")
    assert "lesson 8" in session.says and session.view.readout.curves[0][1] == gradient.trail


@pytest.mark.parametrize("start", [(), (Loaded(JUMPS),)])
@pytest.mark.parametrize("actions", ["reset", "k+ m+", "step step", "rate step step", "auto"])
def test_every_sum_passes_a_pencil_check(start, actions):
    session = knobs(*start, actions)
    lines = session.lesson.maths.sums(session.play)
    check_by_pencil(lines[2:] if start else lines)
    new_k = float(ENGLISH.say(lines[-2]).split()[-1].replace(",", ""))
    if actions != "auto":
        assert new_k == pytest.approx(session.flip("step").play.training.weights[0], abs=0.002)


# The job


@pytest.mark.parametrize(
    ("weights", "said"),
    [((0, 0), "Bonk"), ((4, 6), "Caught"), ((4, 11), "Oops"), ((-3, 0), "behind the cart")],
)
def test_the_weights_decide_whether_the_cart_is_caught(weights, said):
    assert said in knobs(Shown(weights, first=True), "cart").says


@pytest.mark.parametrize("seed", range(3))
def test_the_trained_line_catches_fresh_loads_that_no_dot_has(seed):
    session = knobs(seed=seed).follow(Obedient(seed))
    before, loads = (
        session.play.jobs.wins,
        {session.flip("cart").play.state.asked for _ in range(30)},
    )
    assert len(loads) == 30 and not loads & {1, 2, 3, 4, 5}
    assert session.play.jobs.wins == before + 30


def test_the_chart_marks_a_cart_only_while_it_is_on_the_track():
    session = knobs("cart")
    assert sketch.chart(session.play).asked and not sketch.chart(session.flip("k+").play).asked


def test_a_heap_of_coal_breaks_the_best_line():
    session = knobs().reach(Obedient(), "far-out")
    jobs = session.play.jobs
    assert session.flip("cart").says.startswith("Too heavy") and session.play.jobs == jobs


def test_a_cart_with_the_coal_of_a_dot_repeats_that_ride_and_earns_nothing():
    session = knobs().reach(Obedient(), "used")
    assert session.flip(what_if("3")).says.endswith("rolled 19.")
    assert "used" not in session.play.deeds
    with pytest.raises(GolemError, match="0 to 10 coal"):
        session.flip(what_if("11"))


@pytest.mark.parametrize("weights", [(0, 0), (4, 6), (2, 5), (4, 11), (8, 12), (-3, 0), (1e20, 0)])
@pytest.mark.parametrize("coal", ["0", "1.5", "4.5", "10"])
def test_a_ride_is_short_and_moves_few_blocks_at_a_time(weights, coal):
    session, stages = knobs(Shown(weights, first=True)), []

    def watch(view):
        layers = view.lesson.module("scene").draw(view, scenes.Setting()).layers
        stages.append({pos: cell for layer in layers[-2:] for pos, cell in layer.items()})

    session.watch = watch
    session.flip(what_if(coal))
    assert session.seconds < 6.5
    for before, after in pairwise(stages):
        assert len({pos for pos, _ in before.items() ^ after.items()}) <= 66


def test_the_other_levers_can_be_reached_to_the_very_end():
    def has_a_way_across(view):
        names = {lever.name for lever in view.levers_from_left}
        assert view.prompt.choices or names & {"more", "knobs"}

    session, child = knobs(watch=has_a_way_across), Obedient()
    while session.play.stars < 3:
        if session.view.quest_levers and not session.play.puzzle:
            session.flip("knobs")
        session.follow(child, most=1)
    assert "more" in session.visible


def test_new_tracks_come_with_the_third_star_and_keep_the_first_rides():
    assert "no other dots" in knobs("dots").says
    session = knobs().follow(Obedient())
    first = session.play.state.dots.points
    tracks = [session.flip("dots").play.state.dots.points for _ in range(6)]
    assert tracks[1::2] == [first] * 3 and first not in tracks[::2] and len(set(tracks)) > 2


# The terminal, and old saves


async def test_the_terminal_keeps_its_own_rate_and_goal():
    run = await trained("two-knobs")
    assert (run["outcome"], len(run["steps"]), "rows" in run) == ("converged", 1985, False)
    weights = (await trained("two-knobs", "--steps", 2000))["weights"]
    assert weights == pytest.approx({"k": 4.00149832, "m": 6.19459060}, abs=1e-8)


async def test_the_terminal_counts_a_tables_rows_and_shows_no_noise(tmp_path):
    file = tmp_path / "sevens.csv"
    file.write_text("n,times seven\n1,7\n2,14\n3,\n4,28\n9,63\n")
    run = await trained("two-knobs", "--data", file)
    assert (run["weights"], run["loss"], run["rows"], run["skipped"]) == ({"k": 7, "m": 0}, 0, 4, 1)
    _, output = await golem("train", "--data", file)
    assert "4 rows used, 1 skipped" in output and "The line is y = 7 × x + 0." in output


@pytest.mark.parametrize(("id", "status", "station"), [(0, "home", 1), (2, "class", 3)])
def test_a_save_of_format_1_opens_whole(tmp_path, id, status, station):
    saves, lesson = Path(__file__).parents[1] / "saves/format1", lessons.load("two-knobs")
    shutil.copy(saves / "golem.db", tmp_path)
    seen, problems = json.loads((saves / "seen.json").read_text("utf-8"))[status][station - 1], []
    team = SchoolClass(Archive(tmp_path, problems.append).open(), id).teams[station]
    assert not [each for each in problems if "two-knobs" in each.values["entry"]]
    session = knobs(watch=shown.check_all)
    session.play = team.play_of(lesson)
    training, (weights, loss) = session.play.training, own_units(session)
    assert (*weights, loss, training.loss) == pytest.approx(
        (*seen["weights"].values(), seen["loss"], seen["loss"])
    )
    assert (training.step, training.outcome, session.play.stars) == (
        seen["step"],
        seen["outcome"],
        1,
    )
    book = notebook(team, lesson)
    assert "How low can the loss go? I bet: exactly 0." in ENGLISH.say(book.hypotheses[0])
    if status == "class":
        assert (
            session.play.state.source == "own" and session.play.state.own.y_name == "Mum's height"
        )
        assert "on Mum's height against height" in ENGLISH.say(book.entries[0].experiment)
    assert session.follow(Obedient()).play.stars == 3
