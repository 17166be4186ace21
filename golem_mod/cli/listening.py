"""Opening the ports, and telling people where to go."""

import asyncio
import threading
import webbrowser
from collections.abc import AsyncIterator, Awaitable, Callable
from contextlib import asynccontextmanager, suppress
from functools import partial
from typing import TypeVar

from aiohttp import web

from golem_mod import words
from golem_mod.cli import background
from golem_mod.craftlab import Lab
from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.minecraft.connect import API_PORT, Address
from golem_mod.serving import serve
from golem_mod.web import pages
from golem_mod.web.game import Game

T = TypeVar("T")

WEB_PORT = 8080


async def _listen(
    start: Callable[[int], Awaitable[T]], port: int | None, usual: int, option: str, moved: str
) -> T:
    """A port that was asked for must be had. The usual one gives way to the next that is free."""
    if port is None:
        for candidate in range(usual, usual + 10):
            with suppress(OSError):
                started = await start(candidate)
                if candidate != usual:
                    words.tell(Msg(moved, usual=str(usual), port=str(candidate)))
                return started
    try:
        return await start(port or 0)
    except OSError as error:
        raise GolemError("terminal.port-taken", port=str(port), option=option) from error


@asynccontextmanager
async def api(lab: Lab, port: int | None) -> AsyncIterator[int]:
    try:
        yield await _listen(lab.start, port, API_PORT, "--api-port", "terminal.api-port-moved")
    finally:
        await lab.close()


@asynccontextmanager
async def site(app: web.Application, port: int | None, lan: bool) -> AsyncIterator[int]:
    runner, port = await _listen(
        partial(serve, app, lan=lan), port, WEB_PORT, "--port", "terminal.port-moved"
    )
    try:
        yield port
    finally:
        await runner.cleanup()


async def greet(game: Game, port: int, server: Address, no_browser: bool) -> None:
    school, host = game.school, game.host()
    url, here = f"http://{host}:{port}", f"http://localhost:{port}"
    if not school.in_lab:
        words.tell(Msg("terminal.building", address=str(server)))
    if not no_browser:  # now, so that the page loads while the golem is being built
        open_browser(f"{here}/teacher?key={game.teacher_key}" if school.is_class else here)
    await asyncio.to_thread(pages.prepare, school.is_class)
    await game.controller.standing.wait()
    if game.minecraft_port:
        words.tell(Msg("terminal.join-minecraft", address=f"{host}:{game.minecraft_port}"))
    if game.minecraft_versions:
        words.tell(game.minecraft_versions)
    ready = "terminal.ready" if school.in_lab else "terminal.ready-on-server"
    words.tell(Msg(ready, url=url, port=str(server.port)))
    if game.lan:
        import segno

        segno.make_qr(url).terminal(compact=True)
    if game.is_cut_off:
        words.tell(Msg("hosting.doctor.no-network"))
    if school.is_class:
        words.tell(Msg("terminal.for-the-teacher", url=url))
        await background.load_languages()
    await stay_open()


async def stay_open() -> None:
    words.tell(Msg("terminal.to-stop"))
    await asyncio.Future()


def open_browser(url: str) -> None:
    """In a thread, because some browsers do not return until they are closed."""
    threading.Thread(target=webbrowser.open, args=[url], daemon=True).start()
