"""Rows that sum up other rows. They are known by their arithmetic, whatever they are called."""

import re
from collections.abc import Iterable, Iterator
from dataclasses import dataclass
from math import isclose
from typing import NamedTuple

from golem_mod.tables.choices import Verdict

TOTAL = re.compile(r"(?i)(?:grand |sub)?(?:totals?|sum|summe|summa|gesamt|average|mean|median):?")
SLIP = 0.1  # how far out a total may be that was added up by hand
SMALL = 10  # Up to here, numbers often add up by chance: two children have a pet, and one has two.


class Entry(NamedTuple):
    line: int
    x: float | None
    y: float | None
    label: str | None  # None in a table whose rows have no labels


@dataclass
class Sum:
    """Of one column. As in a spreadsheet, it includes rows that have a gap in the other."""

    total: float = 0
    count: int = 0

    def add(self, number: float | None) -> None:
        if number is not None:
            self.total += number
            self.count += 1

    def equals(self, number: float) -> bool:
        return self.count > 1 and isclose(number, self.total)

    def averages(self, number: float) -> bool:
        """To as many decimals as the number has, and at least one."""
        places = next((places for places in range(1, 9) if round(number, places) == number), 9)
        return self.count > 2 and abs(number - self.total / self.count) <= 0.501 / 10**places


def find_totals(entries: list[Entry]) -> Iterator[tuple[int, Verdict]]:
    """The line of each row that is a total, or may be."""
    if len(entries) > 3 and _adds_up(entries[0], *_sums(entries[1:])) and not _even(entries[:3]):
        yield entries[0].line, Verdict.YES
        entries = entries[1:]
    # Only labels can tell a total in the middle of a table from a measurement.
    has_labels = any(entry.label for entry in entries)
    end = max(0, len(entries) - 2)  # where a total and an average would stand
    above = [] if has_labels else entries[:end]
    group, everything = _sums(above), _sums(above)
    for place, entry in enumerate(entries[len(above) :], start=len(above)):
        verdict = Verdict.NO
        adds_up = _adds_up(entry, *group) or _adds_up(entry, *everything)
        if (adds_up or place >= end) and len(above) > 1 and not _even([*above[-2:], entry]):
            is_last = entry is entries[-1] and len(above) > 2
            verdict = _judge(entry, adds_up, is_last, everything)
        if verdict is not Verdict.NO:
            yield entry.line, verdict
        if verdict is Verdict.YES:
            group = Sum(), Sum()
            continue
        above.append(entry)
        for xs, ys in (group, everything):
            xs.add(entry.x)
            ys.add(entry.y)


def _judge(entry: Entry, adds_up: bool, is_last: bool, sums: tuple[Sum, Sum]) -> Verdict:
    if entry.x is None or entry.y is None:
        return Verdict.NO
    columns = list(zip((entry.x, entry.y), sums, strict=True))
    has_labels = entry.label is not None
    if adds_up:
        stands_out = entry.label == "" or (has_labels and min(abs(entry.x), abs(entry.y)) > SMALL)
        return Verdict.YES if is_last or stands_out else Verdict.NO
    if has_labels and all(above.equals(n) or above.averages(n) for n, above in columns):
        # In a class, somebody often has just the average age and shoe size.
        if any(above.equals(n) or not n.is_integer() for n, above in columns):
            return Verdict.YES
        return Verdict.MAYBE
    one_adds_up = any(above.equals(n) and abs(n) > SMALL for n, above in columns)
    both_nearly = all(isclose(n, above.total, rel_tol=SLIP) for n, above in columns)
    signs = one_adds_up + both_nearly + has_labels
    return Verdict.MAYBE if is_last and signs > 1 else Verdict.NO


def _sums(entries: Iterable[Entry]) -> tuple[Sum, Sum]:
    xs, ys = Sum(), Sum()
    for entry in entries:
        xs.add(entry.x)
        ys.add(entry.y)
    return xs, ys


def _adds_up(entry: Entry, xs: Sum, ys: Sum) -> bool:
    return entry.x is not None and entry.y is not None and xs.equals(entry.x) and ys.equals(entry.y)


def _even(three: list[Entry]) -> bool:
    """1, 2 and 3 sweets cost 7, 14 and 21, and that is no total."""
    for a, b, c in ([entry.x for entry in three], [entry.y for entry in three]):
        if a is not None and b is not None and c is not None and a != b and isclose(b - a, c - b):
            return True
    return False
