"""What a lesson remembers. These shapes are saved as JSON, so a new field needs a default."""

from dataclasses import dataclass, field
from typing import NamedTuple

from golem_mod.gradient import Weights


class Point(NamedTuple):
    step: int
    loss: float
    weights: Weights  # the first two, which is all that a chart can show


@dataclass(frozen=True)
class Run:
    """A finished run, for the notebook."""

    how: str
    rate: float
    bet: str
    answer: str  # the bet that would have won
    outcome: str
    trail: tuple[Point, ...]  # with its losses in the data's own units
    data: str = ""  # the table that it ran on


@dataclass(frozen=True)
class State:
    weights: Weights
    rate: float
    trail: tuple[Point, ...] = ()  # the present run, from its start
    how: str = "hand"  # who is turning the weights: hand, gradient, trial or program
    running: bool = False
    outcome: str = ""
    bet: str = ""
    turns: int = 0
    deeds: frozenset[str] = frozenset()
    runs: tuple[Run, ...] = ()
    script: str = ""  # repeats the last finished gradient run
    notes: dict[str, str] = field(default_factory=dict)

    @property
    def step(self) -> int:
        return self.trail[-1].step

    @property
    def loss(self) -> float:
        return self.trail[-1].loss
