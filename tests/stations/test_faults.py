"""Each of the plugin's faults, injected on a real socket."""

import pytest

from golem_mod.minecraft.kinds import JUICE
from golem_mod.stations import controller
from tests.craftlab.client import ticks, until
from tests.harness import by_hand, lit, play, signs
from tests.minecraft.stations import linked
from tests.wire import FAULTS, REPLY_FAULTS


@pytest.mark.parametrize("fault", FAULTS + REPLY_FAULTS)
async def test_no_flip_is_invented_or_lost(world, wire, fault):
    world.join("Alex")
    async with play(wire.port) as game:
        wire.faults = {fault: 0.4}
        await game.play(["weight+"] * 10 + ["weight-"] * 3, by_hand(world))
        wire.faults = {}
        station = await game.station(settled=True)
        await until(lambda: lit(world, station) == 8)
        assert wire.caused[fault] > 0
        assert (await game.station())["flips"] == 13
        assert (station["weights"], lit(world, station)) == ({"weight": 4}, 8)


async def test_the_golem_is_built_whole_over_a_faulty_wire(world, wire):
    wire.faults = {"lost writes": 1, "lost reply": 0.2, "doubled reply": 0.2}
    wire.spared_after = {"lost writes": 3}
    async with play(wire.port) as game:
        station = await game.station(settled=True)
        assert lit(world, station) == 1 and wire.caused["lost writes"]
        assert all(world.world.get(tuple(pos)) == (69, 5) for pos in station["controls"].values())


async def drop(game, wire):
    station = await game.station(players=["Alex"], settled=True)
    wire.refusing, before = True, wire.connections
    wire.cut()
    await until(lambda: wire.connections >= before + 2)
    return station


async def test_a_flip_during_a_short_drop_counts_and_the_drop_is_told_once(world, wire, capsys):
    alex = world.join("Alex")
    async with play(wire.port) as game:
        station = await drop(game, wire)
        world.use(alex, tuple(station["controls"]["weight+"]))
        wire.refusing = False
        assert lit(world, await game.station(flips=1, settled=True)) == 2
    assert capsys.readouterr().out.count("Reconnecting") == 1


async def test_after_a_long_drop_the_levers_are_taken_as_they_stand(world, wire, monkeypatch):
    monkeypatch.setattr(controller, "SHORT_DROP", 0.5)
    alex = world.join("Alex")
    async with play(wire.port) as game:
        station = await drop(game, wire)
        world.use(alex, tuple(station["controls"]["weight+"]))
        wire.refusing = False
        await game.station(settled=True)
        assert (await game.play(["step"], by_hand(world)))["weights"] == {
            "weight": pytest.approx(2.3)
        }


async def test_a_server_that_restarts_from_an_older_save_is_brought_up_to_date(world, wire):
    alex = world.join("Alex")
    async with play(wire.port) as game:
        await game.play(["weight+"], by_hand(world))
        station = await drop(game, wire)
        world.leave(alex)
        world.world.flip(tuple(station["controls"]["weight+"]))
        world.world.set(tuple(station["power_bar"][1]), 0)
        world.world.signs.update(dict.fromkeys(world.world.signs, ["old"] * 4))
        alex, wire.refusing = world.join("Alex"), False
        await until(lambda: alex.teleports)
        station = await game.station(settled=True)
        assert (station["flips"], lit(world, station)) == (1, 2)
        assert not any("old" in sign.split() for sign in signs(world))


async def test_a_hang_ends_in_a_new_connection(world, wire, monkeypatch):
    monkeypatch.setattr(controller, "PATIENCE", 0.5)
    alex = world.join("Alex")
    async with play(wire.port) as game:
        station = await game.station(players=["Alex"], settled=True)
        wire.hung = True
        world.use(alex, tuple(station["controls"]["weight+"]))
        await until(lambda: wire.connections > 1)
        wire.hung = False
        assert lit(world, await game.station(flips=1, settled=True)) == 2


async def test_a_player_who_leaves_before_being_named_stops_nothing(world):
    world.join("Alex")
    async with play(world.port) as game:
        await game.station(players=["Alex"])
        for number in range(12):
            passing = world.join(f"Passing{number}")
            await ticks(world, 1)
            world.leave(passing)
        await game.play(["weight+"], by_hand(world))
        assert (await game.station(players=["Alex"]))["flips"] == 1


@pytest.mark.parametrize("stray", [b"0", b"69,3"])
async def test_a_stray_reply_does_not_make_the_plugin_seem_another_server(wire, monkeypatch, stray):
    """It would be played with no levers, at a twenty-fifth of the speed."""
    strays = [stray]

    async def put_first(lines):
        if strays:
            lines.insert(0, strays.pop())

    monkeypatch.setattr(wire, "_spoil_replies", put_first)
    async with linked(wire.port) as link:
        assert link.kind is JUICE
        assert await link.ask(["world.getBlock(0,-1,0)"]) == [b"2"]
