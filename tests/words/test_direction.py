import pytest

from golem_mod.web.pages import templates
from golem_mod.words import ENGLISH, catalogues
from golem_mod.words.direction import with_gaps_marked, with_sums_marked


def shown(text):
    return text.replace("\u2066", "<").replace("\u2069", ">").replace("\u00a0", " ")


@pytest.mark.parametrize(
    "marked",
    [
        "الوزن <-3>.",
        "الخطوة 12، القوة 4",
        "الوزن = <0.5 - 0.05 × (-36) = 2.3>",
        "(الوزن <-1.5>)",
        "الخط <y = 2 × x + 1>!",
        "متأكد <75%>",
        "الخسارة\n<((-11) × (-11) + (-13) × (-13)) ÷ 2 = 145>",
        "الاحتمال <1 ÷ (1 + e^(-1)) ≈ 0.7311>",
        "إشارته = <tanh(-1.0675) ≈ -0.7885>",
        "الصوت × (1 - الإشارة)",
        "الوزن 6. <4 × 6 = 24>.",
        "ينضم التلاميذ عبر <http://192.168.1.5:8000>",
        "شغّل «<golem play --stations 32 --lan>» أو أضف <--lan>.",
        "يلزم <Safari 15.4> وملف <.csv>",
        "مرحبا يا <Anne-Zoë>!",
    ],
)
def test_signs_and_sums_are_kept_together(marked):
    assert shown(with_sums_marked(marked.replace("<", "").replace(">", ""))) == marked


def test_a_short_sum_stays_on_one_line_and_a_long_one_may_wrap():
    assert " " not in with_sums_marked("4 × 6 = 24")
    assert " " in with_sums_marked("0.5 - 0.05 × (-36) = 2.3")


def test_only_a_page_in_a_right_to_left_language_has_the_marks():
    source, arabic = "{{ say.value(-3) }} {{ typed }}", catalogues.load("ar")
    page = templates().from_string(source)
    program = templates().overlay(autoescape=False).from_string(source)
    assert shown(page.render(say=arabic, typed="من 2-1")) == "<-3> من 2-1"
    assert page.render(say=ENGLISH, typed=1) == program.render(say=arabic, typed=1) == "-3 1"


@pytest.mark.parametrize(
    ("text", "marked"),
    [
        ("السطر {line}: {what}", "السطر [{line}>: [{what}>"),
        ("ابدأ `golem play {lesson}`", "ابدأ `<golem play [{lesson}>>`"),
        ("الدالة show() تأخذ {kind}.", "الدالة <show()> تأخذ [{kind}>."),
    ],
)
def test_a_text_that_browser_code_fills_in_has_its_gaps_and_commands_marked(text, marked):
    assert shown(with_gaps_marked(text)).replace("\u2068", "[") == marked


def test_browser_code_gets_the_marks_only_in_a_right_to_left_language():
    key = "code.show.not-finite"
    assert "\u2068{weight}\u2069" in catalogues.load("ar").scope("code")[key]
    assert ENGLISH.scope("code")[key] == ENGLISH.text(key)
