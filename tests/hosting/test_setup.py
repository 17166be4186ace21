"""`golem server setup` against a local web server that holds made-up jars."""

import hashlib
import stat
import subprocess
import sys
import threading
import zipfile
from http.server import BaseHTTPRequestHandler, HTTPServer
from pathlib import Path

import msgspec
import pytest
import typer
from typer.testing import CliRunner

from golem_mod.cli.server_setup import setup
from golem_mod.errors import GolemError
from golem_mod.hosting import downloads
from golem_mod.hosting.settings import read_settings
from tests.hosting.fake import FakeJava, edit, via_version

PINS = downloads.pins()
JARS = {pin.path: pin.title.encode() * 10_000 for pin in PINS}
VIA = "plugins/ViaVersion.jar"
JARS[VIA] = via_version(next(pin.via_version for pin in PINS if pin.path == VIA))
EARLIER_PIN = via_version("5.12.0")
MOJANG = "cache/mojang_1.12.2.jar"


class Mirror(BaseHTTPRequestHandler):
    def do_GET(self):
        path = self.path.removeprefix("/")
        self.server.asked.append(path)
        self.server.agent = self.headers["User-Agent"]
        fault = self.server.faults.get(path)
        body = b"<h1>Blocked</h1>" if fault == "bad hash" else JARS[path]
        self.send_response(404 if fault == "404" else 200)
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body[:1000] if fault in ("cut off", "404") else body)

    def log_message(self, *_):
        pass


@pytest.fixture(autouse=True)
def mirror(monkeypatch):
    with HTTPServer(("127.0.0.1", 0), Mirror) as server:
        server.asked, server.faults = [], {}
        local = [
            msgspec.structs.replace(
                pin,
                url=f"http://127.0.0.1:{server.server_port}/{pin.path}",
                sha256=hashlib.sha256(JARS[pin.path]).hexdigest(),
                as_good=(hashlib.sha256(EARLIER_PIN).hexdigest(),) if pin.as_good else (),
            )
            for pin in PINS
        ]
        monkeypatch.setattr(downloads, "pins", lambda: local)
        monkeypatch.setenv("no_proxy", "127.0.0.1")
        threading.Thread(target=server.serve_forever, args=[0.01]).start()
        yield server
        server.shutdown()


@pytest.fixture(autouse=True)
def java(tmp_path, monkeypatch):
    return FakeJava(tmp_path, monkeypatch)


@pytest.fixture
def folder(golem_home):
    return golem_home / "server"


def run(*arguments, typed=""):
    app = typer.Typer()
    app.command()(setup)
    result = CliRunner().invoke(app, list(map(str, arguments)), typed, catch_exceptions=False)
    assert result.exit_code == 0, result.output
    return result.output


def contents(folder):
    files = filter(Path.is_file, folder.rglob("*"))
    return {file.relative_to(folder).as_posix(): file.read_bytes() for file in files}


def test_a_new_server_is_complete_and_has_safe_defaults(folder, mirror):
    output = run("--accept-eula")
    assert "golem server start" in output and "100%" in output
    assert JARS.items() <= contents(folder).items()
    assert read_settings(folder, lan=True)[:3] == ("paper.jar", 25565, 4711)
    safe = {"server-ip=127.0.0.1", "online-mode=true", "enable-rcon=false", "gamemode=2"}
    assert safe <= set((folder / "server.properties").read_text().splitlines())
    assert list(folder.parent.iterdir()) == [folder]
    assert mirror.agent.startswith("training-golem/")


@pytest.mark.skipif(sys.platform == "win32", reason="Windows has no such modes")
def test_a_new_data_folder_is_closed_to_other_users(golem_home):
    run("--accept-eula")
    assert stat.S_IMODE(golem_home.stat().st_mode) == 0o700


@pytest.mark.parametrize("typed", ["n\n", "\n", ""])
def test_nothing_is_fetched_until_the_eula_is_accepted(golem_home, mirror, typed):
    with pytest.raises(GolemError, match="EULA"):
        run(typed=typed)
    assert not mirror.asked and not golem_home.exists()


def test_the_eula_is_asked_for_once():
    assert "https://aka.ms/MinecraftEULA" in run(typed="y\n")
    assert "EULA" not in run()


def test_java_is_checked_before_any_download(java, mirror, monkeypatch):
    java.path.unlink()
    monkeypatch.setenv("PATH", "")
    with pytest.raises(GolemError, match="Install Java 17"):
        run("--accept-eula")
    assert not mirror.asked


@pytest.mark.parametrize(
    ("fault", "cause"), [("404", "refused .404"), ("cut off", "cut off"), ("bad hash", "damaged")]
)
def test_a_failed_download_installs_nothing_and_a_retry_resumes(folder, mirror, fault, cause):
    mirror.faults[MOJANG] = fault
    with pytest.raises(GolemError, match=f"Minecraft server 1.12.2.*{cause}"):
        run("--accept-eula")
    assert not folder.exists()
    assert set(contents(folder.parent).values()) < set(JARS.values())
    mirror.faults.clear()
    mirror.asked.clear()
    run("--accept-eula")
    assert mirror.asked == [MOJANG]
    assert JARS.items() <= contents(folder).items()


def test_running_again_mends_jars_and_keeps_the_world_and_edits(folder, mirror):
    run("--accept-eula", "--offline")
    edit(folder / "server.properties", "pvp=false", "pvp=true")
    edit(folder / "plugins/RaspberryJuice/config.yml", "4711", "4712")
    (folder / "world").mkdir()
    (folder / "world/level.dat").write_bytes(b"a term's work")
    before = contents(folder)
    (folder / "paper.jar").write_bytes(b"damaged")
    mirror.asked.clear()
    assert "offline mode" in run()
    assert contents(folder) == before
    assert mirror.asked == ["paper.jar"]


def via_versions(folder):
    return {file.name: file.read_bytes() for file in folder.glob("plugins/[Vv]*.jar")}


def put_in_place_of_ours(folder, jars):
    (folder / VIA).unlink()
    for name, content in jars.items():
        (folder / "plugins" / name).write_bytes(content)


@pytest.mark.parametrize(
    "jars",
    [
        {"ViaVersion.jar": via_version("5.13.0")},
        {"ViaVersion-5.100.0.jar": via_version("5.100.0")},
        {"via (1).jar": via_version("6.0.0-SNAPSHOT+12")},
        {"ViaVersion.jar": via_version("5.13.0"), "ViaVersion-6.jar": via_version("6.0.0")},
        {"ViaVersion.jar": EARLIER_PIN},
    ],
    ids=list,
)
def test_an_upgraded_viaversion_is_neither_overwritten_nor_doubled(folder, mirror, jars):
    run("--accept-eula")
    put_in_place_of_ours(folder, jars)
    mirror.asked.clear()
    run()
    assert via_versions(folder) == jars
    assert not mirror.asked


def test_our_viaversion_makes_way_for_an_upgrade_that_was_put_beside_it(folder):
    run("--accept-eula")
    upgrade = via_version("5.13.0")
    (folder / "plugins/ViaVersion-5.13.0.jar").write_bytes(upgrade)
    run()
    assert via_versions(folder) == {"ViaVersion-5.13.0.jar": upgrade}


@pytest.mark.parametrize(
    "jars",
    [
        {"ViaVersion-5.9.1.jar": via_version("5.9.1")},
        {"ViaVersion.jar": via_version("5.13.0")[:-100]},
        {"ViaVersion.jar": via_version("5.13.0").replace(b"code", b"rust", 1)},
    ],
    ids=["older", "cut off", "damaged"],
)
def test_an_older_or_damaged_viaversion_is_replaced(folder, jars):
    run("--accept-eula")
    backwards = {"ViaBackwards.jar": via_version("5.13.0", name="ViaBackwards")}
    put_in_place_of_ours(folder, jars | backwards)
    run()
    assert via_versions(folder) == {"ViaVersion.jar": JARS[VIA], **backwards}


def test_a_stick_with_the_earlier_pin_still_sets_a_server_up(folder, tmp_path):
    stick = tmp_path / "stick"
    stick.mkdir()
    for number, content in enumerate((JARS | {VIA: EARLIER_PIN}).values()):
        (stick / f"{number}.jar").write_bytes(content)
    run("--accept-eula", "--from", stick)
    assert via_versions(folder) == {"ViaVersion.jar": EARLIER_PIN}


def test_the_teachers_choice_of_mode_changes_one_line(folder):
    run("--accept-eula")
    properties = folder / "server.properties"
    properties.write_bytes(b"motd=Sk\xf6n\r\nonline-mode = true\r\npvp=true\r\n")
    run("--offline")
    assert properties.read_bytes() == b"motd=Sk\xf6n\r\nonline-mode=false\r\npvp=true\r\n"
    properties.write_bytes(b"pvp=true")
    run("--online")
    assert properties.read_bytes() == b"online-mode=true\npvp=true"


def test_files_from_a_stick_are_known_by_their_content(folder, mirror, tmp_path):
    stick = tmp_path / "stick" / "Downloads"
    stick.mkdir(parents=True)
    for number, content in enumerate(JARS.values()):
        (stick / f"server ({number}).jar").write_bytes(content)
    (stick / "server (3).jar").write_bytes(JARS[MOJANG][:-1])
    with pytest.raises(GolemError, match="no intact copy of Minecraft server"):
        run("--accept-eula", "--from", stick.parent)
    assert not folder.exists()
    (stick / "again.jar").write_bytes(JARS[MOJANG])
    run("--accept-eula", "--from", stick.parent)
    assert JARS.items() <= contents(folder).items()
    assert not mirror.asked


def test_an_own_jar_replaces_paper_and_mojangs_file_for_good(folder, mirror, tmp_path):
    jar = tmp_path / "spigot.jar"
    jar.write_text("not a jar")
    with pytest.raises(GolemError, match="not a jar file"):
        run("--accept-eula", "--jar", jar)
    with zipfile.ZipFile(jar, "w") as archive:
        archive.writestr("META-INF/MANIFEST.MF", "Main-Class: Main\n")
    run("--accept-eula", "--jar", jar)
    run()
    assert (folder / read_settings(folder, lan=False).jar).read_bytes() == jar.read_bytes()
    assert mirror.asked == ["plugins/RaspberryJuice.jar", "plugins/ViaVersion.jar"]


@pytest.mark.parametrize(("name", "cause"), [("C++", "GOLEM_HOME"), ("a-file", "yours to write")])
def test_an_unusable_home_is_explained(tmp_path, monkeypatch, name, cause):
    (tmp_path / "a-file").touch()
    monkeypatch.setenv("GOLEM_HOME", str(tmp_path / name))
    with pytest.raises(GolemError, match=cause):
        run("--accept-eula")


def test_every_pin_is_https_with_a_full_hash():
    assert all(pin.url.startswith("https://") for pin in PINS)
    assert [len(bytes.fromhex(pin.sha256)) for pin in PINS] == [32] * 4


def test_registering_the_command_loads_no_download_library():
    script = "import sys, golem_mod.cli.server_setup; print('pooch' in sys.modules)"
    assert subprocess.check_output([sys.executable, "-c", script]).strip() == b"False"
