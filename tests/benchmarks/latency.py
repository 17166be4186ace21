"""From a click on a lever to its first changed block, as the player's own client sees it."""

import asyncio
import json
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, closing
from math import inf
from pathlib import Path
from tempfile import TemporaryDirectory

from tests.benchmarks import classes, course, product, stock
from tests.benchmarks.classes import CLASS, flip_for
from tests.benchmarks.course import SCRIPTS, WEIGHT
from tests.benchmarks.figures import Figure, digits, percentile
from tests.benchmarks.players import background
from tests.craftlab.client import Api
from tests.devices import arm, rigs

MOST = 110  # milliseconds
MOST_ON_ARM = 120  # or a third of the baseline, if that is more
TIMED = 6  # stations beside the 31 that are busy, because one would give too few flips
STATIONS = CLASS - 1 + TIMED
OTHERS = "all train", "all run jobs", "all change lesson"


def p95(times):
    return percentile(times, 0.95)


def summary(times):
    return f"{len(times)} flips, {times.count(inf)} lost, median {percentile(times, 0.5):.0f} ms"


async def _among_others(pupils, lesson, seconds, others=OTHERS):
    """The times of the flips while the others do each of those things."""
    timed, busy = pupils[:TIMED], pupils[TIMED:]
    for pupil in busy:
        pupil.player.is_timed = False
    await course.go_to(pupils, lesson)
    for pupil in timed:
        await pupil.watch(only_lamps=lesson == "first-gradient")
    loads, times = course.loads(busy, lesson), []
    for name in others:
        async with background(loads[name]()):
            await asyncio.sleep(max(classes.LOOK))
            times.append(await flip_for(seconds, timed, SCRIPTS[lesson].timed))
    return times


def _figure(work, times, most, baseline=None):
    each = " / ".join(digits(p95(some)) for some in times)
    every = [time for some in times for time in some]
    note = f"train / jobs / change: {each} ms; {summary(every)}"
    return Figure(work, max(map(p95, times)), "ms", most, baseline=baseline, note=note)


async def flips(options):
    """Click to first block in each lesson, while 31 others train, run jobs or change lesson."""
    async with classes.with_panels(options, STATIONS) as pupils:
        for lesson in options.lessons:
            times = await _among_others(pupils, lesson, options.seconds)
            yield _figure(f"Click to block, p95: {lesson}", times, MOST)


async def on_arm(options):
    """The same on emulated ARM, against the baseline's lesson 5 while the others train."""
    old = arm.rig(product.baseline_wheel())
    async with classes.in_lab(STATIONS, old, is_baseline=True) as pupils:
        [times] = await _among_others(pupils, "golem-eye", 2 * options.seconds, ["all train"])
    baseline, most = p95(times), max(p95(times) / 3, MOST_ON_ARM)
    with TemporaryDirectory() as folder:
        async with classes.in_lab(STATIONS, arm.rig(rigs.build_wheel(Path(folder)))) as pupils:
            for lesson in options.lessons:
                times = await _among_others(pupils, lesson, options.seconds)
                yield _figure(f"Emulated ARM, click to block, p95: {lesson}", times, most, baseline)


async def against_stock(options):
    """32 pupils flip in lesson 1, and then a stock mcpi controller takes over their levers."""
    async with classes.on_server(options, CLASS) as pupils:
        for pupil in pupils:
            await pupil.watch(only_lamps=True)
        ours = await flip_for(options.seconds, pupils, WEIGHT)
        await classes.look(pupils)
        await pupils[0].game.stop()
        async with _stock_controller(pupils[0].game.address, pupils):
            theirs = await flip_for(options.seconds, pupils, WEIGHT)
    work, lead = "Click to lamp, all 32 flipping, p95", p95(theirs) / p95(ours)
    yield Figure(work, p95(ours), "ms", MOST, baseline=p95(theirs), note=summary(ours))
    yield Figure("Lead over stock mcpi", lead, "x", least=4, note=summary(theirs))


@asynccontextmanager
async def _stock_controller(address, pupils):
    with closing(Api(*await asyncio.open_connection(*address))) as api:
        stations = [await _as_it_stands(api, pupil.station) for pupil in pupils]
    process = await asyncio.create_subprocess_exec(
        sys.executable, "-P", stock.__file__, stdin=PIPE, stdout=PIPE
    )
    try:
        process.stdin.write(json.dumps({"address": address, "stations": stations}).encode())
        process.stdin.close()
        await process.stdout.readuntil()
        yield
    finally:
        process.kill()
        await process.wait()


async def _as_it_stands(api, station):
    controls = station["controls"]
    blocks = await api.ask(
        *(f"world.getBlockWithData({x},{y},{z})" for x, y, z in controls.values())
    )
    levers = {name: int(block.split(",")[1]) for name, block in zip(controls, blocks, strict=True)}
    return station | {"lit": round(2 * station["weights"]["weight"]), "levers": levers}
