"""What the pages know of the running game."""

import secrets
from collections.abc import Callable
from dataclasses import dataclass, field
from urllib.parse import parse_qsl

from aiohttp import web

from golem_mod import network
from golem_mod.classroom.playing import Playing
from golem_mod.classroom.school import FULL_CLASS, School
from golem_mod.message import Msg
from golem_mod.rate import Pace
from golem_mod.stations.controller import Controller
from golem_mod.turns import Share
from golem_mod.web.limits import Limits
from golem_mod.web.lookout import Lookout


@dataclass
class Game:
    school: School
    playing: Playing
    controller: Controller
    lan: bool
    host: Callable[[], str]  # the address that others reach this machine by
    teacher_key: str
    minecraft_port: int | None = None  # of a server that we host
    minecraft_versions: Msg | None = None
    id: str = field(default_factory=secrets.token_hex)
    limits: Limits = field(default_factory=Limits)
    drawing: Share = field(default_factory=Share)  # of all the pages that are kept up to date
    lookout: Lookout = field(default_factory=Lookout)
    pictures: Pace = field(init=False)  # of all the pupils' panels

    def __post_init__(self) -> None:
        self.pictures = self.new_pace(seconds=1)

    def new_pace(self, seconds: float) -> Pace:
        """With every station busy, each has a new picture once in so many seconds."""
        count = max(FULL_CLASS, len(self.school.stations))
        return Pace(per_second=count / seconds, burst=count)

    @property
    def is_cut_off(self) -> bool:
        """It was started for other devices, but this computer is on no network."""
        return self.lan and not network.own_addresses()

    def url(self, request: web.Request) -> str:
        """With the socket's port, because the Host header is whatever the asker says."""
        _, port = request.get_extra_info("sockname", ("", 0))
        return f"http://{self.host()}:{port}"


GAME = web.AppKey("game", Game)


async def pairs(request: web.Request) -> list[tuple[str, str]]:
    return parse_qsl((await request.read()).decode(errors="replace"), keep_blank_values=True)


async def form(request: web.Request) -> dict[str, str]:
    return dict(await pairs(request))
