"""The one writer of saved data."""

import asyncio
import secrets
import sqlite3
from collections.abc import Callable
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing, suppress
from pathlib import Path

from filelock import FileLock, Timeout
from msgspec import msgpack

from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.saving.archive import FORMAT, Archive, Row, select

BATCH_SECONDS = 0.5
# Nearly all is read just once, so there is little to cache.
_PRAGMAS = "journal_mode = WAL", "synchronous = FULL", "secure_delete = ON", "cache_size = 64"
_CREATE = f"""
    CREATE TABLE saved (key TEXT PRIMARY KEY, value BLOB NOT NULL);
    PRAGMA user_version = {FORMAT};
"""


class Store(Archive):
    """Changes are batched to spare an SD card, and written by another thread."""

    def __init__(self, folder: Path, tell: Callable[[Msg], None]) -> None:
        super().__init__(folder, tell)
        self.trouble: Msg | None = None
        self._pending: dict[str, object] = {}  # None deletes whatever the key's pattern matches
        self._waiting: list[Callable[[], None]] = []
        self._urgent, self._flushing = asyncio.Event(), asyncio.Lock()
        self._batch_taken = asyncio.Event()
        self._thread = ThreadPoolExecutor(1)
        self._lock = FileLock(folder / "golem.lock")
        try:
            folder.mkdir(mode=0o700, parents=True, exist_ok=True)
            self._lock.acquire(blocking=False)
            self._database = self._thread.submit(self._open).result()
        except Timeout as error:
            raise GolemError("saving.in-use", folder=str(folder)) from error
        except (OSError, sqlite3.Error) as error:
            raise GolemError("saving.unwritable", file=str(self.path), why=str(error)) from error
        # Browsers share cookies between the ports of a host, so each data folder names its own.
        self.name = self.get("name", str) or secrets.token_hex(4)
        self.put("name", self.name)

    def put(self, key: str, value: object, then: Callable[[], None] | None = None) -> None:
        """Save soon. With `then`, save at once and call it when the value is on the disk."""
        self._pending.pop(key, None)
        self._pending[key] = value
        if then:
            self._waiting.append(then)
            self._urgent.set()

    def delete(self, pattern: str) -> None:
        self.put(pattern, None)

    def set_aside(self, key: str) -> None:
        super().set_aside(key)
        self._thread.submit(self._set_aside, key).result()

    async def keep_saving(self) -> None:
        while True:
            with suppress(TimeoutError):
                async with asyncio.timeout(BATCH_SECONDS):
                    await self._urgent.wait()
            await asyncio.shield(self.flush())

    async def kept(self) -> None:
        """Wait until all that has been put would survive a power cut, or there is `trouble`."""
        if self._pending and not self.trouble:
            await self._batch_taken.wait()
        async with self._flushing:  # which is held until the batch has been written
            return

    async def flush(self) -> None:
        """A batch that fails is kept for the next try."""
        async with self._flushing:
            self._urgent.clear()
            batch, waiting = self._pending, self._waiting
            if not batch:
                return
            self._pending, self._waiting = {}, []
            self._batch_taken.set()
            self._batch_taken.clear()
            rows = [(k, None if v is None else msgpack.encode(v)) for k, v in batch.items()]
            try:
                await asyncio.wrap_future(self._thread.submit(self._write, rows))
            except sqlite3.Error as error:
                older = {key: value for key, value in batch.items() if key not in self._pending}
                self._pending, self._waiting = older | self._pending, waiting + self._waiting
                if not self.trouble:
                    self.trouble = Msg("saving.held", file=str(self.path), why=str(error))
                    self._tell(self.trouble)
                return
            if self.trouble:
                self.trouble = None
                self._tell(Msg("saving.works-again"))
            for then in waiting:
                then()

    async def close(self) -> None:
        await self.flush()
        if self._pending:
            self._tell(Msg("saving.lost"))
        self._thread.submit(self._database.close).result()
        self._thread.shutdown()
        self._lock.release()

    def _open(self) -> sqlite3.Connection:
        if not self.path.exists():
            self._create()
        version = self.check()
        database = sqlite3.connect(self.path)
        for pragma in _PRAGMAS:
            database.execute(f"PRAGMA {pragma}")
        if version < FORMAT:
            self._upgrade(database)
        return database

    def _create(self) -> None:
        """Under another name first. A file that is there but empty is then always a damaged one."""
        draft = self.path.with_suffix(".new")
        draft.unlink(missing_ok=True)
        draft.touch(mode=0o600)  # It holds the pupils' secrets, and the folder may be open to all.
        with closing(sqlite3.connect(draft)) as database:
            database.executescript(_CREATE)
        draft.replace(self.path)

    def _rows(self, pattern: str, columns: str = "key, value") -> list[Row]:
        try:
            return self._thread.submit(select, self._database, pattern, columns).result()
        except sqlite3.DatabaseError as error:
            raise self._unreadable(error) from error

    def _set_aside(self, key: str) -> None:
        with self._database as database:
            new_key = f"damaged/{key}/{secrets.token_hex(2)}"
            database.execute("UPDATE saved SET key = ? WHERE key = ?", [new_key, key])

    def _write(self, rows: list[tuple[str, bytes | None]]) -> None:
        with self._database as database:
            for key, value in rows:
                if value is None:
                    database.execute("DELETE FROM saved WHERE key GLOB ?", [key])
                else:
                    database.execute("REPLACE INTO saved VALUES (?, ?)", [key, value])
        is_erasing = any(value is None and not key.startswith("run/") for key, value in rows)
        if is_erasing:  # or the log would still hold what was deleted
            database.execute("PRAGMA wal_checkpoint(TRUNCATE)")
