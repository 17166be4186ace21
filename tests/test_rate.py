from math import inf
from types import SimpleNamespace

import pytest

from golem_mod import rate
from golem_mod.rate import Pace, Rate


@pytest.fixture
def clock(monkeypatch):
    clock = SimpleNamespace(now=0, monotonic=lambda: clock.now)
    monkeypatch.setattr(rate, "time", clock)
    return clock


def test_a_rate_allows_a_burst_and_then_refills(clock):
    limit = Rate(per_second=1, burst=2)
    assert [limit.allow() for _ in range(3)] == [True, True, False]
    clock.now = 100
    assert [limit.allow() for _ in range(3)] == [True, True, False]


def test_asking_spends_nothing(clock):
    limit = Rate(per_second=1, burst=1)
    assert [limit.would_allow() for _ in range(3)] == [True] * 3
    assert limit.seconds_to_wait() == 0
    assert limit.allow()
    assert not limit.would_allow()


def test_the_wait_ends_when_it_was_said_to(clock):
    limit = Rate(per_second=0.25, burst=2)
    limit.allow(cost=2)
    clock.now = 1
    assert [limit.seconds_to_wait(cost) for cost in (1, 2, 3)] == [3, 7, inf]
    clock.now = 3.5
    assert not limit.allow()
    clock.now = 4
    assert limit.allow()


def test_a_pace_gives_a_burst_at_once_and_then_places_in_order(clock):
    pace = Pace(per_second=2, burst=2)
    assert [pace.book() for _ in range(4)] == [-0.5, 0, 0.5, 1]
    clock.now = 100
    assert [pace.book() for _ in range(3)] == [99.5, 100, 100.5]
