"""The pit, with a lamp under each place that the golem can land, and the weight on the board."""

from functools import cache, lru_cache

from golem_mod.lessons.view import View
from golem_mod.minecraft.blocks import Layer
from golem_mod.scenes import Scene, Setting, board, golem, lamps
from golem_mod.scenes.blueprints import box, digits, picture, rows, span, upright
from golem_mod.scenes.golem import STAGE_XS, STAGE_Z
from golem_mod.words import Language

from . import rules
from .leap import EDGE, LAMPS, MUD, TOP, Pose, column

POWER_BAR = lamps.places(column(1), LAMPS)
DEEP = (STAGE_Z, STAGE_Z - 1)
CHEST = rows("""
PPP
$$$
P$P
""")
FLAG = ("lll", "lll", "l", "l")  # the gradient's, in a race
SPLASHES = {
    1: ["n       n", " n     n "],
    2: ["n         n", "           ", "  n     n  ", "           "],
    3: ["n           n", "             ", "             "],
    4: ["n             n"],
}


def draw(view: View, setting: Setting) -> Scene:
    play, target = view.play, view.play.state.target
    pose: Pose = play.job.moment.pose if play.job else Pose("stand")
    racing = play.state.flips is not None
    layers = (
        pit(target),
        lamps.row(POWER_BAR, view.readout.lamps[0]),
        _rival(column(rules.rival_power(play.state)) if racing else None),
        _chest(column(target), pose.chest),
        golem.small(pose.name, pose.x, pose.y, setting.outfit),
        _splash(pose.x, pose.splash),
    )
    # In a race the arrow would give the answer away.
    error = rules.power(play) - target
    arrow = "" if racing else "tick" if rules.lands(play) else "up" if error < 0 else "down"
    weight = round(play.training.weights[0], 1)
    return Scene(_board(arrow, weight, setting.language), layers, POWER_BAR)


@cache
def pit(target: int) -> Layer:
    """The lamps are set in its foot, with gold on each side of the target's."""
    x = column(target)
    cells = box(STAGE_XS, [0], [STAGE_Z], "bricks") | box((x - 1, x + 1), [0], [STAGE_Z], "gold")
    cells |= box(STAGE_XS, [MUD - 1], DEEP, "brown")
    for xs in (span(STAGE_XS[0], EDGE + 1), span(x - 1, x + 1)):
        cells |= box(xs, span(MUD - 1, TOP - 2), DEEP, "mossy") | box(xs, [TOP - 1], DEEP, "turf")
    return cells


@lru_cache(maxsize=64)
def _chest(x: int, held: int) -> Layer:
    return golem.figure(CHEST, x, TOP + held)


@cache
def _rival(x: int | None) -> Layer:
    return {} if x is None else upright(FLAG, (x, len(FLAG), STAGE_Z))


@lru_cache(maxsize=256)
def _splash(x: int, splash: int) -> Layer:
    return golem.figure(SPLASHES[splash], x, MUD) if splash in SPLASHES else {}


@lru_cache(maxsize=256)
def _board(arrow: str, weight: float, language: Language) -> Layer:
    """The number is at the top, where a golem that holds up its chest does not hide it."""
    weight = weight or 0.0  # Rounding can leave -0.0.
    shown = f"{weight:.1f}" if abs(weight) < 10 else f"{weight:.0f}"
    number = digits(shown.translate(language.separators) if len(shown) <= 4 else "!!!")
    cells = board.drawn(number, down=1)
    return cells | board.drawn(picture(arrow), down=7) if arrow else cells
