"""A class: its pupils, who sits where, and how a device proves whose it is."""

import hashlib
import re
import secrets
import unicodedata
from dataclasses import dataclass

from golem_mod.classroom.station import Put, Station, versions
from golem_mod.classroom.store import Saved
from golem_mod.errors import GolemError
from golem_mod.lessons.book import common

MOST_PUPILS = 500
MOST_SCREENS = 8  # at a station, after which the oldest is unpaired
CODE_LETTERS = "BCDFGHJKLMNPQRSTVWXZ"  # no vowels, so no words
_NICKNAME = re.compile(r"\w[\w .'-]{0,14}")


@dataclass(eq=False)
class Pupil:
    name: str
    seat: int
    device: str = ""  # the hash of a browser's token
    login: str = ""  # a Minecraft player's name


@dataclass
class Roll:
    """What is saved of a class, besides its stations."""

    name: str
    pupils: list[Pupil]
    paused: bool = False
    auto_locked: bool = False


class Group:
    def __init__(self, id: int, roll: Roll, count: int, saved: Saved, put: Put) -> None:
        self.id, self.roll, self._put = id, roll, put
        self.stations = [Station(n, f"work/{id}/{n}", saved, put) for n in range(1, count + 1)]
        self._index()

    def save(self) -> None:
        self._index()
        self._put(f"class/{self.id}", self.roll)

    def station_of(self, pupil: Pupil) -> Station:
        """With fewer stations than last time, seats wrap round. They are not forgotten."""
        return self.stations[(pupil.seat - 1) % len(self.stations)]

    def team(self, station: Station) -> list[Pupil]:
        return self._teams.get(station.number, [])

    def pupil(self, name: str) -> Pupil | None:
        return self._by_name.get(name.casefold())

    def owner(self, token: str) -> Pupil | None:
        return self._by_device.get(_hash(token))

    def paired(self, token: str) -> Station | None:
        screen = _hash(token)
        return next((each for each in self.stations if screen in each.desk.screens), None)

    def with_code(self, code: str) -> Station:
        for station in self.stations:
            if station.desk.code and station.desk.code == code.strip().upper():
                return station
        raise GolemError(common().words["bad-code"])

    def join(self, nickname: str, friend: Station | None = None) -> str:
        """Enrol a browser's pupil, and return the token that their device keeps."""
        token = secrets.token_urlsafe()
        self._add(Pupil(self._free_nickname(nickname), 0, device=_hash(token)), friend)
        return token

    def enrol(self, login: str) -> None:
        """A Minecraft name is no way into the station of a browser's pupil of the same name."""
        if login not in self.by_login and len(self.roll.pupils) < MOST_PUPILS:
            names = (login, *(f"{login} {n}" for n in range(2, MOST_PUPILS + 2)))
            self._add(Pupil(next(n for n in names if not self.pupil(n)), 0, login=login), None)

    def pair(self, station: Station) -> str:
        token = secrets.token_urlsafe()
        station.desk.screens = [*station.desk.screens, _hash(token)][-MOST_SCREENS:]
        station.save_desk()
        return token

    def move(self, pupil: Pupil, station: Station) -> None:
        if station is not self.station_of(pupil):
            self._new_code(self.station_of(pupil))
        self._seat(pupil, station)

    def rename(self, pupil: Pupil, nickname: str) -> None:
        pupil.name = self._free_nickname(nickname, pupil)
        self.save()

    def remove(self, pupil: Pupil) -> None:
        self.roll.pupils.remove(pupil)
        self._new_code(self.station_of(pupil))
        self.save()

    def _add(self, pupil: Pupil, friend: Station | None) -> None:
        if len(self.roll.pupils) >= MOST_PUPILS:
            raise GolemError(common().words["class-full"])
        self.roll.pupils.append(pupil)
        emptiest = min(self.stations, key=lambda each: (len(self.team(each)), each.used))
        self._seat(pupil, friend or emptiest)

    def _seat(self, pupil: Pupil, station: Station) -> None:
        pupil.seat = station.number
        self.save()

    def _new_code(self, station: Station) -> None:
        """Whoever has left the team knew the old one."""
        taken = {each.desk.code for each in self.stations}
        while station.desk.code in taken:
            station.desk.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(5))
        station.desk.screens = []
        station.save_desk()

    def _free_nickname(self, typed: str, owner: Pupil | None = None) -> str:
        name = " ".join(unicodedata.normalize("NFKC", typed[:100]).split())
        # Many scripts write their vowels as marks, which \w leaves out.
        if not _NICKNAME.fullmatch("".join("a" if _is_mark(c) else c for c in name)):
            raise GolemError(common().words["bad-nickname"])
        if self.pupil(name) not in (None, owner):
            raise GolemError(common().words["taken-nickname"])
        return name

    def _index(self) -> None:
        pupils = self.roll.pupils
        self.version = next(versions)
        self.by_login = {pupil.login: pupil for pupil in pupils if pupil.login}
        self._by_name = {pupil.name.casefold(): pupil for pupil in pupils}
        self._by_device = {pupil.device: pupil for pupil in pupils}
        self._teams: dict[int, list[Pupil]] = {}
        for pupil in pupils:
            station = self.station_of(pupil)
            self._teams.setdefault(station.number, []).append(pupil)
            if not station.desk.code:
                self._new_code(station)


def _hash(token: str) -> str:
    return hashlib.sha256(token.encode(errors="replace")).hexdigest()


def _is_mark(letter: str) -> bool:
    return unicodedata.category(letter).startswith("M")


def rolls(saved: Saved) -> dict[int, Roll]:
    found = {
        int(key.removeprefix("class/")): roll for key, roll in saved.find("class/*", Roll).items()
    }
    return dict(sorted(found.items()))


def read_only(saved: Saved, id: int, roll: Roll) -> Group:
    """A class with every station that it has ever used."""
    numbers = [int(key.split("/")[2]) for key in saved.find(f"work/{id}/*", object)]
    return Group(id, roll, max(numbers, default=1), saved, put=lambda key, value: None)
