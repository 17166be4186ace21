"""The world inside another page, with a desk of floor levers five blocks to the north."""

import re

import pytest

from golem_mod.craftlab.site import STATIC
from golem_mod.words.direction import with_sums_marked
from tests.browser import (
    accessibility_faults,
    click_block,
    frames,
    open_page,
    overlap,
    point_at,
    wait_for,
    world_ready,
)
from tests.craftlab.client import ticks, until
from tests.craftlab.embedding import DESK, DESK_LEVERS, board

LEVER, DESK_BLOCK, DESK_SIGN = (0, 1, -5), (0, 0, -5), (0, 0, -4)
PHONE = {"touch": True, "query": "height=230", "viewport": {"width": 390, "height": 664}}
SOUNDS = re.findall(r"^  (\w+): \[", (STATIC / "sounds.js").read_text("utf-8"), re.M)
# Plays a sound into a recording, and returns its loudest sample and its length in seconds.
RECORD = """async (name) => {
    const audio = new OfflineAudioContext(1, 3 * 22050, 22050);
    window.AudioContext = function () {
        return Object.defineProperty(audio, "state", { value: "running" });
    };
    const { sounds } = await import(`/lab/static/sounds.js?${name}`);
    dispatchEvent(new Event("keydown"));
    sounds.play(name);
    const samples = (await audio.startRendering()).getChannelData(0).map(Math.abs);
    const loudest = samples.reduce((one, other) => Math.max(one, other));
    return [loudest, samples.findLastIndex((sample) => sample > 0.002) / 22050];
}"""
# Notes each text that is drawn on a sign, with the size of its letters and where it is put.
WATCH_PEN = """() => {
    const { fillText } = CanvasRenderingContext2D.prototype;
    window.written = [];
    CanvasRenderingContext2D.prototype.fillText = function (text, x, y) {
        const { a, d } = this.getTransform();
        written.push({ text, x, direction: this.direction, size: [this.font, a, d].join() });
        fillText.call(this, text, x, y);
    };
}"""


@pytest.fixture
async def play(browser, lab, api, embedding_url):
    """Opens the page. It must end with a clean console."""
    pages = []

    async def play(query="", touch=False, **options):
        lab.join("Ada").teleport(yaw=180)
        options.setdefault("viewport", {"width": 640, "height": 480})
        pages.append(await open_page(browser, f"{embedding_url}?{query}", touch, **options))
        await world_ready(pages[-1])
        return pages[-1]

    await api.ask(*DESK)
    yield play
    assert [problem for page in pages for problem in page.errors + page.foreign] == []


async def test_a_desk_lever_flips_from_itself_its_block_and_its_sign(lab, api, play):
    lab.swords = True
    page = await play()
    for pos, data in [(LEVER, 13), (DESK_SIGN, 5), (DESK_BLOCK, 13)]:
        await click_block(page, pos)
        await wait_for(page, f"craftlab.block(...{list(LEVER)})[1] === {data}")
        await page.locator(".lab-label", has_text="LEVER 0").wait_for()
    [hits] = await api.ask("events.block.hits()")
    assert [hit.split(",")[:3] for hit in hits.split("|")] == [["0", "1", "-5"]] * 3


async def test_a_tall_boards_lines_are_one_size_and_a_phone_shows_them_all(lab, api, play):
    page = await play(**PHONE)
    await page.evaluate(WATCH_PEN)
    lines = ["Hi", "well\u201a well", *(f"line {n}" for n in range(13)), "WWWWWWWWWWWWWWW"]
    await api.ask(*board(2, -6, lines))
    await click_block(page, (2, 2, -6), touch=True)
    card = page.locator(".lab-card")
    await card.wait_for()
    shown = [line.replace("\u201a", ",") for line in lines]
    assert await card.locator("p").all_inner_texts() == shown
    box = await card.bounding_box()
    assert box["x"] + box["width"] <= 390 and box["y"] + box["height"] <= 230
    assert await card.evaluate("(card) => parseFloat(getComputedStyle(card).fontSize)") > 11
    written = await page.evaluate("written")
    assert [each["text"] for each in written] == shown
    assert len({each["size"] for each in written}) == 1


async def test_a_tap_on_an_open_card_closes_it_and_flips_nothing_behind_it(lab, api, play):
    await api.ask(*board(0, -6, ["A line of text"] * 12))
    page = await play(**PHONE)
    await click_block(page, (0, 2, -6), touch=True)
    await page.locator(".lab-card").wait_for()
    await click_block(page, LEVER, touch=True)
    await page.locator(".lab-card").wait_for(state="hidden")
    await ticks(lab)
    assert lab.world.get(LEVER) == (69, 5)


async def test_arabic_runs_from_the_right_and_its_numbers_from_the_left(api, play):
    page = await play()
    await page.evaluate(WATCH_PEN)
    await api.ask(*board(2, -6, ["§4خطأ §1-7.5", "2 × 4 = 8", "误差", " "]))
    await point_at(page, (2, 2, -6))
    await page.locator(".lab-card").wait_for()
    lines = page.locator(".lab-card p")
    from_the_left = await lines.evaluate_all("""(lines) => lines.map((p) => {
        const letters = [...p.children].flatMap(({ firstChild: node }) =>
            [...node.data].map((letter, at) => {
                const range = new Range();
                range.setStart(node, at);
                range.setEnd(node, at + 1);
                return [letter, range.getBoundingClientRect()];
            }));
        const seen = letters.filter(([, box]) => box.width).sort((a, b) => a[1].x - b[1].x);
        return seen.map(([letter]) => letter).join("");
    })""")
    assert from_the_left == ["-7.5 " + "خطأ"[::-1], "2 × 4 = 8", "误差"]
    number, word, *_ = await page.evaluate("written")
    assert "-7.5" in number["text"] and number["x"] < word["x"]
    assert word["direction"] == "rtl"


async def test_a_sign_keeps_the_same_sums_together_as_a_page_does(plain, embedding_url):
    page = await open_page(plain, f"{embedding_url}lab/static/lab.css")
    for line in [
        "الوزن = 0.5 - 0.05 × (-36) = 2.3",
        "الوزن 6. 4 × 6 = 24.",
        "(الوزن -1.5)، متأكد 75%",
        "الاحتمال 1 ÷ (1 + e^(-1)) ≈ 0.7311",
        "شغّل golem play على http://192.168.1.5:8000",
        "مرحبا يا Anne-Zoë!",
    ]:
        read = "(line) => import('/lab/static/text.js').then((text) => text.oneLine([line]))"
        on_a_sign = re.findall("\u200e(.*?)\u200e", await page.evaluate(read, line))
        on_a_page = re.findall("\u2066(.*?)\u2069", with_sums_marked(line).replace("\u00a0", " "))
        assert [part for part in on_a_sign if not part.isalnum()] == on_a_page


async def test_a_very_short_frame_does_not_sink_a_player_who_stands_still(plain, embedding_url):
    page = await open_page(plain, f"{embedding_url}lab/static/lab.css")
    height = await page.evaluate("""async () => {
        const { Body } = await import("/lab/static/body.js");
        const { World } = await import("/lab/static/world.js");
        const body = new Body(new World());
        for (const seconds of [0.016, 0.001]) body.step({ ahead: 0, aside: 0 }, seconds);
        return body.pos[1];
    }""")
    assert height == 0


async def test_marks_stand_over_their_blocks_and_bob_without_a_new_frame(lab, play):
    page = await play()
    await page.evaluate("world.mark([[0, 1, -5], [3, 1, -5]])")
    await page.locator(".lab-bob").nth(1).wait_for()
    for mark, x in zip(await page.locator(".lab-bob").all(), (0.5, 3.5), strict=True):
        box, knob = (
            await mark.bounding_box(),
            await page.evaluate(f"craftlab.project({x},1.7,-4.5)"),
        )
        assert box["x"] + box["width"] / 2 == pytest.approx(knob["x"], abs=2)
        assert knob["y"] - box["height"] < box["y"] + box["height"] <= knob["y"]
    await frames(page, 30)
    drawn = await page.evaluate("craftlab.stats.frames")
    await page.evaluate("world.mark([[0, 1, -5], [3, 1, -5]])")
    await frames(page, 30)
    assert await page.evaluate("[craftlab.stats.frames, document.getAnimations().length]") == [
        drawn,
        2,
    ]
    lab.players["Ada"].teleport(yaw=0)
    await wait_for(page, "document.querySelector('.lab-bob').getBoundingClientRect().x > 550")
    await page.evaluate("world.mark([])")
    assert await page.locator(".lab-bob").count() == 0


@pytest.mark.parametrize(("wish", "moves"), [("reduce", False), ("no-preference", True)])
async def test_with_reduced_motion_no_mark_bobs_and_no_confetti_falls(play, wish, moves):
    page = await play(reduced_motion=wish)
    await page.evaluate("world.mark([[0, 1, -5]])")
    await frames(page, 30)
    drawn = await page.evaluate("world.play('win'), craftlab.stats.frames")
    await frames(page)
    assert (await page.evaluate("craftlab.stats.frames") > drawn) == moves
    assert await page.evaluate("document.getAnimations().some((a) => a.animationName)") == moves


async def test_each_sound_is_short_and_clear_on_a_page_with_no_world(plain, embedding_url):
    page = await open_page(plain, f"{embedding_url}lab/static/lab.css")
    assert {"on", "jump", "win"} < set(SOUNDS)
    for name in SOUNDS:
        loudest, seconds = await page.evaluate(RECORD, name)
        assert 0.04 < loudest < 0.6 and 0.015 < seconds < 1.3, name


async def test_a_moving_figure_is_silent_and_costs_nothing_behind_the_player(lab, api, play):
    async def walk_figure(z):
        for x in range(2, 8):
            lamp = [f"world.setBlock({x},1,{z},152)", f"world.setBlock({x},2,{z},124)"]
            await api.ask(f"world.setBlocks({x - 1},0,{z},{x - 1},2,{z},0)", *lamp)
            await wait_for(page, f"craftlab.block({x}, 2, {z})[0] === 124")

    await api.ask("world.setBlock(9,0,-18,1)", "world.setBlock(9,0,40,1)")
    page = await play()
    await walk_figure(-18)
    await frames(page)
    before = await page.evaluate("({ ...craftlab.stats })")
    await walk_figure(40)
    assert await page.evaluate("[craftlab.stats, craftlab.heard]") == [before, []]
    lab.players["Ada"].teleport(yaw=0)
    await wait_for(page, f"craftlab.stats.chunksMeshed > {before['chunksMeshed']}")


@pytest.mark.parametrize("text_size", ["100%", "200%"])
async def test_on_a_phone_nothing_covers_the_levers(lab, play, text_size):
    page = await play(**PHONE)
    await page.evaluate(f"document.documentElement.style.fontSize = '{text_size}'")
    lab.broadcast("A very long line of chat. " * 9)
    await page.get_by_text("A very long").wait_for()
    top = await page.evaluate("craftlab.project(0, 1.75, -4.75).y")
    desk = {"x": 0, "y": top, "width": 390, "height": 230}
    for part in await page.locator(".lab-stick, .lab-log, .lab-view button").all():
        assert not overlap(await part.bounding_box(), desk), await part.get_attribute("class")
    assert await accessibility_faults(page) == []


async def test_a_tap_on_the_joystick_never_flips_the_lever_beneath_it(lab, play):
    page = await play(**PHONE)
    lab.players["Ada"].teleport(pitch=28)
    await wait_for(page, "craftlab.player.pitch === 28")
    knob = await page.evaluate("craftlab.project(-3.5, 1.4, -4.5)")
    under_finger = "({ x, y }) => !!document.elementFromPoint(x, y).closest('.lab-stick')"
    assert await page.evaluate(under_finger, knob)
    await page.touchscreen.tap(**knob)
    await click_block(page, LEVER, touch=True)
    await until(lambda: lab.world.get(LEVER)[1] & 8)
    assert [pos for pos in DESK_LEVERS if lab.world.get(pos)[1] & 8] == [LEVER]


async def test_only_typing_stops_the_keys_from_walking(lab, play):
    page, player = await play(), lab.players["Ada"]
    for field in ("Name", "Note"):
        await page.get_by_label(field).press_sequentially("sad", delay=50)
        assert await page.get_by_label(field).input_value() == "sad"
    await page.get_by_label("Story").click()
    await page.keyboard.press("ArrowDown")
    assert await page.get_by_label("Maths").is_checked()
    await frames(page)
    assert await page.evaluate("craftlab.player.pos") == [0.5, 0, 0.5]
    for control in (page.get_by_label("Story"), page.get_by_role("button", name="Press")):
        await control.click()
        goal = player.pos[2] + 2
        await page.keyboard.down("s")
        await wait_for(page, f"craftlab.player.z > {goal}")
        await page.keyboard.up("s")


async def test_a_click_on_a_lever_out_of_reach_says_to_walk_closer(lab, play):
    page = await play()
    lab.players["Ada"].teleport((0.5, 0, 9))
    await wait_for(page, "craftlab.player.z === 9")
    await click_block(page, LEVER)
    await page.get_by_role("log").get_by_text("Walk closer.").wait_for()
    assert await page.evaluate("craftlab.heard") == ["no"]
