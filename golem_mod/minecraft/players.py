"""Who is online and where, and moving them about."""

from dataclasses import dataclass, field
from functools import partial
from math import dist
from typing import NamedTuple

from golem_mod.minecraft import replies
from golem_mod.minecraft.frame import Frame, ask
from golem_mod.minecraft.kinds import Kind
from golem_mod.minecraft.replies import Point

PLAYERS_AN_ASK = 32
TELEPORT_TRIES = 3
NORTH = 180


class Spot(NamedTuple):
    """A place to stand, facing north."""

    pos: Point
    pitch: float


@dataclass(eq=False)
class Player:
    id: int
    name: str = ""
    pos: Point | None = None
    going: Spot | None = None
    tries: int = 0
    expected: Spot | None = None  # a client that is still logging in arrives late
    turns: list[str] = field(default_factory=list)  # commands to send, one a tick

    def bring(self, spot: Spot) -> None:
        self.going, self.expected, self.tries, self.turns = spot, spot, 0, []


class Players:
    def __init__(self) -> None:
        self.online: dict[int, Player] = {}

    def poll(self, frame: Frame, kind: Kind) -> None:
        for player in self.online.values():
            if not player.name:
                frame.asks.append(
                    ask([f"entity.getName({player.id})"], partial(self._name, player))
                )
        # No name comes for one who has left, and that spoils the frame. So the nameless are
        # forgotten until they are answered for, or listed again.
        self.online = {id: player for id, player in self.online.items() if player.name}
        frame.asks.append(ask(["world.getPlayerIds()"], partial(self._see_ids, kind)))
        everyone = list(self.online.values())
        for start in range(0, len(everyone), PLAYERS_AN_ASK):
            some = everyone[start : start + PLAYERS_AN_ASK]
            questions = [f"entity.getPos({player.id})" for player in some]
            frame.asks.append(ask(questions, partial(self._see_places, some)))
        if kind.chat_events:
            frame.writes.append("events.chat.posts()")  # never read, but it would pile up

    def move(self, frame: Frame) -> None:
        for player in self.online.values():
            if player.going and player.tries % 2 == 0:
                player.tries += 1
                # A turn is a teleport to where the player still is. On a second try, Glowstone
                # would take the client's late answer to that for a leap back, and kick it.
                if player.tries == 1:
                    frame.writes += _turns(player, player.going)
                frame.mc.entity.setPos(player.id, *player.going.pos)
            elif player.turns:
                frame.writes.append(player.turns.pop())

    def _see_ids(self, kind: Kind, answers: list[bytes]) -> None:
        self.online = {
            id: self.online.get(id) or Player(id, "" if kind.signs else f"Player {id}")
            for id in replies.players(answers[0])
        }

    def _name(self, player: Player, answers: list[bytes]) -> None:
        player.name = answers[0].decode(errors="replace")[:64] or f"Player {player.id}"
        self.online[player.id] = player

    def _see_places(self, players: list[Player], answers: list[bytes]) -> None:
        for player, answer in zip(players, answers, strict=True):
            player.pos = replies.point(answer)
            spot = player.expected
            if spot and player.tries and player.pos and dist(player.pos, spot.pos) < 3:
                # Glowstone keeps only the last of a tick's moves, so the turns are sent again.
                player.going, player.expected, player.turns = None, None, _turns(player, spot)
            elif player.going and player.tries % 2:
                player.tries += 1  # the teleport may have been lost, and then it is sent again
                if player.tries >= 2 * TELEPORT_TRIES:
                    player.going = None


def _turns(player: Player, spot: Spot) -> list[str]:
    id = player.id
    return [f"entity.setRotation({id},{NORTH})", f"entity.setPitch({id},{spot.pitch})"]
