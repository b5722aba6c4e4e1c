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
from tansmith.making.built_in import built_in_packs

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
    report(
        f"baseline: dragging a bare box, CPU throttled {_THROTTLE} times",
        _drag(page, lambda: page.evaluate("box.style.transform = ''"))[1],
    )
    page.close()

    busiest = max((entry for pack in built_in_packs() for entry in pack), key=lambda entry: len(entry.spots))
    page = browser.new_page(**_PHONE)
    page.goto(f"{url}#play/{busiest.figure.id}")
    for _ in range(3):
        page.get_by_role("button", name="Hint").tap()
    rate, measured = _drag(page, lambda: page.get_by_role("button", name="Undo").tap())
    report(
        f"dragging a piece among {len(busiest.spots)} spots, throttled alike", measured, "60 fps", rate >= 59
    )


def _drag(page: Page, put_back: Callable[[], object]) -> tuple[float, str]:
    """Frames a second, while a finger crosses the card three times."""
    page.wait_for_timeout(1500)
    box = page.locator("[data-at=tray]").first.bounding_box()
    assert box
    x, y = box["x"] + box["width"] / 2, box["y"] + box["height"] / 2
    tools = page.context.new_cdp_session(page)
    page.evaluate(_WATCH)
    tools.send("Emulation.setCPUThrottlingRate", {"rate": _THROTTLE})
    for across in (150, 200, 250):
        way = {"xDistance": across - x, "yDistance": 170 - y, "speed": 200, "gestureSourceType": "touch"}
        tools.send("Input.synthesizeScrollGesture", {"x": x, "y": y} | way)
        put_back()
        page.wait_for_timeout(600)
    gaps, moves = page.evaluate("[gaps, moves]")
    if moves < len(gaps) / 2:
        raise RuntimeError("the finger did not move in most frames")
    rate, late = 1000 * len(gaps) / sum(gaps), sum(gap > 25 for gap in gaps)
    return rate, f"{rate:.1f} fps, {late}/{len(gaps)} late"


if __name__ == "__main__":
    main(sys.argv[1:])
