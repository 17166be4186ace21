"""Keeping a page up to date over a WebSocket."""

import asyncio
from collections.abc import Callable
from contextlib import suppress
from time import monotonic

import msgspec
from aiohttp import WSMsgType, web

from golem_mod.rate import Pace
from golem_mod.turns import Share
from golem_mod.web.game import GAME
from golem_mod.web.pages import Part, Parts

RELOAD = 4000  # the close code that tells a page that it is the wrong page now
ALIVE_SECONDS = 2  # a page that hears nothing for much longer says that it is out of date


async def live(
    request: web.Request, look: Callable[[], Parts | None], period: float, pictures: Pace
) -> web.WebSocketResponse:
    """Send the parts that change, until there are none. A slow browser just skips some."""
    socket = web.WebSocketResponse(heartbeat=10, max_msg_size=64, compress=False)
    await socket.prepare(request)
    page, is_over = _Page(look, request.app[GAME].drawing, pictures), False

    async def push() -> None:
        nonlocal is_over
        spoke_at = 0.0
        while (changed := await page.changes()) is not None:
            if changed or monotonic() - spoke_at > ALIVE_SECONDS:
                with suppress(ConnectionError):
                    await socket.send_frame(msgspec.json.encode(changed), WSMsgType.TEXT)
                spoke_at = monotonic()
            await asyncio.sleep(period - monotonic() % period)  # so that all pages share one waking
        is_over = True
        await socket.close(code=RELOAD)

    async with asyncio.TaskGroup() as tasks:
        pushing = tasks.create_task(push())
        await socket.receive()  # pages send nothing, so this is the end
        if not is_over:
            pushing.cancel()
    return socket


class _Page:
    """What one browser has been sent."""

    def __init__(self, look: Callable[[], Parts | None], drawing: Share, pictures: Pace) -> None:
        self._look, self._drawing, self._pictures = look, drawing, pictures
        self._booked: dict[str, float] = {}  # the parts that are waiting, and until when
        self._last: Parts | None = None
        self._shown: dict[str, object] = {}
        self._sent: dict[str, str] = {}

    async def changes(self) -> dict[str, str] | None:
        parts = await self._look_in_turn()
        if parts is None:
            return None
        ids = list(self._booked if parts is self._last else parts)
        self._last, changed = parts, {}
        for id in ids:
            # After a wait it may be another team's page, so it is always looked at again.
            if self._drawing.is_used_up and (parts := await self._look_in_turn()) is None:
                return None
            part = parts[id]
            if self._is_due(id, part):
                self._shown[id], html = part.shows, str(part.draw())
                if self._sent.get(id) != html:
                    changed[id] = self._sent[id] = html
        return changed

    def _is_due(self, id: str, part: Part) -> bool:
        if id not in self._shown:
            return True
        if self._shown[id] == part.shows:
            self._booked.pop(id, None)
            return False
        if part.can_wait:
            booked = self._booked.pop(id, None) or self._pictures.book()
            if booked > monotonic():
                self._booked[id] = booked
                return False
        return True

    async def _look_in_turn(self) -> Parts | None:
        await self._drawing.wait()
        return self._look()
