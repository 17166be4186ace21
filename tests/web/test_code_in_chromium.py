"""The Code tab, with real Brython in a real worker."""

import asyncio
import re
from pathlib import Path

import pytest
from aiohttp import web
from msgspec import structs

from golem_mod import lessons
from golem_mod.lessons import challenges
from golem_mod.rate import Rate
from golem_mod.web import limits, programs
from tests.browser import accessibility_faults, open_page, wait_for
from tests.coding import BOX, ending, open_code, output, run, start
from tests.harness import play
from tests.words.invented import CODE, english_in, made_up

__all__ = ["made_up"]

GOLEM = "from golem_mod import Golem\ngolem = Golem(pause=0)\n"
FOR_EVER = GOLEM + "while True:\n    golem.show(3)\n"


async def in_cpython(source):
    lines = []
    await asyncio.to_thread(exec, source, {"print": lambda *words: lines.append(words)})
    return [word for line in lines for word in line[1:]]


async def go_to(game, page, name):
    await game.post("/act", open=name)
    await page.locator(f"#programs-{name}").wait_for()


async def joined(browser, game, device):
    """A browser that is signed in as this device is."""
    await device.post("/remembered")
    page = await open_page(browser, game.url)
    cookies = [{"name": c.key, "value": c.value, "url": game.url} for c in device.http.cookie_jar]
    await page.context.add_cookies(cookies)
    await page.goto(game.url)
    await open_code(page)
    return page


async def holds(page, text):
    await wait_for(page, f"document.querySelector('#sources textarea').value.includes({text!r})")


async def is_showing(page):
    await wait_for(page, "document.getElementById('progress').textContent.includes('Step')")


async def test_every_lessons_program_gives_the_same_numbers_as_in_cpython(plain):
    async with play() as game:
        page = await open_page(plain, game.url)
        for name in lessons.names():
            await open_code(page)
            await go_to(game, page, name)
            for answer in ("yes", "no", "no", "yes", "no"):  # where a lesson asks for its data
                await game.post("/act", action=answer)
            await wait_for(
                page, "!document.querySelector('#sources').textContent.includes('made up')"
            )
            source = re.sub("pause=[.0-9]+", "pause=0", await open_code(page))
            source = source.replace("    loss = ", "    if step % 10 == 9: loss = ")  # to be quick
            assert await run(page, source) == "Finished."
            lines = (await output(page)).splitlines()
            printed = [float(word) for line in lines for word in line.split()[1:]]
            weights = (await game.station())["weights"]
            assert printed == pytest.approx(await in_cpython(source), rel=1e-9, abs=1e-12)
            assert weights == pytest.approx((await game.station())["weights"], rel=1e-9, abs=1e-12)
            assert any(weights.values())
        assert page.errors == page.foreign == []


async def test_each_challenge_fails_as_given_and_is_ticked_for_good_when_mended(plain, monkeypatch):
    whole = challenges.code_file
    for module in (challenges, programs):
        monkeypatch.setattr(module, "code_file", lambda each: structs.replace(whole(each), steps=6))
    monkeypatch.setattr(programs, "PAUSES", (0, 0))
    async with play() as game:
        page = await open_page(plain, game.url)
        for lesson in lessons.every():
            await open_code(page)
            await go_to(game, page, lesson.name)
            working = await open_code(page)
            for name, challenge in whole(lesson).challenges.items():
                await open_code(page, name)
                assert (await run(page)).startswith(("Not yet.", "Line")), name
                assert await page.locator(f"#tasks [value={name}] + b").count() == 0
                mended = working.replace("0.05", "0.125") if challenge.within else working
                assert (await run(page, mended)).startswith("Solved!"), name
                await page.locator(f"#tasks [value={name}] + b").wait_for()
            assert await open_code(page) == working
        assert (await game.station())["earned"] == []
    async with play() as game:
        assert (await game.get("/notebook"))[1].count("(solved)") == 24


MISTAKES = {
    "weight = 1\nprint(wieght)": "Line 2: Python does not know “wieght”. Did you mean “weight”?",
    "x = 1\nfor n in range(3)\n    x = n": "Line 2: This line needs a colon",
    "x = [\n  1]\n  y = 2\nz = 3\n": "Line 3: The spaces",
    "if 1:  # a\n    y = ':'\n  z = 3\nq = 1\n": "Line 3: The spaces",
    "print('a)": "Line 1: A quote mark is missing",
    "def f():\n    return 1 / 0\nf()": "Line 2: This divides by zero",
    "input()": "Line 1: input() does not work here",
    "import numpy": "Line 1: There is no module called “numpy”",
    GOLEM + "golem.show([1])": "Line 3: show() takes numbers, and got a list.",
    GOLEM + "golem.show(1, 2)\nprint('on')": "Line 3: In this lesson, show() needs one number.",
}


async def test_a_mistake_points_at_its_line_in_plain_words(plain):
    async with play() as game:
        page = await open_page(plain, game.url)
        await open_code(page)
        for source, words in MISTAKES.items():
            assert (await run(page, source)).startswith(words)
            assert f"{words[5]}►" in await page.text_content("#gutter")
        assert await output(page) == ""
        assert await accessibility_faults(page) == []


async def test_the_tab_and_its_errors_are_in_the_pages_language(made_up, plain):
    async with play() as game:
        page = await open_page(plain, game.url, locale=CODE)
        await open_code(page, "rate")
        for source in ("1 / 0", GOLEM + "golem.show(1e999)", GOLEM + "golem.show(1, 2)", GOLEM):
            assert english_in(await run(page, source)) <= {"inf"}
        assert english_in(await page.locator("#coding").inner_text()) == set()


async def test_python_loads_only_with_the_tab_and_has_no_network(plain):
    heard, asked = [], []

    async def listen(request):
        heard.append(request.path)
        return web.Response(headers={"Access-Control-Allow-Origin": "*"})

    runner = web.ServerRunner(web.Server(listen))
    await runner.setup()
    await web.TCPSite(runner, "127.0.0.1", 0).start()
    ours = f"127.0.0.1:{runner.addresses[0][1]}"
    async with play() as game:
        watch = lambda page: page.on("request", lambda request: asked.append(request.url))  # noqa: E731
        page = await open_page(plain, game.url, before=watch)
        assert [url for url in asked if re.search("python|code|editor", url)] == []
        await open_code(page)
        source = f"""from browser import self as js
for way in (
    "x = new XMLHttpRequest(); x.open('POST', '{game.url}/act', false); x.send('action=step')",
    "x = new XMLHttpRequest(); x.open('GET', 'http://{ours}/request', false); x.send()",
    "importScripts('{game.url}/static/old-browser.js')",
    "importScripts('http://{ours}/script')",
):
    print(js.eval("try {{ var x; " + way + "; 'open' }} catch (error) {{ error.name }}"))
js.eval("fetch('http://{ours}/fetch').catch(() => {{}}); new WebSocket('ws://{ours}/socket')")
"""
        await run(page, source)
        assert (await output(page)).split() == ["NetworkError"] * 4
        await game.http.get(f"http://{ours}/control")
        assert (heard, (await game.station())["flips"]) == (["/control"], 0)
    await runner.cleanup()


async def test_endless_loops_and_floods_of_print_leave_the_page_working(plain):
    async with play() as game:
        page = await open_page(plain, game.url)
        await open_code(page)
        await start(page, "print('in')\nwhile True:\n    pass")
        await wait_for(page, "document.getElementById('output').textContent")
        busy = page.workers[0]
        async with busy.expect_event("close"):
            await page.click("#stop")
        assert await page.text_content("#ending") == "Stopped."
        for source in ("while True:\n    print('hi')", "while True:\n    print('x' * 10**6)"):
            assert "too much" in await run(page, source)
            assert 0 < len(await output(page)) <= 10_000
        await start(page, FOR_EVER)
        await is_showing(page)
        await page.click("#stop")
        assert await run(page, GOLEM + "print(golem.show(4))") == "Finished."
        assert (await output(page), (await game.station())["step"]) == ("4.0\n", 0)


async def test_a_run_obeys_the_teacher_the_team_and_the_link(plain, game, join):
    ada, ben = await join("Ada"), await join("Ben")
    page = await joined(plain, game, ada)
    await game.teach("lock", value="on")  # which locks the lever, and not a pupil's own loop

    async def interrupted(doing):
        await start(page, FOR_EVER)
        await is_showing(page)
        await doing
        return await ending(page)

    assert "paused the class" in await interrupted(game.teach("pause", value="on"))
    await game.teach("pause", value="off")
    assert "Something else moved the golem" in await interrupted(ada.press("weight+"))
    assert (await game.station())["weights"] == {"weight": 1}
    assert "out of reach" in await interrupted(page.route("**/show", lambda route: route.abort()))
    await page.unroute("**/show")
    assert "another lesson" in await interrupted(ada.post("/act", open="learning-rate"))
    assert (await game.station())["weights"] == {"weight": 0.5}
    await page.locator("#code-learning-rate-own").wait_for()  # the run may end before this comes
    await start(page, FOR_EVER)
    await is_showing(page)
    await wait_for(page, "document.querySelector('#sources textarea').defaultValue.includes('3)')")
    await game.teach("move", pupil=(await ben.open("/join")).names["Ada"], value=await team(ben))
    await page.locator("body[data-tab=story]").wait_for()
    assert (await game.station(2))["weights"] == {"weight": 0.5}


async def team(device):
    return (await device.open()).team


async def test_a_run_that_meets_the_rate_limit_waits_and_loses_no_step(plain, monkeypatch):
    monkeypatch.setattr(limits, "Rate", lambda *_: Rate(8, 2))
    async with play() as game:
        page = await open_page(plain, game.url)
        await open_code(page)
        assert await run(page, GOLEM + "for n in range(10):\n    golem.show(n)") == "Finished."
        assert any("429" in error for error in page.errors)
        assert (await game.station())["step"] == 9


async def test_the_editor_keeps_indentation_makes_quotes_plain_and_lets_the_keyboard_out(plain):
    async with play() as game:
        page = await open_page(plain, game.url)
        await open_code(page)
        box, keys = page.locator(BOX), page.keyboard
        await box.fill("")
        await keys.type("for n in [1]:  # loop\nx = 3\u00a0\u2013 1\nprint(“x”, x)\n")
        await keys.press("Backspace")
        await keys.insert_text("pass")
        for key in ("Home", "Tab", "Shift+Tab"):
            await keys.press(key)
        typed = 'for n in [1]:  # loop\n    x = 3 - 1\n    print("x", x)\npass'
        assert await box.input_value() == typed
        assert (await page.text_content("#gutter")).split() == ["1", "2", "3", "4"]
        await keys.press("Control+Enter")
        assert (await ending(page), await output(page)) == ("Finished.", "x 2\n")
        for key in ("Escape", "Tab", "Shift+Tab", "Tab"):
            await keys.press(key)
        assert await page.evaluate("document.activeElement.id") == "run"
        await page.evaluate("""() => {
            const box = document.querySelector("#sources textarea");
            box.value = "print(“a”, 'it\u2019s')";
            box.dispatchEvent(new InputEvent("input", { bubbles: true }));
        }""")
        assert await box.input_value() == "print(\"a\", 'it\u2019s')"


async def test_team_mates_share_their_code_and_can_go_back_and_forth(plain, game, join):
    ada = await join("Ada")
    pages = [await joined(plain, game, each) for each in (ada, await join("Ben", ada.code))]
    first, second = pages
    original = await open_code(first)
    await asyncio.gather(
        first.locator(BOX).fill(original.replace("0.05", "0.1")),
        second.locator(BOX).fill(f"{original}# <b>{ada.code}\n"),
    )
    both = original.replace("0.05", "0.1") + f"# <b>{ada.code}\n"
    for page in pages:
        await holds(page, both)
    printed = await game.teacher_sees("/1/notebooks")
    assert "rate = 0.1" in printed and "# &lt;b&gt;***" in printed and ada.code not in printed

    await first.click("#original")
    await holds(second, "0.05")
    await ada.press("pit")
    target = re.search("target = .*", original)[0]
    await wait_for(
        second, f"!document.querySelector('#sources textarea').value.includes({target!r})"
    )
    await second.reload()
    await open_code(second)
    await second.click("#bring-back")
    await holds(first, both)

    await first.locator(BOX).fill(original.replace("0.5)", "0)"))
    async with first.expect_download() as download:
        await first.click("#download")
    source = Path(await (await download.value).path()).read_text("utf-8")
    address = re.search(r'Golem\("(.*?)", code="\?+"', source)[1]
    assert ada.code not in source and address.endswith(game.url.rpartition(":")[2])
    source = source.replace("Golem(pause", f'Golem("{game.url}", code="{ada.code}", pause')
    await in_cpython(source)
    assert (await game.station())["step"] == 20
