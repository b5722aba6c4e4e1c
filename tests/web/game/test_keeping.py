"""No second tab, import or midnight destroys work."""

import io
import json
import random
from datetime import UTC, datetime, timedelta
from pathlib import Path
from urllib.request import urlopen

from PIL import Image
from playwright.sync_api import expect
from web.browser import PHONE, serious_faults
from web.playing import button, middle_of, places, win_by_hints, win_by_mouse

from tansmith.files.shipped import built_in_packs

expect.set_options(timeout=30_000)
FULL = "Storage.prototype.setItem = () => { throw new DOMException('', 'QuotaExceededError') }"
BOARD = """() => [...document.querySelectorAll("[data-piece]")]
    .map((piece) => piece.getAttribute("aria-description")).join()"""


def set_pieces(page):
    return page.locator("[data-piece][data-at=set]")


def keys(page, presses):
    for key in presses:
        page.keyboard.press(key)


def exported(page):
    button(page, "Settings").click()
    with page.expect_download() as download:
        button(page, "Export progress").click()
    page.keyboard.press("Escape")
    return Path(download.value.path()).read_bytes()


def bring(page, content):
    """Imports it, and leaves Settings open."""
    button(page, "Settings").click()
    file = {"name": "progress.json", "mimeType": "application/json", "buffer": content}
    page.get_by_label("Progress file").set_input_files(file)
    expect(page.locator(".outcome")).not_to_be_empty()


def test_tabs_follow_each_other(visit, site):
    one = visit(f"{site}#play/cat")
    two = visit(f"{site}#play/cat", beside=one)
    keys(one, "hhhhhh")
    expect(set_pieces(two)).to_have_count(6)
    keys(two, f"{places(two).index('tray') + 1}e")
    one.reload()
    expect(set_pieces(one)).to_have_count(6)
    keys(one, "h")
    expect(two.get_by_role("heading", name="Finished!")).to_be_visible()


def test_an_import_merges_brings_settings_and_can_be_undone(visit, site):
    entry = built_in_packs()[0][0]
    page, other = (visit(f"{site}#play/{entry.figure.id}", **PHONE) for _ in range(2))
    win_by_mouse(page, entry, range(6))
    keys(other, "7e")
    other.evaluate("import('./device.js').then((device) => device.changeSettings({theme: 'harbour'}))")
    bring(page, exported(other))
    expect(page.locator(".outcome")).to_be_in_viewport(ratio=0.99)
    expect(page.get_by_label("Harbour")).to_be_checked()
    expect(set_pieces(page)).to_have_count(6)
    button(page, "Undo the import").click()
    expect(page.locator("html")).to_have_attribute("data-theme", "workshop")
    page.keyboard.press("Escape")

    win_by_mouse(page, entry, [6])
    win_by_hints(other)
    bring(page, exported(other))
    page.reload()
    expect(page.get_by_role("heading", name="Well made!")).to_be_visible()


def test_an_import_that_cannot_be_saved_says_so_in_the_dialog(visit, site):
    page = visit(f"{site}#figures", before=FULL, **PHONE)
    bring(page, Path(__file__).with_name("progress-version-1.json").read_bytes())
    expect(page.locator(".outcome")).to_contain_text("could not be saved")
    assert "Imported" not in page.locator(".outcome").inner_text()
    expect(page.locator("dialog").get_by_role("alert")).to_contain_text("is full")
    button(page, "Dismiss").click()


def test_a_shape_outlasts_midnight_and_each_day_has_an_address(visit, site):
    page = visit(f"{site}#today", date="2028-02-28T12:00Z", timezone_id="UTC")
    win_by_hints(page)
    page.clock.set_fixed_time("2028-02-29T23:55Z")
    page.reload()
    expect(page.locator(".title p")).to_have_text("Tuesday 29 February")
    keys(page, "hhhhhh")
    chooser = visit(f"{site}#figures", beside=page)
    expect(chooser.locator(".today .date")).to_contain_text("29 February")

    page.clock.set_fixed_time("2028-03-01T00:03Z")
    expect(chooser.locator(".today .date")).to_contain_text("1 March")
    expect(chooser.get_by_role("link", name="Finish yesterday’s shape")).to_be_visible()
    page.reload()
    expect(set_pieces(page)).to_have_count(6)
    assert page.url.endswith("#day/2028-02-29")
    keys(page, "h")
    button(page, "Today’s shape").click()
    expect(set_pieces(page)).to_have_count(0)
    win_by_hints(page)
    expect(page.locator(".result")).to_contain_text("3-day streak")

    chooser.get_by_role("link", name="Calendar").click()
    expect(chooser.locator("a.day")).to_have_count(1)
    chooser.mouse.move(*middle_of(button(chooser, "Earlier month")))
    for count, month in enumerate(["February", "January"], 1):
        chooser.mouse.down(click_count=count)
        chooser.mouse.up(click_count=count)
        expect(chooser.locator("h2")).to_have_text(f"{month} 2028")
    button(chooser, "Later month").click()
    expect(chooser.locator("a.day")).to_have_count(29)
    expect(chooser.locator("a.day .seal")).to_have_count(2)
    assert chooser.locator("tbody tr").first.locator("td").all_inner_texts() == ["", *"123456"]
    assert serious_faults(chooser) == []
    chooser.get_by_role("link", name="Sunday 27 February").click()
    expect(chooser.locator(".title p")).to_have_text("Sunday 27 February")
    for date, said in [("2028-02-30", "no such date"), ("2028-03-09", "not come yet")]:
        page.goto(f"{site}#day/{date}")
        expect(page.locator("main")).to_contain_text(said)


def test_a_flight_to_sydney_keeps_the_streak(visit, site):
    noons = [datetime(2027, 3, day, 12, tzinfo=UTC).timestamp() for day in (1, 2, 3)]
    days = [{"day": int(noon // 86400), "time": noon * 1000, "zone": 0} for noon in noons]
    page = visit(f"{site}#today", date="2027-03-05T11:05+11:00", timezone_id="Australia/Sydney")
    bring(
        page, json.dumps({"format": "tansmith-progress", "version": 1, "figures": {}, "days": days}).encode()
    )
    page.keyboard.press("Escape")
    win_by_hints(page)
    expect(page.locator(".result")).to_contain_text("4-day streak")


def test_those_with_work_to_lose_are_told_how_to_keep_it(visit, site):
    page = visit(
        f"{site}#figures", before="window.asked = 0; navigator.storage.persist = async () => !++asked"
    )
    expect(page.locator(".today .frame svg")).to_be_visible()
    assert (page.locator(".advice").is_visible(), page.evaluate("asked")) == (False, 0)
    page.locator(".tile").first.click()
    win_by_hints(page)
    button(page, "Figures").click()
    button(page, "How to keep it").click()
    expect(page.locator("dialog")).to_contain_text("has not promised")
    assert (page.evaluate("asked"), serious_faults(page)) == (1, [])
    page.keyboard.press("Escape")
    button(page, "Not now").click()
    page.reload()
    expect(page.locator(".today .frame svg")).to_be_visible()
    assert not page.locator(".advice").is_visible()

    faults = page.context.new_cdp_session(page).send("Page.getAppManifest")
    icons = json.loads(faults["data"])["icons"]
    icons.append({"src": page.locator("[rel=apple-touch-icon]").get_attribute("href"), "sizes": "180x180"})
    assert faults["errors"] == []
    assert {"192x192", "512x512"} <= {icon["sizes"] for icon in icons}
    for icon in icons:
        with urlopen(site + icon["src"]) as reply:
            assert "{}x{}".format(*Image.open(io.BytesIO(reply.read())).size) == icon["sizes"]


def test_random_moves_reloads_imports_and_clock_changes_in_two_tabs_lose_nothing(visit, site):
    """The test remembers what it last saw at each address. merging.test.js plays far longer, with no page."""
    rng, now = random.Random(4), datetime(2028, 2, 28, 23, 50, tzinfo=UTC)
    addresses = ["play/cat", "day/2028-02-28"]
    away, files = visit(site, date=now), []
    for address in addresses:
        away.goto(f"{site}#{address}")
        expect(away.locator("h1")).to_have_text("Cat" if "cat" in address else "Today’s shape")
        keys(away, "hhhh")
    files.append(exported(away))
    away.close()
    tabs = [visit(f"{site}#today", date=now, timezone_id="UTC")]
    keys(tabs[0], "h")
    tabs.append(visit(f"{site}#play/cat", beside=tabs[0]))
    where = addresses[::-1]
    seen = {address: tab.evaluate(BOARD) for address, tab in zip(where, tabs, strict=True)}

    def settled(number):
        tabs[number].wait_for_function(f"(board) => ({BOARD})() === board", arg=seen[where[number]])

    deeds = ["move"] * 14 + ["reload", "go", "clock"] * 4 + ["import"] * 3 + ["export"]
    rng.shuffle(deeds)
    for deed in deeds:
        page = tabs[number := rng.randrange(2)]
        settled(number)
        if deed == "move" and set_pieces(page).count() < 5:
            keys(page, rng.choice(["h", "h", "z", f"{rng.randint(1, 7)}s", f"{rng.randint(1, 7)}e"]))
        elif deed == "move":
            keys(page, [str(places(page).index("set") + 1), "Backspace"])
        elif deed == "reload":
            page.reload()
        elif deed == "go":
            where[number] = rng.choice(addresses)
            page.goto(f"{site}#{where[number]}")
            expect(page.locator("h1")).to_contain_text("Cat" if "cat" in where[number] else "shape")
        elif deed == "clock":
            page.clock.set_fixed_time(now + timedelta(minutes=rng.choice([-600, 13, 700])))
        elif deed == "export":
            files.append(exported(page))
        else:
            bring(page, rng.choice(files))
            page.keyboard.press("Escape")
            for address in addresses:
                page.goto(f"{site}#{address}")
                expect(page.locator("h1")).to_contain_text("Cat" if "cat" in address else "shape")
                if "set " not in seen[address]:
                    seen[address] = page.evaluate(BOARD)  # a bare board simply gives way
                elif page.evaluate(BOARD) != seen[address]:
                    keys(page, "z")
                assert page.evaluate(BOARD) == seen[address]
            where[number] = addresses[-1]
        if deed == "move":
            seen[where[number]] = page.evaluate(BOARD)
        settled(0)
        settled(1)
