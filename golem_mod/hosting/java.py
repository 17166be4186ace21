"""Finding a Java that can run the server."""

import os
import re
import shutil
import subprocess
import sys
from pathlib import Path
from typing import NamedTuple

from golem_mod.errors import GolemError

OLDEST = 17  # ViaVersion 5 is compiled for it.
INSTALL = {
    "linux": "`sudo apt install default-jre-headless` (on Raspberry Pi OS, Debian or Ubuntu)",
    "win32": "`winget install EclipseAdoptium.Temurin.17.JRE`, then open a new terminal",
}.get(sys.platform, "the Temurin 17 installer from https://adoptium.net")


class Java(NamedTuple):
    path: Path
    version: int  # 8, 17, 21


def find_java(seconds: float = 2.5) -> Java:
    """The one in JAVA_HOME, or else the one on the PATH."""
    home = os.environ.get("JAVA_HOME")
    in_home = home and shutil.which("java", path=Path(home, "bin"))
    path = in_home or shutil.which("java")
    remedy = f"Install Java {OLDEST} with {INSTALL}."
    if not path:
        raise GolemError(f"The Minecraft server needs Java, and none was found. {remedy}")
    if in_home:
        remedy = f"Unset JAVA_HOME, which chose it, and install Java {OLDEST} with {INSTALL}."
    version = _version(path, seconds)
    if version is None:
        raise GolemError(f"{path} is not a working Java. {remedy}")
    if version < OLDEST:
        raise GolemError(f"{path} is Java {version}, which is too old for the server. {remedy}")
    return Java(Path(path).absolute(), version)


def _version(path: str, seconds: float) -> int | None:
    try:
        java = subprocess.run([path, "-version"], capture_output=True, timeout=seconds)
    except subprocess.TimeoutExpired:
        raise GolemError(
            f"{path} did not answer within {seconds:g} seconds. "
            "Try again, and reinstall Java if it never does."
        ) from None
    except OSError:
        return None
    # Java 8 calls itself 1.8. macOS has a `java` that only says that there is no Java.
    match = re.search(rb'version "(?:1\.)?(\d+)', java.stderr)
    return int(match[1]) if match else None
