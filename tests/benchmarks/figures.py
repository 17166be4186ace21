"""What a row reports, and the table that shows it."""

from dataclasses import dataclass
from math import ceil

from rich import box
from rich.console import Console
from rich.table import Column, Table


@dataclass(frozen=True)
class Figure:
    """Less is better, but for a figure with a `least`."""

    work: str
    value: float
    unit: str = ""
    most: float | None = None
    least: float | None = None
    baseline: float | None = None
    note: str = ""

    @property
    def met(self):
        """None for a figure with no target."""
        if self.most is not None:
            return self.value <= self.most
        return None if self.least is None else self.value >= self.least

    def cells(self):
        sign, target = (">=", self.least) if self.most is None else ("<=", self.most)
        return (
            self.work,
            self._amount(self.value),
            "" if target is None else f"{sign} {self._amount(target)}",
            "" if self.baseline is None else self._amount(self.baseline),
            f"{_digits(self.baseline / self.value)}x" if self.baseline and self.value else "",
            {True: "[green]yes", False: "[red]NO", None: ""}[self.met],
            self.note,
        )

    def _amount(self, value):
        return f"{_digits(value)} {self.unit}".strip()


def _digits(value):
    return f"{value:,.0f}" if value >= 100 else f"{value:.3g}"


def percentile(values, share):
    """By nearest rank, so it is a value that was really seen."""
    return sorted(values)[ceil(share * len(values)) - 1] if values else float("inf")


def show(rows):
    numbers = [Column(name, justify="right") for name in ("Figure", "Target", "Baseline", "Ratio")]
    table = Table("Work", *numbers, "Met", "Notes", box=box.SIMPLE_HEAD)
    table.caption = "Ratio is the baseline divided by the figure."
    for figures in rows:
        for figure in figures:
            table.add_row(*figure.cells())
        table.add_section()
    console = Console()
    console.width = console.width if console.is_terminal else 200
    console.print(table)
