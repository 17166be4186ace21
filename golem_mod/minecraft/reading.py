"""Reading blocks: one by one with their data, or as boxes of ids."""

from collections.abc import Callable, Iterable, Sequence
from functools import partial

from golem_mod.minecraft import nodes, replies
from golem_mod.minecraft.blocks import Block, Pos
from golem_mod.minecraft.boxes import Box, Part
from golem_mod.minecraft.frame import Ask, ask, block_questions
from golem_mod.minecraft.kinds import Kind
from golem_mod.minecraft.link import Link

CELLS_AN_ASK = 250
IDS_A_LINE = 3  # for a frame's budget. A box costs the server little, but each id must be taken in

Blocks = list[tuple[Pos, Block]]
Ids = list[tuple[Pos, int]]


def ask_blocks(
    kind: Kind, origin: Pos, cells: Sequence[Pos], then: Callable[[Blocks], None]
) -> list[Ask]:
    """In lots, so that one spoilt reply does not waste them all."""

    def see(some: Sequence[Pos], answers: list[bytes]) -> None:
        then(list(zip(some, _blocks(kind, answers), strict=True)))

    size = min(CELLS_AN_ASK, kind.burst // 3)
    lots = [cells[start : start + size] for start in range(0, len(cells), size)]
    return [ask(_questions(kind, origin, some), partial(see, some)) for some in lots]


async def read_blocks(link: Link, origin: Pos, cells: Iterable[Pos]) -> list[Block]:
    return _blocks(link.kind, await link.ask(_questions(link.kind, origin, cells)))


def box_question(origin: Pos, box: Box) -> str:
    return f"world.getBlocks({box.corners(origin)})"


def ask_ids(origin: Pos, parts: list[Part], then: Callable[[Ids], None]) -> Ask:
    def see(answers: list[bytes]) -> None:
        found: Ids = []
        for (box, cells), answer in zip(parts, answers, strict=True):
            found += ids_in(box, replies.ids(answer, box.volume), cells)
        then(found)

    return ask([box_question(origin, part.box) for part in parts], see)


def ids_in(box: Box, ids: list[bytes], cells: list[Pos]) -> Ids:
    """Each of these cells with its id, from those of a whole box."""
    places = zip(cells, box.places(cells), strict=True)
    return [(pos, replies.integer(ids[place])) for pos, place in places]


def cells_of(id: int, box: Box, answer: bytes) -> list[Pos]:
    """The cells of a box that hold this id."""
    wanted, ids = b"%d" % id, replies.ids(answer, box.volume)
    return [pos for pos, found in zip(box.cells(), ids, strict=True) if found == wanted]


def _questions(kind: Kind, origin: Pos, cells: Iterable[Pos]) -> list[str]:
    return block_questions(origin, cells, "getNode" if kind.nodes else "getBlockWithData")


def _blocks(kind: Kind, answers: list[bytes]) -> list[Block]:
    return list(map(nodes.block if kind.nodes else replies.block, answers))
