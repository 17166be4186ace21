"""Craft Lab's pages and socket, to mount on a web app."""

import hashlib
import secrets
from pathlib import Path

from aiohttp import web

from golem_mod.craftlab.lab import Lab
from golem_mod.craftlab.sockets import NameOf, Sockets

STATIC = Path(__file__).with_name("static")
# A page that lists these as modulepreload gets them at once, and not one import after another.
MODULES = [f"/lab/static/{path.name}" for path in STATIC.glob("*.js") if path.stem != "page"]
# Browsers refuse a module of the wrong type, and Windows' own table often has .js wrong.
_TYPES = {
    ".js": "text/javascript",
    ".css": "text/css",
    ".html": "text/html",
    ".svg": "image/svg+xml",
}
_COOKIE = "craftlab"
_ANIMALS = ("Otter", "Panda", "Fox", "Owl", "Koala", "Gecko", "Puffin", "Llama", "Yak", "Bee")


def add_world(app: web.Application, lab: Lab, name_of: NameOf) -> None:
    """Serve the 3D view. `name_of` says who a browser is, or None to refuse it."""
    files = {path.name for path in STATIC.iterdir() if path.suffix in _TYPES}

    async def static(request: web.Request) -> web.FileResponse:
        if request.match_info["name"] not in files:
            raise web.HTTPNotFound
        return _file(request.match_info["name"])

    sockets = Sockets(lab, name_of)
    app.router.add_get("/lab/static/{name}", static)
    app.router.add_get("/lab/ws", sockets.handle)
    app.on_shutdown.append(sockets.close)


def add_lab_page(app: web.Application, lab: Lab) -> None:
    """Serve the world alone at /, to visitors who are named after animals."""

    async def page(request: web.Request) -> web.FileResponse:
        response = _file("page.html")
        if not request.cookies.get(_COOKIE):
            response.set_cookie(_COOKIE, secrets.token_hex(16), httponly=True, samesite="Lax")
        return response

    app.router.add_get("/", page)
    add_world(app, lab, _visitor)


def _visitor(request: web.Request) -> str | None:
    if not (token := request.cookies.get(_COOKIE)):
        return None
    number = int.from_bytes(hashlib.sha256(ascii(token).encode()).digest())
    number, animal = divmod(number, len(_ANIMALS))
    return f"{_ANIMALS[animal]}{number % 100_000}"


def _file(name: str) -> web.FileResponse:
    path = STATIC / name
    kind = f"{_TYPES[path.suffix]}; charset=utf-8"
    return web.FileResponse(path, headers={"Content-Type": kind, "Cache-Control": "no-cache"})
