"""Sums that come out right on paper: each is worked from the rounded numbers that are printed."""

from decimal import Decimal

from golem_mod.message import Msg

PLACES = 4


def rounded(value: float | Decimal) -> Decimal:
    """To a few decimals, or for a tiny number to two significant digits."""
    is_tiny = 0 < abs(float(value)) < 10**-PLACES
    return Decimal(f"{value:.2g}" if is_tiny else f"{value:.{PLACES}f}")


def result(exact: Decimal) -> Msg:
    """The end of a sum: = and the number, or ≈ if it had to be rounded."""
    shown = rounded(exact)
    return Msg("course.equals" if shown == exact else "course.about", value=shown)


def term(value: Decimal) -> Decimal | Msg:
    """A negative number is in brackets when it follows a sign."""
    return Msg("course.bracketed", value=value) if value < 0 else value
