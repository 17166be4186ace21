"""Who is online and where, and moving them about."""

from collections import defaultdict
from collections.abc import Iterable
from dataclasses import dataclass, field
from functools import partial
from itertools import product
from math import dist
from typing import NamedTuple

from golem_mod.message import Msg
from golem_mod.minecraft import replies
from golem_mod.minecraft.blocks import Pos, minus
from golem_mod.minecraft.boxes import Box
from golem_mod.minecraft.frame import Frame, ask
from golem_mod.minecraft.kinds import Kind
from golem_mod.minecraft.replies import Point

POLL_SECONDS = 0.25
PLAYERS_AN_ASK = 32
TELEPORT_TRIES = 3
FACING_NORTH = 180
_DISTRICT = 64  # blocks a side, for finding who is near a place


class Spot(NamedTuple):
    """A place to stand. Yaw 0 faces south and 90 west. With no pitch, a player is not turned."""

    pos: Point
    pitch: float | None = None
    yaw: float = FACING_NORTH

    def moved(self, by: Pos) -> "Spot":
        return self._replace(pos=(self.pos[0] + by[0], self.pos[1] + by[1], self.pos[2] + by[2]))


@dataclass(eq=False)
class Player:
    id: int
    name: str = ""
    pos: Point | None = None
    seen_at: float = 0.0  # when `pos` was asked for
    is_still: bool = False  # the read before that gave the same place
    is_falling: bool = False  # or a higher one
    watched_until: float = 0.0
    going: Spot | None = None
    brought_to: Spot | None = None  # the last place that they were sent to
    news: Msg | None = None  # why the writer has moved them, until Rescue passes it on
    _expected: Spot | None = None  # a client that is still logging in arrives late
    _tries: int = 0
    _is_due: bool = False  # a teleport is to be sent
    _turns: list[str] = field(default_factory=list)  # commands to send

    @property
    def places(self) -> list[Point]:
        """Where they were seen, and where they are going."""
        return [place for place in (self.pos, self.going and self.going.pos) if place]

    @property
    def is_on_the_way(self) -> bool:
        return bool(self.going or self._turns)

    def bring(self, spot: Spot) -> None:
        """It may be called in every frame. A player who is on their way there is left to arrive."""
        if spot != self.going:
            # A turn is a teleport to where the player still is. With another teleport unanswered,
            # Glowstone would take the client's late answer to it for a leap back, and kick it.
            self._turns = [] if self._expected else self._turns_for(spot)
            self.going = self._expected = self.brought_to = spot
            self._tries, self._is_due = 0, True

    def watch(self, now: float, seconds: float = 1.0) -> None:
        """For a while, read this player's place in every frame. It costs two lines each time."""
        self.watched_until = max(self.watched_until, now + seconds)

    def shift(self, frame: Frame, to: Point) -> None:
        """A short move, made at once. It is sent twice, as nothing will show that it was lost."""
        self._turns = []
        frame.writes += [self._teleport(to)] * 2

    def move(self, frame: Frame) -> None:
        if self.going and self._is_due:
            frame.writes += [*self._turns, self._teleport(self.going.pos)]
            self._tries, self._is_due, self._turns = self._tries + 1, False, []
        elif self._turns:
            frame.writes.append(self._turns.pop())  # Glowstone keeps only a tick's last move

    def see(self, pos: Point | None, now: float) -> None:
        self.is_falling = bool(pos and self.pos and pos[1] < self.pos[1])
        self.pos, self.seen_at, self.is_still = pos, now, pos == self.pos
        spot = self._expected
        if not spot or not self._tries:
            return
        if pos and dist(pos, spot.pos) < (0.5 if self.is_still else 3):
            self.going, self._expected, self._turns = None, None, self._turns_for(spot)
        elif self._tries < TELEPORT_TRIES:
            self._is_due = True  # the teleport may have been lost
        else:
            self.going = None

    def _teleport(self, to: Point) -> str:
        return f"entity.setPos({self.id},{to[0]:.4f},{to[1]:.4f},{to[2]:.4f})"

    def _turns_for(self, spot: Spot) -> list[str]:
        if spot.pitch is None:
            return []
        id = self.id
        return [f"entity.setRotation({id},{spot.yaw})", f"entity.setPitch({id},{spot.pitch})"]


class Players:
    def __init__(self) -> None:
        self.online: dict[int, Player] = {}
        self.located = False  # everyone has been found at least once on this link
        self.spawn: Pos | None = None  # the API's 0, 0, 0 in Minecraft's own coordinates
        self.polled = False  # the last frame asked about everyone, or about someone on their way
        self.asked_at = 0.0  # the time of the last frame
        self._poll_at = 0.0
        self._map: _Map | None = None  # until someone moves

    def doubt(self) -> None:
        """On a new link, anyone may be anywhere."""
        self.located, self.spawn = False, None
        for player in self.online.values():
            player.seen_at, player.is_still = 0.0, False

    def near(self, box: Box) -> list[Player]:
        """Those who are in a box's columns, or on their way there."""
        if self._map is None:
            self._map = _Map(self.online.values())
        return self._map[box]

    def move(self, frame: Frame) -> None:
        for player in self.online.values():
            if player.is_on_the_way:
                self._map = None
                player.move(frame)

    def poll(self, frame: Frame, kind: Kind, now: float) -> None:
        everyone = list(self.online.values())
        nameless = [player for player in everyone if not player.name]
        is_due = now >= self._poll_at or bool(nameless) or not (everyone and self.located)
        if is_due:
            self._poll_at = now + POLL_SECONDS
            self._ask_who(frame, kind, nameless)
        else:
            everyone = [each for each in everyone if each.going or now <= each.watched_until]
        for start in range(0, len(everyone), PLAYERS_AN_ASK):
            some = everyone[start : start + PLAYERS_AN_ASK]
            questions = [f"entity.getPos({player.id})" for player in some]
            frame.asks.append(ask(questions, partial(self._see_places, some, now)))
        self.polled, self.asked_at = is_due or any(player.going for player in everyone), now

    def _ask_who(self, frame: Frame, kind: Kind, nameless: list[Player]) -> None:
        if self.online and kind.absolute and not self.spawn:
            frame.asks.append(ask(["player.getAbsPos()", "player.getTile()"], self._see_spawn))
        # No name comes for one who has left, and that spoils the frame. So the nameless are
        # forgotten until they are answered for, or listed again.
        for player in nameless:
            frame.asks.append(ask([f"entity.getName({player.id})"], partial(self._name, player)))
            del self.online[player.id]
        frame.asks.append(ask(["world.getPlayerIds()"], partial(self._see_ids, kind)))
        if kind.chat_events:
            frame.writes.append("events.chat.posts()")  # never read, but it would pile up

    def _see_spawn(self, answers: list[bytes]) -> None:
        absolute, relative = map(replies.tile, answers)
        if absolute and relative:
            self.spawn = minus(absolute, relative)

    def _see_ids(self, kind: Kind, answers: list[bytes]) -> None:
        online = {
            id: self.online.get(id) or Player(id, "" if kind.names else f"Player {id}")
            for id in replies.players(answers[0])
        }
        if online != self.online:
            self.online, self._map = online, None
        self.located = self.located or not online

    def _name(self, player: Player, answers: list[bytes]) -> None:
        player.name = answers[0].decode(errors="replace")[:64] or f"Player {player.id}"
        self.online[player.id], self._map = player, None

    def _see_places(self, players: list[Player], now: float, answers: list[bytes]) -> None:
        for player, answer in zip(players, answers, strict=True):
            before = player.pos, player.going
            player.see(replies.point(answer), now)
            if (player.pos, player.going) != before:
                self._map = None
        if not self.located and self.online:
            self.located = all(player.seen_at for player in self.online.values())


class _Map(dict[Box, list[Player]]):
    """Who is in each box. A box is searched when it is first looked up."""

    def __init__(self, players: Iterable[Player]) -> None:
        self._districts: dict[tuple[int, int], list[tuple[Player, Point]]] = defaultdict(list)
        for player in players:
            for place in player.places:
                district = int(place[0] // _DISTRICT), int(place[2] // _DISTRICT)
                self._districts[district].append((player, place))

    def __missing__(self, box: Box) -> list[Player]:
        (west, _, north), (east, _, south) = box
        xs = range(west // _DISTRICT, east // _DISTRICT + 1)
        zs = range(north // _DISTRICT, south // _DISTRICT + 1)
        found = {
            player: None
            for district in product(xs, zs)
            for player, (x, _, z) in self._districts.get(district, ())
            if west <= x < east + 1 and north <= z < south + 1
        }
        self[box] = list(found)
        return self[box]
