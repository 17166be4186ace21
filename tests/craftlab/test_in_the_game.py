"""What lies over the 3D view in `golem play`, on a touch screen."""

from itertools import combinations, product

import pytest

from golem_mod.minecraft.blocks import LEVER, SIGN, add
from tests.browser import frames, open_page, overlap, wait_for, world_ready
from tests.harness import play

SCREENS = [(768, 950), (820, 1106), (1024, 690), (1366, 657), (390, 664), (664, 330)]
CONSOLE = list(product(range(-12, 7), range(5), (-3, -2)))
GOLEMS_EYES = list(product(range(-13, -5), (20, 21), [-18]))
# The box on the screen around the front of each of these blocks.
FRONTS = """(cells) => cells.map(([x, y, z]) => {
    const corners = [0, 1].flatMap((east) =>
        [0, 1].map((up) => craftlab.project(x + east, y + up, z + 0.5)));
    const [xs, ys] = [corners.map((each) => each.x), corners.map((each) => each.y)];
    const [left, top] = [Math.min(...xs), Math.min(...ys)];
    return { x: left, y: top, width: Math.max(...xs) - left, height: Math.max(...ys) - top };
})"""


async def arrive(browser, game, **options):
    page = await open_page(browser, game.url, True, **options)
    await world_ready(page)
    origin = (await game.station(players=["Player"], settled=True))["origin"]
    await wait_for(page, f"Math.abs(craftlab.player.z - {origin[2]} - 5) < 3")
    await frames(page)
    return page, origin


async def controls(page):
    shown = await page.locator(".lab-stick, .lab-view button, #fold").filter(visible=True).all()
    return {await each.get_attribute("class"): await each.bounding_box() for each in shown}


@pytest.mark.parametrize(("lesson", "language"), [("next-word", "en"), ("golem-eye", "ar")])
async def test_no_control_covers_a_sign_a_lever_the_golems_eyes_or_another_control(
    browser, lesson, language
):
    async with play(lesson=lesson) as game:
        page, origin = await arrive(browser, game, locale=language)
        cells = [add(origin, pos) for pos in CONSOLE]
        ids = await page.evaluate("(cells) => cells.map((pos) => craftlab.block(...pos)[0])", cells)
        console = [pos for pos, id in zip(cells, ids, strict=True) if id in (LEVER, SIGN)]
        assert len(console) > 20
        needed = console + [add(origin, pos) for pos in GOLEMS_EYES]
        for panel in ("shown", "folded away"):
            for width, height in SCREENS:
                await page.set_viewport_size({"width": width, "height": height})
                await frames(page, 3)
                boxes, fronts = await controls(page), await page.evaluate(FRONTS, needed)
                faults = [name for name in boxes for box in fronts if overlap(boxes[name], box)]
                faults += [(a, b) for a, b in combinations(boxes, 2) if overlap(boxes[a], boxes[b])]
                assert faults == [], (panel, width, height)
            await page.tap("#fold")


async def test_beside_the_panel_the_views_hints_show_and_the_chat_does_not(browser):
    async with play() as game:
        page = await open_page(browser, game.url, True)
        await page.get_by_role("log").get_by_text("Tap to use.").wait_for()
        line = page.get_by_role("log").get_by_text("Flip JUMP")
        await line.wait_for(state="attached")
        assert await line.is_hidden()
