"""A web server that other sites open in the same browser cannot read or drive."""

import ipaddress
import re
import socket
import time

from aiohttp import web
from aiohttp.typedefs import Handler

CONNECTIONS = 4_096
HEADERS = {
    "Content-Security-Policy": (
        "default-src 'self'; base-uri 'none'; form-action 'self'; frame-ancestors 'none'"
    ),
    "X-Content-Type-Options": "nosniff",
    "X-Frame-Options": "DENY",
    "Cross-Origin-Resource-Policy": "same-origin",
    "Referrer-Policy": "same-origin",
}
_HOST = re.compile(r"(?:\[([0-9a-f:.]+)\]|([\w.-]+))(?::\d{1,5})?", re.ASCII)


class Rate:
    """A token bucket: `burst` at once, and then `per_second`."""

    def __init__(self, per_second: float, burst: float) -> None:
        self._per_second, self._burst = per_second, burst
        self._tokens, self._time = burst, time.monotonic()

    def allow(self, cost: float = 1) -> bool:
        now = time.monotonic()
        self._tokens = min(self._burst, self._tokens + (now - self._time) * self._per_second)
        self._time = now
        if self._tokens < cost:
            return False
        self._tokens -= cost
        return True


def make_app(lan: bool) -> web.Application:
    machine = socket.gethostname().lower()
    names = {"localhost", machine, machine.partition(".")[0] + ".local"} if lan else {"localhost"}

    @web.middleware
    async def guard(request: web.Request, handler: Handler) -> web.StreamResponse:
        host = request.headers.get("Host", "").lower()
        if not _is_ours(host, names, lan):
            raise web.HTTPForbidden(text="Open this page by the address that the game printed.")
        if _is_cross_site(request, host):
            raise web.HTTPForbidden(text="Other web sites cannot use this game.")
        return await handler(request)

    app = web.Application(middlewares=[guard])
    app.on_response_prepare.append(_add_headers)
    return app


async def serve(app: web.Application, port: int, lan: bool) -> tuple[web.AppRunner, int]:
    """Start listening, and return the runner to clean up and the port. OSError if it is taken."""
    runner = web.AppRunner(app, access_log=None, shutdown_timeout=0.2)

    async def turn_away_a_crowd(request: web.Request, response: web.StreamResponse) -> None:
        if runner.server and len(runner.server.connections) > CONNECTIONS and request.transport:
            request.transport.abort()

    app.on_response_prepare.append(turn_away_a_crowd)
    await runner.setup()
    try:
        await web.TCPSite(runner, "0.0.0.0" if lan else "127.0.0.1", port).start()
    except OSError:
        await runner.cleanup()
        raise
    return runner, runner.addresses[0][1]


def _is_ours(host: str, names: set[str], lan: bool) -> bool:
    """Any other name could be a stranger's domain that was pointed at this machine."""
    match = _HOST.fullmatch(host)
    if not match:
        return False
    try:
        return ipaddress.ip_address(match[1] or match[2]).is_loopback or lan
    except ValueError:
        return match[2] in names


def _is_cross_site(request: web.Request, host: str) -> bool:
    """A link from elsewhere may open a page. Nothing from elsewhere may change anything."""
    if (origin := request.headers.get("Origin")) is not None:
        return origin.lower() not in (f"http://{host}", f"https://{host}")
    acts = request.method not in ("GET", "HEAD") or "Upgrade" in request.headers
    return acts and request.headers.get("Sec-Fetch-Site", "none") not in ("same-origin", "none")


async def _add_headers(request: web.Request, response: web.StreamResponse) -> None:
    for name, value in HEADERS.items():
        response.headers.setdefault(name, value)
