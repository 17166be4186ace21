"""The child guesses next words, races the gradient, and then checks the golem's tales."""

from dataclasses import replace
from functools import partial

from golem_mod.learning.training import Point, begin
from golem_mod.learning.word_model import STOP, Sentence
from golem_mod.lessons import trainer
from golem_mod.lessons.play import Say
from golem_mod.lessons.rules import Action, Readout, Spoken, Typed, Values
from golem_mod.message import Msg
from golem_mod.words import catalogues

from . import race, telling
from .book import LONGEST, MOST_OWN, starter_in, with_sentence
from .reading import Text
from .state import (
    DIAL,
    State,
    Story,
    bars,
    chances_after,
    focus,
    is_blank,
    is_guessing,
    is_trained,
    model,
    percent,
    prompt,
    riddle,
    taught_share,
)

__all__ = ["DEEDS", "GAPS", "State", "act", "ask", "beat", "model", "readout"]

LAMPS = 12
RIGHT_MARKS = 3  # for the second star, with one of them on a taught sentence
OVERRUN = 2  # words that a tale may be longer than any in the book
WORD_LEVERS = ("word-1", "word-2", "word-3")

DEEDS = {"guessed", "told", "raced", "spotted", "marked", "caught", "added", "listened", "wild"}
GAPS = {
    *("sentence", "joint", "word", "percent", "words", "most", "sentences", "own", "lowest"),
    *("result", "last", "before", "score", "top", "power", "total", "chance", "times", "error"),
    *("old", "rate", "slope"),
}


def act(play: Story, action: Action) -> Story:
    """The tale that is to be marked stands in the golem's answer, so another answer ends it."""
    after = _act(play, action)
    return _hushed(after) if after.state.waiting and after.said is not play.said else after


def _act(play: Story, action: Action) -> Story:
    match action:
        case "word-1" | "word-2" | "word-3":
            return _guess(play, WORD_LEVERS.index(action))
        case "tell":
            return _tell(play)
        case "taught" | "made-up":
            return _mark(play, says_taught=action == "taught")
        case "race":
            start = replace(begin(model(play.state), method="trial"), running=True)
            return _hushed(play).with_state(racing=True).with_training(start)
        case "dial":
            return _turn_dial(play)
        case "memory":
            play = _afresh(play, memory=2 if play.state.memory == 1 else 1)
            return play.say(f"memory-{play.state.memory}", "hopeful")
        case "teach":
            return _teach(play)
        case Typed("add-sentence", fields):
            return _add(play, fields.get("sentence", ""))
        case Typed("remove-sentence", fields):
            return _remove(play, fields.get("sentence", ""))
        case Spoken(code):
            return _spoken(play, starter_in(catalogues.load(catalogues.choose([code]) or "en")))
        case "reset" if play.state.next_starter:
            return _afresh(play, starter=play.state.next_starter, next_starter=()).say("reset")
    after = trainer.act(play, model(play.state), action, from_start=True)
    if after.training is play.training:
        return after
    # Until the first star the race is still to be settled, whatever was flipped in between.
    has_rival = (play.state.racing or not play.stars) and play.state.tries > 0
    return _noted(_hushed(after).with_state(racing=has_rival))


def beat(play: Story) -> Story:
    """A long run speeds up, and later where each step costs more."""
    machine, training = model(play.state), play.training
    if training.method != "trial":
        return trainer.beat(play, machine, most=1 + training.step // (60 * machine.memory))
    training = race.try_nudges(training, machine, count=10 if training.step < 800 else 20)
    play = play.with_training(training)
    return _noted(play.did("raced").with_state(tries=training.step)) if training.outcome else play


def _noted(play: Story) -> Story:
    """The last guess may have been made beside a program's weights, when no deed is kept."""
    return play if is_guessing(play.state) else play.did("guessed")


def _hushed(play: Story) -> Story:
    """The last tale came from other weights, or another dial."""
    return play.with_state(tale=(), waiting=False) if play.state.tale else play


def _afresh(play: Story, **changes: object) -> Story:
    """Another book or memory is another model, which starts from nothing."""
    play = _hushed(play).with_state(tries=0, racing=False, caught=(), **changes)
    play = play.with_state(prompted=bool(play.state.own))
    return play.with_training(begin(model(play.state)))


def _spoken(play: Story, starter: Text) -> Story:
    """A team-mate or another device can change the language, so that must undo no training."""
    state = play.state
    if starter == (state.next_starter or state.starter):
        return play
    if starter == state.starter:
        return play.with_state(next_starter=())
    if is_blank(play) and not (state.tries or play.training.running):
        return _afresh(play, starter=starter, next_starter=())
    return play.with_state(next_starter=starter).say("book-kept")


def _guess(play: Story, place: int) -> Story:
    state, book = play.state, play.state.book
    if not is_guessing(state):
        return play.say("guessed-all")
    sentence, choices = riddle(play)
    guess = (*sentence[: book.gap], choices[place])
    fitting = [each for each in book.starters if each[: len(guess)] == guess]
    sentence = fitting[0] if fitting else sentence
    moments = telling.guessed(guess, answer=sentence[: len(guess)])
    play = _hushed(play).with_state(racing=False)
    play = play.say("good-guess" if fitting else "bad-guess", sentence=book.quote(sentence))
    return play.perform(moments, _next_riddle)


def _next_riddle(play: Story) -> Story:
    return _noted(play.with_state(guesses=play.state.guesses + 1))


def _tell(play: Story) -> Story:
    state = play.state
    dice, most = play.dice("tale", state.tales), state.book.longest + OVERRUN
    given = prompt(play)
    tale = model(state).tell(play.training.weights, dice, most, DIAL[state.dial], given)
    moments = telling.tale(tale, len(given), partial(chances_after, play))
    if is_blank(play):
        moments += telling.baffled(tale)
    play = _hushed(play).with_state(tales=state.tales + 1, racing=False)
    return play.perform(moments, partial(_told, tale=tale))


def _told(play: Story, tale: Sentence) -> Story:
    play = play.did("told").with_state(tale=tale, waiting=not is_blank(play))
    if play.state.own and is_trained(play):
        play = play.did("added").with_state(prompted=False)
    return play.say("which", "hopeful") if play.state.waiting else play.say("babble", "dizzy")


def _mark(play: Story, says_taught: bool) -> Story:
    state, book, tale = play.state, play.state.book, play.state.tale
    if not state.waiting:
        return play.say("nothing-to-mark")
    is_taught = book.has(tale)
    is_right = says_taught == is_taught
    play = play.with_state(waiting=False, missed=not is_right)
    if is_trained(play):
        play = _counted(play, is_taught, is_right)
    if is_taught:
        play = play.say("is-taught", "happy") if is_right else play.say("was-taught", "hopeful")
    elif not is_right:
        play = play.say("fooled", "hopeful")
    elif book.is_fluent(tale):
        _, shared = book.nearest(tale)
        name = "stopped-early" if tale == (*shared, STOP) else "joined"
        play = play.say(name, "shocked", joint=book.word(shared[-1]))
    else:
        play = play.say("jumbled", "shocked")
    if is_right and not is_taught and tale[-1] == STOP and len(tale) <= LONGEST + 1:
        play = play.with_state(caught=tale[:-1])
    return play.animate(telling.marked(tale, is_taught, is_right))


def _counted(play: Story, is_taught: bool, is_right: bool) -> Story:
    state = play.state
    play = play.tally(is_right).with_state(marks=state.marks + 1, right=state.right + is_right)
    deeds = {
        "spotted": is_right and is_taught,
        "caught": is_right and not is_taught,
        "listened": state.memory == 2,
        "wild": state.dial == "wild",
    }
    play = play.did(*(deed for deed, is_done in deeds.items() if is_done))
    has_marked = play.state.right >= RIGHT_MARKS and "spotted" in play.deeds
    return play.did("marked") if has_marked else play


def _turn_dial(play: Story) -> Story:
    notches = list(DIAL)
    dial = notches[(notches.index(play.state.dial) + 1) % len(notches)]
    play = _hushed(play).with_state(dial=dial, racing=play.state.racing and play.training.running)
    if play.training.running:
        return play
    word, chance = bars(play)[0]
    face = {"careful": "thinking", "normal": "calm", "wild": "dizzy"}[dial]
    return play.say("dial", face, word=play.state.book.word(word), percent=chance)


def _teach(play: Story) -> Story:
    state = play.state
    if len(state.own) >= MOST_OWN:
        return play.say("full", most=MOST_OWN)
    if not state.caught:
        return play.say("nothing-caught")
    sentence = tuple(state.book.words[word] for word in state.caught)
    return _added(_afresh(play, own=(*state.own, sentence)))


def _add(play: Story, typed: str) -> Story:
    return _added(_afresh(play, own=with_sentence(play.state.book, typed)))


def _added(play: Story) -> Story:
    book = play.state.book
    return play.say("added", "hopeful", sentence=book.quote(book.sentences[-1]))


def _remove(play: Story, sentence: str) -> Story:
    """By its words and not its place, as a team-mate may have just removed another."""
    own, words = list(play.state.own), tuple(sentence.split())
    if words not in own:
        return play.say("gone")
    own.remove(words)
    return _afresh(play, own=tuple(own)).say("removed")


def readout(play: Story) -> Readout:
    closeness = model(play.state).closeness(play.training.now)
    lamps = int(LAMPS * closeness), LAMPS
    return Readout(_values(play), _says(play), lamps, _curves(play), _console(play))


def _values(play: Story) -> Values:
    state, book = play.state, play.state.book
    sentence, choices = riddle(play)
    tale = play.job.moment.pose.said if play.job and play.working else state.tale
    is_cut_off = bool(tale) and tale[-1] != STOP
    remembered = focus(state)[-state.memory :]
    return {
        "weights": len(play.training.weights),
        "memory": state.memory,
        "dial": Msg(f"next-word.dial.{state.dial}"),
        "tries": state.tries,
        "right": state.right,
        "marks": state.marks,
        "riddle": book.quote(sentence[: book.gap]),
        **{f"word_{place}": book.word(word) for place, word in enumerate(choices, 1)},
        "tale": Msg("next-word.so-far", words=book.quote(tale)) if is_cut_off else book.quote(tale),
        "prompt": book.word(book.sentences[-1][0]),
        "nearest": book.quote(book.nearest(state.tale)[0]) if state.tale else "",
        "remembered": book.quote(remembered) if remembered else book.word(STOP),
    }


def _curves(play: Story) -> list[tuple[Msg, tuple[Point, ...]]]:
    rival = rival_trail(play)
    return [(Msg("next-word.rival"), rival)] if rival else []


def rival_trail(play: Story) -> tuple[Point, ...]:
    """How trial and error got on, while the gradient is racing it."""
    if not (play.state.racing and play.state.tries) or play.training.method == "trial":
        return ()
    finished = (run for run in reversed(play.runs) if run.outcome != "stopped")
    return next((run.trail for run in finished if run.method == "trial"), ())


def _console(play: Story) -> tuple[str, ...]:
    state = play.state
    marks = ("taught", "made-up") if state.waiting or not is_guessing(state) else ("", "")
    if not (play.stars and is_trained(play)):
        extra = "race"
    else:
        extra = "teach" if play.stars >= 2 and state.caught and not state.waiting else ""
    others = WORD_LEVERS if is_guessing(state) else (extra, "memory", "dial")
    return ("tell", *marks, "step", "auto", *others, "reset")


def _says(play: Story) -> Say:
    state, training = play.state, play.training
    if play.job and play.working:
        return Say("telling" if play.job.moment.pose.said else "rolling")
    if state.waiting:
        return Say("which", "hopeful")
    if training.method == "trial":
        if not training.outcome:
            return Say("trying", "thinking")
        return Say("tried", "dizzy") if is_trained(play) else Say("gave-up", "asleep")
    if is_blank(play):
        return Say("hello") if is_guessing(state) else Say("blank")
    if training.is_under_way:
        return Say("learning", "thinking")
    if training.outcome == "converged" and rival_trail(play):
        return Say("raced", "happy")
    if training.outcome and play.runs and play.runs[-1].state != state:
        return Say("ready", "hopeful")  # the figure that settled a bet was for the dial as it stood
    share = percent(taught_share(state, training.weights))
    if training.outcome == "converged":
        return Say("trained", "happy", {"percent": share})
    return Say("levelled-off" if is_trained(play) else "share", "calm", {"percent": share})


def ask(play: Story, goal: str) -> str:
    state = play.state
    if state.waiting:
        return "compare" if state.missed else "mark"
    match goal:
        case "guessed":
            return "guess-again" if state.guesses else "guess"
        case "told":
            return "try"
        case "raced" | "rematch":
            return "bet" if state.tries else "race"
        case "two-words" | "listened" if state.memory == 1:
            return "memory"
        case "two-words":
            return "bet"
        case "added" if state.own and not is_trained(play):
            return "retrain"
        case "added" if state.own:
            return "prompt" if state.prompted else "tell"
        case "added" if state.caught:
            return "teach" if is_trained(play) else "train"
        case "caught" | "added" if state.memory == 2:
            return "forget"
    return _ask_of_trained(play, goal) if is_trained(play) else "train"


def _ask_of_trained(play: Story, goal: str) -> str:
    state = play.state
    match goal:
        case "marked" if state.right < RIGHT_MARKS:
            return "tell-more" if state.marks else "tell"
        case "marked":
            return "find-taught" if state.dial == "careful" else "careful"
        case "caught" | "added":
            return "catch"
        case "listened":
            return "listen"
    return "tell-wild" if state.dial == "wild" else "wild"
