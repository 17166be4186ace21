"""What each Pi API command does, as RaspberryJuice 1.12.1 does it."""

import math
from collections import deque
from collections.abc import Callable, Iterator
from typing import TYPE_CHECKING

import mcpi.entity

from golem_mod.craftlab import limits, wire
from golem_mod.craftlab.chunks import BOTTOM, CELLS, TOP, Pos, cell_of, chunk_of, volume
from golem_mod.craftlab.entities import Entity, Mob, Player, Point
from golem_mod.craftlab.limits import Refused
from golem_mod.craftlab.wire import byte, commas, coordinate, decimal, integer
from golem_mod.craftlab.world import World

if TYPE_CHECKING:
    from golem_mod.craftlab.lab import Lab

Args = list[str]
Events = deque[tuple[int, str]]

FAIL = "Fail"
ANY = -1
MOB_NAMES: dict[int, str] = {
    kind.id: kind.name
    for kind in vars(mcpi.entity).values()
    if isinstance(kind, mcpi.entity.Entity)
}
# For these the plugin only logs an unknown id, so a client that waits for a reply hangs.
_SILENT = {"getName", "setDirection", "setRotation", "setPitch"}
_REMEMBERED_POLLS = 8_192


class Commands:
    """One connection's view of the lab: its own origin, event queues and `player`."""

    def __init__(self, lab: "Lab") -> None:
        self.lab = lab
        self.world: World = lab.world
        self.origin: Pos = lab.spawn
        self.hits: Events = deque(maxlen=limits.EVENTS)
        self.posts: Events = deque(maxlen=limits.EVENTS)
        self.work = 0
        self.filling: Iterator[int] | None = None
        self._player: Player | None = None
        self._polled: dict[str, tuple[Pos, int]] = {}

    def run(self, line: str) -> str | None:
        """The reply to a line, or None where the plugin sends none."""
        if known := self._polled.get(line):
            cells, cell = self.world.chunks.cells(known[0]), known[1]
            return f"{cells[cell]},{cells[cell + CELLS]}"
        try:
            name, args = wire.split(line)
            if name == "world.getBlockWithData" and len(line) < 64:
                self._remember(line, self._tile(args))
                return self.run(line)
            reply = self._dispatch(name, args)
        except (ValueError, LookupError, OverflowError):
            return FAIL
        return None if reply is None else str(reply)

    def keep_filling(self) -> str | None:
        """Go on with a setBlocks until it is done or this tick's work is."""
        try:
            for work in self.filling or ():
                self.work += work
                if self.work >= limits.WORK_PER_TICK:
                    return None
        except Refused:
            self.filling = None
            return FAIL
        self.filling = None
        return None

    def hear_hit(self, player: Player, pos: Pos, face: int) -> None:
        tile = (value - origin for value, origin in zip(pos, self.origin, strict=True))
        self.hits.append((player.id, commas((*tile, face, player.id))))

    def hear_chat(self, player: Player, text: str) -> None:
        self.posts.append((player.id, f"{player.id},{text}"))

    def _remember(self, line: str, pos: Pos) -> None:
        """A controller polls the same levers every tick, so each such line is parsed once."""
        if len(self._polled) >= _REMEMBERED_POLLS:
            self._polled.clear()
        self._polled[line] = chunk_of(pos), cell_of(*pos)

    def _dispatch(self, name: str, args: Args) -> object:
        if command := _WORLD.get(name):
            return command(self, args)
        subject, _, verb = name.partition(".")
        if subject == "events":
            return _EVENTS[name](self, ANY)
        if subject == "player":
            return self._as_player(verb, args)
        if subject != "entity":
            raise Refused("unknown command")
        id = integer(args[0])
        if verb in _EVENTS:
            return _EVENTS[verb](self, id)
        if entity := self.lab.entity(id):
            return _ENTITY[verb](self, entity, args[1:])
        return None if verb in _SILENT and self.lab.players else FAIL

    def _as_player(self, verb: str, args: Args) -> object:
        """`player` is whoever was first online when it was first used, even after they leave."""
        known = self._player and self.lab.players.get(self._player.name, self._player)
        player = self._player = known or next(iter(self.lab.players.values()), None)
        if player is None:
            raise Refused("nobody is online")
        if verb in _EVENTS:
            return _EVENTS[verb](self, player.id)
        return _PLAYER[verb](self, player, args)

    def _tile(self, args: Args) -> Pos:
        x, y, z = self.origin
        return x + coordinate(args[0]), y + coordinate(args[1]), z + coordinate(args[2])

    def _box(self, args: Args) -> tuple[Pos, Pos]:
        x, y, z = map(sorted, zip(self._tile(args), self._tile(args[3:]), strict=True))
        return (x[0], y[0], z[0]), (x[1], y[1], z[1])

    def _set_block(self, args: Args) -> None:
        self.world.set(self._tile(args), integer(args[3]), byte(args[4]) if len(args) > 4 else 0)

    def _set_blocks(self, args: Args) -> None:
        low, high = self._box(args)
        low, high = (low[0], max(low[1], BOTTOM), low[2]), (high[0], min(high[1], TOP), high[2])
        longest = max(high[0] - low[0], high[2] - low[2]) + 1
        if volume(low, high) > limits.FILL_BLOCKS or longest > limits.FILL_SIDE:
            raise Refused("too many blocks")
        data = byte(args[7]) if len(args) > 7 else 0
        self.filling = self.world.fill(low, high, integer(args[6]), data)

    def _set_sign(self, args: Args) -> None:
        self.world.set_sign(self._tile(args), integer(args[3]), byte(args[4]), args[5:])

    def _get_blocks(self, args: Args) -> str:
        low, high = self._box(args)
        if volume(low, high) > limits.READ_BLOCKS:
            raise Refused("too many blocks")
        # A thin box costs more than its volume, because it is read row by row.
        self.work += volume(low, (high[0], high[1], high[2] + 8))
        return wire.id_list(self.world.chunks.ids(low, high))

    def _get_height(self, args: Args) -> int:
        x, _, z = self._tile([args[0], "0", args[1]])
        return self.world.chunks.height(x, z) - self.origin[1]

    def _post(self, args: Args) -> None:
        if not args:
            raise Refused("nothing but commas")
        self.lab.broadcast(",".join(args))

    def _spawn(self, args: Args) -> int:
        kind = integer(args[3])
        return self.lab.spawn_mob(kind, MOB_NAMES[kind].title(), _point(self._tile(args))).id

    def _mobs(self, kind: str, near: Entity | None = None, distance: str = "0") -> list[Mob]:
        wanted, reach = integer(kind), integer(distance)
        self.work += 64 * len(self.lab.mobs)
        mobs = [mob for mob in self.lab.mobs.values() if wanted in (ANY, mob.kind)]
        return [mob for mob in mobs if near is None or math.dist(mob.pos, near.pos) <= reach]

    def _describe(self, mobs: list[Mob]) -> str:
        rows = ((mob.id, mob.kind, MOB_NAMES[mob.kind], *self._absolute(mob)) for mob in mobs)
        return "".join(commas(row) + "|" for row in rows)

    def _remove(self, mobs: list[Mob]) -> int:
        for mob in mobs:
            del self.lab.mobs[mob.id]
        return len(mobs)

    def _relative(self, entity: Entity) -> Point:
        return _moved(entity.pos, self.origin, -1)

    def _absolute(self, entity: Entity) -> Point:
        return _moved(entity.pos, self.lab.absolute)

    def _location(self, entity: Entity, args: Args) -> str:
        x, y, z = self._absolute(entity)
        place = f"x={x},y={y},z={z},pitch={entity.pitch},yaw={entity.yaw}"
        return f"Location{{world=CraftWorld{{name=world}},{place}}}"

    def _clear(self, id: int) -> None:
        _take(self.hits, id)
        _take(self.posts, id)


def _take(events: Events, id: int) -> str:
    taken = "|".join(text for who, text in events if id in (ANY, who))
    kept = [event for event in events if id not in (ANY, event[0])]
    events.clear()
    events.extend(kept)
    return taken


def _point(pos: Pos) -> Point:
    return float(pos[0]), float(pos[1]), float(pos[2])


def _decimals(args: Args) -> Point:
    return decimal(args[0]), decimal(args[1]), decimal(args[2])


def _moved(point: Point, by: Pos, times: float = 1.0) -> Point:
    return point[0] + times * by[0], point[1] + times * by[1], point[2] + times * by[2]


_WORLD: dict[str, Callable[[Commands, Args], object]] = {
    "world.getBlock": lambda c, args: c.world.get(c._tile(args))[0],
    "world.getBlockWithData": lambda c, args: commas(c.world.get(c._tile(args))),
    "world.getBlocks": Commands._get_blocks,
    "world.getHeight": Commands._get_height,
    "world.setBlock": Commands._set_block,
    "world.setBlocks": Commands._set_blocks,
    "world.setSign": Commands._set_sign,
    "world.getPlayerIds": lambda c, _: "|".join(str(p.id) for p in c.lab.players.values()) or FAIL,
    "world.getPlayerId": lambda c, args: c.lab.players[args[0]].id,
    "world.spawnEntity": Commands._spawn,
    "world.getEntities": lambda c, args: c._describe(c._mobs(args[0])),
    "world.removeEntities": lambda c, args: c._remove(c._mobs(args[0])),
    "world.removeEntity": lambda c, args: int(c.lab.mobs.pop(integer(args[0]), None) is not None),
    "world.getEntityTypes": lambda c, _: "".join(commas(kind) + "|" for kind in MOB_NAMES.items()),
    "chat.post": Commands._post,
}

_EVENTS: dict[str, Callable[[Commands, int], object]] = {
    "events.block.hits": lambda c, id: _take(c.hits, id),
    "events.chat.posts": lambda c, id: _take(c.posts, id),
    "events.projectile.hits": lambda c, id: "",  # Nobody here has a bow.
    "events.clear": Commands._clear,
}

_Verbs = dict[str, Callable[[Commands, Entity, Args], object]]
_ANYONE: _Verbs = {
    "getPos": lambda c, who, _: commas(c._relative(who)),
    "getTile": lambda c, who, _: commas(map(math.floor, c._relative(who))),
    "getDirection": lambda c, who, _: commas(who.direction()),
    "getPitch": lambda c, who, _: who.pitch,
    "setPos": lambda c, who, args: who.teleport(_moved(_decimals(args), c.origin)),
    "setTile": lambda c, who, args: who.teleport(_point(c._tile(args))),
    "setDirection": lambda c, who, args: who.face(*_decimals(args)),
    "setRotation": lambda c, who, args: who.teleport(yaw=decimal(args[0])),
    "setPitch": lambda c, who, args: who.teleport(pitch=decimal(args[0])),
    "getEntities": lambda c, who, args: c._describe(c._mobs(args[1], who, args[0])),
    "removeEntities": lambda c, who, args: c._remove(c._mobs(args[1], who, args[0])),
}
_ENTITY: _Verbs = {
    **_ANYONE,
    "getName": lambda c, who, _: who.name,
    "getRotation": lambda c, who, _: who.yaw,
}
_PLAYER: _Verbs = {
    **_ANYONE,
    "getRotation": lambda c, who, _: abs(who.yaw),
    "getAbsPos": Commands._location,
    "setAbsPos": lambda c, who, args: who.teleport(_moved(_decimals(args), c.lab.absolute, -1)),
}
