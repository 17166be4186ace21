"""The one rule about players, which every write passes through.

No block is put in a player's body, and nothing that they stand on is taken away. They are moved
first, in the same tick. A position is always a little old, so for a change that is only near a
player there is a short wait, and then a teleport to where they were seen makes the position true.
"""

from collections.abc import Iterable
from typing import NamedTuple

from golem_mod.message import Msg
from golem_mod.minecraft import replies
from golem_mod.minecraft.blocks import Pos, add, minus
from golem_mod.minecraft.boxes import Box
from golem_mod.minecraft.danger import Danger, Threat
from golem_mod.minecraft.frame import Frame, ask
from golem_mod.minecraft.landing import Landing
from golem_mod.minecraft.ledger import Ledger
from golem_mod.minecraft.players import Player, Players, Spot
from golem_mod.minecraft.replies import Point
from golem_mod.minecraft.site import BOUNDS
from golem_mod.minecraft.terrain import View, cell_of, relative
from golem_mod.minecraft.writing import Changes

RUN = 7.2  # blocks a second, sprinting and jumping
LAG = 0.1  # seconds from a write being planned to a client seeing it
FROM_REST = 0.4  # blocks that a player can cover in that time, if they were standing still
FURTHEST = 8  # blocks: the margin around a position, however old it is
WATCH_WITHIN = 4  # blocks
GIVE_WAY = 0.3  # seconds that a change waits for a player to pass
PATIENCE = 2.0  # seconds that it waits for anything
VIEW_SECONDS = 0.5
VIEW_DOWN, VIEW_UP, VIEW_AROUND = 60, 12, 2

Threats = dict[Player, Threat]


class Near(NamedTuple):
    """Where a player is or is going, how far they may be from there, and the changes around it."""

    feet: Point
    margin: float
    cells: list[Pos]


class Guard:
    def __init__(self, ledger: Ledger, origin: Pos) -> None:
        self.arrival: Spot | None = None
        self._ledger, self._origin = ledger, origin
        low, high, margin = add(origin, BOUNDS.low), add(origin, BOUNDS.high), (FURTHEST,) * 3
        self._reach = Box(minus(low, margin), add(high, margin))
        self._since: float | None = None  # when the present wait began
        self._views: dict[Player, View] = {}  # of what is really around each who must be moved
        self._spawn_height = 0

    def rest(self) -> None:
        """Nothing is waiting any more."""
        if self._since is not None:
            self._since, self._views = None, {}

    def hold(self, frame: Frame, players: Players, changes: Changes, now: float) -> set[Pos]:
        """Move whoever has to move. Returns the changes that must not be made in this frame."""
        if not players.located:
            return set(changes)
        danger = Danger(self._ledger, self.arrival, changes)
        near = self._near(danger, players, now)
        if not (near or self._views):
            self.rest()
            return set()
        threats = _threats(danger, near, now)
        waited = 0.0 if self._since is None else now - self._since
        is_patient = waited < PATIENCE
        is_early = is_patient and not self._is_time_to_move(threats, players.asked_at, waited)
        places = {} if is_early else self._places_close_by(threats, changes)
        if is_early or (is_patient and self._may_do_better(places)):
            self._look(frame, threats, now)
            held = set(filter(danger.reshapes, changes))
            held.update(*[danger.in_body(threat.feet) for threat in threats.values()])
        else:
            for player, place in places.items():
                self._move(frame, player, threats[player].feet, place, changes)
            # A server may keep a player in their old place until their client has answered.
            held = self._in_heads(danger, near) if is_patient else set()
        self._wait_for(held, changes, now)
        return held

    def _near(self, danger: Danger, players: Players, now: float) -> dict[Player, Near]:
        """Most changes are up on the stage, and far from everyone."""
        found = {}
        for player in players.near(self._reach):
            if place := player.going.pos if player.going else player.pos:
                feet, margin = relative(place, self._origin), _margin(player, players.asked_at, now)
                cells = danger.near(feet, max(margin, WATCH_WITHIN))
                if cells or player.going:
                    found[player] = Near(feet, margin, cells)
        return found

    def _in_heads(self, danger: Danger, near: Iterable[Player]) -> set[Pos]:
        """A falling player's head will soon be where their body is."""
        found: set[Pos] = set()
        for player in near:
            if player.pos:
                feet = relative(player.pos, self._origin)
                found.update(danger.in_body(feet) if player.is_falling else danger.in_head(feet))
        return found

    def _is_time_to_move(self, threats: Threats, asked_at: float, waited: float) -> bool:
        if any(player.seen_at != asked_at for player in threats):
            return False
        views = [self._views.get(player) for player, threat in threats.items() if threat.is_direct]
        if threats and not views:
            return waited >= GIVE_WAY
        return all(view and asked_at - view.asked_at < VIEW_SECONDS for view in views)

    def _places_close_by(self, threats: Threats, changes: Changes) -> dict[Player, Point | None]:
        places: dict[Player, Point | None] = {}
        for player, (feet, is_direct, is_roofed) in threats.items():
            landing = self._landing(player, changes)
            places[player] = landing.in_place(feet, is_roofed) if is_direct else feet
        return places

    def _may_do_better(self, places: dict[Player, Point | None]) -> bool:
        """A new floor may be among the cells whose ground is still being saved."""
        is_unfinished = bool(self._ledger.unread or self._ledger.unsaved)
        return is_unfinished and bool(self.arrival) and None in places.values()

    def _move(
        self, frame: Frame, player: Player, feet: Point, place: Point | None, changes: Changes
    ) -> None:
        landing = self._landing(player, changes)
        if place and player.going:
            player.bring(player.going._replace(pos=place).moved(self._origin))
        elif place:
            player.shift(frame, Spot(place).moved(self._origin).pos)
        elif spot := landing.at_arrival():
            player.bring(spot.moved(self._origin))
            player.news = Msg("minecraft.moved.building")
        elif ground := landing.on_the_ground(feet):
            player.bring(Spot(ground).moved(self._origin))
        elif self._views.get(player):
            # From Minecraft 1.13 a height is that of the top block, and not of the air above it.
            player.bring(Spot((0.5, self._spawn_height + 1, 0.5)))
        player.move(frame)

    def _landing(self, player: Player, changes: Changes) -> Landing:
        return Landing(self._ledger, self.arrival, changes, self._views.get(player))

    def _look(self, frame: Frame, threats: Threats, now: float) -> None:
        kind = self._ledger.kind
        around = VIEW_AROUND if kind.boxes else 0
        below, above = (-around, -VIEW_DOWN, -around), (around, VIEW_UP, around)
        for player, threat in threats.items():
            player.watch(now)
            if threat.is_direct:
                box = Box(add(cell_of(threat.feet), below), add(cell_of(threat.feet), above))
                self._views[player] = View(kind, self._origin, box, now)
                frame.asks += self._views[player].asks
        if self._views:
            frame.asks.append(ask(["world.getHeight(0,0)"], self._see_spawn))

    def _see_spawn(self, answers: list[bytes]) -> None:
        self._spawn_height = replies.height(answers[0])

    def _wait_for(self, held: set[Pos], changes: Changes, now: float) -> None:
        if not held:
            self.rest()
        elif self._since is None:
            self._since = now
        for view in filter(None, self._views.values()):
            for pos in view.box.among(changes.keys() - held):
                view.put(pos, changes[pos][0])


def _threats(danger: Danger, near: dict[Player, Near], now: float) -> Threats:
    threats = {}
    for player, (feet, margin, cells) in near.items():
        if reshaped := list(filter(danger.reshapes, cells)):
            player.watch(now)
        threat = danger.threat(feet, margin, reshaped)
        if threat and (threat.is_direct or not player.going):
            threats[player] = threat
    return threats


def _margin(player: Player, asked_at: float, now: float) -> float:
    """How far they may have got from their place by the time that they see a change."""
    if player.going or (player.is_still and player.seen_at == asked_at):
        return FROM_REST
    return min(RUN * (now - player.seen_at + LAG), FURTHEST)
