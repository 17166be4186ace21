"""From text as people write it, in any script, to sentences of words."""

import re
import unicodedata
from collections.abc import Iterable, Iterator, Mapping
from functools import lru_cache

from golem_mod.errors import GolemError
from golem_mod.words import JOINERS

Words = tuple[str, ...]
Text = tuple[Words, ...]

MOST_WORDS = 40  # different ones
LONGEST_WORD = 30  # letters

_WITHOUT_SPACES = ("CJK", "IDEOGRAPHIC", "HIRAGANA", "KATAKANA", "THAI", "LAO", "KHMER", "MYANMAR")
# These patterns are matched against the kinds of a line's letters, which `_kind` gives.
_WORD = re.compile(r"[az][azm]*(?:-[az][azm]*)*")
_WORD_OR_LETTER = re.compile(r"zm*|a[am]*(?:-a[am]*)*")


def read(text: str, known: Iterable[str] = ()) -> Text:
    """Each line that has words is a sentence. Punctuation is left out.

    Capitals do not make another word. A new one is put in small letters, unless the known words
    have capitals of their own, as German nouns do. Then it keeps its first spelling.
    """
    spellings: dict[str, str] = {}
    for word in known:
        spellings.setdefault(word.lower(), word)
    spell = str.lower if list(spellings) == list(spellings.values()) else str
    lines = filter(None, [split(line, spellings) for line in text.splitlines()])
    return tuple(
        tuple(spellings.setdefault(word.lower(), spell(word)) for word in line) for line in lines
    )


def split(line: str, known: Mapping[str, str]) -> Words:
    """In Chinese or the like with no spaces, a letter is a word unless it is in a known one."""
    line = unicodedata.normalize("NFC", line).replace("\u2019", "'").strip()
    kinds = "".join(map(_kind, line))
    longest_first = sorted(known, key=len, reverse=True)
    if len(line.split()) == 1:
        return tuple(_unspaced(line, kinds, longest_first))
    words: list[str] = []
    for found in _WORD.finditer(kinds):
        spaced = line[found.start() : found.end()]
        parts = list(_unspaced(spaced, found[0], longest_first))
        words += parts if all(part in known for part in parts) else [spaced]
    return tuple(words)


def different(text: Text) -> Words:
    """Its words, in the order in which they first come."""
    return tuple(dict.fromkeys(word for sentence in text for word in sentence))


def check(text: Text, most: int = MOST_WORDS) -> None:
    words = different(text)
    if not words:
        raise GolemError("next-word.problem.no-words")
    if len(words) > most:
        raise GolemError("next-word.problem.too-many-words", words=len(words), most=MOST_WORDS)
    for word in words:
        if len(word) > LONGEST_WORD:
            raise GolemError("next-word.problem.long-word", word=word[:12], most=LONGEST_WORD)


def _unspaced(line: str, kinds: str, known: list[str]) -> Iterator[str]:
    place = 0
    while found := _WORD_OR_LETTER.search(kinds, place):
        start = found.start()
        word = line[start : found.end()]
        if kinds[start] == "z":
            fits = (each for each in known if line.startswith(each, start))
            word = max(word, next(fits, ""), key=len)
        yield word
        place = start + len(word)


@lru_cache(maxsize=4096)
def _kind(letter: str) -> str:
    """A letter, digit or emoji is a, or z in a script without spaces. A mark on one is m."""
    category = unicodedata.category(letter)
    if category.startswith("M") or letter in JOINERS:
        return "m"
    if category.startswith(("L", "N")) or category == "So":
        return "z" if unicodedata.name(letter, "").startswith(_WITHOUT_SPACES) else "a"
    return "-" if letter in "-'" else " "
