"""Reading saved data: MessagePack values by key, in SQLite."""

import sqlite3
from collections.abc import Callable
from contextlib import closing
from pathlib import Path
from typing import TypeVar

from msgspec import DecodeError, msgpack

from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.saving import format1

T = TypeVar("T")
Row = tuple[str, bytes]

FORMAT = 2
FILE = "golem.db"


class Archive:
    """Reads what is on the disk without touching it, also while a game is running."""

    def __init__(self, folder: Path, tell: Callable[[Msg], None]) -> None:
        self.path, self._tell = folder / FILE, tell
        self._upgraded: sqlite3.Connection | None = None

    def check(self) -> int:
        """The file's format. An older one is read through an upgraded copy in memory."""
        try:
            with closing(self._read_only()) as database:
                [version] = database.execute("PRAGMA user_version").fetchone()
                [health] = database.execute("PRAGMA quick_check").fetchone()
        except sqlite3.DatabaseError as error:
            raise self._unreadable(error) from error
        if version > FORMAT:
            raise GolemError("saving.newer", file=str(self.path))
        if not version:
            raise GolemError("saving.not-ours", file=str(self.path))
        if health != "ok":
            raise GolemError("saving.damaged", file=str(self.path), why=health.splitlines()[-1])
        return int(version)

    def open(self) -> "Archive":
        if self.check() < FORMAT:
            self._upgraded = sqlite3.connect(":memory:")
            with closing(self._read_only()) as database:
                database.backup(self._upgraded)
            self._upgrade(self._upgraded)
        return self

    def get(self, key: str, shape: type[T]) -> T | None:
        return self.find(key, shape).get(key)

    def find(self, pattern: str, shape: type[T]) -> dict[str, T]:
        """The values whose keys match a pattern, in which * stands for anything."""
        found, decoder = {}, msgpack.Decoder(shape)
        for key, value in self._rows(pattern):
            try:
                found[key] = decoder.decode(value)
            except (DecodeError, UnicodeError, TypeError):
                self.set_aside(key)
        return found

    def keys(self, pattern: str) -> list[str]:
        return [key for key, _ in self._rows(pattern, "key, NULL")]

    def set_aside(self, key: str) -> None:
        """One damaged entry must not keep everybody else from their work."""
        self._tell_of_damage(key)

    def put(self, key: str, value: object) -> None:
        """Whatever is tidied up while reading an archive is not kept."""

    def _upgrade(self, database: sqlite3.Connection) -> None:
        with database:
            damaged = format1.upgrade(database)
            database.execute(f"PRAGMA user_version = {FORMAT}")
        for key in damaged:
            self._tell_of_damage(key)

    def _tell_of_damage(self, key: str) -> None:
        self._tell(Msg("saving.set-aside", entry=key, file=str(self.path)))

    def _rows(self, pattern: str, columns: str = "key, value") -> list[Row]:
        try:
            if self._upgraded:
                return select(self._upgraded, pattern, columns)
            with closing(self._read_only()) as database:
                return select(database, pattern, columns)
        except sqlite3.DatabaseError as error:
            raise self._unreadable(error) from error

    def _read_only(self) -> sqlite3.Connection:
        return sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)

    def _unreadable(self, why: Exception) -> GolemError:
        is_locked_out = isinstance(why, sqlite3.OperationalError)
        key = "saving.unwritable" if is_locked_out else "saving.damaged"
        return GolemError(key, file=str(self.path), why=str(why))


def select(database: sqlite3.Connection, pattern: str, columns: str) -> list[Row]:
    return database.execute(f"SELECT {columns} FROM saved WHERE key GLOB ?", [pattern]).fetchall()
