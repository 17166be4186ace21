"""A running game, seen from outside: through its status, its pages and the blocks in its world."""

import asyncio
import inspect
import os
import socket
import sys
from contextlib import asynccontextmanager, suppress

import aiohttp

from golem_mod import home
from golem_mod.cli import running
from golem_mod.craftlab.chunks import Chunks
from golem_mod.craftlab.world import LEVER, LIT_LAMP
from tests.children import MOST_FLIPS
from tests.craftlab.client import ticks, until
from tests.pupils import session

GLOWSTONE = 89
EVERY = slice(None)
GOLEM = (os.environ.get("GOLEM_PYTHON", sys.executable), "-P", "-m", "golem_mod")


class Game:
    def __init__(self, http, ended=lambda: None):
        self.http, self._ended = http, ended

    @property
    def url(self):
        return f"http://127.0.0.1:{home.announced()[0]}"

    @property
    def key(self):
        return home.teacher_key()

    async def status(self):
        """The stations, as soon as they stand."""
        async with asyncio.timeout(120):
            while True:
                self._ended()
                with suppress(OSError, ValueError, aiohttp.ClientError):
                    async with self.http.get(f"{self.url}/api/status") as reply:
                        if reply.ok and (status := await reply.json())["connected"]:
                            return status["stations"]
                await asyncio.sleep(0.02)

    async def station(self, number=1, **wanted):
        """A station's status, once the fields have these values."""
        lists = {key: [value] for key, value in wanted.items()}
        return (await self.all(slice(number - 1, number), **lists))[0]

    async def all(self, which=EVERY, **wanted):
        """The same for every station, with a list of values for each field."""
        found = None
        with suppress(TimeoutError):
            async with asyncio.timeout(60):
                while True:
                    stations = (await self.status())[which]
                    found = {key: [station[key] for station in stations] for key in wanted}
                    if found == wanted:
                        return stations
                    await asyncio.sleep(0.02)
        raise AssertionError(f"Wanted {wanted}, found {found}")

    async def post(self, path, http=None, **fields):
        async with (http or self.http).post(self.url + path, data=fields) as reply:
            return reply.status, await reply.text()

    async def get(self, path, http=None):
        async with (http or self.http).get(self.url + path) as reply:
            return reply.status, await reply.text()

    async def teach(self, action, **fields):
        return await self.post(f"/teacher/{action}?key={self.key}", **fields)

    async def teacher_sees(self, path=""):
        return (await self.get(f"/teacher{path}{'&' if '?' in path else '?'}key={self.key}"))[1]

    async def follow(self, child, flip, number=1, stars=3, see=lambda station: station["asked"]):
        """Let a scripted child play until it has so many stars. `see` reads what is asked."""
        for _ in range(MOST_FLIPS):
            station = await self.station(number, running=False, building=False)
            if station["stars"] >= stars:
                return station
            await flip(station, child.pick(await _result(see(station)), at_the_console(station)))
            await self.station(number, flips=station["flips"] + 1)
        raise AssertionError(f"Stuck: {station}")

    async def play(self, actions, flip, number=1):
        """Work the levers with `flip(station, name)`, each once the last has been counted."""
        for action in actions:
            if action == "wait":
                await self.station(number, running=False)
                continue
            before = await self.station(number)
            if not before["running"]:
                before = await self.station(number, building=False)
            await flip(before, action)
            await self.station(number, flips=before["flips"] + 1)
        return await self.station(number, settled=True)


def at_the_console(station):
    """The names of a station's levers, without those that stand elsewhere on its site."""
    return [name for name in station["controls"] if "@" not in name and name != "home"]


def free_port():
    with socket.create_server(("127.0.0.1", 0)) as listener:
        return listener.getsockname()[1]


async def _result(value):
    return await value if inspect.isawaitable(value) else value


@asynccontextmanager
async def play(server=None, lesson=None, stations=1, table=None, port=0, api_port=0, lan=False):
    """`golem play` in this process, against the Pi API on port `server` or in its own Craft Lab."""
    api_port = free_port() if api_port == 0 and not server else api_port
    plan = running.Plan(lesson, stations, lan, port=port, no_browser=True, table=table)
    job = (
        running.on_server(plan, f"127.0.0.1:{server}") if server else running.in_lab(plan, api_port)
    )
    task = asyncio.create_task(job)
    try:
        async with session() as http:
            game = Game(http, lambda: task.done() and task.result())
            game.api_port = api_port
            await game.status()
            yield game
    finally:
        task.cancel()
        with suppress(asyncio.CancelledError):
            await task


async def golem(*arguments, **options):
    """Run the command to its end. Returns its exit code and everything it printed."""
    process = await _spawn(*arguments, **options)
    output, _ = await process.communicate()
    assert b"Traceback" not in output, output.decode()
    return process.returncode, output.decode()


@asynccontextmanager
async def spawned(*arguments, **options):
    """The command in a process of its own, which is killed at the end."""
    quietly = () if arguments[0] == "restore" else ("--port", 0, "--no-browser")
    process = await _spawn(*arguments, *quietly, **options)

    def ended():
        assert process.returncode is None, "the game has ended"

    try:
        async with session() as http:
            game = Game(http, ended)
            game.process = process
            yield game
    finally:
        with suppress(ProcessLookupError):
            process.kill()
        printed = ((await process.communicate())[0] or b"").decode()
        assert "Traceback" not in printed, printed


async def _spawn(*arguments, **options):
    pipes = {"stdout": asyncio.subprocess.PIPE, "stderr": asyncio.subprocess.STDOUT}
    return await asyncio.create_subprocess_exec(*GOLEM, *map(str, arguments), **pipes | options)


def by_hand(lab, sword=False, name="Alex"):
    """A `flip` for Game.play: a player in a Craft Lab clicks the lever."""

    async def flip(station, control):
        pos = tuple(station["controls"][control])
        await until(lambda: lab.world.get(pos)[0] == LEVER)
        lab.use(lab.players[name], pos, sword=sword)

    return flip


def asked_by_signs(lab):
    """A `see` for Game.follow: the levers whose signs are marked, or else those of the pad."""

    async def see(station):
        def marked():
            return [
                name
                for name, (x, y, z) in station["controls"].items()
                if "»" in "".join(lab.world.signs.get((x, y - 1, z + 1), ()))
                or lab.world.get((x, y - 2, z + 1))[0] == GLOWSTONE
            ]

        await ticks(lab, 2)  # for the last frame's writes to arrive
        return marked() or [name for name in station["controls"] if name.startswith("pad")]

    return see


def lit(lab, station):
    return sum(lab.world.get(tuple(pos))[0] == LIT_LAMP for pos in station["power_bar"])


def signs(lab):
    """Every sign in the world, as one line each."""
    return [" ".join(" ".join(lines).split()) for lines in lab.world.signs.values()]


def snapshot(lab):
    """Every block that differs from a flat world, and every sign's text."""
    flat = Chunks()
    changed = {k: bytes(v) for k, v in lab.world.chunks.built.items() if v != flat.cells(k)}
    return changed, dict(lab.world.signs)
