"""Trying a server out, for `golem doctor`."""

import asyncio
import time
from collections.abc import Callable, Iterable
from contextlib import closing, suppress
from statistics import median

from golem_mod.errors import GolemError
from golem_mod.minecraft import replies
from golem_mod.minecraft.blocks import Block, Pos, add, same
from golem_mod.minecraft.connect import Address, connect
from golem_mod.minecraft.frame import Frame, block_questions
from golem_mod.minecraft.link import Link, LinkLost
from golem_mod.minecraft.survey import EMPTY_WORLD

# In the order of placing. They come down in the opposite order, so the lever never falls off.
SAMPLE = {(0, 0, 0): "iron", (0, 0, 1): "white-lever", (3, 0, 0): "redstone", (3, 0, 1): "lit-lamp"}
CLEAN_UP_SECONDS = 0.2


async def examine(address: Address, say: Callable[[str], None]) -> None:
    with closing(await connect(address)) as link:
        try:
            seconds, players = await _round_trip(link)
            say(f"{address} is {link.kind.name}. A round trip takes {seconds * 1000:.0f} ms.")
            nobody = "Nobody is online. Join the server, and `golem play` brings you to the golem."
            say(f"Players online: {players}." if players else nobody)
            found = await _try_blocks(link)
        except (LinkLost, replies.Doubtful) as error:
            raise GolemError("The server stopped answering. Restart it and try again.") from error
    if found is None:
        say("There is no empty air above the spawn, so no blocks were tried.")
    elif wrong := _wrong(link, found.items()):
        raise GolemError(
            f"These test blocks did not stay as they were placed: {', '.join(wrong)}. "
            "Check whether a plugin protects the world."
        )
    elif not link.kind.levers:
        say("Wool and glowstone work, in place of levers and lamps. Lessons 1 and 2 can be played.")
    else:
        say("A lever and a lamp work. They have been taken away again.")
        if found["lit-lamp"] != link.kind.palette["lit-lamp"]:
            say("A lit lamp reads as unlit, as it does from Minecraft 1.13. That does no harm.")


async def _round_trip(link: Link) -> tuple[float, int]:
    """Seconds for one exchange, and how many players are online."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        [ids] = await link.ask(["world.getPlayerIds()"])
        times.append(time.perf_counter() - start)
    return median(times), len(replies.players(ids))


async def _try_blocks(link: Link) -> dict[str, Block] | None:
    """What each of the sample's blocks reads back as, or None if there is no empty air to try."""
    # Above every column, because from Minecraft 1.13 the newer blocks read as air.
    heights = await link.ask([f"world.getHeight({x},{z})" for x, _, z in SAMPLE])
    top = max((y for y in map(replies.integer, heights) if y > EMPTY_WORLD), default=0)
    around = [(x, y, z) for x in range(-1, 5) for y in (-1, 0, 1) for z in range(-1, 3)]
    nothing = dict.fromkeys(reversed(SAMPLE), "air")
    for above in (12, 24, 36):
        origin = 0, top + above, 0
        if set(await link.ask(block_questions(origin, around))) == {b"0,0"}:
            try:
                found = await _place(link, origin, SAMPLE)
            except BaseException:
                # A server that has stalled runs these lines when it wakes, so do not wait for it.
                with suppress(TimeoutError):
                    await asyncio.wait_for(_place(link, origin, nothing), CLEAN_UP_SECONDS)
                raise
            await _place(link, origin, nothing)
            return dict(found)
    return None


async def _place(link: Link, origin: Pos, cells: dict[Pos, str]) -> list[tuple[str, Block]]:
    """Each cell's name, and the block that is there afterwards."""
    for _ in range(3):
        frame = Frame()
        for pos, name in cells.items():
            frame.mc.setBlock(*add(origin, pos), *link.kind.palette[name])
        await link.exchange(frame)
        blocks = map(replies.block, await link.ask(block_questions(origin, cells)))
        found = list(zip(cells.values(), blocks, strict=True))
        if not _wrong(link, found):
            break
    return found


def _wrong(link: Link, found: Iterable[tuple[str, Block]]) -> list[str]:
    return [name for name, block in found if not same(link.kind.palette[name], block)]
