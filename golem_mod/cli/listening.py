"""Opening the ports, and telling people where to go."""

import asyncio
import threading
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

import segno
from aiohttp import web

from golem_mod.craftlab import Lab
from golem_mod.errors import GolemError
from golem_mod.minecraft.connect import API_PORT, Address
from golem_mod.serving import serve
from golem_mod.web import pages
from golem_mod.web.game import Game

T = TypeVar("T")

WEB_PORT = 8080


async def _listen(
    start: Callable[[int], Awaitable[T]], port: int | None, usual: int, option: str, note: str
) -> T:
    """A port that was asked for must be had. The usual one gives way to the next that is free."""
    if port is None:
        for candidate in range(usual, usual + 10):
            with suppress(OSError):
                started = await start(candidate)
                if candidate != usual:
                    print(f"Port {usual} is taken, so {candidate} is used.{note}")
                return started
    try:
        return await start(port or 0)
    except OSError as error:
        raise GolemError(
            f"Port {port} is taken or not allowed. Choose another {option}."
        ) from error


@asynccontextmanager
async def api(lab: Lab, port: int | None) -> AsyncIterator[int]:
    note = " If Minecraft is running there, you may want `golem play --server localhost`."
    try:
        yield await _listen(lab.start, port, API_PORT, "--api-port", note)
    finally:
        await lab.close()


@asynccontextmanager
async def site(app: web.Application, port: int | None, lan: bool) -> AsyncIterator[int]:
    runner, port = await _listen(partial(serve, app, lan=lan), port, WEB_PORT, "--port", "")
    try:
        yield port
    finally:
        await runner.cleanup()


async def greet(game: Game, port: int, server: Address, no_browser: bool) -> None:
    room, host = game.room, game.host()
    url, here = f"http://{host}:{port}", f"http://localhost:{port}"
    if not room.in_browser:
        print(f"Connected to {server}. Building...")
    if not no_browser:  # now, so that the page loads while the golem is being built
        open_browser(f"{here}/teacher?key={game.teacher_key}" if room.is_class else here)
    await asyncio.to_thread(pages.prepare)
    await game.controller.standing.wait()
    if game.minecraft_port:
        print(f"In Minecraft Java Edition, join {host}:{game.minecraft_port}")
    if room.in_browser:
        print(f"The golem is ready. Play at {url}  (Pi API port {server.port})")
    else:
        print(f"The golem is ready, and you are brought to it as you join. Second screen: {url}")
    if game.lan:
        segno.make_qr(url).terminal(compact=True)
    if room.is_class:
        print(f"Projector: {url}/projector\nTeacher's page: run `golem teacher` for its link.")
    await stay_open()


async def stay_open() -> None:
    print("Press Ctrl-C to stop.")
    await asyncio.Future()


def open_browser(url: str) -> None:
    """In a thread, because some browsers do not return until they are closed."""
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
