import asyncio
import gc
import re
import sys
import weakref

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


async def test_garbage_is_collected_once_the_process_has_grown(monkeypatch):
    class Knot:
        pass

    monkeypatch.setattr(background, "MOST_GROWTH", 10_000_000)
    monkeypatch.setattr(background, "LOOK_SECONDS", 0.01)
    collecting = asyncio.create_task(background.collect_garbage())
    await asyncio.sleep(0)
    knot = Knot()
    knot.itself, knot.weight, left = knot, b"x" * 50_000_000, weakref.ref(knot)
    del knot
    await until(lambda: left() is None)
    collecting.cancel()
    await asyncio.wait([collecting])
    assert gc.isenabled()
