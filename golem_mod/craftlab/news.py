"""What browsers are told. Each message is encoded once, however many browsers get it."""

import math
import re
from collections import defaultdict
from itertools import product
from typing import NamedTuple

import msgspec

from golem_mod.craftlab import limits
from golem_mod.craftlab.chunks import Changes, Pos
from golem_mod.craftlab.entities import Entity, Player, Point
from golem_mod.craftlab.lab import Lab
from golem_mod.craftlab.world import SIGNS, World

Column = tuple[int, int]

TICKS_BETWEEN_FAR_EDITS = 20
TICKS_BETWEEN_POSES = 2
_MOST_EDITS = 1_024  # Beyond this the whole chunk is usually the shorter message.
_REMEMBERED_CHUNKS = 2_048
_RUN = re.compile(rb"(.)\1{0,254}", re.DOTALL)
_SQUARE = 8  # Browsers whose players are in one square of this side are shown the same crowd.
_CROWD_RADIUS = math.ceil(limits.CROWD_RANGE + _SQUARE / math.sqrt(2))


def message(type: str, **fields: object) -> bytes:
    return msgspec.json.encode({"type": type, **fields})


class Edits(dict[Pos, bytes]):
    """Some changes to the world. Each chunk's message is made when it is first looked up."""

    def __init__(self, world: World, changes: Changes) -> None:
        self._world, self._changes = world, changes
        self.whole = changes.filled | {
            key for key, cells in changes.cells.items() if len(cells) > _MOST_EDITS
        }
        self._by_column: dict[Column, list[Pos]] = {}
        self.chunks = changes.chunks()
        for key in self.chunks:
            self._by_column.setdefault((key[0], key[2]), []).append(key)
        self.columns = set(self._by_column)

    def chunks_in(self, columns: set[Column]) -> list[Pos]:
        return [key for column in self.columns & columns for key in self._by_column[column]]

    def __missing__(self, key: Pos) -> bytes:
        blocks, signs = b"".join(self._changes.cells[key].values()), self._changes.signs.get(key)
        texts = self._world.texts(key, signs) if signs else []
        self[key] = encoded = message("edits", key=key, blocks=blocks, signs=texts)
        return encoded


class Crowd(NamedTuple):
    """Two messages, because the first changes seldom."""

    who: bytes
    poses: bytes


class Crowds:
    """Who can be seen from where, for as long as nobody moves."""

    def __init__(self, everyone: list[Entity]) -> None:
        self._crowds: dict[Column, Crowd] = {}
        self._poses = {each: _pose(each) for each in everyone}
        self._regions: defaultdict[Column, list[Entity]] = defaultdict(list)
        for each in everyone:
            self._regions[_square(each.pos, _CROWD_RADIUS)].append(each)

    def around(self, pos: Point) -> Crowd:
        square = _square(pos, _SQUARE)
        if square not in self._crowds:
            near = self._near(_SQUARE * (square[0] + 0.5), _SQUARE * (square[1] + 0.5))
            who = [(each.id, each.name, isinstance(each, Player)) for each in near]
            # A browser knows where its own player is, so one who is alone needs no news.
            poses = [self._poses[each] for each in near] if len(near) > 1 else []
            self._crowds[square] = Crowd(message("crowd", who=who), message("poses", at=poses))
        return self._crowds[square]

    def _near(self, x: float, z: float) -> list[Entity]:
        column, row = _square((x, 0, z), _CROWD_RADIUS)
        regions = product((column - 1, column, column + 1), (row - 1, row, row + 1))
        away = {
            each: math.hypot(each.pos[0] - x, each.pos[2] - z)
            for region in regions
            for each in self._regions.get(region, ())
        }
        near = [each for each, distance in away.items() if distance <= _CROWD_RADIUS]
        if len(near) > limits.CROWD:
            near = sorted(near, key=away.__getitem__)[: limits.CROWD]
        return sorted(near, key=lambda each: each.id)


class News:
    """This tick's news. What is far from a player is gathered, and told less often."""

    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.edits = Edits(lab.world, Changes())
        self.far_edits: Edits | None = None
        self.crowds = Crowds([])
        self._gathered = Changes()
        self._poses: list[tuple[Entity, Point, float, float]] = []
        self._chunks: dict[Pos, bytes] = {}

    def turn_page(self) -> None:
        """Start on a new tick."""
        world, ticks = self.lab.world, self.lab.ticks
        changes = world.chunks.changes
        self.edits, self.far_edits = Edits(world, changes), None
        for key in self._chunks.keys() & self.edits.chunks:
            del self._chunks[key]
        self._gathered.add(changes)
        if ticks % TICKS_BETWEEN_FAR_EDITS == 0:
            self.far_edits, self._gathered = self.gathered_edits(), Changes()
        if ticks % TICKS_BETWEEN_POSES == 0:
            everyone = [*self.lab.players.values(), *self.lab.mobs.values()]
            poses = [(each, each.pos, each.yaw, each.pitch) for each in everyone]
            if poses != self._poses:
                self._poses, self.crowds = poses, Crowds(everyone)

    def gathered_edits(self) -> Edits:
        """What has changed since `far_edits` were last told."""
        return Edits(self.lab.world, self._gathered)

    def chunk(self, key: Pos) -> bytes:
        """A whole chunk, as pairs of a count and a byte."""
        if key not in self._chunks:
            if len(self._chunks) >= _REMEMBERED_CHUNKS:
                self._chunks.clear()
            world = self.lab.world
            runs = _RUN.sub(lambda run: bytes((len(run[0]), run[1][0])), world.chunks.cells(key))
            signs = world.texts(key, world.chunks.find(key, SIGNS))
            self._chunks[key] = message("chunk", key=key, runs=runs, signs=signs)
        return self._chunks[key]


def _pose(entity: Entity) -> list[int]:
    """The place is in sixteenths of a block."""
    x, y, z = entity.pos
    return [int(16 * x), int(16 * y), int(16 * z), int(entity.yaw), int(entity.pitch)]


def _square(pos: Point, side: int) -> Column:
    return int(pos[0] // side), int(pos[2] // side)
