import asyncio
import errno
import socket
import sys

import aiohttp
import pytest

from golem_mod import home
from golem_mod.craftlab.site import MODULES
from golem_mod.listener import Listener
from tests.harness import spawned
from tests.pupils import session


class Greeter(asyncio.Protocol):
    """Says whether its replies go out without delay."""

    def connection_made(self, transport):
        connection = transport.get_extra_info("socket")
        at_once = connection.getsockopt(socket.IPPROTO_TCP, socket.TCP_NODELAY)
        transport.write(b"at once" if at_once else b"delayed")
        transport.close()


async def greeting(port):
    reader, writer = await asyncio.open_connection("127.0.0.1", port)
    heard = await reader.read()
    writer.close()
    return heard


@pytest.mark.parametrize("code", [errno.ECONNABORTED, errno.EINVAL, errno.EMFILE])
async def test_the_port_stays_open_after_an_accept_fails(monkeypatch, code):
    loop = asyncio.get_running_loop()
    accept, failures = loop.sock_accept, [OSError(code, "failed")] * 3

    async def failing_accept(listening):
        if failures:
            raise failures.pop()
        return await accept(listening)

    monkeypatch.setattr(loop, "sock_accept", failing_accept)
    listener = Listener("127.0.0.1", 0)
    listener.start(Greeter)
    assert await greeting(listener.port) == b"at once"
    assert not failures
    await listener.close()
    with pytest.raises(ConnectionRefusedError):
        await greeting(listener.port)


async def load(game, browser, page, sockets):
    """As a browser does: the page, its files over six connections, and then its WebSockets."""
    six = asyncio.Semaphore(6)

    async def fetch(path):
        async with six:
            assert (await game.get(path, browser))[0] == 200

    await fetch(page)
    await asyncio.gather(*map(fetch, MODULES))
    opened = [await browser.ws_connect(game.url + path) for path in sockets]
    for each in opened:
        assert (await each.receive()).type is aiohttp.WSMsgType.TEXT
    return opened


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such limit")
@pytest.mark.parametrize("can_be_raised", [True, False])
async def test_a_whole_class_loads_with_256_open_files(can_be_raised):
    import resource

    limits = 256, resource.getrlimit(resource.RLIMIT_NOFILE)[1] if can_be_raised else 256

    def limit():
        resource.setrlimit(resource.RLIMIT_NOFILE, limits)

    browsers = teacher, projector, *pupils = [session() for _ in range(34)]
    try:
        async with spawned("play", "--stations", 32, "--api-port", 0, preexec_fn=limit) as game:
            await game.status()
            for number, pupil in enumerate(pupils):
                await game.post("/join", pupil, nickname=f"Pupil{number}")
            key = f"?key={home.teacher_key()}"
            async with asyncio.timeout(120):
                sockets = await asyncio.gather(
                    *(load(game, pupil, "/", ["/live", "/lab/ws"]) for pupil in pupils),
                    load(game, teacher, f"/teacher{key}", [f"/teacher/live{key}"]),
                    load(game, projector, "/projector", ["/projector/live"]),
                )
            assert sum(map(len, sockets)) == 66
            game.process.terminate()
            assert b"Too many open files" not in await game.process.stdout.read()
    finally:
        for browser in browsers:
            await browser.close()
