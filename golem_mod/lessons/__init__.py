"""Each lesson's rules and quest. Nothing here knows of blocks or sockets."""

from difflib import get_close_matches
from functools import cache
from importlib import import_module
from typing import Any

from golem_mod.errors import GolemError
from golem_mod.lessons.book import Book, lesson_files, read
from golem_mod.lessons.lesson import Lesson

AnyLesson = Lesson[Any]


def names() -> list[str]:
    return list(lesson_files())


@cache
def load(name: str) -> AnyLesson:
    """The lesson of this name or number: its file in worlds, and the `Rules` of its module."""
    if numbered := {str(number): each for number, each in enumerate(names(), 1)}.get(name):
        return load(numbered)
    if name not in lesson_files():
        close = get_close_matches(name.lower(), names(), n=1)
        advice = f"Did you mean {close[0]}?" if close else f"Choose from {', '.join(names())}."
        raise GolemError(f"There is no lesson called {name!r}. {advice}")
    rules: type[AnyLesson] = import_module(f"{__name__}.{name.replace('-', '_')}").Rules
    return rules(name, read(lesson_files()[name], Book))
