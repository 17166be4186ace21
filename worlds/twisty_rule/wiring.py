"""The network on the board. A place comes in at the top, and the guess goes out at the bottom."""

from functools import cache, lru_cache
from math import atan2, pi

from golem_mod.gradient import Numbers, Weights
from golem_mod.learning.network import neurons
from golem_mod.minecraft.blocks import Layer
from golem_mod.scenes import board
from golem_mod.scenes.blueprints import Cells, rows

from . import blame

COLOURS = ("light-blue", "magenta", "blue", "pink")  # of each neuron, and of its line
LEFTS = {1: (6,), 2: (4, 8), 3: (2, 6, 10), 4: (0, 4, 8, 12)}  # columns, by how many neurons
# A neuron's two inputs, its three weights, the neuron itself, and its vote.
COLUMN = rows("""
d d
www
 d
sss
sss
sss
 d
 w
 d
""")
WEIGHTS = ((0, 1), (2, 1), (1, 1), (1, 7))  # across and down a column, in the network's order
BODY_ROW, JOINING_ROW, OUTPUT_ROW = 3, 9, 11
OUTPUT = (" d", "llr", "lrr")
# The slant of a neuron's line, for each eighth of a turn that its weights point in.
SLANTS = (
    ("sws", "sws", "sws"),
    ("wss", "sws", "ssw"),
    ("sss", "www", "sss"),
    ("ssw", "sws", "wss"),
)


@cache
def _wires(size: int) -> Cells:
    lefts = LEFTS[size]
    cells = board.drawn(["d" * (lefts[-1] - lefts[0] + 1)], down=JOINING_ROW)
    for left in lefts:
        cells |= board.drawn(COLUMN, left)
    return cells | board.drawn(OUTPUT, down=OUTPUT_ROW - 1)


def resting(weights: Weights, lines: int = 0) -> Layer:
    """While the lines are shown one by one, a neuron has no colour until its turn."""
    angles = [atan2(up, across) for across, up, _, _ in neurons(weights)]
    slants = tuple(round(angle / (pi / 4)) % len(SLANTS) for angle in angles)
    return _resting(slants, lines or len(slants))


@lru_cache(maxsize=512)
def _resting(slants: tuple[int, ...], coloured: int) -> Cells:
    cells = dict(_wires(len(slants)))
    for index, (left, slant) in enumerate(zip(LEFTS[len(slants)], slants, strict=True)):
        if index < coloured:
            cells |= board.drawn(SLANTS[slant], left, BODY_ROW, (("s", COLOURS[index]),))
    return cells


def travelling(weights: Weights, trace: blame.Trace, stage: int, row: int) -> Layer:
    """The guess is a row of light that runs down. The blame climbs, and stays where it has been."""
    y = board.TOP - row
    if stage != blame.GUESS:
        lit = {pos: block for pos, block in _blamed(trace).items() if pos[1] <= y}
    elif row < OUTPUT_ROW:
        lit = {pos: "sea-lantern" for pos in _wires(len(trace.signals)) if pos[1] == y}
    else:
        lit = _error()
    return {**resting(weights), **lit}


@cache
def _error() -> Cells:
    return board.drawn(("ooo", "ooo"), down=OUTPUT_ROW)


@lru_cache(maxsize=64)
def _blamed(trace: blame.Trace) -> Cells:
    """A neuron fills up with its share of the blame, and the weights with the most of it glow."""
    lefts = LEFTS[len(trace.signals)]
    cells: Cells = {pos: "orange" for pos, block in _wires(len(lefts)).items() if block == "gray"}
    of_weights = iter(_shares(trace.of_weights[:-1]))
    for left, share in zip(lefts, _shares(trace.of_neurons), strict=True):
        filled = ("o" * max(1, round(9 * share))).rjust(9)
        cells |= board.drawn([filled[:3], filled[3:6], filled[6:]], left, BODY_ROW)
        for across, down in WEIGHTS:
            cells |= board.drawn(["*" if next(of_weights) > 0.5 else "r"], left + across, down)
    return cells | _error()


def _shares(blames: Numbers) -> list[float]:
    """Each as a part of the biggest."""
    most = max(map(abs, blames)) or 1
    return [abs(each) / most for each in blames]
