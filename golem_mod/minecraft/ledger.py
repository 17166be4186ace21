"""What each cell of a site should hold, and what it is known to hold.

A cell goes unread -> unsaved -> stale -> unchecked, and is then left alone. One that leaves the
scene gets its ground back, and is forgotten. Positions are relative to the site's origin.
"""

from collections import Counter
from collections.abc import Callable, Container, Iterable, Mapping
from functools import partial

from golem_mod.minecraft.blocks import (
    AIR,
    DATALESS,
    FIRE,
    LIQUIDS,
    OUR_SIGN,
    PASSABLE,
    PRECIOUS,
    SIGN,
    TALL_PLANT,
    WILD,
    Block,
    Cell,
    Pos,
    same,
    same_id,
)
from golem_mod.minecraft.checks import Checks
from golem_mod.minecraft.kinds import Kind
from golem_mod.minecraft.obstacles import Blocked, Cause
from golem_mod.minecraft.palettes import LEVERS, support
from golem_mod.minecraft.reading import Blocks, Ids
from golem_mod.minecraft.site import Site
from golem_mod.minecraft.writing import Changes, Run

Save = Callable[[Site, Callable[[], None] | None], None]  # calls back once it is on the disk

REWRITES = 4  # in a row that do not read back, and then a cell is tried only now and then
_UNREAD_DATA = -1
_WITHOUT_DATA = {id: (id, 0) for id in DATALESS}  # shared, as one is kept under every cell
_SPILLS = LIQUIDS | {FIRE}


class Ledger:
    def __init__(self, site: Site, kind: Kind, save: Save) -> None:
        self.site, self.kind, self._save = site, kind, save
        self.want: dict[Pos, Cell] = {}
        self.hung: dict[Pos, Pos] = {}  # each lever and sign, and its support
        self.console: set[Pos] = set()  # both of those
        self.way: set[Pos] = set()  # what has to be clear for a player to use them
        self.unread: set[Pos] = set(site.ground)
        self.unsaved: set[Pos] = set()
        self.stale: dict[Pos, Block] = {}  # with what is there now
        self.checks = Checks()
        self.wet: dict[Pos, Block] = {}  # these wait until the source has been looked for
        self.blocked: dict[Pos, Blocked] = {}
        self.shape = 0  # new whenever the scene gains or loses cells
        self.troubles = 0  # new whenever what is blocked may have changed
        self.is_trusted = False  # so what is sent needs no reading back, and nobody else changes it
        self._ground, self._palette = site.ground, kind.palette
        self._plain = kind.plain_blocks
        self._tries: Counter[Pos] = Counter()
        self._claimed: set[Pos] = set()
        self._released = False

    def target(self, pos: Pos) -> Block:
        cell = self.want.get(pos)
        if cell is None:
            return self._ground.get(pos, AIR)
        if isinstance(cell, str):
            return self._palette[cell]
        return OUR_SIGN if self.kind.signs else AIR

    def targets(self, cells: Iterable[Pos]) -> Changes:
        want, plain = self.want, self._plain
        return {pos: plain.get(want.get(pos)) or self.target(pos) for pos in cells}

    def holds(self, pos: Pos) -> Block:
        """What the world has there, as far as is known. The rest is taken for air."""
        if pos in self.stale:
            return self.stale[pos]
        if pos in self.blocked:
            return self.blocked[pos].found
        if pos in self.unread:
            return AIR
        return self.wet.get(pos) or self.target(pos)

    def levers(self) -> list[Pos]:
        return [pos for pos in self.hung if self.want[pos] in LEVERS]

    def knows(self, pos: Pos) -> bool:
        return pos in self._ground and pos not in self.unread

    def is_sign(self, pos: Pos) -> bool:
        return self.kind.signs and isinstance(self.want.get(pos), tuple)

    # What is wanted

    def change(self, cells: Mapping[Pos, Cell | None]) -> None:
        """Give cells a new block, or with None take them out of the scene."""
        want, stale, plain = self.want, self.stale, self._plain
        is_settled, rehung = not (stale or self.unread or self.blocked or self.wet), False
        for pos, cell in cells.items():
            before, after = plain.get(want.get(pos)), plain.get(cell)
            if is_settled and cell and before and after:  # nearly every change is just such a swap
                want[pos] = cell
                if before != after:
                    stale[pos] = before
            else:
                rehung |= self._change(pos, cell)
        if rehung:
            self.console = {*self.hung, *self.hung.values()}
            self._claim_sign_rows()
        if self.blocked:
            self.troubles += 1
        self._save_changes()

    def doubt(self) -> None:
        """Anything may have happened while we were away, so read before writing."""
        self.unread |= self.want.keys() | self._ground.keys()
        self.stale, self.wet, self.checks, self._tries = {}, {}, Checks(), Counter()

    def retry(self) -> Iterable[Pos]:
        """The cells that are blocked, each of which may be written once more."""
        for pos in self.blocked.keys() & self._tries.keys():
            self._tries[pos] = REWRITES - 1
        return self.blocked

    def dry(self, spill: Mapping[Pos, Block], kept: Container[Pos]) -> None:
        """Take a liquid out of these cells. Only those that are kept will get it back."""
        for pos, found in {**self.wet, **spill}.items():
            self.wet.pop(pos, None)
            self.unread.discard(pos)
            if pos not in self._ground:
                self._ground[pos] = found if pos in kept else AIR
                self._claimed.add(pos)
            self._compare(pos, found)
        self._save_changes()

    def _change(self, pos: Pos, cell: Cell | None) -> bool:
        """Returns whether the console has changed its shape."""
        is_known = self.knows(pos) and (pos in self.stale or not self._is_held_up(pos))
        held = self.holds(pos) if is_known else None
        if cell in LEVERS and self._may_still_hold_a_lever(pos):
            held = None
            self._read_first(pos)
        if cell is None or pos not in self.want:
            self.shape += 1
        if cell is None:
            del self.want[pos]
        else:
            self.want[pos] = cell
        hangs = isinstance(cell, tuple) or cell in LEVERS
        rehung = (hangs or pos in self.hung) and self._hang(pos, cell)
        if held:
            self._compare(pos, held)
        elif cell is None and pos not in self._ground:
            self.unread.discard(pos)
            self.blocked.pop(pos, None)
        elif pos not in self._ground and pos not in self.blocked:
            self.unread.add(pos)
        return rehung

    def _may_still_hold_a_lever(self, pos: Pos) -> bool:
        """One that was taken out a moment ago. Writing over it would undo a flip, or fake one."""
        return pos not in self.hung and (pos in self.stale or pos in self.checks)

    def _read_first(self, pos: Pos) -> None:
        self.unread.add(pos)
        self.stale.pop(pos, None)
        self._tries.pop(pos, None)

    def _hang(self, pos: Pos, cell: Cell | None) -> bool:
        """Whether the console has changed its shape."""
        before = self.hung.pop(pos, None)
        if cell is not None and (isinstance(cell, tuple) or cell in LEVERS):
            self.hung[pos] = support(pos, cell)
        return self.hung.get(pos) != before or pos[2] not in self.site.sign_rows

    def _claim_sign_rows(self) -> None:
        signs = [pos for pos in self.hung if self.is_sign(pos)]
        self._claimed.update([pos for pos in signs if pos[2] not in self.site.sign_rows])
        self.site.sign_rows.update([pos[2] for pos in signs])

    def _compare(self, pos: Pos, held: Block) -> None:
        if held != self.target(pos) or (held == OUR_SIGN and self.is_sign(pos)):
            self.stale[pos] = held
        else:
            self.stale.pop(pos, None)
            if pos not in self.want and pos not in self.checks:
                self._confirm(pos)

    # What has been sent

    def wrote(self, runs: list[Run]) -> None:
        stale, checks = self.stale, self.checks
        cells = {pos for run in runs for pos in run.cells}
        if not self.is_trusted or self._tries or self.blocked or not self.want.keys() >= cells:
            for run in runs:
                checks.wrote(run, stale, are_kept=all(map(self.want.__contains__, run.cells)))
            checks.with_data |= self.blocked.keys() & cells
        for pos in cells:
            del stale[pos]
        self.stale = stale or {}  # an emptied dict keeps its room, and is slow to go through

    def block(self, pos: Pos, cause: Cause, found: Block) -> None:
        self.stale.pop(pos, None)
        self.wet.pop(pos, None)
        if self.blocked.get(pos) != (cause, found):
            self.blocked[pos] = Blocked(cause, found)
            self.troubles += 1

    # What has been read

    def see(self, found: Blocks) -> None:
        for pos, block in found:
            self._see(pos, block)
        self._finish_reading()

    def see_ids(self, found: Ids) -> Ids:
        """Take in what a box shows. Returns the cells that someone else has changed."""
        checks, changed = self.checks, []
        for pos, id in found:
            if pos in self.unread:
                self._see_id(pos, id)
            elif pos not in self._ground and pos not in self.want:
                checks.read(pos)
            elif not same_id(self.holds(pos)[0], id):
                if pos not in checks:
                    changed.append((pos, id))
                self._see_id(pos, id)
            elif pos in checks.by_id:
                checks.by_id.remove(pos)
                if pos not in checks.with_data and pos not in self.stale:
                    self._confirm(pos)
        self._finish_reading()
        return changed

    def _finish_reading(self) -> None:
        self._save_changes()
        # These too would keep the room that they had at their fullest.
        self.unread, self.checks = self.unread or set(), self.checks or Checks()

    def _see_id(self, pos: Pos, id: int) -> None:
        is_plainly_ours = pos in self._ground and id != SIGN and pos not in self._tries
        if id in DATALESS:
            self._see(pos, _WITHOUT_DATA[id])
        elif is_plainly_ours and id != self.target(pos)[0]:
            self._see(pos, (id, _UNREAD_DATA))
        else:
            self.checks.with_data.add(pos)
            if is_plainly_ours:
                self.unread.discard(pos)  # only its colour is in doubt, and nothing waits for that

    def _see(self, pos: Pos, found: Block) -> None:
        is_ours = pos in self._ground or pos in self.want
        is_theirs = is_ours and self._is_someone_elses(pos, found)
        is_news = pos in self.unread or pos in self.blocked
        if found != self.target(pos):
            self.checks.distrust(pos)
        self.checks.read(pos)
        self.unread.discard(pos)
        if is_theirs:
            self.block(pos, Cause.THEIRS, found)
        elif is_ours:
            if pos not in self._ground:
                self._ground[pos] = AIR if _is_spill(pos, found) else found
                self._claimed.add(pos)
            if not same(self.target(pos), found):
                self._mend(pos, found)
            elif pos in self.stale:
                self._compare(pos, found)
            else:
                self._confirm(pos)
                if is_news and self.is_sign(pos):
                    self.stale[pos] = found  # nobody can tell what it says

    def _confirm(self, pos: Pos) -> None:
        if self._tries or self.blocked or self.wet:
            self._tries.pop(pos, None)
            self.wet.pop(pos, None)
            self._unblock(pos)
        if pos not in self.want:
            del self._ground[pos]
            self._released = True

    def _mend(self, pos: Pos, found: Block) -> None:
        if self._is_washed_away(pos, found):
            self.stale.pop(pos, None)
            self.wet[pos] = found
        elif self.hung.get(pos) in self.blocked:
            self.block(pos, Cause.UNSUPPORTED, found)
        elif pos in self.stale or pos in self._claimed:
            self.stale[pos] = found
            self._unblock(pos, unless=Cause.REFUSED)
        elif self._tries[pos] < REWRITES:
            self._tries[pos] += 1
            self.stale[pos] = found
            self._unblock(pos, unless=Cause.REFUSED)
        elif pos not in self.want and (found == AIR or found not in self._palette.values()):
            self._confirm(pos)  # nothing of ours is left: water has run in, or a plant has dropped
        else:
            self.block(pos, Cause.REFUSED, found)

    def _unblock(self, pos: Pos, unless: Cause | None = None) -> None:
        if pos in self.blocked and self.blocked[pos].cause is not unless:
            del self.blocked[pos]
            self.troubles += 1

    def _is_held_up(self, pos: Pos) -> bool:
        return pos in self.blocked or pos in self.wet

    def _is_washed_away(self, pos: Pos, found: Block) -> bool:
        flows = found[0] in LIQUIDS and not self.kind.own
        return flows and pos[1] >= 0 and pos in self.want and self.target(pos)[0] in PASSABLE

    def _is_someone_elses(self, pos: Pos, found: Block) -> bool:
        id = found[0]
        if id in WILD or _is_spill(pos, found):
            return False
        if pos not in self._ground:
            is_needed = pos in self.console or pos in self.way
            can_be_put_back = id not in PRECIOUS and id != TALL_PLANT
            return not (is_needed and (can_be_put_back or self.kind.own))
        return id in PRECIOUS and not self.kind.own and not self._is_our_sign(pos, found)

    def _is_our_sign(self, pos: Pos, found: Block) -> bool:
        if found != OUR_SIGN or pos[2] not in self.site.sign_rows:
            return False
        if self.blocked.get(pos) == (Cause.THEIRS, found):
            return False
        return pos in self.unread or pos in self.checks.by_id or self.holds(pos) == OUR_SIGN

    def _save_changes(self) -> None:
        claimed, self._claimed = self._claimed, set()
        released, self._released = self._released, False
        if claimed:
            self.unsaved |= claimed
            self._save(self.site, partial(self._saved, claimed))
        elif released:
            self._save(self.site, None)

    def _saved(self, cells: set[Pos]) -> None:
        self.unsaved = self.unsaved - cells


def _is_spill(pos: Pos, found: Block) -> bool:
    """Above the floor there was only air, so this is not ground to put back."""
    return found[0] in _SPILLS and pos[1] >= 0
