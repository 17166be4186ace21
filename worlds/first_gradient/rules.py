"""The child turns the weight, the gradient turns it, and then they race."""

from dataclasses import dataclass, replace
from functools import cache

from golem_mod.learning.model import Model
from golem_mod.learning.training import begin, train
from golem_mod.lessons import trainer
from golem_mod.lessons.play import Play, Say
from golem_mod.lessons.rules import Action, Readout

from . import leap
from .leap import LAMPS, NEAR

INPUT, START, RATE = 2, 0.5, 0.05
WIDE_PITS, NARROW_PITS = (7, 8, 9, 11, 12), (4, 5)
NOTCH = 0.5  # of the knob
PATIENCE = 14  # flips in a race, after which the quest says which way to turn

DEEDS = {"jumped", "by-hand", "stepped", "by-gradient", "raced", "raced-again", "uphill"}
GAPS = {"flips", "needed", "chests", "wins"}
GAPS |= {"input", "old", "new", "prediction", "error", "slope", "rate", "result"}


@dataclass(frozen=True)
class State:
    target: int = 10
    pits: int = 0  # new ones so far
    flips: int | None = None  # in the race, while there is one
    missed: bool = False  # in this race
    chests: int = 0
    wins: int = 0


Leap = Play[State]


def model(state: State) -> Model:
    return _model(state.target)


@cache
def _model(target: int) -> Model:
    return Model(("weight",), (((INPUT,), target),), (START,), RATE, budget=50)


def power(play: Leap) -> float:
    return INPUT * play.training.weights[0]


def lands(play: Leap) -> bool:
    return abs(power(play) - play.state.target) < NEAR


@cache
def rival(target: int) -> list[float]:
    """The gradient's power at each step of a race, until it is near enough to land."""
    powers = [INPUT * step.weights[0] for step in train(_model(target), RATE)[1]]
    landing = next(step for step, each in enumerate(powers) if abs(each - target) < NEAR)
    return powers[: landing + 1]


def rival_power(state: State) -> float:
    powers = rival(state.target)
    return powers[min(state.flips or 0, len(powers) - 1)]


def act(play: Leap, action: Action) -> Leap:
    state = play.state
    if action == "jump":
        return _jump(play)
    if action == "uphill":
        uphill = replace(begin(model(state), -RATE, "gradient"), running=True)
        return replace(play, training=uphill, bet=None).with_state(flips=None)
    if action == "pit":
        return _new_pit(play)
    if action in ("weight+", "weight-"):
        return _turn(_downhill(play), 1 if action == "weight+" else -1)
    is_on_its_own = play.stars == 1 and "by-gradient" not in play.deeds  # to find the weight itself
    after = trainer.act(_downhill(play), model(state), action, from_start=is_on_its_own)
    if after.training is play.training:
        return after
    if state.flips is not None and after.training.method == "gradient":
        after = after.say("race-off")
    return _stepped(after.with_state(flips=None))


def beat(play: Leap) -> Leap:
    play = _stepped(trainer.beat(play, model(play.state), most=1))
    if play.training.outcome == "diverged":
        return play.perform(leap.moments(power(play), play.state.target), _after_uphill)
    return play


def _downhill(play: Leap) -> Leap:
    """Any other lever ends the experiment with UPHILL."""
    return trainer.restart(play, model(play.state), RATE) if play.training.rate < 0 else play


def _stepped(play: Leap) -> Leap:
    training = play.training
    has_stepped = training.method == "gradient" and training.step > 0 and training.rate > 0
    return play.did("stepped") if has_stepped else play


def _after_uphill(play: Leap) -> Leap:
    return play.did("uphill").say("diverged", "hot")


def _turn(play: Leap, way: int) -> Leap:
    turned = trainer.turn(play, model(play.state), 0, way, NOTCH, (0, LAMPS / INPUT))
    if play.state.flips is None or turned.said:
        return turned
    return turned.with_state(flips=play.state.flips + 1)


def _new_pit(play: Leap) -> Leap:
    """The gradient wins over a wide pit, and a careful child over a narrow one."""
    pits = play.state.pits + 1
    widths = WIDE_PITS if pits % 2 else NARROW_PITS
    target = play.dice(pits).choice([each for each in widths if each != play.state.target])
    play = play.with_state(target=target, pits=pits, flips=0, missed=False)
    return trainer.restart(play, model(play.state), RATE).say("new-pit", "hopeful")


def _jump(play: Leap) -> Leap:
    moments = leap.moments(power(play), play.state.target)
    return play.perform(moments, _landed if lands(play) else _fell)


def _fell(play: Leap) -> Leap:
    play = play.did("jumped")
    if play.state.flips is not None:
        play = play.with_state(missed=True).tally(won=False)
    if leap.stays_put(power(play)):
        return play.say("on-the-spot", "sad")
    if power(play) < 0:
        return play.say("backwards", "dizzy")
    return play.say("short" if power(play) < play.state.target else "long", "dizzy")


def _landed(play: Leap) -> Leap:
    flips, method = play.state.flips, play.training.method
    play = play.with_state(chests=play.state.chests + 1, flips=None)
    if method != "program":
        play = play.did("jumped", "by-hand" if method == "hand" else "by-gradient")
    if flips is None:
        return play.say("landed", "happy")
    needed = len(rival(play.state.target)) - 1
    play = play.did("raced-again" if "raced" in play.deeds else "raced").tally(won=True)
    play = play.with_state(wins=play.state.wins + (flips < needed))
    result = "race-won" if flips < needed else "race-drawn" if flips == needed else "race-lost"
    return play.say(result, "happy", flips=flips, needed=needed)


def readout(play: Leap) -> Readout:
    state, weight = play.state, round(play.training.weights[0], 2)
    values = {
        "weight": weight,
        "power": INPUT * weight,  # from the rounded weight, so that the two agree as printed
        "target": state.target,
        "start": START,
        "rival": rival_power(state),
    }
    replay = "" if state.flips is None else _ask_in_race(play)
    return Readout(values, _says(play), lamps=(leap.lit(power(play)), LAMPS), replay=replay)


def _says(play: Leap) -> Say:
    training, error = play.training, power(play) - play.state.target
    if play.working:
        return Say("jumping")
    if training.rate < 0:
        return Say("diverged" if training.outcome else "climbing", "hot")
    if training.running:
        return Say("learning", "thinking")
    if training.outcome == "converged":
        return Say("converged", "happy", {"count": training.step})
    if training.method == "gradient" and training.step:
        [old] = training.trail[-2].weights
        return Say("stepped-up" if error < 0 else "stepped-down", "thinking", {"old": old})
    if play.state.flips is not None:
        return Say("racing", "hopeful")
    if lands(play):
        return Say("nearly", "hopeful") if error else Say("just-right", "happy")
    return Say("too-low", "sad") if error < 0 else Say("too-high", "shocked")


def ask(play: Leap, goal: str) -> str:
    state, method = play.state, play.training.method
    match goal:
        case "jumped":
            return "try"
        case "by-hand" if lands(play):
            return "jump" if method == "hand" else "your-turn"
        case "by-hand":
            return _which_way(play)
        case "stepped":
            return "step-again" if model(state).solved(play.training.now) else "step"
        case "steps":
            return "bet"
        case "by-gradient":
            return "use" if lands(play) and method == "gradient" else "train"
        case "raced" | "raced-again" if state.flips is None:
            return "new-pit" if goal == "raced" else "another-pit"
        case "raced" | "raced-again":
            return _ask_in_race(play)
    return "uphill"


def _ask_in_race(play: Leap) -> str:
    needs_help = play.state.missed or (play.state.flips or 0) > PATIENCE
    if not needs_help:
        return "race"
    return "jump" if lands(play) else _which_way(play)


def _which_way(play: Leap) -> str:
    return "more" if power(play) < play.state.target else "less"
