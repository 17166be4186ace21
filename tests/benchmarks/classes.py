"""A class at work: pupils with the view and the panel open, the teacher's page, the projector."""

import asyncio
import json
import random
import re
from contextlib import asynccontextmanager
from itertools import count
from math import inf
from statistics import median
from time import perf_counter

from golem_mod.craftlab.lab import TICK
from golem_mod.minecraft.blocks import add
from golem_mod.minecraft.boxes import Box
from golem_mod.minecraft.site import ABOVE_THE_FLOOR
from tests.benchmarks import players, product
from tests.benchmarks.players import background

CLASS = 32
# Seconds between timed flips. The span is ten ticks, which is also one sweep of a stock
# controller's station, so a flip is as likely at any phase of either.
PAUSE = 0.3, 0.8
LOST_AFTER = 15  # seconds
SETTLE = 1  # seconds, for teleports and chunks to arrive
LOOK = 0.05, 0.5  # seconds between looks for a run or a job that has ended
PRESS = 1 / 40  # seconds, which is within the limit on presses


class Pupil:
    def __init__(self, game, player, station):
        self.game, self.player, self.station = game, player, station
        self._flips = 0

    async def post(self, path, **fields):
        async with self.player.http.post(self.game.url + path, data=fields) as reply:
            if not reply.ok:
                raise RuntimeError(f"{path} {fields}: {await reply.text()}")
        await asyncio.sleep(PRESS)

    async def press(self, *levers):
        """On the panel, and wait until the game has taken each."""
        for lever in levers:
            await self.post("/act", action=lever)

    async def tap(self, *levers):
        """As the panel does it, which costs the game more than a click in the world."""
        for lever in levers:
            if self.game.takes_live_presses:
                await self.player.panel.send_json({"action": lever, "once": str(random.random())})
                await asyncio.sleep(PRESS)
            else:
                await self.press(lever)

    async def watch(self, only_lamps):
        station = self.station
        site = Box(*[add(station["origin"], corner) for corner in ABOVE_THE_FLOOR])
        await self.player.watch(Box.around(station["power_bar"]) if only_lamps else site)

    async def flip_until(self, end, levers):
        """Click the levers in turn. Returns the milliseconds from each to its first block."""
        times = []
        await asyncio.sleep(random.uniform(0, PAUSE[1]))
        while perf_counter() < end or not times:
            lever, self._flips = levers[self._flips % len(levers)], self._flips + 1
            shown, clicked = self.player.next_change(), perf_counter()
            await self.player.click(self.station["controls"][lever])
            await asyncio.wait([shown], timeout=LOST_AFTER)
            times.append(1000 * (shown.result() - clicked) if shown.done() else inf)
            await asyncio.sleep(random.uniform(*PAUSE))
        return times


async def flip_for(seconds, pupils, levers):
    end = perf_counter() + seconds
    each = await asyncio.gather(*(pupil.flip_until(end, levers) for pupil in pupils))
    every = [time for times in each for time in times]
    if median(every) < 1000 * TICK:
        raise RuntimeError("the players report changes sooner than the game could make them")
    return every


# What a class may be doing, until it is cancelled


async def keep_busy(pupils, choices):
    """Each presses one of the choices of levers, and again soon after that run or job has ended."""

    async def work(pupil):
        for turn in count():
            await asyncio.sleep(random.uniform(*LOOK))
            if turn == 0 or not pupil.player.is_busy:
                await pupil.tap(*random.choice(choices).split())
                await asyncio.sleep(1)  # for the panel to show it

    await asyncio.gather(*map(work, pupils))


async def keep_pressing(pupils, pick, every):
    """Each presses the lever that `pick` gives for them, about once in so many seconds."""

    async def press(pupil):
        await asyncio.sleep(random.uniform(0, every))
        while True:
            pause = asyncio.sleep(every * random.uniform(0.75, 1.25))
            await asyncio.gather(pause, pupil.tap(pick(pupil)))

    await asyncio.gather(*map(press, pupils))


async def keep_changing_lesson(pupils, every=4):
    """To the lesson before and back, or from the first to the second."""
    ways = {pupil: ["lesson-", "lesson+"] for pupil in pupils}
    for pupil in pupils:
        if "lesson-" in pupil.station["controls"]:
            ways[pupil].reverse()

    def pick(pupil):
        ways[pupil].reverse()
        return ways[pupil][0]

    await keep_pressing(pupils, pick, every)


# Setting a class up


async def look(pupils):
    stations = await pupils[0].game.stations()
    for pupil in pupils:
        pupil.station = stations[pupil.station["number"] - 1]


async def order(game, name, value):
    async with game.http.post(game.teacher(f"/{name}"), data={"value": value}) as reply:
        reply.raise_for_status()


async def hand_out(game, table):
    upload = json.dumps({"size": len(table), "use": True}).encode() + b"\n" + table
    async with game.http.post(game.teacher("/data"), data=upload) as reply:
        reply.raise_for_status()


async def settle(pupils):
    await pupils[0].game.until(lambda station: not station["building"])
    await asyncio.sleep(SETTLE)
    await look(pupils)


async def _seat(game, everyone):
    """Wait until the game has brought each player to a station."""
    stations = await game.until(lambda station: station["players"] and not station["building"])
    by_name = {player.name: player for player in everyone}
    pupils = [Pupil(game, by_name[station["players"][0]], station) for station in stations]
    await settle(pupils)
    return pupils


@asynccontextmanager
async def _pages_open(game, pupils):
    teacher = players.Player(game.http)
    pages = [(pupil.player, f"{game.url}/live") for pupil in pupils]
    pages += [(teacher, game.teacher("/live")), (teacher, f"{game.url}/projector/live")]
    async with background(*[who.listen(await who.http.ws_connect(url)) for who, url in pages]):
        yield pupils


@asynccontextmanager
async def in_lab(stations, rig=product.TODAY, is_baseline=False):
    """`golem play`, and a pupil at each station."""
    async with (
        product.play_in_lab(stations, rig, is_baseline) as game,
        players.in_lab(game.url, stations, sign_in=True) as everyone,
        _pages_open(game, await _seat(game, everyone)) as pupils,
    ):
        yield pupils


@asynccontextmanager
async def on_server(options, stations):
    """`golem play --server` with no pages open, on the named server or else on `golem lab`."""
    if options.server:
        async with (
            product.play_on(options.server, stations, restore=True) as game,
            players.from_command(options.player_command, stations) as everyone,
        ):
            yield await _seat(game, everyone)
    else:
        async with (
            product.lab() as lab,
            product.play_on(lab.address, stations) as game,
            players.in_lab(lab.url, stations) as everyone,
        ):
            yield await _seat(game, everyone)


@asynccontextmanager
async def with_panels(options, stations):
    """On the named server, where each panel is paired by its team's code, or else in Craft Lab."""
    if not options.server:
        async with in_lab(stations) as pupils:
            yield pupils
        return
    async with on_server(options, stations) as pupils:
        game = pupils[0].game
        async with game.http.get(game.teacher()) as reply:
            codes = re.findall(r"Code ([B-Z]{5})", await reply.text())
        for pupil, code in zip(pupils, codes, strict=True):
            await pupil.post("/join", code=code)
        async with _pages_open(game, pupils):
            yield pupils
