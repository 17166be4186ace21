"""The child answers for five days, the neuron learns them, and the door tests it on the rest."""

from dataclasses import replace

from golem_mod.learning.decision import Decision
from golem_mod.learning.training import begin
from golem_mod.lessons import trainer
from golem_mod.lessons.play import Play, Say
from golem_mod.lessons.quest import STARS
from golem_mod.lessons.rules import Action, Readout, Typed
from golem_mod.message import Msg

from . import door, hand, naming
from .days import ENOUGH, INPUTS, TWISTY, Answers, neuron
from .days import State as State
from .reading import Case, Reading

LAMPS = 10
PATIENCE = 10  # flips by hand, after which the quest says which lever helps
RESTORED = "restored"  # the method of trained weights that were parked. Their run is on record
REPLIES = {"yes": 1, "no": 0}
AT_THE_DOOR = {1: "went-out", 0: "stayed-in", None: "stuck"}  # by the guess

DEEDS = {"answered", "tried", "by-hand", "by-hand-again", "judged", "agreed", "stumped", "back"}
GAPS = {
    *("name", "left", "terms", "result", "power", "chance", "answer", "cases", "old", "rate"),
    *("slope", "sure", "yeses", "inputs", "third"),
}

Days = Play[State]


def model(state: State) -> Decision:
    return neuron(state.taught)


def reading(play: Days, day: Case | None = None) -> Reading:
    return Reading(play.training.weights, day or play.state.today)


def is_trained(play: Days) -> bool:
    has_run = play.training.method == RESTORED or bool(play.training.outcome)
    return has_run and not play.state.is_answering


def is_by_hand(play: Days) -> bool:
    """Whether the desk has the levers that turn the weights."""
    if play.state.is_answering or play.state.judging:
        return False
    return not is_trained(play) or not (play.stars or "by-hand-again" in play.deeds)


def marked(play: Days) -> int | None:
    """The weight that stands out in the pictures."""
    return play.state.knob if is_by_hand(play) and play.training.method == "hand" else None


def missed(play: Days, answers: Answers) -> list[Case]:
    return [day for day, answer in answers if reading(play, day).guess != answer]


def matches(play: Days, answers: Answers) -> int:
    return len(answers) - len(missed(play, answers))


def act(play: Days, action: Action) -> Days:
    after = _act(play, action)
    return after.did("answered") if len(after.state.answers) >= ENOUGH else after


def _act(play: Days, action: Action) -> Days:
    state = play.state
    match action:
        case Typed(form="names"):
            return _rename(play, action)
        case "forget":
            return _forget(play).say("forgot")
        case "yes" | "no" if state.is_answering:
            return _answer(play, REPLIES[action])
        case "yes" | "no" if state.judging:
            return _judge(play, REPLIES[action])
        case "yes" | "no":
            return play.say("not-asked")
        case str() if state.is_answering and action != "reset":
            return play.say("needs-answers")
        case "door":
            return _door(play)
        case "twisty":
            return play.say("is-twisty") if state.twisty else _to_twisty(play)
        case "mine":
            return _to_own(play).say("mine", "happy")
        case "knob":
            return _next_knob(play)
        case "weight+" | "weight-":
            return _turn(play, hand.WAYS[action])
        case str() if action in INPUTS:
            return _switch(play, INPUTS.index(action))
    return _trained(play, trainer.act(play, model(state), action, from_start=True))


def beat(play: Days) -> Days:
    return _trained(play, trainer.beat(play, model(play.state), most=30))


def _trained(before: Days, after: Days) -> Days:
    """New weights end any question about the old ones, and a finished run wants a new day."""
    if after.training is before.training:
        return after
    return after.with_state(judging=False, tried=after.state.tried or is_trained(after))


def _answer(play: Days, answer: int) -> Days:
    before = play.state.today
    answers = (*play.state.answers, (before, answer))
    play = play.with_state(answers=answers, day=answers[0][0], tried=False)
    play = trainer.restart(play, model(play.state)).say(f"noted-{answer}", "hopeful")
    weather = door.change(before, play.state.today)
    return play.animate(weather) if weather else play


def _forget(play: Days) -> Days:
    play = _to_own(play)
    state = State(names=play.state.names, rounds=play.state.rounds + bool(play.state.answers))
    return trainer.restart(replace(play, state=state), model(state))


def _rename(play: Days, form: Typed) -> Days:
    """Answers to one question are no data for another, unless the team says that it is the same."""
    button = form.fields.get("button")
    names = () if button == "ours" else naming.read(form.fields)
    if names == play.state.names:
        return play.say("same-names")
    play = play.with_state(names=names)
    return play.say("respelled") if button == "keep" else _forget(play).say("renamed", "hopeful")


def _switch(play: Days, input: int) -> Days:
    day = list(play.state.day)
    day[input] = 1 - day[input]
    return play.with_state(day=tuple(day), tried=False, judging=False).say("guess")


def _next_knob(play: Days) -> Days:
    knob = (play.state.knob + 1) % len(play.training.weights)
    play = play.with_state(knob=knob, fumbles=play.state.fumbles + 1)
    return play.say("knob" if knob < len(INPUTS) else "knob-bias")


def _turn(play: Days, way: int) -> Days:
    state = play.state
    play = hand.turn(play, model(state), state.knob, way)
    play = play.with_state(tried=False, judging=False, fumbles=state.fumbles + 1)
    return play if play.said or reading(play).inputs[state.knob] else play.say("input-off")


def _to_twisty(play: Days) -> Days:
    method = "program" if play.training.method == "program" else "hand"
    parked = (RESTORED if is_trained(play) else method), play.training.weights
    play = play.with_state(twisty=True, parked=parked, day=TWISTY[0][0], tried=False, judging=False)
    return trainer.restart(play, model(play.state)).say("twisty", "shocked")


def _to_own(play: Days) -> Days:
    if not play.state.twisty:
        return play
    method, weights = play.state.parked
    play = play.with_state(twisty=False, parked=State.parked, tried=True)
    play = play.with_training(begin(model(play.state), method=method, weights=weights))
    return play.did("back") if "stumped" in play.deeds else play


def _door(play: Days) -> Days:
    before = play.state.day
    day = _next_day(play) if play.state.tried else before
    is_retry = day == before and play.state.fumbles > 0
    play = play.with_state(day=day, judging=False)
    moments = door.moments(before, day, reading(play).guess, play.state.wanted)
    return play.perform(moments, lambda later: _after_door(later, is_retry))


def _next_day(play: Days) -> Case:
    """A trained golem gets days that it was not taught. Any other gets one that it has wrong."""
    state = play.state
    taught = [day for day, _ in state.taught]
    if is_trained(play) and not state.twisty:
        days = state.unjudged or state.untaught or taught
    else:
        days = missed(play, state.taught) or taught
    return days[(days.index(state.day) + 1) % len(days)] if state.day in days else days[0]


def _after_door(play: Days, is_retry: bool) -> Days:
    state, guess = play.state, reading(play).guess
    play = play.did("tried").with_state(tried=True)
    if state.wanted is None:
        play = play.with_state(judging=is_trained(play) and not state.twisty)
        return play.say(AT_THE_DOOR[guess])
    if guess == state.wanted:
        return _got_it_right(play)
    if not is_trained(play):  # so the day stays until it is mended
        play = play.with_state(tried=False, fumbles=PATIENCE if is_retry else state.fumbles)
    elif state.twisty and "twisty" in play.deeds:
        play = play.did("stumped")
    return play.say("stuck" if guess is None else f"wrong-{guess}", "dizzy")


def _got_it_right(play: Days) -> Days:
    state = play.state
    if play.training.method == "hand" and play.turns:
        if "by-hand" not in play.deeds:
            play = play.did("by-hand").with_state(first_right=state.day)
        elif state.day != state.first_right:
            play = play.did("by-hand-again")
    if is_trained(play) and not (state.twisty or state.unjudged):
        return play.say("right-again", "happy")
    return play.with_state(fumbles=0).say(f"right-{state.wanted}", "happy")


def _judge(play: Days, answer: int) -> Days:
    guess, judged = reading(play).guess, (*play.state.judged, (play.state.day, answer))
    agrees = guess == answer
    play = play.with_state(judged=judged, judging=False).did("judged").tally(won=agrees)
    if matches(play, judged) and not play.state.unjudged:
        play = play.did("agreed")
    play = play.say("agreed", "happy") if agrees else play.say("disagreed", "sad")
    return play.animate(door.ending(guess, agrees))


def readout(play: Days) -> Readout:
    state, today = play.state, reading(play)
    names = naming.weights(state.names)
    first, second, third, bias = (round(weight, 2) for weight in today.weights)
    listing = "play-outside.weights.own" if state.names else "play-outside.weights.ours"
    values = {
        "question": naming.question(state.names),
        "day": naming.day(state.names, today.case),
        "first": names[0],
        "second": names[1],
        "knob": names[state.knob],
        "weights": Msg(listing, first=first, second=second, third=third, bias=bias),
        "sum": today.printed_sum,
        "guess": Msg(f"play-outside.guess.{word(today.guess)}", sure=today.sure),
        "wanted": Msg(f"play-outside.{'rule' if state.twisty else 'you'}.{word(state.wanted)}"),
        "days": len(state.taught),
        "right": matches(play, state.taught),
        "judged": len(state.judged),
        "agreed": matches(play, state.judged),
    }
    lamps = round(LAMPS * today.chance), LAMPS
    title = Msg("play-outside.own-title") if state.names else None
    console, replay = _console(play), _replay(play)
    return Readout(values, _says(play), lamps, console=console, title=title, replay=replay)


def word(answer: int | None) -> str:
    return "neither" if answer is None else "yes" if answer else "no"


def _console(play: Days) -> tuple[str, ...]:
    state = play.state
    experiment = "" if state.is_answering else "mine" if state.twisty else "twisty"
    if is_by_hand(play):
        return "weight-", "weight+", "door", "step", "auto", "knob", experiment, "", "reset"
    forget = "" if state.twisty else "forget"
    return "yes", "no", "door", "step", "auto", forget, experiment, "", "reset"


def _says(play: Days) -> Say:
    state, training = play.state, play.training
    if play.working:
        return Say("deciding", "thinking")
    if state.is_answering:
        return Say("collecting")
    if state.judging:
        return Say(AT_THE_DOOR[reading(play).guess], "hopeful")
    if training.outcome:
        is_possible = model(state).is_possible
        return Say("converged", "happy") if is_possible else Say("impossible", "dizzy")
    if training.method == "gradient" and training.step:
        return Say("learning", "thinking")
    return Say("sum")


def ask(play: Days, goal: str) -> str:
    state = play.state
    if state.is_answering or state.judging:
        return "answer"
    if goal in ("twisty", "stumped"):
        if not state.twisty:
            return "twisty"
        if goal == "twisty":
            return "bet"
        return "try-twisty" if is_trained(play) else "train"
    if goal == "back":
        return "back"
    if state.twisty:
        return "mine"
    match goal:
        case "answered" | "tried":
            return "try"
        case "by-hand" | "by-hand-again":
            return _ask_by_hand(play, is_open=goal == "by-hand-again")
        case "own":
            return "bet"
    if not is_trained(play):
        return "train"
    if state.unjudged:
        return "another-day" if state.judged else "new-day"
    return "no-match" if state.judged else "no-days"


def _replay(play: Days) -> str:
    """A day that waits for an answer is always put. After the last star, a new rule is led on."""
    state = play.state
    if state.is_answering or state.judging:
        return "answer"
    if play.stars < STARS or play.training.method == "program":
        return ""
    if not is_trained(play):
        return "train"
    return ask(play, "agreed") if state.twisty or state.unjudged else ""


def _ask_by_hand(play: Days, is_open: bool) -> str:
    state, today = play.state, reading(play)
    if play.training.method != "hand" or (today.guess == state.wanted and not play.turns):
        return "turn"
    if state.tried or state.wanted is None:
        return "other-days"
    if is_open and state.fumbles < PATIENCE:
        return "get-above" if state.wanted else "get-below"
    if today.guess == state.wanted:
        return "check"
    return hand.advice(today, state.knob, state.wanted)
