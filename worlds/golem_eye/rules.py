"""The child draws, the golem sorts, and the child fools it and mends its data."""

from dataclasses import replace
from functools import lru_cache

from golem_mod.gradient import Weights
from golem_mod.learning.neuron import Neuron
from golem_mod.learning.training import begin
from golem_mod.lessons import trainer
from golem_mod.lessons.files import PAD_LEVERS
from golem_mod.lessons.play import Say
from golem_mod.lessons.rules import Action, Readout, Shared, Typed
from golem_mod.message import Msg

from . import gallery, pool, sorting, votes
from .album import STARTER, Album, Drawing, neuron
from .asking import ask
from .drawings import BLANK, FIRST, SAMPLES, SECOND, flipped, inputs, is_ring
from .state import Eye, State, is_fooled_by, is_trained

__all__ = ["DEEDS", "GAPS", "State", "act", "ask", "beat", "model", "readout"]

NOTCH = 0.5  # of a weight that is turned by hand
STEPS_A_BEAT = 14

DEEDS = {"drew", "by-hand", "tried", "sorted", "fooled", "looked", "added", "mended", "retested"}
GAPS = {
    *("name", "sure", "place", "drawings", "apart", "most", "good", "size", "all_good", "all_size"),
    *("plus", "minus", "bias", "score", "result", "errors", "old", "rate", "slope", "total", "own"),
}


def model(state: State) -> Neuron:
    return neuron(state.album)


def act(play: Eye, action: Action) -> Eye:
    if isinstance(action, Shared):
        return play.with_state(shared=pool.received(action, play.state, play.dice("shared")))
    return _noticed(_act(play, action))


def beat(play: Eye) -> Eye:
    return _noticed(trainer.beat(play, model(play.state), STEPS_A_BEAT))


def _act(play: Eye, action: Action) -> Eye:
    state = play.state
    match action:
        case str() if action in PAD_LEVERS:
            drawing = flipped(state.pad, PAD_LEVERS.index(action))
            return _drawn(play.with_state(flips=state.flips + 1), drawing)
        case "clear":
            return _drawn(play, BLANK)
        case "sample":
            return _sample(play)
        case "vote+" | "vote-":
            return _vote(play, NOTCH if action == "vote+" else -NOTCH)
        case "first" | "second":
            return gallery.add(play, FIRST if action == "first" else SECOND)
        case "sort":
            return sorting.sort(play)
        case "class":
            return sorting.sort_for_class(play)
        case "gallery":
            return gallery.show(play, 0)
        case "close":
            return play.with_state(place=None).say("closed")
        case "earlier" | "later":
            return gallery.show(play, (state.place or 0) + (1 if action == "later" else -1))
        case "forget" | "relabel" | "move":
            change = {"forget": gallery.forget, "relabel": gallery.relabel, "move": gallery.move}
            return change[action](play, state.picked) if state.picked else play.say("none-picked")
        case "starters":
            return gallery.starters(play)
        case "album":
            return gallery.swap(play)
        case Typed(form="pick"):
            return gallery.pick(play, action.fields.get("drawing", ""))
        case Typed(form="names"):
            return gallery.name(play, action)
        case "auto" | "step" | "stride" if not state.album.has_both_kinds:
            return play.say("one-kind")
        case "auto" | "step" | "stride" | "reset":
            play = play.with_state(place=None)
    return trainer.act(play, model(state), action, from_start=True)


def _drawn(play: Eye, drawing: str) -> Eye:
    play = play.with_state(pad=drawing, place=None)
    return replace(play, said=_about_the_pad(play))


def _sample(play: Eye) -> Eye:
    """While the quest waits for the ring that fooled the golem, it is that ring."""
    state = play.state
    is_wanted = "looked" in play.deeds and "mended" not in play.deeds and state.fooler
    if is_wanted and state.pad != state.fooler:
        return _drawn(play, state.fooler)
    is_hunting = play.stars == 2 and "fooled" not in play.deeds and is_trained(play)
    if is_hunting and not state.album.names and not any(is_fooled_by(play, s) for s in SAMPLES):
        return play.did("fooled", "looked", "added", "mended").say("unfooled", "happy")
    return _drawn(play.with_state(samples=state.samples + 1), SAMPLES[state.samples % len(SAMPLES)])


def _vote(play: Eye, notch: float) -> Eye:
    """Turn by hand every weight that is under the ink."""
    state, old = play.state, play.training.weights
    if state.pad == BLANK:
        return play.say("blank")
    ink = (*inputs(state.pad)[:-1], 0)
    new = tuple(weight + notch * is_inked for weight, is_inked in zip(old, ink, strict=True))
    play = replace(play, training=begin(model(state), weights=new), turns=play.turns + 1)
    name = state.album.name(FIRST if notch > 0 else SECOND)
    if votes.guess(new, state.pad).answer == FIRST:
        play = play.did("by-hand")
    return play.say("voted", "hopeful", name=name)


def _noticed(play: Eye) -> Eye:
    """The deeds that are done by getting somewhere, by whichever levers."""
    state = play.state
    if "drew" not in play.deeds and is_ring(state.pad):
        play = play.did("drew").with_state(flips=0)
    # Not before the hunt, or a small ring that was left on the pad would skip it unnoticed.
    if play.stars >= 2 and "added" not in play.deeds and is_fooled_by(play, state.pad):
        play = play.did("fooled").with_state(fooler=state.pad)
    has_added = bool(state.fooler) and Drawing(state.fooler, FIRST) in state.album.drawings
    if "mended" in play.deeds or state.album.names or not has_added:
        return play
    guess = votes.guess(play.training.weights, state.fooler)
    if not play.training.outcome or guess.answer != FIRST:
        return play.did("added")
    play = play.did("added", "mended")
    return play if play.bet else play.say("mended", "happy", sure=guess.sure)


def readout(play: Eye) -> Readout:
    state, album = play.state, play.state.album
    problem = model(state)
    values = {
        "first": album.name(FIRST),
        "second": album.name(SECOND),
        "right": _right(problem, play.training.weights),
        "examples": len(problem.examples),
        "new_right": state.new_right,
        "new_tried": state.new_tried,
        "starters": Msg(
            "golem-eye.starters.in" if album.lacks_starters else "golem-eye.starters.out"
        ),
    }
    panel = album, state.put_away, state.place, state.shared, sorting.has_small_rings(play)
    return Readout(values, _says(play), console=_console(play), pad=state.pad, panel=panel)


@lru_cache(maxsize=128)
def _right(problem: Neuron, weights: Weights) -> int:
    return problem.right(weights)


@lru_cache(maxsize=128)
def _has_class_tests(shared: tuple[pool.Pooled, ...], album: Album) -> bool:
    return bool(pool.tests(shared, album))


def _console(play: Eye) -> tuple[str, ...]:
    state = play.state
    if state.picked:
        starters = "move" if state.album.names and state.picked.kind != STARTER else "starters"
        return "forget", "relabel", starters, "step", "auto", "close", "earlier", "later", "reset"
    is_by_hand = not (play.stars or "tried" in play.deeds or state.album.names)
    first, second = ("vote+", "vote-") if is_by_hand else ("first", "second")
    is_idle = state.pad == BLANK and _has_class_tests(state.shared, state.album)
    clear = "class" if is_idle else "clear"
    gallery = "gallery" if state.album.drawings or state.album.names else "starters"
    sample = "album" if state.album.names else "sample"
    return clear, first, second, "step", "auto", gallery, "sort", sample, "reset"


def _says(play: Eye) -> Say:
    training, problem = play.training, model(play.state)
    if play.job and play.working:
        pose = play.job.moment.pose
        return _about(play, pose.drawing) if pose.drawing else Say("sorting")
    is_all_right = _right(problem, training.weights) == len(problem.examples)
    if training.outcome:
        if not is_all_right:
            return Say("muddled", "dizzy")
        bet = play.runs[-1].bet if play.runs else None
        if bet and bet.name == "square":
            return Say(f"strongest-{bet.winner}", "happy")
        return Say(training.outcome, "happy", {"count": training.step})
    if training.running or (training.method == "gradient" and training.step):
        return Say("getting-surer" if is_all_right else "learning", "thinking")
    return _about_the_pad(play)


def _about_the_pad(play: Eye) -> Say:
    if not any(play.training.weights):
        return Say("zero", "calm")
    if play.state.pad == BLANK:
        return Say("waiting-for-ink", "hopeful")
    return _about(play, play.state.pad, is_fooled_by(play, play.state.pad))


def _about(play: Eye, drawing: str, is_fooled: bool = False) -> Say:
    guess = votes.guess(play.training.weights, drawing)
    if guess.answer is None:
        return Say("tie", "dizzy")
    values = {"name": play.state.album.name(guess.answer), "sure": guess.sure}
    return Say("fooled", "shocked", values) if is_fooled else Say("guess", "thinking", values)
