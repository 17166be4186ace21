"""The rules of levers, lamps and signs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golem_mod.craftlab.world import (
    FADE_TICKS,
    LAMP,
    LEVER,
    LIT_LAMP,
    REDSTONE,
    WALL_SIGN,
    World,
)

STONE, GLASS, GLOWSTONE, SEA_LANTERN = 1, 20, 89, 169
HERE, NORTH, ABOVE = (0, 5, 0), (0, 5, -1), (0, 6, 0)


@pytest.fixture
def world():
    return World()


def fill(world, low, high, id, data=0):
    for _ in world.fill(low, high, id, data):
        pass


def fade(world):
    for _ in range(FADE_TICKS):
        world.tick()


def test_a_lamp_without_power_is_dark_however_it_is_placed(world):
    world.set(HERE, LIT_LAMP)
    assert world.get(HERE) == (LAMP, 0)


def test_a_redstone_block_lights_the_lamps_on_its_faces_only(world):
    world.set(HERE, LAMP)
    world.set(ABOVE, LAMP)
    world.set(NORTH, REDSTONE)
    assert [world.get(pos)[0] for pos in (HERE, ABOVE)] == [LIT_LAMP, LAMP]


def test_a_lamp_goes_dark_four_ticks_after_losing_power(world):
    world.set(HERE, LAMP)
    world.set(NORTH, REDSTONE)
    world.set(NORTH, 0)
    seen = []
    for _ in range(FADE_TICKS):
        world.tick()
        seen.append(world.get(HERE)[0])
    assert seen == [LIT_LAMP, LIT_LAMP, LIT_LAMP, LAMP]


def test_a_lever_lights_a_lamp_that_touches_its_support(world):
    lamp = (1, 5, -1)
    world.set(NORTH, STONE)
    world.set(HERE, LEVER, 3)
    world.set(lamp, LAMP)
    world.flip(HERE)
    assert (world.get(HERE), world.get(lamp)) == ((LEVER, 11), (LIT_LAMP, 0))
    world.flip(HERE)
    fade(world)
    assert world.get(lamp) == (LAMP, 0)


@pytest.mark.parametrize(
    ("data", "support"),
    [(0, ABOVE), (1, (-1, 5, 0)), (2, (1, 5, 0)), (3, NORTH), (4, (0, 5, 1)), (5, (0, 4, 0))],
)
def test_a_lever_drops_when_its_support_goes(world, data, support):
    world.set(support, STONE)
    world.set(HERE, LEVER, data)
    assert world.get(HERE) == (LEVER, data)
    fill(world, support, support, 0)
    assert world.get(HERE) == (0, 0)


@pytest.mark.parametrize("support", [0, GLASS, GLOWSTONE, SEA_LANTERN])
def test_a_lever_needs_a_plain_solid_block(world, support):
    world.set(NORTH, support)
    world.set(HERE, LEVER, 3)
    assert world.get(HERE) == (0, 0)


def test_a_sign_keeps_the_lines_that_are_not_sent_and_falls_with_its_wall(world):
    world.set(NORTH, STONE)
    world.set_sign(HERE, WALL_SIGN, 3, ["a", "b", "c"])
    world.set_sign(HERE, WALL_SIGN, 3, ["new"])
    assert world.signs == {HERE: ["new", "b", "c", ""]}
    world.set(NORTH, 0)
    assert (world.get(HERE), world.signs) == ((0, 0), {})


def test_clearing_a_build_gives_its_memory_back(world):
    fill(world, (-20, 0, -20), (20, 30, 20), STONE)
    fill(world, (-20, 0, -20), (20, 30, 20), 0)
    assert world.chunks.built == {}


CORNERS = st.tuples(st.integers(-3, 2), st.integers(9, 14), st.integers(-3, 2))
IDS = st.sampled_from([0, STONE, GLASS, 35])


@given(st.lists(st.tuples(CORNERS, CORNERS, IDS), max_size=5))
def test_filling_across_chunks_equals_placing_each_block(boxes):
    world, expected = World(), {}
    places = [(x, y, z) for y in range(9, 15) for x in range(-3, 3) for z in range(-3, 3)]
    for one, other, id in boxes:
        low, high = tuple(map(min, one, other)), tuple(map(max, one, other))
        fill(world, low, high, id)
        expected |= {p: id for p in places if all(low[i] <= p[i] <= high[i] for i in range(3))}
    assert list(world.chunks.ids((-3, 9, -3), (2, 14, 2))) == [expected.get(p, 0) for p in places]
