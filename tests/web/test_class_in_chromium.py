"""Several pupils at once, each in a browser of their own, and their teacher."""

import asyncio
from contextlib import suppress

import pytest
from playwright.async_api import expect

from tests.browser import (
    accessibility_faults,
    click_block,
    open_page,
    wait_for,
    world_ready,
)
from tests.craftlab.client import Api, until
from tests.harness import play

SMALL = {"width": 900, "height": 500}


async def newcomer(browser, url, name, code=""):
    page = await open_page(browser, url, viewport=SMALL)
    page.on("dialog", lambda dialog: dialog.accept())
    await page.fill("[name=nickname]", name)
    if code:
        await page.get_by_text("Share a golem with a friend").click()
        await page.fill("[name=code]", code)
    await page.get_by_role("button", name="Play").click()
    await page.locator("#welcome[open]").wait_for()
    page.secret = await page.locator("#welcome .secret li").all_inner_texts()
    await page.get_by_text("I will remember").click()
    return page


async def code_of(page):
    return await page.locator("#code").text_content()


async def teacher(browser, game, tab="stations"):
    page = await open_page(browser, f"{game.url}/teacher?key={game.key}")
    page.on("dialog", lambda dialog: dialog.accept())
    assert "key" not in page.url
    await page.click(f'a[href="/teacher?tab={tab}"]')
    return page


async def note_box(page):
    await page.get_by_label("Notebook").check()
    await page.get_by_label("I learned").wait_for()
    return page.get_by_label("I learned")


async def reads(page, text):
    await wait_for(page, f"document.getElementById('text-learned').value === {text!r}", 10)


async def test_a_pupil_signs_in_with_four_taps_or_is_let_in_with_one(game, plain):
    ada = await newcomer(plain, game.url, "Ada")
    tablet = await open_page(plain, game.url, touch=True)
    assert await accessibility_faults(tablet) == []
    await tablet.get_by_role("link", name="Ada").tap()
    await tablet.locator("#secret").wait_for()
    assert await accessibility_faults(tablet) == []
    for picture in ada.secret:
        await tablet.get_by_role("button", name=picture, exact=True).tap()
    assert await code_of(tablet) == await code_of(ada)

    phone, desk = await open_page(plain, game.url), await teacher(plain, game)
    await phone.get_by_role("link", name="Ada").click()
    await phone.get_by_text("I forgot").click()
    picture = await phone.locator(".knock").inner_text()
    await desk.locator(".call", has_text=picture).get_by_text("Let in").click()
    await phone.locator("#welcome[open]").wait_for()
    assert await phone.locator("#welcome .secret li").all_inner_texts() == ada.secret


async def test_two_at_one_console_and_only_the_owners_click_counts(game, browser):
    ada, ben = [await newcomer(browser, game.url, name) for name in ("Ada", "Ben")]
    station = await game.station(players=["Ada"])
    await game.station(2, players=["Ben"])
    x, y, z = station["origin"]
    await world_ready(ben)
    await wait_for(ben, f"craftlab.player.pos[1] > {y + 0.5}")
    api = await Api.open(game.api_port)
    await api.ask(f"entity.setPos({await ben.evaluate('craftlab.player.id')},{x + 2},{y},{z + 1})")
    await wait_for(ben, f"Math.abs(craftlab.player.pos[2] - {z + 1}) < 0.5")
    await click_block(ada, station["controls"]["step"])
    await game.station(step=1)
    await click_block(ben, station["controls"]["reset"])
    await ben.get_by_text("another team's").wait_for()
    await click_block(ada, station["controls"]["step"])
    assert (await game.station(flips=2))["step"] == 2
    api.close()


async def test_two_team_mates_in_one_note_see_and_keep_each_others_words(game, plain):
    ada = await newcomer(plain, game.url, "Ada")
    ben = await newcomer(plain, game.url, "Ben", await code_of(ada))
    hers, his = await note_box(ada), await note_box(ben)
    await hers.press_sequentially("One.")
    await reads(ben, "One.")
    await his.press("End")
    await his.press_sequentially(" Two.")
    await reads(ada, "One. Two.")
    await hers.press("Home")
    await asyncio.gather(
        hers.press_sequentially("Start here. ", delay=70),
        his.press_sequentially(" The end.", delay=90),
    )
    for page in (ada, ben):
        await reads(page, "Start here. One. Two. The end.")


async def test_a_pupil_who_is_moved_while_typing_changes_nothing_there(game, plain, join):
    ada, ben = await newcomer(plain, game.url, "Ada"), await join("Ben")
    await ben.write("Ben's note")
    box = await note_box(ada)
    await box.press_sequentially("astray ")
    typing = asyncio.create_task(box.press_sequentially("astray " * 5, delay=50))
    await game.teach(
        "move", pupil=(await ben.open("/join")).names["Ada"], value=(await ben.open()).team
    )
    await typing
    assert "astray" in await ada.locator("#unsaved[open] pre").inner_text()
    await ada.get_by_role("link", name="Go to the game").click()
    await note_box(ada)
    await reads(ada, "Ben's note")


class Cable:
    """Stands between a browser and the game."""

    def __init__(self, port):
        self.port, self.is_silent, self.cuts = port, False, 0
        self.carries_sockets = True

    async def serve(self, reader, writer):
        answers, server = await asyncio.open_connection("127.0.0.1", self.port)
        pressed, is_socket = [], False

        async def carry(source, target, is_reply):
            nonlocal is_socket
            with suppress(OSError):
                while data := await source.read(2**16):
                    is_socket |= b"GET /live" in data
                    if is_socket and not self.carries_sockets:
                        break
                    if is_reply and pressed and self.cuts:
                        self.cuts -= 1
                        break
                    pressed[:] = [True] if b"POST /act" in data else [] if is_reply else pressed
                    if not self.is_silent:
                        target.write(data)
            target.transport.abort()

        await asyncio.gather(carry(reader, server, False), carry(answers, writer, True))


@pytest.fixture
async def cabled(plain):
    async with play() as game:
        cable = Cable(int(game.url.rpartition(":")[2]))
        async with await asyncio.start_server(cable.serve, "127.0.0.1", 0) as server:
            port = server.sockets[0].getsockname()[1]
            page = await open_page(plain, f"http://127.0.0.1:{port}", viewport=SMALL)
            await page.locator("#flat svg").first.wait_for()
            yield game, cable, page
            await page.context.close()


async def test_a_press_needs_no_request_and_a_refusal_is_shown_until_the_next(cabled):
    game, _, page = cabled
    requests = []
    page.on("request", lambda request: requests.append(request.url))
    await page.click("#open-map")
    await page.locator("#open-two-knobs").evaluate("button => button.value = 'nowhere'")
    await page.click("#open-two-knobs")
    await page.locator("#problem").get_by_text("nowhere").wait_for()
    await page.click("#lever-step")
    await game.station(step=1)
    assert await page.inner_text("#problem") == ""
    assert not [url for url in requests if url.endswith("/act")]


async def test_without_its_socket_a_press_is_posted_and_counts_once_if_its_reply_is_lost(cabled):
    game, cable, page = cabled
    cable.cuts, cable.carries_sockets = 1, False
    await page.locator("#offline").wait_for()
    async with page.expect_request_finished(lambda request: request.url.endswith("/act")):
        await page.click("#lever-step")
    assert cable.cuts == 0 and (await game.station())["step"] == 1


async def test_a_silent_link_is_told_in_view_and_what_was_typed_meanwhile_is_kept(cabled):
    game, cable, page = cabled
    box = await note_box(page)
    cable.is_silent = True
    await box.fill("typed in the dark")
    await page.locator("#offline").wait_for()
    assert 0 <= (await page.locator("#offline").bounding_box())["y"] < 50
    await game.post("/act", action="step")
    cable.is_silent = False
    await page.locator("#offline").wait_for(state="hidden")
    await page.get_by_text("is not finished at step 1").wait_for()
    while "typed in the dark" not in (await game.get("/notebook"))[1]:
        await asyncio.sleep(0.2)


async def test_the_teacher_runs_a_class_from_the_page(game, plain):
    door, desk = await open_page(plain, game.url), await teacher(plain, game, "pupils")
    await desk.get_by_label("Paste names").fill("Ben\nCy\nDev")
    await desk.get_by_role("button", name="Add", exact=True).click()
    await door.get_by_role("link", name="Dev").wait_for()
    ada = await newcomer(plain, game.url, "Ada")
    for name in ("Cy", "Dev"):
        await desk.get_by_label(name, exact=True).check()
    await desk.get_by_text("Remove the ticked pupils").click()
    await door.get_by_role("link", name="Dev").wait_for(state="detached")
    row = desk.locator(".pupil", has=desk.get_by_label("Ben", exact=True))
    await row.get_by_text("Manage").click()
    await row.get_by_role("combobox").select_option(label="Ada")
    await row.get_by_role("button", name="Move to this team").click()
    await wait_for(ada, "document.getElementById('me').textContent.includes('Ben')")
    await row.get_by_role("option", name="Ben, Ada").wait_for(state="attached")

    await desk.get_by_text("Pause everyone").click()
    await ada.get_by_text("Look at your teacher").wait_for()
    await desk.get_by_role("button", name="Carry on").click()
    await desk.get_by_label("Send everyone").select_option("learning-rate")
    await desk.get_by_role("button", name="Send everyone").click()
    await game.all(lesson=["learning-rate"] * 3)

    projector = await open_page(plain, f"{game.url}/projector")
    assert await accessibility_faults(projector) == []
    await projector.get_by_text("Ada").click()
    await projector.get_by_text("How Big a Step?").wait_for()
    for tab in ("stations", "pupils", "understanding", "data", "classes"):
        await desk.click(f'a[href="/teacher?tab={tab}"]')
        assert await accessibility_faults(desk) == [], tab
    await desk.get_by_label("Name of a new class").fill("Year 5")
    await desk.get_by_text("Start a new class").click()
    for page in (door, ada):
        await page.locator("h1", has_text="Year 5").wait_for()
    await desk.set_viewport_size({"width": 390, "height": 664})
    await desk.locator("h1", has_text="Year 5").wait_for()
    assert (await desk.locator("main").bounding_box())["y"] < 664 / 5
    await desk.reload()
    await expect(desk.locator(".tabs [aria-current]")).to_be_in_viewport(ratio=0.9)
    assert desk.errors == projector.errors == []


async def test_a_waiting_pupil_can_join_a_friend(game, plain, join):
    ada, *_ = [await join(name) for name in ("Ada", "Ben", "Cy")]
    dev = await newcomer(plain, game.url, "Dev")
    await dev.get_by_text("Share a golem with a friend").click()
    await dev.get_by_label("Your friend's code").fill(ada.code)
    await dev.get_by_text("Join their team").click()
    assert await code_of(dev) == ada.code and await dev.locator(".secret").count() == 0


async def test_rows_that_were_typed_are_there_to_be_added_to_next_week(plain):
    rows = ["", "", "3 March", "1 cm", "5 March", "2 cm", "8 March", "4 cm", "9 March", "5 cm"]
    for week, typed in enumerate((rows, ["12 March", "7 cm"])):
        async with play(lesson="two-knobs") as game:
            page = await open_page(plain, game.url)
            await page.locator("[data-table]").dispatch_event("click")
            for place, cell in enumerate(typed, week * len(rows)):
                await page.locator(".table-grid input").nth(place).fill(cell)
            await page.get_by_text("Show my dots").click()
            await page.get_by_text(f"{4 + week} rows will be used").wait_for()
            await page.get_by_text("Use this table").click()
            await page.locator(".table-dialog").wait_for(state="detached")


async def test_a_waiting_pupils_golem_appears_by_itself_and_outlasts_a_restart(plain, device):
    async with play(stations=2) as game:
        for name in ("Ada", "Ben"):
            await device(game).join(name)
        page = await newcomer(plain, game.url, "Cy")
        await page.get_by_text("Every station is taken").wait_for()
        assert await accessibility_faults(page) == []
        await game.teach("free", value=2)
        await page.click("#lever-step")
        await game.station(2, step=1)
        port = int(game.url.rpartition(":")[2])
    await page.get_by_text("Looking for the game").wait_for()
    async with play(stations=2, port=port) as game:
        await page.locator("#offline").wait_for(state="hidden")
        await page.click("#lever-step")
        await game.station(2, step=2)


async def test_a_name_that_is_typed_before_the_scripts_have_come_is_kept(plain, game):
    page, held = await open_page(plain, game.url), []
    await page.route("**/join.js", lambda route: held.append(route))
    await page.reload(wait_until="commit")
    await page.fill("[name=nickname]", "Ada")
    await until(lambda: held)
    await held[0].continue_()
    await page.wait_for_load_state()
    assert await page.input_value("[name=nickname]") == "Ada"
