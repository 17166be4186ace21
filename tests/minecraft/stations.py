"""The writer alone, with made-up scenes: no lessons, no classroom and no disk."""

import asyncio
from contextlib import asynccontextmanager, closing
from fnmatch import fnmatchcase
from itertools import product
from time import monotonic

from msgspec import msgpack

from golem_mod.minecraft.blocks import add
from golem_mod.minecraft.building import build
from golem_mod.minecraft.connect import Address, connect
from golem_mod.minecraft.frame import Frame
from golem_mod.minecraft.land import Land
from golem_mod.minecraft.players import Players, Spot
from golem_mod.minecraft.rescue import Rescue
from golem_mod.minecraft.site import STAIRS
from tests.servers.standins import fill

ARRIVAL = Spot((0.5, 0.0, 0.5), pitch=10)
LEVER, SIGN, DESK = (0, 1, -3), (0, 0, -2), (0, 0, -3)  # of the middle control


def box(low, high, cell):
    spans = [range(a, b + 1) for a, b in zip(low, high, strict=True)]
    return dict.fromkeys(product(*spans), cell)


def desk(xs=range(-2, 3), text="GO", colour="red"):
    cells = {}
    for x in xs:
        cells |= {(x, 0, -3): colour, (x, 1, -3): f"{colour}-desk-lever", (x, 0, -2): (text,)}
    return cells


def slope(height, zs=range(6, 16)):
    """A thin shell that rises southwards from the floor, a block at a time, up to a height."""
    tops = {z: min(height, z - zs[0]) for z in zs}
    return {(x, top - 1, z): "blue" for z, top in tops.items() for x in range(-4, 5)}


def stairs(site):
    steps = {(x, -2 - n, z): "bricks" for n, row in enumerate(STAIRS[: site.steps]) for x, z in row}
    return steps | box((-17, -1, 4), (-11, -1, 5), "bricks")


FLOOR, CONSOLE = box((-10, -1, -4), (10, -1, 5), "quartz"), desk()


def raise_sites(lab, height):
    """A pillar on each of the nearest sites, so that a station stands so high above the ground."""
    for i, j in product(range(-3, 4), repeat=2):
        x, z = 40 * i + 17, 52 * j - 20
        fill(lab, (x, 0, z), (x, height - 1, z), 1)


class Memory:
    """Saves that are kept as the bytes that would be on the disk."""

    def __init__(self):
        self.rows, self.puts = {}, 0
        self.waiting = None  # a list, while the disk is to be slow

    def find(self, pattern, shape):
        found = [key for key in self.rows if fnmatchcase(key, pattern)]
        return {key: msgpack.decode(self.rows[key], type=shape) for key in found}

    def put(self, key, value, then=None):
        self.rows[key], self.puts = msgpack.encode(value), self.puts + 1
        if then and self.waiting is None:
            then()
        elif then:
            self.waiting.append(then)

    def delete(self, pattern):
        del self.rows[pattern]

    async def flush(self):
        waiting, self.waiting = self.waiting, None
        for then in waiting or ():
            then()


class Stations:
    def __init__(self, link, plots, players, saves):
        self.link, self.plots, self.players, self.saves = link, plots, players, saves
        self.plot, self.rescue = plots[0], Rescue(plots)
        self.told, self.frames = [], []  # the key of each message, and each frame that was sent
        self.each_frame = lambda frame: None

    def at(self, pos, plot=None):
        return add((plot or self.plot).origin, pos)

    def show(self, *layers, plot=None):
        plot = plot or self.plot
        plot.show([FLOOR, *layers, plot.site.doormat], ARRIVAL)

    async def step(self, count=1):
        """Returns the last frame."""
        for _ in range(count):
            frame, now = Frame(), monotonic()
            self.each_frame(frame)
            for player in self.players.online.values():
                if why := self.rescue.check(frame, player, self.plot, now):
                    self.told.append(why.key)
            build(frame, self.link, self.plots, self.players, now)
            self.frames.append(frame)
            await self.link.exchange(frame)
        return frame

    async def until(self, condition, seconds=20):
        async with asyncio.timeout(seconds):
            while not condition():
                await self.step()

    async def wait(self, seconds):
        end = monotonic() + seconds
        await self.until(lambda: monotonic() > end, seconds + 20)

    async def settle(self):
        await self.until(lambda: not any(plot.busy for plot in self.plots))

    async def build(self, *layers):
        for plot in self.plots:
            self.show(*layers, plot=plot)
        await self.settle()

    async def meanwhile(self, job):
        """Go on with the frames until something else is done."""
        task = asyncio.ensure_future(job)
        await self.until(task.done)
        return task.result()


@asynccontextmanager
async def linked(port):
    with closing(await connect(Address("127.0.0.1", port))) as link:
        yield link


@asynccontextmanager
async def stations(port, count=1, saves=None, own=False, tell=print):
    saves, players = saves or Memory(), Players()
    async with linked(port) as link:
        land = Land(None if own else saves, tell)
        sites = await land.claim(link, count, players)
        yield Stations(link, [land.plot(site, link) for site in sites], players, saves)


async def restore(port, saves):
    async with linked(port) as link:
        return await Land(saves, print).restore(link)


def block_writes(*frames):
    return [line for frame in frames for line in frame.writes if line.startswith("world.set")]
