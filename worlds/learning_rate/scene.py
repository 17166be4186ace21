"""The bowl of loss, with a flag at the bottom, and the rate on the board."""

from functools import cache, lru_cache
from math import ceil, log

from golem_mod.lessons.play import Run
from golem_mod.lessons.view import View
from golem_mod.minecraft.blocks import Layer
from golem_mod.scenes import Scene, Setting, board, golem, lamps
from golem_mod.scenes.blueprints import Cells, box, digits, picture, rows, span, upright
from golem_mod.scenes.golem import STAGE_XS, STAGE_Z

from . import rules
from .hops import LAMPS, RIM, TARGET, Pose, height, place

POWER_BAR = lamps.places(1 - TARGET, LAMPS, apart=1)
RESTING = {"converged": "cheer", "too-slow": "asleep", "bouncing": "wobble", "diverged": "hot"}
BARS = {"converged": "l", "too-slow": "y", "bouncing": "m", "diverged": "r"}
FLAG = rows("""
wlll
wll
w
w
w
w
w
w
""")
HEART, USED = ("r r", "rrr", " r"), ("", " d")  # a try


def draw(view: View, setting: Setting) -> Scene:
    play, state, training = view.play, view.play.state, view.play.training
    x, y = place(rules.power(play))
    resting = Pose(RESTING.get(training.outcome, "stand"), max(-RIM, min(RIM, x)), y)
    if play.puzzle:  # On the rim it would hide the puzzle's picture.
        resting = Pose("stand", *place(TARGET))
    pose: Pose = play.job.moment.pose if play.job and play.moving else resting
    visited = frozenset(place(state.input * point.weights[0])[0] for point in training.trail)
    layers = (
        _bowl(state.is_new),
        _footprints(visited if training.step else frozenset()),
        lamps.row(POWER_BAR, view.readout.lamps[0]),
        golem.small(pose.name, pose.x, pose.y, setting.outfit),
    )
    rate = _short(training.rate).translate(setting.language.separators)
    if state.is_new:
        return Scene(_machine_board(rate, state.left, state.is_tuned), layers, POWER_BAR)
    results = rules.results(play)
    bars = tuple(_bar(results.get(each)) for each in rules.RATES)
    dial = rules.RATES.index(training.rate) if training.rate in rules.RATES else None
    return Scene(_board(rate, bars, dial), layers, POWER_BAR)


@cache
def _bowl(is_new: bool) -> Layer:
    cells = box(STAGE_XS, [0], [STAGE_Z], "bricks")
    for x in span(-RIM - 1, RIM + 1):
        top = height(x) - 1
        cells |= box([x], range(1, top), [STAGE_Z], "cyan" if is_new else "blue")
        cells[x, top, STAGE_Z] = "light-blue"
    return cells | upright(FLAG, (0, height(0) + len(FLAG) - 1, STAGE_Z - 1))


@lru_cache(maxsize=256)
def _footprints(xs: frozenset[int]) -> Cells:
    return {(x, height(x) - 1, STAGE_Z): "orange" for x in xs if abs(x) <= RIM}


def _bar(run: Run[rules.State] | None) -> str:
    """From the bottom up: the more steps a rate took, the taller."""
    if run is None:
        return "d"
    tall = min(4, 1 + ceil(log(run.steps, 4))) if run.outcome == "converged" else 5
    return BARS[run.outcome] * tall


@lru_cache(maxsize=256)
def _board(rate: str, bars: tuple[str, ...], dial: int | None) -> Layer:
    """Under the rate is a bar for each on the dial, with a light under the present one."""
    chart = [" ".join(row) for row in zip(*[bar.rjust(5) for bar in bars], strict=True)]
    chart.append(" ".join("*" if each == dial else " " for each in range(len(bars))))
    return _with_rate(rate) | board.drawn(chart, down=7)


@lru_cache(maxsize=256)
def _machine_board(rate: str, left: int, is_tuned: bool) -> Layer:
    cells = _with_rate(rate)
    if is_tuned:
        return cells | board.drawn(picture("tick"), down=7)
    for each in range(rules.TRIES):
        cells |= board.drawn(HEART if each < left else USED, 2 + 4 * each, 8)
    return cells


def _with_rate(rate: str) -> Cells:
    return board.drawn(digits(rate), down=1)


def _short(rate: float) -> str:
    """The board has room for three digits, so a rate with three decimals loses its 0."""
    written = f"{rate:g}"
    return written.removeprefix("0")[:4] if len(written) > 4 else written
