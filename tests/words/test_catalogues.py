"""A teacher's own catalogues, and the template that they start from."""

import pytest

from golem_mod.words import ENGLISH, catalogues, english
from tests import languages
from tests.harness import golem

TITLE = "first-gradient.title"
STEPS = "first-gradient.say.converged"


def entry(key, translation, source=None):
    return f'msgctxt "{key}"\nmsgid "{source or ENGLISH.text(key)}"\nmsgstr "{translation}"\n\n'


def with_two_plural_forms(key):
    one, other = english.forms(key)
    return (
        'msgid ""\nmsgstr "Plural-Forms: nplurals=2; plural=(n != 1);\\n"\n\n'
        f'msgctxt "{key}"\nmsgid "{one}"\nmsgid_plural "{other}"\n'
        f'msgstr[0] "{one}"\nmsgstr[1] "{other}"\n'
    )


@pytest.fixture
def add(golem_home):
    (folder := golem_home / "languages").mkdir(parents=True)

    def add(name, text, encoding="utf-8"):
        (folder / name).write_text(text, encoding)
        catalogues.add_folder(folder)

    yield add
    catalogues.add_folder(golem_home / "nowhere")


def test_the_template_is_up_to_date(tmp_path):
    languages.write(tmp_path / "new.pot", languages.catalogue(None, {}))
    is_current = (tmp_path / "new.pot").read_bytes() == languages.TEMPLATE.read_bytes()
    assert is_current, "Run `make languages`."


def test_one_entry_corrects_a_language_and_leaves_the_rest(add):
    before = catalogues.load("de")
    add("DE.po", entry(TITLE, "Der große Sprung"), "utf-8-sig")
    after = catalogues.load("de")
    assert after.translations == before.translations | {TITLE: ("Der große Sprung",)}


def test_a_new_language_has_english_for_what_is_missing_or_outdated(add):
    outdated = entry("first-gradient.lever.jump", "SALTA", source="LEAP")
    add("it.po", entry(TITLE, "Primo gradiente") + outdated)
    italian = catalogues.load(catalogues.choose(["it-CH"]))
    assert (italian.name, italian(TITLE)) == ("Italiano", "Primo gradiente")
    assert italian("first-gradient.lever.jump") == "JUMP"
    assert italian(STEPS, count=1) == ENGLISH(STEPS, count=1) and italian.value(2.5) == "2,5"
    assert "first-gradient.lever.jump" in languages.missing("it")


@pytest.mark.parametrize(
    ("name", "text", "cause"),
    [
        ("it.po", "Primo gradiente", "is not a gettext catalogue"),
        ("it.po", entry(TITLE, "Perché"), "in UTF-8"),
        ("notes.po", entry(TITLE, "x"), "is not named after a language"),
        ("de.po", entry("first-gradient.chests", "Truhen: {kisten}"), "these gaps: {chests}"),
        ("de.po", entry(TITLE, "Ein Titel, der auf kein Schild der Welt passt"), "2 lines"),
        ("es.po", with_two_plural_forms(STEPS), "must have 3 plural forms"),
    ],
)
async def test_a_broken_catalogue_is_named_before_the_game_starts(add, name, text, cause):
    add(name, text, "cp1252")
    code, output = await golem("play", "--port", 0, "--api-port", 0, "--no-browser")
    assert code == 1 and name in output and cause in " ".join(output.split())
