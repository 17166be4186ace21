"""The big board above the stage."""

from functools import cache, lru_cache

from golem_mod.minecraft.blocks import Layer
from golem_mod.scenes.blueprints import Cells, Rows, box, picture, span, upright
from golem_mod.scenes.scene import Paint

WIDTH, HEIGHT = 15, 13
LEFT, TOP, Z = 4, 22, -18


@cache
def blank(block: str = "black") -> Layer:
    """The station puts this under what a lesson draws on the board."""
    return box(span(LEFT, LEFT + WIDTH - 1), span(TOP - HEIGHT + 1, TOP), [Z], block)


def drawn(drawing: Rows, across: int | None = None, down: int = 0, paint: Paint = ()) -> Cells:
    """A drawing so far across and down the board, or centred. What is outside is left out."""
    if across is None:
        across = (WIDTH - max(map(len, drawing))) // 2
    cells = upright(drawing, (LEFT + across, TOP - down, Z), paint)
    return {pos: cell for pos, cell in cells.items() if pos in blank()}


@lru_cache(maxsize=64)
def puzzle(drawing: tuple[str, ...]) -> Layer:
    """A question's picture, or else a question mark: the golem's own numbers would mislead."""
    drawing = drawing or picture("question-mark")
    return drawn(drawing, down=(HEIGHT - len(drawing)) // 2)
