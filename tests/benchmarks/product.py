"""The `golem` command in processes of its own: today's, or the baseline's, natively or on ARM."""

import asyncio
import os
import re
import signal
import sys
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import psutil

from tests.devices import rigs
from tests.devices.rigs import Rig
from tests.pupils import session

BASELINE = "c9afb13"
TODAY = Rig((sys.executable,), {})
HOST = "127.0.0.1"
PATIENCE = 180  # seconds
# An install keeps its bytecode, so compiling it at each start is no part of the figures.
ENV = os.environ | {"LANGUAGE": "en", "PYTHONDONTWRITEBYTECODE": "", "BROWSER": "echo"}
FREE_PORTS = "--port=0", "--api-port=0"


def baseline_wheel():
    def build(folder):
        with TemporaryDirectory() as scratch:
            source = Path(scratch, "source.tar")
            rigs.run("git", "archive", "--prefix=source/", "-o", source, BASELINE, cwd=rigs.ROOT)
            rigs.run(*rigs.PIP, "wheel", "--no-deps", "--wheel-dir", folder, source)

    return next(rigs.cached("baseline", BASELINE, build).glob("*.whl"))


def baseline():
    """On the same Python and the same libraries as today's."""
    return TODAY._replace(env={"PYTHONPATH": str(rigs.unpacked(baseline_wheel()))})


class Usage(NamedTuple):
    cpu: float  # per cent of one core, with any child processes
    memory: float  # the most resident megabytes seen
    turn: float  # the longest of the event loop, in milliseconds


class Golem:
    def __init__(self, process, home, http):
        self.process, self.home, self.http = process, home, http
        self.started = perf_counter()
        self.takes_live_presses = True

    async def says(self, pattern):
        """The first new line of its output that matches."""
        async with asyncio.timeout(PATIENCE):
            async for line in self.process.stdout:
                if match := re.search(pattern, line.decode()):
                    return match
        raise RuntimeError(f"golem ended before it said {pattern!r}")

    async def stations(self):
        async with self.http.get(f"{self.url}/api/status") as reply:
            return (await reply.json())["stations"] if reply.ok else []

    async def until(self, condition, seconds=PATIENCE):
        """The stations, once each of them meets the condition."""
        stations = []
        with suppress(TimeoutError):
            async with asyncio.timeout(seconds):
                while not ((stations := await self.stations()) and all(map(condition, stations))):
                    await asyncio.sleep(0.1)
                return stations
        late = [station for station in stations if not condition(station)]
        raise TimeoutError(f"{len(late)} of {len(stations)} stations are late: {late[:1]}")

    def teacher(self, path=""):
        return f"{self.url}/teacher{path}?key={(self.home / 'teacher.key').read_text()}"

    async def usage(self, seconds):
        main, memory = psutil.Process(self.process.pid), 0
        await self._longest_turn()
        used, start = _cpu_seconds(main), perf_counter()
        for _ in range(10):
            await asyncio.sleep(seconds / 10)
            memory = max(memory, main.memory_info().rss)
        share = (_cpu_seconds(main) - used) / (perf_counter() - start)
        return Usage(100 * share, memory / 1e6, await self._longest_turn())

    async def stop(self):
        with suppress(ProcessLookupError):
            self.process.terminate()
        await self.process.communicate()

    async def _longest_turn(self):
        self.process.send_signal(signal.SIGUSR1)
        return 1000 * float((await self.says(r"Longest turn: (\S+)"))[1])

    async def _find_ports(self, pattern):
        ports = await self.says(pattern + r"localhost:(\d+).* port (\d+)")
        self.url, self.address = f"http://{HOST}:{ports[1]}", (HOST, int(ports[2]))
        return self


def _cpu_seconds(main):
    times = [process.cpu_times() for process in (main, *main.children(recursive=True))]
    return sum(t.user + t.system + t.children_user + t.children_system for t in times)


@asynccontextmanager
async def _running(home, *arguments, rig=TODAY):
    command = *rig.python, "-P", Path(__file__).with_name("watched.py"), *arguments
    env = ENV | rig.env | {"GOLEM_HOME": home, "PYTHONUNBUFFERED": "1"}
    async with session() as http:
        process = await asyncio.create_subprocess_exec(*command, env=env, stdout=PIPE)
        golem = Golem(process, Path(home), http)
        try:
            yield golem
        finally:
            await golem.stop()


@asynccontextmanager
async def lab():
    """`golem lab`, at `url` and `address`."""
    with TemporaryDirectory() as home:
        async with _running(home, "lab", *FREE_PORTS, "--no-browser") as golem:
            yield await golem._find_ports("")


@asynccontextmanager
async def play_in_lab(stations, rig=TODAY, is_baseline=False):
    """`golem play` with its own Craft Lab, once the stations stand."""
    options = f"--stations={stations}", *FREE_PORTS, "--no-browser"
    with TemporaryDirectory() as home:
        async with _running(home, "play", *options, rig=rig) as golem:
            golem.takes_live_presses = not is_baseline
            yield await golem._find_ports("ready.*")


@asynccontextmanager
async def opening_browser():
    """`golem play` at the moment when it opens its browser, which here only echoes the `url`."""
    with TemporaryDirectory() as home:
        async with _running(home, "play", *FREE_PORTS) as golem:
            golem.url = (await golem.says(r"^http://\S+"))[0]
            yield golem


@asynccontextmanager
async def play_on(address, stations, restore=False):
    """`golem play --server`, once the stations stand."""
    host, port = address
    server = f"--server=[{host}]:{port}" if ":" in host else f"--server={host}:{port}"
    options = f"--stations={stations}", "--port=0", "--no-browser"
    with TemporaryDirectory() as home:
        try:
            async with _running(home, "play", server, *options) as golem:
                await golem.says("Building")
                start = perf_counter()
                found = await golem.says(r"ready.*localhost:(\d+)")
                golem.url, golem.address = f"http://{HOST}:{found[1]}", address
                golem.build_seconds = perf_counter() - start
                yield golem
        finally:
            if restore:
                async with _running(home, "restore", server) as restoring:
                    await restoring.process.wait()


@asynccontextmanager
async def server(options):
    """The address of the server that was named, or else of a fresh `golem lab`."""
    if options.server:
        yield options.server
    else:
        async with lab() as golem:
            yield golem.address
