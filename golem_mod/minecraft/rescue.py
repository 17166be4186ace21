"""Bringing back a player who has fallen off, is shut in or has respawned."""

from collections.abc import Iterable
from dataclasses import dataclass
from itertools import islice
from math import ceil, dist, floor, hypot
from weakref import WeakKeyDictionary

from golem_mod.message import Msg
from golem_mod.minecraft.blocks import AIR, CLIMBABLE, CUBES, DOORS, Pos, height
from golem_mod.minecraft.boxes import Box
from golem_mod.minecraft.frame import Frame
from golem_mod.minecraft.players import Player
from golem_mod.minecraft.plot import Plot
from golem_mod.minecraft.replies import Point
from golem_mod.minecraft.site import BOUNDS, STAIRS, TOP
from golem_mod.minecraft.survey import square
from golem_mod.minecraft.terrain import EYE, JUMP, SKIN, View, body, cell_of, relative, walk

STEP_DOWN = 1.1  # blocks: whoever drops further than this from a station has fallen off
HARMLESS_DROP = 3
STRIDE = 0.7  # blocks, more than anyone covers in a tick
LEAP = 8  # blocks across, beyond which it was a teleport and not a fall
FASTEST = 25  # blocks a second, flying
SPAWN_AREA = 16  # a player respawns up to ten blocks each way from the spawn
LOOK_SECONDS = 2.0
LEFT_ALONE_SECONDS = 5.0  # so that one who cannot be moved is not told again and again
NEAR, FAR = 3, 26  # how far to look for a way out: in the open, and under one of our roofs
LONGEST_WALK = 4000  # cells
_STONE = 1
_STAIR_XS = [x for x, _ in STAIRS[0]]


@dataclass
class Track:
    """What is remembered of one player."""

    pos: Point | None = None
    seen_at: float = 0.0
    plot: Plot | None = None  # the last that they were on
    footing: Point | None = None  # where they last stood on its blocks, until they stand elsewhere
    look_at: float = 0.0
    left_alone_until: float = 0.0
    view: View | None = None
    trouble: Msg | None = None


class Rescue:
    """Someone who leaves on foot, by the stairs or over level ground, is left alone."""

    def __init__(self, plots: Iterable[Plot]) -> None:
        self._plots = {square(plot.origin): plot for plot in plots}
        self._tracks: WeakKeyDictionary[Player, Track] = WeakKeyDictionary()

    def check(self, frame: Frame, player: Player, home: Plot | None, now: float) -> Msg | None:
        """Call this for each player in each frame, before `build`. If they have been brought
        somewhere, it returns why. A player with no home goes back to where the trouble was."""
        if player.news:
            news, player.news = player.news, None
            return news
        track = self._tracks.get(player) or self._tracks.setdefault(player, Track())
        if player.going or not player.pos:
            track.pos = track.footing = track.view = track.trouble = None
            return None
        if player.seen_at != track.seen_at and not track.trouble:
            track.trouble = self._follow(frame, player, player.pos, track, now)
            track.pos, track.seen_at = player.pos, player.seen_at
        plot = home or track.plot
        if not (track.trouble and plot):
            return None
        # They may have gone through a hole in the floor that has not been noticed yet.
        x, _, z = relative(player.pos, plot.origin)
        holes = [(a, -1, b) for a, _, b in body((x, 0, z)).cells()] if track.footing else []
        if not (spot := plot.landing(holes)):
            return None
        player.bring(spot)
        plot.suspect(holes)
        self._tracks[player] = Track(plot=track.plot, left_alone_until=now + LEFT_ALONE_SECONDS)
        return track.trouble

    def _follow(
        self, frame: Frame, player: Player, pos: Point, track: Track, now: float
    ) -> Msg | None:
        if track.pos and _has_respawned(track.pos, pos, player.seen_at - track.seen_at):
            return Msg("minecraft.moved.respawned") if track.plot else None
        here = self._plots.get(square(pos))
        if here and here is not track.plot and _is_over(here, pos):
            track.plot, track.footing, track.view = here, None, None
        if not track.plot:
            return None
        feet = relative(pos, track.plot.origin)
        if not (player.is_still and track.pos == pos) and _has_fallen(track.plot, feet, track):
            return Msg("minecraft.moved.fell")
        if track.footing not in (None, feet):
            player.watch(now)  # to catch them before the fall is long enough to hurt
        may_be_stuck = now >= track.left_alone_until and _is_over(track.plot, pos)
        if may_be_stuck and _is_shut_in(frame, player, track.plot, feet, track, now):
            return Msg("minecraft.moved.stuck")
        return None


def _is_over(plot: Plot, pos: Point) -> bool:
    return BOUNDS.holds(cell_of(relative(pos, plot.origin)))


def _has_respawned(before: Point, after: Point, seconds: float) -> bool:
    """Nothing tells of a death but a leap to the spawn that we did not make."""
    leap = hypot(after[0] - before[0], after[2] - before[2])
    return leap > LEAP / 2 + FASTEST * seconds and hypot(after[0], after[2]) < SPAWN_AREA


def _has_fallen(plot: Plot, feet: Point, track: Track) -> bool:
    """It also keeps the track's footing up to date."""
    x, y, z = feet
    if plot.site.steps and min(_STAIR_XS) - 1 < x < max(_STAIR_XS) + 2 and z >= STAIRS[0][0][1]:
        is_at_the_foot = z >= STAIRS[plot.site.steps - 1][0][1] - 1
        if track.footing or _has_floor(plot, feet, JUMP):
            track.footing = None if is_at_the_foot else feet
            return False
    if _has_floor(plot, feet, JUMP):
        track.footing = feet
        return False
    if not track.footing or hypot(x - track.footing[0], z - track.footing[2]) > LEAP:
        track.footing = None
        return False
    drop = track.footing[1] - y
    if drop > STEP_DOWN:
        return not _has_floor(plot, feet, HARMLESS_DROP - drop)
    # In mid-air, only the first step off an edge is at a whole height.
    if y == floor(y) and not _has_floor(plot, feet, 0, margin=STRIDE):
        track.footing = None
    return False


def _has_floor(plot: Plot, feet: Point, depth: float, margin: float = 0) -> bool:
    """Whether one of the station's blocks is so near below."""
    ledger = plot.ledger
    (west, bottom, north), (east, _, south) = body(feet, margin, below=max(0, depth) + 1)
    cells = Box((west, bottom, north), (east, floor(feet[1] - SKIN), south)).cells()
    tops = [(pos[1], height(ledger.holds(pos)[0])) for pos in cells if pos in ledger.want]
    # A floor that the feet are below the top of has been dug away.
    return any(top and feet[1] - depth <= y + top <= feet[1] + SKIN for y, top in tops)


def _is_shut_in(
    frame: Frame, player: Player, plot: Plot, feet: Point, track: Track, now: float
) -> bool:
    if plot.ledger.is_trusted and plot.arrival and cell_of(feet) == cell_of(plot.arrival.pos):
        return False  # no scene shuts that place in
    eye = cell_of((feet[0], feet[1] + EYE, feet[2]))
    view, track.view = track.view, None
    if view and view.box.holds(eye):
        return view.id_at(eye) in CUBES or not _can_get_out(view, player, plot, feet)
    if now >= track.look_at or plot.ledger.holds(eye)[0] in CUBES:
        track.look_at = now + LOOK_SECONDS
        x, y, z = cell_of(feet)
        reach = (FAR if _is_under_a_roof(plot, feet) else NEAR) if plot.kind.boxes else 1
        box = Box((x - reach, y - 2, z - reach), (x + reach, y + 4, z + reach))
        track.view = View(plot.kind, plot.origin, box, now)
        frame.asks += track.view.asks
        player.watch(now, 0)  # so that the blocks and the position are of the same tick
    return False


def _is_under_a_roof(plot: Plot, feet: Point) -> bool:
    if plot.arrival and dist(plot.arrival.pos, feet) < 2 * NEAR and feet[1] >= 0:
        return False
    x, y, z = cell_of(feet)
    return any(height(plot.ledger.holds((x, above, z))[0]) for above in range(y + 2, TOP))


def _can_get_out(view: View, player: Player, plot: Plot, feet: Point) -> bool:
    (west, bottom, north), (east, top, south) = view.box

    def id_at(pos: Pos) -> int:
        id = view.id_at(pos)
        if id is None:
            return _STONE if pos[1] < bottom else AIR[0]  # a floor, so that a drop leads out
        return AIR[0] if id in DOORS else id

    start = floor(feet[0]), ceil(feet[1] - SKIN), floor(feet[2])
    reached = []
    for cell in islice(walk(id_at, start, lambda cell: -dist(cell, start), drop=8), LONGEST_WALK):
        x, y, z = cell
        is_inside = west < x < east and bottom < y < top - 1 and north < z < south
        if not is_inside or id_at(cell) in CLIMBABLE:
            return True
        reached.append(cell)
    # A pen that they were brought into, such as a lookout, is meant to be closed.
    meant = player.brought_to and cell_of(relative(player.brought_to.pos, plot.origin))
    if plot.arrival and cell_of(plot.arrival.pos) in reached:
        plot.clear_console()
        return True
    return meant in reached
