from dataclasses import replace

from golem_mod import lessons
from golem_mod.classroom import understanding
from golem_mod.classroom.school_class import SchoolClass
from golem_mod.lessons.play import Answers
from tests.children import Obedient
from tests.lessons.playing import Session
from tests.saves.nowhere import Nowhere

FIRST, SECOND = lessons.every()[:2]


def answer(teams, lesson, choice):
    """The lesson's first puzzle: 0 is right, and 1 and 2 are its misconceptions."""
    name, question = next(iter(lesson.file.questions.items()))
    first = ("right", *question.wrong)[choice]
    for team in teams:
        team.change(
            replace(team.play_of(lesson), answers={name: Answers(first, first, 1, 0, 0)}), lesson
        )


def test_todays_misconception_comes_before_last_weeks_once_the_class_reaches_its_puzzles():
    school_class = SchoolClass(Nowhere(), 1)
    teams = [school_class.new_team() for _ in range(9)]
    answer(teams, FIRST, 1)
    for team in teams:
        team.go_to(SECOND)
    answer(teams[:1], SECOND, 1)
    assert [each.lesson for each in understanding.misconceptions(teams)] == [FIRST, SECOND]
    answer(teams[1:5], SECOND, 0)
    assert [each.lesson for each in understanding.misconceptions(teams)] == [SECOND, FIRST]


def test_the_golems_job_alone_says_neither_that_a_team_has_understood_nor_that_it_has_not():
    team = SchoolClass(Nowhere(), 1).new_team()
    for name, goal, grasp in ("fair-gate", "longer", "begun"), ("two-knobs", "far-out", "seen"):
        lesson = lessons.load(name)
        team.change(Session(name).reach(Obedient(), goal).play, lesson)
        found = understanding.evidence(team, lesson, lesson.file.job_idea)
        assert understanding.grasp(found) == grasp
