"""Slow work that a running game keeps out of the levers' way."""

import asyncio
import gc
from collections.abc import Callable
from contextlib import suppress

import psutil

from golem_mod.errors import GolemError
from golem_mod.tables.worker import Worker
from golem_mod.words import catalogues

MOST_GROWTH = 150_000_000  # bytes, between collections of garbage
LOOK_SECONDS = 5.0


async def collect_garbage(count_flips: Callable[[], int]) -> None:
    """Python's own collections hold up every lever for ticks on end, and find next to nothing,
    since play makes no cycles. So there is one only when the process has grown a lot, and then in
    a lull, unless it has grown twice as much."""
    this = psutil.Process()
    size = this.memory_info().rss
    gc.disable()
    try:
        while True:
            flips = count_flips()
            await asyncio.sleep(LOOK_SECONDS)
            most = MOST_GROWTH if count_flips() == flips else 2 * MOST_GROWTH
            if this.memory_info().rss - size > most:
                gc.collect()
                size = this.memory_info().rss
    finally:
        gc.enable()


async def load_languages() -> None:
    """Before a pupil asks for one. If the worker fails, each is made when it is wanted."""
    worker = Worker()
    try:
        for code, sources in catalogues.files().items():
            if sources and code not in catalogues.loaded:
                with suppress(GolemError):
                    packed = await asyncio.to_thread(worker.call, catalogues.pack, code, sources)
                    catalogues.packed[code] = packed
    finally:
        worker.stop()
