"""What the question and its inputs are called: our names, or the team's own."""

from collections.abc import Mapping

from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.words import JOINERS, signs

from .days import INPUTS
from .reading import Case

Names = tuple[str, ...]  # the question and then its inputs, or none

FIELDS = {"question": 3, "first": 1, "second": 1, "third": 1}  # with the lines of a sign for each
_COLOUR_CODE = "§"


def read(fields: Mapping[str, str]) -> Names:
    names = tuple(" ".join(fields.get(field, "").split()) for field in FIELDS)
    for name, lines in zip(names, FIELDS.values(), strict=True):
        seen = "".join(letter for letter in name if letter not in JOINERS)
        if not seen.strip():
            raise GolemError("play-outside.form.empty")
        if not seen.isprintable() or _COLOUR_CODE in seen:
            raise GolemError("play-outside.form.odd-letter")
        if len(signs.wrap(name)) > lines:
            raise GolemError("play-outside.form.too-long", name=name)
    if len({name.casefold() for name in names[1:]}) < len(INPUTS):
        raise GolemError("play-outside.form.same")
    return names


def question(names: Names) -> Msg | str:
    return names[0] if names else Msg("play-outside.would-you")


def weights(names: Names) -> tuple[Msg | str, ...]:
    ours = [Msg(f"play-outside.input.{name}") for name in INPUTS]
    return (*(names[1:] or ours), Msg("play-outside.neuron.bias"))


def day(names: Names, case: Case) -> tuple[Msg, ...]:
    if names:
        own = zip(names[1:], case, strict=True)
        return tuple(Msg(f"play-outside.day.own-{on}", name=name) for name, on in own)
    ours = zip(INPUTS, case, strict=True)
    return tuple(Msg(f"play-outside.day.{name}-{on}") for name, on in ours)
