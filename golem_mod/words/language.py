"""One language: its texts, its plurals and its way of writing numbers."""

import re
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from decimal import Decimal
from functools import cache, cached_property

from golem_mod.message import Msg, Private
from golem_mod.words import english
from golem_mod.words.direction import RightToLeft, with_gaps_marked
from golem_mod.words.english import GAP, LEVER, Forms
from golem_mod.words.numbers import written

_GAP_OR_LEVER = re.compile(f"{GAP.pattern}|{LEVER.pattern}")


def _one_or_other(count: int) -> int:
    return 0 if count == 1 else 1


@dataclass(frozen=True, eq=False)
class Language:
    code: str
    name: str  # in the language itself
    right_to_left: bool = False
    translations: Mapping[str, Forms] = field(default_factory=dict)
    plural: Callable[[int], int] = _one_or_other  # which of a text's forms suits a count
    separators: Mapping[int, str] = field(default_factory=dict)  # for the point and the comma
    is_latin: bool = True  # so it can still be read with its accents taken off
    is_public: bool = False

    @cached_property
    def in_public(self) -> "Language":
        """The same language, with a stand-in for each Private value."""
        return replace(self, is_public=True)

    def __call__(self, key: str, /, **values: object) -> str:
        return self.say(Msg(key, **values))

    def say(self, message: Msg) -> str:
        values = message.values
        said, gaps = _cut_at_gaps(self.text(message.key, values.get("count")))
        for gap, lever, after in gaps:
            said += (self.value(values[gap]) if gap else self._label(lever, message)) + after
        return self._directed(said)

    def text(self, key: str, count: object = None) -> str:
        """With its gaps unfilled. What has no translation is in English."""
        forms, plural = self.translations.get(key), self.plural
        if forms is None:
            forms, plural = english.forms(key), _one_or_other
        if forms is None:
            raise KeyError(key)
        return forms[plural(count) if len(forms) > 1 and isinstance(count, int) else -1]

    def value(self, value: object) -> str:
        if isinstance(value, Msg):
            return self.say(value)
        if isinstance(value, Private):
            return self.value(value.stand_in) if self.is_public else value.text
        if isinstance(value, (int, float, Decimal)):
            return self._directed(written(value).translate(self.separators))
        if isinstance(value, (tuple, list)):
            return self._directed(self.text("course.list-separator").join(map(self.value, value)))
        return str(value)

    def scope(self, scope: str) -> dict[str, str]:
        """The texts of a scope, for browser code to fill in."""
        marked = with_gaps_marked if self.right_to_left else str
        return {key: marked(self.text(key)) for key in english.texts(scope)}

    def _directed(self, said: str) -> str:
        return RightToLeft(said) if self.right_to_left else said

    def _label(self, lever: str, message: Msg) -> str:
        lesson = message.key.partition(".")[0].partition("/")[0]
        key = own_or_shared(lesson, "lever", lever)
        return self.say(Msg(key, **message.values))


@cache
def _cut_at_gaps(text: str) -> tuple[str, list[tuple[str, str, str]]]:
    """The words before the first gap or lever, and then each with the words that follow it."""
    first, *rest = _GAP_OR_LEVER.split(text)
    return first, list(zip(rest[::3], rest[1::3], rest[2::3], strict=True))


@cache
def own_or_shared(lesson: str, part: str, name: str) -> str:
    """The key of a lesson's own text, or else of the course's."""
    own = f"{lesson}.{part}.{name}"
    return own if english.forms(own) else f"course.{part}.{name}"


ENGLISH = Language("en", "English")
