"""Past a limit the Pi API refuses, and everyone else is still served."""

import asyncio
import re
from contextlib import suppress
from copy import deepcopy
from itertools import pairwise
from pathlib import Path

import aiohttp
import pytest

from golem_mod.craftlab import limits
from tests.craftlab.client import Api, ticks, until

GRASS = "world.getBlock(0,-1,0)"


async def send_and_read_to_the_end(port, data):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    writer.write(data)
    answer = b""
    with suppress(ConnectionError):
        answer = await reader.read()
    writer.close()
    return answer


@pytest.mark.parametrize(
    "line",
    [
        "world.setBlocks(-9999,0,-9999,9999,99,9999,1)",
        "world.setBlocks(0,0,0,20000,0,0,1)",
        "world.getBlocks(0,0,0,999,99,999)",
        "world.getBlocks(-1e99,-1e99,-1e99,1e99,1e99,1e99)",
        "world.setBlock(0,0,0,256)",
        "world.setBlock(0,0,0," + "9" * 5_000 + ")",
        "lab.setCells(0,0,0,1,0,0,0,0,1,1)",
        "lab.setCells(0,0,0,1,0,0,0,0,1,1,x)",
        "player.setPos(NaN,0,0)",
        "player.setPos(1e9,0,0)",
        "no brackets",
    ],
    ids=lambda line: line[:50],
)
async def test_an_impossible_request_fails_and_changes_nothing(lab, api, line):
    alex = lab.join("Alex")
    assert await api.ask(line, GRASS) == ["Fail", "2"]
    assert (lab.world.chunks.built, alex.pos) == ({}, (0.5, 0, 0.5))


@pytest.mark.parametrize(
    ("limit", "line"),
    [
        ("CHUNKS", "world.setBlock({}00,0,0,1)"),
        ("CHUNKS", "world.setBlocks({0}00,0,0,{0}01,0,0,1)"),
        ("CHUNKS", "lab.setCells({}00,0,0,1,0,0,0,0,1,0,0)"),
        ("SIGNS", "world.setSign({},0,0,63,0,hi)"),
        ("MOBS", "world.spawnEntity({},0,0,90)"),
    ],
)
async def test_a_full_world_refuses_one_more(api, monkeypatch, limit, line):
    monkeypatch.setattr(limits, limit, 2)
    monkeypatch.setattr(limits, "SPARE_CHUNKS", 0)
    monkeypatch.setattr(limits, "SPARE_SIGNS", 0)
    assert "Fail" not in await api.ask(line.format(1), line.format(2))
    assert await api.ask(line.format(3), GRASS) == ["Fail", "2"]


@pytest.fixture
async def program(api, port):
    """A second connection, opened after `api`."""
    program = await Api.open(port)
    yield program
    program.close()


@pytest.mark.parametrize("id", [1, 46, 123])
async def test_a_fill_that_does_not_fit_changes_nothing(lab, program, monkeypatch, id):
    monkeypatch.setattr(limits, "CHUNKS", 4)
    await program.ask("world.setBlock(0,0,0,69,5)", "world.setSign(1,0,0,63,0,hi)")
    before = deepcopy((lab.world.chunks.built, lab.world.signs))
    assert await program.ask(f"world.setBlocks(0,0,0,64,0,0,{id})") == ["Fail"]
    assert (lab.world.chunks.built, lab.world.signs) == before
    assert await program.ask(f"world.setBlocks(0,0,0,63,0,0,{id})") == []


async def test_a_fill_that_has_begun_ends_whatever_others_build(lab, api, program, monkeypatch):
    monkeypatch.setattr(limits, "CHUNKS", 9)
    monkeypatch.setattr(limits, "WORK_PER_TICK", 1)
    filling = asyncio.create_task(program.ask("world.setBlocks(0,0,0,143,5,15,1)"))
    await until(lambda: lab.world.get((0, 0, 0))[0])
    assert await api.ask("world.setBlock(0,0,99,1)") == await filling == []
    assert lab.world.get((143, 5, 15)) == (1, 0)


async def test_a_full_world_can_be_cleared_and_used_again(program, monkeypatch):
    monkeypatch.setattr(limits, "CHUNKS", 1)
    lines = ["world.setBlock(0,0,0,1)", "world.setBlocks(-99,0,-99,99,50,99,0)"]
    assert await program.ask(*lines, "world.setBlock(500,0,0,1)") == []


async def test_a_program_that_fills_the_world_cannot_stop_the_first_one_building(
    lab, api, program, monkeypatch
):
    monkeypatch.setattr(limits, "CHUNKS", 3)
    monkeypatch.setattr(limits, "SIGNS", 2)
    greedy = [f"world.setSign({16 * n},0,0,63,0,mine)" for n in range(4)]
    greedy += [f"world.setBlock({16 * n},0,16,1)" for n in range(3)]
    assert await program.ask(*greedy) == ["Fail"] * 4
    station = ["world.setBlocks(-9,0,-60,9,15,-50,1)", "world.setSign(0,0,-49,68,3,ours)"]
    assert await api.ask(*station) == []
    assert lab.world.signs[0, 0, -49][0] == "ours"


@pytest.mark.parametrize("here", ["world.getBlocks(0,0,0,0,0,0)", "world.getBlockWithData(0,0,0)"])
async def test_a_question_that_is_asked_again_sees_what_has_changed(lab, api, here):
    replies = await api.ask(here, here, "world.setBlock(0,0,0,1)", here)
    lab.world.set((0, 0, 0), 41)
    replies += await api.ask(here)
    assert [reply.partition(",")[0] for reply in replies] == ["0", "0", "1", "41"]


async def test_an_endless_line_ends_its_own_connection_only(api, port):
    assert await send_and_read_to_the_end(port, b"x" * (limits.LINE_BYTES + 1)) == b"Fail\n"
    assert await api.ask(GRASS) == ["2"]


async def test_one_connection_too_many_is_turned_away(api, port, monkeypatch):
    monkeypatch.setattr(limits, "API_CONNECTIONS", 1)
    assert await send_and_read_to_the_end(port, b"") == b"Fail\n"
    assert await api.ask(GRASS) == ["2"]


async def test_a_program_that_never_reads_its_replies_is_dropped(lab, api, port):
    deaf = await Api.open(port)
    deaf.writer.transport.pause_reading()
    deaf.writer.write(b"world.getBlocks(0,0,0,99,99,99)\n" * 100)
    await until(lambda: len(lab.connections) == 1)
    assert await api.ask(GRASS) == ["2"]
    deaf.close()


async def test_others_are_answered_in_the_middle_of_a_huge_fill(lab, api, port):
    builder = await Api.open(port)
    builder.writer.write(b"world.setBlocks(0,0,0,199,199,199,123)\n")
    await until(lambda: lab.world.get((0, 0, 0))[0])
    assert await api.ask(GRASS, "world.getBlock(199,199,199)") == ["2", "0"]
    builder.close()


async def test_a_flood_runs_nine_thousand_commands_a_tick(lab, api):
    said = [0]
    lab.after_tick.append(lambda: said.append(lab.lines_said))
    await api.ask(*["chat.post(a)"] * 20_000)
    assert said[-1] == 20_000
    assert max(after - before for before, after in pairwise(said)) <= limits.COMMANDS_PER_TICK


async def test_unread_events_do_not_pile_up(lab, api):
    alex = lab.join("Alex")
    for x in range(limits.EVENTS + 5):
        lab.use(alex, (x, 0, 0), sword=True)
    [hits] = await api.ask("events.block.hits()")
    assert (hits.count("|") + 1, hits[:2]) == (limits.EVENTS, "5,")


async def test_a_web_page_cannot_post_commands_to_the_api_port(lab, port):
    async with aiohttp.ClientSession() as session:
        with pytest.raises(aiohttp.ClientError):
            await session.post(f"http://127.0.0.1:{port}/", data="\nworld.setBlock(0,0,0,46)\n")
    await ticks(lab)
    assert lab.world.get((0, 0, 0)) == (0, 0)


async def test_a_request_with_a_very_long_address_is_not_a_way_in_either(lab, port):
    request = b"POST /%s HTTP/1.1\r\n\r\nworld.setBlock(0,0,0,46)\n" % (
        b"a" * limits.LINE_BYTES * 9
    )
    await send_and_read_to_the_end(port, request)
    await ticks(lab)
    assert lab.world.get((0, 0, 0)) == (0, 0)


def test_the_manual_states_every_limit():
    manual = (Path(__file__).parents[2] / "docs" / "craft-lab.md").read_text(encoding="utf-8")
    stated = set(re.findall(r"\d+(?:,\d{3})*", manual.partition("## Limits")[2]))
    values = {name: value for name, value in vars(limits).items() if name.isupper()}
    unstated = {name for name, value in values.items() if f"{value:,.0f}" not in stated}
    assert unstated == {"CHAT_LINES"}  # Kept only until the next tick sends them.
