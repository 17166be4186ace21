"""Keeping sums, commands and addresses from left to right, among words that run the other way."""

import re
from functools import cache

_OTHER_WAY = "\u0590-\u08ff"  # Hebrew, Arabic and their neighbours
_GAP = re.compile(r"\{([a-z_]+)\}")
_LETTER = rf"[^\W{_OTHER_WAY}]"
_INSIDE = rf"[^(){_OTHER_WAY}]"
_BRACKETS = rf"\((?:{_INSIDE}|\((?:{_INSIDE}|\({_INSIDE}*\))*\))*\)"  # up to three deep
_WORD = rf"(?:[-+]{{1,2}}|(?<!\S)\.)?{_LETTER}+(?:[.,:/']+{_LETTER}+)*%?"
_TERM = rf"(?:{_WORD}|{_BRACKETS})+"
_BETWEEN = r" ?[-+×÷*/^=≈<>→] ?|(?<=[A-Za-z]) "
_SUM = re.compile(rf"{_TERM}(?:(?:{_BETWEEN}){_TERM})*")
_FITS_A_LINE = 20
_ISOLATE, _EITHER_WAY, _END = "\u2066", "\u2068", "\u2069"
_AS_A_WORD = re.compile(r"GAP([a-z_]+)GAP")


class RightToLeft(str):
    """What a right-to-left language has said. A page marks its sums, but a sign, a spreadsheet or
    a program must not have the marks."""


def with_sums_marked(text: str) -> str:
    """Unmarked, a browser shows 2 - 5 as 5 - 2, -3 as 3-, and --lan as lan--."""
    return _SUM.sub(_marked, text)


def for_a_page(said: str) -> str:
    return with_sums_marked(said) if isinstance(said, RightToLeft) else said


@cache
def with_gaps_marked(text: str) -> str:
    """For a text that browser code fills in. A gap may be part of a command, so it is marked
    as a word would be. Whatever fills it then runs its own way."""
    marked = with_sums_marked(_GAP.sub(r"GAP\1GAP", text))
    return _AS_A_WORD.sub(_EITHER_WAY + r"{\1}" + _END, marked)


def _marked(found: re.Match[str]) -> str:
    part = found[0]
    if part.isalnum():
        return part
    if "=" in part and len(part) <= _FITS_A_LINE:  # its halves would be at opposite ends of lines
        part = part.replace(" ", "\u00a0")
    return _ISOLATE + part + _END
