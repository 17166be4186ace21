import ast

import pytest

from golem_mod import lessons
from golem_mod.web import comments, programs
from golem_mod.words import ENGLISH, catalogues

LONG = "word " * 12 + "end"


def test_a_long_comment_goes_above_its_line_and_a_short_one_stays_beside_it():
    source = f"for x in y:  # short\n    z = '# '  # {LONG}\n"
    assert comments.fitted(source).splitlines() == [
        "for x in y:  # short",
        "    # " + "word " * 9 + "word",
        "    # word word end",
        "    z = '# '",
    ]


@pytest.mark.parametrize("text", [f"a  # {LONG}", f"it's \"  # {LONG}", f"it's  # {LONG}"])
def test_a_teams_own_text_is_not_taken_for_a_comment(text):
    assert comments.fitted(f"name = {text!r}") == f"name = {text!r}"


@pytest.mark.parametrize("code", catalogues.files())
def test_every_comment_fits_the_editor_and_the_program_is_the_same(code):
    for lesson in lessons.every():
        ours, english = (
            programs.original(lesson, lesson.rules.State(), programs.OWN, say)
            for say in (catalogues.load(code), ENGLISH)
        )
        commented = [line for line in ours.splitlines() if "# " in line]
        assert commented and max(map(comments.width, commented)) <= comments.COLUMNS
        assert ast.dump(ast.parse(ours)) == ast.dump(ast.parse(english))
