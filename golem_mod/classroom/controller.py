"""The frame loop: one exchange with the server each tick, and a new link when one is lost."""

import asyncio
from collections.abc import Callable
from time import monotonic

from golem_mod import lessons
from golem_mod.classroom.campus import Campus
from golem_mod.classroom.crowd import Crowd
from golem_mod.classroom.guide import Extras, Guide
from golem_mod.classroom.room import Room
from golem_mod.classroom.stage import Stage
from golem_mod.errors import GolemError
from golem_mod.lessons.book import common
from golem_mod.minecraft import replies
from golem_mod.minecraft.connect import Address, connect
from golem_mod.minecraft.frame import Frame
from golem_mod.minecraft.link import CHUNK_PATIENCE, PATIENCE, Link, LinkLost

SHORTEST_FRAME = 0.03  # seconds, for a server that answers between its ticks
EMPTY_FRAME, EMPTY_AFTER = 0.1, 5.0  # with nobody online and nothing changing
BUILD_LINES = 1000  # a frame, so that building never makes anyone's lamps miss a tick
SHORT_DROP = 15.0  # seconds
BACK_OFF = 0.25, 3.0  # reconnecting often has stopped the plugin for everyone


class Controller:
    def __init__(
        self,
        room: Room,
        address: Address,
        campus: Campus,
        say: Callable[[str], None],
        extras: Extras | None = None,
    ) -> None:
        self.room, self._address, self._campus, self._say = room, address, campus, say
        self._guide = Guide(len(room.group.stations) == 1, extras)
        self.stages: list[Stage] = []
        self._crowd = Crowd(room, self._guide, self.stages)
        self.standing = asyncio.Event()
        self._heard_at = self._busy_at = 0.0

    async def run(self, link: Link) -> None:
        """Play until cancelled, starting on a link that is already open."""
        wait, lost = BACK_OFF[0], False
        while True:
            try:
                await self._arrive(link)
                if lost:
                    self._say("Connected again.")
                self.room.connected, lost, since = True, False, monotonic()
                while True:
                    await self._frame(link)
                    wait = BACK_OFF[0] if self._heard_at - since > 1 else wait
            except (LinkLost, replies.Doubtful):
                if not lost:
                    self._say(f"Lost the server at {self._address}. Reconnecting...")
                self.room.connected, lost = False, True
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
        room = self.room
        self._guide.kind, room.has_levers = link.kind, link.kind.levers
        await link.prime()
        [ids] = await link.ask(["world.getPlayerIds()"])
        # Nothing tells of a restart but that it logs everyone out.
        stayed = not self._crowd.players.online.keys().isdisjoint(replies.players(ids))
        short_drop = stayed and monotonic() - self._heard_at < SHORT_DROP
        sites = await self._campus.claim(link, len(room.group.stations))
        if self.standing.is_set() and sites == [stage.plot.site for stage in self.stages]:
            for stage in self.stages:
                stage.plot.doubt()
                if not short_drop:
                    stage.levers.forget()
            if not stayed:
                self._crowd = Crowd(room, self._guide, self.stages)
            return
        self.standing.clear()
        for station in room.group.stations:
            if not room.can_show(station.lesson):
                self._say(common().words["cannot-show"])
                station.go_to(lessons.load(lessons.names()[0]))
        self.stages = [Stage(room, self._campus.plot(site, link), self._guide) for site in sites]
        self._crowd = Crowd(room, self._guide, self.stages)
        unfinished = self.stages
        while unfinished := [stage for stage in unfinished if not stage.plot.settled]:
            await self._frame(link, hurry=True)
            await room.store.flush()  # so that the next frame can write
        if spared := sum(len(stage.plot.spared) for stage in self.stages):
            self._say(f"{spared} blocks of someone's build are in the way, and were left alone.")
        self.standing.set()

    async def _frame(self, link: Link, hurry: bool = False) -> None:
        now, frame = monotonic(), Frame()
        self.room.beat(now)
        for stage in self.stages:
            stage.draw()
            stage.poll(frame)
        spare = link.room - 2 * sum(each.lines for each in frame.asks)
        frame.room = min(link.room if hurry else BUILD_LINES, max(spare, link.room // 10))
        for stage in self.stages:
            stage.work(frame, now, hurry)
        if frame.writes or self._crowd.players.online or not self._busy_at:
            self._busy_at = now
        idle = now - self._busy_at > EMPTY_AFTER
        self._crowd.ask(frame, link.kind, now)
        self._guide.speak(frame)
        await link.exchange(frame, CHUNK_PATIENCE if hurry else PATIENCE)
        self._heard_at = monotonic()
        self._crowd.sort()
        await asyncio.sleep(now + (EMPTY_FRAME if idle else SHORTEST_FRAME) - monotonic())
