"""What each Pi API command does, as RaspberryJuice 1.12.1 does it."""

import math
from collections import deque
from collections.abc import Callable, Iterator

import mcpi.entity

from golem_mod.craftlab import limits, wire
from golem_mod.craftlab.chunks import BOTTOM, CELLS, SIDE, TOP, Block, Pos, locate, places, size
from golem_mod.craftlab.entities import Entity, Mob, Player, Point
from golem_mod.craftlab.limits import Refused
from golem_mod.craftlab.playground import Playground
from golem_mod.craftlab.wire import commas, coordinate, decimal, integer
from golem_mod.craftlab.world import LEVER, ON, SIGNS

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
_QUESTIONS = {"world.getBlocks", "entity.getPos"}
_FEW_BLOCKS = 64  # So many are placed sooner one by one, and make a shorter message.
_REMEMBERED_POLLS, _LONGEST_POLL = 16_384, 64


class Commands:
    """One connection's view of the lab: its own origin, event queues and `player`."""

    def __init__(self, lab: Playground) -> None:
        self.lab = lab
        self.world = lab.world
        self.origin = lab.spawn
        self.hits: Events = deque(maxlen=limits.EVENTS)
        self.posts: Events = deque(maxlen=limits.EVENTS)
        self.work = 0
        self.filling: Iterator[int] | None = None
        self._is_oldest = self._has_written = False
        self._player: Player | None = None
        # A careful client asks everything twice, because the real plugin can lose lines.
        self._answers: dict[str, str] = {}
        self._polled: dict[str, tuple[Pos, int]] = {}  # the chunk and cell that a line asks for

    def start_turn(self, is_oldest: bool) -> None:
        """Start on this tick's work, with whatever is left of a setBlocks."""
        self.work, self._is_oldest = 0, is_oldest
        self._answers.clear()
        self._keep_filling()

    def run(self, line: str) -> str | None:
        """The reply to a line, or None where the plugin sends none."""
        if line in self._polled:
            return self._poll(*self._polled[line])
        if line in self._answers:
            self.work += len(self._answers[line])
            return self._answers[line]
        try:
            name, args = wire.split(line)
            if name == "world.getBlockWithData":
                return self._poll(*self._remember(line, self._tile(args)))
            command = _WORLD.get(name)
            reply = command(self, args) if command else self._dispatch(name, args)
        except (ValueError, LookupError, OverflowError):
            return FAIL
        if name in _QUESTIONS:
            self._answers[line] = str(reply)
        elif self._answers:
            self._answers.clear()
        return None if reply is None else str(reply)

    def hear_hit(self, player_id: int, pos: Pos, face: int) -> None:
        tile = (value - origin for value, origin in zip(pos, self.origin, strict=True))
        self.hits.append((player_id, commas((*tile, face, player_id))))

    def hear_chat(self, player: Player, text: str) -> None:
        self.posts.append((player.id, f"{player.id},{text}"))

    def _dispatch(self, name: str, args: Args) -> object:
        subject, _, verb = name.partition(".")
        if subject == "events":
            return _EVENTS[name](self, ANY)
        if subject == "player":
            return self._as_player(verb, args)
        if subject != "entity":
            raise Refused
        id = integer(args[0])
        if verb in _EVENTS:
            return _EVENTS[verb](self, id)
        if entity := self.lab.entity(id):
            return _ENTITY[verb](self, entity, args[1:])
        return None if verb in _SILENT and self.lab.players else FAIL

    def _as_player(self, verb: str, args: Args) -> object:
        """`player` is whoever was first online when it was first used, even after they leave."""
        if self._player:
            self._player = self.lab.players.get(self._player.name, self._player)
        elif self.lab.players:
            self._player = next(iter(self.lab.players.values()))
        else:
            raise Refused
        if verb in _EVENTS:
            return _EVENTS[verb](self, self._player.id)
        return _PLAYER[verb](self, self._player, args)

    def _tile(self, args: Args) -> Pos:
        x, y, z = self.origin
        return x + coordinate(args[0]), y + coordinate(args[1]), z + coordinate(args[2])

    def _box(self, args: Args) -> tuple[Pos, Pos]:
        (x, y, z), (to_x, to_y, to_z) = corners = self._tile(args), self._tile(args[3:])
        if x <= to_x and y <= to_y and z <= to_z:
            return corners
        low = min(x, to_x), min(y, to_y), min(z, to_z)
        high = max(x, to_x), max(y, to_y), max(z, to_z)
        return low, high

    def _count_as_writer(self) -> None:
        if not self._has_written:
            self._has_written = True
            self.lab.writers += 1

    def _set_block(self, args: Args) -> None:
        self._count_as_writer()
        pos = self._tile(args)
        id, data = wire.block(args[3], args[4] if len(args) > 4 else "0")
        self._claim_chunk(pos, (id, data))
        if id == LEVER and self.world.get(pos) == (LEVER, data ^ ON):
            self.lab.flipped_by_program(self, pos)
        self.world.set(pos, id, data)

    def _set_blocks(self, args: Args) -> None:
        self._count_as_writer()
        low, high = self._box(args)
        block = wire.block(args[6], args[7] if len(args) > 7 else "0")
        low, high = (low[0], max(low[1], BOTTOM), low[2]), (high[0], min(high[1], TOP), high[2])
        width, height, depth = size(low, high)
        volume = width * height * depth
        if volume > limits.FILL_BLOCKS or max(width, depth) > limits.FILL_SIDE:
            raise Refused
        if 0 < volume <= _FEW_BLOCKS:
            self._set_each(list(places(low, high)), block)
            return
        self._claim_chunks(low, high, block)
        self.filling = self.world.fill(low, high, *block)
        self._keep_filling()

    def _set_cells(self, args: Args) -> None:
        """A place and a block, as for setBlock, and then how far each cell is from that place."""
        self._count_as_writer()
        (x, y, z), block = self._tile(args), wire.block(args[3], args[4])
        numbers = list(map(coordinate, args[5:]))
        offsets = zip(numbers[::3], numbers[1::3], numbers[2::3], strict=True)
        self._set_each([(x + east, y + up, z + south) for east, up, south in offsets], block)

    def _set_each(self, cells: list[Pos], block: Block) -> None:
        if len(self.world.chunks.built) + len(cells) > limits.CHUNKS:
            for pos in cells:
                self._claim_chunks(pos, pos, block)
        self.work += self.world.set_each(cells, *block)

    def _keep_filling(self) -> None:
        """Go on with a setBlocks until it is done or this tick's work is."""
        for work in self.filling or ():
            self.work += work
            if self.work >= limits.WORK_PER_TICK:
                return
        self.filling = None

    def _set_sign(self, args: Args) -> None:
        self._count_as_writer()
        pos, block = self._tile(args), wire.block(args[3], args[4])
        most = limits.SIGNS + (limits.SPARE_SIGNS if self._is_oldest else 0)
        is_new = block[0] in SIGNS and pos not in self.world.signs
        if is_new and len(self.world.signs) >= most:
            raise Refused
        self._claim_chunk(pos, block)
        self.world.set_sign(pos, *block, args[5:])

    def _claim_chunk(self, pos: Pos, block: Block) -> None:
        if len(self.world.chunks.built) >= limits.CHUNKS:
            self._claim_chunks(pos, pos, block)

    def _claim_chunks(self, low: Pos, high: Pos, block: Block) -> None:
        """Take all the chunks that a fill needs before it starts, so that it cannot fail later."""
        chunks = self.world.chunks
        width, height, depth = size(low, high)
        self.work += (width + SIDE) * (max(height, 0) + SIDE) * (depth + SIDE) // 64
        needed = chunks.needed_for(low, high, block)
        most = limits.CHUNKS + (limits.SPARE_CHUNKS if self._is_oldest else 0)
        if needed and len(chunks.built) + len(needed) > most:
            raise Refused
        for key in needed:
            chunks.keep(key)

    def _remember(self, line: str, pos: Pos) -> tuple[Pos, int]:
        """A controller reads the same blocks again and again, so each such line is parsed once."""
        if len(self._polled) >= _REMEMBERED_POLLS:
            self._polled.clear()
        place = locate(*pos)
        if len(line) <= _LONGEST_POLL:
            self._polled[line] = place
        return place

    def _poll(self, key: Pos, cell: int) -> str:
        cells = self.world.chunks.cells(key)
        return f"{cells[cell]},{cells[CELLS + cell]}"

    def _get_blocks(self, args: Args) -> str:
        low, high = self._box(args)
        width, height, depth = size(low, high)
        if width * height * depth > limits.READ_BLOCKS:
            raise Refused
        # A thin box costs more than its volume, because it is read a chunk's width at a time.
        self.work += max(width, SIDE) * height * (depth + 8)
        return wire.id_list(self.world.chunks.ids(low, high))

    def _get_height(self, args: Args) -> int:
        x, _, z = self._tile([args[0], "0", args[1]])
        return self.world.chunks.height(x, z) - self.origin[1]

    def _get_player_ids(self, args: Args) -> str:
        return "|".join(str(player.id) for player in self.lab.players.values()) or FAIL

    def _remove_entity(self, args: Args) -> int:
        mob = self.lab.mobs.get(integer(args[0]))
        return self._remove([mob] if mob else [])

    def _post(self, args: Args) -> None:
        if not args:
            raise Refused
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
    "world.getBlocks": Commands._get_blocks,
    "world.getHeight": Commands._get_height,
    "world.setBlock": Commands._set_block,
    "world.setBlocks": Commands._set_blocks,
    "world.setSign": Commands._set_sign,
    "world.getPlayerIds": Commands._get_player_ids,
    "world.getPlayerId": lambda c, args: c.lab.players[args[0]].id,
    "world.spawnEntity": Commands._spawn,
    "world.getEntities": lambda c, args: c._describe(c._mobs(args[0])),
    "world.removeEntities": lambda c, args: c._remove(c._mobs(args[0])),
    "world.removeEntity": Commands._remove_entity,
    "world.getEntityTypes": lambda c, _: "".join(commas(kind) + "|" for kind in MOB_NAMES.items()),
    "chat.post": Commands._post,
    # These two are not the plugin's.
    "lab.getOtherWriters": lambda c, _: c.lab.writers - c._has_written,
    "lab.setCells": Commands._set_cells,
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
