"""The other languages: gettext catalogues in worlds/languages, and a teacher's own.

An entry's context is the message's key, and its id is the English that it was translated from. So
when the English changes, the old translation is no longer used.
"""

import gettext
import pickle
import unicodedata
import zlib
from collections.abc import Iterable
from functools import cache, partial
from importlib.resources.abc import Traversable
from typing import TYPE_CHECKING

from golem_mod.errors import GolemError
from golem_mod.words import english, signs
from golem_mod.words.english import GAP, LEVER, Forms
from golem_mod.words.language import ENGLISH, Language

if TYPE_CHECKING:
    from babel.messages import Catalog, Message

_NAMES = {
    "ar": "العربية",
    "de": "Deutsch",
    "en": "English",
    "es": "Español",
    "fr": "Français",
    "pt": "Português",
    "uk": "Українська",
    "zh": "中文",
}

_folders = [english.worlds().joinpath("languages")]
_plural_rule = cache(gettext.c2py)
loaded: dict[str, Language] = {}
packed: dict[str, bytes] = {}  # made ahead of time, and a tenth of the size until they are wanted


def add_folder(folder: Traversable) -> None:
    """Its catalogues add languages, and correct those that are there already."""
    _folders[1:] = [folder] if folder.is_dir() else []
    files.cache_clear()
    loaded.clear()
    packed.clear()


def check_added() -> None:
    """Read a teacher's catalogues now, so that a fault is not found in front of the class."""
    added = [file for folder in _folders[1:] for file in folder.iterdir()]
    for code, sources in files().items():
        if any(file in added for file in sources):
            load(code)


@cache
def files() -> dict[str, list[Traversable]]:
    found: dict[str, list[Traversable]] = {ENGLISH.code: []}
    for folder in _folders:
        for file in sorted(folder.iterdir(), key=lambda each: each.name):
            stem, _, ending = file.name.rpartition(".")
            if ending.lower() == "po":
                found.setdefault(stem.lower().replace("_", "-"), []).append(file)
    return found


def choose(wanted: Iterable[str]) -> str | None:
    """The first of these that there is, such as pt for pt-BR or de for de_AT.UTF-8."""
    for name in wanted:
        code = name.partition(".")[0].strip().lower().replace("_", "-")
        for each in (code, code.partition("-")[0]):
            if each in files():
                return each
    return None


@cache
def name_of(code: str) -> str:
    """Babel takes 13 MB to name the game's own languages, so it is asked only about others."""
    if code in _NAMES:
        return _NAMES[code]
    from babel import Locale

    name = Locale.parse(code, sep="-").get_display_name() or code
    return name[0].upper() + name[1:]


def load(code: str) -> Language:
    if code in packed:
        loaded.setdefault(code, pickle.loads(zlib.decompress(packed.pop(code))))
    if code not in loaded:
        loaded[code] = make(code, files()[code]) if files()[code] else ENGLISH
    return loaded[code]


def pack(code: str, sources: list[Traversable]) -> bytes:
    """Making a language is slow enough to hold up a class, so it can be done in another process."""
    return zlib.compress(pickle.dumps(make(code, sources)))


def make(code: str, sources: list[Traversable]) -> Language:
    from babel import Locale, UnknownLocaleError
    from babel.numbers import get_decimal_symbol, get_group_symbol

    try:
        locale = Locale.parse(code, sep="-")
    except (UnknownLocaleError, ValueError):
        raise GolemError("files.no-such-language", file=str(sources[-1])) from None
    translations: dict[str, Forms] = {}
    catalogues = [(file, read(file, code)) for file in sources]
    _, first = catalogues[0]  # Its plural rule also chooses among the forms of a correction.
    for file, catalogue in catalogues:
        for entry in catalogue:
            if forms := usable(entry, first.num_plurals, str(file)):
                translations[str(entry.context)] = forms
    return Language(
        code,
        name_of(code),
        locale.text_direction == "rtl",
        translations,
        partial(_plural_form, first.plural_expr),
        {ord("."): get_decimal_symbol(locale), ord(","): get_group_symbol(locale)},
        unicodedata.name(name_of(code)[0]).startswith("LATIN"),
    )


def read(file: Traversable, code: str) -> "Catalog":
    from babel.messages.pofile import PoFileError, read_po

    try:
        lines = file.read_text("utf-8-sig").splitlines()
        catalogue = read_po(lines, locale=code.replace("-", "_"), abort_invalid=True)
        gettext.c2py(catalogue.plural_expr)
    except (PoFileError, OSError, ValueError) as error:
        raise GolemError("files.bad-catalogue", file=str(file), why=str(error)) from error
    return catalogue


def usable(entry: "Message", plurals: int, file: str) -> Forms | None:
    """The entry's translation, unless it is missing or is of English that has since changed."""
    source, forms = _as_forms(entry.id), _as_forms(entry.string or "")
    key = entry.context or ""
    scope, _, place = key.partition(".")
    is_known = scope in english.scopes() and english.forms(key) == source
    if entry.fuzzy or not all(forms) or not is_known:
        return None
    first, last = _gaps(source[0]), _gaps(source[-1])
    # A form for exactly one or two may spell its number out.
    needed = (first & last) - {"{count}"} if len(source) > 1 else first
    for form in forms:
        if not needed <= _gaps(form) <= first | last:
            raise GolemError("files.wrong-gaps", file=file, key=key, gaps=tuple(sorted(last)))
        if scope in english.scopes_with_signs() and not signs.fits(place, form):
            raise GolemError("files.too-long", file=file, key=key, most=signs.lines_for(place))
    if len(source) > 1 and len(forms) != plurals:
        raise GolemError("files.wrong-plurals", file=file, key=key, count=plurals)
    return forms


def _plural_form(rule: str, count: int) -> int:
    return _plural_rule(rule)(count)


def _as_forms(text: str | Iterable[str]) -> Forms:
    return (text,) if isinstance(text, str) else tuple(text)


def _gaps(text: str) -> set[str]:
    return {match[0] for pattern in (GAP, LEVER) for match in pattern.finditer(text)}
