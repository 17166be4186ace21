"""The numbers and pictures of the worksheet."""

from functools import cache

from golem_mod.learning.training import last_step

from . import field
from .field import FIELDS as FIELDS
from .field import SIDE as SIDE
from .field import spots as spots
from .rules import State, model

TO_FENCE = ("half", "twisty")
ERROR, VOTES = 2, (4, 1)
ISLAND = State(field="island", neurons=2, seed=1)


@cache
def stripe() -> tuple[bool, ...]:
    """The squares that two trained neurons paint safe."""
    return field.paint(last_step(model(ISLAND)).weights)
