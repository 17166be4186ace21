"""Names for the visitors to `golem lab`, who do not sign in."""

import hashlib
from itertools import count

from aiohttp import web

from golem_mod import words
from golem_mod.craftlab.lab import Lab

COOKIE = "craftlab"
_ANIMALS = ("otter", "panda", "fox", "owl", "koala", "gecko", "puffin", "llama", "yak", "bee")


class Visitors:
    """A name follows from the browser's cookie, so that it outlasts a restart. If someone in the
    world has that name already, the browser gets the next."""

    def __init__(self, lab: Lab) -> None:
        self._lab = lab
        self._names: dict[str, str] = {}  # by cookie

    def name_of(self, request: web.Request) -> str | None:
        if not (token := request.cookies.get(COOKIE)):
            return None
        here = self._lab.players
        if self._names.get(token) not in here:
            self._names = {key: name for key, name in self._names.items() if name in here}
            self._names[token] = self._free_name(token)
        return self._names[token]

    def _free_name(self, token: str) -> str:
        drawn = int.from_bytes(hashlib.sha256(ascii(token).encode()).digest())
        return next(name for name in map(_name, count(drawn)) if name not in self._names.values())


def _name(number: int) -> str:
    number, animal = divmod(number, len(_ANIMALS))
    return words.default()(f"lab.animal.{_ANIMALS[animal]}") + str(number % 100_000)
