"""Joining a class, and coming back to it on any device."""

from aiohttp import web

from golem_mod.classroom import orders
from golem_mod.classroom.pupil import PICTURES, SECRET_LENGTH, Pupil
from golem_mod.classroom.signing_in import Guest
from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.web import asking
from golem_mod.web.game import GAME, form
from golem_mod.web.limits import TooFast
from golem_mod.web.live import live
from golem_mod.web.pages import Part, Parts, macros, page, redirect
from golem_mod.words import catalogues

PERIOD = 0.5

routes = web.RouteTableDef()


def _old_token(request: web.Request) -> str:
    return request.cookies.get(f"golem-class-{request.app[GAME].school.now.id}", "")


def _pupil(request: web.Request, id: str) -> Pupil | None:
    pupils = request.app[GAME].school.now.pupils
    return next((pupil for pupil in pupils.values() if str(pupil.id) == id), None)


def _names(request: web.Request) -> Parts:
    school, say = request.app[GAME].school, asking.language(request)
    return {"names": Part(school.now.version, lambda: macros("joining.html").names(say, school))}


def join_page(
    request: web.Request, fields: dict[str, str], problem: Msg | None = None, status: int = 200
) -> web.Response:
    school = request.app[GAME].school
    response = page(
        "join.html",
        asking.language(request),
        _names(request),
        school=school,
        pupil=_pupil(request, fields.get("pupil", "")),
        guest=asking.guest(request),
        old_guest=school.door.old_guest(_old_token(request)),
        knock=school.door.knock_of(asking.device(request)),
        pictures=PICTURES,
        length=SECRET_LENGTH,
        nickname=fields.get("nickname", ""),
        problem=problem,
    )
    response.set_status(status)
    asking.name_device(request, response)
    return response


@routes.get("/join")
async def who_is_there(request: web.Request) -> web.Response:
    school, device = request.app[GAME].school, asking.device(request)
    if not school.is_class:
        return redirect("/")
    knock = school.door.knock_of(device)
    if knock and knock.is_let_in:
        school.door.forget_knock(device)
        return await _admit(request, Guest(knock.pupil.team, knock.pupil), show_secret=True)
    return join_page(request, dict(request.query))


@routes.get("/join/live")
async def updates(request: web.Request) -> web.WebSocketResponse:
    school, device = request.app[GAME].school, asking.device(request)

    def look() -> Parts | None:
        knock = school.door.knock_of(device)
        is_answered = knock.is_let_in if knock else "knock" in request.query
        is_same_class = request.query.get("class") == str(school.now.id)
        return _names(request) if is_same_class and not is_answered else None

    return await live(request, look, PERIOD, request.app[GAME].new_pace(seconds=1))


@routes.post("/join")
async def join(request: web.Request) -> web.Response:
    school, fields = request.app[GAME].school, await form(request)
    if not school.is_class:
        return redirect("/")
    try:
        if fields.get("class", str(school.now.id)) != str(school.now.id):
            raise GolemError("join.other-class")
        return await _try(request, fields)
    except GolemError as error:
        return join_page(request, fields, error.message, 429 if isinstance(error, TooFast) else 400)


async def _try(request: web.Request, fields: dict[str, str]) -> web.Response:
    game, device = request.app[GAME], asking.device(request)
    school, code = game.school, fields.get("code", "").strip()
    if "never-mind" in fields:
        school.door.forget_knock(device)
        return redirect("/join")
    if "as-before" in fields and (guest := school.door.old_guest(_old_token(request))):
        school.door.retire(guest, _old_token(request))
        return await _admit(request, guest, show_secret=True)
    if "pupil" in fields:
        return await _come_back(request, fields)
    if not school.in_lab:
        return await _admit(request, Guest(asking.team_with_code(request, code)))
    name, known = fields.get("nickname", ""), asking.guest(request)
    if known and known.pupil and known.pupil.name == name.strip():
        return redirect("/")  # the form was sent twice
    if not school.now.joining:
        raise GolemError("join.closed")
    if device and not game.limits.names(device).would_allow():
        raise TooFast("join.too-many-names")
    pupil = school.now.add(name, asking.team_with_code(request, code) if code else None)
    game.limits.names(device).allow()
    return await _admit(request, Guest(pupil.team, pupil), show_secret=True)


async def _come_back(request: web.Request, fields: dict[str, str]) -> web.Response:
    game, device = request.app[GAME], asking.device(request)
    if not (pupil := _pupil(request, fields["pupil"])):
        raise GolemError("join.gone")
    if "forgot" in fields and device:
        game.school.door.knock(device, pupil)
        return redirect("/join")
    with game.limits.guess(request.remote or "", device):
        if tuple(fields.get("secret", "").split()) != pupil.secret:
            raise GolemError("join.wrong-secret")
    return await _admit(request, Guest(pupil.team, pupil))


async def _admit(request: web.Request, guest: Guest, show_secret: bool = False) -> web.Response:
    school, response = request.app[GAME].school, redirect("/")
    _sign_out(request)
    chosen = catalogues.choose([request.cookies.get(asking.LANGUAGE, "")])
    if guest.pupil and chosen:  # it was chosen on this page, and the next pupil has their own
        guest.pupil.language = chosen
        response.del_cookie(asking.LANGUAGE)
    asking.keep_signed_in(request, response, school.door.admit(guest, show_secret))
    asking.name_device(request, response)
    school.seat(guest.team)
    await school.store.kept()
    return response


def _sign_out(request: web.Request) -> None:
    school = request.app[GAME].school
    if guest := asking.guest(request):
        school.door.sign_out(guest, asking.token(request))
        school.seating.release(guest.team)


@routes.post("/remembered")
async def remembered(request: web.Request) -> web.Response:
    request.app[GAME].school.door.hide_secret(asking.token(request))
    return web.Response(status=204)


@routes.post("/leave")
async def leave(request: web.Request) -> web.Response:
    if request.app[GAME].school.is_class:
        _sign_out(request)
    return redirect("/")


@routes.post("/stay")
async def stay(request: web.Request) -> web.Response:
    """A page sends this now and then, for as long as somebody is using it."""
    school, response = request.app[GAME].school, web.Response(status=204)
    if school.is_class:
        school.door.refresh(asking.signed_in(request), asking.token(request))
        asking.keep_signed_in(request, response, asking.token(request))
    return response


@routes.post("/friend")
async def join_a_friend(request: web.Request) -> web.Response:
    code, pupil = (await form(request)).get("code", ""), asking.signed_in(request).pupil
    if not pupil:
        raise asking.NotSignedIn("panel.sign-in-first")
    orders.move(request.app[GAME].school, pupil, asking.team_with_code(request, code))
    return web.Response(status=204)


@routes.post("/language")
async def choose_language(request: web.Request) -> web.Response:
    school, fields = request.app[GAME].school, await form(request)
    response = web.Response(status=204)
    if not (code := catalogues.choose([fields.get("language", "")])):
        raise web.HTTPNotFound
    guest = asking.guest(request) if "team" in fields else None
    if guest:
        school.speak(guest.team, code)
    if guest and guest.pupil:
        guest.pupil.language = code
        school.now.save_pupil(guest.pupil)
    else:
        asking.remember(response, asking.LANGUAGE, code)
    return response
