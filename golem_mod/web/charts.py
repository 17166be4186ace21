"""Small SVG charts."""

from collections.abc import Sequence
from math import log1p

from markupsafe import Markup

from golem_mod.lessons.book import common, in_full
from golem_mod.lessons.state import Point
from golem_mod.lessons.two_knobs import LineState, Rules

Trail = Sequence[Point]

LEFT, RIGHT, TOP, BOTTOM = 8, 312, 20, 86
LONG = 500  # steps, after which time is drawn on a log scale
STYLES = 6  # each has its own colour and dashes
_CHART = Markup(
    '<svg class="chart" viewBox="0 0 320 102" role="img" aria-label="{label}">'
    '<path class="axes" d="M8 16V86H316"/>{body}'
    '<text x="3" y="12">{top}</text><text x="3" y="100">{bottom}</text>'
    '<text x="316" y="100" class="end">{right}</text></svg>'
)


def curves(trails: Sequence[Trail]) -> Markup:
    """Loss against time. Among several runs, one that overheats leaves by the top."""
    top = max(point.loss for trail in trails for point in trail) or 1
    if len(trails) > 1:
        top = min(top, 2 * max(trail[0].loss for trail in trails)) or top
    length = max(10, *(_times(trail)[-1] for trail in trails))
    body = "".join(_curve(trail, n % STYLES, length, top) for n, trail in enumerate(trails))
    for time in (10, 100) if length > LONG else ():
        body += f'<text x="{_across(time, length):.0f}" y="100" class="end">{time}</text>'
    words = common().panel
    unit = words["steps" if any(trail[-1].step for trail in trails) else "turns"]
    return _CHART.format(
        label=words["curve"],
        body=Markup(body),
        top=in_full(top),
        bottom=0,
        right=f"{length} {unit}",
    )


def _times(trail: Trail) -> Sequence[int]:
    """Turns by hand are not steps, so they are counted."""
    return [point.step for point in trail] if trail[-1].step else range(len(trail))


def _across(time: int, length: int) -> float:
    return LEFT + (RIGHT - LEFT) * (log1p(time) / log1p(length) if length > LONG else time / length)


def _curve(trail: Trail, style: int, length: int, top: float) -> str:
    places = []
    for time, point in zip(_times(trail), trail, strict=True):
        height = min(1.04, point.loss / top)
        places.append((_across(time, length), BOTTOM - (BOTTOM - TOP) * height))
        if height > 1:
            break
    points, (x, y) = " ".join([f"{x:.0f},{y:.0f}" for x, y in places]), places[-1]
    line, dot = f'<polyline points="{points}"/>', f'<circle cx="{x:.0f}" cy="{y:.0f}" r="4"/>'
    if height > 1:
        dot = f'<path d="M{x:.0f} {y - 10:.0f}l6 11h-12z"/>'  # an arrow: it goes on up
    return f'<g class="run run{style}">{line}{dot}</g>'


def fit(lesson: Rules, state: LineState) -> Markup:
    """The dots, the line and each dot's miss."""
    line = lesson.problem(state)
    (k, m), _ = lesson.in_own_units(state)
    xs, ys = zip(*line.points, strict=True)
    left, right, high = min(xs), max(xs), max(ys)
    low = min(ys) if state.table else 0

    def at(x: float, y: float) -> str:
        across, up = (x - left) / (right - left), (y - low) / (high - low or 1)
        down = BOTTOM - 4 - (BOTTOM - TOP - 4) * max(-50, min(50, up))
        return f"{LEFT + 10 + (RIGHT - LEFT - 16) * across:.0f} {down:.0f}"

    paths = {
        "miss": "".join(f"M{at(x, y)}L{at(x, k * x + m)}" for x, y in line.points),
        "fit": f"M{at(left, k * left + m)}L{at(right, k * right + m)}",
        "dots": "".join(f"M{at(x, y)}h0" for x, y in line.points),
    }
    body = "".join(f'<path class="{name}" d="{path}"/>' for name, path in paths.items())
    return _CHART.format(
        label=common().panel["fit"],
        body=Markup(body),
        top=in_full(high),
        bottom=in_full(low),
        right=state.table.x_name if state.table else "x",
    )


def pixels(rows: Sequence[str], colour: str) -> Markup:
    cells = [(x, y) for y, row in enumerate(rows) for x, mark in enumerate(row) if mark == "#"]
    path = "".join(f"M{x} {y}h1v1h-1z" for x, y in cells)
    icon = Markup('<svg viewBox="0 0 7 7" aria-hidden="true"><path fill="{}" d="{}"/></svg>')
    return icon.format(colour, path)
