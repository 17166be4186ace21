"""A machine so slow that every share of time is used up at once."""

import gc
import json

import pytest

from golem_mod import lessons, turns
from golem_mod.minecraft import building
from golem_mod.minecraft.blocks import add
from golem_mod.scenes import console, golem
from golem_mod.stations import controller
from tests.craftlab.client import ticks, until
from tests.harness import by_hand, lit, play, snapshot
from tests.stations.test_class import arrive


@pytest.fixture
def no_time(monkeypatch):
    monkeypatch.setattr(controller, "DRAW_FOR", -1)
    monkeypatch.setattr(controller, "BUILD_FOR", -1)
    monkeypatch.setattr(turns, "SECONDS_A_TURN", 0)


async def test_a_flip_shows_before_the_stations_that_were_waiting(world, no_time):
    async with play(world.port, stations=12) as game:
        await arrive(world, "Ada")
        station = await game.station(players=["Ada"], settled=True)
        lamps, before = lit(world, station), snapshot(world)[1]
        await game.teach("pause", value="on")  # which puts new words at every station
        await game.teach("pause", value="off")
        await game.teach("lock", value="on")
        await by_hand(world, name="Ada")(station, "weight+")
        while lit(world, station) == lamps:
            await ticks(world, 1)
        signs = snapshot(world)[1]
        changed = [pos for pos in signs if signs[pos] != before.get(pos)]
        await game.all(settled=[True] * 12)
        signs = snapshot(world)[1]
        assert len(changed) < len([pos for pos in signs if signs[pos] != before.get(pos)]) / 2


async def test_every_console_of_a_class_changes_before_any_stage(world, monkeypatch):
    monkeypatch.setattr(controller, "DRAW_FOR", -1)
    monkeypatch.setattr(building, "CONSOLES_FIRST", 600)
    async with play(world.port, stations=12) as game:
        await game.all(settled=[True] * 12)
        origins = [station["origin"] for station in await game.status()]

        def each(look, pos):
            return [look(add(origin, pos)) for origin in origins]

        def changed(look, pos, before):
            return [now != old for now, old in zip(each(look, pos), before, strict=True)]

        title, bowl = (console.QUEST_X, 2, console.Z + 1), (8, 1, golem.STAGE_Z)
        titles, stages = each(world.world.signs.get, title), each(world.world.get, bowl)
        await game.teach("lesson", value="learning-rate")
        await until(lambda: any(changed(world.world.get, bowl, stages)))
        assert all(changed(world.world.signs.get, title, titles))


async def test_a_page_is_still_sent_all_of_its_parts(no_time):
    async with play(stations=3) as game:
        async with game.http.ws_connect(f"{game.url}/projector/live") as socket:
            parts = json.loads((await socket.receive()).data)
        assert parts.keys() == {"welcome", "poll", "station-1", "station-2", "station-3"}


async def test_play_leaves_nothing_for_the_garbage_collector(world):
    """The game collects seldom, and counts on this."""
    async with play(world.port) as game:
        await arrive(world, "Ada")
        gc.collect()
        for name in lessons.names():
            await game.teach("lesson", value=name)
            await game.play(["auto", "reset"], lambda _, lever: game.post("/act", action=lever))
        gc.set_debug(gc.DEBUG_SAVEALL)
        try:
            gc.collect()
            kinds = {type(each) for each in gc.garbage}
        finally:
            gc.set_debug(0)
            gc.garbage.clear()
    assert not [kind for kind in kinds if kind.__module__.startswith("golem_mod")]
