"""Lesson 8's book: typed sentences, who sees them, and the starters in other languages."""

from dataclasses import replace

import pytest

from golem_mod import scenes
from golem_mod.errors import GolemError
from golem_mod.lessons.rules import Spoken, Typed
from golem_mod.stations.guide import Guide
from golem_mod.web.notebook import program
from golem_mod.web.pages import macros
from golem_mod.words import ENGLISH, Language, catalogues
from golem_mod.worlds.next_word import pictures, reading
from golem_mod.worlds.next_word.book import book_of, starter_in
from golem_mod.worlds.next_word.state import State, model
from tests.children import Obedient
from tests.lessons import shown
from tests.lessons.playing import Session
from tests.lessons.storyteller import STARTER, story, trained, typed

# Made-up languages, with the English words in disguise.
BACKWARDS = "\n".join(
    " ".join(word[::-1] for word in line.split()) for line in STARTER.splitlines()
)
VERB_LAST = "\n".join(f"{a} {c} {b} hai" for a, b, c in map(str.split, STARTER.splitlines()))
ARTICLES = "\n".join(f"Les {a} {b} des {c}." for a, b, c in map(str.split, STARTER.splitlines()))


@pytest.fixture
def language(monkeypatch):
    """Gives a language whose starter sentences are this text."""

    def make(starter):
        made = Language("xx", "Made up", translations={"next-word.starter": (starter,)})
        monkeypatch.setattr(catalogues, "files", lambda: {"en": [], "xx": []})
        monkeypatch.setattr(catalogues, "load", {"en": ENGLISH, "xx": made}.get)
        return made

    return make


@pytest.mark.parametrize(
    ("line", "words"),
    [
        ("  The Pigs, eat:  CARROTS!! ", "the pigs eat carrots"),
        ("Mum\u2019s ice-cream - yum", "mum's ice-cream yum"),
        ("cafe\u0301 café", "café café"),
        ("猫吃鱼。", "猫 吃 鱼"),
        ("猪 吃 胡萝卜", "猪 吃 胡萝卜"),
        ("我爱Minecraft", "我 爱 minecraft"),
        ("القطط تأكل السَّمك؟", "القطط تأكل السَّمك"),
        ("बिल्लियाँ मछली खाती हैं।", "बिल्लियाँ मछली खाती हैं"),
        ("cats eat 🍕", "cats eat 🍕"),
        ('§k<b>"x",y\u202e', "k b x y"),
    ],
)
def test_a_sentence_is_read_in_any_script(line, words):
    assert story(typed(line)).play.state.own == (tuple(words.split()),)


def test_typed_words_are_matched_with_those_that_the_book_has():
    assert reading.read("猪吃胡萝卜吗", known=["胡萝卜", "猪"]) == (("猪", "吃", "胡萝卜", "吗"),)
    assert reading.read("schafe FRESSEN", ["Schafe", "fressen"]) == (("Schafe", "fressen"),)


def test_in_german_a_new_word_keeps_the_capitals_that_it_was_first_typed_with():
    lines = "Hunde jagen katzen", "hunde mögen Mia und MIA"
    own = story(*map(typed, lines), language=catalogues.load("de")).play.state.own
    assert [" ".join(each) for each in own] == ["Hunde jagen Katzen", "Hunde mögen Mia und Mia"]


@pytest.mark.parametrize(
    ("before", "line", "problem"),
    [
        ([], " ?! ", "no words"),
        ([], "go " * 11, "has 11 words"),
        ([], "a" * 31, "too long"),
        (["pigs"] * 8, "cows", "room for 8"),
        (["a b c d e f g h i j", "k l m n o p q r s t"], "u v w", "41 different words"),
    ],
)
def test_a_sentence_past_a_limit_is_refused_with_the_reason(before, line, problem):
    session = story(*map(typed, before))
    with pytest.raises(GolemError, match=problem):
        session.act(typed(line))


def test_the_longest_book_and_its_tales_stay_on_the_site():
    longest = typed(" ".join(["猫" * reading.LONGEST_WORD] * 10))
    story(*[longest] * 8, "auto", "tell taught " * 2, watch=shown.check_scene)


def test_a_sentence_that_two_devices_remove_takes_no_other_with_it():
    remove = Typed("remove-sentence", {"sentence": "bees hum"})
    session = story(typed("bees hum"), typed("owls hoot"), remove, remove)
    assert session.play.state.own == (("owls", "hoot"),) and "gone already" in session.says


def test_the_teacher_reads_a_run_with_its_own_words_and_they_stay_text_in_the_program():
    session = story(typed("it's 猫 \\ time"), "memory auto")
    [run] = session.play.runs
    assert "“it's 猫 time”" in ENGLISH.say(session.lesson.maths.describe(run))
    repeated = {"print": lambda *_: None}
    exec(program(session.lesson, replace(run, trail=run.trail[:3]), ENGLISH), repeated)
    assert repeated["sentences"][-1] == "it's 猫 time"
    assert list(repeated["weights"].values()) == pytest.approx(trained(run.state)[2].weights)


@pytest.mark.parametrize(
    ("setting", "is_shown"),
    [
        (scenes.Setting(), True),
        (scenes.Setting(number=3, code="BCDFG"), True),
        (scenes.Setting(number=3, code=""), False),
        (scenes.Setting(number=3, in_lab=True), False),
    ],
)
def test_typed_words_are_on_signs_only_where_no_stranger_can_read_them(setting, is_shown):
    written = set()

    def read_signs(view):
        layers = scenes.draw(view, setting).layers
        written.update(
            " ".join(c) for each in layers for c in each.values() if isinstance(c, tuple)
        )

    session = story(*[typed("zork zork")] * 4, "auto dial", watch=read_signs)
    session.flip("tell taught " * 5)
    assert any("zork" in sign for sign in written) == is_shown
    assert any("pigs eat" in sign for sign in written)
    assert "zork" in macros("panel.html").controls(ENGLISH, session.view)


def test_typed_words_reach_neither_the_chat_of_a_class_nor_the_names_in_its_status():
    def chat(alone):
        guide, team = Guide(alone, in_lab=False, extras=None), object()
        story(typed("zork"), watch=lambda view: guide.follow(1, team, view, [object()], ENGLISH))
        return " ".join(guide._chat)

    assert "zork" in chat(alone=True) and "zork" not in chat(alone=False)
    assert "zork" not in " ".join(model(State(own=(("zork",),))).names)


@pytest.mark.parametrize("starter", [BACKWARDS, VERB_LAST, ARTICLES, "a b\na c\nd e\nd b f"])
def test_the_lesson_is_played_with_the_starter_sentences_of_the_language(language, starter):
    session = Session("next-word", language=language(starter), watch=shown.check_levers)
    assert session.follow(Obedient()).play.stars == 3
    shown.check_all(session.view)
    words = [" ".join(each) for each in session.play.runs[0].state.starter]
    assert words == starter.replace(".", "").splitlines()


@pytest.mark.parametrize("starter", [STARTER, VERB_LAST, ARTICLES])
def test_each_word_gets_its_own_picture_whatever_the_order_of_words(language, starter):
    text = starter_in(language(starter))
    named = {book_of(text).words[word]: name for word, name in pictures.named(text).items()}
    assert named == {name: name for name in pictures.PICTURES}


def test_a_change_of_language_keeps_typed_sentences_and_old_runs_keep_their_words(language):
    language(BACKWARDS)
    lines = ["a b c d e f g h i j", "k l m n o p q r s t", "u v pigs eat"]
    session = story(*map(typed, lines), "auto", Spoken("xx"), "reset auto", typed("a sgip"))
    assert [" ".join(each) for each in session.play.state.own] == [*lines, "a sgip"]
    assert [run.state.starter[0][0] for run in session.play.runs] == ["pigs", "sgip"]
    assert {run.outcome for run in session.play.runs} == {"converged"}


@pytest.mark.parametrize("work", ["auto", "step", "race", "race reset"])
def test_a_change_of_language_undoes_no_training_and_says_how_to_get_its_book(work):
    session = story(work)
    before = session.play
    after = session.flip(Spoken("de")).play
    assert (after.training, after.state.tries) == (before.training, before.state.tries)
    assert after.state.book == before.state.book and "RESET starts again" in session.says
    assert session.flip(Spoken("de")).play is after
    assert session.flip("reset").play.state.starter[0][0] == "Schweine"


def test_a_language_that_is_changed_back_leaves_no_trace():
    assert story("auto", Spoken("de"), Spoken("en")).play == story("auto").play


@pytest.mark.parametrize("starter", ["...", "one line", " ".join("abcdefghijkl")])
def test_a_translation_that_cannot_be_played_gives_way_to_the_english(language, starter):
    assert starter_in(language(starter)) == starter_in(ENGLISH)


@pytest.mark.parametrize("code", catalogues.files())
def test_every_translation_of_the_starter_sentences_can_be_played(code):
    language = catalogues.load(code)
    is_translated = language("next-word.starter") != STARTER
    assert (starter_in(language) != starter_in(ENGLISH)) == is_translated


def test_known_words_are_found_in_a_sentence_that_has_only_some_of_its_spaces():
    known = "傀儡", "追", "僵尸"
    assert reading.read("傀儡 追僵尸 追兵", known) == (("傀儡", "追", "僵尸", "追兵"),)
