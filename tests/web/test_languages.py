"""Playing in each language, and in two at once."""

import re

import pytest

from golem_mod import words
from golem_mod.minecraft.kinds import REBORN
from golem_mod.words import catalogues
from golem_mod.words.direction import with_sums_marked
from tests.browser import accessibility_faults, open_page
from tests.children import Obedient
from tests.craftlab.client import until
from tests.harness import asked_by_signs, by_hand, play, signs
from tests.servers.standins import Reborn, serve
from tests.web.test_in_chromium import HIDDEN, pressing, seeing, size

CODES = sorted(catalogues.files().keys() - {"en"})
JUMP, QUESTION = "first-gradient.lever.jump", "first-gradient.notebook.question"
ANSWER_EDGES = """[...document.querySelectorAll(".puzzle ~ .choices button")]
    .map((button) => button.offsetLeft)"""


def said(code, key):
    return catalogues.load(code)(key)


def is_on_a_sign(lab, text):
    return any(text in sign for sign in signs(lab))


@pytest.mark.parametrize("code", CODES)
async def test_lesson_1_is_finished_in_the_browsers_language(plain, quick, code):
    async with play() as game:
        page = await open_page(plain, game.url, locale=code, viewport=size("tablet"))

        async def is_all_in_view():
            assert await page.evaluate(HIDDEN) == []
            assert len(set(await page.evaluate(ANSWER_EDGES))) <= 1  # each has a whole row

        assert said(code, JUMP) in await page.locator("#lever-jump").inner_text()
        assert await page.get_attribute("html", "dir") == ("rtl" if code == "ar" else "ltr")
        await game.follow(Obedient(), pressing(page), see=seeing(page, is_all_in_view))
        assert await accessibility_faults(page) == page.errors == []


@pytest.mark.parametrize("code", CODES)
async def test_lesson_1_is_finished_by_signs_alone(world, quick, code):
    words.set_default(catalogues.load(code))
    world.join("Alex")
    async with play(world.port) as game:
        await until(lambda: is_on_a_sign(world, said(code, JUMP)))
        await game.follow(Obedient(), by_hand(world), see=asked_by_signs(world))
    assert world.chat and not any("Flip" in line for line in (*world.chat, *signs(world)))


async def test_two_languages_side_by_side_and_a_choice_follows_its_pupil(game, device):
    ada, ben = await device(game, "de-AT,en;q=0.5").join("Ada"), await device(game).join("Ben")
    await ben.post("/language", language="uk", team=ben.team)
    again = await device(game, "fr").sign_in("Ben", ben.secret)
    assert said("de", JUMP) in (await ada.open()).text
    assert said("uk", JUMP) in (await again.open()).text
    assert said("de", JUMP) not in again.text


async def test_team_mates_with_two_languages_do_not_turn_the_signs_to_and_fro(game, join):
    ada = await join("Ada")
    ben = await join("Ben", ada.code)
    await ada.press("", open="next-word")
    for pupil, code in (ada, "fr"), (ben, "de"):
        await pupil.post("/language", language=code, team=pupil.team)
    riddle = (await ada.open()).text  # from the golem's book, which is in the signs' language
    assert re.search("fressen|jagen|bewachen|pflanzen", riddle)


async def test_saved_work_reads_in_any_language(device, quick):
    async with play() as game:
        await device(game, "es").press("step")
    async with play() as game:
        for code in ("zh", "en"):
            notebook = await device(game, code).notebook()
            assert said(code, QUESTION) in notebook and said("es", QUESTION) not in notebook
            assert said(code, "notebook.outcome.under-way") in notebook


@pytest.mark.parametrize(("code", "shown"), [("zh", "en"), ("ar", "en"), ("de", "de")])
async def test_a_server_with_only_ascii_gets_a_language_that_it_can_show(code, shown):
    words.set_default(catalogues.load(code))
    async with serve(Reborn) as lab, play(lab.port) as game:
        lab.join("Alex")
        await game.station(players=["Alex"])
        await until(lambda: lab.chat and is_on_a_sign(lab, said(shown, JUMP)))
        assert all(re.search("[a-z]{3}", line) for line in lab.chat)


def test_letters_that_are_not_accents_are_spelled_out_in_ascii():
    assert REBORN.text("größer: 2 × cœur, „ça“") == 'grosser: 2 x coeur, "ca"'


async def test_a_refusal_has_direction_marks_for_an_arabic_page_and_none_for_a_program():
    async with play(lesson="next-word") as game:
        game.http.headers["Accept-Language"] = "ar"
        _, for_a_page = await game.post("/form/add-sentence", sentence="a-" * 20 + "a")
        _, for_a_program = await game.post("/api/show", weights="no")
    assert "\u2066" in for_a_page and "\u2066" not in for_a_program
    assert for_a_program != with_sums_marked(for_a_program)
