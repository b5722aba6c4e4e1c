"""What the device keeps, in real Chromium."""

from datetime import datetime
from pathlib import Path

import pytest
from playwright.sync_api import expect
from web.browser import PHONE
from web.playing import button, places, win_by_hints

_HIDE = """hidden => {
  Object.defineProperty(document, "hidden", {value: hidden, configurable: true});
  document.dispatchEvent(new Event("visibilitychange", {bubbles: true}));
}"""


def on_date(visit, site, stamp, zone, state=None):
    page = visit(f"{site}#today", date=datetime.fromisoformat(stamp), timezone_id=zone, storage_state=state)
    return page, page.locator(".silhouette").get_attribute("d")


def test_the_streak_across_a_leap_day_and_a_flight(visit, site):
    state, shapes = None, []
    for stamp, zone, streak in [
        ("2028-02-28T23:50-08:00", "America/Los_Angeles", 1),
        ("2028-02-29T20:00-08:00", "America/Los_Angeles", 2),
        ("2028-03-02T08:00+13:00", "Pacific/Auckland", 3),
        ("2028-03-04T08:00+13:00", "Pacific/Auckland", 1),
    ]:
        page, shape = on_date(visit, site, stamp, zone, state)
        win_by_hints(page)
        assert f"{streak}-day streak" in page.locator(".result").inner_text()
        state = page.context.storage_state()
        shapes.append(shape)
        page.close()
    assert len(set(shapes)) == 4
    assert on_date(visit, site, "2028-02-29T00:10+09:00", "Asia/Tokyo")[1] == shapes[1]


def test_the_seal_leaves_the_name_of_todays_shape_clear_on_a_small_phone(visit, site):
    page = visit(f"{site}#today", **PHONE)
    win_by_hints(page)
    button(page, "Figures").click()
    seal, name = (page.locator(f".today {part}").bounding_box() for part in (".seal", "strong"))
    assert name["x"] + name["width"] <= seal["x"] or seal["y"] + seal["height"] <= name["y"] + 2
    assert page.evaluate("document.documentElement.scrollWidth <= 320")


def test_the_clock_counts_only_while_the_page_is_seen(visit, site):
    page = visit(f"{site}#play/cat", before="window.now = 0; performance.now = () => window.now")
    button(page, "Settings").click()
    page.get_by_label("Show the clock").check()
    page.get_by_label("Sound").check()
    page.get_by_label("Dark", exact=True).check()
    button(page, "Close").click()
    page.evaluate("now += 20_000")
    page.evaluate(_HIDE, True)
    page.evaluate("now += 600_000")
    page.evaluate(_HIDE, False)
    page.evaluate("now += 10_000")
    page.reload()
    assert page.get_by_role("timer").inner_text() == "0:30"
    assert page.locator("html").get_attribute("data-light") == "dark"
    page.evaluate("now += 35_000")
    win_by_hints(page)
    assert "best 1:05" in page.locator(".result").inner_text()


def test_two_tabs_both_count_and_progress_moves_to_another_device(visit, site, tmp_path):
    one = visit(f"{site}#play/cat")
    two = visit(f"{site}#play/house", beside=one)
    win_by_hints(two)
    win_by_hints(one)
    button(one, "Settings").click()
    with one.expect_download() as download:
        button(one, "Export progress").click()
    download.value.save_as(tmp_path / "progress.json")
    (tmp_path / "bad.json").write_text("{")

    other = visit(f"{site}#figures")
    button(other, "Settings").click()
    for name, said in [("bad.json", "Nothing was changed"), ("progress.json", "2 figures")]:
        other.get_by_label("Progress file").set_input_files(tmp_path / name)
        other.get_by_text(said).wait_for()
    assert other.locator(".tile .seal").count() == 2


@pytest.mark.parametrize(
    ("before", "notice"),
    [
        (
            "Object.defineProperty(window, 'localStorage', {get() { throw new Error('no') }})",
            "blocks storage",
        ),
        ("Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }", "is full"),
        ("localStorage.setItem('tansmith/settings', '{oops')", "set aside"),
    ],
    ids=["blocked", "full", "damaged"],
)
def test_bad_storage_gets_a_notice_and_play_goes_on(visit, site, before, notice):
    page = visit(f"{site}#play/cat", before=before)
    page.keyboard.press("h")
    assert notice in page.get_by_role("alert").inner_text()
    assert places(page).count("set") == 1
    button(page, "Dismiss").click()
    win_by_hints(page)


def test_an_unknown_address_says_so(visit, site):
    page = visit(f"{site}#play/no-such-thing")
    assert "no such figure" in page.inner_text("main")
    button(page, "Figures").click()
    page.wait_for_selector(".tile")


@pytest.mark.parametrize("name", ["top-hat", "Top hat"])
def test_an_address_finds_a_figure_by_its_name(visit, site, name):
    assert visit(f"{site}#play/{name}").locator("h1").inner_text() == "Top hat"


def test_the_bare_address_returns_to_what_was_played_last(visit, site, awkward):
    page = visit(f"{site}#play/{awkward[0].figure.id}")
    page.keyboard.press("h")
    for fragment, name in [("today", "Today’s shape"), ("play/cat", "Cat")]:
        visit(f"{site}#{fragment}", beside=page)
        assert visit(site, beside=page).locator("h1").inner_text() == name


@pytest.mark.parametrize(
    ("hints", "back", "shown"),
    [(0, 2, 2), (1, 2, 1), (1, 3, 3), (7, 2, 2)],
    ids=["untouched", "begun yesterday", "begun long ago", "finished"],
)
def test_a_shape_left_open_gives_way_unless_it_was_begun_yesterday(visit, site, hints, back, shown):
    page, _ = on_date(visit, site, "2028-05-01T20:00Z", "UTC")
    for _ in range(hints):
        page.keyboard.press("h")
    page.clock.set_fixed_time(f"2028-05-0{back}T08:00Z")
    page.evaluate(_HIDE, False)
    expect(page.locator(".title p")).to_contain_text(f" {shown} May")


def test_an_import_in_mid_game_does_not_put_the_clock_back(visit, site):
    page = visit(f"{site}#play/cat", before="window.now = 0; performance.now = () => window.now")
    page.evaluate("now += 20_000")
    button(page, "Settings").click()
    page.get_by_label("Progress file").set_input_files(Path(__file__).with_name("progress-version-1.json"))
    page.get_by_text("2 figures").wait_for()
    page.get_by_label("Show the clock").check()
    assert page.locator(".clock").text_content() == "0:20"
