"""Reading an uploaded table in a process of its own, so that no file can hold up a frame."""

import asyncio
import sys
from asyncio.subprocess import DEVNULL, PIPE

import msgspec
from aiohttp import web

from golem_mod.errors import GolemError
from golem_mod.lessons.line import Table
from golem_mod.tables import MAX_BYTES
from golem_mod.web.table_reader import Answer, Question

AT_ONCE = 2
SECONDS = 60


class Reader:
    def __init__(self) -> None:
        self._turns = asyncio.Semaphore(AT_ONCE)

    async def read(self, request: web.Request) -> Table:
        """The body is the file. If columns must be chosen, the reply is a 409 that lists them."""
        size, query = request.content_length, request.query
        if size is None or size > MAX_BYTES:
            raise GolemError(f"Choose a file of at most {MAX_BYTES // 10**6} MB.")
        try:
            async with self._turns, asyncio.timeout(SECONDS):
                content = await request.content.readexactly(size)
                name = query.get("name", "The file")
                answer = await _ask(Question(content, name, query.get("x"), query.get("y")))
        except (TimeoutError, EOFError, msgspec.DecodeError) as error:
            raise GolemError(
                "That file could not be read. Save it as CSV and try again."
            ) from error
        if answer.columns:
            columns = msgspec.json.encode(answer.columns).decode()
            raise web.HTTPConflict(text=columns, content_type="application/json")
        if not answer.table:
            raise GolemError(answer.problem)
        return answer.table


READER = web.AppKey("reader", Reader)


async def _ask(question: Question) -> Answer:
    command = sys.executable, "-P", "-m", "golem_mod.web.table_reader"
    child = await asyncio.create_subprocess_exec(*command, stdin=PIPE, stdout=PIPE, stderr=DEVNULL)
    try:
        reply, _ = await child.communicate(msgspec.msgpack.encode(question))
    finally:
        if child.returncode is None:
            child.kill()
    return msgspec.msgpack.decode(reply, type=Answer)
