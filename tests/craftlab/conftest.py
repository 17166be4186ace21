import pytest

from golem_mod.craftlab import Lab
from tests.craftlab.client import Api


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
