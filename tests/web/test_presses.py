"""Nothing typed or pressed goes astray."""

import asyncio

import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from markupsafe import escape

from golem_mod.classroom import moves, playing
from golem_mod.classroom.notes import merge
from golem_mod.web.live import LONGEST_MESSAGE
from golem_mod.words import ENGLISH
from tests.children import Obedient
from tests.craftlab.client import Api, Visitor, until
from tests.harness import play


async def steps(game):
    return [station["step"] for station in await game.status()]


async def test_each_device_acts_on_its_own_station_and_a_stranger_on_none(game, join):
    _, ben = await join("Ada"), await join("Ben")
    await ben.press("step", station=1)
    for path in ("/act", "/data", "/form/x", "/write/first-gradient/learned", "/friend", "/stay"):
        assert (await game.post(path, action="step"))[0] == 403
    assert (await game.get("/notebook"))[0] == 403
    assert await steps(game) == [0, 1, 0]


async def test_a_visitors_click_does_nothing_while_the_owners_beside_them_counts(game, join):
    ada, ben = [await Visitor.open((await join(name)).http, game.url) for name in ("Ada", "Ben")]
    await until(lambda: ada.teleports and ben.teleports)
    station = await game.station(players=["Ada"])
    api = await Api.open(game.api_port)
    await api.ask("entity.setPos({},{},{},{})".format(ben.id, *ada.pos))
    await until(lambda: ben.pos == ada.pos)
    for visitor, lever in ((ada, "step"), (ben, "reset"), (ada, "step")):
        await visitor.use(station["controls"][lever])
    await game.station(flips=2)
    assert await steps(game) == [2, 0, 0]
    api.close()
    await asyncio.gather(ada.close(), ben.close())


@pytest.mark.parametrize("end", ["the house button", "time"])
async def test_a_visitor_is_told_why_and_then_has_their_golems_answer_back(
    game, join, monkeypatch, end
):
    _, ben = await join("Ada"), await join("Ben")
    visitor, api = await Visitor.open(ben.http, game.url), await Api.open(game.api_port)
    await until(lambda: visitor.teleports)
    await ben.press("reset")
    x, y, z = lever = (await game.station(settled=True))["controls"]["step"]
    await api.ask(f"entity.setPos({visitor.id},{x},{y},{z + 3})")
    await until(lambda: visitor.pos[0] == x)
    async with ben.http.ws_connect(f"{game.url}/live") as socket:

        async def golem_says(key):
            while escape(ENGLISH(key)) not in (await socket.receive_json()).get("answer", ""):
                pass

        await golem_says("course.say.reset")
        monkeypatch.setattr(playing, "NOTICE_SECONDS", 2 if end == "time" else 1000)
        await visitor.use(lever)
        await golem_says("course.say.not-yours")
        if end == "the house button":
            await ben.press("home")
        await golem_says("course.say.reset")
    api.close()
    await visitor.close()


async def test_no_public_page_holds_a_code_or_a_secret(game, join):
    code = (await join("Ada")).code
    ben = await join("Ben")
    visitor = await Visitor.open(ben.http, game.url)
    await until(lambda: "STATION 1" in str(visitor.messages))
    for path in ("/", "/join", "/api/status", "/projector", "/projector?station=1", "/notebook"):
        page = (await ben.open(path)).page
        assert code not in page and page.count('class="secret"') == (path == "/")
    assert code not in str(visitor.messages)
    await visitor.close()


async def test_a_press_that_is_sent_again_counts_once(game, join):
    ada = await join("Ada")
    for _ in range(2):
        await ada.press("step", once="a-1")
    await ada.press("step", once="a-2")
    assert (await game.station())["step"] == 2


async def refusal_of(socket, **press):
    await socket.send_json(press)
    while "refusal" not in (message := await socket.receive_json()):
        pass
    return message["refusal"]


@pytest.fixture(params=[99, -1], ids=["light load", "heavy load"])
def any_load(request, monkeypatch):
    monkeypatch.setattr(moves, "LIGHT_LOAD", request.param)


async def test_a_press_over_the_live_socket_has_the_same_checks(game, join, any_load):
    ada, ben = await join("Ada"), await join("Ben")
    async with ada.http.ws_connect(f"{game.url}/live") as socket:
        for press in ({"once": "1"}, {"once": "1"}, {"lesson": "two-knobs"}, {"once": "2"}):
            await socket.send_json({"action": "step", **press})
        moved = await refusal_of(socket, action="step", team=ben.team)
        assert moved == (await ada.press("step", team=ben.team))[1]
        assert await steps(game) == [2, 0, 0]
        await ada.post("/leave")
        await socket.send_json({"action": "step"})
        async for _ in socket:
            pass
    assert await steps(game) == [2, 0, 0]


async def test_a_flood_of_live_presses_is_refused(game, join, any_load):
    async with (await join("Ada")).http.ws_connect(f"{game.url}/live") as socket:
        for _ in range(500):
            await socket.send_json({"action": "reset"})
        assert await refusal_of(socket, action="reset") == ENGLISH("panel.slow-down")
    assert (await game.station())["flips"] < 400


async def test_a_press_counts_although_its_page_closes_at_once(game, join, any_load):
    async with (await join("Ada")).http.ws_connect(f"{game.url}/live") as socket:
        await socket.send_json({"action": "step"})
    assert (await game.station(step=1))["flips"] == 1


async def test_the_panel_works_while_the_server_is_away(world, any_load):
    async with play(world.port) as game, game.http.ws_connect(f"{game.url}/live") as socket:
        await world.close()
        while not (await socket.receive_json()).get("trouble"):
            pass
        await socket.send_json({"open": "two-knobs"})
        while "heading" not in (parts := await socket.receive_json()):
            pass
        assert 'data-lesson="two-knobs"' in parts["heading"]


@pytest.mark.parametrize(
    "text",
    [
        "action=step",
        '{"action":["step"]}',
        "[" * 999,
        f'{{"action":"step"{" " * LONGEST_MESSAGE}}}',
    ],
    ids=["not JSON", "not text", "nested", "long"],
)
async def test_what_no_page_would_send_ends_the_live_socket(game, join, text):
    async with (await join("Ada")).http.ws_connect(f"{game.url}/live") as socket:
        await socket.send_str(text)
        async for _ in socket:
            pass
    assert (await game.station())["flips"] == 0


async def test_two_team_mates_who_both_press_next_lesson_skip_none(game, join):
    ada = await join("Ada")
    for each in (ada, await join("Ben", ada.code)):
        await each.press("lesson+", lesson="first-gradient")
    assert (await game.station())["lesson"] == "learning-rate"


async def test_what_was_meant_for_another_team_or_class_is_refused(game, join, device):
    ada, ben = await join("Ada"), await join("Ben")
    await ben.write("Ben's")
    await game.teach("move", pupil=(await device(game).open("/join")).names["Ada"], value=ben.team)
    assert (await ada.write("astray", team=ada.team))[0] == 403
    assert (await ada.press("step", team=ada.team))[0] == 403
    assert "astray" not in await ben.notebook() and await steps(game) == [0, 0, 0]
    await game.teach("new-class", value="Year 5")
    old_team = ben.team
    await ben.join("Ben")
    assert (await ben.write("astray", team=old_team))[0] == 403


async def test_a_note_stays_text_and_has_a_limit(join):
    ada = await join("Ada")
    await ada.write("<script>{weight}</script>")
    assert (await ada.write("x" * 1001))[0] == 400
    page = await ada.notebook()
    assert "&lt;script&gt;{weight}" in page and "<script>" not in page


@given(st.text("ab ", max_size=12), st.data())
def test_merging_keeps_what_each_of_two_has_typed(base, data):
    def typed(letter):
        start = data.draw(st.integers(0, len(base)))
        end = data.draw(st.integers(start, len(base)))
        return base[:start] + letter * 3 + base[end:]

    theirs, mine = typed("X"), typed("Y")
    merged = merge(base, theirs, mine)
    assert "XXX" in merged and "YYY" in merged and len(merged) <= len(base) + 6
    assert merge(base, base, mine) == merge(base, mine, mine) == merge(base, mine, base) == mine


PATHS = ("/act", "/join", "/api/show", "/write/golem-eye/learned", "/write/x/y", "/language")
FIELDS = "action open run pupil secret nickname code first second x y text base language"
BODIES = (
    st.binary()
    | st.dictionaries(
        st.sampled_from(FIELDS.split()), st.text() | st.sampled_from(["pad 0", "nan"])
    )
    | st.sampled_from(['{"weights":[1e999]}', '{"weights":[1e300]}', "[" * 9999, "&" * 9999])
)


@pytest.mark.parametrize("stations", [1, 2])
@settings(max_examples=2)
@given(st.lists(st.tuples(st.sampled_from(PATHS), BODIES), min_size=60))
async def test_no_request_breaks_the_game(stations, requests):
    async with play(stations=stations) as game:
        await game.post("/join", nickname="Ada")
        for path, body in requests:
            async with game.http.post(game.url + path, data=body) as reply:
                assert reply.status < 500
        assert await game.status()


async def test_32_players_finish_lesson_one_at_once_across_a_restart(quick, device):
    async def work(game, stars):
        visitors = [await Visitor.open(each.http, game.url) for each in devices]
        await until(lambda: all(visitor.teleports for visitor in visitors))
        children = [Obedient(seed) for seed in range(32)]
        while any(each["stars"] < stars for each in await game.status()):
            stations = await game.all(running=[False] * 32, building=[False] * 32)
            await asyncio.sleep(0.11)  # a player may use ten levers a second
            for visitor, child, station in zip(visitors, children, stations, strict=True):
                if station["stars"] < stars:
                    await visitor.use(station["controls"][child.pick(station["asked"], ())])
            await game.all(flips=[each["flips"] + (each["stars"] < stars) for each in stations])
        await asyncio.gather(*(visitor.close() for visitor in visitors))

    async with play(stations=32) as game:
        devices = [await device(game).join(f"Pupil {number}") for number in range(32)]
        await work(game, stars=1)
    async with play(stations=32) as game:
        await game.all(stars=[1] * 32)
        await work(game, stars=3)
        players = [station["players"] for station in await game.status()]
        assert players == [[f"Pupil {number}"] for number in range(32)]
