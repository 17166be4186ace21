"""What one browser has been told so far, and so what it must be told next."""

from itertools import islice, product

from golem_mod.craftlab.chunks import BOTTOM, TOP, Pos
from golem_mod.craftlab.entities import Player
from golem_mod.craftlab.news import Column, News, message

RADIUS = 5.1  # In chunks. Wherever a player stands in a column, the fog ends inside it.
_AROUND = sorted(
    (step for step in product(range(-5, 6), repeat=2) if abs(complex(*step)) <= RADIUS),
    key=lambda step: abs(complex(*step)),
)
_LAYERS = range((TOP - BOTTOM + 1) // 16)
_STRAY = 12  # From the middle of a column, so that pacing across its edge sends nothing.
_CHUNK_BYTES_PER_TICK = 32_768


class Feed:
    def __init__(self, news: News, player: Player) -> None:
        self._news, self._lab, self._player = news, news.lab, player
        self._teleports = -1
        self._lines_said = self._lab.lines_said
        self._centre: Column | None = None
        self._columns: set[Column] = set()
        self._owed: dict[Pos, None] = {}  # Whole chunks, in the order to send them.
        self._until_loaded: int | None = None
        self._crowd = self._poses = b""

    def next(self, keeping_up: bool) -> list[bytes]:
        """This tick's messages. What can be caught up on later waits for a slow browser."""
        messages = [*self._follow(), *self._edits(), *self._chat()]
        if keeping_up:
            messages += self._chunks()
            if self._lab.ticks % 2 == 0:
                messages += self._others()
        return messages

    def _follow(self) -> list[bytes]:
        player, centre, messages = self._player, self._centre, []
        x, _, z = player.pos
        if not centre or max(abs(x - 16 * centre[0] - 8), abs(z - 16 * centre[1] - 8)) > _STRAY:
            messages.append(self._look_from(int(x // 16), int(z // 16)))
        if player.teleports != self._teleports:
            self._teleports, self._until_loaded = player.teleports, len(self._owed)
            pose = {"pos": player.pos, "yaw": player.yaw, "pitch": player.pitch}
            messages.append(message("place", teleports=player.teleports, **pose))
        return messages

    def _look_from(self, x: int, z: int) -> bytes:
        columns = [(x + east, z + south) for east, south in _AROUND]
        new = [(x, y, z) for x, z in columns if (x, z) not in self._columns for y in _LAYERS]
        self._centre, self._columns = (x, z), set(columns)
        self._owed = {key: None for key in self._owed if (key[0], key[2]) in self._columns}
        self._owed |= {key: None for key in new if key in self._lab.world.chunks.built}
        return message("view", x=x, z=z, radius=RADIUS)

    def _edits(self) -> list[bytes]:
        messages = []
        for column in self._news.changed.keys() & self._columns:
            for key in self._news.changed[column]:
                changed = self._lab.world.chunks.changes[key]
                if changed is None:
                    self._owed[key] = None
                elif key not in self._owed:
                    messages.append(self._news.edits(key, changed))
        return messages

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

    def _chat(self) -> list[bytes]:
        unheard, self._lines_said = self._lab.lines_said - self._lines_said, self._lab.lines_said
        if not unheard:
            return []
        return [message("chat", lines=list(islice(reversed(self._lab.chat), unheard))[::-1])]

    def _others(self) -> list[bytes]:
        known = self._crowd, self._poses
        crowd, poses = self._crowd, self._poses = self._news.crowd(self._player)
        if crowd != known[0]:
            return [crowd, poses]
        return [poses] if poses != known[1] else []
