"""What one browser has been told so far, and so what it must be told next."""

import math
from itertools import product

from golem_mod.craftlab.chunks import BOTTOM, SIDE, TOP, Pos
from golem_mod.craftlab.entities import Player, Point
from golem_mod.craftlab.news import Column, Crowd, Crowds, Edits, News, message

RADIUS = 5.1  # In chunks. Wherever a player stands in a column, the fog ends inside it.
NEAR_RADIUS = 2.3  # It holds every block within 25 of the player.
_STRAY = 12  # From the middle of a column, so that pacing across its edge sends nothing.
_LAYERS = range((TOP - BOTTOM + 1) // SIDE)
_CHUNK_BYTES_PER_TICK = 32_768


def _columns_around(centre: Column, radius: float) -> list[Column]:
    """The nearest first."""
    xs, zs = (range(middle - int(radius), middle + int(radius) + 1) for middle in centre)
    away = {column: math.dist(column, centre) for column in product(xs, zs)}
    return sorted((column for column in away if away[column] <= radius), key=away.__getitem__)


class Feed:
    def __init__(self, news: News, player: Player) -> None:
        self._news, self._lab, self._player = news, news.lab, player
        self._pos: Point | None = None
        self._teleports = -1
        self._lines_said = self._lab.lines_said
        self._centre: Column | None = None
        self._near: set[Column] = set()  # Their edits are sent in every tick.
        self._far: set[Column] = set()
        self._owed: dict[Pos, None] = {}  # Whole chunks, in the order to send them.
        self._until_loaded: int | None = None
        self._crowds: Crowds | None = None
        self._crowd = Crowd(b"", b"")

    def next(self, keeping_up: bool) -> list[bytes]:
        """This tick's messages. What can be caught up on later waits for a slow browser."""
        news, player = self._news, self._player
        messages = []
        if not news.edits.columns.isdisjoint(self._near):
            messages += self._edits(news.edits, self._near)
        if news.far_edits is not None:
            messages += self._edits(news.far_edits, self._far)
        if player.pos != self._pos or player.teleports != self._teleports:
            messages += self._follow()
        if self._lab.lines_said != self._lines_said:
            messages.append(self._chat())
        if keeping_up and (self._owed or self._until_loaded is not None):
            messages += self._chunks()
        if keeping_up and news.crowds is not self._crowds:
            messages += self._others()
        return messages

    def _follow(self) -> list[bytes]:
        player, messages = self._player, []
        x, _, z = self._pos = player.pos
        if self._has_strayed(x, z):
            messages += self._look_from((int(x // SIDE), int(z // SIDE)))
        if player.teleports != self._teleports:
            self._teleports, self._until_loaded = player.teleports, len(self._owed)
            pose = {"pos": player.pos, "yaw": player.yaw, "pitch": player.pitch}
            messages.append(message("place", teleports=player.teleports, **pose))
        return messages

    def _has_strayed(self, x: float, z: float) -> bool:
        if self._centre is None:
            return True
        middle_x, middle_z = SIDE * (self._centre[0] + 0.5), SIDE * (self._centre[1] + 0.5)
        return max(abs(x - middle_x), abs(z - middle_z)) > _STRAY

    def _look_from(self, centre: Column) -> list[bytes]:
        # Far columns that now come near have edits that are still untold.
        untold = self._edits(self._news.gathered_edits(), self._far)
        columns, known = _columns_around(centre, RADIUS), self._near | self._far
        self._centre = centre
        self._near = set(_columns_around(centre, NEAR_RADIUS))
        self._far = set(columns) - self._near
        new = [(x, y, z) for x, z in columns if (x, z) not in known for y in _LAYERS]
        self._owed = {key: None for key in self._owed if (key[0], key[2]) in columns}
        self._owed |= {key: None for key in new if key in self._lab.world.chunks.built}
        return [*untold, message("view", x=centre[0], z=centre[1], radius=RADIUS)]

    def _edits(self, edits: Edits, columns: set[Column]) -> list[bytes]:
        keys = edits.chunks_in(columns)
        if edits.whole:
            self._owed |= {key: None for key in keys if key in edits.whole}
        return [edits[key] for key in keys if key not in self._owed]

    def _chunks(self) -> list[bytes]:
        messages, size = [], 0
        while self._owed and size < _CHUNK_BYTES_PER_TICK:
            key = next(iter(self._owed))
            del self._owed[key]
            messages.append(self._news.chunk(key))
            size += len(messages[-1])
        if self._until_loaded is not None:
            self._until_loaded -= len(messages)
            if self._until_loaded <= 0 or not self._owed:
                self._until_loaded = None
                messages.append(message("loaded"))
        return messages

    def _chat(self) -> bytes:
        unheard = self._lab.lines_said - self._lines_said
        self._lines_said = self._lab.lines_said
        return message("chat", lines=list(self._lab.chat)[-unheard:])

    def _others(self) -> list[bytes]:
        known, self._crowds = self._crowd, self._news.crowds
        crowd = self._crowd = self._crowds.around(self._player.pos)
        if crowd.who != known.who:
            return [crowd.who, crowd.poses]
        return [crowd.poses] if crowd.poses != known.poses else []
