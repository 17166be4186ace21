from contextlib import AsyncExitStack

import pytest

from tests.browser import browser
from tests.harness import play, session

__all__ = ["browser"]


@pytest.fixture
async def game():
    """A class of three stations in Craft Lab."""
    async with play(stations=3) as game:
        yield game


@pytest.fixture
async def join(game):
    """Join from a new device, and return it."""
    async with AsyncExitStack() as devices:

        async def join(nickname, code=""):
            device = await devices.enter_async_context(session())
            status, device.page = await game.post("/join", device, nickname=nickname, code=code)
            device.joined = status == 200
            return device

        yield join
