"""Where a station is put on ground that is not flat, empty or ours."""

from contextlib import closing

import pytest

from golem_mod.minecraft.connect import Address, connect
from golem_mod.minecraft.site import EAST, NORTH, SOUTH, STAIRS, WEST
from golem_mod.minecraft.survey import find_places
from tests.harness import golem, play, snapshot
from tests.servers.standins import NEWER, Juice, NewJuice, PiEdition, fill, serve

STONE, PLANKS, WATER, LOG, LEAVES, TALL_GRASS, CHEST = 1, 5, 9, 17, 18, 31, 54
NEAREST, SECOND = (-40, 0), (40, 0)
EVERYWHERE = [(40 * i, 52 * j) for i in range(-3, 4) for j in range(-3, 4)]

every_server = pytest.mark.parametrize("server", [Juice, NewJuice, PiEdition])


async def choose(lab, count=1):
    with closing(await connect(Address.parse(lab.address))) as link:
        return await find_places(link, count, set())


async def chosen_column(lab):
    [place] = await choose(lab)
    return place.origin[::2]


def build(lab, centre, low, high, id):
    x, z = centre
    fill(lab, (x + low[0], low[1], z + low[2]), (x + high[0], high[1], z + high[2]), id)


def cover(lab, centre, y, id):
    build(lab, centre, (WEST, y, NORTH), (EAST, y, SOUTH), id)


def tree(lab, centre, x, z):
    build(lab, centre, (x - 2, 3, z - 2), (x + 2, 4, z + 2), LEAVES)
    build(lab, centre, (x, 0, z), (x, 3, z), LOG)


def hill(lab, centre, height):
    build(lab, centre, (-6, 0, -6), (6, height - 1, 6), STONE)


@every_server
async def test_stations_stand_apart_near_the_spawn_and_leave_it_free(server):
    async with serve(server) as lab:
        places = await choose(lab, 4)
    assert [place.origin[::2] for place in places] == [NEAREST, SECOND, (0, -52), (0, 52)]
    assert all(place.origin[1] in (0, 1) and not place.steps for place in places)


@every_server
async def test_a_house_is_passed_over(server):
    async with serve(server) as lab:
        build(lab, NEAREST, (0, 0, 0), (4, 2, 4), PLANKS)
        assert await chosen_column(lab) == SECOND


@pytest.mark.parametrize("y", [0, -1])
async def test_one_chest_on_or_in_the_ground_is_passed_over(y):
    async with serve() as lab:
        build(lab, NEAREST, (EAST, y, SOUTH), (EAST, y, SOUTH), CHEST)
        assert await chosen_column(lab) == SECOND


async def test_one_block_that_reads_as_air_is_passed_over():
    async with serve(NewJuice) as lab:
        build(lab, NEAREST, (1, 0, 0), (1, 0, 0), NEWER)
        assert await chosen_column(lab) == SECOND


@every_server
async def test_dry_land_is_preferred_to_a_lake(server):
    async with serve(server) as lab:
        cover(lab, NEAREST, -1, WATER)
        assert await chosen_column(lab) == SECOND


async def test_level_ground_is_preferred_to_a_high_hill():
    async with serve() as lab:
        hill(lab, NEAREST, 12)
        assert await chosen_column(lab) == SECOND


async def test_stairs_that_would_end_in_a_tree_are_passed_over():
    async with serve() as lab:
        tree(lab, NEAREST, -17, 8)
        assert await chosen_column(lab) == SECOND


@pytest.mark.parametrize("beyond", [0, 95])
async def test_no_station_hangs_over_the_edge_of_the_pi(monkeypatch, beyond):
    monkeypatch.setattr(PiEdition, "beyond", beyond)
    async with serve(PiEdition) as lab:
        lab.spawn = -100, 0, 0
        for x, z in EVERYWHERE:  # so that the world itself has only poor places
            build(lab, (x - 100, z), (-6, 0, -6), (6, 9, 6), PLANKS)
        x, _ = await chosen_column(lab)
    assert x + WEST - 100 >= -128


@every_server
async def test_stairs_lead_from_above_a_hill_and_a_tree_to_the_ground(server):
    async with serve(server) as lab:
        cover(lab, NEAREST, 0, TALL_GRASS)
        hill(lab, NEAREST, 3)
        tree(lab, NEAREST, 10, -12)
        before = snapshot(lab)
        async with play(lab.port) as game:
            x, y, z = (await game.station(settled=True))["origin"]
            assert (x, y, z) == (-40, 6, 0)
            path = [(x + a, z + b) for a, b in [(-17, 5), *[row[0] for row in STAIRS[:7]]]]
            footing = [
                max(b for b in range(-4, 30) if lab.world.get((a, b, c))[0] not in (0, TALL_GRASS))
                for a, c in path
            ]
            assert footing == [5, 4, 3, 2, 1, 0, -1, -1]
        await golem("restore", "--server", lab.address)
        assert snapshot(lab) == before


@pytest.mark.parametrize(
    ("server", "wall"), [(Juice, PLANKS), (NewJuice, NEWER), (PiEdition, PLANKS)]
)
async def test_in_a_town_the_station_stands_above_the_roofs_and_harms_nothing(server, wall):
    async with serve(server) as lab:
        for centre in EVERYWHERE:
            build(lab, centre, (-4, 0, -4), (4, 3, 4), wall)
            build(lab, centre, (-17, 0, 9), (-16, 0, 9), wall)  # in the way of the stairs
            build(lab, centre, (-17, 0, 8), (-17, 0, 8), CHEST)
        x, z = await chosen_column(lab)
        cells = [
            (x + a, y, z + b) for a in range(-17, 5) for y in range(-1, 4) for b in range(-4, 10)
        ]
        theirs = {pos: block for pos in cells if (block := lab.world.get(pos))[0]}
        before = snapshot(lab)
        async with play(lab.port) as game:
            assert (await game.station(settled=True))["origin"] == [x, 5, z]
            assert {pos: lab.world.get(pos) for pos in theirs} == theirs
        await golem("restore", "--server", lab.address)
        assert snapshot(lab) == before
