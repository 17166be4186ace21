"""A proxy for the Pi API that spoils lines in the ways that the real plugin does."""

import asyncio
import random
from collections import Counter
from contextlib import suppress

FAULTS = ("lost request", "doubled request", "lost writes", "swapped requests")
REPLY_FAULTS = ("lost reply", "doubled reply", "stray reply", "late reply")


class Wire:
    def __init__(self, target, seed=1):
        self.target, self.random = target, random.Random(seed)
        self.faults = {}  # the chance of each, for each batch of lines
        self.spared_after = {}  # how many of a fault are enough
        self.caused = Counter()
        self.writes = []  # every block write that was sent
        self.connections = 0
        self.hung = self.refusing = False
        self._victim = None
        self._ends, self._tasks = [], set()

    async def start(self):
        self._server = await asyncio.start_server(self._serve, "127.0.0.1", 0)
        self.port = self._server.sockets[0].getsockname()[1]

    async def close(self):
        self._server.close()
        self.cut()
        await asyncio.gather(*self._tasks)

    def kill_after(self, writes, process):
        """Let so many more writes through, and then kill the process that sends them."""
        self._victim = len(self.writes) + writes, process

    def heal(self):
        self._victim, self.hung = None, False
        self.cut()

    def cut(self):
        while self._ends:
            self._ends.pop().transport.abort()

    async def _serve(self, reader, writer):
        self.connections += 1
        self._tasks.add(task := asyncio.current_task())
        task.add_done_callback(self._tasks.discard)
        with suppress(OSError):
            if not self.refusing:
                answers, server = await asyncio.open_connection("127.0.0.1", self.target)
                self._ends += [writer, server]
                await asyncio.gather(
                    self._pass(reader, server, self._spoil_requests),
                    self._pass(answers, writer, self._spoil_replies),
                )
        writer.close()

    async def _pass(self, reader, writer, spoil):
        rest = b""
        with suppress(OSError):
            while data := await reader.read(2**20):
                *lines, rest = (rest + data).split(b"\n")
                if lines and not self.hung:
                    await spoil(lines)
                    writer.write(b"".join(line + b"\n" for line in lines))
        writer.close()

    def _now(self, fault, lines):
        due = self.caused[fault] != self.spared_after.get(fault)
        happens = due and bool(lines) and self.random.random() < self.faults.get(fault, 0)
        self.caused[fault] += happens
        return happens

    async def _spoil_requests(self, lines):
        for place, line in enumerate(lines):
            if line.startswith(b"world.set"):
                self.writes.append(line)
                if self._victim and len(self.writes) == self._victim[0]:
                    self._victim[1].kill()
                    self._victim, self.hung = None, True
                    del lines[place + 1 :]
        if self._now("lost writes", [line for line in lines if line.startswith(b"world.set")]):
            lines[:] = [line for line in lines if not line.startswith(b"world.set")]
        if self._now("swapped requests", lines[1:]):
            place = self.random.randrange(len(lines) - 1)
            lines[place : place + 2] = lines[place + 1], lines[place]
        self._lose_or_double(lines, "request")

    async def _spoil_replies(self, lines):
        if self._now("stray reply", lines):
            stray = self.random.choice([b"Fail", b"69,11", b"69,3", b"0"])
            lines.insert(self.random.randrange(len(lines)), stray)
        if self._now("late reply", lines):
            await asyncio.sleep(self.random.uniform(0.1, 0.5))
        self._lose_or_double(lines, "reply")

    def _lose_or_double(self, lines, what):
        if self._now(f"doubled {what}", lines):
            place = self.random.randrange(len(lines))
            lines.insert(place, lines[place])
        if self._now(f"lost {what}", lines):
            del lines[self.random.randrange(len(lines))]
