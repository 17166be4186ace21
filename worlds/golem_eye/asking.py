"""The next instruction. Whatever has become of the album, obeying leads on."""

from functools import cache

from golem_mod.gradient import Weights
from golem_mod.learning.training import last_step

from . import votes
from .album import Album, Drawing, neuron
from .drawings import FIRST, SECOND, differences, is_ring
from .sorting import test_set
from .state import Eye, State, is_set_by_hand, is_trained

HINT_AFTER, SAMPLE_AFTER = 14, 32  # flips on the pad
# These need levers that are not on the desk while the gallery is open.
AT_THE_PAD = {"draw-sample", "vote", "try", "use", "hunt-sample", "fetch", "add", "retest", "album"}


def ask(play: Eye, goal: str) -> str:
    if goal == "steps":  # a bet from a save of format 1, which is about any run
        return "bet"
    name = "album" if play.state.album.names else _towards(play, goal)
    return "close" if play.state.picked and name in AT_THE_PAD else name


def _towards(play: Eye, goal: str) -> str:
    state, training = play.state, play.training
    if goal == "tried" and is_set_by_hand(play):
        return "try"
    if goal in ("drew", "by-hand", "tried"):
        if is_ring(state.pad):
            return "vote"
        return "draw" if state.flips < SAMPLE_AFTER else "draw-sample"
    if not state.album.has_both_kinds:
        return _repair(state)
    match goal:
        case "square":
            return "bet"
        case "looked":
            return "browse" if state.picked else "why"
        case "added" | "mended" if Drawing(state.fooler, FIRST) not in state.album.drawings:
            return _add_the_fooler(state)
        case "mended":
            return _repair(state, unlearned=state.fooler) if training.outcome else "retrain"
    if not is_trained(play):
        return "train"
    if goal == "fooled":
        return _hunt(state.flips)
    if (state.missed and goal == "sorted") or not test_set(play):
        return _repair(state)
    return "use" if goal == "sorted" else "retest"


def _hunt(flips: int) -> str:
    if flips < HINT_AFTER:
        return "hunt"
    return "hunt-small" if flips < SAMPLE_AFTER else "hunt-sample"


def _add_the_fooler(state: State) -> str:
    if state.album.is_full and not state.album.find(state.fooler):
        return "make-room" if state.picked else "full"
    return "add" if state.pad == state.fooler else "fetch"


def _repair(state: State, unlearned: str = "") -> str:
    """The starters alone always work, so the way out of any muddle is back towards them."""
    album = state.album
    if not state.picked:
        return "muddled" if album.drawings else "starters"
    if album.lacks_starters and album.has_room_for_starters:
        return "starters"
    return "suspect" if state.picked == _suspect(album, unlearned) else "look-back"


def _suspect(album: Album, unlearned: str) -> Drawing | None:
    """A ring that cannot be learned is most likely held back by a cross that is like it."""
    crosses = [each for each in album.own if each.answer == SECOND]
    if unlearned and crosses:
        return min(crosses, key=lambda each: differences(each.squares, unlearned))
    return max(album.own, key=_oddness, default=None)


def _oddness(drawing: Drawing) -> float:
    """How badly it fits its name, by the weights that the starters give."""
    return abs(votes.guess(_starters_weights(), drawing.squares).chance - drawing.answer)


@cache
def _starters_weights() -> Weights:
    return last_step(neuron(Album())).weights
