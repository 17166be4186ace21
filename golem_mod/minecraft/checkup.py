"""Trying a server out, for `golem doctor`."""

import time
from collections.abc import Callable
from contextlib import closing
from statistics import median

from golem_mod.errors import GolemError
from golem_mod.minecraft import replies
from golem_mod.minecraft.blocks import AIR, Pos, same
from golem_mod.minecraft.connect import Address, connect
from golem_mod.minecraft.frame import Frame, block_questions
from golem_mod.minecraft.link import Link, LinkLost

# In the order of placing. They come down in the opposite order, so the lever never falls off.
SAMPLE = {(0, 0, 0): "iron", (0, 0, 1): "white-lever", (3, 0, 0): "redstone", (3, 0, 1): "lit-lamp"}


async def examine(address: Address, say: Callable[[str], None]) -> None:
    with closing(await connect(address)) as link:
        try:
            seconds, players = await _round_trip(link)
            say(f"{address} is {link.kind.name}. A round trip takes {seconds * 1000:.0f} ms.")
            nobody = "Nobody is online. Join the server, and `golem play` brings you to the golem."
            say(f"Players online: {players}." if players else nobody)
            wrong = await _try_blocks(link)
        except (LinkLost, replies.Doubtful) as error:
            raise GolemError("The server stopped answering. Restart it and try again.") from error
    if wrong:
        raise GolemError(
            f"These test blocks did not stay as they were placed: {', '.join(wrong)}. "
            "Check whether a plugin protects the world."
        )
    if wrong is None:
        say("There is no empty air above the spawn, so no blocks were tried.")
    elif link.kind.levers:
        say("A lever and a lamp work. They have been taken away again.")
    else:
        say("Wool and glowstone work, in place of levers and lamps. Lessons 1 and 2 can be played.")


async def _round_trip(link: Link) -> tuple[float, int]:
    """Seconds for one exchange, and how many players are online."""
    times = []
    for _ in range(3):
        start = time.perf_counter()
        [ids] = await link.ask(["world.getPlayerIds()"])
        times.append(time.perf_counter() - start)
    return median(times), len(replies.players(ids))


async def _try_blocks(link: Link) -> list[str] | None:
    """The sample's blocks that did not read back, or None if there is no empty air to try."""
    [height] = map(replies.integer, await link.ask(["world.getHeight(0,0)"]))
    around = [(x, y, z) for x in range(-1, 5) for y in (-1, 0, 1) for z in range(-1, 3)]
    for above in (12, 24, 36):
        origin = 0, (height if height > -1000 else 0) + above, 0
        if set(await link.ask(block_questions(origin, around))) == {b"0,0"}:
            try:
                return await _place(link, origin, SAMPLE)
            finally:
                await _place(link, origin, dict.fromkeys(reversed(SAMPLE), "air"))
    return None


async def _place(link: Link, origin: Pos, cells: dict[Pos, str]) -> list[str]:
    blocks = {pos: link.kind.palette.get(name, AIR) for pos, name in cells.items()}
    for _ in range(3):
        frame = Frame()
        for (x, y, z), block in blocks.items():
            frame.mc.setBlock(origin[0] + x, origin[1] + y, origin[2] + z, *block)
        await link.exchange(frame)
        found = map(replies.block, await link.ask(block_questions(origin, blocks)))
        wrong = [cells[pos] for pos, block in blocks.items() if not same(block, next(found))]
        if not wrong:
            break
    return wrong
