"""Small clients for Craft Lab's two sockets."""

import asyncio

END = "world.getBlocks(0,1000,0,6,1000,0)"
END_REPLY = "0,0,0,0,0,0,0"


async def until(condition, seconds=20):
    """Wait for something to become true, and return it."""
    async with asyncio.timeout(seconds):
        while not (result := condition()):
            await asyncio.sleep(0.01)
    return result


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
