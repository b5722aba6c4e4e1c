"""The screens round the table: large text, fonts, the story, and a site that changes under an open tab."""

import json
from dataclasses import replace

from playwright.sync_api import expect
from shapes import BOXED
from web.browser import PHONE, hosted, serious_faults
from web.playing import button, middle_of, spilt_anywhere

from tansmith.files.json.pack import write_pack
from tansmith.packs.entries import make_pack

expect.set_options(timeout=30_000)


def test_large_text_fits_a_small_phone(visit, site):
    page = visit(f"{site}#play/cat", **PHONE)
    assert spilt_anywhere(page, site, ["150%", "200%"]) == {}


def test_the_story_is_told_and_a_double_tap_opens_one_dialog(visit, site):
    page = visit(f"{site}#story")
    for fact in ("七巧板", "1800", "1816", "Sam Loyd", "Hsiung", "1942", "scissors"):
        assert fact in page.locator("article").text_content()
    assert (page.locator("[lang=zh]").text_content(), serious_faults(page)) == ("七巧板", [])

    # Both taps before the dialog has loaded, and then the second on the backdrop that the first brought up.
    button(page, "Settings").evaluate("(settings) => [settings.click(), settings.click()]")
    page.get_by_label("Show the clock").check()
    page.keyboard.press("Escape")
    expect(page.locator("dialog")).to_have_count(0)
    page.mouse.move(*middle_of(button(page, "Settings")))
    for count in (1, 2):
        page.mouse.down(click_count=count)
        page.mouse.up(click_count=count)
        expect(page.locator("dialog[open]")).to_have_count(1)


def test_names_of_own_figures_and_a_tab_left_open_across_an_export(run, visit, tmp_path):
    def export(name):
        (made,) = run("generate", "-n", 1, "--seed", 1, "--json").lines
        (tmp_path / "made.json").write_text(json.dumps(made))
        write_pack(make_pack([replace(BOXED, name=name)]), tmp_path / "own.json")
        assert run("export", tmp_path / "site", tmp_path / "own.json", tmp_path / "made.json").status == 0

    export("Łabędź Māori")
    with hosted(tmp_path / "site") as url:
        page = visit(f"{url}#figures")
        names = page.locator(".tile .name")
        assert names.all_text_contents()[:2] == ["Łabędź Māori", "Figure 1"]

        # A letter that the font has whole is one glyph, and needs no mark put on it.
        page.evaluate("document.fonts.ready.then(() => 0)")
        tools = page.context.new_cdp_session(page)
        root = tools.send("DOM.getDocument")["root"]["nodeId"]
        tools.send("CSS.enable")
        node = tools.send("DOM.querySelector", {"nodeId": root, "selector": ".tile .name"})
        fonts = tools.send("CSS.getPlatformFontsForNode", node)["fonts"]
        assert [(font["isCustomFont"], font["glyphCount"]) for font in fonts] == [(True, 12)]

        export("Łabędź-Māori")
        names.first.click()
        expect(page.locator(".play h1")).to_have_text("Łabędź-Māori")
    assert all("404" in error for error in visit.errors)
    visit.errors.clear()


def test_the_first_figure_loads_in_under_200_kb(visit, served):
    page = visit(served)
    page.wait_for_load_state("networkidle")
    sizes = page.evaluate("performance.getEntries().flatMap((entry) => entry.transferSize ?? [])")
    assert min(sizes) > 0
    assert sum(sizes) < 200_000
