"""The game as one child meets it."""

import pytest

from golem_mod import lessons
from tests.browser import (
    accessibility_faults,
    click_block,
    open_page,
    wait_for,
    world_ready,
)
from tests.children import Fidget, Lazy, Obedient
from tests.craftlab.client import until
from tests.harness import play

SCREENS = {
    "laptop": (1366, 657),
    "tablet": (1024, 700),
    "upright tablet": (768, 950),
    "phone": (390, 664),
}
# All that must be seen now, and is off the screen, under something else or scrolled out of sight.
HIDDEN = """[...document.querySelectorAll("#instruction, #verdict, #panel .asked, #quest button")]
    .filter((each) => {
        const box = each.getBoundingClientRect();
        return [box.top + 3, box.bottom - 3].some(
            (y) => !each.contains(document.elementFromPoint(box.left + box.width / 2, y)) &&
                !each.matches(".pad"));
    }).map((each) => each.outerHTML)"""
ASKED = """[...document.querySelectorAll("#panel button.asked, .pad.asked button, #quest button")]
    .map((button) => button.value)"""


def size(screen):
    return dict(zip(("width", "height"), SCREENS[screen], strict=True))


def pressing(page):
    """A `flip` for a scripted child, who uses the keyboard on the panel's buttons."""

    async def flip(station, action):
        await page.locator(f'#panel button[value="{action}"]').press("Enter")

    return flip


def seeing(page, check=None):
    """A `see` for a scripted child: the buttons that stand out, once the page has caught up."""

    async def see(station):
        step = station["quest_step"] - 1
        await wait_for(page, f"document.querySelectorAll('.steps .done').length === {step}")
        await wait_for(page, f"{ASKED}.sort().join() === {sorted(station['asked'])}.join()", 10)
        if check:
            await check()
        return await page.evaluate(ASKED)

    return see


@pytest.mark.parametrize("touch", [False, True], ids=["mouse", "touch"])
async def test_the_first_star_is_earned_on_the_levers_in_the_world(browser, quick, touch):
    async with play() as game:
        page = await open_page(browser, game.url, touch, viewport={"width": 900, "height": 500})
        await world_ready(page)
        z = (await game.station(players=["Player"]))["origin"][2]
        await wait_for(page, f"Math.abs(craftlab.player.pos[2] - {z + 4}) < 1")

        async def flip(station, action):
            await click_block(page, station["controls"][action], touch)

        station = await game.follow(Obedient(), flip, stars=1)
        await page.locator("#toast", has_text="Redstone Heart").wait_for()
        assert await page.locator(".lamps .lit").count() == 10
        lamps = f"{station['power_bar']}.filter((pos) => craftlab.block(...pos)[0] === 124).length"
        await wait_for(page, f"{lamps} === 10")
        assert page.errors == page.foreign == []


async def test_wasd_still_walks_after_a_click_on_a_tab_and_the_house_leads_back(browser):
    async with play() as game:
        page = await open_page(browser, game.url, viewport={"width": 900, "height": 500})
        await world_ready(page)
        z = (await game.station(players=["Player"]))["origin"][2]
        await wait_for(page, f"Math.abs(craftlab.player.pos[2] - {z + 4}) < 1")
        await page.get_by_label("Maths").check()
        await page.keyboard.down("w")
        await wait_for(page, f"craftlab.player.pos[2] < {z + 2}")
        await page.keyboard.up("w")
        await page.get_by_label("Back to the console").click()
        await wait_for(page, f"craftlab.player.pos[2] > {z + 4}")


async def test_a_tap_before_the_scripts_have_come_does_not_leave_the_game(plain):
    async with play() as game:
        page, held = await open_page(plain, game.url), []
        await page.route("**/sending.js", lambda route: held.append(route))
        await page.reload(wait_until="commit")
        await page.locator("#lever-step").click(force=True)
        await until(lambda: held)
        await held[0].continue_()
        await page.click("#lever-step")
        assert (await game.station(step=1))["flips"] == 1


async def test_a_double_tap_on_an_answer_does_not_skip_its_explanation(plain, quick):
    async with play() as game:
        page = await open_page(plain, game.url, True, viewport=size("tablet"))
        await game.follow(Obedient(), pressing(page), stars=2)
        for lever in ("uphill", "next"):
            await page.locator(f"#lever-{lever}.asked").tap()
        await page.locator("#lever-choice-1").tap(trial=True)
        await page.clock.install(time=0)
        await page.clock.pause_at(60)
        await page.locator("#lever-choice-1").tap()
        await page.locator("#lever-next").wait_for()
        assert any("lever-next" in each for each in await page.evaluate(HIDDEN))
        await page.clock.resume()
        await page.locator("#lever-next").tap()
        await page.locator("#lever-choice-1").wait_for()


async def test_a_double_tap_answers_for_one_day_but_turns_a_weight_twice(plain):
    async with play(lesson="play-outside") as game:
        page = await open_page(plain, game.url)
        await page.clock.install(time=0)
        await page.clock.pause_at(60)
        await page.dblclick("#lever-yes")
        await page.clock.resume()
        await page.click("#lever-reset")
        await page.get_by_text("back at the start").wait_for()
        assert (await game.station())["flips"] == 2
        await game.post("/act", open="first-gradient")
        await page.dblclick('[id="lever-weight+"]')
        await game.station(flips=4)


async def test_a_tab_that_a_puzzle_hides_says_so(plain, quick):
    async with play() as game:
        page = await open_page(plain, game.url)
        await page.get_by_label("Maths").check()
        await page.locator("#maths .sums").wait_for()
        assert not await page.locator("#after-puzzle").is_visible()
        await game.follow(Obedient(), lambda _, lever: game.post("/act", action=lever), stars=2)
        for lever in ("uphill", "next"):
            await page.click(f"#lever-{lever}.asked")
        await page.locator("#after-puzzle").wait_for()


@pytest.mark.parametrize("name", lessons.names())
async def test_an_obedient_child_finishes_and_never_has_to_scroll(plain, quick, name):
    async with play(lesson=name) as game:
        page = await open_page(plain, game.url)
        checked = set()

        async def is_all_in_view():
            key = await page.evaluate(
                "document.getElementById('instruction').innerText.length >> 3"
            )
            for screen in () if key in checked else SCREENS:
                await page.set_viewport_size(size(screen))
                assert await page.evaluate(HIDDEN) == [], screen
            checked.add(key)

        await game.follow(Obedient(), pressing(page), see=seeing(page, is_all_in_view))
        await page.locator('#heading [aria-label="Stars: 3 of 3"]').first.wait_for()
        assert await page.locator("#flat svg").count() > 5
        for tab in ("Story", "Maths", "Notebook"):
            await page.get_by_label(tab, exact=True).check()
            await page.locator(f"#{tab.lower()} > *").first.wait_for(state="attached")
            assert await accessibility_faults(page) == []
        assert page.errors == []


@pytest.mark.parametrize("name", lessons.names())
async def test_a_lazy_child_gets_no_star_and_a_fidget_who_starts_to_obey_finishes(
    plain, quick, name
):
    async with play(lesson=name) as game:
        page, lazy = await open_page(plain, game.url), Lazy()

        async def flip(station, action):
            """The panel puts the other levers away during a puzzle, and the world does not."""
            await page.locator(f'#panel button[value="{action}"]').dispatch_event("click")

        for _ in range(3):
            station = await game.station(running=False)
            await game.play([lazy.pick((), station["controls"]), "wait"], flip)
        assert (await game.station())["stars"] == 0
        await game.follow(Fidget(fidgets=15), flip, see=seeing(page))
        assert page.errors == []


async def test_the_map_opens_any_lesson_and_the_focus_moves_on_with_it(plain):
    async with play() as game:
        page = await open_page(plain, game.url, viewport=size("laptop"))
        await page.locator("#more").evaluate("more => more.scrollTop = 999")
        await page.click("#open-map")
        assert await accessibility_faults(page) == []
        last = lessons.names()[-1]
        await page.locator(f"#open-{last}").press("Enter")
        await page.locator(f'[data-lesson="{last}"]').wait_for()
        assert await page.evaluate("!!document.activeElement.closest('#panel')")
        assert await page.locator("#more").evaluate("more => more.scrollTop") == 0


async def test_read_it_to_me_stays_on_and_reads_results(plain, quick):
    voice = """window.said = [];
        window.SpeechSynthesisUtterance = function (text) { this.text = text };
        speechSynthesis.getVoices = () => [{ lang: "en-GB" }];
        speechSynthesis.speak = (words) => said.push(words.text);
        speechSynthesis.onvoiceschanged()"""
    async with play() as game:
        page = await open_page(plain, game.url)
        await page.locator("#flat svg").first.wait_for()
        assert await page.locator("#speak").is_hidden()
        await page.evaluate(f"() => {{ {voice} }}")
        await page.click("#speak")
        await page.click("#lever-jump")
        await wait_for(page, "said.some((line) => line.includes('flip weight plus'))")
        assert any("too short" in line for line in await page.evaluate("said"))


async def test_a_second_screen_shows_the_sums_and_keeps_focus_and_notes(browser, world):
    async with play(world.port) as game:
        page = await open_page(browser, game.url)
        assert await page.locator("canvas").count() == 0
        await page.get_by_label("Maths").check()
        await page.get_by_text("0.5 - 0.05 × (-36) = 2.3").wait_for()
        await page.locator("#lever-step").press("Enter")
        await page.get_by_text("= 3.38").wait_for()
        await page.keyboard.press("Enter")
        await game.station(step=2)
        await page.get_by_label("Notebook").check()
        async with page.expect_response("**/write/**"):
            await page.get_by_label("I learned").fill("\n</textarea> go downhill")
        await page.reload()
        await page.get_by_label("Notebook").check()
        assert await page.get_by_label("I learned").input_value() == "\n</textarea> go downhill"
        assert page.errors == []


async def test_text_twice_as_large_can_all_be_reached_and_nothing_moves_if_asked(plain):
    async with play() as game:
        page = await open_page(plain, game.url, viewport=size("laptop"), reduced_motion="reduce")
        await page.evaluate("document.documentElement.style.fontSize = '200%'")
        await page.click("#lever-reset")
        await page.get_by_label("Notebook").check()
        wide = "['html', '#panel', '#more'].map((s) => document.querySelector(s))"
        assert await page.evaluate(f"{wide}.every((each) => each.scrollWidth <= each.clientWidth)")
        assert await page.evaluate("getComputedStyle(toast).animationName") == "none"
