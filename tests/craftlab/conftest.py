from contextlib import AsyncExitStack, asynccontextmanager

import aiohttp
import pytest

from golem_mod import serving
from golem_mod.craftlab import Lab
from golem_mod.craftlab.site import add_lab_page, add_world
from tests.browser import browser, plain  # noqa: F401
from tests.craftlab.client import Api, Visitor
from tests.craftlab.embedding import add_embedding_page


@pytest.fixture
async def lab():
    lab = Lab()
    yield lab
    await lab.close()


@pytest.fixture
async def port(lab):
    return await lab.start(0)


@pytest.fixture
async def api(port):
    api = await Api.open(port)
    yield api
    api.close()


@asynccontextmanager
async def served(app):
    runner, web_port = await serving.serve(app, 0, lan=False)
    yield f"http://127.0.0.1:{web_port}/"
    await runner.cleanup()


@pytest.fixture
async def lab_url(lab, port):
    """The site that `golem lab` serves."""
    app = serving.make_app(lan=False)
    add_lab_page(app, lab)
    async with served(app) as url:
        yield url


@pytest.fixture
async def embedding_url(lab, port):
    """Another page with the world in it, on which everyone is Ada."""
    app = serving.make_app(lan=False)
    add_world(app, lab, lambda request: "Ada")
    add_embedding_page(app)
    async with served(app) as url:
        yield url


@pytest.fixture
def renamed():
    """What the site calls a visitor instead of the name that they gave."""
    return {}


@pytest.fixture
async def visit(lab, port, renamed):
    """Opens a WebSocket as the named player."""

    def name_of(request):
        return renamed.get(request.headers["Name"], request.headers["Name"])

    app = serving.make_app(lan=False)
    add_world(app, lab, name_of)
    async with served(app) as url, AsyncExitStack() as sessions:

        async def visit(name, kind=Visitor):
            session = aiohttp.ClientSession(headers={"Name": name})
            return await kind.open(await sessions.enter_async_context(session), url)

        yield visit
