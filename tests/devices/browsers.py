"""Real WebKit and Firefox on a virtual screen, driven alike through W3C WebDriver.

async with webkit() as browser:         # or firefox(). Raises Missing without its packages
    await browser.open(url)
    await browser.click("button[value='auto']")
    await browser.wait_for("document.title.includes('Golem')")
"""

import asyncio
import base64
import os
import signal
import subprocess
import tempfile
from contextlib import asynccontextmanager, contextmanager, suppress
from pathlib import Path

import aiohttp

from tests.devices.rigs import Missing, conda, need
from tests.harness import free_port

SECONDS = 60
_ELEMENT = "element-6066-11e4-a52e-4f735466cecf"  # WebDriver's name for an element's id
# A page that updates itself may replace or cover an element between finding it and using it.
_NOT_YET = "no such element", "stale element reference", "element not", "element click"


class DriverError(Exception):
    pass


class Browser:
    """A method that takes a CSS selector waits until its element is there and can be used."""

    def __init__(self, http, url):
        self._http, self._url = http, url

    async def open(self, url):
        await self.command("POST", "/url", url=url)

    async def click(self, selector):
        await self._on(selector, "POST", "/click")

    async def click_at(self, x, y):
        moves = [{"type": "pointerMove", "x": round(x), "y": round(y)}]
        moves += [{"type": kind, "button": 0} for kind in ("pointerDown", "pointerUp")]
        mouse = {"type": "pointer", "id": "mouse", "actions": moves}
        await self.command("POST", "/actions", actions=[mouse])

    async def type(self, selector, text):
        """In place of what the field holds."""
        await self._on(selector, "POST", "/clear")
        await self._on(selector, "POST", "/value", text=text)

    async def text(self, selector):
        return await self._on(selector, "GET", "/text")

    async def evaluate(self, expression):
        """A promise is waited for."""
        return await self.command("POST", "/execute/sync", script=f"return ({expression})", args=[])

    async def wait_for(self, expression):
        """The expression's value, once it is truthy."""
        with suppress(TimeoutError):
            async with asyncio.timeout(SECONDS):
                while not (value := await self.evaluate(expression)):
                    await asyncio.sleep(0.05)
                return value
        raise AssertionError(f"Still false: {expression}")

    async def screenshot(self, file):
        """A PNG of what is in view."""
        Path(file).write_bytes(base64.b64decode(await self.command("GET", "/screenshot")))

    async def set_viewport(self, width, height):
        """Neither browser's window can be narrower than about 500."""
        window = await self.command("GET", "/window/rect")
        inner_width, inner_height = await self.evaluate("[innerWidth, innerHeight]")
        outer = {
            "width": width + window["width"] - inner_width,
            "height": height + window["height"] - inner_height,
        }
        await self.command("POST", "/window/rect", **outer)
        await self.wait_for(f"innerWidth === {width} && innerHeight === {height}")

    async def command(self, method, path, **fields):
        """Any WebDriver command of this session, such as "/actions" for a drag."""
        body = fields if method == "POST" else None
        async with self._http.request(method, self._url + path, json=body) as reply:
            value = (await reply.json(content_type=None))["value"]
        if not reply.ok:
            raise DriverError(f"{value['error']}: {value['message']}")
        return value

    async def _on(self, selector, method, path, **fields):
        deadline = asyncio.get_running_loop().time() + SECONDS
        while True:
            try:
                found = await self.command("POST", "/element", using="css selector", value=selector)
                return await self.command(method, f"/element/{found[_ELEMENT]}{path}", **fields)
            except DriverError as error:
                is_late = asyncio.get_running_loop().time() > deadline
                if is_late or not str(error).startswith(_NOT_YET):
                    error.add_note(selector)
                    raise
            await asyncio.sleep(0.05)


def webkit():
    driver = need("WebKitWebDriver", "webkit2gtk-driver")
    binary = next(Path("/usr/lib").glob("*/webkit*gtk-*/MiniBrowser"), None)
    if not binary:
        raise Missing("WebKit's MiniBrowser is missing. Install webkit2gtk-driver.")
    options = {"webkitgtk:browserOptions": {"binary": str(binary), "args": ["--automation"]}}
    # Its sandbox does not start for root, which CI is.
    env = {"WEBKIT_DISABLE_SANDBOX_THIS_IS_DANGEROUS": "1"} if os.geteuid() == 0 else {}
    return _driven([driver], options, env)


def firefox():
    binary = Path(need("firefox-esr", "firefox-esr")).resolve()
    driver = conda("geckodriver") / "bin/geckodriver"
    prefs = {
        "webgl.force-enabled": True,
        # Or it calls its makers for settings and experiments. 127.0.0.1 needs no look-up.
        "network.dns.disabled": True,
        "services.settings.server": "data:,#remote-settings-dummy/v1",
    }
    options = {"moz:firefoxOptions": {"binary": str(binary), "prefs": prefs}}
    return _driven([driver], options, {"MOZ_REMOTE_SETTINGS_DEVTOOLS": "1"})


@asynccontextmanager
async def _driven(driver, capabilities, env):
    port = free_port()
    with tempfile.TemporaryDirectory(ignore_cleanup_errors=True) as home, _screen() as display:
        env = os.environ | env | {"DISPLAY": display, "HOME": home, "TMPDIR": home}
        env |= {"LIBGL_ALWAYS_SOFTWARE": "1", "GDK_BACKEND": "x11", "NO_AT_BRIDGE": "1"}
        with _process([*driver, f"--port={port}"], env=env):
            async with aiohttp.ClientSession() as http:
                url = f"http://127.0.0.1:{port}/session"
                session = await _new_session(Browser(http, url), capabilities)
                browser = Browser(http, f"{url}/{session}")
                await browser.set_viewport(1280, 720)
                yield browser


async def _new_session(driver, capabilities):
    async with asyncio.timeout(2 * SECONDS):
        while True:
            with suppress(aiohttp.ClientConnectorError):
                reply = await driver.command("POST", "", capabilities={"alwaysMatch": capabilities})
                return reply["sessionId"]
            await asyncio.sleep(0.05)


@contextmanager
def _screen():
    command = need("Xvfb", "xvfb"), "-displayfd", "1", "-screen", "0", "1920x1440x24"
    with _process(command, stdout=subprocess.PIPE) as screen:
        yield f":{int(screen.stdout.readline())}"


@contextmanager
def _process(command, **options):
    """In a group of its own, so that a driver's browser ends with it."""
    with subprocess.Popen(command, start_new_session=True, **options) as process:
        try:
            yield process
        finally:
            os.killpg(process.pid, signal.SIGTERM)
