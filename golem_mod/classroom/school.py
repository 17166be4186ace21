"""Everything that one game keeps: its classes, and the one that is open."""

from golem_mod import words
from golem_mod.classroom import sharing
from golem_mod.classroom.poll import Poll
from golem_mod.classroom.school_class import HOME, WORK, SchoolClass, saved_classes
from golem_mod.classroom.seating import Seating, Station
from golem_mod.classroom.signing_in import Door
from golem_mod.classroom.team import Team
from golem_mod.errors import GolemError
from golem_mod.lessons import Lesson
from golem_mod.saving.shapes import SavedClass
from golem_mod.saving.store import Store

FULL_CLASS, MOST_STATIONS = 32, 400
MOST_CLASSES = 200
LONGEST_CLASS_NAME = 40


class School:
    def __init__(self, store: Store, stations: int, lan: bool, in_lab: bool) -> None:
        self.store = store
        self.is_class = stations > 1 or lan  # or else one child plays at home, with no signing in
        self.in_lab = in_lab  # players are in Craft Lab, under their own names
        self.has_levers = True
        self.connected = False
        self.poll: Poll | None = None
        self.shut_out: set[str] = set()  # Minecraft players who came while joining was closed
        self.classes = saved_classes(store)
        self.now = SchoolClass(store, HOME if stations == 1 else store.get("current", int) or 1)
        self.seating = Seating(stations, self.now)
        self._opened()

    @property
    def stations(self) -> list[Station]:
        return self.seating.stations

    @property
    def paused(self) -> bool:
        return self.is_class and self.now.paused

    @property
    def auto_locked(self) -> bool:
        return self.is_class and self.now.auto_locked

    @property
    def may_miss_home_game(self) -> bool:
        """An empty class is open, where somebody who has played at home expects their golem."""
        is_empty_class = self.now.id != HOME and not self.now.pupils
        return is_empty_class and bool(self.store.keys(f"play/{HOME}/*"))

    def can_show(self, lesson: Lesson) -> bool:
        return self.has_levers or not lesson.file.needs_levers

    def seat(self, team: Team) -> Station | None:
        """The station of a team that is here now, or None while it has to wait for one."""
        is_new = not self.seating.station_of(team)
        station = self.seating.seat(team)
        if station and is_new:
            self.inform(team)
        return station

    def inform(self, team: Team) -> None:
        sharing.inform(self.now, team, team.language or words.default().code)

    def speak(self, team: Team, language: str) -> None:
        """The language of the team's signs."""
        if language != team.language:
            team.language = language
            team.save()
            self.inform(team)

    def inform_everyone(self) -> None:
        for station in self.stations:
            self.inform(station.team)

    def open_class(self, id: int) -> None:
        """Its work is read from the disk, so flush the store first."""
        if id != self.now.id:
            self.now = SchoolClass(self.store, id)
            self.seating.open(self.now)
            self._opened()

    def new_class(self, typed: str) -> None:
        name = self._free_name(typed)
        if len(self.classes) >= MOST_CLASSES:
            raise GolemError("teacher.too-many-classes", most=MOST_CLASSES)
        # Never the number of a deleted class, whose pupils' devices may still be about.
        id = max(*self.classes, self.store.get("last-class", int) or 0) + 1
        self.store.put("last-class", id)
        self.open_class(id)
        self.rename_class(id, name)

    def rename_class(self, id: int, typed: str) -> None:
        name = self.classes[id] = self._free_name(typed, id)
        if id == self.now.id:
            self.now.name = name
            self.now.save()
        else:
            saved = self.store.get(f"class/{id}", SavedClass) or SavedClass()
            saved.name = name
            self.store.put(f"class/{id}", saved)

    def delete_class(self, id: int) -> None:
        if id == self.now.id:
            raise GolemError("teacher.class-is-open")
        del self.classes[id]
        kinds = ("pupil", "team", *WORK, "work")  # the last is format 1's, which may be set aside
        for pattern in (f"class/{id}", *(f"{kind}/{id}/*" for kind in kinds)):
            self.store.delete(pattern)
            self.store.delete(f"damaged/{pattern}")
        self.store.delete(f"damaged/class/{id}/*")

    def _opened(self) -> None:
        self.door, self.poll, self.shut_out = Door(self.now), None, set()
        self.classes.setdefault(self.now.id, self.now.name)
        self.now.save()
        if self.now.id != HOME:
            self.store.put("current", self.now.id)
        if not self.is_class:
            golem = next(iter(self.now.teams.values()), None) or self.now.new_team()
            self.seating.put(golem, self.stations[0])
        self.inform_everyone()

    def _free_name(self, typed: str, owner: int | None = None) -> str:
        name = " ".join(typed.split())
        if not 0 < len(name) <= LONGEST_CLASS_NAME or not name.isprintable():
            raise GolemError("teacher.bad-class-name", most=LONGEST_CLASS_NAME)
        others = (each.casefold() for id, each in self.classes.items() if id != owner)
        if name.casefold() in others:
            raise GolemError("teacher.class-name-taken", name=name)
        return name
