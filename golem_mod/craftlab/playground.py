"""The world, who is in it and what they have said: all that a command can act on."""

from collections import deque
from itertools import count

from golem_mod.craftlab import limits
from golem_mod.craftlab.chunks import BOTTOM, Pos
from golem_mod.craftlab.entities import Entity, Mob, Player, Point
from golem_mod.craftlab.limits import Refused
from golem_mod.craftlab.world import World


class Playground:
    """Positions are the API's coordinates at the default spawn, where y=0 is the first air."""

    def __init__(self) -> None:
        self.world = World()
        self.spawn: Pos = (0, 0, 0)  # The origin for connections that open from now on.
        self.absolute: Pos = (0, -BOTTOM, 0)  # Minecraft's own coordinates for (0, 0, 0).
        self.players: dict[str, Player] = {}
        self.mobs: dict[int, Mob] = {}
        self.chat: deque[str] = deque(maxlen=limits.CHAT_LINES)
        self.lines_said = 0
        self.writers = 0  # Connections that have ever set a block.
        self._ids = count(1)
        self._players_by_id: dict[int, Player] = {}

    def join(self, name: str) -> Player:
        if name not in self.players:
            player = Player(next(self._ids), one_line(name), self.spawn_point())
            self.players[name] = self._players_by_id[player.id] = player
        return self.players[name]

    def flipped_by_program(self, program: object, pos: Pos) -> None:
        """On the real plugin nobody hears of this."""

    def spawn_point(self) -> Point:
        x, _, z = self.spawn
        return x + 0.5, float(self.world.chunks.height(x, z)), z + 0.5

    def leave(self, player: Player) -> None:
        if self._players_by_id.pop(player.id, None):
            del self.players[next(name for name, who in self.players.items() if who is player)]

    def entity(self, id: int) -> Entity | None:
        return self._players_by_id.get(id) or self.mobs.get(id)

    def spawn_mob(self, kind: int, name: str, pos: Point) -> Mob:
        if len(self.mobs) >= limits.MOBS:
            raise Refused
        mob = Mob(next(self._ids), name, pos, kind=kind)
        self.mobs[mob.id] = mob
        return mob

    def broadcast(self, line: str) -> None:
        self.chat.append(line[: 4 * limits.CHAT_LINE])
        self.lines_said += 1


def one_line(text: str) -> str:
    """A line break in a name or a post would be read as a second reply."""
    return " ".join(text.splitlines())
