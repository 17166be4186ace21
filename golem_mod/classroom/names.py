"""Which names a pupil may have, and when two would be taken for one another."""

import re
import unicodedata
from functools import lru_cache

from golem_mod.errors import GolemError
from golem_mod.words import JOINERS

LONGEST = 20
_FILLERS = "\u115f\u1160\u3164\uffa0"  # count as letters, and show nothing
_NAME = re.compile(r"\w[\w .'’·・-]*")  # noqa: RUF001
# Letters of other alphabets that are drawn like Latin ones, and Latin ones drawn like each other.
_LOOK_ALIKES = str.maketrans(
    "аβвсԁеһніιјкκмηνоοрρѕтτυуүхχαεζμı1l0",  # noqa: RUF001
    "abbcdehhiijkkmhnooppsttyyyxxaezmiiio",
)


def tidy(typed: str) -> str:
    name = _spaced(typed)
    if not is_name(name):
        raise GolemError("join.bad-name", most=LONGEST)
    return name


def is_name(typed: str) -> bool:
    name = _spaced(typed)
    if len(name) > LONGEST or set(name) & set(_FILLERS):
        return False
    # Many scripts write their vowels as marks, which \w leaves out.
    plain = "".join("a" if place and _goes_inside(c) else c for place, c in enumerate(name))
    return bool(_NAME.fullmatch(plain) and likeness(name))


@lru_cache(maxsize=2048)
def likeness(name: str) -> str:
    """The same for names that differ only in case, spacing, or what cannot be seen."""
    letters = unicodedata.normalize("NFKC", name).casefold().translate(_LOOK_ALIKES)
    return "".join(letter for letter in letters if letter.isalnum() or _is_seen_mark(letter))


def _spaced(typed: str) -> str:
    return " ".join(unicodedata.normalize("NFKC", typed[: 10 * LONGEST]).split())


def _goes_inside(letter: str) -> bool:
    return letter in JOINERS or _is_seen_mark(letter)


def _is_seen_mark(letter: str) -> bool:
    is_hidden = any(
        word in unicodedata.name(letter, "") for word in ("SELECTOR", "JOINER", "INHERENT")
    )
    return unicodedata.category(letter).startswith("M") and not is_hidden
