"""What the server's replies mean. Anything of another shape is doubtful."""

import re
from functools import lru_cache

from mcpi.event import BlockEvent

from golem_mod.minecraft.blocks import Block

Point = tuple[float, float, float]

_INTEGER = rb"-?\d{1,10}"
INTEGER = re.compile(_INTEGER)
PAIR = re.compile(rb"%s,%s" % (_INTEGER, _INTEGER))
_HIT = re.compile(b",".join([_INTEGER] * 5))


class Doubtful(Exception):
    """A reply that cannot be the answer to its question."""


def integer(reply: bytes) -> int:
    if not INTEGER.fullmatch(reply):
        raise Doubtful(reply)
    return int(reply)


@lru_cache(maxsize=4096)
def block(reply: bytes) -> Block:
    if not PAIR.fullmatch(reply):
        raise Doubtful(reply)
    id, data = reply.split(b",")
    return int(id), int(data)


def ids(reply: bytes, count: int) -> list[bytes]:
    """A box's ids. They stay as text, because most are only ever compared."""
    found = reply.split(b",")
    if len(found) != count:
        raise Doubtful(reply)
    return found


def players(reply: bytes) -> list[int]:
    """With nobody online RaspberryJuice answers Fail, and Luanti an empty line."""
    return [] if reply in (b"Fail", b"") else [integer(id) for id in reply.split(b"|")]


def point(reply: bytes) -> Point | None:
    """None for a player who has just left."""
    try:
        x, y, z = map(float, reply.split(b","))
    except ValueError:
        return None
    return (x, y, z) if abs(x) + abs(y) + abs(z) < 1e9 else None


def hits(reply: bytes) -> list[BlockEvent]:
    events = [event for event in reply.split(b"|") if _HIT.fullmatch(event)]
    return [BlockEvent.Hit(*map(int, event.split(b","))) for event in events]
