"""What a person does in the studio."""

import json
import random
from pathlib import Path

from pictures.canvas import pieces_of
from pictures.scenes import SCENES
from playwright.sync_api import expect
from web.playing import button, drag, middle_of

from tansmith.packs.gathering import gather

SAMPLE = Path(__file__).parents[2] / "packs" / "version-1.json"
SCRIPT = "<script>alert(1)</script><img src=x>"
NAMES = [figure["name"] for figure in json.loads(SAMPLE.read_bytes())["figures"]]
SEND = """([type, text, name]) => {
    const data = new DataTransfer();
    if (name) data.items.add(new File([Uint8Array.from(atob(text), (c) => c.charCodeAt(0))], name));
    else data.setData("text/plain", text);
    const Kind = type === "drop" ? DragEvent : ClipboardEvent;
    document.body.dispatchEvent(new Kind(type, { dataTransfer: data, clipboardData: data, bubbles: true }));
}"""
TRAY_TURNS = [180, 0, 180, 180, 0, 0, 0]

expect.set_options(timeout=30_000)


def photo_of(name, scene="page_on_table", seed=1):
    """A built-in figure as a photographed page, and how many answers it has."""
    entry = gather([name]).entries[0]
    return SCENES[scene](random.Random(seed), lambda _: pieces_of(entry.answers[0])).data, entry.grade.answers


def press(page, label):
    within = page.locator("dialog") if page.locator("dialog").count() else page
    button(within, label).click()


def go(page, room):
    page.get_by_role("link", name=room, exact=True).click()
    page.wait_for_selector(f".{room.lower()}-room")


def upload(page, label, name, data):
    with page.expect_file_chooser() as chooser:
        press(page, label)
    chooser.value.set_files({"name": name, "mimeType": "application/octet-stream", "buffer": data})


def with_sample(page):
    upload(page, "Open a pack file", "sample.json", SAMPLE.read_bytes())
    expect(page.get_by_label("Name of figure")).to_have_count(len(NAMES))
    return page


def downloaded(page, label):
    with page.expect_download() as download:
        page.get_by_role("button", name=label).click()
    return Path(download.value.path()).read_bytes()


def add_to_pack(page, name, pack=None):
    press(page, "Add to a pack")
    page.get_by_label("Name of the figure").fill(name)
    if pack:
        page.get_by_label("Name of the new pack").fill(pack)
    press(page, "Add")
    expect(page.locator("dialog")).to_have_count(0)


def names_in_pack(page):
    return [box.input_value() for box in page.get_by_label("Name of figure").all()]


def link_of(page):
    press(page, "Share")
    link = page.get_by_label("Link", exact=True).input_value()
    press(page, "Close")
    return link


def stored(page):
    return page.evaluate("Object.entries(localStorage).filter(([key]) => key.includes('/pack/')).sort()")


def lay_square(page, touch=False):
    """Puts each piece down a little off its place: by dragging, or by tapping it and then the place."""
    for index, pose in enumerate(page.evaluate("import('./ui/pictures.js').then((m) => m.BOXED)")):
        piece = page.locator(f".piece[data-piece='{index}']")
        turns = round((pose["turn"] - TRAY_TURNS[index]) / 45) % 8
        for key in str(index + 1) + "e" * turns:
            page.keyboard.press(key)
        x, y = page.locator(".drawing g").evaluate(
            "(g, [x, y]) => (({ x, y }) => [x, y])(new DOMPoint(x, y).matrixTransform(g.getScreenCTM()))",
            [pose["x"] + 2 + 0.05 * (-1) ** index, pose["y"] + 2.03],
        )
        if touch:
            page.touchscreen.tap(x, y)
        else:
            drag(page, middle_of(piece), (x, y))
        expect(piece).to_have_attribute("data-at", "set")


def fits_the_width(page):
    return page.evaluate("document.documentElement.scrollWidth") <= page.viewport_size["width"]
