"""The CPU, memory and traffic of the product's own processes."""

import asyncio
import re
from contextlib import asynccontextmanager, closing, suppress
from operator import sub
from statistics import median

from tests.benchmarks import classes, course, product
from tests.benchmarks.classes import CLASS, flip_for
from tests.benchmarks.figures import Figure, digits
from tests.benchmarks.latency import p95, summary
from tests.benchmarks.players import background

SCHOOL = 320
LAST_SIGNS = 2  # seconds, in which a new station's signs are sent once more
BUSY_BYTES = 1000  # a second. A pupil at whose station nothing happens is sent a few
WARM_UP = 1.5  # seconds, until everyone has begun
LOADS = "three actions a second", "all train", "all run jobs"  # a job ends what came before it


async def _usage(pupils, seconds, work):
    before = [pupil.player.bytes_received for pupil in pupils]
    usage = await pupils[0].game.usage(seconds)
    after = [pupil.player.bytes_received for pupil in pupils]
    if median(map(sub, after, before)) < BUSY_BYTES * seconds:
        raise RuntimeError(f"{work}: the pupils were sent next to nothing")
    return usage


async def _side_by_side(pupils, others, lesson, seconds):
    """For each load, the usage of the pupils' game and that of the others' in the same seconds."""
    await course.go_to(pupils, lesson)
    loads, pairs = course.loads(pupils, lesson), []
    for name in LOADS:
        async with background(loads[name]()):
            await asyncio.sleep(WARM_UP)
            ours = _usage(pupils, seconds, f"{lesson}, {name}")
            pairs.append(await asyncio.gather(ours, _usage(others, seconds, "the baseline")))
    return pairs


async def lessons(options):
    """CPU and the event loop's longest turn in each lesson, against the baseline at its worst.

    That is lesson 5 with all training. The two run at once, because the speed of a shared machine
    can change by half from one minute to the next.
    """
    turns, old_turns = [], []
    async with (
        classes.in_lab(CLASS, product.baseline(), is_baseline=True) as others,
        classes.in_lab(CLASS) as pupils,
    ):
        for pupil in (*pupils, *others):
            pupil.player.is_timed = False
        await course.go_to(others, "golem-eye")
        async with background(course.loads(others, "golem-eye")["all train"]()):
            for lesson in options.lessons:
                pairs = await _side_by_side(pupils, others, lesson, options.seconds)
                turns.append(max(new.turn for new, _ in pairs))
                old_turns += [old.turn for _, old in pairs]
                yield _cpu_figure(lesson, pairs)
    note = f"by lesson: {' / '.join(f'{each:.0f}' for each in turns)} ms"
    work, usual = "Longest turn of the event loop", median(old_turns)
    yield Figure(work, max(turns), "ms", usual / 4, baseline=usual, note=note)


def _cpu_figure(lesson, pairs):
    shares = [100 * new.cpu / old.cpu for new, old in pairs]
    new, old = pairs[shares.index(max(shares))]
    note = f"actions / train / jobs: {' / '.join(map(digits, shares))}% of the baseline"
    return Figure(f"CPU: {lesson}", new.cpu, "%", old.cpu / 3, baseline=old.cpu, note=note)


async def _while_flipping(pupils, seconds):
    """The note shows that the work was done, as a starved process also uses little CPU."""
    for pupil in pupils:
        await pupil.watch(only_lamps=True)
    flipping = flip_for(seconds, pupils, course.WEIGHT)
    usage, times = await asyncio.gather(pupils[0].game.usage(seconds), flipping)
    return usage, f"{summary(times)}, p95 {p95(times):.0f} ms"


async def controller(options):
    """`golem play --server` while 32 pupils flip in lesson 1, and on Craft Lab while 320 do."""
    async with classes.on_server(options, CLASS) as pupils:
        few, note = await _while_flipping(pupils, options.seconds)
    yield Figure("Controller alone, 32 flipping: CPU", few.cpu, "%", 10, note=note)
    yield Figure("Controller alone, 32 flipping: memory", few.memory, "MB", 80)
    if not options.server:
        async with classes.on_server(options, SCHOOL) as pupils:
            many, note = await _while_flipping(pupils, options.seconds)
        yield Figure("320 stations against 32: CPU", many.cpu / few.cpu, "x", 12, note=note)
        yield Figure("320 stations against 32: memory", many.memory / few.memory, "x", 12)


async def moving(options):
    """`golem play` with 32 pupils who walk about while they flip in lesson 1."""
    async with classes.in_lab(CLASS) as pupils:
        players = [pupil.player for pupil in pupils]
        for player in players:
            player.bytes_received = 0
        async with background(*(player.pace() for player in players)):
            usage, note = await _while_flipping(pupils, options.seconds)
        most = max(player.bytes_received for player in players) / options.seconds / 1000
    yield Figure("Craft Lab, 32 walking and flipping: CPU", usage.cpu, "%", 25, note=note)
    yield Figure("Craft Lab, 32 walking and flipping: memory", usage.memory, "MB", 150)
    yield Figure("Sent to the player who gets most", most, "KB/s", 20)


async def idle(options):
    """Nobody online. The writes are counted on the wire."""
    async with (
        product.server(options) as server,
        _tap(server) as (address, sent),
        product.play_on(address, CLASS, restore=bool(options.server)) as game,
    ):
        await asyncio.sleep(LAST_SIGNS)
        sent.clear()
        usage = await game.usage(options.seconds)
        writes, lines = len(re.findall(rb"world\.set", sent)), sent.count(b"\n")
    yield Figure("Nobody online at 32 stations: CPU", usage.cpu, "%", 2)
    yield Figure("Nobody online: block writes", writes, most=0, note=f"of {lines} commands")
    async with product.play_in_lab(1) as game:
        await asyncio.sleep(LAST_SIGNS)
        usage = await game.usage(options.seconds)
    yield Figure("Nobody online at one, with Craft Lab: CPU", usage.cpu, "%", 2)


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
