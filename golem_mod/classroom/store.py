"""Saved data: MessagePack values by key, in SQLite. docs/architecture.md lists the keys."""

import asyncio
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path
from typing import TypeVar

from filelock import FileLock, Timeout
from msgspec import DecodeError, msgpack

from golem_mod.errors import GolemError

T = TypeVar("T")

FORMAT = 1
FILE = "golem.db"
BATCH_SECONDS = 0.5
_CREATE = f"""
    BEGIN;
    CREATE TABLE IF NOT EXISTS saved (key TEXT PRIMARY KEY, value BLOB NOT NULL);
    PRAGMA user_version = {FORMAT};
    COMMIT;
"""


class Saved:
    """Reads what is on the disk, also while a game is running."""

    def __init__(self, folder: Path) -> None:
        self.path = folder / FILE

    def get(self, key: str, shape: type[T]) -> T | None:
        return self.find(key, shape).get(key)

    def find(self, pattern: str, shape: type[T]) -> dict[str, T]:
        """The values whose keys match a pattern, in which * stands for anything."""
        try:
            return {key: msgpack.decode(value, type=shape) for key, value in self._rows(pattern)}
        except (DecodeError, TypeError, sqlite3.DatabaseError) as error:
            raise self._unreadable(error) from error

    def _rows(self, pattern: str) -> list[tuple[str, bytes]]:
        with closing(self._read_only()) as database:
            return _select(database, pattern)

    def _read_only(self) -> sqlite3.Connection:
        return sqlite3.connect(f"{self.path.as_uri()}?mode=ro", uri=True)

    def check(self) -> None:
        """Read the whole file without touching it."""
        try:
            with closing(self._read_only()) as database:
                [version] = database.execute("PRAGMA user_version").fetchone()
                [health] = database.execute("PRAGMA quick_check").fetchone()
                tables = database.execute("SELECT name FROM sqlite_master").fetchall()
        except sqlite3.DatabaseError as error:
            raise self._unreadable(error) from error
        if version > FORMAT:
            raise GolemError(f"{self.path} was saved by a newer Training Golem. Update this one.")
        if health != "ok" or (tables and not version):
            raise self._unreadable("it fails SQLite's check" if version else "it is not ours")

    def _unreadable(self, why: object) -> GolemError:
        if isinstance(why, sqlite3.OperationalError):
            return self._unwritable(why)
        return GolemError(
            f"{self.path} is damaged ({why}), and has been left as it is. "
            "Put back a copy, or move it to another folder to start afresh."
        )

    def _unwritable(self, why: object) -> GolemError:
        return GolemError(
            f"Cannot save to {self.path} ({why}). "
            "Free some disk space, and check that you may write to that folder."
        )


class Store(Saved):
    """The one writer. Changes are batched to spare an SD card, and written by another thread."""

    def __init__(self, folder: Path, say: Callable[[str], None]) -> None:
        super().__init__(folder)
        self.trouble = ""
        self._say = say
        self._pending: dict[str, object] = {}  # None deletes whatever the key's pattern matches
        self._waiting: list[Callable[[], None]] = []
        self._urgent, self._flushing = asyncio.Event(), asyncio.Lock()
        self._thread = ThreadPoolExecutor(1)
        self._lock = FileLock(folder / "golem.lock")
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
            if self.path.exists():
                self.check()
            self._database = self._thread.submit(self._open).result()
        except Timeout as error:
            raise GolemError(
                f"Another golem is already running with the saved data in {folder}. "
                "Stop it first, or set GOLEM_HOME to another folder."
            ) from error
        except (OSError, sqlite3.Error) as error:
            raise self._unwritable(error) from error

    def put(self, key: str, value: object, then: Callable[[], None] | None = None) -> None:
        """Save soon. With `then`, save at once and call it when the value is on the disk."""
        self._pending.pop(key, None)
        self._pending[key] = value
        if then:
            self._waiting.append(then)
            self._urgent.set()

    def delete(self, pattern: str) -> None:
        self.put(pattern, None)

    async def keep_saving(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(BATCH_SECONDS):
                    await self._urgent.wait()
            await asyncio.shield(self.flush())

    async def flush(self) -> None:
        """A batch that fails is kept for the next try."""
        async with self._flushing:
            self._urgent.clear()
            batch, waiting = self._pending, self._waiting
            if not batch:
                return
            self._pending, self._waiting = {}, []
            rows = [(k, None if v is None else msgpack.encode(v)) for k, v in batch.items()]
            try:
                await asyncio.wrap_future(self._thread.submit(self._write, rows))
            except sqlite3.Error as error:
                older = {key: value for key, value in batch.items() if key not in self._pending}
                self._pending, self._waiting = older | self._pending, waiting + self._waiting
                if not self.trouble:
                    self.trouble = (
                        f"{self._unwritable(error)} Work is kept until you stop the game."
                    )
                    self._say(self.trouble)
                return
            if self.trouble:
                self.trouble = ""
                self._say("Saving works again.")
            for then in waiting:
                then()

    async def close(self) -> None:
        await self.flush()
        if self._pending:
            self._say("The latest work could not be saved. What was saved before is safe.")
        self._thread.submit(self._database.close).result()
        self._thread.shutdown()
        self._lock.release()

    def _open(self) -> sqlite3.Connection:
        database = sqlite3.connect(self.path)
        for pragma in ("journal_mode = WAL", "synchronous = FULL", "secure_delete = ON"):
            database.execute(f"PRAGMA {pragma}")
        if not database.execute("PRAGMA user_version").fetchone()[0]:
            database.executescript(_CREATE)
        return database

    def _rows(self, pattern: str) -> list[tuple[str, bytes]]:
        return self._thread.submit(_select, self._database, pattern).result()

    def _write(self, rows: list[tuple[str, bytes | None]]) -> None:
        with self._database as database:
            for key, value in rows:
                if value is None:
                    database.execute("DELETE FROM saved WHERE key GLOB ?", [key])
                else:
                    database.execute("REPLACE INTO saved VALUES (?, ?)", [key, value])
        if any(value is None for _, value in rows):  # or the log would still hold what was deleted
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")


def _select(database: sqlite3.Connection, pattern: str) -> list[tuple[str, bytes]]:
    return database.execute("SELECT key, value FROM saved WHERE key GLOB ?", [pattern]).fetchall()
