"""Where saved data lives, and the two small files beside it."""

import json
import os
import secrets
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from pathlib import Path

from platformdirs import user_data_path

from golem_mod.errors import GolemError

KEY_LETTERS, KEY_LENGTH = "abcdefghjkmnpqrstuvwxyz23456789", 16  # easy to copy by hand


def folder() -> Path:
    """The user's data folder, or GOLEM_HOME. It may not exist yet."""
    chosen = os.environ.get("GOLEM_HOME")
    return (
        Path(chosen).expanduser().absolute() if chosen else user_data_path("training-golem", False)
    )


def teacher_key() -> str:
    """Made on first use. Delete its file to get a new one."""
    with suppress(OSError, ValueError):
        if len(key := (folder() / "teacher.key").read_text("ascii").strip()) >= KEY_LENGTH:
            return key
    key = "".join(secrets.choice(KEY_LETTERS) for _ in range(KEY_LENGTH))
    _write("teacher.key", key)
    return key


@contextmanager
def announce(port: int, game_id: str) -> Iterator[None]:
    """Let other commands find the running game."""
    _write("game.json", json.dumps([port, game_id]))
    try:
        yield
    finally:
        (folder() / "game.json").unlink(missing_ok=True)


def announced() -> tuple[int, str]:
    """The game's web port and id. After a crash they are stale, so check the id."""
    port, game_id = json.loads((folder() / "game.json").read_text("ascii"))
    return port, game_id


def _write(name: str, text: str) -> None:
    try:
        with open(
            folder() / name, "w", opener=lambda path, flags: os.open(path, flags, 0o600)
        ) as file:
            file.write(text)
    except OSError as error:
        raise GolemError(
            f"Cannot write to {folder()}: {error.strerror}. Free some disk space, "
            "and check that you may write to that folder."
        ) from error
