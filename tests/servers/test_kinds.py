"""Each kind of server is told apart, and the lessons are played with what it has."""

from contextlib import closing

import pytest

from golem_mod.minecraft import kinds
from golem_mod.minecraft.connect import Address, connect
from tests.children import Obedient
from tests.craftlab.client import until
from tests.harness import GLOWSTONE, by_hand, golem, lit, play, signs, snapshot
from tests.servers.standins import (
    PI_BLOCKS,
    Jam,
    Juice,
    NewJuice,
    PiEdition,
    Pycraft,
    Reborn,
    serve,
    writes,
)

CANNOT_SHOW = "can only show the first two lessons"


def by_sword(lab):
    async def hit(station, control):
        lab.use(lab.players["Alex"], tuple(station["controls"][control]), sword=True)

    return hit


async def said(lab, words):
    return await until(lambda: [line for line in lab.chat if words in line])


@pytest.mark.parametrize(
    ("server", "kind"),
    [
        *[(Juice, kinds.JUICE), (NewJuice, kinds.JUICE), (Jam, kinds.JAM)],
        *[(PiEdition, kinds.PI), (Reborn, kinds.REBORN), (Pycraft, kinds.LUANTI)],
    ],
)
async def test_a_server_is_told_apart_without_writing_to_it(server, kind):
    async with serve(server) as lab:
        lab.join("Alex")
        with closing(await connect(Address.parse(lab.address))) as link:
            assert link.kind is kind
            assert await link.ask(["world.getBlock(0,-1,0)"]) == [b"2"]
        assert not writes(lab)


@pytest.mark.parametrize("server", [PiEdition, Reborn])
async def test_a_sword_plays_two_lessons_with_the_blocks_of_the_pi(server, quick):
    async with serve(server) as lab:
        lab.join("Alex")
        before, hit = snapshot(lab), by_sword(lab)
        async with play(lab.port) as game:
            station = await game.follow(Obedient(), hit, stars=1)
            station = await game.station(settled=True)
            bar = [lab.world.get(tuple(pos))[0] == GLOWSTONE for pos in station["power_bar"]]
            assert bar == [True] * 10 + [False] * 4
            await game.play(["lesson+"], hit)
            await game.follow(Obedient(), hit, stars=1)
            station = await game.play(["lesson+"], hit)
            assert station["earned"] == ["first-gradient", "learning-rate"]
            assert station["lesson"] == "learning-rate"
            await said(lab, CANNOT_SHOW)
        assert {int(line.split(",")[-2]) for line in writes(lab) if "Sign" not in line} <= PI_BLOCKS
        assert all(line.isascii() for line in lab.heard)
        assert (await golem("restore", "--server", lab.address))[0] == 0
        assert snapshot(lab) == before


async def test_without_signs_chat_names_the_controls_and_gives_the_power():
    async with serve(PiEdition) as lab, play(lab.port) as game:
        lab.join("Alex")
        assert await said(lab, "sword")
        assert await said(lab, "JUMP: the green block, number 3")
        await game.play(["weight+"], by_sword(lab))
        assert await said(lab, "gives power 2.")
        assert not [line for line in lab.heard if "setSign" in line or "getName" in line]


async def test_on_raspberryjammod_the_levers_work_and_chat_stands_in_for_the_signs():
    async with serve(Jam) as lab:
        lab.join("Alex")
        async with play(lab.port) as game:
            assert await said(lab, "JUMP: the green block, number 3")
            assert lit(lab, await game.play(["weight+"], by_hand(lab))) == 2
        assert not [line for line in lab.heard if "setSign" in line]


async def test_reborn_has_signs_and_names():
    async with serve(Reborn) as lab, play(lab.port) as game:
        lab.join("Alex")
        await game.station(players=["Alex"])
        assert "^ WEIGHT + jump further" in signs(lab)


async def test_a_broken_block_is_put_back_on_the_pi():
    async with serve(PiEdition) as lab, play(lab.port) as game:
        lab.join("Alex")
        control = tuple((await game.station(settled=True))["controls"]["auto"])
        block = lab.world.get(control)
        lab.world.set(control, 0)
        assert await until(lambda: lab.world.get(control) == block)


@pytest.mark.parametrize("lesson", ["two-knobs", "play-outside", "golem-eye"])
async def test_asking_the_pi_for_a_later_lesson_is_refused_before_building(lesson):
    async with serve(PiEdition) as lab:
        code, output = await golem(
            "play", lesson, "--server", lab.address, "--no-browser", "--port", 0
        )
        assert code == 1
        assert CANNOT_SHOW in output
        assert not writes(lab)


async def test_a_later_lesson_saved_elsewhere_gives_way_to_the_first(capsys):
    async with play(lesson="two-knobs"):
        pass
    async with serve(PiEdition) as lab, play(lab.port) as game:
        assert (await game.station())["lesson"] == "first-gradient"
    assert CANNOT_SHOW in capsys.readouterr().out


async def test_lamps_that_read_as_unlit_are_not_repaired():
    async with serve(NewJuice) as lab, play(lab.port) as game:
        lab.join("Alex")
        station = await game.play(["auto", "wait"], by_hand(lab))
        assert station["outcome"] == "converged"
        lab.heard.clear()
        # A broken block takes an audit to find, and that audit has seen the lamps too.
        x, y, z = station["origin"]
        for _ in range(2):
            lab.world.set((x, y - 1, z), 0)
            await until(lambda: lab.world.get((x, y - 1, z))[0])
        blocks = [line for line in writes(lab) if "Sign" not in line]
        assert [line.count(f"({x},{y - 1},{z},") for line in blocks] == [1, 1]
        assert lit(lab, station) == 10
