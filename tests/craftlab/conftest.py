import aiohttp
import pytest

from golem_mod import serving
from golem_mod.craftlab import Lab
from golem_mod.craftlab.site import add_lab_page, add_world
from tests.browser import browser  # noqa: F401
from tests.craftlab.client import Api, Visitor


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


@pytest.fixture
async def lab_url(lab, port):
    """The site that `golem lab` serves."""
    app = serving.make_app(lan=False)
    add_lab_page(app, lab)
    runner, web_port = await serving.serve(app, 0, lan=False)
    yield f"http://127.0.0.1:{web_port}/"
    await runner.cleanup()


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
    runner, web_port = await serving.serve(app, 0, lan=False)
    sessions = []

    async def visit(name, kind=Visitor):
        sessions.append(aiohttp.ClientSession(headers={"Name": name}))
        return await kind.open(sessions[-1], f"http://127.0.0.1:{web_port}")

    yield visit
    for session in sessions:
        await session.close()
    await runner.cleanup()
