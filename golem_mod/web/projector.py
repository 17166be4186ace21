"""The projector's page. It needs no key, so it shows nothing that a pupil has typed but names."""

from functools import lru_cache, partial

from aiohttp import web
from markupsafe import Markup

from golem_mod.classroom.seating import Station
from golem_mod.errors import GolemError
from golem_mod.web import asking
from golem_mod.web.game import GAME
from golem_mod.web.live import live
from golem_mod.web.notebook import outcome
from golem_mod.web.pages import Part, Parts, macros, page
from golem_mod.web.panel import FLAT_LAYERS, flat
from golem_mod.web.teacher import CARD_SECONDS, has_key, period, where_to_join

routes = web.RouteTableDef()


@lru_cache(maxsize=1)
def _qr(address: str) -> Markup:
    import segno  # which a game at home never needs

    return Markup(segno.make_qr(address).svg_inline(omitsize=True, light="#fff", border=3))


def _enlarged(request: web.Request) -> Station | None:
    school, number = request.app[GAME].school, request.query.get("station")
    if number is None:
        return None
    for station in school.stations:
        if str(station.number) == number:
            return station
    raise GolemError("teacher.gone")


def _parts(request: web.Request, station: Station | None) -> Parts:
    game, say, draw = request.app[GAME], asking.language(request), macros("projecting.html")
    school, poll, address = game.school, game.school.poll, game.url(request)
    minecraft = game.minecraft_port and f"{game.host()}:{game.minecraft_port}"
    is_local = address.startswith(("http://localhost:", "http://127.0.0.1:"))
    if why_not := is_local and where_to_join(request):
        welcome = partial(draw.no_address, say, school, why_not)
    else:
        welcome = partial(
            draw.welcome, say, school, address, _qr(address), minecraft, game.minecraft_versions
        )
    parts = {
        "welcome": Part((address, why_not, school.paused), welcome),
        "poll": Part((school.now.version, poll and poll.tally), partial(draw.poll, say, poll)),
    }
    if station:
        # A station's own picture shows its team's data, so it is for the teacher to show.
        view = game.playing.view(station) if has_key(request) or not school.is_class else None
        parts["one"] = Part(station.team.version, partial(draw.one, say, school, station, view))
        return {**parts, **flat(game, station)} if view else parts
    for each in school.stations:
        shows = school.now.version, each.team.saved_version, each.is_attended
        card = partial(draw.card, say, school, each, outcome)
        parts[f"station-{each.number}"] = Part(shows, card, can_wait=True)
    return parts


@routes.get("/projector")
async def projector(request: web.Request) -> web.Response:
    station, school = _enlarged(request), request.app[GAME].school
    context = {"school": school, "station": station, "layers": FLAT_LAYERS}
    return page("projector.html", asking.language(request), _parts(request, station), **context)


@routes.get("/projector/live")
async def updates(request: web.Request) -> web.WebSocketResponse:
    game, station = request.app[GAME], _enlarged(request)
    seconds = 0.1 if station else period(game)
    return await live(
        request, lambda: _parts(request, station), seconds, game.new_pace(CARD_SECONDS)
    )
