"""What programs ask for: `golem status`, and a pupil's own loop."""

from itertools import pairwise
from math import isclose

import msgspec
from aiohttp import web

from golem_mod.classroom.seating import Station
from golem_mod.errors import GolemError
from golem_mod.gradient import Weights
from golem_mod.learning.training import Training
from golem_mod.lessons.rules import Shown
from golem_mod.message import Msg
from golem_mod.minecraft.blocks import add
from golem_mod.stations.built import BuiltStation
from golem_mod.web import asking
from golem_mod.web.game import GAME, Game
from golem_mod.words import Language

routes = web.RouteTableDef()


class Show(msgspec.Struct, forbid_unknown_fields=True):
    weights: tuple[float, ...]
    first: bool = False
    code: str = ""


@routes.get("/api/status")
async def status(request: web.Request) -> web.Response:
    game = request.app[GAME]
    if not game.controller.standing.is_set():
        raise web.HTTPServiceUnavailable(text=asking.language(request)("terminal.still-building"))
    stations = []
    for built in game.controller.built:
        await game.drawing.wait()  # a whole class may have a new lesson to be drawn
        stations.append(_describe(game, built))
    reply = {"game": game.id, "address": game.url(request), "connected": game.school.connected}
    return web.json_response(body=msgspec.json.encode(reply | {"stations": stations}))


def _describe(game: Game, built: BuiltStation) -> dict[str, object]:
    station, scene, origin = built.station, built.scene(), built.plot.origin
    view = game.playing.view(station)
    play, training, model = view.play, view.play.training, view.lesson.model(view.play)
    weights, loss = model.in_own_units(training.weights, training.now.loss)
    return {
        "number": station.number,
        "players": [player.name for player in built.team],
        "lesson": view.lesson.name,
        "weights": dict(zip(model.names, weights, strict=True)),
        "rate": training.rate,
        "step": training.step,
        "loss": loss,
        "running": play.busy,
        "outcome": training.outcome,
        "flips": station.flips,
        "quest_step": view.step,
        "earned": [each.name for each in station.team.earned],
        "stars": play.stars,
        "asked": view.prompt.asked,
        "building": built.plot.building,
        "settled": built.plot.settled and not play.moving,
        "origin": origin,
        "controls": {name: add(origin, pos) for name, pos in scene.controls.items()},
        "power_bar": [add(origin, pos) for pos in scene.power_bar],
    }


@routes.post("/api/show")
async def show(request: web.Request) -> web.Response:
    game = request.app[GAME]
    try:
        asked = msgspec.json.decode(await request.read(), type=Show)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise GolemError("course.program.not-weights", why=str(error)) from error
    station = _station(request, asked.code)
    if not game.limits.presses(station.number).allow():
        return web.json_response({"wait": 0.1})
    say = asking.language(request, asking.guest(request))
    return web.json_response(follow(game, station, Shown(asked.weights, asked.first), say))


def read_weights(text: str) -> Weights:
    try:
        return msgspec.json.decode(text, type=Weights)
    except msgspec.DecodeError as error:
        raise GolemError("course.program.not-weights", why=str(error)) from error


def follow(game: Game, station: Station, shown: Shown, say: Language) -> dict[str, object]:
    """The golem takes a program's weights."""
    game.playing.act(station, shown)
    training = station.team.play.training
    hint = advice(training)
    return {"loss": training.loss, "advice": say("code.advice", hint=hint) if hint else ""}


def _station(request: web.Request, code: str) -> Station:
    school = request.app[GAME].school
    if not school.is_class:
        return school.stations[0]
    if not code:
        raise GolemError("course.program.needs-code")
    if not (station := school.seat(asking.team_with_code(request, code))):
        raise GolemError("join.waiting")
    return station


def advice(training: Training) -> Msg | None:
    """What is wrong with a pupil's loop, if its first steps all go uphill."""
    trail = training.trail
    if len(trail) != 4 or any(a.loss >= b.loss for a, b in pairwise(trail)):
        return None
    before, after = (b.weights[0] - a.weights[0] for a, b in pairwise(trail[1:]))
    if isclose(before, after) and before:  # a program that tries every weight in turn
        return None
    return Msg("course.program.big-rate" if before * after < 0 else "course.program.wrong-sign")
