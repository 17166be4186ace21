"""The rules of levers, lamps and signs."""

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golem_mod.craftlab.chunks import around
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


@given(st.tuples(st.integers(-2, 1), st.integers(10, 13), st.integers(14, 17)))
def test_lamps_are_lit_alike_within_a_chunk_and_across_its_edges(pos):
    world = World()
    for lamp in around(pos)[:3]:
        world.set(lamp, LAMP)
    world.set(pos, REDSTONE)
    for lamp in around(pos)[3:]:
        world.set(lamp, LAMP)
    assert [world.get(lamp) for lamp in around(pos)] == [(LIT_LAMP, 0)] * 6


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


def test_a_lever_drops_when_its_support_in_the_next_chunk_turns_to_glass(world):
    world.set(NORTH, STONE)
    world.set(HERE, LEVER, 3)
    world.set(NORTH, GLASS)
    assert world.get(HERE) == (0, 0)


def test_clearing_a_build_gives_its_memory_back(world):
    fill(world, (-20, 0, -20), (20, 30, 20), STONE)
    fill(world, (-20, 0, -20), (20, 30, 20), 0)
    assert world.chunks.built == {}


CORNERS = st.tuples(st.integers(-6, 5), st.integers(-6, 14), st.integers(-18, 2))
BOXES = st.tuples(CORNERS, CORNERS).map(
    lambda corners: (tuple(map(min, *corners)), tuple(map(max, *corners)))
)


def in_reading_order(low, high):
    xs, ys, zs = (range(first, last + 1) for first, last in zip(low, high, strict=True))
    return [(x, y, z) for y in ys for x in xs for z in zs]


@given(st.lists(st.tuples(BOXES, st.sampled_from([0, STONE, GLASS, 35])), max_size=5), BOXES)
def test_any_box_reads_back_what_fills_across_chunks_put_there(fills, box):
    world, placed = World(), {}
    for (low, high), id in fills:
        fill(world, low, high, id)
        placed |= {pos: id for pos in in_reading_order(low, high) if pos[1] >= -4}
    flat = {-4: 7, -3: 3, -2: 3, -1: 2}
    expected = [placed.get(pos, flat.get(pos[1], 0)) for pos in in_reading_order(*box)]
    assert list(world.chunks.ids(*box)) == expected
