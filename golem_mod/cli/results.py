"""The commands that look at a game: status, teacher and report."""

import json
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

from typer import Option

from golem_mod import home, words
from golem_mod.cli import options
from golem_mod.cli.language import speak
from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.words.numbers import digits

if TYPE_CHECKING:
    from golem_mod.saving.archive import Archive


def status(as_json: options.Json = False) -> None:
    """Show the running game's stations."""
    from golem_mod.remote import find_game

    speak()
    _, reply = find_game()
    if as_json:
        print(json.dumps(reply))
        return
    if not reply["connected"]:
        words.tell(Msg("terminal.server-away"))
    for station in reply["stations"]:
        words.tell(Msg("terminal.station", **station | {"loss": digits(station["loss"], 5)}))


def teacher() -> None:
    """Print the link to the running game's teacher page. Keep it from pupils."""
    from golem_mod.remote import find_game

    speak()
    _, reply = find_game()
    print(f"{reply['address']}/teacher?key={home.teacher_key()}")


def report(
    out: Annotated[Path, Option(help="The folder to write to.")] = Path("golem-report"),
    language: options.Language = None,
) -> None:
    """Write every class's progress and notebooks as files."""
    from golem_mod.saving.archive import Archive

    speak(language)
    archive = Archive(home.folder(), words.tell)
    if not archive.path.exists():
        raise GolemError("terminal.nothing-saved", folder=str(home.folder()))
    archive.open()
    try:
        _write_report(archive, _unused(out))
    except OSError as error:
        raise GolemError("terminal.cannot-write", folder=str(out), why=error.strerror) from error


def _unused(out: Path) -> Path:
    """A teacher may have added marks to an earlier report."""
    folder, number = out, 1
    stem = out / "report" if out.name in ("", "..") else out  # ".-2" would be a hidden folder
    while (folder / "progress.csv").exists() or any(folder.glob("notebooks-*.html")):
        number += 1
        folder = Path(f"{stem}-{number}")
    folder.mkdir(parents=True, exist_ok=True)
    return folder


def _write_report(archive: "Archive", folder: Path) -> None:
    """One class at a time, so that thirty need no more memory than one."""
    from golem_mod.classroom.school_class import SchoolClass, saved_classes
    from golem_mod.web import report

    say = words.default()
    with (folder / "progress.csv").open("w", encoding=report.ENCODING, newline="") as progress:
        print(progress.name)
        progress.write(report.table([report.COLUMNS]))
        for id in saved_classes(archive):
            school_class = SchoolClass(archive, id)
            progress.write(report.table(report.progress(school_class, say)))
            path = folder / f"{report.file_name('notebooks', school_class, say)}.html"
            with path.open("w", encoding="utf-8") as page:
                teams = school_class.teams.values()
                page.writelines(report.notebooks(school_class, teams, say, alone=True))
            print(path)
            del school_class, teams  # or it would stay until the next has been read
