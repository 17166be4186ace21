"""Players who click levers, and note when their own client sees a block change.

On another server they come from `--player-command`: one process for all of them, which reads and
writes one JSON object a line, in Pi API coordinates, and logs everyone out when its input ends.

    in   {"name": "P1", "join": true}                     log in, and follow the server's teleports
    in   {"name": "P1", "watch": [[x, y, z], [x, y, z]]}  report changes in this box, and no other
    in   {"name": "P1", "click": [x, y, z]}               right-click with an empty hand
    out  {"name": "P1", "joined": true}
    out  {"name": "P1", "id": 124}                        a block or a sign there has just changed

A server sends the blocks around a click again as they were. That is no change, so leave it out.
"""

import asyncio
import json
import math
import re
import shlex
from asyncio.subprocess import PIPE
from base64 import b64decode
from collections import defaultdict
from contextlib import AsyncExitStack, asynccontextmanager
from time import perf_counter

import msgspec

from golem_mod.craftlab.chunks import CELLS, cell_of, chunk_of
from golem_mod.minecraft.blocks import LEVER, SIGN
from tests.pupils import session

MOVES_A_SECOND = 10  # as Craft Lab's page sends them
_IS_BUSY = re.compile(r'verdict[^<]*<span aria-hidden=\\"(true|false)')


class Player:
    def __init__(self, http):
        self.http = http  # the browser in which they have their panel
        self.name = self.panel = None
        self.joined = asyncio.Event()
        self.bytes_received = 0
        self.is_busy = False  # with a run or a job
        self.is_timed = True  # the others need not look at their blocks
        self._change, self._ignored = None, ()

    def next_change(self, ignoring=(LEVER, SIGN)):
        """A future for the moment at which a watched block next changes."""
        self._ignored = ignoring
        self._change = asyncio.get_running_loop().create_future()
        return self._change

    def see(self, id):
        if self._change and not self._change.done() and id not in self._ignored:
            self._change.set_result(perf_counter())

    async def listen(self, socket):
        """To their panel, which hides the golem's words from a screen reader while it is busy."""
        self.panel = socket
        async for frame in socket:
            if frame.data.startswith('{"refusal"'):
                raise RuntimeError(frame.data)
            self.bytes_received += len(frame.data.encode())
            if found := _IS_BUSY.search(frame.data):
                self.is_busy = found[1] == "true"


class LabPlayer(Player):
    """A browser without the drawing."""

    def __init__(self, http, socket):
        super().__init__(http)
        self._socket = socket
        self._watched = {}  # cells, by chunk
        self._chunks = defaultdict(lambda: bytearray(2 * CELLS))

    async def watch(self, box):
        self._watched = defaultdict(set)
        for pos in box.cells():
            self._watched[chunk_of(pos)].add(cell_of(*pos))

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

    async def read(self):
        async for frame in self._socket:
            self.bytes_received += len(frame.data.encode())
            if not self.is_timed and '"place"' not in frame.data:
                continue  # a real pupil's browser does not share the game's processor
            for message in msgspec.json.decode(frame.data):
                key = tuple(message.get("key", ()))
                if message["type"] == "hello":
                    self.name = message["name"]
                elif message["type"] == "place":
                    self._place = message
                    self.joined.set()
                elif not self.is_timed or (self._watched and key not in self._watched):
                    continue
                elif message["type"] == "chunk":
                    self._see_chunk(key, b64decode(message["runs"]))
                elif message["type"] == "edits":
                    self._see_edits(key, b64decode(message["blocks"]))
        raise RuntimeError(f"Craft Lab dropped {self.name}, with code {self._socket.close_code}")

    def _see_edits(self, key, edits):
        cells, watched = self._chunks[key], self._watched.get(key, ())
        for high, low, id in zip(edits[::3], edits[1::3], edits[2::3], strict=True):
            cell = (high & 15) << 8 | low
            cells[cell], cells[CELLS + cell] = id, high >> 4
            if cell in watched:
                self.see(id)

    def _see_chunk(self, key, runs):
        """Another station's building may bring a chunk whole, so it is compared with the last."""
        counted = zip(runs[::2], runs[1::2], strict=True)
        before, after = self._chunks[key], bytearray().join(n * bytes([v]) for n, v in counted)
        self._chunks[key] = after
        for cell in self._watched.get(key, ()):
            if before[cell::CELLS] != after[cell::CELLS]:
                self.see(after[cell])


class CommandPlayer(Player):
    def __init__(self, http, name, process):
        super().__init__(http)
        self.name, self._process = name, process

    async def send(self, **fields):
        self._process.stdin.write(json.dumps({"name": self.name, **fields}).encode() + b"\n")
        await self._process.stdin.drain()

    async def watch(self, box):
        await self.send(watch=box)

    async def click(self, pos):
        await self.send(click=pos)


@asynccontextmanager
async def background(*jobs):
    """Run jobs while the block does. One that fails spoils the measurement, and so is raised."""
    async with asyncio.TaskGroup() as group:
        tasks = [group.create_task(job) for job in jobs]
        yield
        for task in tasks:
            task.cancel()


@asynccontextmanager
async def in_lab(url, count, sign_in=False):
    """Visitors to `golem lab`, or pupils of `golem play`."""
    async with AsyncExitStack() as stack:
        players = []
        for number in range(count):
            http = await stack.enter_async_context(session())
            form = {"nickname": f"P{number}"}
            await (await (http.post(f"{url}/join", data=form) if sign_in else http.get(url))).read()
            players.append(LabPlayer(http, await http.ws_connect(f"{url}/lab/ws")))
        async with background(*(player.read() for player in players)):
            await _until_joined(players)
            yield players


@asynccontextmanager
async def from_command(command, count):
    process = await asyncio.create_subprocess_exec(*shlex.split(command), stdin=PIPE, stdout=PIPE)
    players = {f"P{n}": CommandPlayer(session(), f"P{n}", process) for n in range(count)}

    async def read():
        async for line in process.stdout:
            event = json.loads(line)
            if "joined" in event:
                players[event["name"]].joined.set()
            else:
                players[event["name"]].see(event["id"])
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
        for player in players.values():
            await player.http.close()


async def _until_joined(players):
    async with asyncio.timeout(60):
        for player in players:
            await player.joined.wait()
