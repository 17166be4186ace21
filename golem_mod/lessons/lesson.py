"""A lesson's own rules, with what all lessons share around them: bets, questions and stars."""

from dataclasses import replace
from functools import cache
from importlib import import_module
from types import ModuleType
from typing import Any, cast

from golem_mod.learning.model import Model
from golem_mod.learning.training import begin
from golem_mod.lessons import checks, files, quest, quiz, record
from golem_mod.lessons.play import Bet, Play, Puzzle
from golem_mod.lessons.quest import OWN_WORDS, Goal
from golem_mod.lessons.rules import Action, Maths, Questions, Rules, Values, is_news
from golem_mod.message import Msg
from golem_mod.words.english import folder_of, worlds

CHOICES = ("choice-1", "choice-2", "choice-3")
MOMENT = 0.1  # seconds
_import = cache(import_module)


class Lesson:
    def __init__(self, name: str) -> None:
        self.name, self.folder = name, folder_of(name)
        self.number = files.course().lessons.index(name) + 1
        self.file = files.read(f"{self.folder}/lesson.toml", files.LessonFile)
        self.rules = cast(Rules, self.module("rules"))
        self.maths = cast(Maths, self.module("maths"))
        self.variants = cast(Questions, self.module("questions")).VARIANTS
        self.levers = files.course().levers | self.file.levers
        self.icons = files.course().icons | self.file.icons
        self.goals = quest.goals_of(self.file)
        self.title = self.text("title")
        checks.check(name, self.file, self.rules, self.variants, self.start(seed=0))

    def module(self, name: str) -> ModuleType:
        return _import(f"golem_mod.worlds.{self.folder}.{name}")

    def has(self, file: str) -> bool:
        return worlds().joinpath(self.folder).joinpath(file).is_file()

    def text(self, name: str, /, **values: object) -> Msg:
        return Msg(f"{self.name}.{name}", **values)

    def start(self, seed: int, keeping: Play[Any] | None = None) -> Play[Any]:
        """With `keeping`, the pupils' own data carries over from that play."""
        kept = {name: getattr(keeping.state, name) for name in self.file.kept} if keeping else {}
        state = self.rules.State(**kept)
        return Play(state, begin(self.rules.model(state)), seed)

    def has_own_data(self, play: Play[Any]) -> bool:
        blank = self.rules.State()
        return any(getattr(play.state, name) != getattr(blank, name) for name in self.file.kept)

    def model(self, play: Play[Any]) -> Model:
        return self.rules.model(play.state)

    def goal(self, play: Play[Any]) -> Goal:
        return self.goals[quest.place(self.goals, play)]

    def open_bet(self, play: Play[Any]) -> list[str]:
        """The choices of the bet that is waiting to be made, in this team's order."""
        goal = self.goal(play)
        if goal.kind != "bet" or play.bet or play.busy or self.rules.ask(play, goal.name) != "bet":
            return []
        return play.shuffled(goal.name, self.file.bets[goal.name].choices)

    def variant(self, play: Play[Any], puzzle: Puzzle) -> Values:
        """Its numbers are never the same as last time's, if the question has others."""
        make, values = self.variants[puzzle.name], None
        dice = play.dice("variant", puzzle.name)
        for _ in range(puzzle.variant + 1):
            fresh = (make(dice) for _ in range(20))
            values = next((each for each in fresh if each != values), values)
        return values or {}

    def act(self, play: Play[Any], action: Action) -> Play[Any]:
        """An impatient flip ends the golem's job at once, with the same result."""
        if is_news(action) and self.rules.act(play, action).state == play.state:
            return play  # it knew that already, so nothing is interrupted
        while play.moving:
            play = self.beat(play)
        calm = replace(play, said=None, job=None, settled=None)
        if action in CHOICES:
            after = self._choose(calm, CHOICES.index(action))
        elif action == "next":
            after = self._next_question(calm)
        elif action == "told":
            after = self._told(calm)
        else:
            after = self._by_rules(replace(calm, puzzle=None), action)
        return self._settle(play, after)

    def beat(self, play: Play[Any]) -> Play[Any]:
        if not (play.job and play.moving):
            return self._settle(play, self.rules.beat(replace(play, said=None, job=None)))
        job = replace(play.job, at=play.job.at + 1)
        after = replace(play, job=job)
        if not (job.over and job.then):
            return after
        return self._settle(play, self._unearned(after, job.then(after)))

    def rest(self, play: Play[Any]) -> Play[Any]:
        """The job is finished and the run is paused, as when a team leaves the lesson."""
        if not (play.busy or play.job or play.settled):
            return play
        while play.moving:
            play = self.beat(play)
        return replace(play.paused(), job=None, settled=None)

    def seconds(self, play: Play[Any]) -> float:
        """Until the next beat."""
        return MOMENT if play.moving else self.file.beat

    def is_borrowed(self, play: Play[Any]) -> bool:
        """Whether a program has set the weights, while the quest has deeds to be done with them."""
        return play.training.method == "program" and self.goal(play).kind in ("deed", "bet")

    def _by_rules(self, play: Play[Any], action: Action) -> Play[Any]:
        """A hand or a run that takes over from a program gets no head start from it."""
        after = self.rules.act(play, action)
        if self.is_borrowed(play) and after.training.method != "program":
            return self.rules.act(replace(self.rules.act(play, "reset"), said=None), action)
        return self._unearned(play, after)

    def _unearned(self, before: Play[Any], after: Play[Any]) -> Play[Any]:
        """The golem does its job with a program's weights too, but that is no deed, and no win."""
        if (after.deeds, after.jobs) == (before.deeds, before.jobs):
            return after
        unearned = replace(after, deeds=before.deeds, jobs=before.jobs)
        return unearned if self.is_borrowed(unearned) else after

    def _settle(self, before: Play[Any], after: Play[Any]) -> Play[Any]:
        if after.bet and self.rules.ask(after, after.bet.name) != "bet":
            after = replace(after, bet=None)  # it was about another run
        return quest.award(self.goals, record.keep(before, after, self.maths.winner))

    def _choose(self, play: Play[Any], place: int) -> Play[Any]:
        if play.puzzle and not play.puzzle.choice:
            return quiz.answer(play, play.puzzle, place)
        choices = self.open_bet(play)
        if place >= len(choices):
            return play
        bet = Bet(self.goal(play).name, choices[place])
        start = self.rules.act(play, "reset")
        has_moved = start.training.weights != play.training.weights
        return replace(start, said=start.said if has_moved else None, bet=bet)

    def _told(self, play: Play[Any]) -> Play[Any]:
        is_time = self.goal(play).kind == OWN_WORDS
        return play.did(OWN_WORDS).say("explained", "happy") if is_time else play

    def _next_question(self, play: Play[Any]) -> Play[Any]:
        goal = self.goal(play)
        if self.is_borrowed(play):
            return self.rules.act(play, "reset")
        if goal.kind != "question":
            return replace(play, puzzle=None)
        return quiz.pose(play.paused(), goal.name, self.file.questions[goal.name].wrong)
