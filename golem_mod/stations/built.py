"""One station as it stands in the world: its blocks, its levers and who is there."""

from itertools import product
from math import dist
from time import monotonic

from golem_mod import scenes, words
from golem_mod.classroom.playing import Playing
from golem_mod.classroom.seating import Station
from golem_mod.classroom.team import Team
from golem_mod.lessons import Lesson
from golem_mod.message import Msg
from golem_mod.minecraft.blocks import Pos, add
from golem_mod.minecraft.frame import Frame
from golem_mod.minecraft.levers import Levers
from golem_mod.minecraft.players import Player, Spot
from golem_mod.minecraft.plot import Plot
from golem_mod.scenes import Scene, golem
from golem_mod.stations.guide import Guide
from golem_mod.words import ENGLISH, Language, catalogues

# In blocks from a lever. An arm is 4.5 long, and a player runs 2 between reads of their place.
OWNER_WITHIN, STRANGER_WITHIN, KEEP_OFF = 8, 5.5, 8
PROGRAM = 0  # the player's id in Craft Lab's hit for a lever that an mcpi program has flipped


class BuiltStation:
    def __init__(self, playing: Playing, plot: Plot, guide: Guide) -> None:
        self.plot, self._playing, self._guide = plot, playing, guide
        self._school = playing.school
        self.station: Station = self._school.stations[plot.site.number - 1]
        self.levers = Levers(plot, self._flip, by_hits=self._school.in_lab)
        self.team: list[Player] = []  # those who are online, wherever they are
        self.visitors: list[Player] = []  # anyone on the site
        self.strangers: list[Player] = []  # those of them who are not of the team
        self._doormat = plot.site.doormat
        self._drawn: tuple[int, int, bool] | None = None
        self.drawn_at = 0.0
        self._flips = 0  # that the scene shows
        self._showing: tuple[Team, Lesson] | None = None
        self._obstacles = plot.obstacles
        self._is_private = False
        self.scene()

    @property
    def language(self) -> Language:
        """The team's, unless the server could show it only as blanks."""
        code = catalogues.choose([self.station.team.language])
        wanted = catalogues.load(code) if code else words.default()
        return next(
            each
            for each in (wanted, words.default(), ENGLISH)
            if self.plot.kind.unicode or each.is_latin
        )

    def see(self, team: list[Player], visitors: list[Player]) -> None:
        self.team, self.visitors = team, visitors
        self.strangers = [player for player in visitors if player not in team]
        self._is_private = bool(visitors) and not self.strangers

    @property
    def is_drawn(self) -> bool:
        return self._drawn == self._versions()

    @property
    def has_caught_up(self) -> bool:
        """All that has happened here has been sent to the world."""
        return not self.plot.building and self.is_drawn

    @property
    def is_awaited(self) -> bool:
        """A flip has yet to show. One that leads to another lesson takes its turn instead."""
        team = self.station.team
        return self.station.flips != self._flips and self._showing == (team, team.lesson)

    def scene(self) -> Scene:
        """Drawn again, and handed to the writer, if anything in it has changed."""
        if not self.is_drawn:
            self.plot.is_awaited |= self.is_awaited
            self._drawn, self.drawn_at = self._versions(), monotonic()
            self._draw(self.station.team)
        self._flips = self.station.flips
        return self._scene

    def poll(self, frame: Frame) -> None:
        is_coming = bool(self.station.calls)
        is_near = any(is_coming or each.going or each in self.visitors for each in self.team)
        if is_near or not self._school.is_class:
            self.levers.poll(frame)
        else:
            self.levers.forget()

    def follow_up(self) -> None:
        if self.plot.obstacles is not self._obstacles:
            self._tell_of_obstacles()
        if self.station.calls and self.has_caught_up:
            self._answer_calls()

    def hit(self, pos: Pos, player_id: int) -> bool:
        """Returns whether it was a stranger's, on one of the controls."""
        school = self._school
        player = next((each for each in self.team if each.id == player_id), None)
        control = self.levers.hit(pos)
        is_program = school.in_lab and player_id == PROGRAM
        if control and (player or is_program or not school.is_class):
            self._act(control, player)
            return False
        return bool(control)

    def intruders(self) -> list[Player]:
        """Minecraft does not say who flipped a lever, so nobody else may get within reach."""
        if not self.team:
            return []
        levers = self._scene.controls.values()
        return [
            each for each in self.strangers if any(self._away(each, at) < KEEP_OFF for at in levers)
        ]

    def spot(self, name: str) -> Spot:
        return self._scene.spots[name].moved(self.plot.origin)

    def _versions(self) -> tuple[int, int, bool]:
        return self.station.team.version, self._school.now.version, self._is_private

    def _draw(self, team: Team) -> None:
        school, site, view = self._school, self.plot.site, self._playing.view(self.station)
        # A browser is sent every sign in sight, so there the code is on the panel alone.
        has_code_sign = not (school.in_lab or self.station.is_vacant)
        setting = scenes.Setting(
            language=self.language,
            outfit=golem.outfit(team.earned),
            in_lab=school.in_lab,
            steps=site.steps,
            number=site.number if school.is_class else 0,
            team=tuple(pupil.name for pupil in school.now.members(team)),
            code=(team.code if self._is_private else "") if has_code_sign else None,
        )
        self._scene = scenes.draw(view, setting)
        self.plot.show([*self._scene.layers, self._doormat], self._scene.spots["home"])
        self.levers.watch(self._scene.controls)
        self._guide.follow(site.number, team, view, self.team, setting.language)
        if self._showing not in (None, (team, team.lesson)):
            self.station.calls.add(("", "home"))
        self._showing = team, team.lesson

    def _tell_of_obstacles(self) -> None:
        known, self._obstacles = self._obstacles, self.plot.obstacles
        news = {
            each: Msg("course.obstacle", what=each.what, where=each.where)
            for each in self._obstacles
        }
        self.station.obstacle = next(iter(news.values()), None)
        for obstacle, message in news.items():
            if obstacle not in known:
                words.tell(Msg("teacher.at-station", number=self.station.number, problem=message))
                self._guide.notify(self.team, message, self.language)

    def _flip(self, control: str) -> None:
        lever = self._scene.controls[control]
        player = min(self.team, key=lambda each: self._away(each, lever), default=None)
        is_owner_near = player is not None and self._away(player, lever) <= OWNER_WITHIN
        is_stranger_near = any(
            self._away(each, lever) <= STRANGER_WITHIN for each in self.strangers
        )
        if not self._school.is_class or (is_owner_near and not is_stranger_near):
            self._act(control, player)

    def _act(self, control: str, player: Player | None) -> None:
        self._playing.flip(self.station, control.partition("@")[0], player.name if player else "")

    def _answer_calls(self) -> None:
        calls, self.station.calls = self.station.calls, set()
        for player, (who, spot) in product(self.team, calls):
            if who in ("", player.name) and spot in self._scene.spots:
                player.bring(self.spot(spot))

    def _away(self, player: Player, cell: Pos) -> float:
        x, y, z = add(self.plot.origin, cell)
        return dist(player.pos, (x + 0.5, y - 1, z + 0.5)) if player.pos else float("inf")
