"""A busy class is shown fewer moves and pictures, and still gets the same results."""

import json
from statistics import mean

import pytest

from golem_mod import rate
from golem_mod.classroom import moves, playing
from golem_mod.classroom.school import School
from golem_mod.cli.running import saved_data
from golem_mod.rate import Pace
from golem_mod.web.game import Game
from tests.harness import play

TICK = 0.05


class Clock:
    now = 0.0

    def monotonic(self):
        return self.now


async def jump_together(monkeypatch, stations, load):
    """For the last station: the moments shown, the seconds that they took, and its last play."""
    clock = Clock()
    monkeypatch.setattr(rate, "time", clock)
    monkeypatch.setattr(playing, "perf_counter", clock.monotonic)
    monkeypatch.setattr(moves, "monotonic", clock.monotonic)
    monkeypatch.setattr(moves, "process_time", lambda: clock.now * load)
    async with saved_data() as store:
        school = School(store, 32, lan=False, in_lab=True)
        game, shown = playing.Playing(school), []
        clock.now = 10
        for station in school.stations[:stations]:
            game.act(station, "jump")
        team = school.stations[stations - 1].team
        while team.play.moving:
            clock.now += TICK
            game.beat(lambda station: True)
            shown.append(team.play.job.at)
        return set(shown), len(shown) * TICK, team.play


async def test_under_load_a_job_skips_moments_but_no_sound_and_takes_little_longer(monkeypatch):
    every, seconds, alone = await jump_together(monkeypatch, stations=1, load=1)
    some, slower, together = await jump_together(monkeypatch, stations=32, load=1)
    moments = alone.job.moments
    assert every >= set(range(1, len(moments)))
    assert len(some) < len(every) / 2 and slower < 2 * seconds
    assert some >= {at for at, moment in enumerate(moments) if at and moment.sound}
    assert (together.state, together.deeds) == (alone.state, alone.deeds)


@pytest.mark.parametrize(("stations", "load"), [(32, 0.05), (6, 1)])
async def test_every_moment_shows_with_time_to_spare_or_few_stations(monkeypatch, stations, load):
    shown, _, last = await jump_together(monkeypatch, stations, load)
    assert shown >= set(range(1, len(last.job.moments)))


def test_moves_do_not_come_in_a_bunch_when_the_load_turns_light(monkeypatch):
    """Here the load is what the moves themselves cost, and every station always has one due."""
    clock, counts, cost = Clock(), [], 0.001
    monkeypatch.setattr(rate, "time", clock)
    monkeypatch.setattr(moves, "monotonic", clock.monotonic)
    monkeypatch.setattr(moves, "process_time", lambda: cost * sum(counts))
    limit = moves.Moves(32)
    while clock.now < 10:
        clock.now += TICK
        limit.measure()
        counts.append(sum(limit.allow() for _ in range(32)))
    settled = counts[len(counts) // 2 :]
    assert min(settled) >= 3 and max(settled) <= 6
    assert 0.9 * moves.LIGHT_LOAD < cost * mean(settled) / TICK < moves.LIGHT_LOAD


async def test_a_picture_that_has_to_wait_holds_up_nothing_and_ends_true(monkeypatch):
    monkeypatch.setattr(Game, "new_pace", lambda game, seconds: Pace(per_second=1, burst=0))
    async with play() as game, game.http.ws_connect(f"{game.url}/live") as socket:
        await socket.receive()
        await game.post("/act", action="weight+")
        first = json.loads((await socket.receive()).data)
        assert "answer" in first and "story" not in first
        await game.post("/act", action="weight+")
        while "story" not in (parts := json.loads((await socket.receive()).data)):
            pass
        assert parts["story"] in (await game.get("/"))[1]
