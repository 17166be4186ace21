"""Who has understood what, going by first answers, jobs and bets."""

from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from golem_mod import lessons
from golem_mod.classroom.notes import CONCLUSION
from golem_mod.classroom.team import Team
from golem_mod.lessons import Lesson, quiz
from golem_mod.message import Msg

FAIR_SHARE = 1 / 3  # of the teams


class Evidence(NamedTuple):
    kind: str  # question, job or bet
    right: bool  # at the first try
    right_since: bool
    belief: Msg | None = None  # behind a wrong first answer


class Misconception(NamedTuple):
    lesson: Lesson
    question: str
    choice: str
    holders: list[Team]
    asked: int


def evidence(team: Team, lesson: Lesson, idea: str) -> list[Evidence]:
    play, file = team.plays.get(lesson.name), lesson.file
    if not play:
        return []
    found = []
    for name, answers in play.answers.items():
        if name in file.questions and file.questions[name].idea == idea:
            is_known = answers.first in file.questions[name].wrong
            belief = lesson.text(f"question.{name}.belief.{answers.first}") if is_known else None
            found.append(
                Evidence("question", answers.first == quiz.RIGHT, quiz.is_passed(answers), belief)
            )
    if play.jobs.tries and file.job_idea == idea:
        found.append(Evidence("job", play.jobs.won_first, play.jobs.wins > 0))
    for bet in (run.bet for run in play.runs):
        if bet and bet.name in file.bets and file.bets[bet.name].idea == idea:
            found.append(Evidence("bet", bet.won, bet.won))
    return found


def grasp(found: list[Evidence]) -> str:
    """Questions decide. A job or a bet can go well by luck, and some are meant to go badly."""
    questions = [each for each in found if each.kind == "question"]
    if not found:
        return "unseen"
    if not questions:
        return "seen" if any(each.right_since for each in found) else "begun"
    if all(each.right for each in questions):
        return "got-it"
    return "got-there" if all(each.right_since for each in questions) else "not-yet"


def begun(teams: Sequence[Team]) -> list[Lesson]:
    """The course as far as any team has gone."""
    tried = (each for each in lessons.every() if any(team.has_tried(each) for team in teams))
    return lessons.every()[: max((lesson.number for lesson in tried), default=1)]


def conclusions(teams: Sequence[Team], lesson: Lesson) -> dict[Team, str]:
    return {team: text for team in teams if (text := team.text(lesson, CONCLUSION).strip())}


def topic(teams: Sequence[Team]) -> Lesson:
    """The lesson to talk about: the one that most teams are on, if they have reached its puzzles.

    Until then it is the one before, which quick teams have only just left.
    """
    crowd, course = Counter(team.lesson for team in teams), lessons.every()
    busiest = max(course, key=lambda lesson: crowd[lesson])
    plays = [team.plays[busiest.name] for team in teams if busiest.name in team.plays]
    has_answers = sum(bool(play.answers) for play in plays) >= FAIR_SHARE * len(teams)
    is_polled = any(key.startswith(f"{busiest.name}.") for team in teams for key in team.polled)
    return busiest if has_answers or is_polled else course[max(0, busiest.number - 2)]


def misconceptions(teams: Sequence[Team]) -> list[Misconception]:
    """Those of the lesson to talk about come first, and then those of its neighbours.

    A team's belief is its first answer, until it answers that question for the teacher.
    """
    found = []
    for lesson in lessons.every():
        for name, question in lesson.file.questions.items():
            beliefs = {team: belief for team in teams if (belief := _belief(team, lesson, name))}
            for choice in question.wrong:
                if holders := [team for team in beliefs if beliefs[team] == choice]:
                    found.append(Misconception(lesson, name, choice, holders, len(beliefs)))
    now = topic(teams).number
    return sorted(found, key=lambda each: (abs(each.lesson.number - now), -len(each.holders)))


def _belief(team: Team, lesson: Lesson, question: str) -> str | None:
    play = team.plays.get(lesson.name)
    answers = play.answers.get(question) if play else None
    return team.polled.get(f"{lesson.name}.{question}") or (answers.first if answers else None)
