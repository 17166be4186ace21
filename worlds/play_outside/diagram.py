"""A neuron in blocks: inputs on the left, a weight on each wire, and the answer in its body."""

from functools import lru_cache
from typing import NamedTuple

from golem_mod.minecraft.blocks import Layer
from golem_mod.scenes import board
from golem_mod.scenes.blueprints import rows

from .hand import END
from .reading import Reading

Drawing = tuple[str, ...]
Canvas = dict[tuple[int, int], str]  # the letter at each column and row

WIRES = {2: (1, 9), 3: (1, 5, 9), 4: (1, 4, 7, 10)}  # their rows, by how many there are
BIAS_WIRE = ((14, 10), (13, 10), (12, 10), (11, 10), (11, 9))
WIRES_LEFT, WEIGHTS_LEFT, BODY_LEFT, BIAS_LEFT = 3, 4, 8, 12
BODY_TOP = 2
SLIGHT = 0.5
LIT, DARK, MARKED = "w", "d", "+"
BODY = rows("""
 iiiii
i     i
i     i
i     i
i     i
i     i
 iiiii
""")
TICK = ("    l", "   ll", "l ll", "lll", " l")
CROSS = ("r   r", " r r", "  r", " r r", "r   r")
UNSURE = (" yyy", "   y", "  y", "", "  y")


class Diagram(NamedTuple):
    icons: tuple[Drawing, ...]  # 3 x 3, for each input as it now is
    lit: tuple[int, ...]  # each wire
    bars: tuple[int, ...]  # the length and sign of each weight's, and then of the bias's
    knob: int | None = None  # the weight that is marked
    answer: Drawing = ()  # once the sum has been done


def of(
    reading: Reading,
    icons: tuple[Drawing, ...],
    answers: tuple[Drawing, Drawing],
    knob: int | None = None,
    added: int | None = None,
) -> Diagram:
    """`answers` are the pictures of no and yes. During a job only so many wires are `added` yet."""
    unit = max(1, max(map(abs, reading.weights)) / END)
    bars = tuple(_bar(weight, unit) for weight in reading.weights)
    if added is not None:
        lit = tuple(on if place < added else 0 for place, on in enumerate(reading.case))
        return Diagram(icons, lit, bars, knob)
    guess = reading.guess
    answer = UNSURE if guess is None else answers[guess]
    return Diagram(icons, reading.case, bars, knob, answer)


@lru_cache(maxsize=512)
def on_board(diagram: Diagram) -> Layer:
    return board.drawn(drawing(diagram), 0)


def drawing(diagram: Diagram) -> Drawing:
    canvas: Canvas = {}
    wire_rows = WIRES[len(diagram.icons)]
    for row, icon, on in zip(wire_rows, diagram.icons, diagram.lit, strict=True):
        _stamp(canvas, icon, 0, row - 1)
        canvas |= dict.fromkeys(_wire(row), LIT if on else DARK)
    canvas |= dict.fromkeys(BIAS_WIRE, LIT)
    places = [*((WEIGHTS_LEFT, row) for row in wire_rows), (BIAS_LEFT, BIAS_WIRE[0][1])]
    for knob, ((left, row), bar) in enumerate(zip(places, diagram.bars, strict=True)):
        # A weight above zero lies on its wire, and one below zero hangs under it.
        if bar > 0:
            _stamp(canvas, ("o" * bar,), left, row - 1)
        else:
            _stamp(canvas, ("a" * -bar,), left, row + 1)
        if knob == diagram.knob:
            canvas[left - 1, row] = MARKED
    _stamp(canvas, BODY, BODY_LEFT, BODY_TOP)
    _stamp(canvas, diagram.answer, BODY_LEFT + 1, BODY_TOP + 1)
    return tuple(
        "".join(canvas.get((column, row), " ") for column in range(board.WIDTH))
        for row in range(board.HEIGHT)
    )


def _wire(row: int) -> list[tuple[int, int]]:
    """It runs level. If that would miss the body, it then turns towards it."""
    level = [(column, row) for column in range(WIRES_LEFT, BODY_LEFT)]
    if row < BODY_TOP:
        return level + [(BODY_LEFT, each) for each in range(row, BODY_TOP + 1)]
    foot = BODY_TOP + len(BODY) - 1
    return level + [(BODY_LEFT, each) for each in range(foot, row + 1)]


def _bar(weight: float, unit: float) -> int:
    """A weight that matters at all keeps a short bar, however big the others are."""
    if abs(weight) < SLIGHT:
        return 0
    size = max(1, round(abs(weight) / unit))
    return size if weight > 0 else -size


def _stamp(canvas: Canvas, picture: Drawing, left: int, top: int) -> None:
    for down, row in enumerate(picture):
        for across, letter in enumerate(row):
            if letter != " ":
                canvas[left + across, top + down] = letter
