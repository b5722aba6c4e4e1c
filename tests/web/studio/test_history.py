"""No tap in the studio destroys work: its one history undoes anything, after a reload too."""

import json
from pathlib import Path

import pytest
from playwright.sync_api import expect
from shapes import BOXED
from web.browser import PHONE, serious_faults
from web.playing import button, middle_of
from web.studio.teacher import NAMES, SEND, fits_the_width, go, names_in_pack, press, upload, with_sample

from tansmith.model.arrangement import pieces_json

OLD = json.loads(Path(__file__).with_name("version-1.json").read_bytes())


@pytest.mark.parametrize("options", [{}, PHONE], ids=["mouse", "touch"])
def test_a_double_tap_removes_one_figure_and_undo_lasts(visit, exported, options):
    page = with_sample(visit(f"{exported}#studio/collect", **options))
    remove = button(page, "Remove figure 1")
    if options:
        remove.evaluate("(bin) => bin.scrollIntoView({block: 'center'})")
        # Every tap at one instant, so that a slow machine still makes a double tap.
        page.evaluate(
            "Object.defineProperty(Event.prototype, 'timeStamp', {get: () => 1, configurable: true})"
        )
        for place in [middle_of(remove)] * 2:
            page.touchscreen.tap(*place)
    else:
        remove.dblclick()
    assert names_in_pack(page) == NAMES[1:]
    page.reload()
    press(page, "Remove figure 1")
    page.get_by_label("Name of figure 1").press_sequentially("abc")
    press(page, "Delete the pack")
    page.reload()
    for _ in range(4):
        press(page, "Undo")
    assert (names_in_pack(page), fits_the_width(page)) == (NAMES, True)
    page.keyboard.press("Control+Shift+Z")
    assert names_in_pack(page) == NAMES[1:]


def test_play_and_change_work_from_collect_and_design_keeps_what_was_there(visit, exported):
    page = visit(f"{exported}#studio/design")
    for key in ["6", "Enter"]:
        page.keyboard.press(key)
    name, laid = page.get_by_label("Name of your design"), page.locator(".piece[data-at=set]")
    name.fill("Mine")
    go(page, "Collect")
    with_sample(page).get_by_role("button", name="Open figure 1").click()
    press(page, "Play")
    expect(page.locator(".play")).to_be_visible()
    press(page, "Studio")
    page.get_by_role("button", name="Open figure 2").click()
    press(page, "Change")
    expect(laid).to_have_count(7)
    go(page, "Collect")
    page.reload()
    go(page, "Design")
    expect(name).to_have_value(NAMES[1])
    press(page, "Undo")
    expect(laid).to_have_count(1)
    expect(name).to_have_value("Mine")

    # Later work does not bury it.
    press(page, "Redo")
    for key in ["1", "Backspace", "2", "Backspace"]:
        page.keyboard.press(key)
    press(page, "History")
    assert serious_faults(page) == []
    press(page, f"Take back: Opened “{NAMES[1]}” in Design.")
    expect(laid).to_have_count(1)

    page.evaluate(SEND, ["paste", f"Try this: https://example.org/#{OLD['links'][0]['fragment']}", ""])
    expect(name).to_have_value("Кошка")
    press(page, "Share")
    box = page.get_by_label("Name of the figure")
    box.fill("Puss")
    page.mouse.move(*middle_of(box))
    page.mouse.down()
    page.mouse.move(5, 5)
    page.mouse.up()
    expect(box).to_be_visible()
    page.mouse.click(5, 5)
    expect(page.locator("dialog")).to_have_count(0)
    page.reload()
    expect(name).to_have_value("Puss")


def test_old_records_open_and_discover_keeps_favourites_and_imitations(visit, served):
    stored = f"""for (const [key, record] of Object.entries({json.dumps(OLD["storage"])}))
        localStorage.setItem(key, JSON.stringify(record))"""
    page = visit(f"{served}#studio/design", before=stored)
    expect(page.locator(".piece[data-at=set]")).to_have_count(1)
    figure = {"pieces": pieces_json(BOXED), "fit": 0.9}
    page.route("**/api/generate*", lambda route: route.fulfill(json={"figures": []}))
    page.route("**/api/imitate*", lambda route: route.fulfill(json={"figures": [figure]}))
    go(page, "Discover")
    press(page, "Open favourite 1")
    press(page, "Remove from favourites")
    expect(page.locator(".favourites .thumb")).to_have_count(0)
    press(page, "Undo")
    expect(page.locator(".favourites .thumb")).to_have_count(1)

    upload(page, "Imitate a picture", "hill.txt", b"0,0 5,0 4,3 1,3")
    tiles = page.locator(".tiles .tile")
    expect(tiles).to_have_text(["90% alike"])
    page.get_by_label("Difficulty").select_option(label="Easy")
    expect(page.locator(".notice")).to_contain_text("These stay")
    expect(tiles).to_have_text(["90% alike"])
    press(page, "Back to new figures")
    expect(tiles).to_have_count(0)
    press(page, "Like hill.txt")
    expect(tiles).to_have_text(["90% alike"])
