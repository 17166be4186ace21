from decimal import Decimal

import pytest

from golem_mod.words.numbers import digits, written


@pytest.mark.parametrize(
    ("value", "text"),
    [
        (4.99647361, "5"),
        (4.4168, "4.42"),
        (-0.001, "0"),
        (100.0, "100"),
        (9999.996, "10,000"),
        (2026, "2026"),
        (123456.7, "123,457"),
        (Decimal("0.00001"), "0.00001"),
        (digits(4.99647361, 5), "4.9965"),
        (1e30, "1.0e+30"),
    ],
)
def test_a_measurement_is_rounded_and_a_decimal_is_written_as_it_is(value, text):
    assert written(value) == text
