"""The CPU, memory and traffic of the product's own process."""

import asyncio
import re
from contextlib import asynccontextmanager, closing, suppress

from tests.benchmarks import players, product
from tests.benchmarks.figures import Figure
from tests.benchmarks.flipping import CLASS, classroom, flip_for, seat
from tests.benchmarks.latency import p95, summary
from tests.benchmarks.worlds import open_world

SCHOOL = 320
LAST_SIGNS = 2  # seconds, in which a new station's signs are sent once more


async def _while_flipping(game, pupils, seconds):
    """The note shows that the work was done, as a starved process also uses little CPU."""
    usage, flips = await asyncio.gather(game.usage(seconds), flip_for(seconds, pupils))
    return usage, f"{summary(flips)}, p95 {p95(flips):.0f} ms"


async def _controller(options, count):
    async with open_world(options) as world, classroom(world, count) as (game, pupils):
        return await _while_flipping(game, pupils, options.seconds)


async def controller(options):
    """`golem play --server` with 32 busy stations."""
    usage, note = await _controller(options, CLASS)
    yield Figure("Controller, 32 busy stations: CPU", usage.cpu, "%", 10, note=note)
    yield Figure("  memory", usage.memory, "MB", 80)


async def scale(options):
    """The same with 320 busy stations, against 32."""
    few, _ = await _controller(options, CLASS)
    many, note = await _controller(options, SCHOOL)
    work = "Controller, 320 busy stations: CPU"
    yield Figure(work, many.cpu, "%", 12 * few.cpu, baseline=few.cpu, note=note)
    yield Figure("  memory", many.memory, "MB", 12 * few.memory, baseline=few.memory)


async def lab(options):
    """`golem play` with 32 pupils who walk and flip, each with the 3D view and the panel open."""
    async with (
        product.play_in_lab(CLASS) as game,
        players.in_lab(game.url, CLASS, pupils=True) as everyone,
    ):
        pupils = await seat(game, everyone)
        for player in everyone:
            player.bytes_received = 0
        async with players.background(*(player.pace() for player in everyone)):
            usage, note = await _while_flipping(game, pupils, options.seconds)
        most = max(player.bytes_received for player in everyone) / options.seconds / 1000
    yield Figure("With Craft Lab, 32 moving players: CPU", usage.cpu, "%", 25, note=note)
    yield Figure("  memory", usage.memory, "MB", 150)
    yield Figure("  sent to a player", most, "KB/s", 20, note="the player who got most")


async def idle(options):
    """Nobody online. The writes are counted on the wire."""
    seconds = options.seconds / 2
    for stations in (1, CLASS):
        async with (
            open_world(options) as world,
            _tap(world.address) as (address, sent),
            product.play_on(world, stations, through=address) as game,
        ):
            await asyncio.sleep(LAST_SIGNS)
            sent.clear()
            usage = await game.usage(seconds)
            writes, lines = len(re.findall(rb"world\.set", sent)), sent.count(b"\n")
        yield Figure(f"Nobody online, --stations {stations}: CPU", usage.cpu, "%", 2)
        yield Figure("  block writes", writes, most=0, note=f"of {lines} commands")
    async with product.play_in_lab(1) as game:
        await asyncio.sleep(LAST_SIGNS)
        usage = await game.usage(seconds)
    yield Figure("Nobody online, with Craft Lab: CPU", usage.cpu, "%", 2)


@asynccontextmanager
async def _tap(server):
    """An address that leads to the server, and the bytes that have been sent to it."""
    sent = bytearray()

    async def copy(reader, writer, record):
        with closing(writer), suppress(ConnectionError):
            while data := await reader.read(2**16):
                record += data
                writer.write(data)

    async def relay(reader, writer):
        replies, requests = await asyncio.open_connection(*server)
        await asyncio.gather(copy(reader, requests, sent), copy(replies, writer, bytearray()))

    async with await asyncio.start_server(relay, product.HOST) as tap:
        yield tap.sockets[0].getsockname(), sent
