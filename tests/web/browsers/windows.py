"""One way to work a page: in Chromium through Playwright, and in Firefox and WebKit through WebDriver."""

import json
import os
import shutil
import socket
import subprocess
import time
from contextlib import contextmanager
from pathlib import Path

from web.browser import need

PATIENCE = 120  # seconds
_WATCH = """window.faults ??= [];
    addEventListener("error", ({ message }) => faults.push(message));
    addEventListener("unhandledrejection", ({ reason }) => faults.push(String(reason)));
    // No driver can work the system's file picker.
    addEventListener("click", (event) => event.target.type === "file" && event.preventDefault(), true);"""
# A button's middle, once it is there and keeps still.
_MIDDLE = """
    const within = document.querySelector("dialog[open]") ?? document;
    const found = [...within.querySelectorAll("button, a")].find(
        (one) => one.offsetParent && (one.getAttribute("aria-label") ?? one.textContent).startsWith(given));
    const moving = document.getAnimations().some(({ playState }) => playState === "running");
    if (!found || moving || document.fonts.status === "loading") return null;
    found.scrollIntoView({ block: "nearest" });
    const { x, y, width, height } = found.getBoundingClientRect();
    return [x + width / 2, y + height / 2];"""


def awaited(attempt, what):
    deadline = time.monotonic() + PATIENCE
    while not (found := attempt()):
        assert time.monotonic() < deadline, f"gave up waiting for {what}"
        time.sleep(0.05)
    return found


class Window:
    """What the main jobs need. Pointer and keys are the browser's own, not events made by a script."""

    def open(self, url):
        self.check()
        self._go("about:blank")
        self._go(url)
        self.until("return Boolean(document.querySelector('main > :not(.waiting)'))")
        self.run(_WATCH)

    def reload(self):
        self.check()
        self._reload()
        self.until("return Boolean(document.querySelector('main > :not(.waiting)'))")
        self.run(_WATCH)

    def check(self):
        assert self.run("return window.faults ?? []") == []

    def until(self, script, given=None):
        return awaited(lambda: self.run(script, given), f"{script} with {given}")

    def shows(self, text):
        self.until("return document.body.textContent.includes(given)", text)

    def middle_of(self, label):
        return self.until(_MIDDLE, label)

    def press(self, label):
        self.click(*self.middle_of(label))


class PlaywrightWindow(Window):
    def __init__(self, page):
        self.page = page
        self._go, self._reload, self.click = page.goto, page.reload, page.mouse.click
        self.type = page.keyboard.type

    def run(self, script, given=None):
        return self.page.evaluate(f"(given) => {{ {script} }}", given)

    def drag(self, start, end):
        self.page.mouse.move(*start)
        self.page.mouse.down()
        self.page.mouse.move(*end, steps=2)
        self.page.mouse.up()

    def upload(self, path):
        self.page.locator("input[type=file]").set_input_files(path)

    def download(self, label):
        with self.page.expect_download(timeout=1000 * PATIENCE) as download:
            self.press(label)
        return Path(download.value.path()).read_bytes()


class DriverWindow(Window):
    def __init__(self, driver, downloads=None):
        self.driver, self.downloads = driver, downloads
        self._go, self._reload = driver.get, driver.refresh

    def run(self, script, given=None):
        return self.driver.execute_script(f"const [given] = arguments; {script}", given)

    def click(self, x, y):
        self.drag((x, y))

    def drag(self, start, *onward):
        actions = self._actions()
        pointer = actions.pointer_action.move_to_location(*map(round, start)).pointer_down()
        for end in onward:
            pointer.move_to_location(*(round((a + b) / 2) for a, b in zip(start, end, strict=True)))
            pointer.move_to_location(*map(round, end))
        pointer.pointer_up()
        actions.perform()

    def type(self, text):
        actions = self._actions()
        actions.key_action.send_keys(text)
        actions.perform()

    def upload(self, path):
        self.until("return document.querySelector('input[type=file]') !== null")
        self.driver.find_element("css selector", "input[type=file]").send_keys(str(path))

    def download(self, label):
        if self.downloads is None:
            return self._offered(label)
        before = set(self.downloads.iterdir())
        self.press(label)

        def whole():
            new = set(self.downloads.iterdir()) - before
            return len(new) == 1 and (path := new.pop()).suffix != ".part" and path.read_bytes()

        return awaited(whole, "a download")

    def _offered(self, label):
        """WebKit's test browser asks where to save, so the file is read from the link that offers it."""
        self.run("""window.offered = null;
            HTMLAnchorElement.prototype.click = async function () {
                const file = await (await fetch(this.href)).arrayBuffer();
                if (this.download) offered = [...new Uint8Array(file)];
            }""")
        self.press(label)
        return bytes(self.until("return offered"))

    def _actions(self):
        from selenium.webdriver.common.actions.action_builder import ActionBuilder

        return ActionBuilder(self.driver, duration=0)


class _Marionette:
    """Carries Selenium's commands to Firefox's own port, since Debian has no geckodriver."""

    _NAMES = {  # noqa: RUF012
        "newSession": "WebDriver:NewSession",
        "get": "WebDriver:Navigate",
        "refresh": "WebDriver:Refresh",
        "w3cExecuteScript": "WebDriver:ExecuteScript",
        "actions": "WebDriver:PerformActions",
        "findElement": "WebDriver:FindElement",
        "sendKeysToElement": "WebDriver:ElementSendKeys",
    }

    def __init__(self, connection):
        self.stream = connection.makefile("rwb")
        self._receive()  # its greeting

    def execute(self, command, parameters):
        given = {} if command == "newSession" else parameters
        message = json.dumps([0, 1, self._NAMES[command], given]).encode()
        self.stream.write(b"%d:%s" % (len(message), message))
        self.stream.flush()
        _, _, error, result = self._receive()
        assert not error, error
        return result if "value" in result else {"value": result}

    def _receive(self):
        length = b"".join(iter(lambda: self.stream.read(1) or b":", b":"))
        return json.loads(self.stream.read(int(length)))


@contextmanager
def _running(command, **options):
    with subprocess.Popen(command, stderr=subprocess.DEVNULL, **options) as process:
        try:
            yield process
        finally:
            process.terminate()


@contextmanager
def firefox(folder):
    from selenium import webdriver
    from selenium.webdriver.remote.file_detector import UselessFileDetector

    path = need(
        shutil.which("firefox-esr") or shutil.which("firefox"), "needs Firefox: apt install firefox-esr"
    )
    (downloads := folder / "downloads").mkdir()
    preferences = {
        "marionette.port": 0,
        "network.dns.disabled": True,  # so that it calls nobody
        "network.proxy.type": 0,
        "ui.prefersReducedMotion": 1,
        "browser.download.folderList": 2,
        "browser.download.dir": str(downloads),
        "browser.download.alwaysOpenPanel": False,
        "browser.download.open_pdf_attachments_inline": False,
        "pdfjs.disabled": True,
    }
    lines = (f"user_pref({json.dumps(name)}, {json.dumps(value)});\n" for name, value in preferences.items())
    (folder / "user.js").write_text("".join(lines))
    command = [
        path,
        "--headless",
        "--marionette",
        "--no-remote",
        "--profile",
        folder,
        "--window-size=1100,800",
    ]
    with _running(command, env=os.environ | {"HOME": str(folder)}, stdout=subprocess.DEVNULL):
        told = folder / "MarionetteActivePort"
        port = int(awaited(lambda: told.exists() and told.read_text(), "Firefox to start"))
        with socket.create_connection(("127.0.0.1", port), PATIENCE) as connection:
            options, executor = webdriver.FirefoxOptions(), _Marionette(connection)
            driver = webdriver.Remote(executor, options=options, file_detector=UselessFileDetector())
            yield DriverWindow(driver, downloads)


@contextmanager
def webkit(folder):
    from selenium import webdriver

    path = need(shutil.which("WebKitWebDriver"), "needs WebKitGTK: apt install webkit2gtk-driver")
    screen = need(shutil.which("Xvfb"), "needs a virtual screen: apt install xvfb")
    (settings := folder / ".config" / "gtk-3.0").mkdir(parents=True)
    (settings / "settings.ini").write_text("[Settings]\ngtk-enable-animations=false\n")  # reduced motion
    command = [screen, "-displayfd", "1", "-nolisten", "tcp", "-screen", "0", "1280x900x24"]
    with _running(command, stdout=subprocess.PIPE, text=True) as display:
        own = {"DISPLAY": f":{display.stdout.readline().strip()}", "HOME": str(folder), "GDK_BACKEND": "x11"}
        plain = {"WEBKIT_DISABLE_COMPOSITING_MODE": "1", "GIO_USE_PROXY_RESOLVER": "dummy"}
        service = webdriver.WebKitGTKService(path, env=os.environ | own | plain)
        with webdriver.WebKitGTK(service=service) as driver:
            driver.set_window_size(1100, 800)
            window = DriverWindow(driver)
            window.until("return innerWidth === 1100")  # or the pieces move from under the first press
            yield window
