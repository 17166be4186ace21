"""The levers of gradient descent, for a lesson's `act` and `beat` to hand on to."""

from dataclasses import replace
from math import ceil, floor

from golem_mod.errors import GolemError
from golem_mod.learning.model import Model
from golem_mod.learning.training import Training, advance, begin, moved
from golem_mod.lessons.play import Play, S
from golem_mod.lessons.rules import Action, Shown

SINGLE_STRIDES = 4  # after which each flip doubles the steps so far
BIGGEST = 1e60


def act(play: Play[S], model: Model, action: Action, from_start: bool = False) -> Play[S]:
    """RESET, STEP, AUTO TRAIN and a program's weights. Anything else changes nothing.

    A run begins from the weights as they stand, or with `from_start` from the model's own.
    So does one that has been bet on, or a hand could win the bet for it.
    While the teacher has locked AUTO TRAIN, STEP arrives as "stride".
    """
    training, from_start = play.training, from_start or bool(play.bet)
    match action:
        case "reset":
            return restart(play, model).say("reset")
        case "auto" if training.running and training.method == "gradient":
            return play.paused()
        case "auto":
            run = _run(training, model, from_start)
            return play.with_training(replace(run, running=True, pause_at=None))
        case "step" | "stride" if training.outcome == "converged" and training.method == "gradient":
            return play.say("nothing-to-learn", "happy")
        case "stride" if training.is_under_way and training.step >= SINGLE_STRIDES:
            return play.with_training(replace(training, running=True, pause_at=2 * training.step))
        case "step" | "stride":
            run = replace(_run(training, model, from_start), running=False)
            return play.with_training(advance(run, model))
        case Shown():
            return play.with_training(_shown(training, model, action))
    return play


def beat(play: Play[S], model: Model, most: int) -> Play[S]:
    """A long run speeds up, to at most so many steps a beat, so that it stays worth watching."""
    training = play.training
    count = min(most, max(1, training.step // 5))
    if training.pause_at is not None and training.step + count >= training.pause_at:
        count, training = training.pause_at - training.step, replace(training, running=False)
    return play.with_training(advance(training, model, count))


def restart(play: Play[S], model: Model, rate: float | None = None) -> Play[S]:
    """Back to the model's starting weights."""
    return play.with_training(begin(model, play.training.rate if rate is None else rate))


def turn(
    play: Play[S], model: Model, knob: int, way: int, notch: float, ends: tuple[float, float]
) -> Play[S]:
    """Turn one weight by hand, to the next multiple of `notch` up (+1) or down (-1)."""
    training = play.training
    if training.outcome == "diverged":
        training = begin(model, training.rate)
    elif training.method != "hand":
        training = begin(model, training.rate, weights=training.weights)
    weights = list(training.weights)
    place = round(weights[knob] / notch, 9)
    place = floor(place) + 1 if way > 0 else ceil(place) - 1
    weights[knob] = min(ends[1], max(ends[0], place * notch))
    if weights[knob] == training.weights[knob]:
        return play.with_training(training).say("knob-end")
    return replace(
        play, training=moved(training, model, model.at(tuple(weights))), turns=play.turns + 1
    )


def _run(training: Training, model: Model, from_start: bool) -> Training:
    """The gradient's run that is under way, or else a new one."""
    if training.is_under_way:
        return training
    afresh = from_start or training.outcome or model.solved(training.now)
    return begin(model, training.rate, "gradient", None if afresh else training.weights)


def _shown(training: Training, model: Model, shown: Shown) -> Training:
    if len(shown.weights) != len(model.names):
        raise GolemError("course.program.wrong-count", count=len(model.names))
    if not all(abs(weight) < BIGGEST for weight in shown.weights):
        raise GolemError("course.program.ran-away")
    weights = model.from_own_units(shown.weights)
    if shown.first or training.method != "program":
        training = begin(model, training.rate, "program", weights)
    else:
        training = moved(training, model, model.at(weights, training.step + 1))
    if not training.loss < BIGGEST:
        raise GolemError("course.program.ran-away")
    return training
