"""Players who click levers, and note when their own client sees a block change.

On another server they come from `--player-command`: one process for all of them, which reads and
writes one JSON object a line, in Pi API coordinates, and logs everyone out when its input ends.

    in   {"name": "P1", "join": true}           log in, and follow the server's teleports
    in   {"name": "P1", "watch": [[x, y, z]]}   report changes of these blocks from now on
    in   {"name": "P1", "click": [x, y, z]}     right-click with an empty hand
    out  {"name": "P1", "joined": true}
    out  {"name": "P1", "pos": [x, y, z], "id": 124}
"""

import asyncio
import json
import math
import shlex
from asyncio.subprocess import PIPE
from base64 import b64decode
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from time import perf_counter

import msgspec

from golem_mod.craftlab.chunks import cell_of, chunk_of
from tests.harness import session

MOVES_A_SECOND = 10  # as Craft Lab's page sends them


class Player:
    def __init__(self):
        self.name = None
        self.joined = asyncio.Event()
        self._expected = {}

    def expect(self, pos, id):
        """A future for the moment at which this block is next seen to arrive there."""
        future = self._expected[tuple(pos), id] = asyncio.get_running_loop().create_future()
        return future

    def see(self, pos, id):
        if (future := self._expected.pop((tuple(pos), id), None)) and not future.done():
            future.set_result(perf_counter())


class LabPlayer(Player):
    """A browser without the drawing."""

    def __init__(self, socket):
        super().__init__()
        self.bytes_received = 0
        self._socket = socket
        self._watched = defaultdict(dict)

    async def watch(self, places):
        for pos in places:
            self._watched[chunk_of(pos)][cell_of(*pos)] = pos

    async def click(self, pos):
        await self._socket.send_json({"type": "use", "pos": pos, "face": 3})

    async def pace(self):
        """Walk in a small circle, within reach of the levers."""
        while True:
            (x, y, z), angle = self._place["pos"], 3 * perf_counter()
            pos = x + math.cos(angle), y, z + math.sin(angle)
            pose = {"pos": pos, "yaw": math.degrees(angle) % 360, "pitch": 0}
            await self._socket.send_json(self._place | pose | {"type": "move"})
            await asyncio.sleep(1 / MOVES_A_SECOND)

    async def listen(self, socket):
        """Count what comes on another socket of the same page."""
        async for frame in socket:
            self.bytes_received += len(frame.data.encode())

    async def read(self):
        async for frame in self._socket:
            self.bytes_received += len(frame.data.encode())
            for message in msgspec.json.decode(frame.data):
                if message["type"] == "hello":
                    self.name = message["name"]
                elif message["type"] == "place":
                    self._place = message
                    self.joined.set()
                elif watched := self._watched.get(tuple(message.get("key", ()))):
                    ids = _ids(message)
                    for cell in watched.keys() & ids.keys():
                        self.see(watched[cell], ids[cell])


def _ids(message):
    """The block ids in a chunk or in its edits, by cell."""
    if message["type"] == "chunk":
        runs = b64decode(message["runs"])
        pairs = zip(runs[::2], runs[1::2], strict=True)
        return dict(enumerate(id for count, id in pairs for _ in range(count)))
    edits = b64decode(message["blocks"])
    return {(edits[n] & 15) << 8 | edits[n + 1]: edits[n + 2] for n in range(0, len(edits), 3)}


@asynccontextmanager
async def background(*jobs):
    """Run jobs while the block does. One that fails spoils the measurement, and so is raised."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in jobs]
        yield
        for task in tasks:
            task.cancel()


@asynccontextmanager
async def in_lab(url, count, pupils=False):
    """Visitors to `golem lab`, or pupils of `golem play` with their lesson panels open."""
    async with AsyncExitStack() as stack:
        players, jobs = [], []
        for number in range(count):
            http = await stack.enter_async_context(session())
            form = {"nickname": f"P{number}"}
            await (await (http.post(f"{url}/join", data=form) if pupils else http.get(url))).read()
            player = LabPlayer(await http.ws_connect(f"{url}/lab/ws"))
            players.append(player)
            jobs.append(player.read())
            if pupils:
                jobs.append(player.listen(await http.ws_connect(f"{url}/live")))
        async with background(*jobs):
            await _until_joined(players)
            yield players


class CommandPlayer(Player):
    def __init__(self, name, process):
        super().__init__()
        self.name, self._process = name, process

    async def send(self, **fields):
        self._process.stdin.write(json.dumps({"name": self.name, **fields}).encode() + b"\n")
        await self._process.stdin.drain()

    async def watch(self, places):
        await self.send(watch=places)

    async def click(self, pos):
        await self.send(click=pos)


@asynccontextmanager
async def from_command(command, count):
    process = await asyncio.create_subprocess_exec(*shlex.split(command), stdin=PIPE, stdout=PIPE)
    players = {name: CommandPlayer(name, process) for name in (f"P{n}" for n in range(count))}

    async def read():
        async for line in process.stdout:
            event = json.loads(line)
            if "joined" in event:
                players[event["name"]].joined.set()
            else:
                players[event["name"]].see(event["pos"], event["id"])
        raise RuntimeError("the player command ended early")

    try:
        async with background(read()):
            for player in players.values():
                await player.send(join=True)
                await _until_joined([player])
            yield list(players.values())
    finally:
        process.stdin.close()
        await process.communicate()


async def _until_joined(players):
    async with asyncio.timeout(60):
        for player in players:
            await player.joined.wait()
