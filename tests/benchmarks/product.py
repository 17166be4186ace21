"""The installed `golem` command, in processes of its own."""

import asyncio
import os
import re
import shutil
import sysconfig
from asyncio.subprocess import PIPE
from contextlib import asynccontextmanager, suppress
from pathlib import Path
from tempfile import TemporaryDirectory
from time import perf_counter
from typing import NamedTuple

import psutil

from tests.harness import session

GOLEM = shutil.which("golem", path=sysconfig.get_path("scripts"))
HOST = "127.0.0.1"
PATIENCE = 180  # seconds
# An install keeps its bytecode, so compiling it at each start is no part of the figures.
ENV = os.environ | {"PYTHONUTF8": "1", "PYTHONDONTWRITEBYTECODE": "", "BROWSER": "echo"}


class Usage(NamedTuple):
    cpu: float  # per cent of one core
    memory: float  # the most resident megabytes seen


class Golem:
    def __init__(self, process, home):
        self.process, self.home = process, home
        self.started = perf_counter()

    async def says(self, pattern):
        """The first new line of its output that matches."""
        async with asyncio.timeout(PATIENCE):
            async for line in self.process.stdout:
                if match := re.search(pattern, line.decode()):
                    return match
        raise RuntimeError(f"golem ended before it said {pattern!r}")

    async def stations(self):
        async with session() as http, http.get(f"{self.url}/api/status") as reply:
            return (await reply.json())["stations"] if reply.ok else []

    async def usage(self, seconds):
        process, memory = psutil.Process(self.process.pid), 0
        process.cpu_percent()
        for _ in range(10):
            await asyncio.sleep(seconds / 10)
            memory = max(memory, process.memory_info().rss)
        return Usage(process.cpu_percent(), memory / 1e6)

    async def stop(self):
        with suppress(ProcessLookupError):
            self.process.terminate()
        await self.process.communicate()


@asynccontextmanager
async def _running(home, *arguments):
    process = await asyncio.create_subprocess_exec(
        GOLEM, *map(str, arguments), env=ENV | {"GOLEM_HOME": home}, stdout=PIPE
    )
    golem = Golem(process, Path(home))
    try:
        yield golem
    finally:
        await golem.stop()


@asynccontextmanager
async def lab():
    """`golem lab`, at `url` and `address`."""
    with TemporaryDirectory() as home:
        async with _running(home, "lab", "--port=0", "--api-port=0", "--no-browser") as golem:
            ports = await golem.says(r"localhost:(\d+).* port (\d+)")
            golem.url, golem.address = f"http://{HOST}:{ports[1]}", (HOST, int(ports[2]))
            yield golem


@asynccontextmanager
async def play_in_lab(stations):
    """`golem play` with its own Craft Lab, once the stations stand."""
    options = f"--stations={stations}", "--port=0", "--api-port=0", "--no-browser"
    with TemporaryDirectory() as home:
        async with _running(home, "play", *options) as golem:
            ports = await golem.says(r"ready.*localhost:(\d+).* port (\d+)")
            golem.url, golem.address = f"http://{HOST}:{ports[1]}", (HOST, int(ports[2]))
            yield golem


@asynccontextmanager
async def opening_browser():
    """`golem play` at the moment when it opens its browser, which here only echoes the `url`."""
    with TemporaryDirectory() as home:
        async with _running(home, "play", "--port=0", "--api-port=0") as golem:
            golem.url = (await golem.says(r"^http://\S+"))[0]
            yield golem


@asynccontextmanager
async def play_on(world, stations, through=None):
    """`golem play --server`, once the stations stand. A server that outlives us is restored."""
    options = f"--stations={stations}", "--port=0", "--no-browser"
    with TemporaryDirectory() as home:
        try:
            async with _running(home, "play", _server(through or world.address), *options) as golem:
                await golem.says("Building")
                start = perf_counter()
                port = await golem.says(r"ready.*localhost:(\d+)")
                golem.url, golem.build_seconds = f"http://{HOST}:{port[1]}", perf_counter() - start
                yield golem
        finally:
            if not world.is_lab:
                async with _running(home, "restore", _server(world.address)) as restoring:
                    await restoring.process.wait()


def _server(address):
    host, port = address
    return f"--server=[{host}]:{port}" if ":" in host else f"--server={host}:{port}"
