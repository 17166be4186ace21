"""What a set of changes would do to a player."""

from typing import NamedTuple

from golem_mod.minecraft.blocks import Pos, add, height
from golem_mod.minecraft.boxes import Box
from golem_mod.minecraft.landing import HOVER, LIFT, Landing
from golem_mod.minecraft.ledger import Ledger
from golem_mod.minecraft.players import Spot
from golem_mod.minecraft.replies import Point
from golem_mod.minecraft.terrain import HEIGHT, JUMP, SKIN, body, cell_of, head
from golem_mod.minecraft.writing import Changes

_UNDERFOOT = 2 * JUMP  # how far below the feet a block can matter: they may be above a fence


class Threat(NamedTuple):
    feet: Point
    is_direct: bool  # and not only to where the player may have got to since
    is_roofed: bool  # a block goes over their head


class Danger:
    def __init__(self, ledger: Ledger, arrival: Spot | None, changes: Changes) -> None:
        self._ledger, self._arrival, self._changes = ledger, arrival, changes

    def reshapes(self, pos: Pos) -> bool:
        """One solid block in place of another changes nothing for anyone."""
        return self._after(pos) != self._before(pos)

    def near(self, feet: Point, margin: float) -> list[Pos]:
        return body(feet, margin, below=_UNDERFOOT, above=LIFT).among(self._changes)

    def in_body(self, feet: Point) -> list[Pos]:
        """Even a mere swap counts here, for they may have dug their way into that cell."""
        cells = self._solids(body(feet, below=0.5))
        return [pos for pos in cells if pos[1] + self._after(pos) > feet[1] + SKIN]

    def in_head(self, feet: Point) -> list[Pos]:
        return self._solids(head(feet))

    def threat(self, feet: Point, margin: float, reshaped: list[Pos]) -> Threat | None:
        """To a player who is within the margin of a place, given what is reshaped near it."""
        if not reshaped:
            return Threat(feet, is_direct=True, is_roofed=False) if self.in_body(feet) else None
        close = body(feet, margin, below=_UNDERFOOT, above=JUMP).among(reshaped)
        pits = [pos for pos in close if self._is_footing_lost(pos, feet)]
        overhead = body(feet, above=LIFT).among(reshaped)
        is_roofed = any(pos[1] >= feet[1] + HEIGHT and self._after(pos) for pos in overhead)
        # With no station to stay on, whoever is near a new pit goes down to the ground at once.
        pits_under = body(feet, below=_UNDERFOOT).among(pits) if self._arrival else pits
        # A floor that is laid just under a falling player may come too late to catch them.
        floors = filter(self._after, body(feet, below=HOVER + SKIN * 2).among(close))
        is_hit = pits_under or any(floors) or self.in_body(feet)
        if is_hit or (is_roofed and self._cuts_off(cell_of(feet))):
            return Threat(feet, is_direct=True, is_roofed=is_roofed)
        if pits or any(map(self._after, close)):
            return Threat(feet, is_direct=False, is_roofed=is_roofed)
        return None

    def _before(self, pos: Pos) -> float:
        return height(self._ledger.holds(pos)[0])

    def _after(self, pos: Pos) -> float:
        return height(self._changes[pos][0]) if pos in self._changes else self._before(pos)

    def _solids(self, box: Box) -> list[Pos]:
        return [pos for pos in box.cells() if pos in self._changes and self._after(pos)]

    def _is_footing_lost(self, pos: Pos, feet: Point) -> bool:
        """They may stand on this cell, or be about to land on it."""
        is_underfoot = pos[1] < feet[1] - SKIN and pos[1] + self._before(pos) >= feet[1] - JUMP
        is_covered = self._after(add(pos, (0, 1, 0))) and self._before(add(pos, (0, 1, 0)))
        return is_underfoot and self._after(pos) < self._before(pos) and not is_covered

    def _cuts_off(self, cell: Pos) -> bool:
        after = Landing(self._ledger, self._arrival, self._changes)
        before = Landing(self._ledger, self._arrival, {})
        return not after.leads_to_arrival(cell) and before.leads_to_arrival(cell)
