"""Where saved data lives."""

import os
from pathlib import Path

from platformdirs import user_data_path


def folder() -> Path:
    """The user's data folder, or GOLEM_HOME. It may not exist yet."""
    chosen = os.environ.get("GOLEM_HOME")
    return Path(chosen).expanduser().absolute() if chosen else user_data_path("training-golem")
