"""What format 2 holds. A new field needs a default, and any other change needs a new format."""

from typing import Any

from msgspec import Struct

from golem_mod.tables.summary import Table

Trail = tuple[tuple[int, float, tuple[float, ...]], ...]  # step, loss and the first two weights
Item = tuple[str | float, ...]


class SavedPool(Struct):
    labels: tuple[str, ...] = ()
    shared: list[tuple[int, Item]] = []  # with the team that made each


class SavedClass(Struct):
    name: str = ""
    paused: bool = False
    auto_locked: bool = False
    joining: bool = True
    lesson: str = ""  # where a new team starts
    table: Table | None = None  # that the teacher has handed out
    pools: dict[str, SavedPool] = {}  # by lesson


class SavedPupil(Struct):
    name: str
    team: int
    secret: tuple[str, ...] = ()
    login: str = ""
    language: str = ""
    devices: dict[str, float] = {}
    old_device: str = ""
    earlier_stars: dict[str, int] = {}
    stars_found: dict[str, int] = {}


class SavedTeam(Struct):
    code: str = ""
    lesson: str = ""
    station: int = 0
    seed: int = 0
    language: str = ""
    screens: dict[str, float] = {}
    old_screens: list[str] = []
    former: list[str] = []
    polled: dict[str, str] = {}
    solved: list[str] = []


class SavedPlay(Struct):
    state: Any  # the lesson's own State
    method: str
    rate: float
    start: tuple[float, ...]
    weights: tuple[float, ...]
    trail: Trail
    outcome: str = ""
    running: bool = False
    deeds: frozenset[str] = frozenset()
    stars: int = 0
    turns: int = 0
    bet: tuple[str, str, str] | None = None
    answers: dict[str, tuple[str, str, int, int, int]] = {}
    picks: tuple[int, ...] = ()
    jobs: tuple[int, int, bool] = (0, 0, False)


class SavedRun(Struct):
    method: str
    rate: float
    trail: Trail
    outcome: str
    state: Any = None
    start: tuple[float, ...] = ()
    weights: tuple[float, ...] = ()
    bet: tuple[str, str, str] | None = None
    labels: tuple[str, ...] = ()  # all that format 1 kept of a run's data
