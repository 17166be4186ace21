"""The golem practises on one-sided examples, and the child finds out what makes its gate fair."""

from dataclasses import dataclass

from golem_mod.learning.neuron import Neuron
from golem_mod.lessons import trainer
from golem_mod.lessons.play import Play, Say
from golem_mod.lessons.rules import Action, Readout
from golem_mod.message import Msg

from ..play_outside import hand
from ..play_outside.reading import Case, Reading
from . import gate, visitors
from .visitors import (
    FEATURES,
    FIRST_QUEUE,
    GREEN_VILLAGER,
    GROUPS,
    KINDS,
    PAIR,
    PRACTICE,
    ROOM,
    Cases,
    Score,
    is_zombie,
)

BIAS = len(FEATURES)
WEIGHTS = (*[Msg(f"fair-gate.input.{name}") for name in FEATURES], Msg("play-outside.neuron.bias"))
CURES = ("longer", "twice")  # that fail. Each is a lever, a plan and a bet

DEEDS = {"tried", "by-hand", "unfair", "chose", "fair", "bias", "mended"}
GAPS = {"queue", "fresh", "list"}


@dataclass(frozen=True)
class State:
    plan: str = "first"  # or one of the cures, or chosen
    added: Cases = ()
    offered: Cases = ()  # the candidates that are still to be added or skipped
    choices: int = 0  # how often the team has begun to choose
    needs_help: bool = False  # once examples that it chose have failed
    tested: bool = False  # whether these weights' scores on every kind of visitor are on show
    queues: int = 0
    knob: int = 0

    @property
    def examples(self) -> Cases:
        return 2 * PRACTICE if self.plan == "twice" else PRACTICE + self.added


Guard = Play[State]


def model(state: State) -> Neuron:
    return visitors.neuron(state.examples, is_long=state.plan == "longer")


def is_trained(play: Guard) -> bool:
    return bool(play.training.outcome)


def is_on_pair(play: Guard) -> bool:
    """Whether the child still has two examples to get right by hand."""
    return not (play.stars or "by-hand" in play.deeds or is_trained(play))


def score(play: Guard, cases: Cases) -> Score:
    return visitors.score(play.training.weights, cases)


def on_show(play: Guard) -> Case:
    """The visitor who stands at the gate."""
    if play.job and play.working:
        pose: gate.Pose = play.job.moment.pose
        return pose.visitor
    if play.state.offered:
        return play.state.offered[0]
    if is_on_pair(play):
        wrong = [each for each in PAIR if not score(play, (each,)).is_full]
        return (wrong or PAIR)[0]
    return GREEN_VILLAGER if "unfair" in play.deeds else PAIR[0]


def reading(play: Guard, visitor: Case | None = None) -> Reading:
    return Reading(play.training.weights, visitor or on_show(play))


def marked(play: Guard) -> int | None:
    """The weight that stands out in the pictures."""
    is_by_hand = play.training.method == "hand" and not play.state.offered
    return play.state.knob if is_by_hand else None


def looks(visitor: Case) -> tuple[Msg, ...]:
    """The colour, and then whatever else they have."""
    green, *others = visitor
    names = [name for name, on in zip(FEATURES[1:], others, strict=True) if on]
    return tuple(Msg(f"fair-gate.looks.{name}") for name in ("green" if green else "red", *names))


def describe(visitor: Case) -> Msg:
    return Msg(
        f"fair-gate.visitor.{'zombie' if is_zombie(visitor) else 'villager'}", list=looks(visitor)
    )


def act(play: Guard, action: Action) -> Guard:
    state = play.state
    match action:
        case "longer" | "twice" | "choose" if "unfair" not in play.deeds:
            return play.say("too-soon")
        case "longer" | "twice":
            return _replan(play, plan=action, added=(), offered=()).say(action, "hopeful")
        case "choose":
            offered = visitors.in_line(play.dice("offered", state.choices))
            play = play.with_state(choices=state.choices + 1)
            return _replan(play, plan="chosen", added=(), offered=offered)
        case "add" | "skip":
            return _pick(play, action) if state.offered else play.say("no-candidate")
        case "gate" | "step" | "stride" | "auto" if state.offered:
            return play.say("still-choosing")
        case "gate":
            return _gate(play)
        case "knob":
            knob = (state.knob + 1) % len(WEIGHTS)
            return play.with_state(knob=knob).say("knob-bias" if knob == BIAS else "knob")
        case "weight+" | "weight-":
            return _turn(play, hand.WAYS[action])
    return _moved(play, trainer.act(play, model(state), action, from_start=True))


def beat(play: Guard) -> Guard:
    return _moved(play, trainer.beat(play, model(play.state), most=45))


def _turn(play: Guard, way: int) -> Guard:
    """When a turn brings the other one of the pair to the gate, the golem says why."""
    after = _moved(play, hand.turn(play, model(play.state), play.state.knob, way))
    is_unsolved = not (score(play, PAIR).is_full or score(after, PAIR).is_full)
    if not (is_on_pair(play) and is_unsolved and on_show(after) != on_show(play)):
        return after
    if is_zombie(on_show(after)):
        return after.say("zombie-back", "shocked")
    return after.say("villager-next", "happy")


def _moved(before: Guard, after: Guard) -> Guard:
    """New weights are untested. The cures are tested at once, because that settles their bets."""
    if after.training is before.training:
        return after
    tested = is_trained(after) and after.state.plan in CURES
    return after if tested == after.state.tested else after.with_state(tested=tested)


def _replan(play: Guard, **changes: object) -> Guard:
    play = play.with_state(tested=False, **changes)
    return trainer.restart(play, model(play.state))


def _pick(play: Guard, action: str) -> Guard:
    candidate, *offered = play.state.offered
    added = (*play.state.added, candidate) if action == "add" else play.state.added
    play = _replan(play, added=added, offered=tuple(offered) if len(added) < ROOM else ())
    return play if play.state.offered else play.did("chose").say("chosen", "hopeful")


def _gate(play: Guard) -> Guard:
    queue = _queue(play)
    is_unfinished = queue == PAIR and not score(play, PAIR).is_full
    moments = gate.moments(play.training.weights, queue, on_show(play) if is_unfinished else ())
    return play.perform(moments, lambda later: _after_gate(later, queue))


def _queue(play: Guard) -> Cases:
    """One visitor from each group. The first queue is the same for all, for a class to discuss."""
    if is_on_pair(play):
        return PAIR
    if "unfair" not in play.deeds:
        return FIRST_QUEUE
    dice = play.dice("queue", play.state.queues)
    return tuple(dice.choice(group.among(KINDS)) for group in dice.sample(GROUPS, len(GROUPS)))


def _after_gate(play: Guard, queue: Cases) -> Guard:
    state, result, is_fair = play.state, score(play, queue), score(play, KINDS).is_full
    play = play.did("tried").with_state(queues=state.queues + 1)
    if queue == PAIR and result.is_full:
        if play.training.method == "hand":
            play = play.did("by-hand")
        return play.say("pair", "happy")
    if queue != PAIR:
        play = play.with_state(tested=True)
    if is_trained(play):
        play = _trained_gate(play, is_fair).tally(won=result.is_full)
    elif _is_bias_raised(play) and "fair" in play.deeds and "bias" not in play.deeds:
        return play.did("bias").say("bias", "thinking")
    if result.is_full:
        return play.say("fair", "happy") if is_fair else play.say("lucky", "thinking")
    return play.say(_mistake(play, queue), "sad", queue=result.of, fresh=result.right)


def _is_bias_raised(play: Guard) -> bool:
    return play.training.method == "hand" and play.training.weights[BIAS] > 0


def _trained_gate(play: Guard, is_fair: bool) -> Guard:
    if is_fair:
        return play.did("mended" if "bias" in play.deeds else "fair").with_state(knob=BIAS)
    play = play.with_state(needs_help=play.state.needs_help or play.state.plan == "chosen")
    return play.did("unfair") if play.stars else play


def _mistake(play: Guard, queue: Cases) -> str:
    guesses = {(is_zombie(each), reading(play, each).guess) for each in queue}
    if (0, 1) in guesses:
        return "both-wrong" if (1, 0) in guesses else "shut-out"
    return "let-in" if (1, 0) in guesses else "jammed"


def readout(play: Guard) -> Readout:
    state, weights, shown = play.state, play.training.weights, reading(play)
    practice = score(play, state.examples)
    values = {
        "visitor": describe(shown.case),
        "knob": WEIGHTS[state.knob],
        "weight": weights[state.knob],
        "green": weights[0],
        "bias": weights[BIAS],
        "sum": shown.printed_sum,
        "right": practice.right,
        "examples": practice.of,
        "kinds": score(play, KINDS).right if state.tested else 0,
        "added": len(state.added),
        "room": ROOM - len(state.added),
        "others": len(visitors.group_of(shown.case).among(state.examples)) if state.offered else 0,
        "villager": round(100 * reading(play, GREEN_VILLAGER).chance),
    }
    panel = state, play.stars, play.jobs
    return Readout(values, _says(play), console=_console(play), panel=panel)


def _console(play: Guard) -> tuple[str, ...]:
    """One slot holds each idea for a cure in turn."""
    untried = (cure for cure in CURES if cure not in play.deeds)
    cure = next(untried, "choose") if "unfair" in play.deeds else ""
    if play.state.offered:
        return "add", "skip", "gate", "step", "auto", "", cure, "", "reset"
    return "weight-", "weight+", "gate", "step", "auto", "knob", cure, "", "reset"


def _says(play: Guard) -> Say:
    state, training = play.state, play.training
    if play.working:
        return Say("guarding", "thinking")
    if state.offered:
        return Say("choosing", "thinking")
    if is_trained(play):
        return Say(f"after-{state.plan}", "sad") if state.plan in CURES else Say("perfect", "happy")
    if training.method == "gradient" and training.step:
        is_all_right = score(play, state.examples).is_full and state.plan != "longer"
        return Say("getting-surer" if is_all_right else "learning", "thinking")
    return Say("sum") if any(training.weights) else Say("welcome")


def ask(play: Guard, goal: str) -> str:
    state = play.state
    if goal in CURES:
        return "bet" if state.plan == goal else goal
    if state.offered:
        if not state.needs_help:
            return "pick"
        return "skip" if on_show(play) in state.examples else "add"
    match goal:
        case "tried":
            return "try"
        case "by-hand":
            return _ask_by_hand(play)
        case "practice":
            return "bet"
        case "bias" if state.knob != BIAS:
            return "to-bias"
        case "bias":
            return "try-bias" if _is_bias_raised(play) else "raise-bias"
        case "chose" | "fair" | "mended" if state.plan != "chosen":
            return "choose"
        case "mended" if _is_bias_raised(play):
            return "mend"
    if not is_trained(play):
        return "train"
    if goal == "unfair":
        return "new-visitors"
    return "choose-again" if state.tested and not score(play, KINDS).is_full else "test"


def _ask_by_hand(play: Guard) -> str:
    if play.training.method != "hand":
        return "turn"
    if score(play, PAIR).is_full:
        return "check"
    shown = reading(play)
    if is_zombie(shown.case) and play.state.knob == BIAS:
        return "knob-both"
    if not is_zombie(shown.case) and play.state.knob != BIAS:
        return "knob-villager"
    return hand.advice(shown, play.state.knob, is_zombie(shown.case))
