"""Players on the WebSocket: who they are, what they may do, and what they are told."""

import asyncio
import gzip
import json
import random
import re
from base64 import b64decode
from itertools import pairwise

import aiohttp
import pytest

from golem_mod import words
from golem_mod.craftlab import limits
from golem_mod.craftlab.chunks import Changes
from golem_mod.craftlab.feed import Feed
from golem_mod.craftlab.guest import Guest
from golem_mod.craftlab.news import TICKS_BETWEEN_FAR_EDITS, News
from golem_mod.craftlab.site import MODULES, RULES, STATIC
from golem_mod.craftlab.sockets import REPLACED
from tests.craftlab.client import Visitor, tabs_of, ticks, until

LEVER = (0, 0, 2)


def notices(visitor):
    return [notice["key"] for notice in visitor.heard("notice")]


async def test_a_click_flips_a_lever_and_hits_any_other_block(lab, api, visit):
    lab.world.set(LEVER, 69, 5)
    alex = await visit("Alex")
    await alex.use(LEVER)
    await alex.use((1, -1, 1), face=1)
    await until(lambda: lab.connections[0].commands.hits)
    replies = await api.ask("world.getBlockWithData(0,0,2)", "events.block.hits()")
    assert replies == ["69,13", f"1,-1,1,1,{alex.id}"]
    assert lab.world.get((1, -1, 1)) == (2, 0)


async def test_clicks_that_arrive_together_each_last_long_enough_to_be_polled(lab, visit):
    lab.world.set(LEVER, 69, 5)
    alex, seen = await visit("Alex"), [5]
    lab.after_tick.insert(0, lambda: seen.append(lab.world.get(LEVER)[1]))
    for _ in range(5):
        await alex.use(LEVER)
    await until(lambda: sum(before != after for before, after in pairwise(seen)) == 5)
    assert seen[-1] == 13


async def test_with_swords_every_click_on_a_lever_flips_it_at_once_and_names_its_player(lab, api):
    lab.swords = True
    lab.world.set(LEVER, 69, 5)
    alex, sam = Guest(lab, "Alex"), Guest(lab, "Sam")
    for guest, data in [(alex, 13), (alex, 5), (sam, 13)]:
        guest.hear('{"type":"use","pos":[0,0,2],"face":1}')
        assert lab.world.get(LEVER) == (69, data)
    hits = [f"0,0,2,1,{guest.player.id}" for guest in (alex, alex, sam)]
    assert await api.ask("events.block.hits()") == ["|".join(hits)]


async def test_a_lever_out_of_reach_stays_put(lab, visit):
    lab.world.set((0, 0, 14), 69, 5)
    alex = await visit("Alex")
    await alex.use((0, 0, 14))
    assert await until(lambda: notices(alex)) == ["lab.walk-closer"]
    assert lab.world.get((0, 0, 14)) == (69, 5)


async def test_clicking_too_fast_is_refused_without_ending_the_game(visit):
    alex = await visit("Alex")
    for _ in range(6 * limits.USES_PER_SECOND):
        await alex.use((0, -1, 0))
    assert (await until(lambda: notices(alex)))[0] == "lab.too-fast"
    assert not alex.closed


async def test_a_walk_is_believed_and_a_leap_is_undone(lab, visit):
    alex = await visit("Alex")
    await alex.move((2.5, 0, 0.5))
    await alex.move((200, 0, 0.5))
    await until(lambda: alex.teleports)
    assert alex.pos == lab.players["Alex"].pos == (2.5, 0, 0.5)


async def test_a_teleport_wins_over_a_move_that_was_already_on_its_way(lab, api, visit):
    alex = await visit("Alex")
    await api.ask("player.setPos(5,1,5)", "player.setRotation(180)", "player.setPitch(-12)")
    await alex.send("move", teleports=0, pos=(1, 0, 1), yaw=0, pitch=0)
    await until(lambda: alex.teleports == 3)
    await ticks(lab)
    assert (alex.pos, alex.yaw, alex.pitch) == (lab.players["Alex"].pos, 180, -12)
    assert alex.pos == (5, 1, 5)


async def test_chat_reaches_others_without_colour_codes_or_line_breaks(visit):
    alex, sam = await visit("Alex"), await visit("Sam")
    await alex.send("say", text="§hi\n there")
    assert (await until(lambda: sam.heard("chat")))[0]["lines"] == ["<Alex> hi there"]


async def test_chat_can_be_switched_off(lab, visit):
    lab.free_chat = False
    alex = await visit("Alex")
    await alex.send("say", text="hi")
    assert await until(lambda: notices(alex)) == ["lab.chat-is-off"]
    assert (alex.heard("hello")[0]["chat"], list(lab.chat)) == (False, [])


async def test_a_player_who_comes_back_in_time_is_the_same_player(lab, visit):
    before = await visit("Alex")
    await before.move((3, 0, 3))
    await before.close()
    await ticks(lab, 21)
    after = await visit("Alex")
    assert (after.id, after.pos) == (before.id, (3, 0, 3))


async def test_a_player_who_stays_away_leaves(lab, visit, monkeypatch):
    monkeypatch.setattr(limits, "GRACE_SECONDS", 0)
    alex, _ = await visit("Alex"), await visit("Sam")
    await alex.close()
    await until(lambda: "Alex" not in lab.players)
    assert list(lab.players) == ["Sam"]


async def test_a_second_tab_takes_over_from_the_first(lab, visit):
    first, second = await visit("Alex"), await visit("Alex")
    await until(lambda: first.closed)
    await second.move((1, 0, 1))
    await until(lambda: lab.players["Alex"].pos == (1, 0, 1))
    assert (first.close_code, first.id) == (REPLACED, second.id)


@pytest.mark.parametrize("new_name", ["Sam", None])
async def test_a_changed_name_ends_the_old_player_at_once(lab, visit, renamed, new_name):
    alex = await visit("Alex")
    renamed["Alex"] = new_name
    await until(lambda: alex.closed)
    assert lab.players == {}


async def test_a_browser_without_a_name_is_refused(visit, renamed):
    renamed["Alex"] = None
    with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
        await visit("Alex")


async def test_a_full_world_still_lets_its_own_players_back(visit, monkeypatch):
    monkeypatch.setattr(limits, "PLAYERS", 1)
    alex = await visit("Alex")
    with pytest.raises(aiohttp.WSServerHandshakeError, match="503"):
        await visit("Sam")
    assert (await visit("Alex")).id == alex.id


@pytest.mark.parametrize(
    ("frames", "code"),
    [
        (["not json"], aiohttp.WSCloseCode.POLICY_VIOLATION),
        (['{"type":"say","text":""}'] * 400, aiohttp.WSCloseCode.POLICY_VIOLATION),
        (["x" * (limits.MESSAGE_BYTES + 1)], aiohttp.WSCloseCode.MESSAGE_TOO_BIG),
    ],
    ids=["nonsense", "flood", "oversize"],
)
async def test_a_misbehaving_socket_is_closed_while_others_play_on(lab, visit, frames, code):
    alex, sam = await visit("Alex"), await visit("Sam")
    for frame in frames:
        await alex.socket.send_str(frame)
    await until(lambda: alex.closed)
    assert alex.close_code == code
    await sam.move((1, 0, 1))
    await until(lambda: lab.players["Sam"].pos == (1, 0, 1))


async def test_a_browser_that_stops_reading_is_dropped_and_holds_nobody_up(lab, visit):
    class Frozen(Visitor):
        async def _read(self):
            self.pos = "unknown"

    def chatter():
        for _ in range(limits.CHAT_LINES):
            lab.broadcast("界" * 1_000)

    frozen = await visit("Frozen", Frozen)
    sam = await visit("Sam")
    lab.after_tick.append(chatter)
    await until(lambda: "Frozen" not in tabs_of(lab), seconds=60)
    lab.after_tick.remove(chatter)
    lab.broadcast("done")
    await until(lambda: sam.heard("chat")[-1]["lines"][-1] == "done")
    assert not sam.closed
    await frozen.close()


async def test_only_nearby_chunks_and_players_are_sent(lab, visit):
    lab.world.set((3, 0, 3), 41)
    lab.world.set((300, 0, 3), 41)
    lab.join("Far").teleport((300, 0, 0))
    alex = await visit("Alex")
    await until(lambda: alex.heard("loaded") and alex.heard("crowd"))
    lab.world.set((301, 0, 3), 41)
    lab.world.set((4, 0, 3), 41)
    await until(lambda: alex.heard("edits"))
    assert [each["key"] for each in alex.heard("chunk") + alex.heard("edits")] == [[0, 0, 0]] * 2
    assert alex.heard("crowd")[-1]["who"] == [[alex.id, "Alex", True]]
    lab.players["Alex"].teleport((290, 0, 0))
    await until(lambda: len(alex.heard("loaded")) == len(alex.heard("crowd")) == 2)
    assert alex.heard("chunk")[-1]["key"] == [18, 0, 0]


async def test_a_short_run_of_blocks_is_sent_without_its_chunk(api, visit):
    alex = await visit("Alex")
    await api.ask("world.setBlocks(5,0,5,5,7,5,35,14)")
    [edits] = await until(lambda: alex.heard("edits"))
    assert (len(b64decode(edits["blocks"])), alex.heard("chunk")) == (8 * 3, [])


async def test_what_moves_nearby_is_told_every_tick_and_what_moves_far_off_seldom(lab, visit):
    def blink():
        for x in (20, 70):
            lab.world.set((x, 0, 0), 35, lab.ticks % 16)

    alex = await visit("Alex")
    lab.after_tick.insert(0, blink)
    await until(lambda: len(alex.heard("edits")) >= 4 * TICKS_BETWEEN_FAR_EDITS)
    told = [edits["key"][0] for edits in alex.heard("edits")]
    assert told.count(4) == pytest.approx(told.count(1) / TICKS_BETWEEN_FAR_EDITS, abs=1)


def test_a_far_change_is_not_lost_when_the_player_comes_near_before_it_is_told(lab):
    alex, news = lab.join("Alex"), News(lab)
    feed = Feed(news, alex)

    def tick():
        lab.ticks += 1
        news.turn_page()
        lab.world.chunks.changes = Changes()
        return [json.loads(message)["type"] for message in feed.next(keeping_up=True)]

    tick()
    lab.world.set((70, 0, 0), 41)
    assert "edits" not in tick()
    alex.teleport((68, 0, 0))
    assert "edits" in tick()


async def test_thirty_two_moving_players_cost_each_under_a_kilobyte_a_tick(lab, visit):
    visitors = await asyncio.gather(*(visit(f"Player {number}") for number in range(32)))
    watcher, dice = visitors[0], random.Random(1)
    await ticks(lab)

    def wander():
        for player in lab.players.values():
            player.pos = dice.uniform(-10, 10), 0, dice.uniform(-10, 10)

    lab.after_tick.append(wander)
    first_tick, before = lab.ticks, watcher.bytes_received
    await ticks(lab, 20)
    assert len(watcher.heard("poses")[-1]["at"]) == 32
    assert (watcher.bytes_received - before) / (lab.ticks - first_tick) < 1_000


async def test_the_lab_page_knows_a_visitor_by_their_cookie(lab_url):
    async def name(session):
        await (await session.get(lab_url)).read()
        visitor = await Visitor.open(session, lab_url)
        await visitor.close()
        return visitor.name

    one, other = (aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) for _ in "ab")
    async with one, other:
        assert await name(one) == await name(one) != await name(other)


async def test_two_visitors_who_draw_the_same_name_are_two_players(lab, lab_url):
    async def visit(token):
        async with aiohttp.ClientSession(cookies={"craftlab": token}) as session:
            visitor = await Visitor.open(session, lab_url)
            await visitor.close()
            return visitor.name

    alone = await visit("visitor416")
    lab.leave(lab.players[alone])
    first, second = await visit("visitor887"), await visit("visitor416")
    assert alone == first != second
    assert lab.players.keys() == {first, second}
    lab.leave(lab.players[first])
    await visit("a newcomer")
    assert await visit("visitor416") == second


async def test_another_site_cannot_open_the_socket(lab, lab_url):
    async with aiohttp.ClientSession(cookie_jar=aiohttp.CookieJar(unsafe=True)) as session:
        await (await session.get(lab_url)).read()
        with pytest.raises(aiohttp.WSServerHandshakeError, match="403"):
            await session.ws_connect(f"{lab_url}lab/ws", origin="http://other.example")
    assert lab.players == {}


async def test_only_the_views_own_files_are_served(lab_url):
    async with aiohttp.ClientSession() as session:
        script = await session.get(f"{lab_url}lab/static/main.js")
        source = await session.get(f"{lab_url}lab/static/..%2Fsite.py")
        assert (script.content_type, source.status) == ("text/javascript", 404)


async def test_the_view_comes_compressed(lab_url):
    on_the_wire = 0
    async with aiohttp.ClientSession(auto_decompress=False) as session:
        for path in [*MODULES, "/lab/static/lab.css"]:
            reply = await session.get(lab_url + path[1:], headers={"Accept-Encoding": "gzip"})
            body = await reply.read()
            assert len(body) < 500 or gzip.decompress(body)
            on_the_wire += len(body)
        again = await session.get(reply.url, headers={"If-None-Match": reply.headers["ETag"]})
    assert (again.status, on_the_wire < 70_000) == (304, True)


def test_the_browser_code_has_a_type_for_each_rule_and_a_text_for_each_key():
    assert re.findall(r"const (\w+)", (STATIC / "rules.d.ts").read_text("utf-8")) == list(RULES)
    code = "".join(path.read_text("utf-8") for path in STATIC.glob("*.js"))
    keys = set(re.findall(r'"(lab\.[\w-]+)"', code))
    assert "lab.loading" in keys and keys <= words.ENGLISH.scope("lab").keys()
