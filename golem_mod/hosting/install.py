"""Filling the server's folder, without touching a world or a setting that is there."""

import shutil
import zipfile
from collections.abc import Iterator
from importlib.resources import files
from importlib.resources.abc import Traversable
from pathlib import Path

from golem_mod.errors import GolemError
from golem_mod.hosting import downloads, settings, versions

EULA_ADDRESS = "https://aka.ms/MinecraftEULA"


def install(
    folder: Path, jar: Path | None = None, source: Path | None = None, online: bool | None = None
) -> None:
    """Call this only once the user has accepted Mojang's EULA."""
    if {"!", "+"} & set(str(folder)):
        raise GolemError("hosting.setup.bad-path", folder=str(folder))
    if jar and not zipfile.is_zipfile(jar):
        raise GolemError("hosting.setup.not-a-jar", file=str(jar))
    # It outlasts a failure, so that the next try needs only the files that are still missing.
    staging = folder.with_name(f"{folder.name}-downloads")
    try:
        folder.parent.mkdir(mode=0o700, parents=True, exist_ok=True)  # Logs hold names and chat.
        staging.mkdir(exist_ok=True)
        staged = _stage_jars(folder, staging, jar, source)
        for path, content in _settings(folder, online).items():
            staged[path] = staging / f"setting-{len(staged)}"
            staged[path].write_bytes(content)
        for path, file in staged.items():
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            file.replace(folder / path)
        _remove_outdated_via_versions(folder)
        shutil.rmtree(staging)
    except OSError as error:
        raise GolemError(
            "hosting.setup.failed", why=str(error), folder=str(folder.parent)
        ) from None


def _stage_jars(
    folder: Path, staging: Path, jar: Path | None, source: Path | None
) -> dict[str, Path]:
    staged = {}
    own = jar or (folder / settings.OWN_JAR).exists()
    for pin in downloads.pins():
        if (own and pin.paper) or _is_installed(pin, folder):
            continue
        staged[pin.path] = staging / Path(pin.path).name
        if source:
            downloads.copy_from(source, pin, staged[pin.path])
        else:
            downloads.download(pin, staged[pin.path])
    if jar:
        staged[settings.OWN_JAR] = shutil.copyfile(jar, staging / settings.OWN_JAR)
    return staged


def _is_installed(pin: downloads.Pin, folder: Path) -> bool:
    """The user may have upgraded ViaVersion, under any name, to let newer clients join."""
    if pin.via_version is None:
        return pin.matches(folder / pin.path)
    pinned = versions.numbers(pin.via_version)
    return any(via.version >= pinned or pin.matches(via.file) for via in versions.installed(folder))


def _remove_outdated_via_versions(folder: Path) -> None:
    """Of two copies, the server may load either. One that is newer than our pin always stays."""
    pinned = next(versions.numbers(pin.via_version) for pin in downloads.pins() if pin.via_version)
    copies = sorted(versions.installed(folder), key=lambda via: via.version)
    for via in copies[:-1]:
        if via.version <= pinned:
            via.file.unlink()


def _settings(folder: Path, online: bool | None) -> dict[str, bytes]:
    """The files to write. The EULA comes last, because it marks the set-up as finished."""
    templates = _walk(files("golem_mod.server") / "templates")
    new = {path: content for path, content in templates if not (folder / path).exists()}
    if online is not None:
        properties = new.get(settings.PROPERTIES) or (folder / settings.PROPERTIES).read_bytes()
        new[settings.PROPERTIES] = settings.with_online_mode(properties, online)
    if not settings.eula_accepted(folder):
        new[settings.EULA] = f"# Accepted by the user: {EULA_ADDRESS}\neula=true\n".encode()
    return new


def _walk(folder: Traversable, prefix: str = "") -> Iterator[tuple[str, bytes]]:
    for entry in folder.iterdir():
        if entry.is_dir():
            yield from _walk(entry, f"{prefix}{entry.name}/")
        else:
            yield prefix + entry.name, entry.read_bytes()
