"""The web site, put together."""

from functools import cache
from pathlib import Path

from aiohttp import web
from aiohttp.typedefs import Handler

from golem_mod import lessons
from golem_mod.craftlab import Lab
from golem_mod.craftlab.site import add_world
from golem_mod.errors import GolemError
from golem_mod.serving import make_app
from golem_mod.static_files import add_static
from golem_mod.web import (
    api,
    asking,
    coding,
    join,
    pack,
    panel,
    presses,
    projector,
    teacher,
    teacher_orders,
)
from golem_mod.web.game import GAME, Game
from golem_mod.web.limits import TooFast
from golem_mod.web.pages import page
from golem_mod.web.uploads import READER, Reader
from golem_mod.words.direction import for_a_page
from golem_mod.words.english import worlds

PLAYER = "Player"  # the name in Craft Lab of a child at home, which nobody is shown
STATUSES = {asking.NotSignedIn: 403, presses.Moved: 403, teacher.NotTheTeacher: 403, TooFast: 429}


def make_site(game: Game, lab: Lab | None, address: str | None) -> web.Application:
    app = make_app(game.lan, address, asking.language)
    app[GAME], app[READER] = game, Reader()
    app.on_cleanup.append(app[READER].close)
    app.middlewares.append(_explain)
    for part in (join, panel, presses, api, teacher, teacher_orders, projector, pack):
        app.add_routes(part.routes)
    coding.add_to(app)
    app.router.add_get("/lessons.css", _lesson_styles)
    add_static(app, "/static", Path(__file__).with_name("static"))
    if lab:
        add_world(app, lab, _player_name)
    return app


def _player_name(request: web.Request) -> str | None:
    school, guest = request.app[GAME].school, asking.guest(request)
    if not school.is_class:
        return PLAYER
    return guest.pupil.name if guest and guest.pupil and school.seat(guest.team) else None


async def _lesson_styles(request: web.Request) -> web.Response:
    return web.Response(text=_styles(), content_type="text/css")


@cache
def _styles() -> str:
    styled = [each.folder for each in lessons.every() if each.has("panel.css")]
    return "".join(worlds().joinpath(f"{folder}/panel.css").read_text("utf-8") for folder in styled)


@web.middleware
async def _explain(request: web.Request, handler: Handler) -> web.StreamResponse:
    try:
        response = await handler(request)
    except GolemError as error:
        say = asking.language(request, asking.guest(request))
        if "text/html" in request.headers.get("Accept", ""):
            response = page("problem.html", say, problem=error.message)
        elif request.path.startswith("/api/"):
            response = web.Response(text=say.say(error.message))
        else:
            response = web.Response(text=for_a_page(say.say(error.message)))
        response.set_status(STATUSES.get(type(error), 400))
    if not response.prepared:
        # On a shared device, the Back button must not show the last pupil's work.
        is_page = response.content_type == "text/html"
        response.headers.setdefault("Cache-Control", "no-store" if is_page else "no-cache")
    return response
