"""The table, in real Chromium."""

import math
import re

import pytest
from web.browser import PHONE, serious_faults
from web.playing import NAMES, button, drag, heard, middle_of, places, plan, win_by_hints, win_by_mouse

from tansmith.files.shipped import built_in_packs


@pytest.fixture
def tilted(awkward):
    """A figure with a piece well off the steps of 45°."""

    def tilt(entry):
        turns = [
            math.degrees(math.atan2(b[1] - a[1], b[0] - a[0]))
            for a, b, *_ in (p.corners for p in entry.answers[0])
        ]
        return any(10 < turn % 45 < 20 for turn in turns)

    return next(filter(tilt, awkward))


def address(site, entry):
    return f"{site}#play/{entry.figure.id}"


def test_a_win_by_mouse_survives_reloads_and_earns_a_star(visit, site):
    entry = built_in_packs()[0][0]
    page = visit(address(site, entry))
    assert not page.get_by_role("timer").is_visible()
    win_by_mouse(page, entry, range(4))
    before = middle_of(button(page, NAMES[2]))
    page.reload()
    assert middle_of(button(page, NAMES[2])) == pytest.approx(before)
    assert places(page) == ["set"] * 4 + ["tray"] * 3
    button(page, "Undo").click()
    assert places(page)[3] == "tray"
    button(page, "Redo").click()
    win_by_mouse(page, entry, range(4, 7))
    assert "you earn a star" in heard(page)
    page.reload()
    page.get_by_role("heading", name="Well made!").wait_for()
    assert places(page) == ["set"] * 7
    button(page, "Figures").click()
    page.get_by_role(
        "link", name=re.compile(f"{entry.name}.*, finished with a star", re.IGNORECASE)
    ).wait_for()


def test_a_win_by_touch_alone_at_free_angles(visit, site, tilted):
    page = visit(address(site, tilted), **PHONE)
    screen = page.context.new_cdp_session(page)

    def touch(kind, *points):
        screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
        )

    for index, (flip, turns, x, y) in enumerate(list(plan(page, tilted))):
        piece = button(page, NAMES[index])
        page.touchscreen.tap(*middle_of(piece))
        if flip:
            button(page, "Flip").tap()
        for _ in range(turns):
            page.touchscreen.tap(*middle_of(piece))
        if index in (0, 3):
            page.touchscreen.tap(x, y)
            continue
        touch("touchStart", middle_of(piece))
        touch("touchMove", (160, 300))
        page.wait_for_selector(".piece.held")
        rise = 300 - middle_of(piece)[1]
        assert rise > 26
        touch("touchMove", (x + 1, y + rise - 1))
        touch("touchEnd")
    page.get_by_role("heading", name="Well made!").wait_for()


def test_a_win_by_keyboard_alone_at_free_angles(visit, site, tilted):
    page = visit(address(site, tilted))
    press = page.keyboard.press
    for index, (flip, turns, x, y) in enumerate(list(plan(page, tilted))):
        press(str(index + 1))
        assert f"{NAMES[index]}: in the tray" in heard(page)
        for key in ["f"] * flip + ["e"] * turns + ["q", "e", "Enter"]:
            press(key)
        for _ in range(40):
            u, v = middle_of(page.locator(f"[data-piece='{index}']"))
            if max(abs(x - u), abs(y - v)) < 1:
                break
            across, down = "ArrowRight" if x > u else "ArrowLeft", "ArrowDown" if y > v else "ArrowUp"
            press(across if abs(x - u) > abs(y - v) else down)
    page.get_by_role("heading", name="Well made!").wait_for()
    press("Tab")
    press("Enter")
    page.wait_for_selector("[data-at=tray]")


def test_keys_speak_and_help_is_not_forgotten(visit, site):
    entry = built_in_packs()[0][0]
    page = visit(address(site, entry))
    page.wait_for_function("document.querySelector('.table [role=status]').textContent.includes('corners')")
    for key, said in [
        ("6", "Square: in the tray.* It is chosen"),
        ("s", r"Spot 1 of \d+\. Square: set"),
        ("Backspace", "Square: in the tray"),
        ("z", "Undone. Square: set"),
        ("y", "Redone. Square: in the tray"),
        ("d", "7. Parallelogram: in the tray"),
        ("h", ": set "),
        ("z", "0 of 7 set"),
        ("z", "Square: set"),
        ("z", "0 of 7 set"),
    ]:
        page.keyboard.press(key)
        assert re.search(said, heard(page))
    page.reload()
    win_by_mouse(page, entry)
    assert "Finish without help" in heard(page)
    button(page, "Play again").click()
    page.keyboard.press("g")
    assert page.locator(".guides").get_attribute("d").count("Z") == 7
    assert button(page, "Guides").get_attribute("aria-pressed") == "true"


def test_a_long_hint_never_covers_the_figure_which_then_keeps_still(visit, site):
    page = visit(f"{site}#play/cat", **PHONE)
    for key in "1s3sh":
        page.keyboard.press(key)
    assert "in the way" in page.locator(".note").text_content()
    for width, height in [(320, 568), (568, 320)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        figure = page.locator(".silhouette").bounding_box()
        assert figure["y"] + figure["height"] <= page.locator(".note").bounding_box()["y"]
    drag(page, middle_of(button(page, "Square")), (50, 100))
    assert page.locator(".note").text_content() == "It sticks out. Turn it or move it."
    assert page.locator(".silhouette").bounding_box() == figure


def test_tapping_one_place_keeps_turning_the_piece_that_was_there(visit, site):
    page = visit(f"{site}#play/cat")
    piece = button(page, NAMES[0])
    drag(page, middle_of(piece), (160, 250))
    tip = page.locator("[data-piece='0'] .face").bounding_box()
    for _ in range(3):
        page.mouse.click(tip["x"] + 30, tip["y"] + tip["height"] - 8)
    assert "pointing down and right" in heard(page)


def test_the_landing_outline_follows_a_turn_in_the_hand(visit, site):
    entry = built_in_packs()[0][0]
    page = visit(address(site, entry))
    _, turns, x, y = next(plan(page, entry))
    for key in "1" + "e" * turns:
        page.keyboard.press(key)
    page.mouse.move(*middle_of(button(page, NAMES[0])))
    page.mouse.down()
    page.mouse.move(x, y, steps=2)
    ghost = page.locator(".ghost").first
    for key, opacity in [("e", "0"), ("q", "1")]:
        page.keyboard.press(key)
        assert ghost.evaluate("ghost => ghost.style.opacity") == opacity


def test_the_tray_takes_a_piece_back_and_none_is_lost(visit, site):
    page = visit(f"{site}#play/cat")
    piece = button(page, NAMES[0])
    drag(page, middle_of(piece), (1, 690))
    drag(page, middle_of(piece), (40, 120))
    assert places(page)[0] == "loose"
    for width, height in [(320, 480), (568, 320), (2200, 1200)]:
        page.set_viewport_size({"width": width, "height": height})
        page.evaluate("new Promise(done => requestAnimationFrame(() => requestAnimationFrame(done)))")
        boxes = page.eval_on_selector_all(
            "button:not(.more *)", "all => all.map(b => b.getBoundingClientRect())"
        )
        assert all(
            b["left"] >= 0 and b["top"] >= 0 and b["right"] <= width and b["bottom"] <= height for b in boxes
        )
        assert page.evaluate("document.documentElement.scrollWidth <= innerWidth")
    drag(page, middle_of(piece), middle_of(page.locator(".tray")))
    assert places(page)[0] == "tray"


@pytest.mark.parametrize(("motion", "lively"), [("no-preference", True), ("reduce", False)])
def test_the_celebration_respects_reduced_motion(visit, site, motion, lively):
    count = "window.runs = 0; const {animate} = Element.prototype; Element.prototype.animate = "
    count += "function (...all) { runs++; return animate.apply(this, all) }"
    page = visit(f"{site}#play/cat", reduced_motion=motion, before=count, **PHONE)
    win_by_hints(page)
    assert page.evaluate("runs > 0") == lively
    assert (
        page.evaluate("getComputedStyle(document.querySelector('.piece')).transitionDuration != '0s'")
        == lively
    )


@pytest.mark.parametrize(
    "options", [{}, PHONE | {"color_scheme": "dark"}], ids=["light desktop", "dark phone"]
)
def test_axe_finds_nothing_serious(visit, site, options):
    page = visit(f"{site}#play/cat", **options)
    assert serious_faults(page) == []
    win_by_hints(page)
    assert serious_faults(page) == []
    for name in ("How to play", "Settings"):
        button(page, name).click()
        page.get_by_role("dialog", name=name).wait_for()
        assert serious_faults(page) == []
        page.keyboard.press("Escape")
    button(page, "Figures").click()
    page.wait_for_selector(".tile")
    assert serious_faults(page) == []
