"""How numbers are written.

A float is a measurement, and is rounded as the story wants it. A Decimal is written exactly as it
is, which is what a rate or a sum to check by pencil needs.
"""

from decimal import Decimal
from functools import lru_cache

GROUPED_FROM = 10_000  # so that a year has no separator
HUGE = 10**12


def digits(value: float, most: int = 7) -> Decimal:
    """The value with at most so many significant digits."""
    return Decimal(f"{value:.{most}g}")


@lru_cache(maxsize=4096, typed=True)
def written(value: int | float | Decimal) -> str:
    """With a decimal point, and commas between thousands."""
    if not -HUGE < value < HUGE:
        return f"{value:.1e}"
    if isinstance(value, float):
        return _measurement(value)
    exact = Decimal(value).normalize() + 0  # adding 0 turns -0 into 0
    if 0 < abs(exact) < Decimal("1e-9"):
        return f"{exact:e}"
    return f"{exact:,f}" if abs(exact) >= GROUPED_FROM else f"{exact:f}"


def _measurement(value: float) -> str:
    rounded = round(value, 2) + 0
    if abs(rounded) >= GROUPED_FROM:
        return f"{value:,.0f}"
    return f"{rounded:.2f}".rstrip("0").removesuffix(".")
