"""What the Code tab sends: its programs to be saved, and the weights that a running one shows.

No pupil's code runs here. The page sends numbers, under the same guards as a press.
"""

from dataclasses import dataclass

from aiohttp import web

from golem_mod import lessons
from golem_mod.classroom import notes
from golem_mod.classroom.team import Team
from golem_mod.learning.model import Step
from golem_mod.lessons import challenges
from golem_mod.lessons.rules import Shown
from golem_mod.message import Msg
from golem_mod.web import api, asking, programs
from golem_mod.web.game import GAME, form
from golem_mod.web.presses import station_for
from golem_mod.web.python import worker_script
from golem_mod.words import Language
from golem_mod.words.direction import for_a_page
from golem_mod.words.numbers import digits

TINY_LOSS = 1e-6


@dataclass
class Running:
    """The program that a station's golem is following."""

    id: str  # from its page
    start: Step  # of the golem's training, which is another once anything else has moved it
    attempt: challenges.Attempt | None
    reply: dict[str, object]  # the latest


RUNNING = web.AppKey("running", dict[int, Running])


def add_to(app: web.Application) -> None:
    app[RUNNING] = {}
    app.router.add_get("/python.js", worker_script().send)
    app.router.add_post("/write/{lesson}/{slot:code|kept}/{name}", write)
    app.router.add_post("/show", show)


async def write(request: web.Request) -> web.Response:
    """A program that is just as the lesson gave it is not saved, so it keeps up with the data."""
    game, fields, path = request.app[GAME], await form(request), request.match_info
    team, lesson = station_for(request, fields).team, lessons.load(path["lesson"])
    if path["name"] not in programs.names(lesson):
        raise web.HTTPNotFound
    name, blank = programs.text_name(path["slot"], path["name"]), ""
    if path["slot"] == "code":
        say = asking.language(request, asking.guest(request))
        blank = programs.original(lesson, team.play_of(lesson).state, path["name"], say)
    if not game.limits.is_repeat(fields.get("once", "")):
        base, typed = fields.get("base", ""), fields.get("text", "")
        saved = team.texts.get((lesson.name, name), base)
        text = notes.merge_within(notes.CODE_LENGTH, base, saved, typed)
        if text == blank:
            team.erase(lesson, name)
        else:
            team.write(lesson, name, text)
    await game.school.store.kept()
    return web.Response(text=team.texts.get((lesson.name, name), blank))


async def show(request: web.Request) -> web.Response:
    """A conflict stops the program through no fault of its own, so the page blames no line."""
    game, fields = request.app[GAME], await form(request)
    station, say = station_for(request, fields), asking.language(request, asking.guest(request))
    team, id, name = station.team, fields.get("run", "")[:64], fields.get("program", "")
    if fields.get("lesson") != team.lesson.name or name not in programs.names(team.lesson):
        raise web.HTTPConflict(text=say("code.stopped.other-lesson"))
    shown = Shown(api.read_weights(fields.get("weights", "")), "first" in fields)
    running = request.app[RUNNING].get(station.number)
    is_same = running and running.id == id and running.start is team.play.training.first
    if game.limits.is_repeat(fields.get("once", "")) and running and is_same:
        return web.json_response(running.reply)
    if game.school.paused or game.school.poll:
        raise web.HTTPConflict(text=say("panel.is-paused"))
    if not (is_same or shown.first):
        raise web.HTTPConflict(text=say("code.stopped.taken-over"))
    reply = api.follow(game, station, shown, say)
    training, attempt = team.play.training, running.attempt if running else None
    reply["progress"] = for_a_page(say.say(_progress(team)))
    if shown.first:
        is_own = name == programs.OWN
        attempt = None if is_own else challenges.attempt(team.lesson, team.play.state, name)
    if attempt:
        attempt = attempt.after(shown.weights)
        reply |= _judged(team, name, attempt, say)
    request.app[RUNNING][station.number] = Running(id, training.first, attempt, reply)
    return web.json_response(reply)


def _progress(team: Team) -> Msg:
    """The golem's loss says nothing of a program that learns from made-up examples."""
    state, training = team.play.state, team.play.training
    key = "progress" if challenges.practice_state(team.lesson, state) == state else "step"
    loss = Msg("panel.almost-zero") if 0 < training.loss < TINY_LOSS else digits(training.loss, 4)
    return Msg(f"code.{key}", step=training.step, loss=loss)


def _judged(team: Team, name: str, attempt: challenges.Attempt, say: Language) -> dict[str, object]:
    verdict = attempt.verdict
    if verdict == challenges.SOLVED:
        programs.tick(team, team.lesson, name)
    elif attempt.fault and programs.has_other_data(team, team.lesson, name):
        verdict = "other-data"
    words = Msg(f"code.verdict.{verdict}", **programs.task_values(attempt))
    return {"verdict": for_a_page(say.say(words)), "solved": verdict == challenges.SOLVED}
