"""The rules of play. Levers, panels, programs and the teacher all act through here."""

import time
from dataclasses import replace

from golem_mod import lessons
from golem_mod.classroom.group import Group, Pupil, Roll, rolls
from golem_mod.classroom.station import Station
from golem_mod.classroom.store import Store
from golem_mod.errors import GolemError
from golem_mod.gradient import Weights
from golem_mod.lessons import AnyLesson
from golem_mod.lessons.book import common
from golem_mod.lessons.lesson import Facts
from golem_mod.lessons.line import Table
from golem_mod.scenes.console import levers

HOME = 0  # the class that one station's work is kept in
MOST_STATIONS = 400
MOST_CLASSES = 200
STUCK_AFTER = 180  # seconds on one step of the quest


class Room:
    def __init__(self, store: Store, stations: int, lan: bool, in_browser: bool) -> None:
        self.store, self._count = store, stations
        self.is_class = stations > 1 or lan
        self.in_browser = in_browser  # players are in Craft Lab, under their nicknames
        self.has_levers = True
        self.connected = False
        self.online: set[int] = set()  # the stations that have a player in the world
        self.rolls = rolls(store)
        self.open_class(HOME if stations == 1 else store.get("current", int) or 1)

    @property
    def paused(self) -> bool:
        return self.is_class and self.group.roll.paused

    @property
    def auto_locked(self) -> bool:
        return self.is_class and self.group.roll.auto_locked

    def player(self, name: str) -> Pupil | None:
        return self.group.pupil(name) if self.in_browser else self.group.by_login.get(name)

    def station_of_player(self, name: str) -> Station | None:
        if not self.is_class:
            return self.group.stations[0]
        pupil = self.player(name)
        return self.group.station_of(pupil) if pupil else None

    def facts(self, station: Station) -> Facts:
        facts = station.lesson.facts(station.state)
        return facts | {"auto": common().words["locked"]} if self.auto_locked else facts

    def is_busy(self, station: Station) -> bool:
        return bool(station.viewers or station.number in self.online)

    def is_stuck(self, station: Station) -> bool:
        waited = time.monotonic() - station.progress_at
        done = station.lesson.earned(station.state)
        return waited > STUCK_AFTER and self.is_busy(station) and not (done or self.paused)

    def can_show(self, lesson: AnyLesson) -> bool:
        return self.has_levers or not lesson.book.needs_levers

    # What pupils do

    def act(self, station: Station, action: str, who: str = "") -> None:
        lesson = station.lesson
        if action == "home":
            station.calls.add((who, action))
        if action not in levers(lesson):
            return
        station.flips += 1
        self.must_be_playing()
        if action == "auto" and self.auto_locked:
            raise GolemError(common().words["is-locked"])
        if action in ("auto", "step") and (need := lesson.lacks(station.state)):
            raise GolemError(need)
        if action in ("lesson+", "lesson-"):
            place = lessons.names().index(lesson.name) + (1 if action == "lesson+" else -1)
            self._go_to(station, lessons.load(lessons.names()[place % len(lessons.names())]))
            return
        station.change(lesson.act(station.state, action))
        station.calls.add((who, action))  # the scene knows whether this lever leads anywhere
        if station.state.running and action in ("auto", "trial"):
            station.next_beat = 0

    def show(self, station: Station, weights: Weights, first: bool) -> None:
        self.must_be_playing()
        state = replace(station.state, how="hand") if first else station.state
        station.change(station.lesson.show(state, weights))

    def use_table(self, station: Station, table: Table | None) -> None:
        self._go_to(station, lessons.load("two-knobs"))
        station.change(station.lesson.use_table(station.state, table))

    def write(self, station: Station, name: str, fields: dict[str, str]) -> None:
        lesson = lessons.load(name)
        station.change(lesson.submit(station.state_of(lesson), fields), lesson)

    def beat(self, now: float) -> None:
        for station in () if self.paused else self.group.stations:
            if station.state.running and now >= station.next_beat:
                station.next_beat = now + station.lesson.beat_seconds - 0.025  # half a tick early
                station.change(station.lesson.beat(station.state))

    def must_be_playing(self) -> None:
        if self.paused:
            raise GolemError(common().words["is-paused"])

    def _go_to(self, station: Station, lesson: AnyLesson) -> None:
        if not self.can_show(lesson):
            raise GolemError(common().words["cannot-show"])
        if station.state.running and lesson is not station.lesson:
            station.change(replace(station.state, running=False))
        station.go_to(lesson)

    # What the teacher does

    def pause(self, paused: bool) -> None:
        self.group.roll.paused = paused
        self.group.save()
        for station in self.group.stations:
            station.progress_at = time.monotonic()

    def lock_auto(self, locked: bool) -> None:
        self.group.roll.auto_locked = locked
        self.group.save()
        for station in self.group.stations:
            if locked and station.state.running and station.state.how == "gradient":
                station.change(replace(station.state, running=False))

    def gather(self) -> None:
        for station in self.group.stations:
            station.calls = {("", "home")}

    def set_lesson(self, name: str) -> None:
        for station in self.group.stations:
            self._go_to(station, lessons.load(name))

    def hand_out(self, table: Table | None) -> None:
        for station in self.group.stations:
            self.use_table(station, table)

    def restart(self, station: Station) -> None:
        """The present lesson starts afresh. What the pupils wrote stays."""
        station.change(replace(station.lesson.start(), notes=station.state.notes))
        station.calls = {("", "home")}

    def new_class(self, name: str) -> None:
        name = " ".join(name.split())
        if not 0 < len(name) <= 40 or not name.isprintable():
            raise GolemError("Give the class a name of 1 to 40 letters.")
        if any(roll.name.casefold() == name.casefold() for roll in self.rolls.values()):
            raise GolemError(
                f"There is already a class called {name}. Open it, or pick another name."
            )
        if len(self.rolls) >= MOST_CLASSES:
            raise GolemError(f"There are already {MOST_CLASSES} classes. Delete one first.")
        id = max(self.rolls) + 1
        self.rolls[id] = Roll(name, [])
        self.open_class(id)

    def open_class(self, id: int) -> None:
        """Its work is read from the disk, so flush the store first."""
        roll = self.rolls.setdefault(id, Roll("Home" if id == HOME else f"Class {id}", []))
        self.group = Group(id, roll, self._count, self.store, self.store.put)
        self.group.save()
        if id != HOME:
            self.store.put("current", id)

    def delete_class(self, id: int) -> None:
        if id == self.group.id:
            raise GolemError("That class is open. Open or start another one first.")
        del self.rolls[id]
        self.store.delete(f"class/{id}")
        self.store.delete(f"work/{id}/*")
