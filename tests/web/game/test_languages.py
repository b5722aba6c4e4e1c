"""The game in each language: how one is chosen, what is fetched, and that it fits a small phone."""

import pytest
from playwright.sync_api import expect
from web.browser import PHONE, hosted, write_site
from web.playing import button, spilt_anywhere

from tansmith.words import languages, named, speaking

expect.set_options(timeout=30_000)
FETCHED = (
    "performance.getEntriesByType('resource').flatMap(({name}) => name.match(/words\\/\\w+\\.json/) ?? [])"
)


@pytest.mark.parametrize("code", languages()[1:])
def test_no_language_overflows_a_small_phone(visit, site, code):
    page = visit(f"{site}#play/cat", locale=code, **PHONE)
    with speaking(code):
        assert page.locator("h1").text_content().lower() == named("figure", "cat").lower()
        assert (page.locator("html").get_attribute("lang"), page.evaluate(FETCHED)) == (
            code,
            [f"words/{code}.json"],
        )
        assert spilt_anywhere(page, site, ["100%"]) == {}


def test_a_chosen_language_is_searched_in_and_lasts_offline(visit, tmp_path):
    write_site(tmp_path)
    with hosted(tmp_path) as url:
        page = visit(f"{url}#figures", service_workers="allow")
        assert page.evaluate(FETCHED) == []
        button(page, "Settings").click()
        page.get_by_label("Language").select_option(label="Español")
        expect(page.get_by_label("Idioma")).to_be_focused()
        page.keyboard.press("Escape")
        page.get_by_label("Buscar en la biblioteca").fill("buho")
        expect(page.locator(".library .tile .name")).to_have_text(["Búho"])
        page.wait_for_function(
            "navigator.serviceWorker.controller?.scriptURL.endsWith('=es')", timeout=240_000
        )
        kept = "Promise.all(['es', 'fr'].map((code) => caches.match(`words/${code}.json`).then(Boolean)))"
        assert page.evaluate(kept) == [True, False]

        # The embed does as its page says, whatever the player has chosen in the game.
        (tmp_path / "page.html").write_text(
            '<link rel="icon" href="icon.svg"><script src="embed.js"></script>'
            '<main><tansmith-puzzle figure="cat" lang="de"></tansmith-puzzle></main>'
        )
        embedded = visit(f"{url}page.html", beside=page).frame_locator("iframe[title=Legespiel]")
        expect(embedded.get_by_role("button", name="Tipp")).to_be_visible()
    page.goto("about:blank")
    page.goto(f"{url}#play/cat")
    expect(page.locator("h1")).to_have_text("Gato")
