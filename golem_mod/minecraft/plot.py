"""Making the world match a scene. Building, animating, repairing and restoring are all this."""

import asyncio
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from itertools import filterfalse, islice, zip_longest

from golem_mod.minecraft import replies
from golem_mod.minecraft.audit import Audit
from golem_mod.minecraft.blocks import (
    AIR,
    FACING_SOUTH,
    LAMP,
    LEVER,
    LIT_LAMP,
    PRECIOUS,
    SIGN,
    WILD,
    Block,
    Cell,
    Layer,
    Pos,
    same,
)
from golem_mod.minecraft.frame import Frame, ask, block_questions
from golem_mod.minecraft.kinds import Kind
from golem_mod.minecraft.link import CHUNK_PATIENCE, Link, LinkLost
from golem_mod.minecraft.site import Site

Save = Callable[[Site, Callable[[], None] | None], None]  # calls back once it is on the disk

SMALL_CHANGE = 200  # blocks, which never wait for room in a frame
CELLS_AN_ASK = 250
CHECK_AFTER = 0.4  # seconds, so that one read covers several changes
REWRITES = 4  # then the server is taken to have its own way with that block
NOTHING: Layer = {}
OUR_SIGN: Block = (SIGN, FACING_SOUTH)


class Plot:
    """A cell goes unread -> unsaved -> stale -> unchecked, and is then left alone.

    Positions are relative to the site's origin. A cell that leaves the scene gets its ground back.
    """

    def __init__(self, site: Site, kind: Kind, save: Save) -> None:
        self.site, self.kind, self._save = site, kind, save
        self.on_lever_placed: Callable[[Pos], None] = lambda pos: None
        self.spared: set[Pos] = set()  # someone else's block is there
        self._refused: Counter[Pos] = Counter()  # writes in a row that did not read back
        self._layers: Sequence[Layer] = ()
        self._want: dict[Pos, Cell] = {}
        self._unread: set[Pos] = set(site.ground)
        self._unsaved: set[Pos] = set()
        self._stale: set[Pos] = set()
        self._unchecked: set[Pos] = set()
        self._hanging: set[Pos] = set()  # cells that hold a lever or a sign now
        self._signs_owed: Counter[Pos] = Counter()
        self._gone: set[Pos] = set()
        self._check_at = 0.0
        self._audit: Audit | None = None

    @property
    def building(self) -> bool:
        return bool(self._unread or self._unsaved or self._stale)

    @property
    def settled(self) -> bool:
        return not (self.building or self._unchecked)

    def show(self, layers: Sequence[Layer]) -> None:
        """Later layers cover earlier ones. A layer that is the same object has not changed."""
        touched: set[Pos] = set()
        for old, new in zip_longest(self._layers, layers, fillvalue=NOTHING):
            if old is not new:
                touched.update([pos for pos, cell in new.items() if old.get(pos) != cell])
                touched.update(filterfalse(new.__contains__, old))
        self._layers = layers
        cells = {pos: layer[pos] for layer in layers for pos in layer.keys() & touched}
        for pos in [pos for pos in touched if self._want.get(pos) != cells.get(pos)]:
            if pos not in self._want or pos not in cells:
                self._audit = None
            elif self._audit:
                self._audit.changed(pos)
            if pos in cells:
                self._want[pos] = cells[pos]
            else:
                del self._want[pos]
            self._refused.pop(pos, None)
            self._owe_sign(pos)
            if pos not in self.site.ground or pos in self.spared:
                self._unread.add(pos)
            elif pos not in self._unread and not (pos in self._hanging and self._is_lever(pos)):
                self._stale.add(pos)

    def doubt(self) -> None:
        """Anything may have happened while we were away, so read before writing."""
        self._unread |= self._want.keys() | self.site.ground.keys()
        self._stale, self._unchecked, self._refused = set(), set(), Counter()
        for pos in self._want:
            self._owe_sign(pos)

    def audit(self, frame: Frame) -> None:
        """Look for blocks that have been broken."""
        while self._gone:  # someone may have been breaking it as fast as it was put back
            self._refused[self._gone.pop()] = REWRITES
        if not self.kind.boxes:
            # Only once the last look is over, or a slow server would never get to its end.
            self._unchecked = self._unchecked or set(self._want)
        else:
            self._audit = self._audit or Audit(self.site.origin, self._want)
            self._audit.ask(frame, lambda pos: self._target(pos)[0], self._unchecked.update)

    def work(self, frame: Frame, now: float, hurry: bool = False) -> None:
        if self._unread:
            self._read(frame, self._unread)
        elif self._unsaved:
            return
        elif self._stale:
            if not self._unchecked:
                self._check_at = now + CHECK_AFTER
            self._write(frame)
        if self._unchecked and not self.building and (hurry or now >= self._check_at):
            self._read(frame, self._unchecked)

    def _target(self, pos: Pos) -> Block:
        cell = self._want.get(pos)
        if cell is None:
            return self.site.ground.get(pos, AIR)
        if isinstance(cell, str):
            return self.kind.palette[cell]
        return OUR_SIGN if self.kind.signs else AIR

    def _is_lever(self, pos: Pos) -> bool:
        """A lever that stays a lever is not rewritten, which would move it."""
        return self._target(pos)[0] == LEVER and pos not in self._signs_owed

    def _owe_sign(self, pos: Pos) -> None:
        """A sign's text cannot be read back, so it is sent twice."""
        if self.kind.signs and isinstance(self._want.get(pos), tuple):
            self._signs_owed[pos] = 2

    def _write(self, frame: Frame) -> None:
        count = len(self._stale)
        if count > SMALL_CHANGE:
            count = min(count, max(0, frame.room))
            frame.room -= count
        if not count:
            return
        x, y, z = self.site.origin
        blocks = [(self._target(pos), pos) for pos in self._stale]
        for (id, data), pos in sorted(blocks, key=self._turn)[:count]:
            at, cell = f"{x + pos[0]},{y + pos[1]},{z + pos[2]},{id},{data}", self._want.get(pos)
            if id == SIGN and isinstance(cell, tuple):
                # A comma would start a new line, and an empty line would keep its old text.
                lines = [
                    self.kind.text(line).replace(",", ";") or " " for line in (*cell, *[""] * 4)
                ]
                frame.writes.append(f"world.setSign({at},{','.join(lines[:4])})")
                self._signs_owed[pos] -= 1
            else:
                frame.writes.append(f"world.setBlock({at})")
                self._signs_owed.pop(pos, None)
            if id == LEVER:
                self.on_lever_placed(pos)
            self._note_hanging(pos, id)
            self._stale.remove(pos)
            self._unchecked.add(pos)

    def _turn(self, write: tuple[Block, Pos]) -> tuple[int, int]:
        """Nothing may hang on air, and a lamp goes dark at once only after its power has gone."""
        (id, _), pos = write
        if id in (LEVER, SIGN):
            return 3, pos[1]
        return 0 if pos in self._hanging else 2 if id in (LAMP, LIT_LAMP) else 1, pos[1]

    def _note_hanging(self, pos: Pos, id: int) -> None:
        if id in (LEVER, SIGN):
            self._hanging.add(pos)
        else:
            self._hanging.discard(pos)

    def _read(self, frame: Frame, cells: Iterable[Pos]) -> None:
        left = iter(cells)
        while some := list(islice(left, max(0, min(CELLS_AN_ASK, frame.room // 2)))):
            frame.room -= 2 * len(some)
            frame.asks.append(
                ask(block_questions(self.site.origin, some), partial(self._see, some))
            )

    def _see(self, cells: list[Pos], answers: list[bytes]) -> None:
        ground, claimed, released = self.site.ground, set(), False
        for pos, found in zip(cells, [replies.block(answer) for answer in answers], strict=True):
            self._unread.discard(pos)
            self._unchecked.discard(pos)
            self.spared.discard(pos)
            if pos not in ground and pos not in self._want:
                continue
            if self._is_someone_elses(pos, found):
                self._stale.discard(pos)
                self.spared.add(pos)
                continue
            if pos not in ground:
                ground[pos] = found
                claimed.add(pos)
            self._note_hanging(pos, found[0])
            if pos in self._stale:
                continue
            if not same(self._target(pos), found):
                self._mend(pos, found)
            elif self._signs_owed[pos] > 0 and isinstance(self._want.get(pos), tuple):
                self._stale.add(pos)
            elif pos not in self._want:
                del ground[pos]
                released = True
            elif self._refused:
                self._refused.pop(pos, None)
        if claimed:
            self._unsaved |= claimed
            self._save(self.site, partial(self._saved, claimed))
        elif released:
            self._save(self.site, None)

    def _saved(self, cells: set[Pos]) -> None:
        self._unsaved = self._unsaved - cells

    def _mend(self, pos: Pos, found: Block) -> None:
        if self._refused[pos] <= REWRITES:
            self._refused[pos] += 1
            self._stale.add(pos)
            self._owe_sign(pos)
        elif found == AIR:
            self._gone.add(pos)

    def _is_someone_elses(self, pos: Pos, found: Block) -> bool:
        if pos not in self.site.ground:
            return found[0] not in WILD
        if found == OUR_SIGN and pos in self._want:  # ours hang only in the rows that have signs
            return all(sign[2] != pos[2] for sign in self._signs_owed)
        return found[0] in PRECIOUS and found != OUR_SIGN


async def settle(link: Link, plots: Iterable[Plot]) -> None:
    """Work on the plots, and on nothing else, until each is built and has been read back."""
    busy, now = list(plots), asyncio.get_running_loop().time
    wrote_at = now()
    while busy := [plot for plot in busy if not plot.settled]:
        frame = Frame(link.room)
        for plot in busy:
            plot.work(frame, now(), hurry=True)
        if frame.writes or not frame.asks:
            wrote_at = now()
        if now() - wrote_at > CHUNK_PATIENCE + len(busy):
            raise LinkLost("its replies make no sense")
        if frame.writes or frame.asks:
            await link.exchange(frame, CHUNK_PATIENCE)
        else:
            await asyncio.sleep(0.005)  # for the disk
