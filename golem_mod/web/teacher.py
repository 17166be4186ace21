"""The teacher's pages, behind their key."""

import asyncio
import secrets
from collections.abc import Iterable, Iterator
from functools import partial
from urllib.parse import quote

from aiohttp import web

from golem_mod import lessons
from golem_mod.classroom import sharing, understanding
from golem_mod.classroom.school import School
from golem_mod.classroom.school_class import SchoolClass, title
from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.web import asking, report
from golem_mod.web.game import GAME, Game
from golem_mod.web.live import live
from golem_mod.web.notebook import outcome
from golem_mod.web.pages import Part, Parts, macros, page, redirect
from golem_mod.words import Language

PERIOD = 0.5
CARD_SECONDS = 2  # between drawings of a station's card, while the whole class is busy
TABS = ("stations", "pupils", "understanding", "data", "classes")

routes = web.RouteTableDef()


class NotTheTeacher(GolemError):
    pass


def has_key(request: web.Request) -> bool:
    game = request.app[GAME]
    key = request.query.get("key") or request.cookies.get(_cookie(game), "")
    return secrets.compare_digest(key.encode(errors="replace"), game.teacher_key.encode())


def admit(request: web.Request) -> Game:
    if not has_key(request):
        raise NotTheTeacher("teacher.not-the-teacher")
    return request.app[GAME]


def _cookie(game: Game) -> str:
    return f"golem-{game.school.store.name}-teacher"


def period(game: Game) -> float:
    return PERIOD * max(1, len(game.school.stations) / 64)


def _tab(request: web.Request) -> str:
    return request.query["tab"] if request.query.get("tab") in TABS else TABS[0]


@routes.get("/teacher")
async def teacher_page(request: web.Request) -> web.Response:
    game, say, tab = admit(request), asking.language(request), _tab(request)
    if "key" in request.query:
        response = redirect(f"/teacher?tab={tab}")  # to take the key out of the address bar
        asking.remember(response, _cookie(game), game.teacher_key)
        return response
    parts = _parts(request, say, tab, _notices(game))
    return page("teacher.html", say, parts, tab=tab, tabs=TABS, school=game.school)


@routes.get("/teacher/live")
async def updates(request: web.Request) -> web.WebSocketResponse:
    game, say, tab = admit(request), asking.language(request), _tab(request)
    school, notices = game.school, _notices(game)

    def look() -> Parts | None:
        is_same_class = request.query.get("class", str(school.now.id)) == str(school.now.id)
        return _parts(request, say, tab, notices) if is_same_class else None

    seconds = period(game) * (1 if tab == TABS[0] else 2)
    return await live(request, look, seconds, game.new_pace(CARD_SECONDS))


def _notices(game: Game) -> list[Msg]:
    """What the disk has to say, which is read once for a page."""
    school, store = game.school, game.school.store
    entries = [key.removeprefix("damaged/") for key in store.keys("damaged/*")]
    found = [Msg("saving.set-aside", entry=entry, file=str(store.path)) for entry in entries[:5]]
    if school.may_miss_home_game:
        found.append(Msg("teacher.home-is-kept"))
    return found if school.is_class else [*found, Msg("teacher.one-player")]


def _troubles(school: School) -> Iterator[Msg]:
    if school.store.trouble:
        yield school.store.trouble
    if school.paused:  # perhaps since last week
        yield Msg("teacher.is-paused")
    if not school.connected:
        yield Msg("panel.no-world")
    for station in school.stations:
        if station.obstacle:
            yield Msg("teacher.at-station", number=station.number, problem=station.obstacle)


def where_to_join(request: web.Request) -> Msg:
    """The network may come, go or change while the page is open."""
    game = request.app[GAME]
    if game.is_cut_off:
        return Msg("hosting.doctor.no-network")
    return Msg("teacher.address" if game.lan else "teacher.not-shared", address=game.url(request))


def _parts(request: web.Request, say: Language, tab: str, notices: list[Msg]) -> Parts:
    game = request.app[GAME]
    school, draw = game.school, macros("teaching.html")
    now, poll = school.now, school.poll
    problems = [*notices, *_troubles(school)]
    knocks = [knock for knock in school.door.knocks if not knock.is_let_in]
    calls = problems, knocks, school.seating.waiting, sorted(school.shut_out)
    votes = poll.tally if poll else None
    parts = {
        "orders": Part((now.version, votes), partial(draw.orders, say, school)),
        "calls": Part((now.version, calls), partial(draw.calls, say, school, *calls)),
    }
    teams = list(now.teams.values())
    work = now.version, [team.saved_version for team in teams]
    if tab == "stations":
        if school.is_class:
            address = where_to_join(request)
            parts["address"] = Part(address, partial(draw.address, say, address))
        for station in school.stations:
            team, stuck = station.team, game.playing.is_stuck(station)
            shows = now.version, team.saved_version, station.is_attended, stuck
            card = partial(draw.station, say, school, station, stuck, outcome)
            parts[f"station-{station.number}"] = Part(shows, card, can_wait=True)
    elif tab == "pupils":
        seats = [station.team for station in school.stations]
        parts["tab"] = Part((now.version, seats), partial(draw.pupils, say, school))
    elif tab == "understanding":
        parts["tab"] = Part(work, partial(draw.understanding, say, school, understanding))
    elif tab == "data":
        pooled = [each for each in lessons.every() if sharing.pool_rules(each)]
        offers = {each: sharing.offers(now, each) for each in pooled}
        parts["tab"] = Part((now.version, offers), partial(draw.data, say, school, offers, sharing))
    else:
        classes = {id: title(id, name) for id, name in school.classes.items()}
        parts["tab"] = Part(classes, partial(draw.classes, say, school, classes, report.COLUMNS))
    return parts


@routes.get("/teacher/{id:\\d{1,9}}/progress.csv")
async def progress(request: web.Request) -> web.Response:
    school_class, say = await class_of(request), asking.language(request)
    rows: Iterable[Iterable[object]] = [report.COLUMNS, *report.progress(school_class, say)]
    name = quote(report.file_name("progress", school_class, say))
    return web.Response(
        body=report.table(rows).encode(report.ENCODING),
        content_type="text/csv",
        charset="utf-8",
        headers={"Content-Disposition": f"attachment; filename*=UTF-8''{name}.csv"},
    )


@routes.get("/teacher/{id:\\d{1,9}}/notebooks")
async def notebooks(request: web.Request) -> web.Response:
    school_class, pieces = await class_of(request), []
    teams = list(school_class.teams.values())
    for piece in report.notebooks(school_class, teams, asking.language(request)):
        pieces.append(piece)
        await asyncio.sleep(0)  # so that the class's levers are not kept waiting
    return web.Response(text="".join(pieces), content_type="text/html")


@routes.get("/teacher/{id:\\d{1,9}}/cards")
async def cards(request: web.Request) -> web.Response:
    """Cards that are printed away from the class's network have no address."""
    school_class, game = await class_of(request), request.app[GAME]
    address = game.url(request) if game.lan and not game.is_cut_off else ""
    return page("cards.html", asking.language(request), school_class=school_class, address=address)


async def class_of(request: web.Request) -> SchoolClass:
    school, id = admit(request).school, int(request.match_info["id"])
    if id not in school.classes:
        raise GolemError("teacher.gone")
    await school.store.flush()
    return school.now if id == school.now.id else SchoolClass(school.store, id)
