"""The library in the chooser."""

import json
import re

from playwright.sync_api import expect
from web.browser import PHONE, hosted, serious_faults, write_site
from web.playing import button, win_by_hints

from tansmith.files import library

expect.set_options(timeout=30_000)


def theme(page, tag):
    return page.get_by_role("button", name=re.compile(rf"^{tag} \d+$", re.IGNORECASE))


def test_a_shelf_is_loaded_when_it_is_opened_and_then_plays_offline(visit, tmp_path):
    write_site(tmp_path / "class")
    index = json.loads((tmp_path / "class" / "packs" / "index.json").read_bytes())
    files = {shelf["tag"]: shelf["file"] for shelf in index["library"]["shelves"]}
    with hosted(tmp_path) as url:
        page = visit(f"{url}class/#figures", service_workers="allow")
        page.wait_for_function("navigator.serviceWorker.controller")
        kept = """async () => (await (await caches.open((await caches.keys())[0])).keys())
            .flatMap(({ url }) => url.match(/library\\/.*/) ?? [])"""
        asked = (
            "performance.getEntriesByType('resource').filter(({ name }) => name.includes('/library/')).length"
        )
        assert (page.evaluate(kept), page.evaluate(asked)) == ([], 0)
        assert page.locator(".themes button").count() == len(library.tags())

        theme(page, "birds").click()
        expect(page.locator(".library .tile")).to_have_count(len(library.tagged("birds")))
        listed = json.loads((tmp_path / "class" / files["birds"]).read_bytes())["figures"]
        wanted = {files["birds"], *(one["file"] for one in listed)}
        page.wait_for_function(f"() => {asked} === {len(wanted)}")
        assert set(page.evaluate(kept)) == wanted
    page.context.set_offline(True)
    page.locator(".library").get_by_role("link", name=re.compile("^Swan")).click()
    expect(page.get_by_text(re.compile(r"Birds · \d+ of"))).to_be_visible()
    page = visit(f"{url}class/", beside=page)
    assert page.url.endswith("#library/birds/swan")
    win_by_hints(page)
    button(page, "Figures").click()
    theme(page, "sea").click()
    expect(page.locator(".library")).to_contain_text("could not be loaded")
    visit.errors.clear()
    theme(page, "birds").click()
    expect(page.locator(".library")).to_contain_text("1 of")
    expect(page.get_by_role("link", name=re.compile("^Swan Easy.*finished"))).to_have_count(
        2
    )  # and in its pack


def test_search_on_a_phone(visit, site):
    page = visit(f"{site}#figures", **PHONE)
    box, found = page.get_by_label("Search the library"), page.locator(".library .tile .name")
    for typed, first in (
        (" CATS", "Cat"),
        ("butterflies", "Butterfly"),
        ("sailing-bo", "Sailing boat"),
        ("a", "A"),
    ):
        box.fill(typed)
        expect(found.first).to_have_text(first)
    box.fill("digits")
    expect(found).to_have_text(list("0123456789"))
    box.fill("<b>zzz")
    expect(page.locator(".library")).to_contain_text("Nothing is called “<b>zzz”")
    box.fill("swan")
    expect(found.first).to_have_text("Swan")
    assert serious_faults(page) == []
    assert page.evaluate("document.documentElement.scrollWidth") <= 320
    found.first.click()
    button(page, "Figures").click()
    expect(found.first).to_have_text("Swan")
    assert box.input_value() == "swan"
