"""One pipelined connection that never passes on a reply it cannot trust.

RaspberryJuice can lose, double or reorder lines, and a write that fails adds a reply. So a burst
is cut into groups by marks, whose replies are unmistakable, and every question is asked twice:

    writes  MARK  hits  MARK  questions  MARK  questions  MARK

An answer counts only if both groups have the right length and agree on it.
"""

import asyncio
from collections.abc import Iterator
from contextlib import suppress
from functools import partial
from itertools import cycle
from time import monotonic
from typing import NamedTuple

from golem_mod.minecraft import replies
from golem_mod.minecraft.frame import Ask, Frame, ask
from golem_mod.minecraft.kinds import Kind

PATIENCE = 3.0  # seconds, and a millisecond more for each line
CHUNK_PATIENCE = 30.0  # for reads that may make the server generate terrain
NUDGE_AFTER = 0.3
MOST_REPLY_BYTES = 32 * 2**20
TRIES = 12
_ID, _ID_AND_DATA = "world.getBlock(0,1000,0)", "world.getBlockWithData(0,1000,0)"


class LinkLost(Exception):
    """The connection closed, hung or makes no sense any more."""


class Mark(NamedTuple):
    request: bytes
    reply: bytes  # with the line break before it


def _mark(kind: Kind, number: int) -> Mark:
    """A read above the top of the world, where there is only air."""
    if kind.boxes:
        length = 7 + 2 * number  # odd, and every box that is really read has an even volume
        lines, answers = [f"world.getBlocks(1,1000,0,{length},1000,0)"], [",".join("0" * length)]
    else:
        lines = [_ID_AND_DATA, _ID, _ID_AND_DATA, *[_ID] * (2 + number), _ID_AND_DATA]
        answers = ["0" if line == _ID else "0,0" for line in lines]
    return Mark("\n".join([*lines, ""]).encode(), "\n".join(["", *answers, ""]).encode())


class Link:
    def __init__(self, reader: asyncio.StreamReader, writer: asyncio.StreamWriter, kind: Kind):
        self.kind = kind
        self.reading_took = 0.0  # seconds from the last replies' arrival until they were taken in
        self._reader, self._writer = reader, writer
        self._buffer = bytearray(b"\n")
        # Bursts take turns with the marks, so that a late or doubled one misleads nobody.
        marks = [_mark(kind, number) for number in range(12)]
        self._marks = cycle([marks[0:4], marks[4:8], marks[8:12]])
        self.room = kind.burst - max(4, sum(mark.request.count(b"\n") for mark in marks[8:]) + 1)

    def close(self) -> None:
        self._writer.close()

    async def prime(self) -> None:
        """Grow the plugin's queues with harmless bursts. They lose lines only while they grow."""
        for _ in range(3 if self.kind.primed else 0):
            await self.ask([_ID_AND_DATA] * (self.room // 2), PATIENCE)

    async def exchange(self, frame: Frame, patience: float = PATIENCE) -> None:
        """Send a frame, over several ticks if it is too big for one."""
        for number, (writes, asks) in enumerate(self._bursts(frame)):
            on_hits = frame.on_hits if number == 0 else None
            events, first, second = await self._burst(writes, asks, bool(on_hits), patience)
            arrived = monotonic()
            if len(first) == len(second) == sum(each.lines for each in asks):
                end = 0
                for each in asks:
                    start, end = end, end + each.lines
                    if (answers := first[start:end]) == second[start:end]:
                        try:
                            each.then(answers)
                        except replies.Doubtful:
                            continue
            if on_hits and events:
                on_hits(replies.hits(events[0]))
            self.reading_took = monotonic() - arrived

    async def ask(self, questions: list[str], patience: float = CHUNK_PATIENCE) -> list[bytes]:
        """The replies to any number of questions, asked again until they can be trusted."""
        size = self.room // 2
        parts: dict[int, list[bytes]] = {}
        for start in range(0, len(questions), size):
            frame = Frame()
            frame.asks.append(
                ask(questions[start : start + size], partial(parts.__setitem__, start))
            )
            for _ in range(TRIES):
                await self.exchange(frame, patience)
                if start in parts:
                    break
            else:
                raise LinkLost("its replies make no sense")
        return [reply for part in parts.values() for reply in part]

    def _bursts(self, frame: Frame) -> Iterator[tuple[list[str], list[Ask]]]:
        writes = frame.writes
        while len(writes) > self.room:
            yield writes[: self.room], []
            writes = writes[self.room :]
        asks: list[Ask] = []
        used = len(writes)
        for each in frame.asks:
            if used and used + 2 * each.lines > self.room:
                yield writes, asks
                writes, asks, used = [], [], 0
            asks.append(each)
            used += 2 * each.lines
        yield writes, asks

    async def _burst(
        self, writes: list[str], asks: list[Ask], hits: bool, patience: float
    ) -> list[list[bytes]]:
        """The lines between each pair of marks. All are empty if a mark went missing."""
        marks = next(self._marks)
        questions = b"".join([each.request for each in asks])
        events = b"events.block.hits()\n" if hits else b""
        groups = "\n".join([*writes, ""]).encode(), events, questions, questions
        burst = b"".join([group + mark.request for group, mark in zip(groups, marks, strict=True)])
        self._writer.write(burst)
        rest = await self._read_past(marks[-1], patience + burst.count(b"\n") / 1000)
        found = []
        for mark in marks:
            group, seen, rest = rest.partition(mark.reply)
            if not seen:
                return [[], [], []]
            found.append(group.split(b"\n")[1:])
            rest = b"\n" + rest
        return found[1:]

    async def _read_past(self, mark: Mark, patience: float) -> bytes:
        buffer, searched = self._buffer, 0
        now = asyncio.get_running_loop().time
        deadline = now() + patience
        while (place := buffer.find(mark.reply, searched)) < 0:
            if now() > deadline or len(buffer) > MOST_REPLY_BYTES:
                raise LinkLost("it stopped answering")
            searched = max(0, len(buffer) - len(mark.reply))
            if data := await self._read():
                buffer += data
            else:
                self._writer.write(mark.request)  # in case it was the mark that got lost
        end = place + len(mark.reply)
        data = bytes(buffer[:end])
        del buffer[: end - 1]
        return data

    async def _read(self) -> bytes:
        """Whatever arrives soon, which may be nothing."""
        with suppress(TimeoutError):
            async with asyncio.timeout(NUDGE_AFTER):
                try:
                    data = await self._reader.read(2**20)
                except OSError as error:
                    raise LinkLost("the connection broke") from error
                if not data:
                    raise LinkLost("it closed the connection")
                return data
        return b""
