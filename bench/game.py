"""The game in real Chromium: what a first visit downloads, and dragging on a slow processor.

The baseline for dragging is a bare page on which one plain box follows the finger.
"""

from __future__ import annotations

import json
import os
import shutil
import signal
import subprocess
import sys
from collections.abc import Callable
from typing import Any

from playwright.sync_api import Browser, Page, sync_playwright

from bench.harness import TANSMITH, report
from tansmith.files.shipped import built_in_packs

_THROTTLE = 4
_PHONE: dict[str, Any] = {
    "viewport": {"width": 390, "height": 760},
    "has_touch": True,
    "is_mobile": True,
    "service_workers": "block",
}
_BARE = """<meta name=viewport content="width=device-width"><body style="touch-action:none;height:95vh">
<div id=box data-at=tray style="position:absolute;top:560px;left:60px;width:90px;height:90px;background:red;
will-change:transform" onpointermove="style.transform=`translate(${event.x-105}px,${event.y-605}px)`">"""
_WATCH = """() => {
  window.gaps = [];
  window.moves = 0;
  let last = null, down = false;
  addEventListener("pointermove", () => { down = true; moves++; });
  addEventListener("pointerup", () => { down = false; });
  const frame = (time) => {
    if (down && last) gaps.push(time - last);
    last = down ? time : null;
    requestAnimationFrame(frame);
  };
  requestAnimationFrame(frame);
}"""


def main(arguments: list[str]) -> None:
    names = (os.environ.get("CHROMIUM", ""), "chromium", "chromium-browser", "google-chrome")
    if not (path := next(filter(None, map(shutil.which, names)), None)):
        report("the game: needs Chromium on the PATH, or in CHROMIUM", "skipped")
        return
    command = [*TANSMITH, "play", "--port", "0", "--no-browser", "--json"]
    with subprocess.Popen(command, stdout=subprocess.PIPE) as server, sync_playwright() as playwright:
        try:
            assert server.stdout
            url = json.loads(server.stdout.readline())["url"]
            browser = playwright.chromium.launch(executable_path=path, args=["--disable-gpu"])
            _first_visit(browser, url)
            _dragging(browser, url)
        finally:
            server.send_signal(signal.SIGINT)


def _first_visit(browser: Browser, url: str) -> None:
    page = browser.new_page(**_PHONE)
    page.goto(url, wait_until="networkidle")  # so that fonts and textures count too
    files = page.evaluate("performance.getEntries().filter(e => 'transferSize' in e).map(e => e.toJSON())")
    plain, sent = (sum(file[key] for file in files) / 1e3 for key in ("decodedBodySize", "transferSize"))
    report(f"baseline: the first figure's {len(files)} files, not compressed", f"{plain:.0f} kB")
    report("downloaded for the first figure, with headers", f"{sent:.0f} kB", "under 200 kB", sent < 200)
    page.close()


def _dragging(browser: Browser, url: str) -> None:
    page = browser.new_page(**_PHONE)
    page.set_content(_BARE)
    _drag("baseline: dragging a bare box", page, lambda: page.evaluate("box.style.transform = ''"))

    busiest = max((entry for pack in built_in_packs() for entry in pack), key=lambda entry: len(entry.spots))
    page = browser.new_page(**_PHONE)
    page.goto(f"{url}#play/{busiest.figure.id}")
    for _ in range(3):
        page.get_by_role("button", name="Hint").tap()

    def put_back() -> None:
        page.keyboard.press("Backspace")

    _drag(f"dragging a piece among {len(busiest.spots)} spots", page, put_back, "60 fps")


def _drag(what: str, page: Page, put_back: Callable[[], object], target: str = "") -> None:
    """A finger crosses the card three times, with the processor throttled."""
    page.wait_for_timeout(1500)
    box = page.locator("[data-at=tray]").first.bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tools = page.context.new_cdp_session(page)
    page.evaluate(_WATCH)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": _THROTTLE})
    tools.send("Performance.enable", {"timeDomain": "threadTicks"})

    def busy() -> float:
        metrics = tools.send("Performance.getMetrics")["metrics"]
        return float(next(metric["value"] for metric in metrics if metric["name"] == "TaskDuration"))

    seconds = 0.0
    for across in (150, 200, 250):
        way = {"xDistance": across - x, "yDistance": 170 - y, "speed": 200, "gestureSourceType": "touch"}
        seconds -= busy()
        tools.send("Input.synthesizeScrollGesture", {"x": x, "y": y} | way)
        seconds += busy()
        put_back()
        page.wait_for_timeout(600)
    gaps, moves = page.evaluate("[gaps, moves]")
    page.close()
    if moves < len(gaps) / 2:
        raise RuntimeError("the finger did not move in most frames")
    rate = 1000 * len(gaps) / sum(gaps)
    report(
        f"{what}, CPU throttled {_THROTTLE} times", f"{rate:.1f} fps", target, rate >= 59 if target else None
    )
    report("  the page's processor time for each frame, of 16.7 ms", f"{1000 * seconds / len(gaps):.1f} ms")


if __name__ == "__main__":
    main(sys.argv[1:])
