"""The commands that look at a game: status, teacher and report."""

import json
import re
from pathlib import Path
from typing import Annotated

from typer import Option

from golem_mod import home
from golem_mod.cli import options
from golem_mod.errors import GolemError


def status(as_json: options.Json = False) -> None:
    """Show the running game's stations."""
    from golem_mod.pupil import find_game

    _, reply = find_game()
    if as_json:
        print(json.dumps(reply))
        return
    if not reply["connected"]:
        print("The Minecraft server is away. The game is reconnecting.")
    for station in reply["stations"]:
        print(
            "Station {number}: {lesson}, quest step {quest_step}, step {step}, "
            "loss {loss:.5g}. {who}".format(who=", ".join(station["players"]), **station)
        )


def teacher() -> None:
    """Print the link to the running game's teacher page. Keep it from pupils."""
    from golem_mod.pupil import find_game

    _, reply = find_game()
    print(f"{reply['address']}/teacher?key={home.teacher_key()}")


def report(
    out: Annotated[Path, Option(help="The folder to write to.")] = Path("golem-report"),
) -> None:
    """Write every class's progress and notebooks as files."""
    from golem_mod.classroom.group import read_only, rolls
    from golem_mod.classroom.store import Saved
    from golem_mod.web.report import notebooks, progress

    saved = Saved(home.folder())
    if not saved.path.exists():
        raise GolemError(f"Nothing is saved in {home.folder()} yet. Run `golem play` first.")
    saved.check()
    groups = [read_only(saved, id, roll) for id, roll in rolls(saved).items()]
    files = {"progress.csv": progress(groups)}
    for group in groups:
        name = re.sub(r"\W+", "-", f"notebooks {group.id} {group.roll.name}").strip("-")
        files[f"{name}.html"] = notebooks(group, alone=True).encode()
    # A teacher may have added marks to an earlier report.
    folders = (out, *(Path(f"{out}-{n}") for n in range(2, 10_000)))
    try:
        folder = next(each for each in folders if not any((each / name).exists() for name in files))
        folder.mkdir(parents=True, exist_ok=True)
        for name, content in files.items():
            (folder / name).write_bytes(content)
            print(folder / name)
    except OSError as error:
        raise GolemError(
            f"Cannot write to {out}: {error.strerror}. Choose another --out."
        ) from error
