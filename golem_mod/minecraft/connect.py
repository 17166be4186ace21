"""Connecting, and saying what is wrong when that fails."""

import asyncio
from contextlib import suppress
from typing import NamedTuple
from urllib.parse import urlsplit

from golem_mod.errors import GolemError
from golem_mod.minecraft import replies
from golem_mod.minecraft.kinds import PROBE, Kind, is_known_reply, kind_of
from golem_mod.minecraft.link import TRIES, Link

API_PORT = 4711
CONNECT_SECONDS, ANSWER_SECONDS, PING_SECONDS = 2.0, 2.0, 0.7
# The game's own server-list handshake and status request. Its host name has a bracket, so a plugin
# that was only slow reads it as an unknown command and not as a line that stops its tick.
_PING = b"\x0e\x00\x2f\x08(golems)\x63\xdd\x01\x01\x00"


class Address(NamedTuple):
    host: str
    port: int = API_PORT

    @classmethod
    def parse(cls, text: str) -> "Address":
        with suppress(ValueError):
            parts = urlsplit(f"//{text.strip()}")
            if (
                parts.hostname
                and parts.hostname.encode("idna")
                and not parts.path
                and parts.port != 0
            ):
                return cls(parts.hostname, parts.port or API_PORT)
        raise GolemError("minecraft.connect.bad-address", text=text)

    def __str__(self) -> str:
        return f"[{self.host}]:{self.port}" if ":" in self.host else f"{self.host}:{self.port}"


async def connect(address: Address) -> Link:
    try:
        async with asyncio.timeout(CONNECT_SECONDS):
            reader, writer = await asyncio.open_connection(*address, happy_eyeballs_delay=0.1)
    except OSError as error:
        raise GolemError("minecraft.connect.nothing-there", address=str(address)) from error
    try:
        # One spoilt line can make a server answer as another would, so two answers must agree.
        kind = await _identify(address, reader, writer)
        for _ in range(TRIES):
            before, kind = kind, await _identify(address, reader, writer)
            if kind is before:
                return Link(reader, writer, kind)
        raise GolemError("minecraft.connect.silent", address=str(address))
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
                if not is_known_reply(line):
                    raise GolemError("minecraft.connect.named-blocks", address=str(address))
                heard.append(line)
    if set(heard) == {b"Fail"}:
        raise GolemError("minecraft.connect.only-fails", address=str(address))
    if await _is_game_port(address):
        instead = str(address._replace(port=API_PORT))
        raise GolemError("minecraft.connect.game-port", address=str(address), instead=instead)
    raise GolemError("minecraft.connect.silent", address=str(address))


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
