"""One station on a server, played through blocks, signs and chat alone."""

import pytest

from golem_mod import lessons
from tests.children import Fidget, Lazy, Obedient
from tests.craftlab.client import ticks, until
from tests.harness import asked_by_signs, by_hand, golem, lit, play, signs, snapshot
from tests.minecraft.stations import raise_sites

CHEST = 54


async def test_a_late_joiner_is_greeted_and_brought_to_face_the_golem(world):
    async with play(world.port) as game:
        await ticks(world, 8)
        alex = world.join("Alex")
        x, y, z = (await game.station(players=["Alex"]))["controls"]["step"]
        await until(lambda: alex.teleports)
        assert abs(alex.pos[0] - x) < 2 and alex.pos[1] == y - 1 and 3 < alex.pos[2] - z < 4
        assert 150 < alex.yaw <= 180
        hello, how, instruction = world.chat
        assert "Hello, Alex!" in hello and "Right-click" in how and "Flip JUMP" in instruction


@pytest.mark.parametrize("sword", [False, True])
async def test_a_flip_counts_once_either_way_and_lights_its_lamps(world, sword):
    world.join("Alex")
    async with play(world.port) as game:
        station = await game.play(["weight+"] * 4 + ["weight-"], by_hand(world, sword))
        assert (station["flips"], station["weights"], lit(world, station)) == (5, {"weight": 2}, 4)
        assert "§1weight 2 §1power 4 §1chest 10 §1step 0" in signs(world)


async def test_lamps_follow_a_flip_in_two_ticks_up_and_down(world):
    alex = world.join("Alex")
    async with play(world.port) as game:
        station, delays = await game.station(settled=True), []
        for control, lamps in [("weight+", 2), ("weight-", 1)] * 5:
            start = world.ticks
            world.use(alex, tuple(station["controls"][control]))
            await until(lambda lamps=lamps: lit(world, station) == lamps)
            delays.append(world.ticks - start)
            await ticks(world)
        assert min(delays[0::2]) <= 2 and min(delays[1::2]) <= 2


async def test_a_sword_on_a_levers_sign_works_the_lever(world):
    alex = world.join("Alex")
    async with play(world.port) as game:
        x, y, z = (await game.station(players=["Alex"]))["controls"]["step"]
        world.use(alex, (x, y - 1, z + 1), sword=True)
        assert (await game.station(step=1))["flips"] == 1


async def test_a_sword_on_the_drawing_pad_marks_one_cell(world):
    world.join("Alex")
    async with play(world.port, "golem-eye") as game:
        await game.play(["pad 8"], by_hand(world, sword=True))
        assert (await game.station())["flips"] == 1


@pytest.mark.parametrize("name", lessons.names())
@pytest.mark.parametrize("child", [Obedient, Fidget])
async def test_a_child_finishes_by_signs_alone_unhurt_and_within_reach(
    survival, quick, name, child
):
    """On a station high above the land, in survival mode."""
    raise_sites(survival.lab, 9)
    before, alex = snapshot(survival.lab), survival.join("Alex")

    async def flip(station, control):
        # With a drawing pad, the child walks between that and the desk.
        if child is Obedient and "pad 1" not in station["controls"]:
            await until(lambda: survival.reaches(alex, tuple(station["controls"][control])))
        if control == "bowl":
            await survival.by_hand()(station, control)
            await until(lambda: alex.pos[2] > station["origin"][2] + 20)
            await game.post("/act", action="home")
            await until(lambda: alex.pos[2] < station["origin"][2] + 6)
        else:
            await survival.by_hand()(station, control)

    async with play(survival.port, name) as game:
        player = Obedient() if child is Obedient else Fidget(fidgets=10)
        await game.follow(player, flip, see=asked_by_signs(survival.lab))
        await until(lambda: any("Third star" in line for line in survival.lab.chat))
    assert (await golem("restore", "--server", f"127.0.0.1:{survival.port}"))[0] == 0
    await until(lambda: survival.is_standing(alex))
    assert alex.pos[1] == 0 and not survival.hurts and snapshot(survival.lab) == before


async def test_a_child_who_only_taps_auto_train_and_the_first_choice_gets_no_star(world, quick):
    world.join("Alex")
    async with play(world.port) as game:
        for name in lessons.names():
            await game.post("/act", open=name)
            for _ in range(2):
                station = await game.station(lesson=name)
                await game.play([Lazy().pick((), station["controls"]), "wait"], by_hand(world))
        assert (await game.station())["earned"] == []


async def test_what_is_in_the_way_is_told_to_the_team_the_terminal_and_the_teacher(world, capsys):
    world.join("Alex")
    async with play(world.port) as game:
        lever = tuple((await game.station(settled=True, players=["Alex"]))["controls"]["step"])
        world.world.set(lever, CHEST)
        await until(lambda: any("A chest is in the golem's way" in line for line in world.chat))
        assert "Station 1: A chest" in capsys.readouterr().out
        assert "A chest" in await game.teacher_sees() and "A chest" in (await game.get("/"))[1]
        assert not (await game.station())["settled"]
        world.world.set(lever, 0)
        await game.station(settled=True)
        assert "A chest" not in await game.teacher_sees()


async def test_the_bowl_lever_leads_to_the_lookout_and_its_lever_leads_back(world):
    alex = world.join("Alex")
    async with play(world.port, "two-knobs") as game:
        await until(lambda: alex.teleports)
        console = alex.pos
        await game.play(["more", "bowl"], by_hand(world))
        await until(lambda: alex.pos[2] > console[2] + 15)
        assert world.world.get((int(alex.pos[0] // 1), int(alex.pos[1]) - 1, int(alex.pos[2])))[0]
        await by_hand(world)(await game.station(), "home")
        await until(lambda: alex.pos == console)


async def test_changing_lesson_and_back_leaves_the_same_world(world):
    world.join("Alex")
    async with play(world.port, "learning-rate") as game:
        await game.station(settled=True)
        before = snapshot(world)
        await game.play(["lesson+", "lesson+", "lesson-", "lesson-"], by_hand(world))
        for pos in (await game.station(settled=True))["controls"].values():
            world.world.set(tuple(pos), 69, 5)
        assert snapshot(world) == before


async def test_broken_blocks_are_put_back_and_a_repaired_lever_is_no_flip(world):
    world.join("Alex")
    async with play(world.port) as game:
        station = await game.play(["weight+", "weight+"], by_hand(world))
        before = snapshot(world)
        station = await game.play(["step", "reset", "weight+", "weight+"], by_hand(world))
        x, y, z = station["controls"]["step"]
        world.world.set((x, y - 1, z), 0)  # its support, and so its sign and the lever, which is on
        world.world.set(tuple(station["power_bar"][0]), 1)
        await until(lambda: world.world.get((x, y, z)) == (69, 5) and lit(world, station) == 3)
        assert (await game.station(settled=True))["flips"] == station["flips"]
        assert world.world.signs[x, y - 1, z + 1] == before[1][x, y - 1, z + 1]


async def test_a_block_that_is_broken_again_and_again_comes_back_in_the_end(world):
    world.join("Alex")
    async with play(world.port) as game:
        station = await game.station(settled=True, players=["Alex"])
        lamp = tuple(station["power_bar"][0])
        for _ in range(7):
            world.world.set(lamp, 0)
            await until(lambda: lit(world, station) == 1)


async def test_only_signs_are_written_while_nothing_changes(world, wire):
    world.join("Alex")
    async with play(wire.port) as game:
        await game.station(settled=True, players=["Alex"])
        wire.writes.clear()
        await ticks(world, 80)
        assert {line.partition(b"(")[0] for line in wire.writes} == {b"world.setSign"}
        assert wire.connections == 1


async def test_chat_has_no_say(world):
    alex = world.join("Alex")
    async with play(world.port) as game:
        for text in ("a|b", "x|1,reset", "weight+", "69,11"):
            world.say(alex, text)
        await ticks(world, 12)
        assert (await game.play(["weight+"], by_hand(world)))["flips"] == 1
