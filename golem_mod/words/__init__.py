"""Turning messages into words. Only the edges do this: pages, signs, chat and the terminal."""

from golem_mod.message import Msg
from golem_mod.words.language import ENGLISH, Language

__all__ = ["ENGLISH", "JOINERS", "Language", "default", "say", "set_default", "tell"]

JOINERS = "\u200c\u200d"  # Persian and the scripts of India need these inside words

_default = ENGLISH


def default() -> Language:
    """The terminal's language, and that of anyone whose own is not known."""
    return _default


def set_default(language: Language) -> None:
    global _default
    _default = language


def say(message: Msg) -> str:
    return _default.say(message)


def tell(message: Msg) -> None:
    """Print a message in the terminal."""
    print(say(message))
