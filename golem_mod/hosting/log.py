"""What the server's output says about its start and its end."""

import re
from pathlib import Path

from golem_mod.errors import GolemError
from golem_mod.hosting.settings import PLUGIN_CONFIG, PROPERTIES, Settings

FILE = "console.log"
DONE = re.compile(r"Done \([\d.,]+s\)!|Ready for connections")  # Spigot and Paper, or Glowstone
CHAT = re.compile(r"(?m)^.*(?:\]: (?:\[Not Secure\] )?[<*] ?\w|issued server command).*$")
JAVA_ERROR = re.compile(r"\b(?:[a-z]+\.)+\w+(?:Exception|Error)\b.*")
TAIL = 200_000
CAUSES = {
    "FAILED TO BIND TO PORT": (
        "Another program is using the game's port, {port}. "
        "Stop it, or change `server-port` in {properties}."
    ),
    "Could not reserve enough space|insufficient memory|OutOfMemoryError": (
        "The Minecraft server ran out of memory. "
        "Close other programs, or lower `view-distance` in {properties}."
    ),
    "No space left on device|not enough space on the disk": (
        "The Minecraft server stopped because the disk is full. Free some space and start again."
    ),
    "You need to agree to the EULA": (
        "The Minecraft server finds its EULA not accepted. Run `golem server setup` again."
    ),
    "Unsupported Java detected|UnsupportedClassVersionError": (
        "This server cannot run on this version of Java. "
        "Install the one that {log} asks for, and set JAVA_HOME to it."
    ),
    "Invalid or corrupt jarfile|no main manifest attribute|Error downloading original jar": (
        "One of the server's files is damaged or missing. Run `golem server setup` again."
    ),
    "The server has stopped responding": (
        "The Minecraft server froze and shut itself down. "
        "Close other programs, or lower `view-distance` in {properties}."
    ),
}


def is_ready(folder: Path, settings: Settings) -> bool:
    """The server starts happily without the Pi API, but the golem cannot."""
    text = (folder / FILE).read_text("utf-8", errors="replace")
    if not DONE.search(text):
        return False
    if "Failed to start ThreadListener" in text:
        raise GolemError(
            f"Another program is using the Pi API's port, {settings.api_port}. "
            f"Stop it (it may be `golem play`), or change `port` in {folder / PLUGIN_CONFIG}."
        )
    if "ThreadListener Started" not in text:
        raise GolemError(
            "The server did not load the RaspberryJuice plugin. "
            f"Run `golem server setup` again, and see {folder / FILE} if that does not help."
        )
    return True


def explain(folder: Path, settings: Settings, status: int) -> GolemError:
    """Why the server ended. Chat is left out, since a pupil can type any error message."""
    log = folder / FILE
    text = CHAT.sub("", log.read_bytes()[-TAIL:].decode(errors="replace"))
    for sign, message in CAUSES.items():
        if re.search(sign, text):
            return GolemError(
                message.format(port=settings.game_port, properties=folder / PROPERTIES, log=log)
            )
    if status == -9:
        return GolemError(
            "The Minecraft server was killed, which Linux does when memory runs out. "
            "Close other programs and start again."
        )
    last = (JAVA_ERROR.findall(text) or text.strip().splitlines() or ["nothing"])[-1]
    words = "".join(filter(str.isprintable, last))[:200]
    return GolemError(
        f'The Minecraft server stopped with status {status}, saying "{words}". '
        f"Start it again, and see {log} if it keeps stopping."
    )
