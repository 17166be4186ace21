import selectors
import subprocess
import sys

from tests.benchmarks import watched
from tests.devices.rigs import ROOT


def test_the_benchmark_runs_a_row_and_prints_its_figure():
    command = sys.executable, "-m", "tests.benchmarks", "read"
    result = subprocess.run(command, cwd=ROOT, capture_output=True, text=True)
    assert "| Read 20 x 12 x 20 blocks with data |" in result.stdout, result.stderr


def test_a_turn_that_was_reported_as_the_clock_was_read_is_not_reported_again(monkeypatch, capsys):
    def clock_with_a_signal():
        monkeypatch.setattr(watched, "thread_time", lambda: 0.002)
        watched.report()
        return 0.002

    monkeypatch.setattr(watched, "longest", 0.3)
    monkeypatch.setattr(watched, "began", 0.0)
    monkeypatch.setattr(watched, "thread_time", clock_with_a_signal)
    with selectors.DefaultSelector() as selector:
        watched.select(selector, timeout=0)
    watched.report()
    assert capsys.readouterr().out == "Longest turn: 0.300000\nLongest turn: 0.002000\n"
