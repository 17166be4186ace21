"""Rendering pages, and the parts of them that are kept up to date."""

from collections.abc import Callable, Hashable, Mapping
from functools import cache, lru_cache
from typing import Any, NamedTuple

from aiohttp import web
from jinja2 import (
    ChoiceLoader,
    Environment,
    PackageLoader,
    StrictUndefined,
    pass_eval_context,
    select_autoescape,
)
from jinja2.nodes import EvalContext
from markupsafe import Markup

from golem_mod import lessons
from golem_mod.classroom.notes import NOTES
from golem_mod.lessons import Lesson
from golem_mod.message import Msg
from golem_mod.web import charts, pad, pixels
from golem_mod.words import Language, catalogues
from golem_mod.words.direction import RightToLeft, with_sums_marked
from golem_mod.words.numbers import digits


class Part(NamedTuple):
    """The inside of the element that has its id. It is drawn again only when `shows` changes."""

    shows: object
    draw: Callable[[], str]
    can_wait: bool = False  # a costly picture, which takes its turn when there are many to draw


Parts = Mapping[str, Part]


@cache
def templates() -> Environment:
    found = Environment(
        loader=ChoiceLoader(
            [PackageLoader("golem_mod.web"), PackageLoader("golem_mod.worlds", ".")]
        ),
        autoescape=select_autoescape(["html"]),
        undefined=StrictUndefined,
        finalize=_for_the_page,
        trim_blocks=True,
        lstrip_blocks=True,
        keep_trailing_newline=True,
        auto_reload=False,
    )
    found.globals.update(
        lessons=lessons,
        charts=charts,
        pixels=pixels,
        catalogues=catalogues,
        Msg=Msg,
        own=own,
        remembered=remembered,
        zip=zip,
        notes=NOTES,
    )
    found.globals.update(pad_buttons=pad.buttons)
    found.filters.update(digits=digits)
    return found


@pass_eval_context
def _for_the_page(template: EvalContext, value: object) -> object:
    is_html = template.autoescape
    return with_sums_marked(value) if is_html and isinstance(value, RightToLeft) else value


@cache
def macros(name: str) -> Any:
    return templates().get_template(name).module


def own(lesson: Lesson, macro: str, *arguments: object) -> str:
    """What a lesson's panel.html adds in this place, if anything."""
    draw = getattr(macros(f"{lesson.folder}/panel.html"), macro, None)
    return draw(*arguments) if draw else ""


@lru_cache(maxsize=1024)
def remembered(macro: Callable[..., str], *arguments: Hashable) -> str:
    """For a macro that draws nothing but its arguments, and is often given the same ones."""
    return macro(*arguments)


def prepare(for_a_class: bool) -> None:
    """Do the first page's slow work while the browser is still opening. In a class, no page's
    first showing may hold up the others' levers."""
    for name in ("page.html", "game.html", "panel.html", "shared.html"):
        templates().get_template(name)
    if for_a_class:
        panels = [f"{lesson.folder}/panel.html" for lesson in lessons.every()]
        for name in ("teaching.html", "projecting.html", "notebook.html", *panels):
            macros(name)
        for lesson in lessons.every():
            lesson.module("scene")


def render(name: str, say: Language, parts: Parts | None = None, **context: object) -> str:
    drawn = {id: Markup(part.draw()) for id, part in (parts or {}).items()}
    return templates().get_template(name).render(say=say, parts=drawn, **context)


def page(name: str, say: Language, parts: Parts | None = None, **context: object) -> web.Response:
    response = web.Response(text=render(name, say, parts, **context), content_type="text/html")
    response.enable_compression()
    return response


def redirect(path: str) -> web.Response:
    return web.Response(status=303, headers={"Location": path})
