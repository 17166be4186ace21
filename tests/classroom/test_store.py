import asyncio
import sqlite3
from contextlib import closing

import pytest

from golem_mod.classroom.store import FILE, Saved, Store
from golem_mod.errors import GolemError
from tests.harness import golem, play, spawned


async def saved_game(home):
    async with play() as game:
        await game.post("/act", action="weight+")
    return home / FILE


async def test_a_kill_loses_less_than_a_second():
    async with spawned("play", "--api-port", 0) as game:
        await game.status()
        await game.post("/act", action="step")
        await asyncio.sleep(1)
    async with play() as game:
        assert (await game.station())["step"] == 1


async def test_a_second_controller_is_refused_and_the_first_plays_on():
    async with play() as game:
        code, output = await golem("play", "--no-browser", "--port", 0, "--api-port", 0)
        assert code == 1 and "already running" in output
        assert (await golem("status"))[0] == 0 and await game.status()


@pytest.mark.parametrize(
    "spoil",
    [
        lambda data: b"not a database" * 100,
        lambda data: data[: len(data) // 2],
        lambda data: data[:4096] + b"\xff" * (len(data) - 4096),
        lambda data: data.replace(b"\xa7weights", b"\xc1weights"),
    ],
)
async def test_a_damaged_file_is_named_and_left_as_it_is(golem_home, spoil):
    file = await saved_game(golem_home)
    file.write_bytes(damaged := spoil(file.read_bytes()))
    for command in (["play", "--no-browser"], ["report"]):
        code, output = await golem(*command, cwd=golem_home)
        assert code == 1 and f"{file} is damaged" in output
    assert file.read_bytes() == damaged


async def test_a_newer_format_is_refused(golem_home):
    with closing(sqlite3.connect(await saved_game(golem_home))) as database:
        database.execute("PRAGMA user_version = 2")
    with pytest.raises(GolemError, match="newer Training Golem"):
        Store(golem_home, print)


async def test_a_full_disk_is_told_once_and_nothing_is_lost(golem_home):
    said, durable = [], []
    store = Store(golem_home, said.append)

    def allow(pages):
        store._thread.submit(store._database.execute, f"PRAGMA max_page_count = {pages}").result()

    allow(1)
    store.put("big", "x" * 50_000, then=lambda: durable.append(True))
    await store.flush()
    await store.flush()
    assert len(said) == 1 and "disk is full" in said[0] and not durable
    allow(1000)
    await store.close()
    assert durable and Saved(golem_home).get("big", str) == "x" * 50_000


async def test_many_changes_are_one_write(golem_home):
    store = Store(golem_home, print)
    for number in range(1000):
        store.put("count", number)
    await store.flush()
    assert store._thread.submit(lambda: store._database.total_changes).result() == 1
    await store.close()
    assert Saved(golem_home).get("count", int) == 999
