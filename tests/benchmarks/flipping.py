"""Pupils at work on lesson 1. Each flip turns one lamp on or off, and is timed."""

import asyncio
import random
from contextlib import asynccontextmanager
from math import inf
from time import perf_counter
from typing import NamedTuple

from tests.benchmarks import product
from tests.benchmarks.stock import LAMP, LEVER, LIT_LAMP

CLASS = 32
# Seconds. The span is nine ticks, which is also one sweep of a stock controller's station, so a
# flip is as likely at any phase of either.
PAUSE = 0.45, 0.9
LOST_AFTER = 30
SETTLE = 3  # seconds, for teleports and chunks to arrive


class Flip(NamedTuple):
    """Milliseconds until the player's client sees the lamp change."""

    on: bool
    from_click: float
    from_lever: float  # from when that client saw the lever move


class Pupil:
    def __init__(self, player, station):
        self.player, self.station = player, station
        self.lit = round(2 * station["weights"]["weight"])

    async def keep_flipping(self, until):
        flips = []
        await asyncio.sleep(random.uniform(0, PAUSE[1]))
        while perf_counter() < until:
            flips.append(await self._flip())
            await asyncio.sleep(random.uniform(*PAUSE))
        return flips

    async def _flip(self):
        lamps = self.station["power_bar"]
        on = self.lit == 0 or (self.lit < len(lamps) and random.random() < 0.5)
        lever = self.station["controls"]["weight+" if on else "weight-"]
        moved = self.player.expect(lever, LEVER)
        shown = self.player.expect(lamps[self.lit - (not on)], LIT_LAMP if on else LAMP)
        clicked = perf_counter()
        await self.player.click(lever)
        _, unseen = await asyncio.wait([moved, shown], timeout=LOST_AFTER)
        if unseen:
            return Flip(on, inf, inf)
        self.lit += 1 if on else -1
        return Flip(on, 1000 * (shown.result() - clicked), 1000 * (shown.result() - moved.result()))


async def flip_for(seconds, pupils):
    until = perf_counter() + seconds
    each = await asyncio.gather(*(pupil.keep_flipping(until) for pupil in pupils))
    return [flip for flips in each for flip in flips]


async def seat(game, players):
    """Wait until the game has brought each player to a station."""
    async with asyncio.timeout(60):
        seats = {}
        while any(player.name not in seats for player in players):
            await asyncio.sleep(0.5)
            stations = await game.stations()
            seats = {name: s for s in stations for name in s["players"] if not s["building"]}
    for player in players:
        station = seats[player.name]
        await player.watch([*station["power_bar"], *station["controls"].values()])
    await asyncio.sleep(SETTLE)
    return [Pupil(player, seats[player.name]) for player in players]


@asynccontextmanager
async def classroom(world, count):
    """A game on the world, and a pupil at each of `count` stations."""
    async with product.play_on(world, count) as game, world.players(count) as players:
        yield game, await seat(game, players)
