"""The notebook, the CSV and the take-home program agree with a plain log of what happened."""

from dataclasses import dataclass
from random import Random

import msgspec
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from golem_mod import lessons
from golem_mod.classroom.school_class import SchoolClass
from golem_mod.lessons import record
from golem_mod.saving import plays
from golem_mod.saving.shapes import SavedPlay, SavedRun
from golem_mod.web import report
from golem_mod.web.notebook import notebook, program
from golem_mod.web.pages import macros
from golem_mod.words import ENGLISH
from tests.children import Fidget, Obedient
from tests.lessons.playing import Session
from tests.lessons.sums import printed
from tests.saves.nowhere import Nowhere

pytestmark = pytest.mark.parametrize("name", lessons.names())


@dataclass
class Logged:
    method: str
    rate: float
    start: tuple
    weights: tuple = ()
    steps: int = 0
    loss: float = 0
    outcome: str = ""
    bet: tuple | None = None


class Log:
    """Watches the weights as an onlooker would, and knows nothing of the record."""

    def __init__(self):
        self.runs, self._last, self._bet = [], None, None

    def __call__(self, view):
        training, last = view.play.training, self._last
        if training.method in ("gradient", "trial") and training.step:
            if not (last and last.step and last.first is training.first):
                self.runs.append(Logged(training.method, training.rate, training.first.weights))
            run = self.runs[-1]
            if training.outcome and not run.outcome and training.method == "gradient":
                run.bet = self._bet and self._bet[:2]
            run.weights, run.steps, run.loss = training.weights, training.step, training.loss
            run.outcome = training.outcome
        self._last, self._bet = training, view.play.bet


@settings(max_examples=8)
@given(seed=st.integers(0, 10**6), obeys=st.integers(0, 40), fidgets=st.integers(0, 40))
def test_after_any_actions_the_record_is_what_happened(name, seed, obeys, fidgets):
    log, dice = Log(), Random(seed)
    session, child = Session(name, seed, watch=log), Fidget(seed, fidgets)
    session.follow(Obedient(seed), most=obeys)
    for _ in range(fidgets):
        session.beat(dice.choice((0, 2, 1000)))
        while session.play.moving:
            session.beat(1)
        session.act(child.pick((), session.visible))
    lesson, play = session.lesson, session.play
    school_class = SchoolClass(Nowhere(), 1)
    team = school_class.add("Ada").team
    team.go_to(lesson)
    team.change(play)

    runs = record.runs(play)
    assert (runs[-1].number if runs else 0) == len(log.runs)
    for run in runs:
        seen = log.runs[run.number - 1]
        assert (
            Logged(
                *(run.method, run.rate, run.start, run.weights, run.steps, run.loss),
                "" if run.outcome in ("stopped", "under-way") else run.outcome,
                run.bet and run.bet[:2],
            )
            == seen
        )

    rows = [
        dict(zip(report.COLUMNS, row, strict=True))
        for row in report.progress(school_class, ENGLISH)
    ]
    [row] = [row for row in rows if row["lesson"] == name]
    assert (row["runs"], row["bets"]) == (len(log.runs), sum(bool(run.bet) for run in log.runs))
    if reached := [
        run for run in log.runs if (run.method, run.outcome) == ("gradient", "converged")
    ]:
        assert (row["step"], row["loss"]) == (reached[-1].steps, f"{reached[-1].loss:.6g}")

    book = notebook(team, lesson)
    page = macros("notebook.html").notebook(ENGLISH, book, "")
    assert "&amp;#" not in page and "Msg(" not in page
    for entry in book.entries:
        assert f"at step {log.runs[entry.run.number - 1].steps}." in ENGLISH.say(entry.result)
    for run in {run.number: run for run in (book.chosen, *book.repeatable[-1:]) if run}.values():
        weights, _ = lesson.rules.model(run.state).in_own_units(log.runs[run.number - 1].weights, 0)
        assert printed(program(lesson, run, ENGLISH)) == pytest.approx(weights, rel=1e-6, abs=1e-9)


@pytest.mark.parametrize("seed", range(3))
def test_a_play_comes_back_from_its_saved_shape(name, seed):
    session, child = Session(name, seed), Fidget(seed, 15)
    lesson = session.lesson

    def through(saved, shape):
        return msgspec.msgpack.decode(msgspec.msgpack.encode(saved), type=shape)

    for _ in range(70):
        play = session.follow(child, most=1).play
        back = plays.load_play(lesson, through(plays.save_play(play), SavedPlay), seed)
        for field in ("state", "deeds", "stars", "turns", "bet", "answers", "jobs"):
            assert getattr(back, field) == getattr(play, field)
        assert back.training.now.loss == pytest.approx(play.training.now.loss)
        assert (back.training.weights, back.training.trail) == (
            play.training.weights,
            play.training.trail,
        )
    for run in play.runs:
        assert plays.load_run(lesson, run.number, through(plays.save_run(run), SavedRun)) == run
