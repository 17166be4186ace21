"""Few lines, fair turns, and a world that ends equal to the scene."""

import random
from time import monotonic

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golem_mod.minecraft import building
from golem_mod.minecraft.blocks import COLOURS, FENCE, PASSABLE, PRECIOUS
from golem_mod.minecraft.boxes import cover, tile
from golem_mod.minecraft.kinds import JUICE, OWN_LAB, PI
from golem_mod.minecraft.levers import Levers
from golem_mod.minecraft.players import Spot
from tests.harness import snapshot
from tests.minecraft.stations import (
    CONSOLE,
    DESK,
    LEVER,
    SIGN,
    block_writes,
    box,
    desk,
    restore,
    stations,
)
from tests.servers.standins import PI_BLOCKS, Protected, serve
from tests.wire import Wire

LAMP, POWER = (4, 4, -10), (4, 4, -11)
DARK, LIT = {LAMP: "lamp", POWER: "gray"}, {LAMP: "lit-lamp", POWER: "redstone"}
LANE = box((-15, 0, -9), (15, 3, -7), "air")
cell_sets = st.sets(st.tuples(*[st.integers(-3, 3)] * 3), min_size=1, max_size=200)


def mosaic(seed, z=-16):
    """900 cells in short runs of colour."""
    chance, cells = random.Random(seed), {}
    for y in range(25):
        for x in range(-18, 18, 3):
            cells |= box((x, y, z), (x + 2, y, z), chance.choice(COLOURS))
    return cells


def holds(lab, game, *layers, plot=None):
    cells = {pos: cell for layer in layers for pos, cell in layer.items()}
    for pos, cell in cells.items():
        at = game.at(pos, plot)
        if isinstance(cell, tuple):
            if lab.world.signs.get(at, [None])[0] != cell[0]:
                return False
        elif lab.world.get(at) != JUICE.palette[cell]:
            return False
    return True


@given(cell_sets)
def test_tiles_are_made_of_just_the_cells(cells):
    parts = tile(cells)
    assert sorted(pos for part in parts for pos in part.box.cells()) == sorted(cells)
    assert all(set(part.cells) == set(part.box.cells()) for part in parts)


@given(cell_sets)
def test_a_cover_finds_each_cell_in_a_box_that_cannot_pass_for_a_mark(cells):
    found = []
    for box_, some in cover(cells):
        every = list(box_.cells())
        found += [every[place] for place in box_.places(some)]
        assert len(every) % 2 == 0 and list(map(box_.cell_at, range(len(every)))) == every
    assert sorted(found) == sorted(cells)


def test_a_server_is_given_nothing_worth_mining_and_our_own_world_the_real_thing():
    worth_mining = {41, 42, 57}
    for kind in (JUICE, PI):
        assert worth_mining.isdisjoint(id for id, _ in kind.palette.values())
    assert {OWN_LAB.palette[name][0] for name in ("gold", "iron", "diamond")} == worth_mining


def test_every_block_has_a_stand_in_that_the_pi_knows_and_that_bars_the_way_alike():
    for name, (id, _) in JUICE.palette.items():
        stand_in, _ = PI.palette[name]
        assert stand_in in PI_BLOCKS and not {id, stand_in} & PRECIOUS
        assert (id == FENCE) == (stand_in == FENCE)
        assert (id in PASSABLE) == (stand_in in PASSABLE) or name.endswith("lever")


async def test_a_wall_is_saved_built_and_read_back_in_a_few_lines():
    wall = box((-18, 0, -17), (19, 24, -16), "white")
    async with serve() as lab, stations(lab.port) as game:
        await game.step()
        lab.heard.clear()
        await game.build(wall)
        assert holds(lab, game, wall)
        assert len([line for line in lab.heard if ",-16" in line or ",-17" in line]) < 20


async def test_a_lamp_goes_out_in_the_next_frame_whatever_else_is_waiting():
    async with serve() as lab, stations(lab.port, 8) as game:
        await game.build(DARK, mosaic(1))
        game.saves.waiting = []
        last, scene = game.plots[-1], (mosaic(2), mosaic(3, z=-18))
        for plot in game.plots:
            game.show(DARK, *scene, plot=plot)
        for turn in range(12):
            if turn == 6:
                await game.saves.flush()
            lamps = DARK if turn % 2 else LIT
            game.show(lamps, *scene, plot=last)
            await game.step()
            assert holds(lab, game, lamps, plot=last)
        await game.settle()
        assert all(holds(lab, game, *scene, plot=plot) for plot in game.plots)


async def test_when_a_class_changes_lesson_every_console_comes_first():
    async with serve() as lab, stations(lab.port, 16) as game:
        await game.build(desk(range(-3, 1), "OLD"), mosaic(1))
        console, wall = desk(range(-1, 6), "NEW", "blue"), mosaic(2)
        for plot in game.plots:
            game.show(console, wall, plot=plot)
        await game.step(2)
        assert all(holds(lab, game, console, plot=plot) for plot in game.plots)
        assert not all(holds(lab, game, wall, plot=plot) for plot in game.plots)
        await game.settle()
        assert max(len(block_writes(frame)) for frame in game.frames[-8:]) <= building.BUILD_LINES


async def test_stations_that_keep_changing_do_not_hold_up_the_last_one():
    walls = [mosaic(seed) for seed in range(3)]
    async with serve() as lab, stations(lab.port, 12) as game:
        await game.build(walls[0])
        last = game.plots[-1]
        game.show(walls[1], plot=last)
        for turn in range(8):
            for plot in game.plots[:-1]:
                game.show(walls[1 + turn % 2], plot=plot)
            await game.step()
        assert holds(lab, game, walls[1], plot=last)


async def test_after_a_drop_every_station_is_read_again_before_any_colour_is_checked():
    async with serve() as lab, stations(lab.port, 12) as game:
        await game.build(*[mosaic(z, z) for z in (-18, -16, -14, -12)])
        for plot in game.plots[:-1]:
            plot.doubt()
        await game.until(lambda: not any(plot.building for plot in game.plots))
        last = game.plots[-1]
        last.doubt()
        last.served_at = monotonic()
        await game.step(3)
        assert not last.building and any(plot.busy for plot in game.plots[:-1])


async def test_a_cell_that_holds_up_building_is_read_before_any_colour_is_checked():
    async with serve(Protected) as lab, stations(lab.port) as game:
        walls, lab.refuses = [mosaic(z, z) for z in (-18, -16, -14, -12)], lambda line: False
        await game.build(*walls, CONSOLE)
        lab.refuses = lambda line: True  # so these signs are still there after the drop
        for colour in ("blue", "lime"):
            game.show(*walls, CONSOLE, box((-2, 0, -2), (2, 0, -2), "air"), {DESK: colour})
            await game.step()
        lab.refuses = lambda line: False
        game.plot.doubt()
        await game.step(4)
        assert not game.plot.building and game.plot.busy


async def test_a_change_that_needs_a_whole_frame_gets_one_among_others_that_never_end():
    async with serve() as lab, stations(lab.port, 2) as game:
        walls = [mosaic(1, z) for z in (-18, -16, -14, -12)]
        await game.build(*walls)
        first, last = game.plots
        wanted = [mosaic(z, z) for z in (-18, -16, -14, -12)]
        game.show(*wanted, plot=last)
        last.served_at = first.served_at
        for turn in range(6):
            game.show(mosaic(4 + turn, -18), *walls[1:], plot=first)
            await game.step()
        assert holds(lab, game, *wanted, plot=last)


async def test_building_stays_out_of_a_frame_that_answers_a_flip_but_not_for_ever(monkeypatch):
    async with serve() as lab, stations(lab.port, 2) as game:
        await game.build(LANE, DARK, mosaic(1))
        flipping, other = game.plots
        await game.step()
        game.each_frame = lambda frame: setattr(flipping, "is_awaited", True)
        with monkeypatch.context() as patient:
            patient.setattr(building, "MAKE_WAY", 600)
            game.show(LANE, LIT, mosaic(2), plot=flipping)
            game.show(LANE, DARK, mosaic(3), plot=other)
            await game.step(5)
            assert holds(lab, game, LIT, mosaic(2), plot=flipping)
            assert holds(lab, game, mosaic(1), plot=other)
        await game.settle()
        assert holds(lab, game, mosaic(3), plot=other)


async def test_a_lever_is_mended_although_every_frame_answers_a_flip():
    async with serve() as lab, stations(lab.port) as game:
        await game.build(CONSOLE)
        game.each_frame = lambda frame: setattr(game.plot, "is_awaited", True)
        lab.world.set(game.at(LEVER), 0)
        await game.until(lambda: holds(lab, game, CONSOLE))
        assert lab.world.get(game.at(LEVER))[0] == 69


async def test_under_overload_figures_wait_in_turn_and_say_so_and_lamps_do_not(monkeypatch):
    monkeypatch.setattr(building, "SMALL_LINES", 1)
    monkeypatch.setattr(building, "BUILD_LINES", 0)
    figure = box((0, 0, -8), (1, 2, -7), "iron")
    async with serve() as lab, stations(lab.port, 3) as game:
        with monkeypatch.context() as calm:
            calm.setattr(building, "BUILD_LINES", 1000)
            await game.build(LANE, DARK)
        for plot in game.plots:
            game.show(LANE, LIT, figure, plot=plot)
        for waiting in (2, 1, 0):
            await game.step()
            assert all(holds(lab, game, LIT, plot=plot) for plot in game.plots)
            behind = [not holds(lab, game, figure, plot=plot) for plot in game.plots]
            assert [plot.building for plot in game.plots] == behind and sum(behind) == waiting


async def test_a_figure_is_neither_saved_nor_read_back_at_every_step():
    async with serve() as lab, stations(lab.port) as game:
        await game.build(LANE)
        puts = game.saves.puts
        lab.heard.clear()
        for x in range(-15, 14):
            figure = box((x, 0, -9), (x + 2, 3, -7), "iron")
            game.show(LANE, figure)
            assert len(block_writes(await game.step())) <= 2
        await game.settle()
        assert holds(lab, game, LANE, figure) and game.saves.puts == puts
        assert len([line for line in lab.heard if "getBlockWithData" in line]) < 200


async def test_no_cell_is_written_before_its_ground_is_on_the_disk():
    async with serve() as lab, stations(lab.port) as game:
        before, game.saves.waiting = snapshot(lab), []
        game.show(CONSOLE, mosaic(1))
        await game.step(10)
        assert snapshot(lab) == before
        await game.saves.flush()
        await game.settle()
        assert holds(lab, game, CONSOLE, mosaic(1))


@pytest.mark.parametrize("seed", range(4))
async def test_whatever_lines_are_lost_the_world_ends_equal_to_the_scene(seed, monkeypatch):
    """With no visitor there is no audit, so it is the reading back that finds each loss."""
    monkeypatch.setattr("golem_mod.minecraft.plot.QUIET", 0.03)
    chance, names = random.Random(seed), ["air", "iron", "red", "blue", "lime", "red-wool"]
    async with serve() as lab:
        flat, wire = snapshot(lab), Wire(lab.port, seed)
        await wire.start()
        async with stations(wire.port) as game:
            await game.build()
            wire.faults = {"lost writes": 0.15, "lost request": 0.1}
            for _ in range(6):
                for _ in range(8):
                    scene = {}
                    for x in range(0, 12, 3):
                        y = chance.randrange(2)
                        scene |= box(
                            (x, y, -9), (x + chance.randrange(5), 2, -9), chance.choice(names)
                        )
                    game.show(scene)
                    await game.step(chance.randrange(1, 4))
                # Five losses running look like a refusal, which is tried again a little later.
                await game.until(lambda: not (game.plot.busy or game.plot.ledger.blocked))
                assert holds(lab, game, scene)
            wire.faults = {}
        await wire.close()
        await restore(lab.port, game.saves)
        assert snapshot(lab) == flat and wire.caused["lost writes"]


ROW, END = box((0, 0, -9), (5, 0, -9), ""), {(0, 0, -9): "lime"}


@pytest.mark.parametrize(
    "steps",
    [
        [("blue", {}, "lost")],
        [("blue", {}, "lost"), ("blue", END, "")],  # the cell that answers for it is written again
        [("air", {}, "lost"), ("blue", {}, "lost")],
        [("lime", {}, ""), ("air", {}, "lost"), ("blue", {}, "lost")],
    ],
)
async def test_a_lost_line_that_leaves_the_right_ids_is_found(steps):
    async with serve(Protected) as lab, stations(lab.port) as game:
        await game.build(dict.fromkeys(ROW, "red"))
        for cell, over, is_lost in steps:
            lab.refuses = lambda line, is_lost=is_lost: is_lost
            game.show(scene := dict.fromkeys(ROW, cell) | over)
            await game.step()
        lab.refuses = lambda line: False
        await game.settle()
        assert holds(lab, game, scene)


async def test_a_comma_on_a_sign_stays_on_its_line():
    async with serve() as lab, stations(lab.port) as game:
        await game.build(desk(text="1,5 or 2,5"))
        assert lab.world.signs[game.at(SIGN)] == ["1\u201a5 or 2\u201a5", " ", " ", " "]


async def test_a_wall_lever_and_a_desk_lever_can_take_each_others_place():
    on_a_wall = {LEVER: "red-lever", (0, 1, -4): "red"}
    async with serve() as lab, stations(lab.port) as game:
        for scene in (on_a_wall, CONSOLE, on_a_wall):
            await game.build(scene)
            assert holds(lab, game, scene)


@pytest.mark.parametrize("by_hits", [False, True])
async def test_a_hit_works_the_lever_that_the_block_belongs_to(by_hits):
    pad = {(5, y, -3): "white-lever" for y in (0, 1)} | box((5, 0, -4), (5, 1, -4), "white")
    controls = {"go": LEVER, "next": (1, 1, -3), "low": (5, 0, -3), "high": (5, 1, -3)}
    async with serve() as lab, stations(lab.port) as game:
        flips = []
        levers = Levers(game.plot, flips.append, by_hits)
        levers.watch(controls)
        game.each_frame = levers.poll
        await game.build(CONSOLE, pad)
        works = {DESK: "go", SIGN: "go", (1, 0, -3): "next", (1, 0, -2): "next"}
        works |= {(5, 0, -4): "low", (5, 1, -4): "high", LEVER: "go" if by_hits else None}
        works |= dict.fromkeys([(-1, 0, -3), (-1, 0, -2), (0, -1, -2), (0, 1, -4), (5, -1, -3)])
        assert {pos: levers.hit(game.at(pos)) for pos in works} == works
        lab.world.flip(game.at(LEVER))
        await game.step(2)
        assert flips == ([] if by_hits else ["go"])


async def test_bringing_a_player_in_every_frame_is_one_teleport():
    async with serve() as lab, stations(lab.port) as game:
        alex, ben = lab.join("Alex"), lab.join("Ben")
        await game.until(lambda: len(game.players.online) == 2)
        await game.step()
        player, spot = game.players.online[alex.id], Spot((9.5, 0, 9.5), pitch=5, yaw=270)
        lab.heard.clear()
        while player.pos != spot.pos:
            player.bring(spot)
            await game.step()
        await game.step(3)
        assert len([line for line in lab.heard if "setPos" in line]) == 1
        assert (alex.yaw, alex.pitch, ben.teleports) == (270, 5, 0)


async def test_a_watched_player_is_read_in_every_frame_and_the_others_are_not():
    async with serve() as lab, stations(lab.port) as game:
        alex, ben = lab.join("Alex"), lab.join("Ben")
        await game.until(lambda: len(game.players.online) == 2)
        await game.step()
        lab.heard.clear()
        for _ in range(10):
            game.players.online[alex.id].watch(game.players.asked_at)
            await game.step()
        reads = [lab.heard.count(f"entity.getPos({each.id})") // 2 for each in (alex, ben)]
        assert reads[0] == 10 > reads[1]


@pytest.mark.parametrize("is_lost_again", [False, True])
async def test_a_lever_that_returns_before_it_has_gone_is_left_as_it_stands(is_lost_again):
    """Written again, it would undo a flip, or seem to have been flipped if that write was lost."""
    async with serve(Protected) as lab, stations(lab.port) as game:
        flips, lever = [], game.at(LEVER)
        levers = Levers(game.plot, flips.append)
        lab.refuses, game.each_frame = lambda line: False, levers.poll
        await game.build(CONSOLE)
        lab.world.flip(lever)
        flipped, lab.refuses = lab.world.get(lever), lambda line: True
        game.show(CONSOLE, {LEVER: "air"})
        levers.watch({"other": (1, 1, -3)})
        await game.step()
        lab.refuses = lambda line: is_lost_again
        game.show(CONSOLE)
        levers.watch({"go": LEVER})
        await game.settle()
        assert lab.world.get(lever) == flipped and not flips
        lab.world.flip(lever)
        await game.step(2)
        assert flips == ["go"]
