"""The server that a controller is measured on: a fresh Craft Lab, or the one that was named."""

from collections.abc import Callable
from contextlib import asynccontextmanager
from functools import partial
from typing import NamedTuple

from tests.benchmarks import players, product


class World(NamedTuple):
    address: tuple[str, int]
    is_lab: bool
    players: Callable  # from a count to a context in which so many are online


@asynccontextmanager
async def open_world(options):
    if options.server:
        yield World(options.server, False, partial(players.from_command, options.player_command))
    else:
        async with product.lab() as lab:
            yield World(lab.address, True, partial(players.in_lab, lab.url))
