"""Wiring the parts together, and taking them apart again."""

import asyncio
import signal
from collections.abc import AsyncIterator, Coroutine
from contextlib import asynccontextmanager, closing, suppress
from dataclasses import dataclass
from functools import partial
from pathlib import Path
from typing import TYPE_CHECKING, Any

from golem_mod import home, lessons, network, words
from golem_mod.classroom import orders
from golem_mod.classroom.playing import Playing
from golem_mod.classroom.school import MOST_STATIONS, School
from golem_mod.cli import background, listening
from golem_mod.cli.own_data import read_data
from golem_mod.craftlab import Lab
from golem_mod.errors import GolemError
from golem_mod.message import Msg
from golem_mod.minecraft.connect import Address, connect
from golem_mod.minecraft.land import Land
from golem_mod.saving.store import Store
from golem_mod.stations.controller import Controller
from golem_mod.tables.summary import Table
from golem_mod.web.app import make_site
from golem_mod.web.game import Game
from golem_mod.words import catalogues

if TYPE_CHECKING:
    from golem_mod.hosting.process import Server

Job = Coroutine[Any, Any, Any]


@dataclass
class Plan:
    lesson: str | None = None
    stations: int = 1
    lan: bool = False
    address: str | None = None
    port: int | None = None
    no_browser: bool = False
    table: Table | None = None

    def __post_init__(self) -> None:
        lessons.every()  # so that a mistake in one is found now, and not in front of the class
        catalogues.check_added()
        if self.lesson:
            lessons.load(self.lesson)
        if not 1 <= self.stations <= MOST_STATIONS:
            raise GolemError("terminal.bad-stations", most=MOST_STATIONS)
        if self.address:
            self.address = network.check_address(self.address, self.lan)

    def read(self, data: Path | None, x: str | None, y: str | None, read: list[str] | None) -> None:
        if not (data or x or y or read):
            return
        lesson = lessons.load(self.lesson) if self.lesson else lessons.for_tables()
        if data and not lesson.file.takes_table:
            raise GolemError("terminal.takes-no-table", lesson=lesson.name)
        found = read_data(lesson, data, x, y, read)
        self.table = found if isinstance(found, Table) else None


def run(job: Job) -> None:
    """Ctrl-C, SIGTERM and closing the terminal all cancel the job, which then cleans up."""

    async def main() -> None:
        loop, task = asyncio.get_running_loop(), asyncio.create_task(job)
        for stop in signal.Signals:  # Windows has no SIGHUP, and nohup asks us to ignore it
            if stop.name in ("SIGTERM", "SIGHUP") and signal.getsignal(stop) is signal.SIG_DFL:
                signal.signal(stop, lambda *_: loop.call_soon_threadsafe(task.cancel))
        await task

    with suppress(KeyboardInterrupt, asyncio.CancelledError):
        asyncio.run(main())


async def _until_one_ends(*jobs: Job) -> None:
    tasks = [asyncio.create_task(job) for job in jobs]
    try:
        done, _ = await asyncio.wait(tasks, return_when=asyncio.FIRST_COMPLETED)
        done.pop().result()
    finally:
        for task in tasks:
            task.cancel()
        await asyncio.wait(tasks)


@asynccontextmanager
async def saved_data() -> AsyncIterator[Store]:
    store = Store(home.folder(), words.tell)
    saving = asyncio.create_task(store.keep_saving())
    try:
        yield store
    finally:
        saving.cancel()
        await store.close()


async def in_lab(plan: Plan, api_port: int | None) -> None:
    lab = Lab(free_chat=False, swords=True)
    async with saved_data() as store, listening.api(lab, api_port) as port:
        await _play(plan, store, Address("127.0.0.1", port), lab=lab)


async def on_server(plan: Plan, server: str) -> None:
    async with saved_data() as store:
        await _play(plan, store, Address.parse(server))


async def hosted(plan: Plan) -> None:
    from golem_mod.hosting.process import run_server

    folder = home.folder() / "server"
    players = 2 * plan.stations + 2  # a pair at each station, and two adults
    async with saved_data() as store, run_server(folder, plan.lan, players) as server:
        address = Address("127.0.0.1", server.api_port)
        await _until_one_ends(_play(plan, store, address, server=server), server.died())


async def _play(
    plan: Plan,
    store: Store,
    address: Address,
    lab: Lab | None = None,
    server: "Server | None" = None,
) -> None:
    school = School(store, plan.stations, plan.lan, in_lab=bool(lab))
    with closing(await connect(address)) as link:
        school.has_levers = link.kind.levers
        _prepare(school, plan)
        playing = Playing(school)
        land = Land(None if lab else store, words.tell, hosted=bool(server))
        extras = server.console if server else None
        controller = Controller(playing, address, land, extras)
        host = partial(network.host, plan.lan, plan.address)
        game = Game(school, playing, controller, plan.lan, host, home.teacher_key())
        if server:
            game.minecraft_port, game.minecraft_versions = server.game_port, server.who_can_join
        async with listening.site(make_site(game, lab, plan.address), plan.port, plan.lan) as port:
            with home.announce(home.RunningGame(port, game.id, plan.lan, in_browser=bool(lab))):
                greeting = listening.greet(game, port, address, plan.no_browser)
                tidying = background.collect_garbage(playing.count_flips)
                await _until_one_ends(controller.run(link), greeting, tidying)


def _prepare(school: School, plan: Plan) -> None:
    if plan.table:
        orders.hand_out(school, plan.table)
    elif plan.lesson:
        orders.set_lesson(school, lessons.load(plan.lesson))
    if school.may_miss_home_game:
        words.tell(Msg("teacher.home-is-kept"))
