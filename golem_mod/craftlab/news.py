"""What browsers are told. Each message is encoded once, however many browsers get it."""

import math
import re
from collections import defaultdict
from collections.abc import Iterable
from itertools import product

import msgspec

from golem_mod.craftlab import limits
from golem_mod.craftlab.chunks import BOTTOM, CELLS, Pos, cell_of
from golem_mod.craftlab.entities import Entity, Player
from golem_mod.craftlab.lab import Lab
from golem_mod.craftlab.world import SIGNS

Column = tuple[int, int]

_REGION = 48  # A browser is shown whoever is in its region and the eight around it.
_REMEMBERED_CHUNKS = 2_048
_RUN = re.compile(rb"(.)\1{0,254}", re.DOTALL)
_ANY_SIGN = re.compile(b"[%s]" % re.escape(bytes(SIGNS)))


def message(type: str, **fields: object) -> bytes:
    return msgspec.json.encode({"type": type, **fields})


class News:
    def __init__(self, lab: Lab) -> None:
        self.lab = lab
        self.changed: dict[Column, list[Pos]] = {}
        self._chunks: dict[Pos, bytes] = {}
        self._edits: dict[Pos, bytes] = {}
        self._regions: dict[Column, list[tuple[Entity, bytes]]] = {}
        self._crowds: dict[Column, tuple[bytes, bytes]] = {}

    def turn_page(self) -> None:
        """Start on a new tick."""
        self.changed, self._edits, self._regions, self._crowds = {}, {}, {}, {}
        for key in self.lab.world.chunks.changes:
            self.changed.setdefault((key[0], key[2]), []).append(key)
            self._chunks.pop(key, None)

    def chunk(self, key: Pos) -> bytes:
        """A whole chunk, as pairs of a count and a byte."""
        if key not in self._chunks:
            if len(self._chunks) >= _REMEMBERED_CHUNKS:
                self._chunks.clear()
            cells = self.lab.world.chunks.cells(key)
            runs = _RUN.sub(lambda run: bytes((len(run[0]), run[1][0])), cells)
            signs = (_pos(key, sign.start()) for sign in _ANY_SIGN.finditer(cells, 0, CELLS))
            self._chunks[key] = message("chunk", key=key, runs=runs, signs=self._signs(signs))
        return self._chunks[key]

    def edits(self, key: Pos, changed: set[Pos]) -> bytes:
        """A chunk's changed blocks, in three bytes each: the data value and cell, then the id."""
        if key not in self._edits:
            blocks = bytearray()
            for pos in changed:
                id, data = self.lab.world.get(pos)
                blocks += (data << 20 | cell_of(*pos) << 8 | id).to_bytes(3)
            self._edits[key] = message("edits", key=key, blocks=blocks, signs=self._signs(changed))
        return self._edits[key]

    def crowd(self, viewer: Player) -> tuple[bytes, bytes]:
        """Who is near, and where they are. The first changes seldom, so it is sent seldom."""
        x, z = region = _region(viewer)
        if region not in self._crowds:
            regions = self._regions = self._regions or self._sort_into_regions()
            around = product((x - 1, x, x + 1), (z - 1, z, z + 1))
            near = [each for key in around for each in regions.get(key, ())]
            if len(near) > limits.CROWD:
                near.sort(key=lambda each: math.dist(each[0].pos, viewer.pos))
                near = sorted(near[: limits.CROWD], key=lambda each: each[0].id)
            who = [(each.id, each.name, isinstance(each, Player)) for each, _ in near]
            poses = b",".join(pose for _, pose in near) if len(near) > 1 else b""
            self._crowds[region] = message("crowd", who=who), b'{"type":"poses","at":[%s]}' % poses
        return self._crowds[region]

    def _sort_into_regions(self) -> dict[Column, list[tuple[Entity, bytes]]]:
        regions = defaultdict(list)
        for each in (*self.lab.players.values(), *self.lab.mobs.values()):
            x, y, z = each.pos
            pose = b"[%d,%d,%d,%d,%d]" % (16 * x, 16 * y, 16 * z, each.yaw, each.pitch)
            regions[_region(each)].append((each, pose))
        return regions

    def _signs(self, places: Iterable[Pos]) -> list[tuple[int, list[str]]]:
        signs = self.lab.world.signs
        return [(cell_of(*pos), signs[pos]) for pos in places if pos in signs]


def _region(entity: Entity) -> Column:
    return int(entity.pos[0] // _REGION), int(entity.pos[2] // _REGION)


def _pos(key: Pos, cell: int) -> Pos:
    x, y, z = key
    return 16 * x + (cell >> 4 & 15), 16 * y + (cell >> 8) + BOTTOM, 16 * z + (cell & 15)
