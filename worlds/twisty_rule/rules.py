"""The child turns one line by hand, finds a field that needs more, and adds neurons."""

from dataclasses import dataclass, replace
from functools import lru_cache, partial
from math import atan2, cos, floor, sin, tau

from golem_mod.errors import GolemError
from golem_mod.gradient import Examples
from golem_mod.learning.network import Network, network, neurons
from golem_mod.learning.training import begin
from golem_mod.lessons import trainer
from golem_mod.lessons.play import Play, Say
from golem_mod.lessons.rules import Action, Readout, Shown, Typed

from . import blame, field, gems
from .field import BLANK, FIELDS, HOT, SAFE, SQUARES, UNMARKED

MOST_NEURONS, MOST_SPOTS, SEEDS = 4, 24, 10_000
STEPS_A_BEAT = 18
NOTCHES = 8  # in a whole turn of the line
TWISTS = 3  # turns on the twisty field, which are enough to see that none will do
PATIENCE = 2  # stuck runs, after which the quest asks for another neuron
BY_HAND_CONSOLE = ("turn", "neuron+", "gems", "step", "auto", "walk", "", "field", "reset")
TRICK_CONSOLE = ("shake", "neuron+", "gems", "step", "auto", "lines", "trick", "field", "reset")
NEED_BOTH_KINDS = ("step", "stride", "auto", "blame", "gems", "trick")

DEEDS = {"tried", "by-hand", "twisted", "blamed", "learned", "looked", "gems", "fooled"}
GAPS = {
    *("percent", "number", "most", "name", "names", "row", "column", "field", "seed", "result"),
    *("x", "y", "answer", "across", "up", "bias", "vote", "total", "signal", "terms", "score"),
    *("chance", "error", "blame", "slope", "rate"),
}


@dataclass(frozen=True)
class State:
    field: str = "half"  # one of FIELDS, or "own"
    own: str = ""  # a mark for each square, once the team has begun a field
    neurons: int = 1
    seed: int = 0  # of the starting weights
    starts: int = 0  # new ones so far
    turns: int = 0  # of the line, since this start
    lines: int = 0  # on show
    blame: int = 0  # the stage of the backward pass that is on show
    hunts: int = 0
    wins: int = 0
    gems: int = 0

    @property
    def shows_several_lines(self) -> bool:
        """One for each of its neurons, all at once."""
        return self.neurons > 1 and self.lines == self.neurons

    @property
    def marks(self) -> str:
        return self.own if self.field == "own" else FIELDS[self.field]

    @property
    def examples(self) -> Examples:
        return field.examples(self.marks)


Floor = Play[State]


def model(state: State) -> Network:
    return _model(state.marks, state.neurons, state.seed)


@lru_cache(maxsize=256)
def _model(marks: str, size: int, seed: int) -> Network:
    return network(field.examples(marks), size, seed)


def wrong_squares(play: Floor) -> list[int]:
    return field.mistakes(play.training.weights, field.truth(play.state.marks))


def has_learned(play: Floor) -> bool:
    return play.training.outcome == "converged"


def act(play: Floor, action: Action) -> Floor:
    if not isinstance(action, str | Typed | Shown):
        return play
    lines, stage = play.state.lines, play.state.blame
    play = play.with_state(lines=0, blame=0)
    if action in NEED_BOTH_KINDS and not _has_both_kinds(play.state):
        return play.say("no-spots")
    match action:
        case "turn":
            return _turn(play)
        case "neuron+":
            size = play.state.neurons % MOST_NEURONS + 1
            return _afresh(play, neurons=size).say("added" if size > 1 else "one-again", "hopeful")
        case "shake":
            return _afresh(play).say("shaken", "dizzy")
        case "field":
            return _next_field(play)
        case "lines":
            return _show_lines(play, lines + 1)
        case "blame":
            return _pass_blame(play, stage + 1)
        case "gems" | "trick":
            return _hunt(play, is_trick=action == "trick")
        case "walk":
            return play.say("walk", "happy")
        case Typed():
            return _mark(play, action)
    return _judged(trainer.act(play, model(play.state), action))


def beat(play: Floor) -> Floor:
    return _judged(trainer.beat(play, model(play.state), STEPS_A_BEAT))


def _judged(play: Floor) -> Floor:
    return play.did("learned") if has_learned(play) and play.state.field == "twisty" else play


def _has_both_kinds(state: State) -> bool:
    return SAFE in state.marks and HOT in state.marks


def _afresh(play: Floor, **changes: object) -> Floor:
    """Each team gets starts of its own, so in a class some get stuck where others do not."""
    starts = play.state.starts + 1
    seed = play.dice("start", starts).randrange(SEEDS)
    if seed == play.state.seed:
        seed += 1
    play = play.with_state(starts=starts, seed=seed, turns=0, **changes)
    return trainer.restart(play, model(play.state))


def _next_field(play: Floor) -> Floor:
    names = [*FIELDS, "own"] if play.state.own else list(FIELDS)
    name = names[(names.index(play.state.field) + 1) % len(names)]
    return _afresh(play, field=name).say(f"field-{name}", "hopeful")


def _turn(play: Floor) -> Floor:
    """Point the neuron's safe side a notch further round, with its line just off the middle."""
    if play.state.neurons > 1:
        return play.say("too-many-lines")
    across, up, _, vote, _ = play.training.weights
    facing = atan2(up * vote, across * vote) / tau * NOTCHES
    angle = (floor(round(facing, 2)) + 1) * tau / NOTCHES
    weights = round(2 * cos(angle), 2), round(2 * sin(angle), 2), -0.25, 2, 0
    play = play.with_training(begin(model(play.state), weights=weights))
    play = replace(play, turns=play.turns + 1).with_state(turns=play.state.turns + 1)
    has_twisted = play.state.field == "twisty" and play.state.turns >= TWISTS
    return play.did("twisted") if has_twisted else play


def _mark(play: Floor, typed: Typed) -> Floor:
    """The team's first field begins as a copy of the one on the floor."""
    if typed.form == "clear":
        return _afresh(play, field="own", own=BLANK).say("no-spots")
    squares = {str(square): square for square in SQUARES}
    if typed.form != "mark" or typed.fields.get("square") not in squares:
        raise GolemError("twisty-rule.no-such-square")
    marks, square = list(play.state.own or play.state.marks), squares[typed.fields["square"]]
    marks[square] = {UNMARKED: SAFE, SAFE: HOT, HOT: UNMARKED}[marks[square]]
    own = "".join(marks)
    if len(field.spots(own)) > MOST_SPOTS:
        return play.say("too-many-spots", most=MOST_SPOTS)
    return _afresh(play, field="own", own=own).say("field-own", "hopeful")


def _show_lines(play: Floor, count: int) -> Floor:
    size = play.state.neurons
    if count > size:
        return play.say("lines-off")
    play = play.paused().with_state(lines=count)
    return play.did("looked") if play.state.shows_several_lines and has_learned(play) else play


def _is_over(play: Floor) -> bool:
    return bool(play.training.outcome) or model(play.state).solved(play.training.now)


def _pass_blame(play: Floor, stage: int) -> Floor:
    if _is_over(play):
        return play.say("no-blame")
    if stage < blame.STEP:
        return play.paused().with_state(blame=stage).animate(blame.moments(stage))
    play = _judged(trainer.act(play, model(play.state), "step")).say("blame-step", "hopeful")
    return play.did("blamed") if play.state.neurons > 1 else play


def _hunt(play: Floor, is_trick: bool) -> Floor:
    if is_trick and not has_learned(play):
        return play.say("too-soon")
    marks, weights = play.state.marks, play.training.weights
    dice = play.dice("gems", play.state.hunts)
    squares = gems.tricky(marks, weights, dice) if is_trick else gems.scattered(marks, dice)
    hunt = gems.hunt(squares, marks, weights)
    if hunt.won and not hunt.fetched:
        return play.say("no-room")
    moments = gems.moments(hunt)
    if is_trick and not hunt.won:
        moments = gems.showing_up(moments, wrong_squares(play))
    ending = partial(_tricked if is_trick else _hunted, hunt)
    return play.with_state(hunts=play.state.hunts + 1).perform(moments, ending)


def _hunted(hunt: gems.Hunt, play: Floor) -> Floor:
    state = play.state
    play = play.did("tried").with_state(
        gems=state.gems + len(hunt.fetched), wins=state.wins + hunt.won
    )
    is_trained_network = has_learned(play) and state.neurons > 1
    if is_trained_network:
        play = play.tally(hunt.won)
    if hunt.burnt is not None:
        return play.say("burnt", "dizzy")
    if hunt.left:
        return play.say("left", "sad", count=len(hunt.left))
    if is_trained_network:
        play = play.did("gems")
    elif _is_turned_right(play):
        play = play.did("by-hand")
    return play.say("fetched", "happy")


def _tricked(hunt: gems.Hunt, play: Floor) -> Floor:
    play = play.with_state(gems=play.state.gems + len(hunt.fetched))
    if hunt.won:
        return play.say("not-fooled", "happy")
    play = play.did("fooled") if play.state.field == "island" else play
    return play.say("fooled", "sad" if hunt.left else "dizzy", count=len(wrong_squares(play)))


def _is_turned_right(play: Floor) -> bool:
    return play.training.method == "hand" and play.state.turns > 0 and _is_all_right(play)


def _is_all_right(play: Floor) -> bool:
    spots = field.spots(play.state.marks)
    return _has_both_kinds(play.state) and not field.mistakes(play.training.weights, spots)


def readout(play: Floor) -> Readout:
    state = play.state
    count, spots = field.right(play.training.weights, state.marks), len(field.spots(state.marks))
    values = {"neurons": state.neurons, "right": count, "spots": spots}
    values |= {"gems": state.gems, "wins": state.wins}
    return Readout(values, _says(play), (count, spots), console=_console(play))


def _console(play: Floor) -> tuple[str, ...]:
    """A network that has learned has no next step to follow, so TRICK takes the place of BLAME."""
    has_left_one_line = play.stars or {"by-hand", "twisted", "one-line"} <= play.deeds
    if play.state.neurons == 1 and not has_left_one_line:
        return BY_HAND_CONSOLE
    return TRICK_CONSOLE if play.stars >= 2 and has_learned(play) else ()


def _says(play: Floor) -> Say:
    state, training = play.state, play.training
    if play.working:
        return Say("hunting")
    if state.lines:
        is_on_field = field.on_line(neurons(training.weights)[state.lines - 1])
        name = "lines" if state.shows_several_lines else "line"
        return Say(name if is_on_field else "line-outside", "thinking", {"number": state.lines})
    if state.blame == blame.GUESS:
        trace = blame.trace(state.marks, training.weights)
        name = "guess-safe" if trace.is_safe else "guess-hot"
        return Say(name, "thinking", {"percent": round(100 * trace.chance)})
    if state.blame:
        return Say("blame-neurons" if state.blame == blame.NEURONS else "blame-weights", "thinking")
    if training.outcome:
        return _verdict(play)
    if training.running or (training.method == "gradient" and training.step):
        return Say("getting-surer" if _is_all_right(play) else "learning", "thinking")
    if _is_turned_right(play):
        return Say("all-right", "happy")
    return Say("key" if "tried" not in play.deeds else "score")


def _verdict(play: Floor) -> Say:
    state, training = play.state, play.training
    if has_learned(play):
        if state.field == "island" and field.reaches_the_edge(training.weights):
            return Say("stripe", "happy")
        name = "one-will-do" if state.neurons == 1 else "converged"
        return Say(name, "happy", {"count": training.step})
    if state.neurons == 1 and state.field in ("twisty", "island"):
        return Say("one-is-too-few", "sad")
    if training.outcome != "stuck":
        return Say("unsure", "asleep")
    return Say("stuck-own" if state.field == "own" else "stuck", "shocked")


def ask(play: Floor, goal: str) -> str:
    state = play.state
    if state.field == "own":
        return "leave-own"
    match goal:
        case "tried":
            return "try" if state.field == "half" else "to-half"
        case "by-hand":
            return _set_up(state, "half", 1) or _ask_by_hand(play)
        case "twisted":
            return _set_up(state, "twisty", 1) or "twist"
        case "one-line":
            return _set_up(state, "twisty", 1) or "bet"
        case "island":
            return _set_up(state, "island", 2) or "bet"
        case "fooled" if state.field == "island" and has_learned(play) and wrong_squares(play):
            return "trick"
        case "fooled":
            return _set_up(state, "island", 2) or ("shake" if play.training.outcome else "train")
    return _ask_of_network(play, goal)


def _set_up(state: State, name: str, size: int) -> str:
    """The instruction that leads to this field and so many neurons, or "" if they are there."""
    if state.field != name:
        return f"to-{name}"
    if state.neurons == size:
        return ""
    return "to-one" if size == 1 else "to-two"


def _ask_by_hand(play: Floor) -> str:
    if _is_turned_right(play):
        return "fetch"
    return "your-turn" if _is_all_right(play) else "turn"


def _ask_of_network(play: Floor, goal: str) -> str:
    """For the steps in which two or more neurons learn the twisty field, and are put to work."""
    state = play.state
    if state.field != "twisty":
        return "to-twisty"
    if state.neurons == 1:
        return "add"
    if goal == "blamed":
        if _is_over(play):
            return "afresh"
        return {0: "blame", blame.WEIGHTS: "blame-step"}.get(state.blame, "blame-on")
    if not play.training.outcome:
        return "train"
    if not has_learned(play):
        needs_another = state.neurons < MOST_NEURONS and _times_stuck(play) >= PATIENCE
        return "add-another" if needs_another else "shake"
    if goal == "looked":
        return "next-line" if state.lines else "lines"
    return "gems"


def _times_stuck(play: Floor) -> int:
    """With this field and this many neurons."""
    stuck = [run.state for run in play.runs if run.state and run.outcome == "stuck"]
    now = play.state
    return sum((each.field, each.neurons) == (now.field, now.neurons) for each in stuck)
