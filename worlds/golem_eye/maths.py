"""The sums of one guess and of one step, and what a run's record means."""

from decimal import Decimal
from itertools import compress

from golem_mod.gradient import sigmoid
from golem_mod.lessons.pencil import result, rounded, term
from golem_mod.lessons.play import Run
from golem_mod.message import Msg
from golem_mod.words.numbers import digits

from .album import OWN, neuron
from .drawings import FIRST, MIDDLE, SECOND, inputs
from .state import Eye, State

BET_SQUARES = {"middle": MIDDLE, "corner": 0, "top": 2}


def sums(play: Eye) -> list[Msg]:
    return _guess(play) + _step(play)


def _guess(play: Eye) -> list[Msg]:
    *weights, bias = play.training.weights
    inked = list(compress(weights, inputs(play.state.pad)))
    plus = rounded(sum(each for each in inked if each > 0))
    minus = rounded(-sum(each for each in inked if each < 0))
    total = plus - minus + rounded(bias)
    score = rounded(total)
    share = Decimal(sigmoid(float(score)))
    return [
        _line("score", total, plus=plus, minus=minus, bias=term(rounded(bias))),
        _line("chance", share, first=play.state.album.name(FIRST), score=term(score)),
    ]


def _step(play: Eye) -> list[Msg]:
    """For the middle square's weight. Every run begins with all the weights at zero."""
    training, model = play.training, neuron(play.state.album)
    if not play.state.album.has_both_kinds:
        return []
    now = training.now if training.method == "gradient" else model.first
    count, rate, old = len(model.examples), digits(training.rate), rounded(now.weights[MIDDLE])
    errors = rounded(now.gradient[MIDDLE] * count)
    slope = rounded(errors / count)
    return [
        Msg("golem-eye.sum.middle" if training.method == "gradient" else "golem-eye.sum.from-zero"),
        _line("gradient", errors / count, errors=errors, examples=count),
        _line("step", old - rate * slope, old=old, rate=rate, slope=term(slope)),
    ]


def _line(name: str, exact: Decimal, **values: object) -> Msg:
    return Msg(f"golem-eye.sum.{name}", result=result(exact), **values)


def describe(run: Run[State]) -> Msg:
    assert run.state
    album = run.state.album
    return Msg(
        "golem-eye.notebook.run",
        first=album.name(FIRST),
        second=album.name(SECOND),
        examples=len(album.practice),
        own=sum(each.kind == OWN for each in album.drawings),
        right=neuron(album).right(run.weights),
    )


def winner(bet: str, run: Run[State]) -> str:
    if bet == "steps":
        return "few" if run.steps < 20 else "some" if run.steps <= 200 else "many"
    return min(BET_SQUARES, key=lambda name: run.weights[BET_SQUARES[name]])
