"""Who is in the world, whose team they are on and which site they stand on."""

from collections import defaultdict

from mcpi.event import BlockEvent

from golem_mod import words
from golem_mod.classroom.playing import Playing
from golem_mod.classroom.school_class import MOST_PUPILS
from golem_mod.classroom.team import Team
from golem_mod.message import Msg
from golem_mod.minecraft.frame import Frame
from golem_mod.minecraft.players import Player, Players
from golem_mod.minecraft.rescue import Rescue
from golem_mod.minecraft.survey import square
from golem_mod.stations.built import BuiltStation
from golem_mod.stations.guide import Guide

Place = tuple[Team | None, BuiltStation | None]


class Crowd:
    def __init__(
        self, playing: Playing, guide: Guide, built: list[BuiltStation], players: Players
    ) -> None:
        self.players, self._rescue = players, Rescue(each.plot for each in built)
        self._playing, self._school, self._guide, self._built = (
            playing,
            playing.school,
            guide,
            built,
        )
        self._by_square = {square(each.plot.site.origin): each for each in built}
        self._strangers: list[Player] = []  # on the site of a team that is playing
        self._places: dict[Player, Place] = {}

    def ask(self, frame: Frame, now: float) -> None:
        frame.on_hits = self._hear
        for player, (_, home) in self._places.items():
            if why := self._rescue.check(frame, player, home.plot if home else None, now):
                self._guide.notify([player], why, home.language if home else words.default())
        for player in self._strangers:
            player.watch(now)

    def sort(self) -> None:
        """Take in the answers."""
        if not ((self.players.polled or self._strangers) and self._built):
            return
        school = self._school
        online = [player for player in self.players.online.values() if player.name]
        self._places = {player: self._place(player) for player in online}
        school.shut_out = {
            p.name for p, (team, _) in self._places.items() if not (team or school.in_lab)
        }
        teams, visitors = defaultdict(list), defaultdict(list)
        for player, (_, home) in self._places.items():
            teams[home].append(player)
            if player.pos:
                visitors[self._by_square.get(square(player.pos))].append(player)
        self._strangers = []
        for built in self._built:
            built.see(teams.get(built, []), visitors.get(built, []))
            if school.is_class and not school.in_lab and built.plot.kind.levers:
                self._strangers += built.strangers if built.team else ()
                self._keep_off(built)

    def _place(self, player: Player) -> Place:
        team = self._team(player)
        station = self._school.seat(team) if team else None
        place = team, self._built[station.number - 1] if station else None
        if place != self._places.get(player):
            self._welcome(player, *place)
        return place

    def _team(self, player: Player) -> Team | None:
        school, school_class = self._school, self._school.now
        if not school.is_class:
            return school.stations[0].team
        if school.in_lab:
            pupil = school_class.named(player.name)
        else:
            pupil = school_class.logged_in_as(player.name)
            may_join = school_class.joining and len(school_class.pupils) < MOST_PUPILS
            if not pupil and may_join and player.name not in school_class.removed:
                pupil = school_class.add_player(player.name)
        return pupil.team if pupil else None

    def _welcome(self, player: Player, team: Team | None, home: BuiltStation | None) -> None:
        if home:
            home.station.calls.add((player.name, "home"))
            self._guide.greet(player, self._playing.view(home.station), home.language)
            if home.station.obstacle:
                self._guide.notify([player], home.station.obstacle, home.language)
        elif not self._school.in_lab:
            news = Msg("course.chat.waiting" if team else "course.chat.shut-out")
            self._guide.notify([player], news, words.default())

    def _keep_off(self, built: BuiltStation) -> None:
        for player in built.intruders():
            if not player.going:
                _, home = self._places[player]
                player.bring(home.spot("home") if home else built.spot("visitor"))
                self._guide.notify([player], Msg("course.chat.not-yours"), (home or built).language)

    def _hear(self, hits: list[BlockEvent]) -> None:
        for hit in hits:
            pos = hit.pos.x, hit.pos.y, hit.pos.z
            built, player = self._by_square.get(square(pos)), self.players.online.get(hit.entityId)
            if built and built.hit(pos, hit.entityId) and player:
                _, home = self._places.get(player, (None, None))
                if home:
                    self._playing.tell(home.station.team, "not-yours")
