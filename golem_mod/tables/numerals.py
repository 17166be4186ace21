"""Numbers as people write them: 1,234.5 and 1.234,5 and 150 cm and (£3)."""

import re
from statistics import median
from typing import NamedTuple

from golem_mod.errors import GolemError
from golem_mod.tables.sheet import Cell, Row, shown

LARGEST = 1e50  # Squares and slopes of such numbers are still far from overflow.

MONEY = r"[A-Z]{0,2}[$£¥¢₠-₿]|kr\.?|Rs\.?|CHF|USD|EUR|GBP|SEK"
UNITS = (
    rf"{MONEY}|%|°[CF]?|(?i:(?:[kcdmμ]?[mgl]|ft|in|mi|lbs?|oz|m?s|secs?|mins?|h|hrs?|yrs?|mph|"
    r"k?hz|k?wh?|[kmg]b|ppm|k|kcal)[23²³]?(?:/[a-z]+[23²³]?)?)|[NVJ]"
)
NUMERAL = re.compile(
    rf"'?(?P<sign>[-+]?) ?(?P<money>{MONEY})? ?(?P<open>\(?)(?P<late_sign>-?)"
    r"(?P<digits>[.,]?\d(?:[\d.,]|[ '_](?=\d{3}))*)(?P<power>[eE][-+]?\d+)?"
    rf"(?P<close>[-)]?)(?: ?(?P<unit>{UNITS})| (?P<word>[a-zåäöüłč]+)\.?)?"
)
# For each decimal mark, the digits that it can explain. Indian groups are pairs, then a three.
SPELLINGS = {
    mark: re.compile(
        rf"(?:\d*|[1-9]\d{{0,2}}(?:[{group} '_]\d{{3}})+|[1-9]\d?(?:{group}\d\d)+{group}\d{{3}})"
        rf"(?:[{mark}]\d*)?"
    )
    for mark, group in ((".", ","), (",", r"\."))
}
MISSING = re.compile(r"(?i)\W*|n\W?a\W?|nan|null|none|nil|missing|#[a-z/0]+[!?]?")
# Not Unicode's own normal form, which would turn 10² into 102.
LOOKALIKES = str.maketrans(
    "−–\uff0d\uff0e\uff0c\u2019\xa0\u2009\u202f", "---.,'   ", "\u200b\ufeff"
)
UNGROUPED = {".": str.maketrans("", "", ", '_"), ",": str.maketrans(",", ".", ". '_")}


class Numeral(NamedTuple):
    readings: dict[str, float]  # by decimal mark
    digits: str = ""
    unit: str = ""

    @property
    def doubtful(self) -> bool:
        return len(set(self.readings.values())) > 1


def numeral(cell: Cell) -> Numeral | None:
    if isinstance(cell, float):
        return Numeral(dict.fromkeys(SPELLINGS, cell))
    if len(cell) > 400:
        return None
    text = cell.translate(LOOKALIKES)
    if text.startswith("(") and text.endswith(")"):  # an accountant's minus
        text = "-" + text[1:-1]
    match = NUMERAL.fullmatch(text)
    if not match or bool(match["open"]) != (match["close"] == ")"):
        return None
    sign = "-" if match["sign"] == "-" or match["late_sign"] or match["close"] else ""
    digits, power = match["digits"], match["power"] or ""
    readings = {
        mark: float(sign + digits.translate(UNGROUPED[mark]) + power)
        for mark, spelling in SPELLINGS.items()
        if spelling.fullmatch(digits)
    }
    if power and len(readings) > 1:  # Nobody groups thousands in 1.234E+05.
        mark = "," if "," in digits else "."
        readings = {mark: readings[mark]} if mark in digits else readings
    unit = (match["money"] or "") + (match["unit"] or match["word"] or "")
    singular = unit.lower().removesuffix("s") if len(unit) > 2 else unit.lower()
    return Numeral(readings, digits, singular) if readings else None


def is_word(cell: Cell) -> bool:
    return isinstance(cell, str) and not MISSING.fullmatch(cell) and not numeral(cell)


def proven_marks(numerals: list[Numeral | None]) -> set[str]:
    """The decimal marks that some numeral cannot be read without."""
    return {mark for n in numerals if n and len(n.readings) == 1 for mark in n.readings}


def read_column(
    rows: list[Row], column: int, name: str, table_marks: set[str], separator: str
) -> list[float | None]:
    """A value for each row, or None where there is none. A doubtful one is refused."""

    def refuse(row: Row, problem: str) -> GolemError:
        return GolemError(f'Row {row.line} has "{shown(row.at(column))}" under {name}, {problem}')

    numerals = [numeral(row.at(column)) for row in rows]
    found = [n for n in numerals if n]
    marks = proven_marks(numerals) or table_marks or _customary_marks(found, separator)
    values: list[float | None] = []
    by_unit: dict[str, list[tuple[float, Row]]] = {}
    for row, number in zip(rows, numerals, strict=True):
        if not number:
            cell = row.at(column)
            if len(row.cells) > 1 and re.search(r"\d", str(cell)) and is_word(cell):
                raise refuse(row, "which is not a number. Correct that cell, or empty it.")
            values.append(None)
            continue
        if number.doubtful and len(marks) != 1:
            small, large = sorted(number.readings.values(), key=abs)
            raise refuse(
                row,
                f"which could mean {small:g} or {large:g}. "
                "Save the table as .xlsx, or write the whole column "
                f"like {small:.4f} or like {large:g}.",
            )
        value = number.readings[min(marks if number.doubtful else number.readings)]
        if not abs(value) <= LARGEST:
            raise refuse(row, f"which is too big. Keep the numbers within {LARGEST:g}.")
        by_unit.setdefault(number.unit, []).append((value, row))
        values.append(value)
    if odd := _in_another_unit(by_unit):
        raise refuse(odd, "unlike other rows. Write the whole column in one unit.")
    return values


def _customary_marks(numerals: list[Numeral], separator: str) -> set[str]:
    """What 1,250 or 1.250 means when no other number in the table settles it."""
    doubtful = [n for n in numerals if n.doubtful]
    written = {mark for n in doubtful for mark in SPELLINGS if mark in n.digits}
    beside_hundreds = any(len(n.digits) == 3 for n in numerals)
    if separator != ",":
        custom = {"," if separator == ";" else "."}
        return custom if written == custom and not beside_hundreds else set()
    # Some spreadsheets quote decimal commas, but those drop a last zero, and prices have cents.
    thousands = beside_hundreds or any(
        n.digits.endswith("0") or re.fullmatch(MONEY, n.unit, re.I) for n in doubtful
    )
    return {"."} if written == {"."} or (written == {","} and thousands) else set()


def _in_another_unit(by_unit: dict[str, list[tuple[float, Row]]]) -> Row | None:
    """150 cm may stand beside 148, but not beside 1.48 or 1.48 m. Nor may 2 million beside 3."""
    if len(by_unit) < 2:
        return None
    sizes = [median(abs(value) for value, _ in group) for group in by_unit.values()]
    unit = max(by_unit)
    is_measure = unit not in ("%", "k") and re.fullmatch(UNITS, unit, re.I)
    if by_unit.keys() == {"", unit} and is_measure and max(sizes) <= 10 * min(sizes):
        return None
    return min(by_unit.values(), key=len)[0][1]
