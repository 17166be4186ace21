"""Noticing what others do to a station, and undoing what reaches beyond its own cells."""

from collections import Counter
from collections.abc import Callable, Iterable
from functools import partial
from itertools import count, islice
from math import dist

from golem_mod.minecraft.audit import Audit
from golem_mod.minecraft.blocks import AIR, DATALESS, WATER, Pos, add, height
from golem_mod.minecraft.boxes import Box, cover, tile
from golem_mod.minecraft.frame import Budget, Frame, ask
from golem_mod.minecraft.ledger import Ledger
from golem_mod.minecraft.obstacles import Cause
from golem_mod.minecraft.players import Player, Players, Spot
from golem_mod.minecraft.reading import IDS_A_LINE, Ids, ask_blocks, ask_ids, box_question, cells_of
from golem_mod.minecraft.site import ABOVE_THE_FLOOR, BOUNDS
from golem_mod.minecraft.spills import Spill
from golem_mod.minecraft.terrain import body, relative
from golem_mod.minecraft.writing import Run, block_line

# Seconds between looks
CONSOLE_SECONDS, EMPTY_CONSOLE_SECONDS = 0.5, 2.0  # with a visitor, and without
AUDIT_SECONDS = 3.0  # at the whole station, while it has a visitor
RETRY_SECONDS = 3.0  # at the cells that are blocked

ROUNDS = 32  # a box has no colours, so each audit also reads one in so many of the cells
SIGN_ROUNDS = 8  # a sign cannot be read, so each look with a visitor rewrites one in so many
FILL = 8  # cells that turn to the same block between two looks
CONSOLE_REACH = 8  # blocks from the arrival spot
AT_THE_CONSOLE = 2  # blocks from it, where all that changes within reach is the console
REACH = 5  # blocks
_STAGGER = 0.37  # seconds, so that stations do not all look in the same frame


class Upkeep:
    def __init__(
        self,
        ledger: Ledger,
        origin: Pos,
        keep_clear: Callable[[Iterable[Pos]], None],
        clear_console: Callable[[], None],
        send_signs: Callable[[Frame, Iterable[Pos]], None],
    ) -> None:
        self.arrival: Spot | None = None
        self._ledger, self._origin = ledger, origin
        self._keep_clear, self._clear_console = keep_clear, clear_console
        self._send_signs = send_signs
        self._site = Box(add(origin, BOUNDS.low), add(origin, BOUNDS.high))
        self._console: tuple[object, Audit] | None = None  # each with what it was made for
        self._whole: tuple[object, Audit] | None = None
        self._console_at = self._audit_at = self._retry_at = 0.0
        self._is_visited = self._is_damaged = False
        self._rounds, self._sign_rounds = count(), count()
        self._to_read: set[Pos] = set()
        self._spill: Spill | None = None
        self._filler: int | None = None  # the id of a fill that is to be taken out
        self._wiping: list[str] = []

    def forget(self) -> None:
        self._console = self._whole = self._spill = None

    def retry_now(self) -> None:
        self._retry_at = 0.0

    def wrote(self, runs: list[Run]) -> None:
        for _, audit in filter(None, (self._console, self._whole)):
            audit.wrote(pos for run in runs for pos in run.cells)

    def way_to_levers(self) -> Iterable[Pos]:
        """The space that a player needs to get from the arrival spot to the levers near it."""
        if not self.arrival:
            return ()
        feet = self.arrival.pos
        near = [pos for pos in self._ledger.levers() if dist(pos, feet) < CONSOLE_REACH]
        return Box.around([*body(feet, above=1), *near]).cells()

    def work(
        self, frame: Frame, players: Players, now: float, turn: Budget, is_being_built: bool
    ) -> None:
        """The whole of a station is not looked at while a new scene goes up."""
        ledger = self._ledger
        if now >= self._console_at:
            visitors = players.near(self._site)
            self._is_visited = bool(visitors)
            every = CONSOLE_SECONDS if self._is_visited else EMPTY_CONSOLE_SECONDS
            self._console_at = self._next(now, every)
            self._look_at_console(frame)
            if ledger.kind.boxes:
                self._look_around(frame, visitors)
            if visitors:
                self._rewrite_signs(frame)
        if ledger.blocked and now >= self._retry_at:
            self._retry_at = now + RETRY_SECONDS
            self._to_read.update(ledger.retry())
        if turn.left <= 0:
            return
        is_due = self._is_damaged or (self._is_visited and now >= self._audit_at)
        if is_due and not (ledger.unread or is_being_built):
            self._audit_at, self._is_damaged = self._next(now, AUDIT_SECONDS), False
            self._audit(frame, turn)
        if ledger.wet or self._spill:
            self._follow_spill(frame, turn)
        if self._filler is not None or self._wiping:
            self._wipe(frame, turn)
        if self._to_read:
            some = list(islice(self._to_read, max(0, turn.left // 2)))
            self._to_read.difference_update(some)
            frame.asks += ask_blocks(ledger.kind, self._origin, some, ledger.see)
            turn.left -= 2 * len(some)

    def see_ids(self, found: Ids) -> None:
        changed = self._ledger.see_ids(found)
        fillers = Counter([id for pos, id in changed if pos[1] >= 0 and id != AIR[0]])
        for id, cells in fillers.most_common(1):
            if cells >= FILL and self._ledger.kind.own:
                self._filler = id
            elif (
                cells >= FILL and height(id) and any(pos in self._ledger.hung for pos, _ in changed)
            ):
                self._clear_console()
        self._is_damaged |= len(changed) >= FILL

    def _next(self, now: float, every: float) -> float:
        return now + every - (now + self._ledger.site.number * _STAGGER) % every

    def _look_at_console(self, frame: Frame) -> None:
        ledger = self._ledger
        made_for = ledger.console, self.arrival
        if not self._console or self._console[0] != made_for:
            underfoot = body(self.arrival.pos, below=1).cells() if self.arrival else ()
            cells = ledger.want.keys() & {*ledger.console, *underfoot}
            self._console = made_for, self._audit_of(cells)
            self.retry_now()  # a block that was left alone may now be where a lever belongs
        if not ledger.kind.boxes:
            self._to_read.update(ledger.levers())
        elif (look := self._console[1].ask()).lines:
            frame.asks.append(look)

    def _look_around(self, frame: Frame, visitors: list[Player]) -> None:
        """So that a chest is seen, and left alone, sooner than anything can be put in it."""
        ledger = self._ledger
        for player in visitors:
            feet = player.pos and relative(player.pos, self._origin)
            if not feet or (self.arrival and dist(feet, self.arrival.pos) < AT_THE_CONSOLE):
                continue
            if cells := body(feet, REACH, below=REACH, above=REACH).among(ledger.want):
                frame.asks.append(ask_ids(self._origin, cover(cells), self.see_ids))

    def _rewrite_signs(self, frame: Frame) -> None:
        signs = list(filter(self._ledger.is_sign, self._ledger.hung))
        self._send_signs(frame, signs[next(self._sign_rounds) % SIGN_ROUNDS :: SIGN_ROUNDS])

    def _audit_of(self, cells: Iterable[Pos]) -> Audit:
        return Audit(self._origin, cells, self._ledger.want, self.see_ids)

    def _audit(self, frame: Frame, turn: Budget) -> None:
        ledger = self._ledger
        if not ledger.kind.boxes:
            # Only once the last look is over, or a slow server would never get to its end.
            if self._to_read <= ledger.hung.keys():
                self._to_read.update(ledger.want)
            return
        if not self._whole or self._whole[0] != ledger.shape:
            self._whole = ledger.shape, self._audit_of(ledger.want)
            turn.left -= len(ledger.want) // IDS_A_LINE
        frame.asks.append(self._whole[1].ask())
        turn.left -= 2 * frame.asks[-1].lines + len(ledger.want) // ROUNDS
        share = islice(ledger.want, next(self._rounds) % ROUNDS, None, ROUNDS)
        self._to_read.update([pos for pos in share if ledger.target(pos)[0] not in DATALESS])

    def _follow_spill(self, frame: Frame, turn: Budget) -> None:
        ledger = self._ledger
        spill = self._spill = self._spill or Spill(list(ledger.wet))
        if spill.is_too_big:
            self._spill = None
            for pos, found in list(ledger.wet.items()):
                ledger.block(pos, Cause.FLOODED, found)
        elif spill.to_read:
            some = list(islice(spill.to_read, max(0, turn.left // 2)))
            frame.asks += ask_blocks(ledger.kind, self._origin, some, spill.see)
            turn.left -= 2 * len(some)
        else:
            self._spill, outside = None, spill.sources_outside
            # Water beyond the site may be a spring, and is given back. Lava never is.
            springs = [pos for pos, (id, _) in outside.items() if id in WATER]
            self._keep_clear(springs)
            ledger.dry(spill.on_site | outside, kept=springs)

    def _wipe(self, frame: Frame, turn: Budget) -> None:
        """In our own world, all of a fill that is on the site goes."""
        if self._filler is not None:
            box = ABOVE_THE_FLOOR.even()
            see = partial(self._see_fill, self._filler, box)
            frame.asks.append(ask([box_question(self._origin, box)], see))
            turn.left = 0
        elif turn.has(len(self._wiping)):
            frame.writes += self._wiping[: turn.whole]
            self._wiping, turn.left = self._wiping[turn.whole :], 0

    def _see_fill(self, id: int, box: Box, answers: list[bytes]) -> None:
        cells = set(cells_of(id, box, answers[0])) - self._ledger.site.ground.keys()
        self._filler = None
        self._wiping = [block_line(self._origin, part.box, AIR) for part in tile(cells)]
