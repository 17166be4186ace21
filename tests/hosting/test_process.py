import asyncio
import os
import signal
import socket
import sys

import psutil
import pytest

from golem_mod import words
from golem_mod.errors import GolemError
from golem_mod.hosting import process
from golem_mod.hosting.process import heap_megabytes, run_server
from golem_mod.hosting.settings import PLUGIN_CONFIG, PROPERTIES, read_settings
from golem_mod.hosting.versions import who_can_join
from tests.craftlab.client import until
from tests.hosting.fake import FakeJava, edit, set_up, via_version

posix_only = pytest.mark.skipif(sys.platform == "win32", reason="needs POSIX signals")


@pytest.fixture
def folder(golem_home):
    return set_up(golem_home / "server")


@pytest.fixture
def fake_java(tmp_path, monkeypatch):
    return lambda **behaviour: FakeJava(tmp_path, monkeypatch, **behaviour)


async def serve(folder, lan=False):
    async with run_server(folder, lan, 2) as server:
        await server.died()


def option(java, name):
    return java.arguments[java.arguments.index(name) + 1]


async def test_a_ready_server_answers_the_pi_api_and_is_saved_on_leaving(folder, fake_java):
    java = fake_java()
    async with run_server(folder, lan=False, players=2) as server:
        reader, writer = await asyncio.open_connection("127.0.0.1", server.api_port)
        writer.write(b"entity.getName(1)\n")
        assert await reader.readline() == b"Alex\n"
        writer.close()
        assert f"server-port={server.game_port}\n" in (folder / PROPERTIES).read_text()
        server.console.give("Alex", "Lärkristall", [])
    assert java.commands[0] == "gamerule doDaylightCycle false"
    assert "Lärkristall" in java.commands[-3]
    assert java.commands[-2:] == ["save-all", "stop"]
    assert java.saved and not psutil.pid_exists(java.pid)


@pytest.mark.parametrize(
    ("lan", "players", "host", "seats"),
    [(False, 2, "127.0.0.1", "20"), (True, 64, "0.0.0.0", "64")],
)
async def test_the_game_is_on_loopback_until_lan(folder, fake_java, lan, players, host, seats):
    java = fake_java()
    edit(folder / PROPERTIES, "server-ip=127.0.0.1", "server-ip=")
    before = (folder / PROPERTIES).read_bytes()
    async with run_server(folder, lan, players):
        assert (option(java, "--host"), option(java, "--max-players")) == (host, seats)
    assert (folder / PROPERTIES).read_bytes() == before


ENABLED = "[ViaVersion] Enabling ViaVersion v{}"
FAILED = "Error occurred while enabling ViaVersion v5.12.2 (Is it up to date?)"


@pytest.mark.parametrize(
    ("log", "can_join", "pick"),
    [
        ([ENABLED.format("5.12.2")], "1.12.2 to 26.3", "26.3"),
        ([ENABLED.format("5.14.0")], "1.12.2 to 26.10", "26.10"),
        ([ENABLED.format("5.8.0-SNAPSHOT")], "1.12.2 to 1.21.11", "1.21.11"),
        ([ENABLED.format("5.12.2"), FAILED], "1.12.2", "1.12.2"),
        ([], "1.12.2", "1.12.2"),
    ],
)
async def test_who_can_join_follows_the_viaversion_that_loaded(
    folder, fake_java, log, can_join, pick
):
    fake_java(says=log)
    for label, newest in {"5.12.2": "26_3", "5.14.0": "26_10", "5.8.0-SNAPSHOT": "26_1"}.items():
        (folder / f"plugins/{label}.jar").write_bytes(via_version(label, newest))
    async with run_server(folder, False, 2) as server:
        said = words.say(server.who_can_join)
    assert f"Java Edition {can_join} can join" in said
    assert said.endswith(f"pick version {pick}.")


@pytest.mark.parametrize(
    ("log", "said"),
    [
        ("Starting minecraft server version 1.21.4", "1.21.4 to 26.3 can join"),
        ("This server is running Glowstone version 2018.9.0 (MC: 1.12.2)", "1.12.2 to 26.3 can"),
        ("Starting minecraft server version 26.4", "Edition 26.4 can join"),
        ("Hello", "the version that the server asks for"),
    ],
)
def test_who_can_join_an_own_server_starts_at_its_version(folder, log, said):
    (folder / "plugins/ViaVersion.jar").write_bytes(via_version("5.12.2"))
    (folder / "console.log").write_text(f"{log}\n{ENABLED.format('5.12.2')}\n")
    assert said in words.say(who_can_join(folder))


async def test_the_users_own_jar_is_preferred(folder, fake_java):
    java = fake_java()
    (folder / "own-server.jar").touch()
    async with run_server(folder, False, 2):
        assert option(java, "-jar") == "own-server.jar"


@pytest.mark.parametrize(("machine", "heap"), [(906, 453), (1846, 923), (32_000, 1536)])
def test_the_heap_fits_the_machine(machine, heap):
    assert heap_megabytes(machine * 2**20) == heap


async def test_cancelling_twice_still_lets_the_save_finish(folder, fake_java):
    java = fake_java(hold=["stop"])
    task = asyncio.create_task(serve(folder))
    await until(lambda: java.commands)
    task.cancel()
    await until(lambda: "stop" in java.commands)
    task.cancel()
    await asyncio.sleep(0.1)
    assert not task.done()
    java.release("stop")
    await asyncio.wait([task])
    assert task.cancelled() and java.saved


async def test_cancelling_during_the_start_stops_cleanly(folder, fake_java):
    java = fake_java(hold=["start"])
    task = asyncio.create_task(serve(folder))
    await until(lambda: java.arguments)
    task.cancel()
    java.release("start")
    await asyncio.wait([task])
    assert task.cancelled() and java.saved


@posix_only
async def test_ctrl_c_in_the_terminal_does_not_reach_java(folder, fake_java):
    java = fake_java()
    script = (
        "import asyncio, pathlib, signal, sys\n"
        "from golem_mod.hosting.process import run_server\n"
        "async def main():\n"
        "    async with run_server(pathlib.Path(sys.argv[1]), False, 2) as server:\n"
        "        await server.died()\n"
        "signal.signal(signal.SIGINT, signal.default_int_handler)\n"
        "asyncio.run(main())"
    )
    golem = await asyncio.create_subprocess_exec(
        sys.executable, "-c", script, folder, start_new_session=True
    )
    await until(lambda: java.commands)
    assert os.getpgid(java.pid) != golem.pid
    os.killpg(golem.pid, signal.SIGINT)
    await golem.wait()
    assert java.saved


async def test_a_server_that_will_not_stop_is_ended(folder, fake_java, monkeypatch):
    java = fake_java(hold=["stop"])
    monkeypatch.setattr(process, "STOP_SECONDS", 0.2)
    with pytest.raises(GolemError, match="did not stop"):
        async with run_server(folder, False, 2):
            pass
    assert not psutil.pid_exists(java.pid)


async def test_a_server_that_never_gets_ready_is_given_up(folder, fake_java, monkeypatch):
    fake_java(hold=["start"])
    monkeypatch.setattr(process, "START_SECONDS", 0.2)
    monkeypatch.setattr(process, "STOP_SECONDS", 0.2)
    with pytest.raises(GolemError, match="was not ready"):
        await serve(folder)


@pytest.mark.parametrize(
    ("output", "cause"),
    [
        ("Could not reserve enough space for 1572864KB object heap", "ran out of memory"),
        ("Error: Invalid or corrupt jarfile paper.jar", "damaged"),
        ("Failed to download vanilla jar\njava.net.UnknownHostException: x", "Mojang's server"),
        ("Downloading vanilla jar...\nDownloaded vanilla jar is not valid", "Mojang's server"),
        ("Failed to download mojang_1.21.4.jar\njava.net.SocketException", "Mojang's server"),
        ("Patching vanilla jar...\nFailed to patch vanilla jar", "damaged"),
        ("Unsupported Java detected (61.0). Only up to Java 16 is supported.", "version of Java"),
        ("java.io.IOException: No space left on device", "disk is full"),
        ("java.lang.IllegalStateException: odd\n\tat a.b(C.java:1)", 'StateException: odd"'),
        ("[12:00:00 INFO]: <Alex> OutOfMemoryError\nfarewell", 'status 1, saying "farewell"'),
    ],
)
async def test_a_failed_start_is_explained_from_the_log(folder, fake_java, output, cause):
    fake_java(crash=output)
    with pytest.raises(GolemError, match=cause):
        await serve(folder)


async def test_a_death_during_play_is_explained_and_the_console_stays_harmless(folder, fake_java):
    fake_java()
    (folder / "start-commands.txt").write_text("crash java.lang.OutOfMemoryError: Java heap space")
    async with run_server(folder, False, 2) as server:
        with pytest.raises(GolemError, match="ran out of memory"):
            await server.died()
        server.console.tell("Alex", "Still there?")


@posix_only
async def test_a_killed_server_is_explained(folder, fake_java):
    java = fake_java()
    async with run_server(folder, False, 2) as server:
        os.kill(java.pid, signal.SIGKILL)
        with pytest.raises(GolemError, match="was killed"):
            await server.died()


@pytest.mark.parametrize(("which", "cause"), [("game_port", "game's"), ("api_port", "Pi API's")])
async def test_a_taken_port_is_named(folder, fake_java, which, cause):
    java = fake_java()
    port = getattr(read_settings(folder, lan=False), which)
    with (
        socket.create_server(("127.0.0.1", port)),
        pytest.raises(GolemError, match=f"{cause} port, {port}"),
    ):
        await serve(folder)
    assert not psutil.pid_exists(java.pid)


async def test_a_server_without_the_plugin_is_stopped(folder, fake_java):
    java = fake_java(plugin=False)
    with pytest.raises(GolemError, match="did not load the RaspberryJuice"):
        await serve(folder)
    assert java.saved


async def test_one_world_gets_one_server(folder, fake_java):
    fake_java()
    async with run_server(folder, False, 2):
        with pytest.raises(GolemError, match="already running"):
            await serve(folder)


@pytest.mark.parametrize(
    ("file", "old", "new", "cause"),
    [
        ("eula.txt", "true", "false", "not set up"),
        (PLUGIN_CONFIG, "127.0.0.1", "", "anyone on the network"),
        (PLUGIN_CONFIG, "127.0.0.1", "0.0.0.0", "anyone on the network"),
        (PLUGIN_CONFIG, "hitclick", "hostname: 0.0.0.0\nhitclick", "anyone on the network"),
        (PLUGIN_CONFIG, "port: ", "port: x", "no usable `port`"),
        (PROPERTIES, "online-mode=true", "online-mode=false", "operator's name"),
    ],
)
async def test_unsafe_or_broken_settings_start_nothing(folder, fake_java, file, old, new, cause):
    java = fake_java()
    (folder / "ops.json").write_text('[{"name": "Teacher", "level": 4}]')
    edit(folder / file, old, new)
    with pytest.raises(GolemError, match=cause):
        await serve(folder, lan=True)
    assert not java.arguments


async def test_a_missing_server_names_the_setup_command(tmp_path):
    with pytest.raises(GolemError, match="golem server setup"):
        await serve(tmp_path / "server")
