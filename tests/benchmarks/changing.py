"""The teacher sends the whole class to another lesson."""

import asyncio
from contextlib import closing
from time import perf_counter

from golem_mod.minecraft.blocks import add
from golem_mod.minecraft.boxes import Box
from tests.benchmarks import classes, product
from tests.benchmarks.classes import CLASS
from tests.benchmarks.figures import Figure
from tests.benchmarks.players import background
from tests.benchmarks.stock import LEVER
from tests.craftlab.client import Api

CONSOLE = (-6, 0, -3), (6, 4, -2)  # the corners of its desk and its signs
RESTLESS = 4  # stations that change lesson twice a second
GIVE_UP = 30  # seconds


async def _change(pupils, lesson):
    """The seconds until these pupils have their new consoles, and until all is built."""
    game = pupils[0].game
    for pupil in pupils:
        await pupil.player.watch(Box(*[add(pupil.station["origin"], each) for each in CONSOLE]))
    with closing(Api(*await asyncio.open_connection(*game.address))) as api:
        start, working = perf_counter(), None
        changes = [pupil.player.next_change(ignoring=()) for pupil in pupils]
        await classes.order(game, "lesson", lesson)
        # Asking for the status any sooner would make the game draw the stations out of turn.
        await asyncio.wait(changes, timeout=GIVE_UP)
        while True:
            await classes.look(pupils)
            stations = [pupil.station for pupil in pupils]
            levers = [pos for each in stations for pos in each["controls"].values()]
            # This waits for a tick, so what has been sent by now is in the world after it.
            async with asyncio.timeout(GIVE_UP):  # a new connection can stop the plugin for good
                ids = await api.ask(*(f"world.getBlock({x},{y},{z})" for x, y, z in levers))
            seconds = perf_counter() - start
            if working is None and set(ids) == {str(LEVER)}:
                working = seconds
            if seconds > GIVE_UP or (working and not any(each["building"] for each in stations)):
                return working or seconds, seconds
            await asyncio.sleep(0.1)


async def lessons(options):
    """Into each lesson in turn, and then into lesson 3 while four stations keep changing."""
    async with classes.in_lab(CLASS, product.baseline(), is_baseline=True) as pupils:
        before = await _change(pupils, "two-knobs")
    async with classes.with_panels(options, CLASS) as pupils:
        times = {}
        for lesson in [*options.lessons[1:], options.lessons[0]]:
            times[lesson] = await _change(pupils, lesson)
            await classes.settle(pupils)
        async with background(classes.keep_changing_lesson(pupils[:RESTLESS], every=0.5)):
            await asyncio.sleep(1)
            disturbed = await _change(pupils[RESTLESS:], "two-knobs")
    for place, (done, most) in enumerate((("every console works", 1), ("all is built", 4))):
        slowest = max(times, key=lambda lesson: times[lesson][place])
        work, note = f"The class changes lesson: {done}", f"the slowest, which is {slowest}"
        baseline = None if options.server else before[place]
        yield Figure(work, times[slowest][place], "s", most, baseline=baseline, note=note)
        yield Figure("The same while four keep changing", disturbed[place], "s", most)
