"""The 3D view, played in real Chromium."""

import asyncio
import re
from pathlib import Path

import pytest
from mcpi.minecraft import Minecraft

from golem_mod import words
from tests.browser import (
    accessibility_faults,
    click_block,
    frames,
    open_page,
    point_at,
    wait_for,
    world_ready,
)
from tests.craftlab.client import tabs_of, ticks, until

MANUAL = Path(__file__).parents[2] / "docs" / "craft-lab.md"
SMALL = {"width": 640, "height": 480}  # Software WebGL pays by the pixel.
LEVER, SIGN, SUPPORT = (0, 0, 3), (0, 1, 3), (0, 0, 4)
CONSOLE = [
    "world.setBlocks(-1,0,4,1,1,4,1)",
    "world.setBlock(0,0,3,69,4)",
    "world.setSign(0,1,3,68,2,§lOpen,§c<b>door</b>)",
]
# Reads the canvas in the animation frame that drew it, before the browser may clear it.
COLOUR_AT = """(place) => new Promise((resolve) => {
    const [canvas, before] = [document.querySelector("canvas"), craftlab.stats.frames];
    const look = () => {
        if (craftlab.stats.frames === before) return requestAnimationFrame(look);
        const pen = new OffscreenCanvas(innerWidth, innerHeight).getContext("2d");
        pen.drawImage(canvas, 0, 0, innerWidth, innerHeight);
        const { x, y } = craftlab.project(...place);
        resolve([...pen.getImageData(x, y, 1, 1).data]);
    };
    document.querySelector("main").style.bottom = "1px";
    requestAnimationFrame(look);
})"""


@pytest.fixture
async def play(browser, lab, lab_url):
    """Opens the page, and returns it with its player. It must end with a clean console."""
    pages = []

    async def play(touch=False):
        size = {} if touch else {"viewport": SMALL}
        pages.append(await open_page(browser, lab_url, touch, **size))
        await world_ready(pages[-1])
        return pages[-1], lab.entity(await pages[-1].evaluate("craftlab.player.id"))

    yield play
    assert [problem for page in pages for problem in page.errors + page.foreign] == []


async def hold(page, key, condition):
    await page.keyboard.down(key)
    await until(condition, seconds=60)
    await page.keyboard.up(key)


async def test_a_player_climbs_single_steps_stops_at_a_wall_and_falls_off_an_edge(api, play):
    await api.ask(
        "world.setBlocks(-1,0,2,1,0,6,1)",
        "world.setBlocks(-1,1,3,1,1,6,1)",
        "world.setBlocks(-1,2,6,1,3,6,1)",
    )
    page, player = await play()
    await page.keyboard.down("w")
    await until(lambda: player.pos[2] > 5.5, seconds=60)
    await frames(page, 30)
    await page.keyboard.up("w")
    assert player.pos == pytest.approx((0.5, 2, 5.65), abs=0.06)
    await hold(page, "a", lambda: player.pos[1] == 0)
    assert player.pos[0] > 2
    assert player.teleports == 0


@pytest.mark.parametrize(("key", "axis", "sign"), [("w", 2, 1), ("d", 0, -1)])
async def test_a_fence_along_either_axis_keeps_a_jumping_player_in(api, play, key, axis, sign):
    await api.ask("world.setBlocks(-2,0,-2,2,0,2,85)", "world.setBlocks(-1,0,-1,1,0,1,0)")
    page, player = await play()
    player.teleport((1.0, 0, 1.0))  # between two posts
    await wait_for(page, "craftlab.player.x === 1")
    await page.keyboard.down(key)
    await until(lambda: sign * (player.pos[axis] - 0.5) > 1.4, seconds=60)
    for _ in range(2):
        await hold(page, "Space", lambda: player.pos[1] > 0.5)
        await until(lambda: player.pos[1] == 0)
    assert sign * (player.pos[axis] - 0.5) < 1.7


async def test_jumping_turning_and_going_home(lab, play):
    page, player = await play()
    await hold(page, "Space", lambda: player.pos[1] > 0.5)
    await hold(page, "ArrowRight", lambda: player.yaw > 10)
    await hold(page, "ArrowUp", lambda: abs(player.pos[0]) + abs(player.pos[2]) > 3)
    await page.get_by_role("button", name="Back to the start").click()
    await until(lambda: player.teleports)
    await wait_for(page, "craftlab.player.pos.join() === '0.5,0,0.5'")


async def test_a_lever_is_named_and_flips_from_itself_its_sign_its_support_or_a_key(lab, api, play):
    await api.ask(*CONSOLE)
    page, _ = await play()
    await point_at(page, LEVER)
    await wait_for(page, "document.querySelector('.lab-label').innerText === 'Open <b>door</b>'")
    await point_at(page, SIGN)
    await page.locator(".lab-card").get_by_text("<b>door</b>").wait_for()
    for pos, data in [(LEVER, 12), (SIGN, 4), (SUPPORT, 12)]:
        await click_block(page, pos)
        await wait_for(page, f"craftlab.block(...{list(LEVER)})[1] === {data}")
    await page.keyboard.press("e")
    await until(lambda: lab.world.get(LEVER) == (69, 4))
    assert await api.ask("events.block.hits()") == [""]


async def test_a_tablet_taps_drags_and_walks_with_the_joystick(lab, api, play):
    await api.ask(*CONSOLE)
    page, player = await play(touch=True)
    await click_block(page, LEVER, touch=True)
    await until(lambda: lab.world.get(LEVER) == (69, 12))
    screen = await page.context.new_cdp_session(page)

    async def drag(start, end, condition):
        for type, (x, y) in [("touchStart", start), ("touchMove", end)]:
            touch = {"type": type, "touchPoints": [{"x": x, "y": y}]}
            await screen.send("Input.dispatchTouchEvent", touch)
        await until(condition, seconds=60)
        await screen.send("Input.dispatchTouchEvent", {"type": "touchEnd", "touchPoints": []})

    await drag((400, 550), (850, 550), lambda: player.yaw == pytest.approx(90))
    stick = await page.locator(".lab-stick").bounding_box()
    x, y = stick["x"] + stick["width"] / 2, stick["y"] + stick["height"] / 2
    await drag((x, y), (x, y - 60), lambda: player.pos[0] < -1)
    assert lab.world.get(LEVER) == (69, 12)


async def test_typing_is_chat_and_not_walking_and_others_see_it_as_text(lab, play):
    page, player = await play()
    lab.join("<i>Sam</i>").teleport((0.5, 0, 5))
    await page.locator(".lab-tag").get_by_text("<i>Sam</i>").wait_for()
    await page.keyboard.press("t")
    await page.keyboard.type("was <img src=x>\n")
    await page.get_by_role("log").get_by_text(f"<{player.name}> was <img src=x>").wait_for()
    await page.get_by_role("button", name="Sound").press("Space")
    await frames(page)
    assert await page.get_by_role("button", name="Sound", pressed=False).count() == 1
    assert await page.evaluate("craftlab.player.pos") == [0.5, 0, 0.5]


async def test_a_dropped_link_a_refresh_and_a_second_tab_keep_the_player(lab, play):
    page, player = await play()
    player.teleport((200.5, 0, -80.5), 90, 10)
    await wait_for(page, "craftlab.player.x === 200.5")
    tabs_of(lab)[player.name].abort()
    lab.world.set((198, 0, -80), 41)
    await wait_for(page, "craftlab.block(198, 0, -80)[0] === 41")
    await page.reload()
    await world_ready(page)
    assert await page.evaluate("[craftlab.player.x, craftlab.player.yaw]") == [200.5, 90]
    second = await page.context.new_page()
    await second.goto(page.url)
    await page.get_by_role("button", name="Play here").click()
    await second.get_by_role("button", name="Play here").wait_for()
    assert list(lab.players.values()) == [player]


async def test_the_manuals_program_appears_and_survives_losing_the_gpu(port, play, monkeypatch):
    page, _ = await play()
    program = re.search(r"```python\n(.*?)```", MANUAL.read_text(encoding="utf-8"), re.DOTALL)[1]
    mc = Minecraft.create("127.0.0.1", port)
    monkeypatch.setattr(Minecraft, "create", lambda: mc)
    with mc.conn.socket:
        await asyncio.to_thread(exec, program, {})
    await wait_for(page, "craftlab.block(0, 5, 12)[0] === 89")
    await page.evaluate("""async () => {
        const canvas = document.querySelector("canvas");
        const next = (type) => new Promise((resolve) => canvas.addEventListener(type, resolve));
        const gpu = canvas.getContext("webgl2").getExtension("WEBGL_lose_context");
        gpu.loseContext();
        await next("webglcontextlost");
        setTimeout(() => gpu.restoreContext());
        await next("webglcontextrestored");
    }""")
    await frames(page)
    red, green, blue, _ = await page.evaluate(COLOUR_AT, [0.5, 0.5, 7])
    assert red > 2 * max(green, blue)


async def test_work_is_done_only_for_what_changes_nearby(lab, api, play):
    await api.ask("world.setBlocks(-20,0,5,20,3,5,1)")
    page, _ = await play()
    await frames(page, 30)
    before = await page.evaluate("({...craftlab.stats})")
    await api.ask("world.setBlocks(-20,0,200,20,30,220,1)")
    await ticks(lab)
    await frames(page)
    assert await page.evaluate("craftlab.stats") == before
    await api.ask("world.setBlock(3,4,5,41)")
    await wait_for(page, f"craftlab.stats.frames > {before['frames']}")
    assert await page.evaluate("craftlab.stats.chunksMeshed") == before["chunksMeshed"] + 1


async def test_the_page_is_accessible_and_says_nothing_but_its_languages_texts(play, monkeypatch):
    texts = dict.fromkeys(words.ENGLISH.scope("lab"), ("«أ»",))
    monkeypatch.setattr(words, "_default", words.Language("ar", "", True, texts))
    page, _ = await play(touch=True)
    await page.keyboard.press("t")
    assert await accessibility_faults(page) == []
    said = await page.evaluate("""[document.title, document.body.textContent,
        ...[...document.querySelectorAll("*")].flatMap((each) =>
            ["aria-label", "title", "placeholder"].map((name) => each.getAttribute(name) ?? ""))
    ]""")
    assert set("".join(said).replace("«أ»", "").split()) == set()
    assert await page.evaluate("document.dir") == "rtl"


async def test_the_textures_fit_the_smallest_gpu_that_webgl2_allows(play):
    page, _ = await play()
    pixels = "import('/lab/static/paint.js').then((paint) => paint.paintTiles().length)"
    assert await page.evaluate(pixels) / (16 * 16 * 4) <= 256


async def test_without_webgl_the_page_says_so(plain, lab, lab_url):
    page = await open_page(plain, lab_url)
    await page.get_by_text("needs WebGL2").wait_for()
    assert (page.errors, lab.players) == ([], {})
