"""Fixtures for tests in real Chromium. Import the ones that a test uses, with those that they use."""

import os
import shutil
import threading
from contextlib import contextmanager
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path

import pytest

from tansmith.server.listening import address_of, listen, server_for
from tansmith.server.site import site_files

ROOT = Path(__file__).parents[2]
DESKTOP = {"viewport": {"width": 1100, "height": 700}}
PHONE = {"viewport": {"width": 320, "height": 568}, "has_touch": True, "is_mobile": True}
_NAMES = (
    "chromium",
    "chromium-browser",
    "google-chrome",
    "/Applications/Chromium.app/Contents/MacOS/Chromium",
    "/Applications/Google Chrome.app/Contents/MacOS/Google Chrome",
)
# The address bar's pop-ups cost each new window a second. The flag replaces Playwright's, which has the rest.
_FEATURES = (
    "--disable-features=WebUIOmniboxPopup,WebUIOmniboxAimPopup,WebUIOmniboxFullPopup,InitialWebUI,"
    "PreloadTopChromeWebUI,AimEnabled,AvoidUnnecessaryBeforeUnloadCheckSync,DestroyProfileOnBrowserClose,"
    "HttpsUpgrades,LensOverlay,MediaRouter,NetworkTimeServiceQuerying,OptimizationHints,PaintHolding,"
    "PreconnectToSearch,ThirdPartyStoragePartitioning"
)


def need(found, advice):
    """What was found. Without it the test is skipped, but never in CI."""
    if not found:
        (pytest.fail if os.environ.get("CI") else pytest.skip)(advice)
    return found


def chromium_path():
    return next(filter(None, map(shutil.which, (os.environ.get("CHROMIUM", ""), *_NAMES))), None)


@pytest.fixture(scope="module")
def chromium():
    path = need(chromium_path(), "needs Chromium: apt install chromium, or set CHROMIUM to its path")
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=path, args=["--disable-gpu", _FEATURES])


@pytest.fixture
def visit(chromium):
    """Opens an address on a fresh device, or in `beside`'s. Any console error or outside request fails."""
    contexts, errors = [], []

    def visit(url, beside=None, before="", date=None, **options):
        if beside is None:
            usual = DESKTOP | {"service_workers": "block", "reduced_motion": "reduce"}
            contexts.append(chromium.new_context(**usual | options))
        page = (beside.context if beside else contexts[-1]).new_page()
        page.set_default_timeout(30_000)
        page.on("console", lambda message: message.type == "error" and errors.append(message.text))
        page.on("pageerror", lambda error: errors.append(str(error)))
        ours = ("http://127.0.0.1:", "blob:", "data:")
        page.on("request", lambda request: request.url.startswith(ours) or errors.append(request.url))
        if before:
            page.add_init_script(before)
        if date:
            page.clock.set_fixed_time(date)
        page.goto(url)
        page.wait_for_selector("main > :not(.waiting)")
        return page

    visit.errors = errors  # a test that provokes errors checks and clears them
    yield visit
    for context in contexts:
        context.close()
    assert errors == []


class _Quiet(SimpleHTTPRequestHandler):
    def log_message(self, *_):
        pass


class _Host(ThreadingHTTPServer):
    request_queue_size = 64

    def handle_error(self, *_):
        pass  # a page that closes leaves its requests


@contextmanager
def hosted(folder):
    """The address of a plain web host for a folder."""
    with _Host(("127.0.0.1", 0), partial(_Quiet, directory=folder)) as server:
        threading.Thread(target=server.serve_forever, args=[0.02], daemon=True).start()
        try:
            yield f"http://127.0.0.1:{server.server_port}/"
        finally:
            server.shutdown()


@pytest.fixture(scope="module")
def served():
    """The address of what `tansmith play` serves."""
    server = server_for(site_files(), "127.0.0.1")
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        yield address_of(listener)
        server.should_exit = True
        thread.join()


def write_site(folder, packs=()):
    for path, content in site_files(packs).items():
        (folder / path).parent.mkdir(parents=True, exist_ok=True)
        (folder / path).write_bytes(content)


def serious_faults(page):
    """What axe-core finds serious or critical."""
    axe = ROOT / "node_modules" / "axe-core" / "axe.min.js"
    need(axe.exists(), "needs axe-core: install Node.js 20 or later, then npm install --no-package-lock")
    if not page.evaluate("'axe' in window"):
        page.evaluate(axe.read_text(encoding="utf-8"))
    found = page.evaluate("axe.run({resultTypes: ['violations']})")["violations"]
    grave = [fault for fault in found if fault["impact"] in ("serious", "critical")]
    return [(fault["id"], [node["html"][:150] for node in fault["nodes"]]) for fault in grave]
