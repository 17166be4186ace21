"""What must hold of every view that a child can see."""

from math import dist

from golem_mod import lessons, scenes
from golem_mod.craftlab import limits
from golem_mod.minecraft import site
from golem_mod.minecraft.kinds import JUICE, PI
from golem_mod.scenes import console, golem
from golem_mod.web.pages import macros
from golem_mod.words import ENGLISH, signs

REACH, EYE = 4.5, 1.62


def check_words(view, language=ENGLISH):
    """Every text has its values, and fits its signs without the boards having to grow."""
    lines = {
        language.say(view.prompt.instruction): 12,
        language.say(view.says): 12,
        language.say(view.lesson.text("numbers", **view.values)): 4,
        language.say(view.lesson.title): 2,
    }
    for text, most in lines.items():
        assert len(signs.wrap(text)) <= most, f"too long for its signs: {text}"
    for lever in view.levers_from_left:
        sign = console.lever_sign(lever, True, language)
        assert len(sign) <= signs.LINES, f"too long for its sign: {sign}"


def check_levers(view):
    names = [lever.name for lever in view.levers_from_left]
    assert len(names) == len(set(names))
    assert len([name for name in names if not name.startswith("lesson")]) <= 9
    is_over = view.play.stars == 3 and view.lesson is lessons.every()[-1]
    assert view.prompt.asked or view.play.busy or is_over, "there is nothing to do"


def check_scene(view, in_lab=False):
    outfit = golem.outfit(tuple(lessons.every()))
    scene = scenes.draw(view, scenes.Setting(outfit=outfit, in_lab=in_lab, number=12))
    x, y, z = scene.spots["home"].pos
    for name in view.prompt.asked:
        middle = [each + 0.5 for each in scene.controls[name]]
        assert dist((x, y + EYE, z), middle) <= (limits.REACH if in_lab else REACH), (
            f"{name} is out of reach"
        )
    for layer in scene.layers:
        _check_layer(layer)
    assert len(scene.layers) <= 48
    return scene


_checked = {}


def _check_layer(layer):
    if id(layer) not in _checked:
        _checked[id(layer)] = layer
        for (x, y, z), cell in layer.items():
            assert (
                site.WEST <= x <= site.EAST
                and site.NORTH <= z <= site.SOUTH
                and -1 <= y <= site.TOP
            )
            assert isinstance(cell, tuple) or (cell in JUICE.palette and cell in PI.palette), cell


def check_panel(view, language=ENGLISH):
    draw = macros("panel.html")
    for part in (
        draw.heading,
        draw.answer,
        draw.pad,
        draw.levers,
        draw.controls,
        draw.story,
        draw.maths,
    ):
        assert "Msg(" not in part(language, view)
    assert "Msg(" not in draw.quest(language, view, "", "")


def check_all(view, language=ENGLISH):
    check_words(view, language)
    check_levers(view)
    check_scene(view)
    if not view.play.moving:
        check_panel(view, language)
