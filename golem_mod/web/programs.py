"""The programs of the Code tab: the lesson's own, its challenges, and what a team made of them."""

from typing import Any, NamedTuple

from golem_mod.classroom.team import Team
from golem_mod.errors import GolemError
from golem_mod.learning.training import Point
from golem_mod.lessons import Lesson, challenges
from golem_mod.lessons.challenges import code_file
from golem_mod.lessons.play import Run
from golem_mod.message import HIDDEN, Msg
from golem_mod.web import comments
from golem_mod.web.pages import templates
from golem_mod.words import ENGLISH, Language
from golem_mod.words.numbers import digits

OWN = "own"  # the name of the program that is no challenge
SECONDS = 12  # that a run should take
PAUSES = 0.1, 0.5  # the shortest and the longest


class Program(NamedTuple):
    name: str
    title: Msg
    task: Msg
    hint: Msg | None
    original: str
    given: str  # the piece of it that is to be mended
    text: str
    kept: str  # what the team had, before it went back to the original
    is_solved: bool


def names(lesson: Lesson) -> list[str]:
    return [OWN, *code_file(lesson).challenges]


def text_name(slot: str, name: str) -> str:
    """Among a team's texts. The slot is "code" or "kept"."""
    return slot if name == OWN else f"{slot}-{name}"


def programs(team: Team, lesson: Lesson, say: Language) -> list[Program]:
    state, found = team.play_of(lesson).state, []
    working = _working(lesson, state, say)
    for name in names(lesson):
        start = _spoiled(working, lesson, state, name)
        values = {} if name == OWN else task_values(challenges.attempt(lesson, state, name))
        found.append(
            Program(
                name,
                title=_words(lesson, name, "title"),
                task=_words(lesson, name, "task", **values),
                hint=None if name == OWN else _words(lesson, name, "hint"),
                original=start,
                given=_swap(lesson, state, name)[1],
                text=team.texts.get((lesson.name, text_name("code", name)), start),
                kept=team.text(lesson, text_name("kept", name)),
                is_solved=is_solved(team, lesson, name),
            )
        )
    return found


def original(lesson: Lesson, state: Any, name: str, say: Language) -> str:
    return _spoiled(_working(lesson, state, say), lesson, state, name)


def task_values(attempt: challenges.Attempt) -> dict[str, object]:
    model, is_rate = attempt.model, attempt.challenge.rate_times
    return {
        "goal": digits(challenges.goal(model, attempt.steps)) if is_rate else 0,
        "count": attempt.within,
        "fewest": attempt.steps // 2,
        "rate": str(model.rate),  # as Python writes it, in every language
    }


def is_solved(team: Team, lesson: Lesson, name: str) -> bool:
    return f"{lesson.name}/{name}" in team.solved


def tick(team: Team, lesson: Lesson, name: str) -> None:
    if not is_solved(team, lesson, name):
        team.solved = [*team.solved, f"{lesson.name}/{name}"]
        team.save()


def to_print(team: Team, lesson: Lesson) -> list[tuple[Msg, bool, str]]:
    """What the team has changed or solved. Its code would let a reader in, so that is hidden."""
    found = []
    for name in names(lesson):
        text = team.text(lesson, text_name("code", name))
        if text or is_solved(team, lesson, name):
            text = text.replace(team.code, HIDDEN) if team.code else text
            found.append((_words(lesson, name, "title"), is_solved(team, lesson, name), text))
    return found


def has_other_data(team: Team, lesson: Lesson, name: str) -> bool:
    """Whether the team's copy of a challenge has other data than it is judged on."""
    state = team.play_of(lesson).state
    text = team.texts.get((lesson.name, text_name("code", name)))
    data = _block(lesson, "setup", _plan(lesson, challenges.practice_state(lesson, state)))
    as_given = data.replace(*_swap(lesson, state, name), 1)
    return text is not None and not any(_bare(each) in _bare(text) for each in (data, as_given))


def loss_source(lesson: Lesson, state: Any) -> str:
    """Python for the function `loss(weights)`, which gives the same as the game does."""
    return _block(lesson, "loss", _plan(lesson, state))


def _working(lesson: Lesson, state: Any, say: Language) -> str:
    practice = challenges.practice_state(lesson, state)
    run = _plan(lesson, practice)
    pause = min(max(round(SECONDS / run.steps, 1), PAUSES[0]), PAUSES[1])
    template = templates().get_template(f"{lesson.folder}/program.jinja")
    source = template.render(run=run, say=say, pause=pause, is_sample=practice != state)
    return comments.fitted(source)


def _plan(lesson: Lesson, state: Any) -> Run[Any]:
    """The record of a run that has yet to happen."""
    model, end = lesson.rules.model(state), Point(code_file(lesson).steps, 0, ())
    return Run(0, "gradient", model.rate, state, model.start, (), (end,), "")


def _block(lesson: Lesson, block: str, run: Run[Any]) -> str:
    template = templates().get_template(f"{lesson.folder}/program.jinja")
    return template.render(run=run, say=ENGLISH, only=block, model=lesson.rules.model(run.state))


def _swap(lesson: Lesson, state: Any, name: str) -> tuple[str, str]:
    """What is right, and what is given in its place."""
    if name == OWN:
        return "", ""
    attempt = challenges.attempt(lesson, state, name)
    challenge, rate = attempt.challenge, attempt.model.rate
    if challenge.rate_times:
        return f"\nrate = {rate}\n", f"\nrate = {rate * challenge.rate_times:.3g}\n"
    return challenge.right, challenge.given


def _spoiled(working: str, lesson: Lesson, state: Any, name: str) -> str:
    right, given = _swap(lesson, state, name)
    if right not in working:
        file = f"worlds/{lesson.folder}/code.toml"
        raise GolemError("files.not-in-program", file=file, place=f"challenges.{name}", name=right)
    return working.replace(right, given, 1)


def _words(lesson: Lesson, name: str, part: str, /, **values: object) -> Msg:
    scope = "code" if name == OWN else f"{lesson.name}/challenges"
    return Msg(f"{scope}.{name}.{part}", **values)


def _bare(source: str) -> str:
    """Without spaces, or comments, which are in one language or another."""
    lines = [line.partition("  # ")[0] for line in source.splitlines() if not line.startswith("#")]
    return "".join(f"{''.join(line.split())};" for line in lines if line.strip())
