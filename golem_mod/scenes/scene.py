"""What goes into a scene, and what comes out."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

from golem_mod.minecraft.blocks import Layer, Pos
from golem_mod.minecraft.players import Spot

Paint = tuple[tuple[str, str], ...]  # a blueprint's letter, and the block that it now stands for


@dataclass(frozen=True)
class Setting:
    """What a scene shows that is not in the lesson's state."""

    paint: Paint = ()
    paused: bool = False
    steps: int = 0  # of stairs down to the ground
    number: int = 0  # the station's, in a class
    team: tuple[str, ...] = ()
    code: str | None = None  # "" while it is hidden, and None where it has no sign


@dataclass(frozen=True)
class Scene:
    """Layers are cached, so that the writer can tell an unchanged one by its identity.

    Within a lesson the cells stay the same and only their blocks change. A new cell would have to
    wait for its ground to be saved.
    """

    layers: Sequence[Layer]
    power_bar: Sequence[Pos] = ()
    controls: Mapping[str, Pos] = field(default_factory=dict)  # "auto@bowl" is a second "auto"
    spots: Mapping[str, Spot] = field(default_factory=dict)  # where a lever of that name leads
