"""The rules of play. Levers, panels and programs all act through here."""

from collections.abc import Callable
from dataclasses import replace
from time import perf_counter

from golem_mod import lessons
from golem_mod.classroom.moves import Moves
from golem_mod.classroom.school import School
from golem_mod.classroom.seating import Station
from golem_mod.classroom.team import Notice, Team
from golem_mod.errors import GolemError
from golem_mod.lessons import Lesson, view
from golem_mod.lessons.files import PAD_LEVERS
from golem_mod.lessons.lesson import CHOICES
from golem_mod.lessons.quest import STARS
from golem_mod.lessons.rules import Action
from golem_mod.lessons.view import Prompt, View
from golem_mod.message import Msg
from golem_mod.turns import Gate

BEAT_SECONDS = 0.002  # of each frame, so that training and jobs give way to levers
MOST_BEATS = 5  # in one move
EARLY = 0.025  # half a tick, so that a beat is not put off to the tick after its own
PRESS_WAITS = 0.06  # seconds at most for a frame, which is a little over a tick
STUCK_AFTER = 180  # seconds on one step of the quest
NOTICE_SECONDS = 10
WAYS = {"lesson-": -1, "lesson+": 1}


class Playing:
    def __init__(self, school: School) -> None:
        self.school = school
        self._views: dict[Station, tuple[tuple[int, int], View]] = {}
        self._counted_at = 0.0
        self._moves = Moves(len(school.stations))
        self.presses = Gate(PRESS_WAITS)  # each frame opens it

    def view(self, station: Station) -> View:
        versions = station.team.version, self.school.now.version
        if station not in self._views or self._views[station][0] != versions:
            self._views[station] = versions, self._view(station)
        return self._views[station][1]

    async def wait_to_press(self) -> None:
        """Under load, presses are taken together as a frame begins. No block shows any sooner."""
        if not self._moves.is_load_light:
            await self.presses.wait()

    def flip(self, station: Station, lever: str, who: str = "") -> None:
        """A lever that does nothing just now says why."""
        school, team = self.school, station.team
        team.notify(None)
        if lever == "home":
            station.calls.add((who, lever))
            return
        if station.is_vacant or lever not in (*team.lesson.levers, *PAD_LEVERS):
            return
        station.flips += 1
        if school.poll:
            if lever in CHOICES:
                school.poll.vote(team, who, CHOICES.index(lever))
        elif school.paused:
            return
        elif lever in WAYS:
            place = team.lesson.number - 1 + WAYS[lever]
            if 0 <= place < len(lessons.names()):
                self.go_to(team, lessons.load(lessons.names()[place]))
        elif school.auto_locked and lever == "auto":
            self.tell(team, "locked")
        else:
            self.act(station, "stride" if school.auto_locked and lever == "step" else lever)
            station.calls.add((who, lever))  # the scene knows whether this lever leads anywhere

    def act(self, station: Station, action: Action) -> None:
        self.must_be_playing()
        team = station.team
        team.notify(None)
        team.change(team.lesson.act(team.play, action))
        station.next_beat = 0
        if team.play.training.running and not team.play.job:
            self._beat(station, perf_counter())  # so that the flip shows at once
        elif team.play.moving:
            station.next_beat = perf_counter() + team.lesson.seconds(team.play) - EARLY

    def tell(self, team: Team, news: str) -> None:
        """Have the golem say one of the course's texts, and then go back to its own answer."""
        team.notify(Notice(Msg(f"course.say.{news}"), perf_counter() + NOTICE_SECONDS))

    def go_to(self, team: Team, lesson: Lesson) -> None:
        if self.school.can_show(lesson):
            team.go_to(lesson)
            self.school.inform(team)
        else:
            self.tell(team, "cannot-show")

    def beat(self, is_ready: Callable[[Station], bool]) -> None:
        """Go on with runs and jobs, the longest overdue first, for as long as a frame allows."""
        school, now = self.school, perf_counter()
        seconds, self._counted_at = min(1.0, now - self._counted_at), now
        if school.paused or school.poll:
            return
        self._moves.measure()
        due = []
        for station in school.stations:
            team, play = station.team, station.team.play
            if station.is_attended:
                team.waited += seconds
            if team.notice and now > team.notice.until:
                team.notify(None)
            if (play.training.running or play.moving) and now >= station.next_beat:
                due.append(station)
        for station in sorted(filter(is_ready, due), key=lambda station: station.next_beat):
            if not self._moves.allow():
                break
            self._catch_up(station, now)
            if perf_counter() - now > BEAT_SECONDS:
                break

    def count_flips(self) -> int:
        return sum(station.flips for station in self.school.stations)

    def is_stuck(self, station: Station) -> bool:
        team = station.team
        return station.is_attended and team.waited > STUCK_AFTER and team.play.stars < STARS

    def must_be_playing(self) -> None:
        if self.school.paused or self.school.poll:
            raise GolemError("panel.is-paused")

    def _catch_up(self, station: Station, now: float) -> None:
        """One that had to wait shows the last of the beats that it missed, so that its run or job
        is less delayed. It stops at whatever has a sound, or is the end of something."""
        team = station.team
        at = station.next_beat or now
        for _ in range(MOST_BEATS):
            self._beat(station, now)
            play = team.play
            at += team.lesson.seconds(play)
            goes_on = not play.job.moment.sound if play.job and play.moving else play.busy
            if at > now - EARLY or not goes_on or perf_counter() - now > BEAT_SECONDS:
                break

    def _beat(self, station: Station, now: float) -> None:
        team = station.team
        team.change(team.lesson.beat(team.play))
        station.next_beat = now + team.lesson.seconds(team.play) - EARLY

    def _view(self, station: Station) -> View:
        school, team = self.school, station.team
        shown = view.view(team.lesson, team.play, school.auto_locked)
        waiting, poll = Msg("course.say.waiting"), school.poll
        if station.is_vacant:
            return view.interrupted(shown, Prompt(Msg("course.ask.vacant")), waiting, "asleep")
        if poll and not poll.is_revealed:
            says = Msg("course.say.poll", count=poll.votes_of(team))
            return view.interrupted(shown, poll.prompt, says, "thinking")
        if poll or school.paused:
            return view.interrupted(shown, Prompt(Msg("course.ask.paused")), waiting, "asleep")
        if team.notice:
            return replace(shown, says=team.notice.says, is_news=True)
        return shown
