"""The web server's guards against other sites. Every request here goes to loopback."""

import socket

import aiohttp
import pytest
from aiohttp import web

from golem_mod import serving


async def hello(request):
    return web.Response(text="hello")


async def ask(method="GET", lan=False, **headers):
    app = serving.make_app(lan)
    app.router.add_route("*", "/", hello)
    runner, port = await serving.serve(app, 0, lan=False)
    headers = {name.replace("_", "-"): value.format(port=port) for name, value in headers.items()}
    try:
        async with aiohttp.request(method, f"http://127.0.0.1:{port}/", headers=headers) as reply:
            return reply
    finally:
        await runner.cleanup()


@pytest.mark.parametrize(
    ("host", "at_home", "on_the_lan"),
    [
        ("localhost:{port}", 200, 200),
        ("127.0.0.1:{port}", 200, 200),
        ("[::1]:{port}", 200, 200),
        ("192.0.2.7:{port}", 403, 200),
        ("other.example:{port}", 403, 403),
        ("localhost.other.example", 403, 403),
        ("127.0.0.1.other.example", 403, 403),
    ],
)
async def test_only_this_machines_own_names_are_answered(host, at_home, on_the_lan):
    assert (await ask(Host=host)).status == at_home
    assert (await ask(Host=host, lan=True)).status == on_the_lan


async def test_the_machines_local_name_works_on_the_lan(monkeypatch):
    monkeypatch.setattr(socket, "gethostname", lambda: "GolemPi")
    assert (await ask(Host="golempi.local:{port}", lan=True)).status == 200


@pytest.mark.parametrize(
    ("method", "headers", "status"),
    [
        ("POST", {"Origin": "http://127.0.0.1:{port}"}, 200),
        ("POST", {}, 200),
        ("GET", {"Sec_Fetch_Site": "cross-site"}, 200),
        ("POST", {"Origin": "http://other.example"}, 403),
        ("POST", {"Origin": "http://127.0.0.1:1"}, 403),
        ("POST", {"Origin": "null"}, 403),
        ("POST", {"Sec_Fetch_Site": "same-site"}, 403),
        ("GET", {"Origin": "http://other.example"}, 403),
    ],
)
async def test_another_site_may_link_here_but_not_act(method, headers, status):
    assert (await ask(method, **headers)).status == status


@pytest.mark.parametrize("host", ["localhost", "other.example"])
async def test_every_answer_forbids_foreign_scripts_and_framing(host):
    policy = (await ask(Host=host)).headers["Content-Security-Policy"]
    assert "default-src 'self'" in policy
    assert "frame-ancestors 'none'" in policy


async def test_it_listens_on_loopback_and_says_when_its_port_is_taken():
    runner, port = await serving.serve(serving.make_app(False), 0, lan=False)
    assert runner.addresses == [("127.0.0.1", port)]
    with pytest.raises(OSError, match=str(port)):
        await serving.serve(serving.make_app(False), port, lan=False)
    await runner.cleanup()


async def test_a_connection_past_the_limit_is_dropped(monkeypatch):
    monkeypatch.setattr(serving, "CONNECTIONS", 0)
    with pytest.raises(aiohttp.ClientError):
        await ask()


def test_a_rate_allows_a_burst_and_then_refills(monkeypatch):
    now = 0
    monkeypatch.setattr(serving.time, "monotonic", lambda: now)
    rate = serving.Rate(per_second=1, burst=2)
    assert [rate.allow() for _ in range(3)] == [True, True, False]
    now = 100
    assert [rate.allow() for _ in range(3)] == [True, True, False]
