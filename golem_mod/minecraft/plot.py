"""Making the world match a scene. Building, animating, repairing and restoring are all this."""

from collections.abc import Callable, Iterable, Sequence
from itertools import islice, zip_longest

from golem_mod.minecraft import obstacles
from golem_mod.minecraft.blocks import (
    AIR,
    LAMP,
    LEVER,
    LIT_LAMP,
    NOTHING,
    REDSTONE,
    SIGN,
    Cell,
    Layer,
    Pos,
)
from golem_mod.minecraft.boxes import cover
from golem_mod.minecraft.frame import Allowance, Budget, Frame
from golem_mod.minecraft.guard import Guard
from golem_mod.minecraft.kinds import Kind
from golem_mod.minecraft.landing import Landing
from golem_mod.minecraft.ledger import Ledger, Save
from golem_mod.minecraft.obstacles import Cause, Obstacle
from golem_mod.minecraft.players import Players, Spot
from golem_mod.minecraft.reading import IDS_A_LINE, ask_blocks, ask_ids
from golem_mod.minecraft.site import Site
from golem_mod.minecraft.terrain import body
from golem_mod.minecraft.upkeep import Upkeep
from golem_mod.minecraft.writing import Changes, Run, block_line, list_line, plan, sign_line

SMALL_CHANGE = 200  # cells, which do not wait behind any building
QUIET = 0.5  # seconds without a write, after which the writes are read back
CHECK_WITHIN = 2.0  # seconds, for a station that is never quiet
CELLS_A_LINE = 8  # a cell in a box costs less than a line of its own, but not nothing
_LIGHTS = (LAMP, LIT_LAMP, REDSTONE)


class Plot:
    """One station's blocks. Positions are relative to its origin, and `building.build` drives it.

    The console and small changes are sent at once. All else waits for the plot's turn.
    """

    def __init__(self, site: Site, kind: Kind, save: Save, origin: Pos | None = None) -> None:
        self.site, self.kind, self.origin = site, kind, origin or site.origin
        self.on_lever_placed: Callable[[Pos, bool], None] = lambda pos, over_lever: None
        self.ledger = Ledger(site, kind, save)
        self.served_at = 0.0  # its last turn
        self.is_awaited = False  # its change answers a flip, so it is the first in the next frame
        self.was_put_off = False  # the last frame had no room for its small change
        self._needs_more_room = False  # for its big change
        self._save = save
        self._guard = Guard(self.ledger, self.origin)
        self._upkeep = Upkeep(
            self.ledger, self.origin, self._keep_clear, self.clear_console, self._send_signs_again
        )
        self._scene: Sequence[Layer] = ()
        self._clear: Layer = {}  # the air that we keep for players, under whatever the scene has
        self._layers: Sequence[Layer] = ()
        self._soon: set[Pos] = set()  # the cells of small changes
        self._idle_at = self._check_at = self._check_by = 0.0
        self._obstacles: tuple[object, tuple[Obstacle, ...]] = None, ()

    @property
    def building(self) -> bool:
        """Something that was shown has not been sent yet. This is cheap enough for every frame."""
        ledger = self.ledger
        return bool(ledger.stale or ledger.unread or ledger.unsaved)

    @property
    def busy(self) -> bool:
        """There is something to send or to read back."""
        return self.building or bool(self.ledger.checks or self.ledger.wet)

    @property
    def settled(self) -> bool:
        """All has been read back, and every lever is there."""
        return not self.busy and self.ledger.blocked.keys().isdisjoint(self.ledger.levers())

    @property
    def obstacles(self) -> tuple[Obstacle, ...]:
        """What is in the way. It is the same object for as long as nothing about that changes."""
        ledger, version = self.ledger, (self.ledger.troubles, self.site.spawn)
        if self._obstacles[0] != version:
            cells = {pos: each for pos, each in ledger.blocked.items() if pos in ledger.want}
            levers = [pos for pos in ledger.levers() if pos in cells]
            vital = {*levers, *[ledger.hung[pos] for pos in levers]}
            spawn = None if self.kind.own else self.site.spawn
            found = obstacles.describe(cells, vital, self.origin, spawn)
            self._obstacles = version, found if found != self._obstacles[1] else self._obstacles[1]
        return self._obstacles[1]

    @property
    def arrival(self) -> Spot | None:
        return self._guard.arrival

    def landing(self, holes: Iterable[Pos] = ()) -> Spot | None:
        """The arrival spot in the API's coordinates, once a player can stand at it."""
        spot = Landing(self.ledger, self.arrival, dict.fromkeys(holes, AIR)).at_arrival()
        return spot and spot.moved(self.origin)

    def show(self, layers: Sequence[Layer], arrival: Spot | None = None) -> None:
        """Later layers cover earlier ones. A layer that is the same object has not changed.

        A player who is in the way, and cannot be lifted or lowered, is brought to `arrival`.
        """
        self._scene = layers
        if arrival != self._guard.arrival:
            self._guard.arrival = self._upkeep.arrival = arrival
            self._keep_clear(body(arrival.pos).cells() if arrival else ())
        else:
            self._redraw()

    def doubt(self) -> None:
        """Anything may have happened while we were away, so read before writing."""
        self.ledger.doubt()
        self._upkeep.forget()

    def suspect(self, cells: Iterable[Pos]) -> None:
        """Read these cells again soon."""
        self.ledger.checks.with_data.update(filter(self.ledger.knows, cells))

    def clear_console(self) -> None:
        """Dig out the space between the arrival spot and the levers, and keep it clear."""
        self._keep_clear(self._upkeep.way_to_levers())

    def work(self, frame: Frame, players: Players, now: float, allowance: Allowance) -> None:
        turn, small, due, hurry = allowance
        if players.spawn and players.spawn != self.site.spawn and self.origin == self.site.origin:
            self.site.spawn = players.spawn
            self._save(self.site, None)
        was_building = self.building
        if not was_building:
            self._idle_at = now
        elif max(self._idle_at, self.served_at) > due and not self.is_awaited:
            turn = Budget(0)
        before, is_held = turn.left, False
        self.was_put_off = self._needs_more_room = False
        if was_building:
            is_held = self._write(frame, players, now, turn, small)
        else:
            self._guard.rest()
        if self.busy:
            self._read(frame, turn, is_check_due=hurry or due >= self._check_at)
        if self.ledger.wet or not (hurry or self.ledger.is_trusted):
            is_being_built = bool(self.ledger.unsaved) or (was_building and turn.left != before)
            self._upkeep.work(frame, players, due, turn, is_being_built)
        if turn.left != before and not (is_held or self._needs_more_room):
            self.served_at = now
        self.is_awaited = False

    def _keep_clear(self, cells: Iterable[Pos]) -> None:
        if new := set(cells) - self.ledger.way:
            self.ledger.way |= new
            self._clear = dict.fromkeys(self.ledger.way, "air")
            self._upkeep.retry_now()
        self._redraw()

    def _redraw(self) -> None:
        ledger, layers = self.ledger, (self._clear, *self._scene)
        touched: set[Pos] = set()
        for old, new in zip_longest(self._layers, layers, fillvalue=NOTHING):
            if old is not new:
                touched.update(dict(old.items() ^ new.items()) if old else new)
        self._layers = layers
        if not touched:
            return
        cells = _differences(layers, touched, ledger.want)
        # What was on the console goes at once too, or its levers would stand there dead.
        self._soon.update(cells if len(cells) <= SMALL_CHANGE else cells.keys() & ledger.hung)
        ledger.change(cells)

    # Writing

    def _write(
        self, frame: Frame, players: Players, now: float, turn: Budget, small: Budget
    ) -> bool:
        """Returns whether something has to wait for a player."""
        ledger = self.ledger
        changes = self._urgent_changes(small)
        runs = self._big_change(changes, turn)
        if runs:
            changes = {pos: run.block for run in runs for pos in run.cells}
        if not changes:
            return False
        held = self._guard.hold(frame, players, changes, now)
        if left_out := held | self._unsupported(changes, held):
            changes = {pos: block for pos, block in changes.items() if pos not in left_out}
        budget = turn if runs else small
        if left_out or not runs:
            runs = plan(changes, ledger.stale, self.kind)
        budget.left -= len(runs) + (len(changes) + len(held)) // CELLS_A_LINE
        if runs:
            self._send(frame, runs, now)
        return bool(held)

    def _urgent_changes(self, small: Budget) -> Changes:
        ledger, stale = self.ledger, set(self.ledger.stale)
        soon = self._soon & stale
        self._soon = soon | (self._soon & ledger.unread)
        self.was_put_off = bool(soon) and small.left <= 0
        if self.was_put_off:
            soon = {pos for pos in soon if self._is_light(pos)}
        return ledger.targets((soon | (stale & ledger.console)) - ledger.unsaved)

    def _is_light(self, pos: Pos) -> bool:
        return self.ledger.stale[pos][0] in _LIGHTS or self.ledger.target(pos)[0] in _LIGHTS

    def _big_change(self, urgent: Changes, turn: Budget) -> list[Run]:
        """All that is stale, in one tick if that can be done, so that nobody meets half of it."""
        ledger = self.ledger
        if turn.left <= 0 or len(ledger.stale) == len(urgent):
            return []
        waiting = (ledger.unread | ledger.unsaved) - self._soon - ledger.console
        cells = set() if waiting else ledger.stale.keys() - ledger.unsaved
        if len(cells) <= len(urgent):
            return []
        runs = plan(ledger.targets(cells), ledger.stale, self.kind)
        if not turn.has(len(runs)):
            # Nobody behind it is served either, so that it is the first in the next frame.
            turn.left, self._needs_more_room = 0, True
            return []
        return runs[: turn.whole] + [run for run in runs[turn.whole :] if run.cells[0] in urgent]

    def _unsupported(self, changes: Changes, held: set[Pos]) -> set[Pos]:
        ledger, found = self.ledger, set()
        for pos in ledger.hung.keys() & changes.keys():
            support = ledger.hung[pos]
            if support in changes and support not in held:
                continue
            if support in ledger.stale or support in ledger.unread:
                found.add(pos)
            elif support in ledger.blocked and changes[pos][0] != ledger.stale[pos][0]:
                found.add(pos)
                ledger.block(pos, Cause.UNSUPPORTED, ledger.stale[pos])
        return found

    def _send(self, frame: Frame, runs: list[Run], now: float) -> None:
        ledger = self.ledger
        if not ledger.checks:
            self._check_by = now + CHECK_WITHIN
        self._check_at = min(now + QUIET, self._check_by)
        for _, box, block, cells in runs:
            if box is None:
                frame.writes.append(list_line(self.origin, cells, block))
                continue
            if block[0] == SIGN and ledger.is_sign(box.low):
                self._send_sign(frame, box.low)
                if not ledger.is_trusted:
                    ledger.checks.signs.add(box.low)
            else:
                frame.writes.append(block_line(self.origin, box, block))
            if block[0] == LEVER:
                self.on_lever_placed(box.low, ledger.stale[box.low][0] == LEVER)
        self._upkeep.wrote(runs)
        ledger.wrote(runs)

    def _send_sign(self, frame: Frame, pos: Pos) -> None:
        sign = self.ledger.want.get(pos)
        if isinstance(sign, tuple):
            line = sign_line(self.origin, pos, self.ledger.target(pos), sign, self.kind)
            frame.writes.append(line)

    def _send_signs_again(self, frame: Frame, cells: Iterable[Pos]) -> None:
        ledger = self.ledger
        for pos in cells:
            if ledger.knows(pos) and pos not in ledger.stale and pos not in ledger.blocked:
                self._send_sign(frame, pos)

    # Reading

    def _read(self, frame: Frame, turn: Budget, is_check_due: bool) -> None:
        ledger, checks = self.ledger, self.ledger.checks
        urgent = (ledger.unread & self._soon) | (ledger.unread & ledger.console)
        frame.asks += ask_blocks(self.kind, self.origin, list(urgent), ledger.see)
        if turn.left <= 0:
            return
        by_id, with_data = ledger.unread - urgent, set()
        if by_id or is_check_due:
            with_data = checks.with_data - urgent
            by_id -= with_data
        if is_check_due:
            by_id |= checks.by_id - with_data
            self._send_signs_again(frame, checks.signs)
            checks.signs = set()
        if not self.kind.boxes:
            with_data |= by_id
        elif by_id:
            frame.asks.append(ask_ids(self.origin, cover(by_id), self._upkeep.see_ids))
            turn.left -= 2 * frame.asks[-1].lines + len(by_id) // IDS_A_LINE
        # Building waits for cells that are unread, and may have thousands of colours to check.
        some = list(islice(with_data & ledger.unread or with_data, max(0, turn.left // 2) + 1))
        frame.asks += ask_blocks(self.kind, self.origin, some, ledger.see)
        turn.left -= 2 * len(some)


def _differences(layers: Sequence[Layer], cells: set[Pos], old: Layer) -> dict[Pos, Cell | None]:
    """What the layers show in these cells, where that is new. None is for a cell in no layer."""
    new: dict[Pos, Cell | None] = {}
    for layer in reversed(layers):
        if found := layer.keys() & cells:
            new |= {pos: cell for pos in found if (cell := layer[pos]) != old.get(pos)}
            if not (cells := cells - found):
                break
    return new | dict.fromkeys(old.keys() & cells)
