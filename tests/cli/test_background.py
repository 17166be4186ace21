import asyncio
import gc
import re
import sys
import weakref
from types import SimpleNamespace

import psutil

from golem_mod.cli import background
from golem_mod.tables import worker
from golem_mod.words import catalogues
from tests.craftlab.client import until


async def test_languages_are_loaded_in_another_process(monkeypatch):
    monkeypatch.setattr(catalogues, "loaded", {})
    monkeypatch.setattr(catalogues, "packed", {})
    await background.load_languages()
    monkeypatch.delattr(catalogues, "make")
    said = [catalogues.load("uk")("first-gradient.say.converged", count=n) for n in (1, 2, 5)]
    assert len({re.sub(r"\d", "", each) for each in said}) == 3


async def test_the_game_goes_on_if_that_process_dies(monkeypatch):
    monkeypatch.setattr(catalogues, "loaded", {})
    monkeypatch.setattr(catalogues, "packed", {})
    call = worker.Worker.call
    monkeypatch.setattr(worker.Worker, "call", lambda self, *_: call(self, sys.exit))
    await background.load_languages()
    assert not catalogues.packed and catalogues.load("uk").translations


class Knot:
    def __init__(self):
        self.itself = self


async def test_garbage_is_collected_in_a_lull_or_once_there_is_twice_as_much(monkeypatch):
    def count_flips():
        counts.append(counts[-1] + is_playing)
        return counts[-1]

    def grow(times):
        memory.rss += times * background.MOST_GROWTH
        return weakref.ref(Knot())

    memory, counts, is_playing = SimpleNamespace(rss=0), [0], True
    monkeypatch.setattr(psutil.Process, "memory_info", lambda process: memory)
    monkeypatch.setattr(background, "LOOK_SECONDS", 0.01)
    collecting = asyncio.create_task(background.collect_garbage(count_flips))
    await asyncio.sleep(0)
    knot = grow(1.5)
    await until(lambda: len(counts) > 10)
    assert knot() is not None
    is_playing = False
    await until(lambda: knot() is None)
    is_playing, knot = True, grow(2.5)
    await until(lambda: knot() is None)
    collecting.cancel()
    await asyncio.wait([collecting])
    assert gc.isenabled()
