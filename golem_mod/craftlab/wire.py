"""Reading and writing the Pi API's text, with the quirks of the plugin's Java."""

import re
from collections.abc import Iterable

from golem_mod.craftlab.limits import Refused

_INT_MAX = 2**31 - 1
_INTEGER = re.compile(r"[+-]?\d+")
_DECIMAL = re.compile(
    r"([+-]?(?:\d+(?:\.\d*)?|\.\d+)(?:[eE][+-]?\d+)?)[dDfF]?|([+-]?(?:NaN|Infinity))", re.ASCII
)
_HEX = re.compile(r"([+-]?0x(?:[\da-f]+(?:\.[\da-f]*)?|\.[\da-f]+)p[+-]?\d+)[df]?", re.I | re.ASCII)
_BLANKS = "".join(map(chr, range(33)))
_DIGITS = [bytes(f"{id:\0>3}".encode()[place] for id in range(256)) for place in range(3)]


def split(line: str) -> tuple[str, list[str]]:
    """A command's name and arguments. The last character is dropped, whatever it is."""
    name, _, rest = line.partition("(")
    if not rest:
        raise Refused("not a command")
    inside = rest[:-1]
    # Java's split drops empty strings from the end, but an empty text stays one argument.
    kept = inside.rstrip(",")
    return name, kept.split(",") if kept or not inside else []


def integer(text: str, largest: int = _INT_MAX) -> int:
    if (text.isdecimal() or _INTEGER.fullmatch(text)) and -largest - 1 <= int(text) <= largest:
        return int(text)
    raise Refused("not an integer")


def byte(text: str) -> int:
    return integer(text, 127)


def decimal(text: str) -> float:
    text = text.strip(_BLANKS)
    if match := _DECIMAL.fullmatch(text):
        return float(match[1] or match[2])
    if match := _HEX.fullmatch(text):
        return float.fromhex(match[1])
    raise Refused("not a number")


def coordinate(text: str) -> int:
    """A decimal cast as Java casts it: toward zero, saturating, and NaN is 0."""
    if len(text) < 10 and text.isascii() and text.removeprefix("-").isdecimal():
        return int(text)
    value = decimal(text)
    return int(max(-_INT_MAX - 1, min(_INT_MAX, value))) if value == value else 0


def commas(values: Iterable[object]) -> str:
    return ",".join(map(str, values))


def id_list(ids: bytearray) -> str:
    """The same as `commas`, twenty times sooner: pad each id to three digits, then unpad."""
    text = bytearray(b",") * (4 * len(ids))
    for place, digits in enumerate(_DIGITS):
        text[place::4] = ids.translate(digits)
    return text.translate(None, b"\0")[:-1].decode()
