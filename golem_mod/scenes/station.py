"""A whole station: the village, the golem, the lesson's own scene and the console."""

from dataclasses import replace

from golem_mod.lessons.view import View
from golem_mod.minecraft.blocks import NOTHING
from golem_mod.scenes import board, console, golem, village
from golem_mod.scenes.scene import Scene, Setting


def draw(view: View, setting: Setting) -> Scene:
    if not setting.is_private:
        setting = replace(setting, language=setting.language.in_public)
    own: Scene = view.lesson.module("scene").draw(view, setting)
    picture = view.prompt.picture
    shown = own.board if picture is None else board.puzzle(tuple(picture))
    closeness = view.lesson.model(view.play).closeness(view.play.training.now)
    layers = (
        NOTHING if setting.in_lab else village.ground(setting.steps),
        village.village(),
        village.number(setting.number),
        golem.stage(),
        golem.body(setting.outfit),
        golem.feeling(view.face, setting.outfit),
        golem.worn(setting.outfit),
        village.crystal(closeness),
        board.blank(),
        shown,
        *console.draw(view, setting),
        *own.layers,
    )
    controls = console.controls(view)
    spots = {
        "home": console.spot(view, setting.in_lab),
        "visitor": console.VISITOR_SPOT,
        **own.spots,
    }
    return Scene(
        shown,
        layers,
        own.power_bar,
        {**controls, **own.controls} if own.controls else controls,
        spots,
    )
