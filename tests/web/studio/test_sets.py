"""The studio with sets other than the tangram."""

import json

from playwright.sync_api import expect
from web.playing import DISSECTION, button, places
from web.studio.teacher import add_to_pack, downloaded, go, link_of, press, upload

from tansmith.files.json.pack import decode_pack
from tansmith.files.sets.set_file import set_json
from tansmith.files.sets.true_set import same_shapes

PATHS = "paths => paths.map(path => path.getAttribute('d').match(/[-\\d.]+/g).map(Number))"


def middles(page):
    """Of the pieces on show, whichever of two twins lies where."""
    rings = page.locator(".answers [class^=wood]").evaluate_all(PATHS)
    return sorted(
        (round(sum(r[::2]) / len(r) + 0.001, 2), round(sum(r[1::2]) / len(r) + 0.001, 2)) for r in rings
    )


def test_a_set_of_ones_own_is_solved_with_collected_changed_and_shared(visit, served, exported):
    page = visit(f"{served}#studio/solve")
    with page.expect_file_chooser() as chooser:
        page.get_by_label("Pieces", exact=True).select_option(label="A set of your own, from a file…")
    chooser.value.set_files(
        {"name": "set.json", "mimeType": "text/plain", "buffer": set_json(DISSECTION).encode()}
    )
    expect(page.locator(".picker option:checked")).to_have_text("my <b>panel</b>")
    upload(page, "Choose a file", "panel.txt", b"0,0 14,0 14,10 0,10")

    button(page, "Next").click()
    button(page, "Next").click()
    shown = middles(page)
    page.get_by_text("Step by step").click()
    page.get_by_text("Step 1 of 5").wait_for()
    button(page, "Previous").click()
    assert (middles(page), len(shown)) == (shown, 5)

    link = link_of(page)
    add_to_pack(page, "panel", "Own")
    press(page, "Change")
    expect(page.locator(".design-room .grade")).to_contain_text("answers")
    page.get_by_label("Pieces", exact=True).select_option(label="Pentominoes")
    expect(page.locator(".piece[data-at=tray]")).to_have_count(12)
    button(page, "Undo").click()
    expect(page.locator(".piece[data-at=set]")).to_have_count(5)

    go(page, "Collect")
    file = downloaded(page, "To keep or pass on")
    assert same_shapes(decode_pack(file).pieces, DISSECTION)
    assert "set" not in json.loads(file)["figures"][0]

    page = visit(f"{exported}#{link.split('#')[1]}")
    page.wait_for_selector(".board")
    page.keyboard.type("hhhhh")
    assert places(page) == ["set"] * 5
    page.goto(f"{exported}#studio/collect")
    upload(page, "Open a pack file", "own.json", file)
    expect(page.get_by_label("Name of figure")).to_have_value("panel")
