"""Our own Craft Lab is not read back, until another program has written to it."""

import pytest

from golem_mod import lessons
from golem_mod.cli import running
from golem_mod.craftlab.world import LEVER
from golem_mod.minecraft.blocks import add, same
from tests.children import Fidget
from tests.craftlab.client import Api, ticks, until
from tests.harness import at_the_console, play


@pytest.fixture
def made(monkeypatch):
    """The game's own lab and controller."""
    found = {}
    for name in ("Lab", "Controller"):

        def make(*arguments, name=name, kind=getattr(running, name), **options):  # noqa: B008
            found[name] = kind(*arguments, **options)
            return found[name]

        monkeypatch.setattr(running, name, make)
    return found


@pytest.mark.parametrize("lesson", lessons.names())
async def test_whatever_is_flipped_the_world_equals_the_scene_unread(made, quick, lesson):
    async with play(lesson=lesson) as game:
        lab, plot, child = made["Lab"], made["Controller"].built[0].plot, Fidget(fidgets=25)
        station = await game.station(settled=True)
        for _ in range(25):
            await game.post("/act", action=child.pick(station["asked"], at_the_console(station)))
            await ticks(lab, 1)
            station = await game.station(building=False)
        await game.post("/act", action="reset")
        await game.station(settled=True)
        await ticks(lab, 6)  # for lamps to fade
        ledger = plot.ledger
        assert ledger.is_trusted
        for pos in ledger.want:
            assert same(ledger.target(pos), lab.world.get(add(plot.origin, pos))), pos


async def test_what_a_program_breaks_is_put_back(made):
    async with play() as game:
        station, lab = await game.station(settled=True), made["Lab"]
        lever, lamp = tuple(station["controls"]["step"]), tuple(station["power_bar"][0])
        lab.join("Player")
        api, before = await Api.open(game.api_port), lab.world.get(lamp)
        await api.ask(*["world.setBlock({},{},{},0)".format(*pos) for pos in (lever, lamp)])
        assert await api.ask("lab.getOtherWriters()") == ["1"]
        api.close()
        await until(lambda: (lab.world.get(lever)[0], lab.world.get(lamp)) == (LEVER, before))
        assert (await game.station())["flips"] == 0
