"""What stops a station working is mended, or else it is named."""

import pytest

from golem_mod.minecraft import upkeep
from golem_mod.minecraft.site import EAST, TOP
from golem_mod.words import say
from tests.harness import snapshot
from tests.minecraft.stations import (
    ARRIVAL,
    CONSOLE,
    DESK,
    LEVER,
    SIGN,
    box,
    desk,
    restore,
    stations,
)
from tests.servers.standins import NEWER, Protected, Pycraft, fill, serve, writes
from tests.servers.survival import LAVA, WATER

STONE, COBBLE, TNT, CHEST, WALL_SIGN, A_LEVER = 1, 4, 46, 54, 68, 69
WALL = box((-8, 4, -16), (8, 12, -16), "white")


@pytest.fixture(autouse=True)
def quick_looks(monkeypatch):
    for seconds in ("EMPTY_CONSOLE_SECONDS", "AUDIT_SECONDS", "RETRY_SECONDS"):
        monkeypatch.setattr(upkeep, seconds, 0.3)


def has_levers(world, game):
    return all(world.get(game.at((x, 1, -3)))[0] == A_LEVER for x in range(-2, 3))


def told(game):
    return [(each.what.key.rpartition(".")[2], each.stops_lever) for each in game.plot.obstacles]


@pytest.mark.parametrize(
    ("liquid", "source"),
    [(WATER, LEVER), (LAVA, LEVER), (WATER, (1, 14, -3)), (LAVA, (2, 3, -3)), (WATER, (0, 28, -3))],
)
async def test_a_bucket_that_washes_a_lever_away_is_taken_up(survival, liquid, source):
    world = survival.world
    async with stations(survival.port) as game:
        await game.build(CONSOLE)
        survival.pour(game.at(source), liquid)
        await game.until(lambda: not has_levers(world, game))
        await game.until(lambda: not world.get(game.at(source))[0] or source == LEVER)
        await game.until(lambda: has_levers(world, game) and game.plot.settled)
        assert not game.plot.obstacles


async def test_a_spring_beyond_the_site_is_stopped_and_given_back(survival):
    world = survival.world
    async with stations(survival.port) as game:
        await game.build(desk([EAST - 1]))
        spring, lever = game.at((EAST + 2, 2, -3)), game.at((EAST - 1, 1, -3))
        fill(survival.lab, game.at((EAST, 1, -3)), game.at((EAST + 2, 1, -3)), STONE)
        survival.pour(spring, WATER)
        await game.until(lambda: not world.get(spring)[0])
        await game.until(lambda: world.get(lever)[0] == A_LEVER and game.plot.settled)
    await restore(survival.port, game.saves)
    assert world.get(spring) == (WATER, 0)


async def test_a_pool_that_keeps_flooding_a_lever_is_named_and_left_alone(survival):
    world = survival.world
    async with stations(survival.port) as game:
        await game.build(desk([EAST]))
        fill(survival.lab, game.at((EAST + 1, 0, -9)), game.at((EAST + 2, 0, 3)), STONE)
        pool = [game.at((x, 1, z)) for x in (EAST + 1, EAST + 2) for z in range(-9, 4)]
        for pos in pool:
            survival.pour(pos, WATER)
        await game.until(lambda: game.plot.obstacles)
        assert told(game) == [("water", True)] and not game.plot.settled
        assert all(world.get(pos) == (WATER, 0) for pos in pool)
        for pos in pool:
            world.set(pos, 0)
        await game.until(lambda: game.plot.settled and not game.plot.obstacles)
        assert world.get(game.at((EAST, 1, -3)))[0] == A_LEVER


@pytest.mark.parametrize("cell", [LEVER, DESK, SIGN])
@pytest.mark.parametrize("was_in_the_way_before", [False, True])
async def test_a_block_where_the_console_belongs_is_lifted_and_later_put_back(
    cell, was_in_the_way_before
):
    async with serve() as lab, stations(lab.port) as game:
        await game.build()
        lab.world.set(game.at(cell), COBBLE)
        if was_in_the_way_before:
            await game.build({cell: "air"})
            assert told(game) == [("build", False)]
        await game.build(CONSOLE)
        await game.until(lambda: has_levers(lab.world, game) and not game.plot.obstacles)
        await game.until(lambda: game.at(SIGN) in lab.world.signs)
        await game.build()
        assert lab.world.get(game.at(cell)) == (COBBLE, 0)


@pytest.mark.parametrize("cell", [LEVER, DESK])
@pytest.mark.parametrize("is_there_first", [False, True])
async def test_a_chest_that_stops_a_lever_is_named_until_it_goes(cell, is_there_first):
    async with serve() as lab, stations(lab.port) as game:
        lab.join("Alex")
        await game.build(*[] if is_there_first else [CONSOLE])
        x, y, z = game.at(cell)
        lab.world.set((x, y, z), CHEST, 2)
        game.show(CONSOLE)
        await game.until(lambda: told(game) == [("chest", True)] and game.plot.site.spawn)
        await game.settle()
        [obstacle] = known = game.plot.obstacles
        assert say(obstacle.where) == f"Look at x {x}, y {y + 4}, z {z}."
        lab.heard.clear()
        for _ in range(80):
            await game.step()
            assert not game.plot.settled and game.plot.obstacles is known
        assert not writes(lab)
        lab.world.set((x, y, z), 0)
        await game.until(lambda: game.plot.settled and not game.plot.obstacles)
        assert has_levers(lab.world, game)


@pytest.mark.parametrize(
    ("feet", "cell"), [((8.5, 0, 3.5), (8, 0, 1)), (ARRIVAL.pos, (0, 1, -2))], ids=["away", "desk"]
)
async def test_a_chest_within_reach_is_seen_before_the_next_audit(monkeypatch, feet, cell):
    monkeypatch.setattr(upkeep, "AUDIT_SECONDS", 1e6)
    async with serve() as lab, stations(lab.port) as game:
        alex = lab.join("Alex")
        await game.build(CONSOLE, {cell: "air"})
        alex.pos = game.at(feet)
        await game.wait(1.5)
        lab.world.set(game.at(cell), CHEST, 2)
        await game.until(lambda: told(game) == [("chest", False)], seconds=10)
        await game.build(CONSOLE, {cell: "red"})
        assert lab.world.get(game.at(cell)) == (CHEST, 2)


async def test_a_server_that_refuses_a_lever_is_named_and_tried_again():
    async with serve(Protected) as lab:
        lab.refuses = lambda line: line.endswith(",69,5)")
        async with stations(lab.port) as game:
            await game.build(CONSOLE)
            for _ in range(80):
                await game.step()
                assert told(game) == [("refused", True)] and not game.plot.settled
            lab.refuses = lambda line: False
            await game.until(lambda: game.plot.settled and not game.plot.obstacles)
            assert has_levers(lab.world, game)


async def test_a_restore_that_the_server_refuses_says_so_and_can_be_run_again():
    async with serve(Protected) as lab:
        flat, lab.refuses = snapshot(lab), lambda line: False
        async with stations(lab.port) as game:
            await game.build(CONSOLE, WALL)
        lab.refuses = lambda line: ",-16," in line
        outcome = await restore(lab.port, game.saves)
        assert not outcome.stations and "will not let" in say(*outcome.unfinished)
        lab.refuses = lambda line: False
        assert (await restore(lab.port, game.saves)).stations == 1 and snapshot(lab) == flat


@pytest.mark.parametrize("filler", [STONE, TNT, WATER, CHEST])
async def test_a_fill_over_a_station_in_our_own_world_is_taken_out(filler):
    async with serve() as lab, stations(lab.port, own=True) as game:
        await game.build(CONSOLE, WALL)
        lab.world.set(game.at((15, 0, 20)), COBBLE)  # a pupil's own
        before = snapshot(lab)
        fill(lab, game.at((-9, 0, -18)), game.at((9, 8 if filler == CHEST else TOP, 4)), filler)
        await game.until(lambda: not game.plot.settled)
        await game.until(lambda: snapshot(lab) == before and game.plot.settled)


async def test_on_a_server_a_room_is_dug_in_a_fill_and_the_rest_is_left():
    async with serve() as lab, stations(lab.port) as game:
        await game.build(CONSOLE)
        fill(lab, game.at((-9, 0, -8)), game.at((9, 8, 4)), STONE)
        await game.until(lambda: not game.plot.settled)
        await game.until(lambda: has_levers(lab.world, game) and game.plot.settled)
        way = [(x, 1, z) for x in range(-2, 3) for z in (-2, -1, 0)]
        assert not any(lab.world.get(game.at(pos))[0] for pos in way)
        assert game.plot.landing() == ARRIVAL.moved(game.plot.origin)
        assert lab.world.get(game.at((5, 1, 0)))[0] == STONE


async def test_a_players_lever_in_place_of_ours_is_kept():
    async with serve() as lab, stations(lab.port) as game:
        await game.build(CONSOLE)
        lab.world.set(game.at(LEVER), A_LEVER, 14)
        game.plot.doubt()
        await game.settle()
        assert lab.world.get(game.at(LEVER)) == (A_LEVER, 14) and game.plot.settled


async def test_our_signs_come_and_go_in_any_row_and_a_players_sign_stays():
    air = {(3, 0, z): "air" for z in (-2, 2)} | {(4, 0, 2): "air"}
    posts = {(x, 0, z): "planks" for x in (3, 4) for z in (-3, 1)}
    signs = {(3, 0, -2): ("one",), (3, 0, 2): ("two",)}
    async with serve() as lab:
        async with stations(lab.port) as game:
            await game.build(air, posts, signs)
        async with stations(lab.port, saves=game.saves) as game:
            lab.join("Alex").pos = game.at(ARRIVAL.pos)
            await game.build(air, posts)
            assert not lab.world.signs and not game.plot.obstacles
            lab.world.set_sign(game.at((4, 0, 2)), WALL_SIGN, 3, ["mine"])
            await game.until(lambda: game.plot.obstacles)
            await game.wait(0.7)
            assert told(game) == [("sign", False)] and len(lab.world.signs) == 1


async def test_words_that_have_gone_from_a_sign_come_back_once_somebody_is_there_to_read():
    async with serve() as lab, stations(lab.port) as game:
        await game.build(CONSOLE)
        written = dict(lab.world.signs)
        for pos in written:
            lab.world.set_sign(pos, WALL_SIGN, 3, ["wrong"])
        await game.wait(1)
        assert not any(lab.world.signs[pos] == written[pos] for pos in written)
        lab.join("Alex").pos = game.at(ARRIVAL.pos)
        await game.until(lambda: lab.world.signs == written)


async def test_on_luanti_nothing_is_built_until_the_land_is_loaded():
    async with serve(Pycraft) as lab:
        lab.loaded_from, said = 1000, []

        def load(message):
            assert not writes(lab)
            said.append(say(message))
            lab.loaded_from = -30  # which is a part of the nearest site

        async with stations(lab.port, tell=load) as game:
            assert "/teleport" in said[0] and game.plot.origin == (40, 1, 0)


async def test_on_luanti_a_block_that_reads_as_stone_is_not_built_over():
    async with serve(Pycraft) as lab:
        async with stations(lab.port) as game:
            lab.world.set(game.at((3, -1, 3)), NEWER)
            await game.build(CONSOLE)
            assert told(game) == [("build", False)]
        await restore(lab.port, game.saves)
        assert lab.world.get(game.at((3, -1, 3)))[0] == NEWER


@pytest.mark.parametrize("loaded_from", [-46, 0])
async def test_on_luanti_a_restore_does_not_take_unloaded_land_for_air(loaded_from):
    async with serve(Pycraft) as lab:
        flat = snapshot(lab)
        async with stations(lab.port) as game:
            await game.build(CONSOLE)
        lab.loaded_from = loaded_from
        outcome = await restore(lab.port, game.saves)
        assert not outcome.stations and "/teleport -40,1,0" in say(*outcome.unfinished)
        lab.loaded_from = -1000
        assert (await restore(lab.port, game.saves)).stations == 1 and snapshot(lab) == flat
