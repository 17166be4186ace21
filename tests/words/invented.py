"""Languages that are made by changing each English word."""

import re
from contextlib import contextmanager

import pytest

from golem_mod.words import catalogues
from tests import languages

CODE = "hy"  # Armenian has letters enough
GAP_OR_WORD = re.compile(r"\{\w+\}|\[[a-z+-]+\]|(?P<word>[A-Za-z]+)")


@contextmanager
def added(home, code, change):
    """A teacher's own catalogue, with `change(word)` in place of each word."""

    def reworded(text):
        return GAP_OR_WORD.sub(lambda each: change(each[0]) if each["word"] else each[0], text)

    texts = {key: tuple(map(reworded, forms)) for key, forms in languages.translatable().items()}
    (folder := home / "languages").mkdir(parents=True, exist_ok=True)
    languages.write(folder / f"{code}.po", languages.catalogue(code, texts))
    catalogues.add_folder(folder)
    try:
        yield
    finally:
        catalogues.add_folder(home / "nowhere")


def garbled(word):
    """Without the letters that are narrower in English, so that it still fits its signs."""
    letters = re.sub(r"\B[filkt]", "", word.lower())
    return "".join(chr(0x561 + ord(letter) - ord("a")) for letter in letters)


@pytest.fixture
def made_up(golem_home):
    with added(golem_home, CODE, garbled):
        yield catalogues.load(CODE)


def english_in(text):
    return set(re.findall("[A-Za-z]{2,}", re.sub("§.", "", text)))
