"""From a lesson's state to blocks and signs. Every function here is pure."""

from functools import cache
from importlib import import_module

from golem_mod.lessons import AnyLesson
from golem_mod.lessons.lesson import Facts
from golem_mod.lessons.state import State
from golem_mod.minecraft.blocks import Pos
from golem_mod.scenes import console, station
from golem_mod.scenes.scene import Scene, Setting

__all__ = ["Scene", "Setting", "draw"]


def draw(lesson: AnyLesson, state: State, facts: Facts, setting: Setting) -> Scene:
    """The parts that every lesson has, and the `draw` of the module named after the lesson."""
    own: Scene = import_module(f"{__name__}.{lesson.name.replace('-', '_')}").draw(lesson, state)
    verdict = lesson.verdicts["paused"] if setting.paused else lesson.verdict(state)
    controls = _controls(lesson, tuple(own.controls.items()))
    layers = (
        station.grounds(setting.steps, setting.number),
        station.golem(verdict.face, setting.paint),
        station.crystal(lesson.problem(state).closeness(lesson.now(state))),
        *own.layers,
        *console.draw(lesson, state, facts, verdict, controls, setting),
    )
    return Scene(layers, own.power_bar, controls, {"home": console.spot(lesson), **own.spots})


@cache
def _controls(lesson: AnyLesson, own: tuple[tuple[str, Pos], ...]) -> dict[str, Pos]:
    return console.levers(lesson) | dict(own)
