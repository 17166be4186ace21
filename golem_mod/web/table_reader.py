"""The child process that reads one uploaded table."""

import os
import sys

from msgspec import Struct, msgpack

from golem_mod.errors import GolemError
from golem_mod.lessons.line import Table, summarise
from golem_mod.tables import WhichColumns, read_columns


class Question(Struct):
    content: bytes
    name: str
    x: str | None
    y: str | None


class Answer(Struct):
    table: Table | None = None
    columns: list[str] = []
    problem: str = ""


def answer(asked: Question) -> Answer:
    try:
        return Answer(summarise(read_columns(asked.content, asked.name, asked.x, asked.y)))
    except WhichColumns as error:
        return Answer(columns=error.columns)
    except GolemError as error:
        return Answer(problem=str(error))


if __name__ == "__main__":
    if sys.platform != "win32":
        os.nice(10)  # or on a small machine it takes the core that everyone's lamps need
    question = msgpack.decode(sys.stdin.buffer.read(), type=Question)
    sys.stdout.buffer.write(msgpack.encode(answer(question)))
