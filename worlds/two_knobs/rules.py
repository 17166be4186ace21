"""The child fits a line by hand, the gradient fits it, and the golem catches carts with it."""

from dataclasses import replace

from golem_mod.learning.model import Model
from golem_mod.learning.training import Point, begin
from golem_mod.learning.trial import Nudge, try_nudges
from golem_mod.lessons import trainer
from golem_mod.lessons.play import Say
from golem_mod.lessons.quest import STARS
from golem_mod.lessons.rules import Action, Loaded, Readout, Shared, Typed
from golem_mod.message import Msg
from golem_mod.words.numbers import digits

from . import jobs, pool, sources
from .asking import ask
from .dots import Dots
from .state import Knobs, State

__all__ = ["DEEDS", "GAPS", "State", "act", "ask", "beat", "model", "readout"]

TURNS = {"k-": (0, -1), "k+": (0, 1), "m-": (1, -1), "m+": (1, 1)}  # which knob, and which way
STEPS_A_BEAT, TRIES_A_BEAT = 30, 8
LEVEL = 1.25  # neither wins the race unless the other needs this many times as long

LAST_DEEDS = {"far-out", "tried", "diverged", "mended"}  # before the questions
DEEDS = {"sent", "tilted", "lifted", "close", "tested", "used", "used-again", "crawled"}
DEEDS |= LAST_DEEDS
GAPS = {"rolled", "needed", "skipped", "most", "slope", "x_name", "y_name", "result", "old"}
GAPS |= {"caught", "best", "e1", "e2", "e3", "e4", "e5"}


def model(state: State) -> Model:
    return state.dots.model


def act(play: Knobs, action: Action) -> Knobs:
    match action:
        case "k-" | "k+" | "m-" | "m+":
            return _turn(play, *TURNS[action])
        case "cart" | "what-if":
            return jobs.by_lever(play)
        case "more" | "knobs":
            return play.with_state(has_knobs=action == "knobs").say(action)
        case "rate":
            return _next_rate(play)
        case "trial":
            return _trial(play)
        case "bowl":
            return play.say("bowl")
        case "dots":
            return sources.next_one(play)
        case Loaded():
            return sources.load(play, action)
        case Shared():
            return sources.hear(play, action)
        case Typed(form="dots"):
            return sources.choose(play, action.fields.get("source", ""))
        case Typed(form="what-if"):
            return jobs.by_typing(play, action)
        case Typed(form="measure"):
            return pool.add(play, action)
        case Typed(form="unmeasure"):
            return pool.remove(play, action.fields.get("number", ""))
    return _with_deeds(play, trainer.act(play, model(play.state), action))


def beat(play: Knobs) -> Knobs:
    dots, training = play.state.dots, play.training
    if training.method != "trial":
        return _with_deeds(play, trainer.beat(play, dots.model, STEPS_A_BEAT))
    count = min(TRIES_A_BEAT, 1 + training.step // 10)
    training, nudge = try_nudges(training, dots.model, play.state.nudge, count, dots.score)
    play = play.with_training(training).with_state(nudge=nudge)
    return play.did("tried") if training.outcome else play


def _with_deeds(before: Knobs, after: Knobs) -> Knobs:
    outcome = after.training.outcome if after.training is not before.training else ""
    if outcome == "converged" and "diverged" in after.deeds:
        return after.did("mended")
    if outcome == "too-slow":
        return after.did("crawled")
    return after.did("diverged") if outcome == "diverged" else after


def _turn(play: Knobs, knob: int, way: int) -> Knobs:
    dots = play.state.dots
    play = trainer.turn(play, dots.model, knob, way, dots.notch, dots.ends[knob])
    play = play.did("lifted" if knob else "tilted")
    return play.did("close") if play.training.now.loss < dots.close else play


def _next_rate(play: Knobs) -> Knobs:
    dial, rate = play.state.dots.dial, play.training.rate
    place = dial.index(rate) + 1 if rate in dial else 0
    return trainer.restart(play, model(play.state), dial[place % len(dial)]).say("rate")


def _trial(play: Knobs) -> Knobs:
    """It sets out from the start, so that the race with the gradient is fair."""
    training, dots = play.training, play.state.dots
    if training.method == "trial" and not training.outcome:
        return play.with_training(replace(training, running=not training.running))
    training = replace(begin(dots.model, training.rate, "trial"), running=True)
    return play.with_training(training).with_state(nudge=Nudge(dots.notch))


def readout(play: Knobs) -> Readout:
    state, dots, training = play.state, play.state.dots, play.training
    k, m = dots.knobs(training.weights)
    x = dots.xs[0] if state.asked is None else state.asked
    values = {
        "k": dots.figure(k),
        "m": dots.figure(m),
        "loss": dots.figure(training.loss),
        "short_loss": _short(dots, training.loss),
        "rate": digits(training.rate),
        "too_large": digits(dots.dial.too_large),
        "coal": jobs.next_coal(play),
        "x": dots.show_x(x),
        "y": dots.show_y(k * x + m),
        "close": dots.close,
        "about": dots.about,
        "aside": Msg(f"two-knobs.aside.{dots.kind}"),
    }
    return Readout(values, _says(play), curves=_rival(play), console=_console(play))


def _short(dots: Dots, loss: float) -> object:
    """A table's loss can have more figures than a line of a sign holds."""
    if 0 < loss < 1e-6:
        return Msg("two-knobs.almost-zero")
    return dots.figure(loss) if loss < 1e9 else Msg("two-knobs.very-big")


def _console(play: Knobs) -> tuple[str, ...]:
    job = "what-if" if play.state.dots.table else "cart"
    if not play.state.has_knobs:
        dots = "dots" if len(sources.available(play)) > 1 else ""
        return "knobs", "rate", "bowl", dots, job, "step", "auto", "trial", "reset"
    # From the questions on, the quest borrows the slot of MORE, which must never be covered.
    is_explained = play.stars == STARS - 1 and play.deeds >= LAST_DEEDS
    ends = ("", "more") if is_explained or play.stars == STARS else ("more", "reset")
    return *TURNS, job, "step", "auto", *ends


def _rival(play: Knobs) -> list[tuple[Msg, tuple[Point, ...]]]:
    """Beside trial and error, the gradient's latest run from the same start to the same goal."""
    if play.training.method != "trial":
        return []
    dots = play.state.dots
    for run in reversed(play.runs):
        is_fair = run.state and run.state.dots is dots and run.start == dots.model.start
        if is_fair and (run.method, run.outcome) == ("gradient", "converged"):
            return [(Msg("two-knobs.curve"), run.trail)]
    return []


def _says(play: Knobs) -> Say:
    training, dots = play.training, play.state.dots
    if play.working:
        return Say("working-out" if dots.table else "rolling", "hopeful")
    if training.method == "trial":
        return _race(play) if training.outcome else Say("trying", "thinking")
    if training.outcome == "converged":
        return Say("perfect" if dots.are_in_line else "converged", "happy")
    if training.outcome == "diverged":
        return Say("diverged", "hot")
    if training.outcome:
        return Say("too-slow", "asleep")
    if training.method == "gradient" and training.step:
        return Say("stepped", "thinking")
    if training.now.loss < dots.close:
        return Say("close", "happy")
    before = training.trail[-2].loss if len(training.trail) > 1 else training.loss
    if training.method != "hand" or training.loss == before:
        return Say("far", "sad")
    return Say("better", "hopeful") if training.loss < before else Say("worse", "shocked")


def _race(play: Knobs) -> Say:
    tries, needed = play.training.step, play.state.dots.steps_needed
    if max(tries, needed) <= LEVEL * min(tries, needed):
        return Say("level", "happy", {"needed": needed})
    return Say("race-lost" if tries > needed else "race-won", "happy", {"needed": needed})
