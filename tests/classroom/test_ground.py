"""Nobody's build is harmed."""

import random

import pytest

from golem_mod.craftlab import Lab
from tests.craftlab.client import ticks, until
from tests.harness import by_hand, golem, play, snapshot, spawned


def roughen(world, seed=1):
    """Stones of every sort, so that both ids and data have to be put back."""
    chance = random.Random(seed)
    for x in range(-64, 64):
        for z in range(-24, 32):
            world.world.set((x, -1, z), 1, chance.randrange(7))


async def restore(world):
    return await golem("restore", "--server", f"127.0.0.1:{world.port}")


async def test_restore_is_exact_after_every_lesson_and_keeps_progress(world):
    roughen(world)
    before = snapshot(world)
    world.join("Alex")
    async with play(world.port) as game:
        await game.play(["weight+", *["lesson+"] * 4], by_hand(world))
    assert snapshot(world) != before
    assert (await restore(world))[0] == 0
    assert snapshot(world) == before
    assert "no golem of ours" in (await restore(world))[1]
    async with play(world.port, "first-gradient") as game:
        assert (await game.station())["weights"] == {"weight": 1}


@pytest.mark.parametrize("writes", [1, 5, 9, 500])
async def test_restore_is_exact_after_a_kill_in_mid_build(world, wire, writes):
    roughen(world)
    before = snapshot(world)
    async with spawned("play", "--server", f"127.0.0.1:{wire.port}") as game:
        wire.kill_after(writes, game.process)
        await game.process.wait()
    await ticks(world)
    assert snapshot(world) != before
    assert (await restore(world))[0] == 0
    assert snapshot(world) == before


async def test_a_restore_that_is_killed_at_its_last_write_can_be_run_again(world, wire):
    flat, server = snapshot(world), f"127.0.0.1:{wire.port}"
    async with play(world.port):
        pass
    await golem("restore", "--server", server)
    async with play(world.port):
        pass
    async with spawned("restore", "--server", server) as game:
        wire.kill_after(len(wire.writes), game.process)
        assert await game.process.wait() < 0
    assert (await restore(world))[0] == 0 and snapshot(world) == flat


async def test_a_restart_finds_its_golem_and_resumes(world):
    world.join("Alex")
    async with play(world.port) as game:
        first = await game.play(["weight+", "step"], by_hand(world))
        before = snapshot(world)
    async with play(world.port) as game:
        again = await game.station(settled=True, players=["Alex"])
    assert again == first | {"flips": 0} and snapshot(world) == before


async def test_a_chest_placed_since_is_never_built_over(world):
    world.join("Alex")
    async with play(world.port) as game:
        lamp = tuple((await game.station(settled=True))["power_bar"][2])
        x, y, z = (await game.station())["origin"]
        for pos in (lamp, (x, y, z + 6)):  # one on the power bar, one where the bowl will be
            world.world.set(pos, 54, 2)
        await ticks(world, 80)
        await game.play(["weight+", "weight+", "lesson+", "lesson+"], by_hand(world))
    assert "left as they are" in (await restore(world))[1]
    assert world.world.get(lamp) == world.world.get((x, y, z + 6)) == (54, 2)


async def test_a_moved_spawn_is_neither_restored_nor_repaired(world, capsys):
    flat = snapshot(world)
    async with play(world.port) as game:
        old = await game.station(settled=True)
    built, world.spawn = snapshot(world), (3, 0, 1)
    code, output = await restore(world)
    assert code == 1 and "spawn has moved" in output and snapshot(world) == built
    async with play(world.port) as game:
        assert (await game.station())["origin"] != old["origin"]
    assert "A new one is built" in capsys.readouterr().out
    await restore(world)
    assert snapshot(world) == built
    world.spawn = (0, 0, 0)
    await restore(world)
    assert snapshot(world) == flat


async def test_another_world_at_the_same_address_is_not_repaired(world, wire):
    other = Lab()
    async with play(wire.port) as game:
        x, y, z = (await game.station(settled=True))["origin"]
        other.world.set((x, y, z - 4), 5)  # someone's planks, where the console was
        wire.target = await other.start(0)
        wire.cut()
        await until(lambda: other.world.signs)
        assert (await game.station(settled=True))["origin"] != [x, y, z]
    await other.close()
    assert other.world.get((x, y, z - 4)) == (5, 0) and other.world.get((x, y - 1, z)) == (2, 0)
