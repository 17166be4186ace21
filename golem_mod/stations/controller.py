"""The frame loop: one exchange with the server each tick, and a new link when one is lost."""

import asyncio
from time import monotonic

from golem_mod import lessons, words
from golem_mod.classroom.playing import Playing
from golem_mod.classroom.seating import Station
from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.minecraft import replies
from golem_mod.minecraft.building import build, settle
from golem_mod.minecraft.connect import Address, connect
from golem_mod.minecraft.frame import Frame
from golem_mod.minecraft.land import Land
from golem_mod.minecraft.link import PATIENCE, Link, LinkLost
from golem_mod.minecraft.players import Players
from golem_mod.minecraft.site import Site
from golem_mod.minecraft.trust import Trust
from golem_mod.stations.built import BuiltStation
from golem_mod.stations.crowd import Crowd
from golem_mod.stations.guide import Extras, Guide
from golem_mod.turns import Share

SHORTEST_FRAME = 0.03  # seconds, for a server that answers between its ticks
EMPTY_FRAME, EMPTY_AFTER = 0.1, 5.0  # with nobody online and nothing changing
# Seconds into a frame, after which all but flips wait for the next, so that no tick is missed.
DRAW_FOR, BUILD_FOR = 0.02, 0.025
LONGEST_PAUSE = 0.075  # seconds, after which one station is drawn however late the frame is
BUILT_AT_ONCE = 8
SHORT_DROP = 15.0  # seconds
BACK_OFF = 0.25, 3.0  # reconnecting often has stopped the plugin for everyone


class Controller:
    def __init__(
        self, playing: Playing, address: Address, land: Land, extras: Extras | None = None
    ):
        self._playing, self._school = playing, playing.school
        self._address, self._land = address, land
        self._guide = Guide(not self._school.is_class, self._school.in_lab, extras)
        self.built: list[BuiltStation] = []
        self._players = Players()
        self._crowd = Crowd(self._playing, self._guide, self.built, self._players)
        self.standing = asyncio.Event()
        self._drawing = Share()
        self._trust = Trust(self._school.in_lab)
        self._heard_at = self._busy_at = self._took_turn_at = 0.0

    async def run(self, link: Link) -> None:
        """Play until cancelled, starting on a link that is already open."""
        wait, lost = BACK_OFF[0], False
        while True:
            try:
                await self._arrive(link)
                if lost:
                    words.tell(Msg("minecraft.connect.back"))
                self._school.connected, lost, since = True, False, monotonic()
                while True:
                    await self._frame(link)
                    wait = BACK_OFF[0] if self._heard_at - since > 1 else wait
            except (LinkLost, replies.Doubtful):
                if not lost:
                    words.tell(Msg("minecraft.connect.lost", address=str(self._address)))
                self._school.connected, lost = False, True
            finally:
                link.close()
            link, wait = await self._reconnect(wait)

    async def _reconnect(self, wait: float) -> tuple[Link, float]:
        while True:
            await asyncio.sleep(wait)
            wait = min(2 * wait, BACK_OFF[1])
            try:
                return await connect(self._address), wait
            except GolemError:
                continue

    async def _arrive(self, link: Link) -> None:
        school = self._school
        self._guide.kind, school.has_levers = link.kind, link.kind.levers
        await self._land.prepare(link)
        [ids] = await link.ask(["world.getPlayerIds()"])
        # Nothing tells of a restart but that it logs everyone out.
        stayed = not self._players.online.keys().isdisjoint(replies.players(ids))
        short_drop = stayed and monotonic() - self._heard_at < SHORT_DROP
        players = self._players if stayed else Players()
        players.doubt()
        sites = await self._land.claim(link, len(school.stations), players)
        self._players = players
        if self.standing.is_set() and sites == [each.plot.site for each in self.built]:
            for each in self.built:
                each.plot.doubt()
                if not short_drop:
                    each.levers.forget()
            if not stayed:
                self._crowd = Crowd(self._playing, self._guide, self.built, self._players)
            return
        self.standing.clear()
        for station in school.stations:
            if not school.can_show(station.team.lesson):
                words.tell(Msg("course.say.cannot-show"))
                station.team.go_to(lessons.load(lessons.names()[0]))
        self.built = []
        self.built = await self._build(link, sites)
        self._crowd = Crowd(self._playing, self._guide, self.built, self._players)
        self.standing.set()

    async def _build(self, link: Link, sites: list[Site]) -> list[BuiltStation]:
        """A few at a time, as a station takes twice the memory while it is being built."""
        built: list[BuiltStation] = []
        for start in range(0, len(sites), BUILT_AT_ONCE):
            plots = [self._land.plot(site, link) for site in sites[start : start + BUILT_AT_ONCE]]
            built += [BuiltStation(self._playing, plot, self._guide) for plot in plots]
            await settle(link, plots, self._players)
        return built

    async def _frame(self, link: Link) -> None:
        now, frame = monotonic(), Frame()
        began = now - link.reading_took
        await self._playing.presses.open()
        await self._drawing.wait()
        self._playing.beat(self._has_caught_up)
        is_all_drawn = await self._draw(until=began + DRAW_FOR)
        if not self._school.in_lab:  # there every click arrives as a hit, which says whose it was
            for each in self.built:
                each.poll(frame)
        self._crowd.ask(frame, now)
        plots = [each.plot for each in self.built]
        self._trust.work(frame, plots)
        build(frame, link, plots, self._players, now, began + BUILD_FOR, is_all_drawn)
        for each in self.built:
            each.follow_up()
        if self._players.online or not self._busy_at or any(each.plot.busy for each in self.built):
            self._busy_at = now
        idle = now - self._busy_at > EMPTY_AFTER
        self._guide.speak(frame)
        await link.exchange(frame, PATIENCE)
        self._heard_at = monotonic()
        self._crowd.sort()
        await asyncio.sleep(now + (EMPTY_FRAME if idle else SHORTEST_FRAME) - monotonic())

    async def _draw(self, until: float) -> bool:
        """Flips are always drawn, and the rest take turns. Returns whether none was left out."""
        await self._drawing.wait()
        for each in self.built:
            if each.is_awaited:
                each.scene()
                await self._drawing.wait()
        waiting = [each for each in self.built if not each.is_drawn]
        for place, each in enumerate(sorted(waiting, key=lambda each: each.drawn_at)):
            is_owed = place == 0 and monotonic() >= self._took_turn_at + LONGEST_PAUSE
            if monotonic() > until and not is_owed:
                return False
            each.scene()
            self._took_turn_at = monotonic()
            await self._drawing.wait()
        return True

    def _has_caught_up(self, station: Station) -> bool:
        """A run or a job waits until its last move has been sent, so that levers never do."""
        return not self.built or self.built[station.number - 1].has_caught_up
