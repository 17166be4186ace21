"""Sharing each frame between the stations, so that none waits on another."""

import asyncio
from collections.abc import Iterable
from math import inf
from time import monotonic

from golem_mod.minecraft.frame import Allowance, Budget, Frame
from golem_mod.minecraft.link import CHUNK_PATIENCE, TRIES, Link, LinkLost
from golem_mod.minecraft.players import Players
from golem_mod.minecraft.plot import Plot

BUILD_LINES = 1000  # a frame, so that building never makes anyone's lamps miss a tick
SMALL_LINES = 1500  # for small changes, beyond which only lamps, levers and signs go
# Seconds that building and checking wait
MAKE_WAY = 0.2  # for a frame with no flip and time to spare
CONSOLES_FIRST = 0.5  # while there are stations still to be drawn


def build(
    frame: Frame,
    link: Link,
    plots: Iterable[Plot],
    players: Players,
    now: float,
    until: float = inf,
    is_all_drawn: bool = True,
    hurry: bool = False,
) -> None:
    """Add a frame's share of the work, with the moves and the reads of the players.

    In a hurry nobody is playing yet, so building may fill the frame. On a slow machine the time
    runs out before the lines do: past `until`, each budget ends as soon as it has been drawn on.
    """
    spare = max(link.room - frame.lines, link.room // 10)
    turn = Budget(spare if hurry else min(BUILD_LINES, spare))
    small = Budget(min(SMALL_LINES, spare))
    queue = sorted(plots, key=_place_in_the_queue)
    allowance = Allowance(turn, small, now - _patience(queue, until, is_all_drawn), hurry)
    players.move(frame)
    for plot in queue:
        if not plot.is_awaited and monotonic() > until:
            turn.end_if_begun()
            small.end_if_begun()
        plot.work(frame, players, now, allowance)
    players.poll(frame, link.kind, now)


def _patience(plots: list[Plot], until: float, is_all_drawn: bool) -> float:
    if not is_all_drawn:
        return CONSOLES_FIRST
    # A flip shows only when all of its tick's work is over, and a missed tick delays the next.
    if any(plot.is_awaited for plot in plots) or monotonic() > until:
        return MAKE_WAY
    return 0.0


def _place_in_the_queue(plot: Plot) -> tuple[bool, bool, bool, float]:
    """Somebody is waiting for a plot that is being built, and nobody for one being checked."""
    return not plot.is_awaited, not plot.was_put_off, not plot.building, plot.served_at


async def settle(link: Link, plots: list[Plot], players: Players) -> None:
    """Work on the plots, and on nothing else, until there is no more to be done for them."""
    now = asyncio.get_running_loop().time
    wrote_at = now()
    while (busy := [plot for plot in plots if plot.busy]) or _is_anyone_going(players):
        frame = Frame()
        build(frame, link, busy, players, now(), hurry=True)
        is_saving = any(plot.ledger.unsaved for plot in busy)
        if is_saving or any(line.startswith(("world.set", "lab.set")) for line in frame.writes):
            wrote_at = now()
        if now() - wrote_at > CHUNK_PATIENCE + len(busy):
            raise LinkLost("its replies make no sense")
        await link.exchange(frame, CHUNK_PATIENCE)


async def locate(link: Link, players: Players) -> None:
    """Find out who is online and where."""
    now = asyncio.get_running_loop().time
    for _ in range(TRIES):
        frame = Frame()
        players.poll(frame, link.kind, now())
        await link.exchange(frame)
        if players.located:
            return
    raise LinkLost("its replies make no sense")


def _is_anyone_going(players: Players) -> bool:
    return any(player.going for player in players.online.values())
