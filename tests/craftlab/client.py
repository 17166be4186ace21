"""Small clients for Craft Lab's two sockets."""

import asyncio
import json
from collections import deque

from aiohttp import WSMsgType

END = "world.getBlocks(0,1000,0,6,1000,0)"
END_REPLY = "0,0,0,0,0,0,0"


async def until(condition, seconds=20):
    """Wait for something to become true, and return it."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


async def ticks(lab, count=3):
    """Wait until the lab has had time to act, where a test expects that nothing happens."""
    last = lab.ticks + count
    await until(lambda: lab.ticks >= last)


def tabs_of(lab):
    """The server's ends of the WebSockets, by name. Only its hook leads from the lab to them."""
    return lab.after_tick[0].__self__._tabs


class Api:
    """A Pi API connection."""

    def __init__(self, reader, writer):
        self.reader, self.writer = reader, writer

    @classmethod
    async def open(cls, port):
        api = cls(*await asyncio.open_connection("127.0.0.1", port, limit=2**23))
        await api.ask()
        return api

    async def ask(self, *lines):
        """Send lines, and return whatever they were answered with."""
        self.writer.write("".join(f"{line}\n" for line in (*lines, END)).encode())
        replies = []
        while (reply := (await self.reader.readuntil()).decode()[:-1]) != END_REPLY:
            replies.append(reply)
        return replies

    def close(self):
        self.writer.close()


class Visitor:
    """A player on the WebSocket, with no browser."""

    def __init__(self, socket):
        self.socket = socket
        self.id = self.name = self.pos = None
        self.yaw = self.pitch = self.teleports = self.bytes_received = 0
        self.messages = deque(maxlen=1_000)
        self.close_code = None
        self._reading = asyncio.create_task(self._read())

    @classmethod
    async def open(cls, session, url):
        """Join as whoever the session's cookies say."""
        visitor = cls(await session.ws_connect(f"{str(url).rstrip('/')}/lab/ws"))
        await until(lambda: visitor.pos)
        return visitor

    @property
    def closed(self):
        return self._reading.done()

    def heard(self, type):
        return [message for message in self.messages if message["type"] == type]

    async def send(self, type, **fields):
        await self.socket.send_json({"type": type, **fields})

    async def use(self, pos, face=3):
        await self.send("use", pos=pos, face=face)

    async def move(self, pos):
        self.pos = tuple(pos)
        await self.send("move", teleports=self.teleports, pos=pos, yaw=self.yaw, pitch=self.pitch)

    async def close(self):
        await self.socket.close()
        await self._reading

    async def _read(self):
        while (frame := await self.socket.receive()).type is WSMsgType.TEXT:
            self.bytes_received += len(frame.data.encode())
            for message in json.loads(frame.data):
                self.messages.append(message)
                if message["type"] == "hello":
                    self.id, self.name = message["id"], message["name"]
                elif message["type"] == "place":
                    self.pos, self.teleports = tuple(message["pos"]), message["teleports"]
                    self.yaw, self.pitch = message["yaw"], message["pitch"]
        self.close_code = frame.data
