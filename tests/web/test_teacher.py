import asyncio
import csv
import re
from ipaddress import IPv4Address

import pytest

from golem_mod import home, network
from golem_mod.classroom import playing
from golem_mod.saving.archive import FILE
from golem_mod.web.report import COLUMNS
from tests.children import Obedient
from tests.craftlab.client import Visitor, until
from tests.harness import golem, play

ORDERS = "pause", "new-class", "data"  # all but the last share one route


def pressing(device):
    return lambda station, name: device.press(name)


@pytest.mark.parametrize("key", ["", "?key=", "?key=wrong", "?key=%C3%A9"])
async def test_every_teacher_action_and_page_is_refused_without_the_key(game, join, key):
    ada = await (await join("Ada")).open()
    before = ada.text
    for order in ORDERS:
        assert (await ada.post(f"/teacher/{order}{key}", value="on", pupil=1))[0] == 403, order
    for page in ("", "/live", "/1/progress.csv", "/1/notebooks", "/1/cards", "/1/certificates"):
        assert (await ada.open(f"/teacher{page}{key}")).status == 403
    assert (await ada.open()).text == before


async def test_the_key_is_on_no_page_and_only_its_owner_can_read_it(game, join, capsys):
    ada, key = await join("Ada"), home.teacher_key()
    for path in ("/", "/join", "/api/status", "/projector", "/projector?station=1", "/notebook"):
        assert key not in (await ada.open(path)).page
    assert key not in await game.teacher_sees() and key not in capsys.readouterr().out
    assert (home.folder() / "teacher.key").stat().st_mode & 0o077 == 0
    assert f"/teacher?key={key}" in (await golem("teacher"))[1]


async def test_a_lock_stops_auto_train_and_leaves_step(game, join):
    ada = await join("Ada")
    await ada.press("auto")
    assert (await game.station())["running"]
    await game.teach("lock", value="on")
    assert not (await game.station())["running"]
    await ada.press("weight+")
    await ada.press("auto")
    assert "has locked AUTO TRAIN" in (await ada.open()).text
    assert not (await game.station())["running"]
    await ada.press("step")
    assert (await game.station())["step"] == 1
    await ada.press("auto")
    await game.teach("lock", value="off")
    assert "has locked" not in (await ada.open()).text


async def test_stuck_counts_only_time_at_play_and_a_pause_does_not_clear_it(
    game, join, monkeypatch
):
    monkeypatch.setattr(playing, "STUCK_AFTER", 0.5)
    await game.teach("pause", value="on")
    ada = await join("Ada")
    visitor = await Visitor.open(ada.http, game.url)
    await until(lambda: len(visitor.heard("poses")) or visitor.teleports)
    await asyncio.sleep(2 * playing.STUCK_AFTER)
    assert "Stuck?" not in await game.teacher_sees()
    await game.teach("pause", value="off")
    while "Stuck?" not in await game.teacher_sees():
        await asyncio.sleep(0.05)
    await game.teach("pause", value="on")
    assert (await game.teacher_sees()).count("Stuck?") == 1
    await visitor.close()


async def test_a_moved_pupil_follows_and_the_old_teams_code_changes(game, join, device):
    ada, ben = await join("Ada"), await join("Ben")
    cy = await join("Cy", ada.code)
    visitor = await Visitor.open(cy.http, game.url)
    await until(lambda: visitor.teleports)
    await game.teach("move", pupil=(await device(game).open("/join")).names["Cy"], value=ben.team)
    origin = (await game.station(2, players=["Cy"]))["origin"]
    await until(lambda: abs(visitor.pos[0] - origin[0]) + abs(visitor.pos[2] - origin[2]) < 6)
    assert (await ada.open()).code != cy.code
    await visitor.close()


async def test_a_pupil_who_changes_team_keeps_the_stars_they_won_and_no_others(game, join, quick):
    ada, ben = await join("Ada"), await join("Ben")
    await game.follow(Obedient(), pressing(ada), stars=2)
    await join("Cy", ada.code)
    ids = (await ben.open("/join")).names
    for name, team in (("Ben", ada.team), ("Ben", "new"), ("Cy", "new"), ("Ada", "new")):
        await game.teach("move", pupil=ids[name], value=team)
    await game.teach("lesson", value="two-knobs")
    await game.teach("new-class", value="So that the first is read from the disk")
    rows = csv.DictReader((await game.teacher_sees("/1/progress.csv")).splitlines())
    starred = [(row["pupil"], row["own_stars"]) for row in rows if row["own_stars"] != "0"]
    assert sorted(starred) == [("", "2"), ("Ada", "2")]
    certificates = (await game.teacher_sees("/1/certificates")).split("<article")[1:]
    assert [sheet.count("★") for sheet in certificates] == [2, 0, 0]


async def test_the_teacher_is_told_where_pupils_join_and_what_they_are_asked_for(game):
    assert "start the game again with --lan" in await game.teacher_sees()
    await game.post(
        f"/teacher/collect?key={game.key}", game.http, value="two-knobs", label=["hand", "arm"]
    )
    assert "is now asked for these: hand, arm" in await game.teacher_sees("?tab=data")


async def test_a_class_is_kept_and_can_be_renamed_until_it_is_deleted(game, join):
    device = await join("Zebedee")
    await device.press("step")
    await device.write("xylophone")
    await game.teach("new-class", value="Year 5")
    assert (await game.station())["step"] == 0
    await join("Yasmin")
    assert "already a class" in (await game.teach("rename-class", id=1, value="year 5"))[1]
    await game.teach("rename-class", id=1, value="Year 4")
    await game.teach("open-class", id=1)
    assert "Year 4" in (await device.open("/join")).text
    assert "Station 1 Zebedee" in (await device.open()).text and (await game.station())["step"] == 1
    assert "is open" in (await game.teach("delete-class", id=1))[1]
    await game.teach("open-class", id=2)
    await game.teach("delete-class", id=1)
    assert "Yasmin" in await game.teacher_sees("/2/progress.csv")
    on_disk = b"".join(file.read_bytes() for file in home.folder().glob(f"{FILE}*"))
    assert b"Yasmin" in on_disk and b"Zebedee" not in on_disk and b"xylophone" not in on_disk


async def test_a_reset_keeps_the_notes_and_drops_the_runs_for_good(game, join, quick):
    ada = await join("Ada")
    await game.follow(Obedient(), pressing(ada), stars=1)
    await ada.write("xylophone")
    await game.teach("reset", value=1)
    await game.teach("new-class", value="Other")
    page = await game.teacher_sees("/1/notebooks")
    assert "xylophone" in page and "Run 1" not in page


async def test_the_report_has_a_row_for_each_pupil_and_text_stays_text(game, join, quick, tmp_path):
    await game.teach("new-class", value="=SUM(1);@x <i>")
    bond = await join("007")
    await join("Q", bond.code)
    await join("Zoë")
    await game.follow(Obedient(), pressing(bond))
    await bond.write(" =1+1", name="conclusion")
    await bond.press("reset")
    async with game.http.get(f"{game.url}/teacher/2/progress.csv?key={game.key}") as reply:
        served = await reply.text()
        assert reply.content_disposition.filename == "progress-2-SUM-1-x-i.csv"
    for folder in ("golem-report", "golem-report-2"):  # the second never overwrites the first
        await golem("report", cwd=tmp_path)
        assert (tmp_path / folder / "progress.csv").read_bytes().decode() == served
    rows = list(csv.DictReader(served.lstrip("\ufeff").splitlines()))
    assert {row["class"] for row in rows} == {"'=SUM(1);'@x <i>"}
    assert [[row[key] for key in ("pupil", "stars", "shared_with", "step")] for row in rows] == [
        ["'007", "3", "Q", "14"],
        ["Q", "3", "'007", "14"],
        ["Zoë", "0", "", ""],
    ]
    assert (rows[0]["explanation"], rows[0]["questions"]) == ("' =1+1", "3")
    page = next((tmp_path / folder).glob("notebooks-2*.html")).read_text("utf-8")
    assert "&lt;i&gt;</bdi> · <bdi>007" in page and "<link" not in page
    assert re.findall("<code>(.*?)</code>", await game.teacher_sees("?tab=classes")) == list(
        COLUMNS
    )


async def test_a_question_for_everyone_is_tallied_without_names(game, join):
    pupils = [await join(name) for name in ("Ada", "Ben")]
    pupils.append(await join("Cy", pupils[0].code))
    await game.teach("ask", value="first-gradient.moved-chest")
    assert (await game.station())["asked"] == ["choice-1", "choice-2", "choice-3"]
    for pupil, choice in zip((*pupils, pupils[0]), (1, 2, 2, 3), strict=True):
        await pupil.press(f"choice-{choice}")
    await pupils[0].press("step")
    assert not re.search("<meter|choice right", (await game.get("/projector"))[1])
    await game.teach("tally")
    poll = (await game.get("/projector"))[1].split('id="poll"')[1].split("</section>")[0]
    assert re.findall(r'<meter max="3" value="(\d)"', poll) == ["0", "2", "1"] and "Ada" not in poll
    assert ["✔" in row for row in re.findall(r'"choice right">(.*?)</p>', poll, re.S)] == [True]
    await game.teach("end-question")
    assert (await game.station(step=0))["asked"] == ["jump"]


async def test_pupils_are_given_an_address_only_once_there_is_a_network(monkeypatch, capsys):
    addresses = []
    monkeypatch.setattr(network, "own_addresses", lambda: addresses)
    async with play(stations=2, lan=True) as game:
        await game.teach("add", value="Ada")
        await until(lambda: "on no network" in capsys.readouterr().out)
        assert "on no network" in await game.teacher_sees()
        assert "localhost" not in await game.teacher_sees() + await game.teacher_sees("/1/cards")
        assert "on no network" in await welcome(game) and "<svg" not in await welcome(game)
        addresses.append(network.OwnAddress(IPv4Address("192.0.2.7"), "eth0", network.Kind.LOCAL))
        assert "Pupils join at http://192.0.2.7:" in await game.teacher_sees()
        assert "http://192.0.2.7:" in await game.teacher_sees("/1/cards")
        assert "http://192.0.2.7:" in await welcome(game) and "<svg" in await welcome(game)


async def welcome(game):
    return (await game.get("/projector"))[1].split('id="welcome"')[1].split("</aside>")[0]


async def test_the_projector_of_a_game_for_this_computer_says_so_in_place_of_a_qr_code(game):
    shown = await welcome(game)
    assert "again with --lan" in shown and "<svg" not in shown and 'href="/projector"' in shown


async def test_cards_that_are_printed_at_home_do_not_send_pupils_to_localhost(game):
    await game.teach("add", value="Ada")
    cards = await game.teacher_sees("/1/cards")
    assert "Ada" in cards and "localhost" not in cards


async def test_a_pause_from_last_week_is_told_to_the_teacher():
    async with play(stations=2) as game:
        assert "is paused" not in await game.teacher_sees()
        await game.teach("pause", value="on")
    async with play(stations=2) as game:
        assert "The class is paused" in await game.teacher_sees()


async def test_a_second_report_in_the_present_folder_is_not_hidden(tmp_path, monkeypatch):
    async with play() as game:
        await game.post("/act", action="step")
    monkeypatch.chdir(tmp_path)
    for _ in range(2):
        await golem("report", "--out", ".")
    assert (tmp_path / "progress.csv").exists() and (tmp_path / "report-2/progress.csv").exists()
