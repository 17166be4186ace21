"""In a language with no Latin letters, any that a child or a teacher sees came from the logic."""

import pytest

from golem_mod import lessons, scenes
from golem_mod.classroom.school_class import SchoolClass
from golem_mod.web.notebook import notebook
from golem_mod.web.pages import macros
from golem_mod.words import catalogues
from tests.browser import browser, open_page, world_ready
from tests.children import Fidget
from tests.harness import golem, play
from tests.lessons.playing import Session
from tests.pupils import Device, text_of
from tests.saves.nowhere import Nowhere
from tests.words.invented import CODE, english_in, made_up

__all__ = ["browser", "made_up"]


@pytest.mark.parametrize("name", lessons.names())
def test_no_english_is_left_in_a_lesson(made_up, name):
    found, panel = set(), macros("panel.html")

    def watch(view):
        if view.play.moving:
            return
        scene = scenes.draw(view, scenes.Setting(language=made_up, number=1, code=""))
        signs = [
            cell for layer in scene.layers[8:] for cell in layer.values() if isinstance(cell, tuple)
        ]
        parts = (
            panel.heading,
            panel.answer,
            panel.pad,
            panel.levers,
            panel.controls,
            panel.story,
            panel.maths,
        )
        html = "".join(
            [panel.quest(made_up, view, "", ""), *(part(made_up, view) for part in parts)]
        )
        found.update(english_in(text_of(html, labels=True) + " ".join(map(" ".join, signs))))

    session = Session(name, watch=watch, language=made_up).follow(Fidget(fidgets=25))
    team = SchoolClass(Nowhere(), 1).new_team()
    team.change(session.play, session.lesson)
    page = macros("notebook.html").notebook(made_up, notebook(team, session.lesson), "")
    assert found | english_in(text_of(page, labels=True)) == set()


async def test_no_english_is_left_in_the_pages_or_the_errors(made_up):
    async with play(stations=2) as game:
        device = Device(game, language=CODE)
        await device.join("明")
        seen = [(await device.press("step", team="0"))[1], (await device.write("x" * 1001))[1]]
        seen += [(await device.upload(b""))[1], (await device.post("/friend", code="x"))[1]]
        paths = [
            "/",
            "/join",
            "/projector",
            "/teacher",
            f"/teacher?key={game.key}",
            "/teacher/1/cards",
        ]
        for path in [
            *paths,
            *(f"/teacher?tab={tab}" for tab in ("pupils", "understanding", "data")),
        ]:
            seen.append(text_of((await device.open(path)).page, labels=True))
        names = {
            word for code in catalogues.files() for word in english_in(catalogues.name_of(code))
        }
        assert english_in(" ".join(seen)) - names - {"http", "localhost"} == {
            (await device.open()).code
        }
        await device.close()


async def test_no_english_is_left_in_the_browser_code(made_up, browser):
    async with play(lesson="two-knobs") as game:
        page = await open_page(
            browser, game.url, locale=CODE, viewport={"width": 800, "height": 450}
        )
        await world_ready(page)
        await page.locator("[data-table]").dispatch_event("click")
        await page.locator("dialog[open] [type=file]").wait_for(state="attached")
        await page.locator("#languages").evaluate("dialog => dialog.remove()")
        assert english_in(text_of(await page.content(), labels=True)) == set()


async def test_no_english_is_left_in_the_terminal(made_up):
    _, output = await golem("train", "--language", CODE)
    assert english_in(output) == {"weight"}  # its name in the JSON and in a program
    assert english_in((await golem("train", "--language", CODE, "--rate", 0))[1]) == set()
