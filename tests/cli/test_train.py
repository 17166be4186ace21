import pytest

from golem_mod import lessons
from tests.cli.training import trained
from tests.harness import golem


async def test_the_terminal_shows_the_pencil_sum_and_a_bar_for_each_step():
    _, output = await golem("train", "first-gradient")
    assert "0.5 - 0.05 × (-36) = 2.3" in output and output.count("[") == 15


async def test_json_lists_each_step_after_it_is_taken():
    run = await trained("first-gradient")
    first = {"step": 1, "weights": {"weight": 2.3}, "loss": pytest.approx(29.16)}
    assert (run["outcome"], run["steps"][0], len(run["steps"])) == ("converged", first, 14)
    assert run["weights"] == run["steps"][-1]["weights"]


@pytest.mark.parametrize(
    ("rate", "count", "outcome"),
    [
        (0.05, 0, "too-slow"),
        (0.05, 3, "too-slow"),
        (0.05, 200, "converged"),
        (0.25, 30, "bouncing"),
    ],
)
async def test_steps_takes_exactly_that_many(rate, count, outcome):
    run = await trained("learning-rate", "--rate", rate, "--steps", count)
    assert (len(run["steps"]), run["outcome"]) == (count, outcome)


@pytest.mark.parametrize("rate", [0.3, 1e100, 1e308])
async def test_a_run_stops_before_it_overflows(rate):
    run = await trained("two-knobs", "--rate", rate, "--steps", 5000)
    assert run["outcome"] == "diverged" and len(run["steps"]) < 5000


@pytest.mark.parametrize("name", lessons.names())
async def test_every_lesson_trains(name):
    assert (await trained(name))["outcome"] == "converged"
    assert "Converged" in (await golem("train", name))[1]


async def test_a_table_is_fitted_in_its_own_units_and_skipped_rows_are_counted(tmp_path):
    file = tmp_path / "growth.csv"
    file.write_text("Year,Size,Note\n2001,7,1\n2002,,1\n2003,13,2\n2004,16,3\n")
    options = "two-knobs", "--data", file, "--x", "year", "--y", "SIZE"
    assert (await trained(*options))["weights"] == pytest.approx({"k": 3, "m": -5996}, rel=1e-9)
    assert "3 rows used, 1 skipped" in (await golem("train", *options))[1]
    assert await trained(*options[1:]) == await trained(3, *options[1:])
    assert "Choose two with --x and --y" in (await golem("train", *options[:3]))[1]


@pytest.mark.parametrize(
    ("command", "cause"),
    [
        ("train frist-gradient", "Did you mean first-gradient"),
        ("train --rate nan", "above 0"),
        ("train --rate 0", "above 0"),
        ("train --steps 100001", "0 to 100,000"),
        ("train golem-eye --data x.csv", "takes no table"),
        ("train two-knobs --data missing.csv", "Cannot read missing.csv"),
        ("train two-knobs --x a", "Add --data"),
        ("play --stations 401", "1 to 400"),
        ("play --server a:b", "not a server address"),
        ("status", "No game is running"),
        ("teacher", "No game is running"),
        ("report", "Nothing is saved"),
    ],
)
async def test_a_mistake_gets_its_cause_and_a_failing_exit(command, cause):
    code, output = await golem(*command.split())
    assert code == 1 and cause in output
