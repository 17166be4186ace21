import asyncio
import re
import sqlite3
import stat
import sys
import threading
from contextlib import closing
from dataclasses import replace

import pytest

from golem_mod import lessons, words
from golem_mod.classroom import orders
from golem_mod.classroom.school import School
from golem_mod.cli.running import saved_data
from golem_mod.errors import GolemError
from golem_mod.saving.archive import FILE, Archive
from golem_mod.saving.shapes import SavedPlay, SavedRun, SavedTeam
from golem_mod.saving.store import Store
from golem_mod.tables.summary import summarise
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
        lambda data: b"",
        lambda data: data[:1],
    ],
)
async def test_a_damaged_file_is_named_and_left_as_it_is(golem_home, spoil):
    file = await saved_game(golem_home)
    file.write_bytes(damaged := spoil(file.read_bytes()))
    for command in (["play", "--no-browser"], ["report"]):
        code, output = await golem(*command, cwd=golem_home)
        assert code == 1 and re.search(f"{file} is (damaged|empty)", output)
    assert file.read_bytes() == damaged


async def test_one_bad_byte_sets_one_note_aside_and_the_rest_opens(golem_home, capsys):
    async with play() as game:
        await game.post("/act", action="step")
        for name in ("learned", "built"):
            await game.post(f"/write/first-gradient/{name}", text=f"xylophone {name}")
    file = golem_home / FILE
    file.write_bytes(file.read_bytes().replace(b"xylophone built", b"xylophone \xffuilt"))
    code, output = await golem("report", cwd=golem_home)
    assert code == 0 and "first-gradient/built" in output
    async with play() as game:
        assert "first-gradient/built" in capsys.readouterr().out
        assert "first-gradient/built" in await game.teacher_sees()
        assert "xylophone learned" in (await game.get("/notebook"))[1]
        await game.post("/write/first-gradient/built", text="anew")
        assert (await game.station())["step"] == 1
    assert b"xylophone \xffuilt" in file.read_bytes()


@pytest.mark.parametrize(
    ("good", "bad", "entry"),
    [(b"scatter", b"scetter", "class/1"), (b"\xa6twisty", b"\xa6twistz", "twisty-rule")],
    ids=["a table that was handed out", "a lesson's state"],
)
async def test_an_entry_that_is_damaged_deep_inside_is_set_aside(
    golem_home, capsys, good, bad, entry
):
    async with saved_data() as store:
        school = School(store, 2, lan=False, in_lab=True)
        team, lesson = school.now.add("Ada").team, lessons.load("twisty-rule")
        orders.hand_out(school, summarise("x", "y", [(1, 2), (2, 5)]))
        start = team.play_of(lesson)
        team.change(replace(start, state=replace(start.state, field="twisty")), lesson)
    file = golem_home / FILE
    file.write_bytes(file.read_bytes().replace(good, bad))
    async with saved_data() as store:
        assert School(store, 2, lan=False, in_lab=True).now.named("Ada")
    assert f"{entry} in {file} is damaged" in capsys.readouterr().out
    assert bad in file.read_bytes()


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
async def test_other_users_cannot_read_the_pupils_secrets_in_a_folder_that_was_there(golem_home):
    golem_home.mkdir(mode=0o755)
    async with saved_data() as store:
        await store.flush()
        assert {stat.S_IMODE(file.stat().st_mode) for file in golem_home.glob(f"{FILE}*")} == {
            0o600
        }


async def test_a_save_that_names_a_lesson_a_bet_or_a_rate_that_has_gone_still_opens(golem_home):
    store = Store(golem_home, print)
    trail = ((0, 81.0, (0.5,)), (1, 9.0, (3.5,)))
    gone = SavedPlay({}, "gradient", 0.07, (0.5,), (3.5,), trail, bet=("old", "maybe", ""))
    store.put("team/0/1", SavedTeam(lesson="gone"))
    store.put("play/0/1/gone", gone)
    store.put("play/0/1/learning-rate", gone)
    store.put(
        "run/0/1/learning-rate/1", SavedRun("gradient", 0.07, trail, "odd", bet=("a", "b", "c"))
    )
    await store.close()
    async with play() as game:
        assert (await game.station())["lesson"] == "first-gradient"
        for lever in ("lesson+", "rate+"):
            await game.post("/act", action=lever)
        assert (await game.station())["rate"] == 0.125
        assert "no longer has" in (await game.get("/notebook"))[1]
    assert Archive(golem_home, print).get("play/0/1/gone", SavedPlay) == gone


async def test_a_newer_format_is_refused(golem_home):
    with closing(sqlite3.connect(await saved_game(golem_home))) as database:
        database.execute("PRAGMA user_version = 3")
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
    assert len(said) == 1 and "disk is full" in words.say(said[0]) and not durable
    allow(1000)
    await store.close()
    assert durable and Archive(golem_home, print).get("big", str) == "x" * 50_000


async def test_a_text_that_is_sent_again_is_not_acknowledged_while_it_is_being_written(golem_home):
    store, slow_disk = Store(golem_home, print), threading.Event()
    store._thread.submit(slow_disk.wait)
    store.put("note", "xylophone")
    first = asyncio.create_task(store.kept())
    writing = asyncio.create_task(store.flush())
    again = asyncio.create_task(store.kept())
    early, _ = await asyncio.wait([first, again], timeout=0.05)
    slow_disk.set()
    await asyncio.gather(first, again)
    assert not early and Archive(golem_home, print).get("note", str) == "xylophone"
    await writing
    await store.close()


async def test_many_changes_are_one_write(golem_home):
    store = Store(golem_home, print)
    store.put("name", "")
    for number in range(1000):
        store.put("count", number)
    await store.flush()
    assert store._thread.submit(lambda: store._database.total_changes).result() == 2
    await store.close()
    assert Archive(golem_home, print).get("count", int) == 999
