"""One golem's progress. Work belongs to the station, and so to whoever shares it."""

import time
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import count

from golem_mod import lessons
from golem_mod.classroom.store import Saved
from golem_mod.lessons import AnyLesson
from golem_mod.lessons.state import State

Put = Callable[[str, object], None]

versions = count(1)


@dataclass
class Desk:
    """What is saved of a station, besides each lesson's state."""

    lesson: str
    code: str = ""  # lets a friend, a second screen or a program in
    screens: list[str] = field(default_factory=list)  # hashes of the paired screens' tokens


class Station:
    def __init__(self, number: int, key: str, saved: Saved, put: Put) -> None:
        self.number, self._key, self._put = number, key, put
        self.desk = saved.get(key, Desk) or Desk(lessons.names()[0])
        self.states: dict[str, State] = {}
        for name in lessons.names():
            if state := saved.get(f"{key}/{name}", lessons.load(name).state_type):
                self.states[name] = state
        self.lesson = lessons.load(self.desk.lesson)
        self.state = self.state_of(self.lesson)
        self.version = next(versions)  # new after every change, so that views know when to redraw
        self.calls: set[tuple[str, str]] = set()  # who to bring ("" is the team), and where
        self.flips = 0  # since the game started
        self.viewers = 0  # open panels
        self.next_beat = 0.0
        self.progress_at = time.monotonic()

    def state_of(self, lesson: AnyLesson) -> State:
        return self.states.get(lesson.name) or lesson.start()

    @property
    def earned(self) -> list[AnyLesson]:
        every = map(lessons.load, lessons.names())
        return [
            each for each in every if (state := self.states.get(each.name)) and each.earned(state)
        ]

    @property
    def used(self) -> bool:
        return any(state.deeds or state.notes for state in self.states.values())

    def change(self, state: State, lesson: AnyLesson | None = None) -> None:
        """Take a new state for the present lesson, or for another."""
        lesson = lesson or self.lesson
        if lesson is self.lesson:
            if lesson.stage(state) != lesson.stage(self.state):
                self.progress_at = time.monotonic()
            self.state = state
        self.states[lesson.name], self.version = state, next(versions)
        self._put(f"{self._key}/{lesson.name}", state)

    def go_to(self, lesson: AnyLesson) -> None:
        if lesson is not self.lesson:
            self.lesson, self.state, self.desk.lesson = lesson, self.state_of(lesson), lesson.name
            self.progress_at = time.monotonic()
            self.save_desk()

    def save_desk(self) -> None:
        self.version = next(versions)
        self._put(self._key, self.desk)
