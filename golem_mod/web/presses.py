"""What a pupil's page sends: presses, notes, forms and tables.

Each names the team and the lesson that it was meant for, so that it cannot land in other work,
and has a name of its own, so that it counts once however often the browser sends it.
"""

from collections.abc import Mapping

from aiohttp import web

from golem_mod import lessons
from golem_mod.classroom import notes
from golem_mod.classroom.seating import Station
from golem_mod.classroom.team import Team
from golem_mod.errors import GolemError
from golem_mod.lessons.rules import Loaded, Typed
from golem_mod.lessons.view import View
from golem_mod.web import asking
from golem_mod.web.game import GAME, Game, form
from golem_mod.web.uploads import READER

LONGEST_FIELD = 2000
TYPED_TABLE = "typed-table"  # among a team's texts, so that it can add a row next week

routes = web.RouteTableDef()


class Moved(GolemError):
    """The pupil is not in the team that the page was showing."""


def station_for(request: web.Request, fields: Mapping[str, str]) -> Station:
    return _station_of(request.app[GAME], asking.signed_in(request).team, fields)


def _station_of(game: Game, team: Team, fields: Mapping[str, str]) -> Station:
    if fields.get("team", str(team.id)) != str(team.id):
        raise Moved("panel.moved")
    if not (station := game.school.seat(team)):
        raise GolemError("join.waiting")
    game.limits.press(station.number)
    return station


def turn_of(game: Game, view: View) -> str:
    """Names what a choice would answer, so that a late press cannot answer the next question."""
    poll = game.school.poll
    puzzle = poll.puzzle if poll else view.play.puzzle
    return f"{puzzle.name}-{puzzle.variant}-{bool(puzzle.choice)}" if puzzle else str(view.step)


def _is_fresh(request: web.Request, station: Station, fields: Mapping[str, str]) -> bool:
    game, lesson = request.app[GAME], station.team.lesson.name
    is_late = "turn" in fields and fields["turn"] != turn_of(game, game.playing.view(station))
    is_repeat = game.limits.is_repeat(fields.get("once", ""))
    return fields.get("lesson", lesson) == lesson and not is_late and not is_repeat


def press(request: web.Request, fields: Mapping[str, str]) -> None:
    """It comes over the page's live socket, or is posted while that is down."""
    game, guest = request.app[GAME], asking.signed_in(request)
    playing, station = game.playing, _station_of(game, guest.team, fields)
    if not _is_fresh(request, station, fields):
        return
    if "open" in fields:
        playing.must_be_playing()
        playing.go_to(station.team, lessons.load(fields["open"]))
    elif "run" in fields:
        station.team.write(station.team.lesson, "run", fields["run"][:9])
    else:
        playing.flip(station, fields.get("action", ""), guest.pupil.name if guest.pupil else "")


@routes.post("/act")
async def act(request: web.Request) -> web.Response:
    press(request, await form(request))
    return web.Response(status=204)


@routes.post("/form/{name}")
async def typed(request: web.Request) -> web.Response:
    game, fields = request.app[GAME], await form(request)
    station, say = station_for(request, fields), asking.language(request, asking.guest(request))
    if any(len(text) > LONGEST_FIELD for text in fields.values()):
        raise GolemError("panel.too-long", most=LONGEST_FIELD)
    if _is_fresh(request, station, fields):
        game.playing.act(station, Typed(request.match_info["name"], fields, say.code))
    return web.Response(status=204)


@routes.post("/write/{lesson}/{name}")
async def write(request: web.Request) -> web.Response:
    """The lesson is in the path, because a note may arrive just after the team has left it."""
    game, fields, name = request.app[GAME], await form(request), request.match_info["name"]
    team, lesson = station_for(request, fields).team, lessons.load(request.match_info["lesson"])
    if name not in (notes.CONCLUSION, *notes.NOTES):
        raise web.HTTPNotFound
    if not game.limits.is_repeat(fields.get("once", "")):
        base, typed = fields.get("base", ""), fields.get("text", "")
        text = notes.merge_within(notes.NOTE_LENGTH, base, team.text(lesson, name), typed)
        team.write(lesson, name, text)
    await game.school.store.kept()
    return web.Response(text=team.text(lesson, name))


@routes.post("/data")
async def upload(request: web.Request) -> web.Response:
    game, team = request.app[GAME], station_for(request, request.query).team
    say, lesson = asking.language(request, asking.guest(request)), lessons.for_tables()
    table, typed = await request.app[READER].read(request, say, team.text(lesson, TYPED_TABLE))
    station = station_for(request, {"team": str(team.id)})  # reading takes time
    game.playing.must_be_playing()
    game.playing.go_to(team, lesson)
    game.playing.act(station, Loaded(table))
    if typed:
        team.write(lesson, TYPED_TABLE, typed)
    return web.Response(status=204)
