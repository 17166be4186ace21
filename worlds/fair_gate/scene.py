"""The village gate at night. The board shows the neuron, or else how each group has fared."""

from functools import cache, lru_cache

from golem_mod.lessons.view import View
from golem_mod.minecraft.blocks import Layer
from golem_mod.scenes import Scene, Setting, board, golem
from golem_mod.scenes.blueprints import Cells, box, digits, rows, span, upright
from golem_mod.scenes.golem import STAGE_XS, STAGE_Z

from ..play_outside import diagram
from . import gate, pictures, rules, visitors
from .gate import FLOOR, GATE, GUARD, Figure, Pose
from .visitors import GROUPS, KINDS, Cases, Score

WALL_Z, WALL_TOP = STAGE_Z - 2, 8  # any nearer or taller, and it would hide the board
DEEP = span(WALL_Z, STAGE_Z)
BARS = (GATE - 1, GATE)
VILLAGE = rows("""
   DDDDDDD
 DDDDDDDDDDD
 dd*ddddd*dd
 ddddddddddd
 ddddddddddd
 ddddddddddd
 ddddddddddd
 ddddddddddd
""")
BAR_HEIGHT = 6


def draw(view: View, setting: Setting) -> Scene:
    play, state = view.play, view.play.state
    visitor = rules.on_show(play)
    idle = Pose(visitor, gate.waiting(state.offered or (visitor,)))
    pose: Pose = play.job.moment.pose if play.job else idle
    layers = (
        _gatehouse(),
        _bars(pose.is_open),
        golem.small(pose.golem, GUARD, FLOOR, setting.outfit),
        _crowd(pose.figures),
    )
    if state.offered:
        return Scene(_counts(state.examples), layers)
    if state.tested and not play.moving:
        return Scene(_scores(visitors.by_group(play.training.weights, KINDS)), layers)
    reading, answers = rules.reading(play, pose.visitor), (pictures.OPEN, pictures.SHUT)
    icons = pictures.icons(pose.visitor)
    neuron = diagram.of(reading, icons, answers, rules.marked(play), pose.added)
    return Scene(diagram.on_board(neuron), layers)


@cache
def _gatehouse() -> Layer:
    heights = span(FLOOR, WALL_TOP)
    cells = box(STAGE_XS, [0], DEEP, "cobble") | box(STAGE_XS, heights, [WALL_Z], "blue")
    cells |= upright(VILLAGE, (STAGE_XS[0], WALL_TOP, WALL_Z))
    return cells | box(span(GATE - 2, GATE + 1), [WALL_TOP + 1], DEEP, "bricks")


@cache
def _bars(is_open: bool) -> Layer:
    heights = span(WALL_TOP if is_open else FLOOR, WALL_TOP)
    return {(x, y, STAGE_Z): "log" if y % 3 else "black" for x in BARS for y in heights}


@lru_cache(maxsize=512)
def _crowd(figures: tuple[Figure, ...]) -> Layer:
    cells: Cells = {}
    for each in figures:
        cells |= golem.figure(pictures.sprite(each.visitor, each.mood), each.x, each.y)
    return cells


@cache
def _groups() -> Cells:
    cells: Cells = {}
    for place, group in enumerate(GROUPS):
        cells |= board.drawn(pictures.badge(group), 4 * place, board.HEIGHT - 5)
    return cells


@lru_cache(maxsize=256)
def _scores(scores: tuple[Score, ...]) -> Layer:
    """Over each group is a bar, which is solid for the share that it gets right."""
    cells = dict(_groups())
    for place, score in enumerate(scores):
        filled = BAR_HEIGHT * score.right // score.of
        missing = ["rrr", *["r r"] * (BAR_HEIGHT - 2), "rrr"][: BAR_HEIGHT - filled]
        cells |= board.drawn([*missing, *["lll"] * filled], 4 * place, 1)
    return cells


@lru_cache(maxsize=256)
def _counts(examples: Cases) -> Layer:
    """Over each group is the number of its examples."""
    cells = dict(_groups())
    for place, group in enumerate(GROUPS):
        count = len(group.among(examples))
        cells |= board.drawn(digits(str(count), "w" if count else "y"), 4 * place, 1)
    return cells
