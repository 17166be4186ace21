"""Real Chromium, for tests and benchmarks. Import `browser` into a conftest to use the fixture."""

import json
import shutil
from contextlib import asynccontextmanager
from pathlib import Path
from urllib.parse import urlsplit

import pytest
from playwright.async_api import async_playwright

LAPTOP = {"viewport": {"width": 1280, "height": 720}}
TABLET = {"viewport": {"width": 1024, "height": 768}, "has_touch": True, "is_mobile": True}
_PROBE = Path(__file__).parent / "craftlab" / "probe.js"
_AXE = Path(__file__).parents[1] / "node_modules" / "axe-core" / "axe.min.js"
# The first takes a third less CPU, as it has no window to draw.
_NAMES = (
    "chromium-headless-shell",
    "chromium",
    "chromium-browser",
    "google-chrome",
    "google-chrome-stable",
)
_SOFTWARE_WEBGL = [
    "--use-angle=swiftshader",
    "--enable-unsafe-swiftshader",
    "--disable-gpu-rasterization",
]


def find_chromium():
    return next(filter(None, map(shutil.which, _NAMES)), None)


@asynccontextmanager
async def chromium(*args):
    async with async_playwright() as playwright:
        browser = await playwright.chromium.launch(
            executable_path=find_chromium(), args=[*_SOFTWARE_WEBGL, *args]
        )
        try:
            yield browser
        finally:
            await browser.close()


@pytest.fixture
async def browser():
    _need_chromium()
    async with chromium() as browser:
        yield browser


@pytest.fixture
async def plain():
    """A browser with no WebGL, which is also much quicker."""
    _need_chromium()
    async with chromium("--disable-3d-apis", "--disable-gpu") as plain:
        yield plain


def _need_chromium():
    if not find_chromium():
        pytest.skip("Chromium is not on the PATH. Install it to run the browser tests.")


async def open_page(browser, url, touch=False, before=None, **options):
    """A page with cookies of its own. `page.errors` and `page.foreign` list what went wrong."""
    context = await browser.new_context(**(TABLET if touch else LAPTOP) | options)
    page = await context.new_page()
    page.set_default_timeout(60_000)
    page.errors, page.foreign = [], []

    def note_address(request):
        if urlsplit(request.url).netloc != urlsplit(url).netloc:
            page.foreign.append(request.url)

    page.on("console", lambda line: line.type == "error" and page.errors.append(line.text))
    page.on("pageerror", lambda error: page.errors.append(str(error)))
    page.on("request", note_address)
    page.on("websocket", note_address)
    if before:
        before(page)
    await page.goto(url)
    return page


async def wait_for(page, expression, seconds=60):
    """A script's value, once it is truthy. Playwright's own wait needs eval, which CSP bans.

    A promise counts as false while it is pending, so one that never settles still times out.
    """
    return await page.evaluate(f"""async () => {{
        for (const end = Date.now() + {1000 * seconds}; Date.now() < end; ) {{
            const pause = new Promise((resolve) => setTimeout(resolve, 20));
            const value = await Promise.race([({expression}), pause]);
            if (value) return value;
            await pause;
        }}
        throw new Error("Still false: " + {json.dumps(expression)});
    }}""")


async def world_ready(page):
    """Wait until the 3D view has been drawn. The page then has `craftlab`, from probe.js."""
    await wait_for(page, "!!document.querySelector('.lab-view')")
    await page.evaluate(_PROBE.read_text("utf-8"))
    await wait_for(page, "craftlab.ready")


async def accessibility_faults(page):
    """What axe-core finds wrong with a page, as rules and the elements that break them."""
    if not _AXE.exists():
        pytest.skip("axe-core is not installed. Run `make node_modules`.")
    await page.evaluate(_AXE.read_text("utf-8"))
    faults = await page.evaluate("axe.run({ preload: false }).then((found) => found.violations)")
    return [(fault["id"], node["html"]) for fault in faults for node in fault["nodes"]]


async def frames(page, count=10):
    """Give the page time to act, where a test expects that nothing happens."""
    for _ in range(count):
        await page.evaluate("new Promise(requestAnimationFrame)")


def overlap(one, other):
    """Whether two bounding boxes share any pixel."""
    return all(
        one[start] < other[start] + other[size] and other[start] < one[start] + one[size]
        for start, size in [("x", "width"), ("y", "height")]
    )


async def _locate(page, pos):
    await world_ready(page)
    there = f"craftlab.block(...{list(pos)})[0] && craftlab.locate(...{list(pos)})"
    return await wait_for(page, there, seconds=20)


async def point_at(page, pos):
    await page.mouse.move(**await _locate(page, pos))


async def click_block(page, pos, touch=False):
    """Click or tap a block in the 3D view, as soon as it can be seen."""
    await (page.touchscreen.tap if touch else page.mouse.click)(**await _locate(page, pos))
