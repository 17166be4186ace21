"""Keeping a program's comments in sight, in an editor that does not wrap its lines."""

import re
import textwrap
from functools import lru_cache
from unicodedata import east_asian_width

COLUMNS = 56  # that the editor has on a tablet
_TEXT = r"""'(?:\\.|[^'\\])*'|"(?:\\.|[^"\\])*\""""
_COMMENTED = re.compile(rf"""(?P<code>(?:[^#'"]|{_TEXT})*)# (?P<comment>.*)""")


def fitted(source: str) -> str:
    """A comment that would run out of sight goes above its line, and is wrapped."""
    return "\n".join(_fitted(line) if "# " in line else line for line in source.split("\n"))


def width(text: str) -> int:
    """A Chinese letter takes two columns."""
    return sum(2 if east_asian_width(letter) in "WF" else 1 for letter in text)


@lru_cache(maxsize=512)
def _fitted(line: str) -> str:
    found = _COMMENTED.fullmatch(line)
    if not found or width(line) <= COLUMNS:
        return line
    code, comment = found["code"].rstrip(), found["comment"]
    start = line.removesuffix(line.lstrip()) + "# "
    room = COLUMNS - len(start)
    letters = room if width(comment) == len(comment) else room // 2
    lines = [start + each for each in textwrap.wrap(comment, letters)]
    return "\n".join([*lines, code] if code else lines)
