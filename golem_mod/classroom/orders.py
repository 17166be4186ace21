"""What the teacher can do to the class that is open."""

from collections import Counter
from collections.abc import Collection, Iterable

from golem_mod import lessons
from golem_mod.classroom import names, sharing
from golem_mod.classroom.poll import Poll
from golem_mod.classroom.pupil import Pupil
from golem_mod.classroom.school import School
from golem_mod.classroom.school_class import MOST_PUPILS
from golem_mod.classroom.seating import Station
from golem_mod.classroom.team import Team
from golem_mod.errors import GolemError
from golem_mod.lessons import Lesson
from golem_mod.saving.shapes import SavedPool
from golem_mod.tables.summary import Table

LONGEST_LABEL = 30
NAMES_LISTED = 10  # in a refusal


def pause(school: School, paused: bool) -> None:
    school.now.paused = paused
    school.now.save()


def open_joining(school: School, joining: bool) -> None:
    school.now.joining = joining
    school.now.save()


def lock_auto(school: School, locked: bool) -> None:
    school.now.auto_locked = locked
    school.now.save()
    for station in school.stations:
        station.team.notify(None)  # it may say that AUTO TRAIN is locked
        if locked and station.team.play.training.method == "gradient":
            station.team.change(station.team.lesson.rest(station.team.play))


def gather(school: School) -> None:
    for station in school.stations:
        station.calls = {("", "home")}


def set_lesson(school: School, lesson: Lesson) -> None:
    """For those who are away too, and for those who have yet to join."""
    if not school.can_show(lesson):
        raise GolemError("course.say.cannot-show")
    school.now.first_lesson = lesson.name
    school.now.save()
    for team in {*school.now.teams.values(), *(station.team for station in school.stations)}:
        team.go_to(lesson)
    school.inform_everyone()


def hand_out(school: School, table: Table | None) -> None:
    """Each team keeps its own table too."""
    if table:
        set_lesson(school, lessons.for_tables())
    if table and table == school.now.table:
        hand_out(school, None)  # or it would be no news to a team that has since chosen other dots
    school.now.table = table
    school.now.save()
    school.inform_everyone()


def restart(school: School, station: Station) -> None:
    """The present lesson starts afresh. What the pupils wrote, typed or drew stays."""
    team = station.team
    team.change(team.lesson.start(team.seed, keeping=team.play))
    school.inform(team)
    station.calls = {("", "home")}


def add_pupils(school: School, typed: list[str]) -> None:
    """All of them or none, so that the teacher can mend the list and send it again."""
    now = school.now
    if len(now.pupils) + len(typed) > MOST_PUPILS:
        raise GolemError("teacher.too-many-pupils", most=MOST_PUPILS)
    if unfit := [name for name in typed if not names.is_name(name)]:
        raise GolemError("teacher.unfit-names", names=_first_few(unfit), most=names.LONGEST)
    if not school.in_lab:  # so these are players' names, which the teacher cannot choose
        for login in map(names.tidy, typed):
            if not now.logged_in_as(login):
                now.add_player(login)
        return
    counts = Counter(map(names.likeness, typed))
    if taken := [name for name in typed if now.like(name) or counts[names.likeness(name)] > 1]:
        raise GolemError("teacher.taken-names", names=_first_few(taken))
    for name in typed:
        now.add(name)


def _first_few(typed: list[str]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(name[: 2 * names.LONGEST] for name in typed))[:NAMES_LISTED]


def rename(school: School, pupil: Pupil, typed: str) -> None:
    other = school.now.like(names.tidy(typed))
    if other and other is not pupil:
        raise GolemError("teacher.name-taken", name=other.name)
    school.now.rename(pupil, typed)


def move(school: School, pupil: Pupil, team: Team | None) -> None:
    """Into another team, or with None into a new one of their own."""
    school.now.move(pupil, team or school.now.new_team())
    school.seating.tidy()


def remove(school: School, pupils: Iterable[Pupil]) -> None:
    for pupil in pupils:
        school.now.remove(pupil)
    school.seating.tidy()


def give_station(school: School, station: Station) -> None:
    """To the team that has waited longest. The one that sat there keeps all its work."""
    school.seating.vacate(station)
    if waiting := school.seating.waiting:
        school.seat(waiting[0])


def put_question(school: School, lesson: Lesson, question: str) -> None:
    if question not in lesson.file.questions:
        raise GolemError("teacher.gone")
    school.poll = Poll(lesson, question)
    school.now.save()


def show_tally(school: School) -> None:
    if school.poll:
        school.poll.is_revealed = True
        school.now.save()


def end_question(school: School) -> None:
    school.poll = None
    school.now.save()


def collect(school: School, lesson: Lesson, typed: Iterable[str]) -> None:
    """Name what the class is to measure. What was shared under other names is taken back."""
    labels = tuple(" ".join(label.split()) for label in typed)
    if not all(0 < len(label) <= LONGEST_LABEL and label.isprintable() for label in labels):
        raise GolemError("teacher.bad-labels", most=LONGEST_LABEL)
    if labels != school.now.pool(lesson).labels:
        _change_pool(school, lesson, SavedPool(labels))


def share(school: School, lesson: Lesson, ticked: Collection[str]) -> None:
    """Exactly what the teacher has ticked, so that unticking takes a thing back."""
    labels = school.now.pool(lesson).labels
    chosen = [offer for offer in sharing.offers(school.now, lesson) if offer.id in ticked]
    _change_pool(school, lesson, SavedPool(labels, [(each.team.id, each.item) for each in chosen]))


def _change_pool(school: School, lesson: Lesson, pool: SavedPool) -> None:
    school.now.pools[lesson.name] = pool
    school.now.save()
    school.inform_everyone()
