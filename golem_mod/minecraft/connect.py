"""Connecting, and saying what is wrong when that fails."""

import asyncio
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from golem_mod.errors import GolemError
from golem_mod.minecraft import replies
from golem_mod.minecraft.kinds import PROBE, Kind, kind_of
from golem_mod.minecraft.link import Link

API_PORT = 4711
CONNECT_SECONDS, ANSWER_SECONDS, PING_SECONDS = 2.0, 2.0, 0.7
# The game's own server-list handshake and status request. Its host name has a bracket, so a plugin
# that was only slow reads it as an unknown command and not as a line that stops its tick.
_PING = b"\x0e\x00\x2f\x08(golems)\x63\xdd\x01\x01\x00"
_INSTALL = (
    "Use Paper or Spigot with the RaspberryJuice plugin, which `golem server setup` installs."
)


class Address(NamedTuple):
    host: str
    port: int = API_PORT

    @classmethod
    def parse(cls, text: str) -> "Address":
        with suppress(ValueError):
            parts = urlsplit(f"//{text.strip()}")
            if parts.hostname and parts.hostname.encode("idna") and not parts.path:
                return cls(parts.hostname, parts.port or API_PORT)
        raise GolemError(f"{text!r} is not a server address. Write it like localhost:4711.")

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


async def connect(address: Address) -> Link:
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            reader, writer = await asyncio.open_connection(*address, happy_eyeballs_delay=0.1)
    except OSError as error:
        raise GolemError(
            f"Nothing is running at {address}. Start the Minecraft server and check that it has "
            "the RaspberryJuice plugin, or run `golem play` with no --server to use the browser."
        ) from error
    try:
        return Link(reader, writer, await _identify(address, reader, writer))
    except BaseException:
        writer.close()
        raise


async def _identify(
    address: Address, reader: asyncio.StreamReader, writer: asyncio.StreamWriter
) -> Kind:
    writer.write(PROBE)
    heard: list[bytes] = []
    with suppress(OSError, EOFError, asyncio.LimitOverrunError):
        async with asyncio.timeout(ANSWER_SECONDS):
            while len(heard) < 100:
                line = (await reader.readuntil()).strip()
                if replies.PAIR.fullmatch(line):
                    return kind_of(heard)
                if line.startswith(b"HTTP/") or not line.isascii():
                    break
                if line != b"Fail" and not line.lstrip(b"-").isdigit():
                    raise GolemError(
                        f"The server at {address} names its blocks, as FruitJuice and "
                        f"JuicyRaspberryPie do, and the golem needs numbered ones. {_INSTALL}"
                    )
                heard.append(line)
    if await _is_game_port(address):
        raise GolemError(
            f"{address} is the port that players join, not the Pi API. "
            f"Use --server {address._replace(port=API_PORT)} instead."
        )
    raise GolemError(
        f"Something is running at {address}, but it never answers the Pi API: perhaps Bedrock, "
        f"Education Edition or a server with no plugin. {_INSTALL}"
    )


async def _is_game_port(address: Address) -> bool:
    with suppress(OSError, EOFError, asyncio.LimitOverrunError):
        async with asyncio.timeout(PING_SECONDS):
            reader, writer = await asyncio.open_connection(*address, happy_eyeballs_delay=0.1)
            try:
                writer.write(_PING)
                return bool(await reader.readuntil(b'{"'))
            finally:
                writer.close()
    return address.port == 25565
