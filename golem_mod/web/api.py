"""What programs ask for: `golem status`, and a pupil's own loop."""

import msgspec
from aiohttp import web

from golem_mod.classroom.room import Room
from golem_mod.classroom.stage import Stage
from golem_mod.errors import GolemError
from golem_mod.minecraft.blocks import add
from golem_mod.web.game import GAME

routes = web.RouteTableDef()


class Show(msgspec.Struct, forbid_unknown_fields=True):
    weights: tuple[float, ...]
    first: bool = False
    code: str = ""


@routes.get("/api/status")
async def status(request: web.Request) -> web.Response:
    game = request.app[GAME]
    if not game.controller.standing.is_set():
        raise web.HTTPServiceUnavailable(text="The golem is still being built. Try again soon.")
    stations = [_describe(game.room, stage) for stage in game.controller.stages]
    reply = {"game": game.id, "address": game.url(request), "connected": game.room.connected}
    return web.json_response(body=msgspec.json.encode(reply | {"stations": stations}))


def _describe(room: Room, stage: Stage) -> dict[str, object]:
    stage.draw()
    station, origin = stage.station, stage.plot.site.origin
    lesson, state = station.lesson, station.state
    weights, loss = lesson.in_own_units(state)
    return {
        "number": station.number,
        "players": [player.name for player in stage.team],
        "lesson": lesson.name,
        "weights": dict(zip(lesson.problem(state).names, weights, strict=True)),
        "rate": state.rate,
        "step": state.step,
        "loss": loss,
        "running": state.running,
        "outcome": state.outcome,
        "flips": station.flips,
        "quest_step": lesson.stage(state) + 1,
        "earned": [each.name for each in station.earned],
        "building": stage.plot.building,
        "settled": stage.plot.settled,
        "origin": origin,
        "controls": {name: add(origin, pos) for name, pos in stage.scene.controls.items()},
        "power_bar": [add(origin, pos) for pos in stage.scene.power_bar],
    }


@routes.post("/api/show")
async def show(request: web.Request) -> web.Response:
    game = request.app[GAME]
    try:
        asked = msgspec.json.decode(await request.read(), type=Show)
    except (msgspec.DecodeError, UnicodeError) as error:
        raise GolemError(f"That request is not a list of weights: {error}.") from error
    if game.room.is_class and not asked.code:
        raise GolemError('In a class, give the code of your station: Golem(address, code="BCDFG").')
    room = game.room
    station = game.with_code(request, asked.code) if room.is_class else room.group.stations[0]
    if not game.acts[station.number].allow():
        return web.json_response({"wait": 0.1})
    room.show(station, asked.weights, asked.first)
    lesson, state = station.lesson, station.state
    _, loss = lesson.in_own_units(state)
    return web.json_response({"loss": loss, "advice": lesson.advice(state)})
