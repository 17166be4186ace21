import doctest
from math import exp, isfinite

import pytest
from hypothesis import given
from hypothesis import strategies as st

from golem_mod import gradient

numbers = st.floats(-5, 5)


@st.composite
def models(draw, targets):
    vectors = st.lists(numbers, min_size=(size := draw(st.integers(1, 26))), max_size=size)
    return draw(vectors), draw(st.lists(st.tuples(vectors, targets), min_size=1, max_size=6))


def slopes(loss, weights, examples, nudge=1e-5):
    def moved(index, by):
        return loss([w + by * (n == index) for n, w in enumerate(weights)], examples)

    return [(moved(n, nudge) - moved(n, -nudge)) / (2 * nudge) for n in range(len(weights))]


@given(models(numbers))
def test_the_gradient_is_the_slope_of_the_loss(model):
    assert gradient.gradient(*model) == pytest.approx(slopes(gradient.loss, *model), abs=1e-4)


@given(models(st.sampled_from([0, 1])))
def test_the_neurons_gradient_is_the_slope_of_its_surprise(model):
    expected = slopes(gradient.surprise, *model)
    assert gradient.surprise_gradient(*model) == pytest.approx(expected, abs=1e-5)


@given(st.floats(-30, 30))
def test_chance_is_the_sigmoid(score):
    assert gradient.chance([score], [1]) == pytest.approx(1 / (1 + exp(-score)))


@pytest.mark.parametrize("score", [-1e9, 1e9])
def test_a_huge_score_does_not_overflow(score):
    assert isfinite(gradient.surprise([score], [([1], 0), ([1], 1)]))
    assert gradient.chance([score], [1]) == (score > 0)


def test_the_worked_example_is_right():
    failed, tried = doctest.testmod(gradient)
    assert tried and not failed
