"""Training Golem: a block golem that shows a child how a machine learns."""

from typing import TYPE_CHECKING

if TYPE_CHECKING:
    from golem_mod.pupil import Golem as Golem


def __getattr__(name: str) -> object:
    """`from golem_mod import Golem`, without every command paying for its imports."""
    if name == "Golem":
        from golem_mod.pupil import Golem

        return Golem
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")
