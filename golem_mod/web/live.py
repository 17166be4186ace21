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
LONGEST_MESSAGE = 1024  # bytes
IN_A_ROW = 0.05  # seconds between presses. Only the first of a row waits, so that none pile up
_decode = msgspec.json.Decoder(dict[str, str]).decode


async def live(
    request: web.Request,
    look: Callable[[], Parts | None],
    period: float,
    pictures: Pace,
    version: Callable[[], object] = monotonic,
    hear: Callable[[dict[str, str]], str | None] | None = None,
) -> web.WebSocketResponse:
    """Send the parts that change, until there are none. A slow browser just skips some.

    A page is seldom looked at while its `version` stays the same. `hear` takes the fields that
    the page sends, and returns the reason if it is refused.
    """
    socket = web.WebSocketResponse(heartbeat=10, max_msg_size=LONGEST_MESSAGE, compress=False)
    await socket.prepare(request)
    game = request.app[GAME]
    page, is_over, speak_by = _Page(look, version, game.drawing, pictures), False, 0.0

    async def send(message: dict[str, str]) -> None:
        with suppress(ConnectionError):
            await socket.send_frame(msgspec.json.encode(message), WSMsgType.TEXT)

    def is_time(now: float) -> bool:
        return now > speak_by or page.has_news(now)

    async def push() -> None:
        nonlocal is_over, speak_by
        while (changed := await page.changes()) is not None:
            if changed or monotonic() > speak_by:
                await send(changed)
                speak_by = monotonic() + ALIVE_SECONDS
            await game.lookout.until(is_time, period)
        is_over = True
        await socket.close(code=RELOAD)

    async with asyncio.TaskGroup() as tasks:
        pushing, heard_at = tasks.create_task(push()), 0.0
        async for frame in socket:
            if not hear or frame.type is not WSMsgType.TEXT:
                break
            try:
                fields = _decode(frame.data)
            except msgspec.DecodeError:
                break
            if monotonic() - heard_at > IN_A_ROW:
                await game.playing.wait_to_press()
            if refusal := hear(fields):
                await send({"refusal": refusal})
                await asyncio.sleep(0)  # or a flood that has already arrived would hold up the game
            heard_at = monotonic()
        if not is_over:
            pushing.cancel()
    return socket


class _Page:
    """What one browser has been sent."""

    def __init__(
        self,
        look: Callable[[], Parts | None],
        version: Callable[[], object],
        drawing: Share,
        pictures: Pace,
    ) -> None:
        self._look, self._version = look, version
        self._drawing, self._pictures = drawing, pictures
        self._seen: object = None  # the version at the last look
        self._booked: dict[str, float] = {}  # the parts that are waiting, and until when
        self._last: Parts | None = None
        self._shown: dict[str, object] = {}
        self._sent: dict[str, str] = {}

    def has_news(self, now: float) -> bool:
        is_picture_due = bool(self._booked) and min(self._booked.values()) <= now
        return is_picture_due or self._version() != self._seen

    async def changes(self) -> dict[str, str] | None:
        await self._drawing.wait()
        self._seen, parts = self._version(), self._look()
        if parts is None:
            return None
        ids = list(self._booked if parts is self._last else parts)
        self._last, changed = parts, {}
        for id in ids:
            if not self._is_due(id, parts[id]):
                continue
            if self._drawing.is_used_up:
                await self._drawing.wait()
                # After a wait it may be another team's page, so it is looked at again.
                if (parts := self._look()) is None:
                    return None
            part = parts[id]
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
