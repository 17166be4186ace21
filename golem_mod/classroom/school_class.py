"""A class: its pupils, its teams and the teacher's switches."""

import secrets
from collections.abc import Iterable
from typing import TypeVar

from golem_mod.classroom import names
from golem_mod.classroom.pupil import Pupil, new_secret
from golem_mod.classroom.team import Team, versions
from golem_mod.errors import GolemError
from golem_mod.lessons import Lesson
from golem_mod.message import Msg
from golem_mod.saving.archive import Archive
from golem_mod.saving.shapes import SavedClass, SavedPool, SavedPupil, SavedTeam

T = TypeVar("T")

HOME = 0  # the class that one station's work is kept in
MOST_PUPILS = 500
CODE_LETTERS, CODE_LENGTH = "BCDFGHJKLMNPQRSTVWXZ", 5  # no vowels, so no words
WORK = ("play", "run", "text")  # the kinds of entry that a team has besides its own


def title(id: int, name: str) -> str | Msg:
    return name or (Msg("teacher.home") if id == HOME else Msg("teacher.class", number=id))


def saved_classes(archive: Archive) -> dict[int, str]:
    """Each class's name. One whose own entry is damaged is still found by its teams."""
    found = {int(key.split("/")[1]): "" for key in archive.keys("team/*")}
    for key, saved in archive.find("class/*", SavedClass).items():
        found[int(key.split("/")[1])] = saved.name
    return dict(sorted(found.items()))


class SchoolClass:
    def __init__(self, archive: Archive, id: int) -> None:
        self.id, self._archive = id, archive
        saved = archive.get(f"class/{id}", SavedClass) or SavedClass()
        self.name, self.paused, self.auto_locked = saved.name, saved.paused, saved.auto_locked
        self.joining = saved.joining  # whether a newcomer may add their own name
        self.first_lesson = saved.lesson
        self.table, self.pools = saved.table, saved.pools
        self.removed: set[str] = set()  # Minecraft names, which would otherwise join again at once
        self.teams: dict[int, Team] = {}
        self.pupils: dict[int, Pupil] = {}
        self._load()
        self._index()

    @property
    def title(self) -> str | Msg:
        return title(self.id, self.name)

    def save(self) -> None:
        self.version = next(versions)
        saved = SavedClass(
            self.name,
            self.paused,
            self.auto_locked,
            self.joining,
            self.first_lesson,
            self.table,
            self.pools,
        )
        self._archive.put(f"class/{self.id}", saved)

    def save_pupil(self, pupil: Pupil) -> None:
        self._archive.put(f"pupil/{self.id}/{pupil.id}", pupil.saved())

    def members(self, team: Team) -> list[Pupil]:
        return self._members.get(team, [])

    @property
    def register(self) -> list[Pupil]:
        """The pupils in the order of their names."""
        return sorted(self.pupils.values(), key=lambda pupil: pupil.name.casefold())

    @property
    def listed_teams(self) -> list[Team]:
        """In the order of the register, and then work that no pupil has now."""
        teams = dict.fromkeys(pupil.team for pupil in self.register)
        return [*teams, *(team for team in self.teams.values() if team not in teams)]

    def named(self, name: str) -> Pupil | None:
        return self._by_name.get(name)

    def like(self, name: str) -> Pupil | None:
        """The pupil whose name would be taken for this one."""
        return self._by_likeness.get(names.likeness(name))

    def logged_in_as(self, login: str) -> Pupil | None:
        return self._by_login.get(login)

    def with_code(self, code: str) -> Team | None:
        return next((t for t in self.teams.values() if t.code == code.strip().upper()), None)

    def pool(self, lesson: Lesson) -> SavedPool:
        return self.pools.get(lesson.name, SavedPool())

    def new_team(self) -> Team:
        id = _next_id(self.teams)
        team = self.teams[id] = Team(
            self._archive, self.id, id, SavedTeam(lesson=self.first_lesson)
        )
        self._new_code(team)
        return team

    def add(self, typed: str, team: Team | None = None) -> Pupil:
        return self._enrol(self._free_name(typed), team)

    def add_player(self, login: str) -> Pupil:
        """A Minecraft name is no way into the team of a pupil who merely has the same name."""
        numbered = (login, *(f"{login} {number}" for number in range(2, MOST_PUPILS + 2)))
        return self._enrol(next(each for each in numbered if not self.like(each)), login=login)

    def rename(self, pupil: Pupil, typed: str) -> None:
        pupil.name = self._free_name(typed, pupil)
        self._changed(pupil)

    def change_secret(self, pupil: Pupil) -> None:
        """Whoever knew the old one is signed out."""
        pupil.secret, pupil.devices, pupil.old_device = new_secret(), {}, ""
        self._changed(pupil)

    def move(self, pupil: Pupil, team: Team) -> None:
        if team is not pupil.team:
            old = pupil.team
            pupil.join(team)
            self._changed(pupil)
            self._left(old, pupil)

    def remove(self, pupil: Pupil) -> None:
        """Their team's work stays, so that a slip of the teacher's can be undone."""
        del self.pupils[pupil.id]
        self.removed.add(pupil.login)
        self._archive.put(f"pupil/{self.id}/{pupil.id}", None)
        self._index()
        self._left(pupil.team, pupil)

    def delete_team(self, team: Team) -> None:
        del self.teams[team.id]
        for kind in WORK:
            self._archive.put(f"{kind}/{self.id}/{team.id}/*", None)
        self._archive.put(f"team/{self.id}/{team.id}", None)
        for pool in self.pools.values():
            pool.shared = [(maker, item) for maker, item in pool.shared if maker != team.id]
        self.save()

    def _enrol(self, name: str, team: Team | None = None, login: str = "") -> Pupil:
        if len(self.pupils) >= MOST_PUPILS:
            raise GolemError("join.class-full")
        if self.id == HOME and not self.pupils:  # the family's golem, now on the network
            team = team or next((t for t in self.teams.values() if not t.former), None)
        pupil = Pupil(_next_id(self.pupils), name, team or self.new_team(), login=login)
        pupil.stars_found = pupil.team.all_stars
        self.pupils[pupil.id] = pupil
        self._changed(pupil)
        return pupil

    def _left(self, team: Team, pupil: Pupil) -> None:
        if not (self.members(team) or team.has_work):
            self.delete_team(team)
            return
        if team.has_work and pupil.name not in team.former:
            team.former = [*team.former, pupil.name]
        self._new_code(team)

    def _new_code(self, team: Team) -> None:
        """Whoever has left the team knew the old one."""
        taken = {each.code for each in self.teams.values()}  # its own among them
        while team.code in taken:
            team.code = "".join(secrets.choice(CODE_LETTERS) for _ in range(CODE_LENGTH))
        team.screens, team.old_screens = {}, []
        team.save()

    def _free_name(self, typed: str, owner: Pupil | None = None) -> str:
        name = names.tidy(typed)
        other = self.like(name)
        if other and other is not owner:
            raise GolemError("join.name-taken", name=other.name)
        return name

    def _changed(self, pupil: Pupil) -> None:
        self.save_pupil(pupil)
        self._index()

    def _index(self) -> None:
        pupils = self.pupils.values()
        self.version = next(versions)
        self._by_name = {pupil.name: pupil for pupil in pupils}
        self._by_likeness = {names.likeness(pupil.name): pupil for pupil in pupils}
        self._by_login = {pupil.login: pupil for pupil in pupils if pupil.login}
        self._members: dict[Team, list[Pupil]] = {}
        for pupil in pupils:
            self._members.setdefault(pupil.team, []).append(pupil)

    def _load(self) -> None:
        """A team whose own entry is damaged is still found by its pupils and its work."""
        archive = self._archive
        teams = _by_id(archive.find(f"team/{self.id}/*", SavedTeam))
        pupils = _by_id(archive.find(f"pupil/{self.id}/*", SavedPupil))
        work = [key for kind in WORK for key in archive.keys(f"{kind}/{self.id}/*")]
        working = {int(key.split("/")[2]) for key in work}
        for id in sorted({*teams, *working, *(pupil.team for pupil in pupils.values())}):
            self.teams[id] = Team(archive, self.id, id, teams.get(id) or SavedTeam(station=id))
            self.teams[id].load(archive)
        for team in self.teams.values():
            if not team.code:
                self._new_code(team)
        for id, saved in pupils.items():
            pupil = self.pupils[id] = Pupil(
                id,
                saved.name,
                self.teams[saved.team],
                saved.secret or new_secret(),
                saved.login,
                saved.language,
                saved.devices,
                saved.old_device,
                saved.earlier_stars,
                saved.stars_found,
            )
            if not saved.secret:
                self.save_pupil(pupil)


def _by_id(found: dict[str, T]) -> dict[int, T]:
    return dict(sorted((int(key.split("/")[-1]), value) for key, value in found.items()))


def _next_id(taken: Iterable[int]) -> int:
    """With a gap, or a stale page could take it for the last one, which may have been deleted."""
    return max(taken, default=0) + 1 + secrets.randbelow(10**6)
