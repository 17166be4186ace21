"""Seeded campaigns of faults. They are short unless GOLEM_SOAK is set, as `make soak` does."""

import asyncio
import os
import random
from collections import Counter
from math import dist

import psutil

from golem_mod import lessons
from golem_mod.craftlab import Lab
from golem_mod.saving.archive import Archive
from tests.craftlab.client import ticks, until
from tests.harness import golem, play, snapshot, spawned
from tests.wire import FAULTS, REPLY_FAULTS

LONG = bool(os.environ.get("GOLEM_SOAK"))
FLIPS, KILLS = (10_000, 100) if LONG else (480, 3)
STATIONS = 32
MOST_MEGABYTES = 250
LEAD_AWAY = {"lesson-", "lesson+", "home", "bowl"}


class Campaign:
    def __init__(self, world, wire, game):
        self.world, self.wire, self.game = world, wire, game
        self.chance, self.flips, self.done = random.Random(7), [0] * STATIONS, Counter()

    async def join(self):
        self.players = [self.world.join(f"Pupil{n}") for n in range(STATIONS)]
        await self.game.all(players=[[player.name] for player in self.players])
        await until(lambda: all(player.teleports for player in self.players), 60)
        await self.calm()

    async def spread(self):
        """Four stations on each lesson."""
        for number in range(1, len(lessons.names())):
            for player, station in zip(self.players, self.stations, strict=True):
                x, y, z = station["controls"]["step"]
                player.pos = x + 0.5, y - 1, z + 3.5
            await self.calm()
            for index, station in enumerate(self.stations):
                if index % len(lessons.names()) >= number:
                    self.flip(index, station["controls"]["lesson+"])
            await self.game.all(flips=self.flips)
            await self.calm()
        assert {station["lesson"] for station in self.stations} == set(lessons.names())

    async def load_numpy(self):
        """Lesson 8's first step does that, which later on would look like a leak of 13 MB."""
        index = lessons.names().index("next-word")
        self.flip(index, self.stations[index]["controls"]["step"])
        await self.game.station(index + 1, step=1)
        await self.calm()

    def flip(self, index, pos):
        if self.world.world.get(tuple(pos))[0] == 69:
            self.world.use(self.players[index], tuple(pos), sword=self.chance.random() < 0.2)
            self.flips[index] += 1

    def any_lever(self, index):
        """Mostly one that is asked for, so that the quests move on to their jobs and questions."""
        station, player = self.stations[index], self.players[index]
        near = {
            name: pos
            for name, pos in station["controls"].items()
            if name.partition("@")[0] not in LEAD_AWAY and dist(pos, player.pos) < 6
        }
        asked = [name for name in station["asked"] if name in near]
        return near[self.chance.choice(asked if asked and self.chance.random() < 0.7 else [*near])]

    async def calm(self):
        faults, self.wire.faults = self.wire.faults, {}
        await ticks(self.world, 15)
        self.stations = await self.game.all(settled=[True] * STATIONS, flips=self.flips)
        self.wire.faults = faults

    async def round(self, number):
        """Each pupil flips once. Flipping one lever twice between two reads can leave no trace."""
        mishaps = (None, self.vandalise, self.disconnect, None, self.vandalise, None, self.restart)
        if mishap := mishaps[number % len(mishaps)]:
            self.done[mishap.__name__] += 1
            await mishap()
        for index, station in enumerate(self.stations):
            if not (station["running"] or station["building"]):  # or its levers may be changing
                self.flip(index, self.any_lever(index))
            await asyncio.sleep(self.chance.random() / 200)
        self.wire.refusing = False
        self.stations = await self.game.all(flips=self.flips)

    async def vandalise(self):
        for station in self.chance.sample(self.stations, 4):
            x, y, z = self.chance.choice([*station["controls"].values(), *station["power_bar"]])
            self.world.world.set((x, y - self.chance.randrange(2), z), 0)

    async def disconnect(self):
        self.wire.refusing = True
        self.wire.cut()

    async def restart(self):
        """Everyone is logged out, and some levers come back as an older save had them."""
        await self.disconnect()
        for index, player in enumerate(self.players):
            self.world.leave(player)
            if self.world.world.get(pos := tuple(self.any_lever(index)))[0] == 69:
                self.world.world.flip(pos)
        self.wire.refusing = False
        await self.join()


def without_levers(lab, stations):
    for station in stations:
        for pos in map(tuple, station["controls"].values()):
            id, data = lab.world.get(pos)
            lab.world.set(pos, id, data & 7)
    blocks, signs = snapshot(lab)
    return blocks, {pos: lines for pos, lines in signs.items() if "code" not in str(lines)}


async def test_no_flip_is_invented_or_lost_and_the_world_ends_equal_to_the_scene(world, wire):
    async with spawned("play", "--server", f"127.0.0.1:{wire.port}", "--stations", 32) as game:
        campaign, memory = Campaign(world, wire, game), []
        await campaign.join()
        await campaign.spread()
        await campaign.load_numpy()
        wire.faults = dict.fromkeys(FAULTS + REPLY_FAULTS, 0.06)
        while sum(campaign.flips) < FLIPS:
            await campaign.round(len(memory))
            memory.append(psutil.Process(game.process.pid).memory_info().rss / 1e6)
        wire.faults = {}
        for number in range(1, STATIONS + 1):  # a job's last moment and its words are not saved
            assert (await game.teach("reset", value=number))[0] < 400
        await ticks(world, 160)  # eight seconds, for the last repairs and a round of the signs
        await campaign.calm()
        game.process.terminate()
        await game.process.wait()
    start, half, end = memory[0], memory[len(memory) // 2], memory[-1]
    print(f"\n{sum(campaign.flips)} flips, {dict(+wire.caused + campaign.done)}")
    print(f"Memory at the start {start:.0f} MB, half way {half:.0f} MB, at the end {end:.0f} MB")
    assert all(wire.caused[fault] for fault in FAULTS + REPLY_FAULTS)

    # The same saved state, drawn afresh in an empty world, is the scene. The pupils come too,
    # because a team's own words are on its signs only while it is there.
    fresh = Lab()
    async with play(await fresh.start(0), stations=STATIONS) as game:
        await (again := Campaign(fresh, wire, game)).join()
        for station in (stations := again.stations):
            x, y, z = station["origin"]
            for lab in (world, fresh):
                list(lab.world.fill((x - 4, y - 1, z + 5), (x + 3, y - 1, z + 5), 0, 0))  # doormats
    await fresh.close()
    blocks, signs = without_levers(world, stations)
    fresh_blocks, fresh_signs = without_levers(fresh, stations)
    assert blocks == fresh_blocks
    assert signs == fresh_signs
    # The caches of drawn shapes fill ever more slowly, where a leak would keep its pace.
    assert end - half < max(8, 2 / 3 * (half - start)) and end < MOST_MEGABYTES


async def test_kills_at_random_moments_leave_data_that_opens_and_an_exact_restore(
    world, wire, golem_home
):
    chance, flat, server = random.Random(3), snapshot(world), f"127.0.0.1:{wire.port}"
    for number in range(KILLS):
        lesson = chance.choice(lessons.names())
        command = ("restore",) if number % 5 == 4 else ("play", lesson, "--stations", 2)
        async with spawned(*command, "--server", server) as game:
            before = wire.connections
            await until(lambda before=before: wire.connections > before, 60)
            wire.kill_after(int(1000 ** chance.random()), game.process)
            await asyncio.wait(
                [asyncio.create_task(game.process.wait())], timeout=chance.uniform(0, 2)
            )
        wire.heal()
        Archive(golem_home, print).check()
        if number % 3 == 2 or number == KILLS - 1:
            code, output = await golem("restore", "--server", server)
            assert code == 0 and snapshot(world) == flat, (number, output)
    assert wire.writes
