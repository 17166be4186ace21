"""Lesson 1: the power bar, the gradient's arrow and the weight in big digits."""

from functools import lru_cache

from golem_mod.lessons.first_gradient import Rules
from golem_mod.lessons.state import State
from golem_mod.minecraft.blocks import Layer
from golem_mod.scenes import station
from golem_mod.scenes.blueprints import digits, picture
from golem_mod.scenes.scene import Scene


def draw(lesson: Rules, state: State) -> Scene:
    now, [weight] = lesson.now(state), state.weights
    arrow = "tick" if lesson.problem(state).solved(now) else "up" if now.gradient[0] < 0 else "down"
    shown = f"{weight:.1f}" if 0 <= weight < 9.95 else f"{weight:.0f}"
    board = _board(arrow, shown if len(shown) <= 3 else "!!!")
    return Scene((power_bar(lesson, state), board), station.LAMPS)


def power_bar(lesson: Rules, state: State) -> Layer:
    return station.lamps("power-bar", lesson.lamp_count, lesson.lamps(state))


@lru_cache(maxsize=128)
def _board(arrow: str, weight: str) -> Layer:
    return (
        station.board("black")
        | picture(arrow, station.MIDDLE - 3, station.TOP - 1)
        | digits(weight, station.MIDDLE, station.BOTTOM + 5)
    )
