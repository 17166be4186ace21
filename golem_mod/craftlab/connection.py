"""One Pi API socket: lines queue up as they arrive, and run at the next tick."""

import asyncio
import re
from collections import deque
from typing import TYPE_CHECKING, cast

from golem_mod.craftlab import limits
from golem_mod.craftlab.commands import FAIL, Commands

if TYPE_CHECKING:
    from golem_mod.craftlab.lab import Lab

# Any web page can make a browser send an HTTP request or a TLS greeting to this port, with
# commands of its choice further down.
_BROWSER = re.compile(rb"[A-Za-z-]+ \S+ HTTP/|\x16\x03")
_LINE_OVERHEAD = 16


class Connection(asyncio.Protocol):
    def __init__(self, lab: "Lab") -> None:
        self.commands = Commands(lab)
        self._connections = lab.connections
        self._lines: deque[str] = deque()
        self._queued = 0
        self._partial = b""
        self._greeted = self._ended = False

    def connection_made(self, transport: asyncio.BaseTransport) -> None:
        self._transport = cast(asyncio.Transport, transport)
        if len(self._connections) >= limits.API_CONNECTIONS:
            self._transport.write(FAIL.encode() + b"\n")
            self._transport.close()
        else:
            self._connections.append(self)

    def data_received(self, data: bytes) -> None:
        *lines, self._partial = (self._partial + data.replace(b"\r", b"\n")).split(b"\n")
        if len(self._partial) > limits.LINE_BYTES:
            lines.append(self._partial)
        if lines and not self._greeted:
            self._greeted = True
            if _BROWSER.match(lines[0]):
                self.drop()
                return
        for line in filter(None, lines):
            if len(line) > limits.LINE_BYTES:
                self._queue("(")  # Not a command, so it is answered with Fail in its turn.
                self._partial, self._ended = b"", True
                break
            self._queue(line.decode(errors="replace"))
        if self._ended or self._queued > limits.QUEUED_BYTES:
            self._transport.pause_reading()

    def eof_received(self) -> bool:
        """Scripts often send and exit at once. What they sent still runs."""
        self.data_received(b"\n")
        self._ended = True
        return True

    def connection_lost(self, exc: Exception | None) -> None:
        self._ended = True

    def drop(self) -> None:
        self._lines.clear()
        self._transport.abort()
        if self in self._connections:
            self._connections.remove(self)

    def run(self) -> list[str]:
        """Do one tick's share of the queued commands, and return the replies."""
        commands, lines = self.commands, self._lines
        commands.work = 0
        replies = [commands.keep_filling()]
        for _ in range(min(len(lines), limits.COMMANDS_PER_TICK)):
            if commands.work >= limits.WORK_PER_TICK:
                break
            line = lines.popleft()
            self._queued -= len(line) + _LINE_OVERHEAD
            replies.append(commands.run(line))
            if commands.filling:
                replies.append(commands.keep_filling())
        return [reply for reply in replies if reply is not None]

    def answer(self, replies: list[str]) -> None:
        transport = self._transport
        if transport.get_write_buffer_size() > limits.UNREAD_BYTES:
            self.drop()
            return
        if replies and not transport.is_closing():
            transport.write(("\n".join(replies) + "\n").encode(errors="replace"))
        if not self._ended:
            if self._queued <= limits.QUEUED_BYTES:
                transport.resume_reading()
        elif not (self._lines or self.commands.filling or transport.get_write_buffer_size()):
            transport.close()
            self._connections.remove(self)

    def _queue(self, line: str) -> None:
        self._lines.append(line)
        self._queued += len(line) + _LINE_OVERHEAD
