"""Craft Lab's pages and socket, to mount on a web app."""

import html
import json
import secrets
from pathlib import Path
from string import Template

from aiohttp import web

from golem_mod import words
from golem_mod.craftlab import chunks, guest, limits
from golem_mod.craftlab.lab import Lab
from golem_mod.craftlab.sockets import REPLACED, NameOf, Sockets
from golem_mod.craftlab.visitors import COOKIE, Visitors
from golem_mod.static_files import add_static

STATIC = Path(__file__).with_name("static")
# A page that lists these as modulepreload gets them at once, and not one import after another.
MODULES = [
    "/lab/static/rules.js",
    *(f"/lab/static/{path.name}" for path in STATIC.glob("*.js") if path.stem != "page"),
]
# What the browser must agree with. It imports these from rules.js, as typed in rules.d.ts.
RULES = {
    "BORDER": limits.BORDER,
    "BOTTOM": chunks.BOTTOM,
    "CHAT_LINE": limits.CHAT_LINE,
    "CROWD_RANGE": limits.CROWD_RANGE,
    "EYE": guest.EYE,
    "GROUND": list(chunks.GROUND.values()),
    "REACH": limits.REACH,
    "REPLACED": REPLACED,
    "SIDE": chunks.SIDE,
    "STRIDES": chunks.STRIDES,
}
_FRESH = {"Cache-Control": "no-cache"}


def add_world(app: web.Application, lab: Lab, name_of: NameOf) -> None:
    """Serve the 3D view. `name_of` says who a browser is, or None to refuse it."""
    sockets = Sockets(lab, name_of)
    app.router.add_get("/lab/static/rules.js", _rules)
    add_static(app, "/lab/static", STATIC)
    app.router.add_get("/lab/ws", sockets.handle)
    app.on_shutdown.append(sockets.close)


def add_lab_page(app: web.Application, lab: Lab) -> None:
    """Serve the world alone at /, to visitors who are named after animals."""
    app.router.add_get("/", _page)
    add_world(app, lab, Visitors(lab).name_of)


async def _page(request: web.Request) -> web.Response:
    language = words.default()
    text = Template((STATIC / "page.html").read_text("utf-8")).substitute(
        language=html.escape(language.code),
        direction="rtl" if language.right_to_left else "ltr",
        title=html.escape(language("lab.title")),
        texts=html.escape(json.dumps(language.scope("lab"))),
    )
    response = web.Response(text=text, content_type="text/html", headers=_FRESH)
    if not request.cookies.get(COOKIE):
        response.set_cookie(COOKIE, secrets.token_hex(16), httponly=True, samesite="Lax")
    return response


async def _rules(request: web.Request) -> web.Response:
    lines = [f"export const {name} = {json.dumps(value)};\n" for name, value in RULES.items()]
    return web.Response(text="".join(lines), content_type="text/javascript", headers=_FRESH)
