"""The chart of loss against time."""

from collections.abc import Sequence
from math import log1p

from markupsafe import Markup, escape

from golem_mod.learning.training import Point
from golem_mod.words import Language

Trail = Sequence[Point]

LEFT, RIGHT, TOP, BOTTOM = 8, 312, 20, 86
LONG = 500  # steps, after which time is drawn on a log scale
STYLES = 6  # each has its own colour and dashes


def curves(trails: Sequence[Trail], say: Language) -> Markup:
    """Among several runs, one that overheats leaves by the top."""
    top = max(point.loss for trail in trails for point in trail) or 1.0
    if len(trails) > 1:
        top = min(top, 2 * max(trail[0].loss for trail in trails)) or top
    length = max(10, *(_times(trail)[-1] for trail in trails))
    body = "".join(_curve(trail, n % STYLES, length, top) for n, trail in enumerate(trails))
    for time in (10, 100) if length > LONG else ():
        body += f'<text x="{_across(time, length):.0f}" y="100" class="end">{time}</text>'
    unit = "panel.steps" if any(trail[-1].step for trail in trails) else "panel.turns"
    label = escape(say("panel.curve"))
    return Markup(
        f'<svg class="chart" viewBox="0 0 320 102" role="img" aria-label="{label}">'
        f'<path class="axes" d="M8 16V86H316"/>{body}'
        f'<text x="3" y="12">{escape(say.value(top))}</text><text x="3" y="100">0</text>'
        f'<text x="316" y="100" class="end">{escape(say(unit, count=length))}</text></svg>'
    )


def _times(trail: Trail) -> Sequence[int]:
    """Turns by hand are not steps, so they are counted."""
    return [point.step for point in trail] if trail[-1].step else range(len(trail))


def _across(time: int, length: int) -> float:
    share = log1p(time) / log1p(length) if length > LONG else time / length
    return LEFT + (RIGHT - LEFT) * share


def _curve(trail: Trail, style: int, length: int, top: float) -> str:
    places = []
    for time, point in zip(_times(trail), trail, strict=True):
        height = min(1.04, point.loss / top)
        places.append((round(_across(time, length)), round(BOTTOM - (BOTTOM - TOP) * height)))
        if height > 1:
            break
    points, (x, y) = " ".join([f"{x},{y}" for x, y in places]), places[-1]
    line, dot = f'<polyline points="{points}"/>', f'<circle cx="{x}" cy="{y}" r="4"/>'
    if height > 1:
        dot = f'<path d="M{x} {y - 10}l6 11h-12z"/>'  # an arrow: it goes on up
    return f'<g class="run run{style}">{line}{dot}</g>'
