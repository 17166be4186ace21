"""A class's results as files: a table of progress, and notebooks to print."""

import csv
import io
import re
from collections.abc import Iterable
from importlib.resources import files

from golem_mod import lessons
from golem_mod.classroom.group import Group
from golem_mod.web.pages import templates

COLUMNS = "class station pupil lesson quest_step quest_steps achievement runs step loss"


def progress(groups: Iterable[Group]) -> bytes:
    """A row for each pupil and each lesson that their station has been on."""
    text = io.StringIO()
    table = csv.writer(text)
    table.writerow(COLUMNS.split())
    for group in groups:
        for station in group.stations:
            names = [pupil.name for pupil in group.team(station)] or [""] * station.used
            for name, lesson in (
                (n, lessons.load(each)) for n in names for each in lessons.names()
            ):
                if lesson.name in station.states or lesson is station.lesson:
                    state = station.state_of(lesson)
                    _, loss = lesson.in_own_units(state)
                    who = _as_text(group.roll.name), station.number, _as_text(name)
                    quest = lesson.name, lesson.stage(state) + 1, len(lesson.book.quest)
                    reward = lesson.book.reward.achievement if lesson.earned(state) else ""
                    table.writerow(
                        (*who, *quest, reward, len(state.runs), state.step, f"{loss:.6g}")
                    )
    return text.getvalue().encode("utf-8-sig")  # Excel needs the mark to read UTF-8


def _as_text(name: str) -> str:
    """A spreadsheet could take it for a formula or a number, also after a semicolon."""
    return re.sub(r"(^|[;\t])(?=[\W\d])", r"\1'", name)


def notebooks(group: Group, alone: bool = False) -> str:
    """With `alone`, the page needs no server."""
    static, sheets = files("golem_mod.web") / "static", ("base.css", "notebook.css")
    style = "".join((static / name).read_text("utf-8") for name in sheets) if alone else None
    stations = [station for station in group.stations if station.used]
    page = templates().get_template("notebooks.html")
    return page.render(group=group, stations=stations, style=style)
