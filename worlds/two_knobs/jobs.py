"""Using the line on an x that is not among the dots: a cart to catch, or a "what if?"."""

from functools import partial

from golem_mod.errors import GolemError
from golem_mod.lessons.quest import STARS
from golem_mod.lessons.rules import Typed
from golem_mod.tables.axis import Axis
from golem_mod.words import catalogues

from . import cart
from .cart import FULL, HEAP, HEAVY
from .dots import LUCK
from .state import Knobs

FIRST_LOADS = (1.5, 2.5, 3.5, 4.5)
LOADS = tuple(tenths / 10 for tenths in range(6, 47) if tenths % 10)
FAR = 6  # times the width of a table's dots


def is_trained(play: Knobs) -> bool:
    return play.training.outcome == "converged"


def is_time_to_break(play: Knobs) -> bool:
    return play.stars == 2 and "far-out" not in play.deeds and is_trained(play)


def next_coal(play: Knobs) -> float:
    if is_time_to_break(play):
        return HEAP
    loads = LOADS if play.stars == STARS else FIRST_LOADS
    order = play.shuffled("coal", loads)
    return order[play.state.jobs % len(order)]


def golem_x(play: Knobs) -> int:
    """Between jobs it follows its line, so that every turn and every step moves it."""
    dots, x = play.state.dots, play.state.asked
    x = x if x is not None and 0 <= dots.across(x) <= 1 else dots.x_at(0.5)
    return cart.standing(cart.place(dots.up(dots.predict(play.training.weights, x))))


def by_lever(play: Knobs) -> Knobs:
    dots = play.state.dots
    if not dots.table:
        return _send(play, next_coal(play))
    if is_time_to_break(play):
        return _what_if(play, dots.round_x(dots.x_at(FAR)))
    return _what_if(play, dots.new_x(play.dice("x", play.state.jobs)))


def by_typing(play: Knobs, typed: Typed) -> Knobs:
    table, language = play.state.dots.table, catalogues.load(typed.language)
    x = (table.x_axis if table else Axis()).read(typed.fields.get("x", ""), language)
    if table:
        return _what_if(play, x)
    if not 0 <= x <= HEAP:
        raise GolemError("two-knobs.problem.coal", most=HEAP)
    return _send(play, round(x, 2))


def _send(play: Knobs, coal: float) -> Knobs:
    state, dots = play.state, play.state.dots
    guess = round(dots.predict(play.training.weights, coal), 1)
    rolled = cart.rolls(state.rails, coal, play.dice("luck", state.jobs))
    result = cart.result(guess, rolled)
    places = cart.place(dots.up(guess)), cart.place(dots.up(rolled))
    moments = cart.ride(golem_x(play), coal, *places, result, prize=state.caught)
    then = partial(_stopped, coal=coal, rolled=rolled, result=result)
    return play.with_state(asked=coal).perform(moments, then)


def _stopped(play: Knobs, coal: float, rolled: float, result: str) -> Knobs:
    is_caught, is_fair = result == "caught", coal < FULL and coal not in LUCK
    if play.stars and is_fair:
        play = play.tally(won=is_caught)
    play = _done(play, worked=is_caught and is_fair, is_far=coal >= HEAVY and not is_caught)
    play = play.with_state(caught=play.state.caught + is_caught)
    name = "heavy" if coal >= HEAVY and result == "short" else result
    return play.say(name, "happy" if is_caught else "dizzy", rolled=rolled)


def _what_if(play: Knobs, x: float) -> Knobs:
    dots = play.state.dots
    guess = cart.place(dots.up(dots.predict(play.training.weights, x)))
    is_far = not -1 <= dots.across(x) <= 2
    moments = cart.answer(golem_x(play), guess)
    return play.with_state(asked=x).perform(moments, partial(_answered, is_far=is_far))


def _answered(play: Knobs, is_far: bool) -> Knobs:
    """Nobody knows the true y, so this is neither a win nor a loss."""
    play = _done(play, worked=not is_far, is_far=is_far)
    if play.training.now.loss >= play.state.dots.close:
        return play.say("poor-answer", "sad")
    return play.say("far-answer", "shocked") if is_far else play.say("answer", "happy")


def _done(play: Knobs, worked: bool, is_far: bool) -> Knobs:
    play = play.did("sent").with_state(jobs=play.state.jobs + 1)
    if "close" in play.deeds:
        play = play.did("tested")
    if is_trained(play) and worked and play.stars:
        play = play.did("used-again" if "used" in play.deeds else "used")
    return play.did("far-out") if is_trained(play) and is_far else play
