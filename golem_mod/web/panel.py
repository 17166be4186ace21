"""A pupil's page: the world, and the panel beside it."""

from functools import cache, lru_cache, partial
from time import monotonic

from aiohttp import web
from markupsafe import escape

from golem_mod.classroom.seating import Station
from golem_mod.classroom.signing_in import Guest
from golem_mod.classroom.team import Team
from golem_mod.craftlab.site import MODULES
from golem_mod.errors import GolemError
from golem_mod.lessons import record
from golem_mod.lessons.play import Job
from golem_mod.lessons.view import View
from golem_mod.message import Msg
from golem_mod.minecraft.blocks import Layer, Pos, add
from golem_mod.scenes import console
from golem_mod.web import asking, join, pixels, presses, programs, report
from golem_mod.web.game import GAME, Game
from golem_mod.web.live import live
from golem_mod.web.notebook import notebook, program
from golem_mod.web.pages import Part, Parts, macros, page
from golem_mod.words import Language
from golem_mod.words.direction import for_a_page

PERIOD = 0.1  # seconds between looks for a change
CHECK_SECONDS = 1  # between checks of whether the device is still signed in
FLAT_LAYERS = 48

routes = web.RouteTableDef()


@routes.get("/")
async def game_page(request: web.Request) -> web.Response:
    game, guest = request.app[GAME], asking.guest(request)
    if not guest:
        return join.join_page(request, {})
    school, say = game.school, asking.language(request, guest)
    chosen = {pupil.language for pupil in school.now.members(guest.team) if pupil.language}
    # Team-mates who chose two languages must not turn the signs to and fro.
    if school.in_lab and guest.team.language not in chosen and (say.code in chosen or not chosen):
        school.speak(guest.team, say.code)
    welcome = school.door.owes_secret(asking.token(request))
    context = {"school": school, "guest": guest, "welcome": welcome}
    if not (station := school.seat(guest.team)):
        return page("waiting.html", say, {}, **context)
    parts = _parts(game, guest, station, say, "story")
    context["address"] = game.url(request).removeprefix("http://") if school.is_class else ""
    return page("game.html", say, parts, modules=MODULES, layers=FLAT_LAYERS, **context)


@routes.get("/live")
async def updates(request: web.Request) -> web.WebSocketResponse:
    game, guest, query = request.app[GAME], asking.guest(request), request.query
    school, say = game.school, asking.language(request, guest)
    is_own_page = guest and query.get("team", str(guest.team.id)) == str(guest.team.id)
    team = guest.team if guest and is_own_page else None

    @lru_cache(maxsize=1)
    def is_same_guest(*when: int) -> bool:
        return asking.guest(request) == guest

    def version() -> object:
        if not (team and (station := school.seating.station_of(team))):
            return monotonic()  # one who waits must keep asking for a station
        return team.version, school.now.version, _trouble(game, station), _marks_version(game)

    @lru_cache(maxsize=1)
    def parts(station: Station, version: object) -> Parts:
        assert guest
        found = _parts(game, guest, station, say, query.get("tab", "story"))
        return {**found, **flat(game, station)} if "flat" in query else found

    def look() -> Parts | None:
        if not (team and is_same_guest(school.now.version, int(monotonic() / CHECK_SECONDS))):
            return None
        station = school.seat(team)
        if "waiting" in query:
            return None if station else {}
        return parts(station, version()) if station else None

    def hear(fields: dict[str, str]) -> str | None:
        try:
            presses.press(request, fields)
        except GolemError as error:
            return for_a_page(say.say(error.message))
        return None

    return await live(request, look, PERIOD, game.pictures, version, hear)


@routes.get("/notebook")
async def printable_notebook(request: web.Request) -> web.Response:
    guest = asking.signed_in(request)
    say, school_class = asking.language(request, guest), request.app[GAME].school.now
    html = "".join(report.notebooks(school_class, [guest.team], say))
    return web.Response(text=html, content_type="text/html")


def _parts(game: Game, guest: Guest, station: Station, say: Language, tab: str) -> Parts:
    school, team, view = game.school, station.team, game.playing.view(station)
    play, lesson, draw = view.play, view.lesson, macros("panel.html")
    stars = tuple(each.stars for each in team.plays.values())
    trouble, asked = _trouble(game, station), view.prompt.asked
    conclusion = team.text(lesson, "conclusion")
    # Its message holds every number of the lesson, and its words change far less often.
    turn, instruction = presses.turn_of(game, view), say.say(view.prompt.instruction)
    controls = view.readout.panel or (play.state, play.stars, view.step, asked)
    parts = {
        "heading": Part((lesson, view.title, play.stars), partial(draw.heading, say, view)),
        "trouble": Part(trouble, lambda: draw.text(say, trouble)),
        "quest": Part(
            (lesson, view.step, instruction, view.prompt[1:], turn, conclusion),
            partial(draw.quest, say, view, turn, conclusion),
        ),
        "answer": Part((view.says, view.face, view.is_news), partial(draw.answer, say, view)),
        "pad": Part((view.readout.pad, asked), partial(draw.pad, say, view)),
        "desk": Part((view.desk, view.covered, asked), partial(draw.levers, say, view)),
        "controls": Part((lesson, controls), partial(draw.controls, say, view)),
        "map": Part((lesson, stars), partial(draw.map, say, school, team)),
        "me": Part((school.now.version, team.code), partial(draw.me, say, school, guest, station)),
        "name": Part(name := guest.pupil.name if guest.pupil else "", partial(escape, name)),
        "sound": Part(cue := _cue(play.job), partial(draw.sound, cue)),
        "marks": Part(marks := _marks(game, station, view), partial(draw.marks, marks)),
    }
    shown = lesson, play.state, play.training, play.said, play.working
    if tab == "maths":
        parts["maths"] = Part(shown, partial(draw.maths, say, view), can_wait=True)
    elif tab == "notebook":
        written = lesson, record.runs(play), play.bet, play.turns, play.jobs, dict(team.texts)
        parts["notebook"] = Part(written, lambda: _notebook(station, say))
    elif tab == "code":
        typed = lesson, play.state, dict(team.texts), team.solved
        parts |= _code(team, typed, say)
    else:
        story = (lesson, controls, view.values, play.training) if view.readout.panel else shown
        parts["story"] = Part(story, partial(draw.story, say, view), can_wait=True)
    return parts


def _notebook(station: Station, say: Language) -> str:
    book = notebook(station.team, station.team.lesson)
    code = program(book.lesson, book.chosen, say) if book.chosen else ""
    return str(macros("notebook.html").notebook(say, book, code))


def _code(team: Team, shows: object, say: Language) -> Parts:
    draw, lesson, state = macros("code.html"), team.lesson, team.play.state
    every = cache(partial(programs.programs, team, lesson, say))
    return {
        "tasks": Part(shows, lambda: draw.tasks(say, lesson, every())),
        "sources": Part(shows, lambda: draw.sources(say, lesson, every())),
        "loss-source": Part((lesson, state), lambda: escape(programs.loss_source(lesson, state))),
    }


def _trouble(game: Game, station: Station) -> Msg | None:
    school = game.school
    is_away = not (school.connected or school.in_lab)
    return school.store.trouble or (Msg("panel.no-world") if is_away else station.obstacle)


def _cue(job: Job | None) -> tuple[int, int, str] | None:
    """The job's latest sound, which a page plays once even if it skips that moment."""
    if not job:
        return None
    heard = [(at, each.sound) for at, each in enumerate(job.moments[: job.at + 1]) if each.sound]
    return (id(job.moments), *heard[-1]) if heard else None


def _marks_version(game: Game) -> int:
    return len(game.controller.built)


def _marks(game: Game, station: Station, view: View) -> list[Pos]:
    asked = view.prompt.asked
    if not (game.school.in_lab and game.controller.built and 0 < len(asked) <= 3):
        return []
    origin, controls = game.controller.built[station.number - 1].plot.origin, console.controls(view)
    return [add(origin, controls[name]) for name in asked]


def flat(game: Game, station: Station) -> Parts:
    """The station as a flat picture, where there is no 3D view beside the panel."""
    built = game.controller.built
    layers: list[Layer] = list(built[station.number - 1].scene().layers) if built else []
    layers += [{}] * (FLAT_LAYERS - len(layers))
    return {f"flat-{n}": Part([each], partial(pixels.layer, each)) for n, each in enumerate(layers)}
