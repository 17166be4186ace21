"""A team's work: its golem, its play of each lesson, and what it has written."""

import secrets
from dataclasses import replace
from itertools import count
from typing import Any, NamedTuple

from msgspec import ValidationError

from golem_mod import lessons
from golem_mod.lessons import Lesson
from golem_mod.lessons.play import Play
from golem_mod.message import Msg
from golem_mod.saving import plays
from golem_mod.saving.archive import Archive
from golem_mod.saving.shapes import SavedPlay, SavedRun, SavedTeam

versions = count(1)


class Notice(NamedTuple):
    """Words that are no part of the lesson, and cover the golem's answer for a while."""

    says: Msg
    until: float


class Team:
    def __init__(self, archive: Archive | None, class_id: int, id: int, saved: SavedTeam) -> None:
        """One with no archive stands in at a station where nobody sits."""
        self.id, self._archive, self._place = id, archive, f"{class_id}/{id}"
        self.code = saved.code  # lets a friend, a second screen or a program in
        self.seed = saved.seed or secrets.randbits(32)
        self.language, self.last_station = saved.language, saved.station
        self.screens = saved.screens  # paired by the code: a token's hash, and when it was used
        self.old_screens = saved.old_screens
        self.former = saved.former  # the names of pupils who have left it
        self.polled = saved.polled  # its latest answer to each question that the teacher has put
        self.solved = saved.solved  # the challenges of the Code tab, as lesson/name
        names = lessons.names()
        self.lesson = lessons.load(saved.lesson if saved.lesson in names else names[0])
        self.plays: dict[str, Play[Any]] = {}
        self.texts: dict[tuple[str, str], str] = {}  # by lesson and name
        self.version = next(versions)  # new after every change, so that views know when to redraw
        self.saved_version = self.version  # the same, but for the moments of a job
        self.waited = 0.0  # seconds of play on this step of the quest
        self.notice: Notice | None = None

    @property
    def play(self) -> Play[Any]:
        return self.plays.get(self.lesson.name) or self.play_of(self.lesson)

    def play_of(self, lesson: Lesson) -> Play[Any]:
        if lesson.name not in self.plays:
            self.plays[lesson.name] = lesson.start(self.seed)
        return self.plays[lesson.name]

    def stars(self, lesson: Lesson) -> int:
        return self.plays[lesson.name].stars if lesson.name in self.plays else 0

    @property
    def all_stars(self) -> dict[str, int]:
        return {name: play.stars for name, play in self.plays.items() if play.stars}

    @property
    def earned(self) -> tuple[Lesson, ...]:
        """The lessons whose part the golem wears."""
        earned = [lessons.load(name) for name in self.all_stars]
        return tuple(sorted(earned, key=lambda lesson: lesson.number))

    def has_tried(self, lesson: Lesson) -> bool:
        play = self.plays.get(lesson.name)
        if play and (play.deeds or play.stars or play.turns or play.runs or play.training.step):
            return True
        has_data = play is not None and lesson.has_own_data(play)
        return has_data or any(name == lesson.name for name, _ in self.texts)

    @property
    def has_work(self) -> bool:
        return bool(self.texts) or any(self.has_tried(lessons.load(name)) for name in self.plays)

    def change(self, play: Play[Any], lesson: Lesson | None = None) -> None:
        """Take a new play of the present lesson, or of another."""
        lesson = lesson or self.lesson
        before = self.play_of(lesson)
        if play is before:
            return
        self.plays[lesson.name], self.version = play, next(versions)
        is_same_job = play.job and before.job and play.job.moments is before.job.moments
        if is_same_job and play.moving:  # so only the golem's place has changed
            return
        if lesson.goal(play) != lesson.goal(before):
            self.waited = 0
        self._put(f"play/{self._place}/{lesson.name}", plays.save_play(play))
        if play.runs is not before.runs:
            self._save_runs(lesson, before, play)

    def go_to(self, lesson: Lesson) -> None:
        if lesson is not self.lesson:
            self.change(self.lesson.rest(self.play))
            self.lesson, self.waited = lesson, 0
            self.save()

    def notify(self, notice: Notice | None) -> None:
        if notice != self.notice:
            self.notice, self.version = notice, next(versions)

    def write(self, lesson: Lesson, name: str, text: str) -> None:
        self.texts[lesson.name, name], self.version = text, next(versions)
        self._put(f"text/{self._place}/{lesson.name}/{name}", text)

    def erase(self, lesson: Lesson, name: str) -> None:
        self.texts.pop((lesson.name, name), None)
        self.version = next(versions)
        self._put(f"text/{self._place}/{lesson.name}/{name}", None)

    def text(self, lesson: Lesson, name: str) -> str:
        return self.texts.get((lesson.name, name), "")

    def save(self) -> None:
        self.version = next(versions)
        saved = SavedTeam(
            code=self.code,
            lesson=self.lesson.name,
            station=self.last_station,
            seed=self.seed,
            language=self.language,
            screens=dict(self.screens),
            old_screens=self.old_screens,
            former=self.former,
            polled=self.polled,
            solved=self.solved,
        )
        self._put(f"team/{self._place}", saved)

    def load(self, archive: Archive) -> None:
        """Work in a lesson that has gone stays on the disk, for the day that it comes back."""
        for key, text in archive.find(f"text/{self._place}/*", str).items():
            *_, lesson_name, name = key.split("/")
            self.texts[lesson_name, name] = text
        for key, saved in archive.find(f"play/{self._place}/*", SavedPlay).items():
            if (name := key.split("/")[-1]) in lessons.names():
                try:
                    self.plays[name] = plays.load_play(lessons.load(name), saved, self.seed)
                except (ValidationError, LookupError):  # a state may name what the lesson lacks
                    archive.set_aside(key)
        found = archive.find(f"run/{self._place}/*", SavedRun)
        for key in sorted(found, key=lambda key: int(key.split("/")[-1])):
            *_, name, number = key.split("/")
            if name in lessons.names():
                try:
                    run = plays.load_run(lessons.load(name), int(number), found[key])
                except ValidationError:
                    archive.set_aside(key)
                    continue
                play = self.play_of(lessons.load(name))
                self.plays[name] = replace(play, runs=(*play.runs, run))

    def _save_runs(self, lesson: Lesson, before: Play[Any], after: Play[Any]) -> None:
        old, new = ({run.number: run for run in play.runs} for play in (before, after))
        for number in old.keys() ^ new.keys():
            saved = plays.save_run(new[number]) if number in new else None
            self._put(f"run/{self._place}/{lesson.name}/{number}", saved)

    def _put(self, key: str, value: object) -> None:
        self.saved_version = self.version
        if self._archive:
            self._archive.put(key, value)
