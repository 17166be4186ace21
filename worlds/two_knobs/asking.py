"""Which instruction leads on from here."""

from .jobs import is_trained
from .state import Knobs

PATIENCE = 20  # turns, after which the quest says which knob to turn

_WITH_KNOBS = {"tilt", "lift", "tune", "steeper", "flatter", "higher", "lower"}
_WITH_MORE = {"race", "to-right-rate", "to-large-rate", "mend"}
_ABOUT_CARTS = {"send", "tilt", "tune", "test", "use", "use-again", "far-out"}


def ask(play: Knobs, goal: str) -> str:
    name, state = _next_thing(play, goal), play.state
    if name in _WITH_KNOBS and not state.has_knobs:
        return "to-knobs"
    if name in _WITH_MORE and state.has_knobs:
        return "to-more"
    return f"{name}-table" if state.dots.table and name in _ABOUT_CARTS else name


def _next_thing(play: Knobs, goal: str) -> str:
    training, dial = play.training, play.state.dots.dial
    match goal:
        case "sent":
            return "send"
        case "close":
            return _tune(play)
        case "tested":
            return "test"
        case "zero":
            return "bet" if training.rate == dial.right else "to-right-rate"
        case "used" | "used-again" | "far-out" if not is_trained(play):
            return _train(play)
        case "used":
            return "use"
        case "used-again":
            return "use-again"
        case "far-out":
            return "far-out"
        case "tried":
            return "race"
        case "diverged":
            return "overheat" if training.rate == dial.too_large else "to-large-rate"
    return _mend(play)


def _tune(play: Knobs) -> str:
    if "tilted" not in play.deeds:
        return "tilt"
    if "lifted" not in play.deeds:
        return "lift"
    if play.turns < PATIENCE:
        return "tune"
    dots, hints = play.state.dots, (("steeper", "flatter"), ("higher", "lower"))
    for weight, best, (more, less) in zip(play.training.weights, dots.best, hints, strict=True):
        if abs(weight - best) > dots.notch / 2:
            return more if weight < best else less
    return "tune"


def _train(play: Knobs) -> str:
    return "train" if play.training.rate == play.state.dots.dial.right else "to-right-rate"


def _mend(play: Knobs) -> str:
    """The child picks a rate, and is shown the way only after one that was too small."""
    training = play.training
    if "crawled" in play.deeds or training.rate == play.state.dots.dial.too_large:
        return _train(play)
    return "go-on" if training.is_under_way else "mend"
