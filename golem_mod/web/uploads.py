"""The server's side of the table dialog, which static/table.js opens.

A request's body is a line of JSON (`Asked`), and then the file unless a ticket stands for it.
"""

import asyncio
import secrets
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from typing import TYPE_CHECKING, Annotated, NamedTuple

import msgspec
from aiohttp import web
from aiohttp.http import HttpProcessingError

from golem_mod.errors import GolemError
from golem_mod.tables.sheet import MAX_BYTES, check_size
from golem_mod.tables.summary import Table
from golem_mod.tables.worker import Worker
from golem_mod.web.pages import templates
from golem_mod.words import Language
from golem_mod.words.direction import for_a_page

if TYPE_CHECKING:
    from golem_mod.tables.preview import Preview

SMALL = 50_000  # bytes
LONGEST_ASKING = 100_000  # bytes, enough for several thousand ticks
MOST_TYPED_ROWS = 1000
LARGE_AT_ONCE = 2
UPLOAD_SECONDS = 60
IDLE_SECONDS = 300


class Asked(msgspec.Struct):
    name: str = ""
    size: Annotated[int, msgspec.Meta(ge=0)] | None = None  # of the file, once there is one
    ticket: str = ""
    choices: dict[str, str] = {}
    start: int = 1  # a row on the page to show
    use: bool = False
    typed: str = ""  # the boxes' rows, with tabs between their cells, if the file was made of them


class Upload(NamedTuple):
    table: Table
    typed: str


class _Queue:
    """A worker, and the thread that waits for it. It gives its memory back when left idle."""

    def __init__(self) -> None:
        self._worker, self._thread = Worker(), ThreadPoolExecutor(1)
        self._idle: asyncio.TimerHandle | None = None

    async def look(
        self, ticket: str, content: bytes | None, asked: Asked, language: Language
    ) -> "Preview | Table | None":
        from golem_mod.tables import preview  # which most games never need

        loop = asyncio.get_running_loop()
        if self._idle:
            self._idle.cancel()
        self._idle = loop.call_later(IDLE_SECONDS, self._thread.submit, self._worker.stop)
        details = ticket, content, language.code, asked.choices, asked.start, asked.use
        call = partial(self._worker.call, preview.look, *details)
        return await loop.run_in_executor(self._thread, call)

    def close(self) -> None:
        if self._idle:
            self._idle.cancel()
        self._thread.shutdown(wait=False, cancel_futures=True)
        self._worker.stop()


class Reader:
    def __init__(self) -> None:
        # Two queues, so that a few typed rows never wait for somebody's 50,000.
        self._small, self._large = _Queue(), _Queue()
        self._large_uploads = asyncio.Semaphore(LARGE_AT_ONCE)

    async def read(self, request: web.Request, language: Language, typed: str = "") -> Upload:
        """Until Use is pressed, this raises the reply: the dialog's next view, or a refusal.

        The dialog's boxes start with the rows that were `typed` last time.
        """
        try:
            asked = await _asked(request)
            if asked.size is None:
                rows = [line.split("\t") for line in typed.split("\n", MOST_TYPED_ROWS)]
                raise _view("table-dialog.html", language, rows=rows)
            check_size(asked.size, asked.name)
            ticket = asked.ticket or secrets.token_urlsafe()
            if asked.size <= SMALL:
                found = await self._small.look(ticket, await _file(request, asked), asked, language)
            else:
                async with self._large_uploads:
                    content = await _file(request, asked)
                    found = await self._large.look(ticket, content, asked, language)
        except GolemError as error:
            problem = for_a_page(language.say(error.message))
            raise web.HTTPUnprocessableEntity(text=problem) from None
        if found is None:
            raise web.HTTPResetContent  # The ticket has been forgotten, so the file is sent again.
        if isinstance(found, Table):
            return Upload(found, asked.typed)
        raise _view("table-preview.html", language, table=found, ticket=ticket)

    async def close(self, _: web.Application | None = None) -> None:
        """For `app.on_cleanup`."""
        self._small.close()
        self._large.close()


READER = web.AppKey("reader", Reader)


async def _asked(request: web.Request) -> Asked:
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            line = await request.content.readline()
        return msgspec.json.decode(line[:LONGEST_ASKING], type=Asked)
    except (TimeoutError, ConnectionError, ValueError, RecursionError, HttpProcessingError):
        raise GolemError("tables.cut-off") from None


async def _file(request: web.Request, asked: Asked) -> bytes | None:
    if asked.ticket:
        return None
    try:
        async with asyncio.timeout(UPLOAD_SECONDS):
            return await request.content.readexactly(asked.size or 0)
    except (TimeoutError, ConnectionError, EOFError):
        raise GolemError("tables.cut-off") from None


def _view(name: str, language: Language, **context: object) -> web.HTTPOk:
    html = templates().get_template(name).render(say=language, most_bytes=MAX_BYTES, **context)
    return web.HTTPOk(text=html, content_type="text/html")
