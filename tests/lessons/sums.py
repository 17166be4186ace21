"""Checks of a lesson's gradient, and of its sums."""

import contextlib
import io
import re
from decimal import Decimal
from math import tanh

import pytest

from golem_mod.gradient import sigmoid
from golem_mod.words import ENGLISH

NUDGE = 1e-6
SUM = re.compile(r".* = (.+) ([=≈]) (\S+)")
NAMES = {"D": Decimal, "e": Decimal(1).exp(), "tanh": tanh, "sigmoid": lambda x: sigmoid(float(x))}


def check_gradient(model, weights):
    def loss(knob, nudge):
        return model.at(tuple(w + nudge * (k == knob) for k, w in enumerate(weights))).loss

    slopes = [(loss(k, NUDGE) - loss(k, -NUDGE)) / (2 * NUDGE) for k in range(len(weights))]
    assert model.at(weights).gradient == pytest.approx(slopes, abs=1e-7)


def check_by_pencil(lines):
    """Returns the result of the last."""
    assert lines
    for line in map(ENGLISH.say, lines):
        working, sign, result = SUM.fullmatch(line.replace(",", "")).groups()
        working = working.replace("×", "*").replace("÷", "/").replace("^", "**")
        exact = Decimal(eval(re.sub(r"[\d.]+", r"D('\g<0>')", working), dict(NAMES)))
        assert abs(exact - Decimal(result)) <= (0 if sign == "=" else Decimal("0.00005")), line
    return float(result)


def printed(source):
    """The weights that a take-home program ends with."""
    with contextlib.redirect_stdout(io.StringIO()) as output:
        exec(source, {})
    return [float(word) for word in output.getvalue().splitlines()[-1].split()[1:]]
