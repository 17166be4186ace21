"""Rendering a page, and keeping it up to date over a WebSocket.

A template's blocks are its live parts: each fills the element whose id is the block's name.
"""

import asyncio
from collections.abc import Callable, Collection
from contextlib import suppress
from functools import cache
from time import monotonic
from typing import Any

from aiohttp import web
from jinja2 import Environment, PackageLoader, StrictUndefined

from golem_mod import lessons
from golem_mod.lessons.book import common, in_full
from golem_mod.web import charts

Context = dict[str, Any]
Parts = dict[str, str]

RELOAD = 4000  # the close code that tells a page that it is the wrong page now


@cache
def templates() -> Environment:
    found = Environment(
        loader=PackageLoader("golem_mod.web"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
        auto_reload=False,
    )
    every = [lessons.load(name) for name in lessons.names()]
    found.globals.update(common=common(), t=common().panel, lessons=every, charts=charts)
    found.filters.update(in_full=in_full, fill=str.format_map)
    return found


def prepare() -> None:
    """Compile the first page's templates, while the browser is still opening."""
    for name in ("game.html", "head.html", "picture.html", "notebook.html"):
        templates().get_template(name)


def page(name: str, context: Context, status: int = 200) -> web.Response:
    text = templates().get_template(name).render(context)
    return web.Response(text=text, content_type="text/html", status=status)


def parts(name: str, context: Context, skip: Collection[str] = ()) -> Parts:
    template = templates().get_template(name)
    values = template.new_context(context)
    return {id: "".join(block(values)) for id, block in template.blocks.items() if id not in skip}


async def live(
    request: web.Request, latest: Callable[[], Parts | None], period: float
) -> web.WebSocketResponse:
    """Send the parts that change, until there are none. A slow browser just skips some."""
    socket = web.WebSocketResponse(heartbeat=10, max_msg_size=64, compress=False)
    await socket.prepare(request)

    async def push() -> None:
        sent: Parts = {}
        while (now := latest()) is not None:
            if now != sent:
                with suppress(ConnectionError):
                    await socket.send_json({id: v for id, v in now.items() if sent.get(id) != v})
                sent = now
            await asyncio.sleep(period - monotonic() % period)  # so that all pages share one waking
        await socket.close(code=RELOAD)

    async with asyncio.TaskGroup() as tasks:
        pushing = tasks.create_task(push())
        await socket.receive()  # pages send nothing, so this is the end
        if latest() is not None:
            pushing.cancel()
    return socket
