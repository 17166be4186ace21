"""The pack as the game serves it, and as Chromium prints it."""

import re
from urllib.parse import urljoin

import pytest

from golem_mod import lessons
from golem_mod.web import guides, pixels
from golem_mod.words import ENGLISH, catalogues
from tests.browser import accessibility_faults, open_page
from tests.children import Obedient
from tests.harness import play
from tests.pupils import text_of
from tests.words.invented import CODE, added, english_in, made_up

__all__ = ["made_up"]

PACK = "/teacher/pack"
PLANS = [f"{PACK}/{lesson.folder}/plan.md" for lesson in guides.planned()]
GUIDES = [f"{PACK}/guides/{name}.md" for name in guides.GUIDES]
WORKSHEETS = [
    f"{PACK}/{lesson.folder}/worksheet"
    for lesson in lessons.every()
    if lesson.has("worksheet.html")
]
LONGER = 0.4  # than English, which is more than German needs


@pytest.fixture
def wordy(golem_home):
    """A language in which every word is longer."""
    with added(golem_home, "nl", lambda word: word + word[: round(len(word) * LONGER)]):
        yield


def sheets(page):
    return re.findall("<article.*?</article>", page, re.S)


async def test_in_a_class_the_pack_is_for_the_teacher_alone(game, join):
    ada = await join("Ada")
    assert PACK not in (await ada.open()).page
    for path in (PACK, *PLANS, *GUIDES, *WORKSHEETS):
        assert (await ada.open(path)).status == 403, path
        assert (await ada.open(f"{path}?key={game.key}")).status == 200, path


async def test_at_home_links_lead_from_the_game_to_all_of_the_pack(device):
    async with play() as game:
        parent, paths = device(game), ["/"]
        for path in paths:
            assert (await parent.open(path)).status == 200, path
            links = [
                urljoin(path, link) for link in re.findall('<a [^>]*?href="([^"?]+)"', parent.page)
            ]
            paths += [link for link in dict.fromkeys(links) if link not in paths]
        assert set(paths) >= {PACK, "/certificate", *PLANS, *GUIDES, *WORKSHEETS}
        assert (await parent.open(f"{PACK}/words/plan.md")).status == 400
        assert (await parent.open("/teacher/0/certificates")).status == 403


async def test_the_lists_come_from_the_lessons_own_words(game):
    overview, parents, standards = [
        text_of(await game.teacher_sees(f"/pack/guides/{name}.md"))
        for name in ("overview", "parents", "standards")
    ]
    for lesson in guides.planned():
        title = f"{lesson.number}. {ENGLISH.say(lesson.title)}"
        assert title in overview and f"{title} Do:" in parents
        plan = text_of(await game.teacher_sees(f"/pack/{lesson.folder}/plan.md"))
        for name, question in lesson.file.questions.items():
            for key in (
                f"{part}.{each}" for part in ("belief", "reply") for each in question.wrong
            ):
                assert ENGLISH.say(lesson.text(f"question.{name}.{key}")) in plan
    assert re.search(rf"2-IC-21 [a-zA-Z ]+ {lessons.load('fair-gate').number} ", standards)


async def test_a_certificate_shows_the_pupils_own_golem_and_stars(game, join, quick):
    ada, _ = await join("Ada"), await join("Cy")
    await join("Ben", ada.code)
    await game.follow(Obedient(), lambda station, name: ada.press(name), stars=2)
    hers, his, unplayed = sheets(await game.teacher_sees("/1/certificates"))
    for sheet, words in (hers, "Ada In a team with Ben"), (his, "Ben In a team with Ada"):
        assert f"{words} This golem has been trained in 1 lesson. Stars: 2 of" in text_of(sheet)
        assert pixels.portrait((lessons.load("1"),)) in sheet
        assert text_of(sheet).count("★") == 2 and "Redstone Heart" in sheet
    assert "Cy This golem is ready to learn." in text_of(unplayed)
    assert "★" not in unplayed and "Redstone Heart" not in unplayed
    assert sheets((await ada.open("/certificate")).page) == [hers]
    assert (await game.get("/certificate"))[0] == 403


@pytest.mark.parametrize("missing", [0, 1])
async def test_only_every_star_earns_the_last_words(game, join, monkeypatch, missing):
    monkeypatch.setattr(
        "golem_mod.classroom.team.Team.stars",
        lambda team, lesson: 3 - missing * (lesson.number == 2),
    )
    ada = await (await join("Ada")).open("/certificate")
    assert ("Every lesson" in ada.text) == (not missing)


async def test_worksheets_and_certificates_print_in_the_language_that_is_asked_for(made_up, device):
    async with play() as game:
        for path in (*WORKSHEETS, "/certificate"):
            page = (await device(game).open(path)).page
            assert f'href="?language={CODE}"' in page
            [sheet] = sheets((await device(game).open(f"{path}?language={CODE}")).page)
            assert english_in(text_of(sheet, labels=True)) == set(), path


async def test_each_page_prints_on_as_many_sheets_as_it_should(wordy, game, join, browser):
    for name in ("Ada", "W" * 20):
        code = (await join(name)).code
    for letter in "MQOD":
        await join(letter * 20, code)
    page = await open_page(browser, f"{game.url}/teacher?key={game.key}")
    wanted = dict.fromkeys((*WORKSHEETS, *GUIDES), 1) | dict.fromkeys(PLANS, 2)
    wanted["/teacher/1/certificates"] = 6
    for code in {*catalogues.files()} - {ENGLISH.code}:
        wanted |= {f"{path}?language={code}": 1 for path in WORKSHEETS}
        wanted[f"/teacher/1/certificates?language={code}"] = 6
    await page.emulate_media(media="print")
    for path, count in wanted.items():
        await page.goto(game.url + path)
        # A sheet is as wide on either paper, and Letter is the shorter.
        for paper in ("Letter",) if "language" in path else ("A4", "Letter"):
            pdf = await page.pdf(format=paper)
            assert len(re.findall(rb"/Type /Page\b", pdf)) == count, (path, paper)
        spills = "boxes => boxes.filter((box) => box.scrollWidth > box.clientWidth + 1).length"
        assert await page.locator(".sheet, .task").evaluate_all(spills) == 0, path
    assert page.errors == page.foreign == []


async def test_the_pack_can_be_used_by_everyone(browser):
    async with play() as game:
        page = await open_page(browser, game.url + PACK)
        for path in (PACK, PLANS[0], *GUIDES, *WORKSHEETS, "/certificate"):
            await page.goto(game.url + path)
            assert await accessibility_faults(page) == [], path
