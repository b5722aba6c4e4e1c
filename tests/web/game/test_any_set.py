"""Other sets, a hand's slips, and the embedded puzzle, in real Chromium."""

import cmath
import math
from itertools import product

import pytest
from web.browser import PHONE, hosted, serious_faults, write_site
from web.playing import NAMES, button, drag, heard, middle_of, places, plan, win_by_mouse

from tansmith.files.shipped import built_in_named, built_in_packs
from tansmith.server import site as site_module

_LINK = "share/1/FFxQPdjdUBMf1HRLVs2ZwUhgH5"
_SEEN = """index => {
  const piece = document.querySelector(`[data-piece='${index}']`), seam = piece.querySelector('.seam');
  const pairs = seam.getAttribute('d').match(/[-\\d.]+,[-\\d.]+/g);
  const corners = pairs.map(pair => new DOMPoint(...pair.split(',')).matrixTransform(seam.getScreenCTM()));
  const {x, y, width, height} = piece.getBoundingClientRect();
  return [[x + width / 2, y + height / 2], ...corners.map(p => [p.x, p.y])];
}"""


@pytest.fixture(scope="module")
def sets_site(tmp_path_factory, other_sets):
    folder = tmp_path_factory.mktemp("sets")
    with pytest.MonkeyPatch.context() as patch:
        patch.setattr(site_module, "light_pack", lambda pack: pack)  # counting thousands of answers is slow
        write_site(folder, other_sets)
    with hosted(folder) as url:
        yield url


def seen(page, index):
    """A piece's handle and corners on the screen."""
    handle, *corners = (complex(*point) for point in page.evaluate(_SEEN, index))
    return handle, corners


def centred(points):
    """About their mean, and with the furthest at 1; and that mean and size."""
    mean = sum(points) / len(points)
    size = max(abs(z - mean) for z in points)
    return [(z - mean) / size for z in points], mean, size


def way_to(page, index, goal, step):
    """Whether to flip a piece, how often to turn it, and where its handle then goes."""
    handle, corners = seen(page, index)
    (own, mean, size), (wanted, middle, full) = centred(corners), centred(goal)

    def moved(z, flip, turns):
        return (-z.conjugate() if flip else z) * cmath.rect(1, math.radians(step * turns))

    ways = product([False, True], sorted(range(-180 // step, 180 // step), key=abs))
    way = min(ways, key=lambda way: round(sum(min(abs(moved(z, *way) - w) for w in wanted) for z in own), 1))
    return *way, middle + moved(handle - mean, *way) * full / size


@pytest.mark.parametrize(
    ("slug", "step"),
    [
        ("chie-no-ita-square", 45),
        ("t-puzzle-letter-t", 45),
        ("double-tangram-castle", 45),
        ("stomachion", 45),
        ("pentominoes", 90),
        ("panel", 45),
    ],
)
def test_a_piece_each_by_mouse_touch_and_keyboard_and_the_rest_by_hints(
    visit, sets_site, other_sets, slug, step
):
    shelves = [(f"{name}-", built_in_named(name)) for name in ("chie-no-ita", "t-puzzle", "double-tangram")]
    packs = shelves + [("", pack) for pack in other_sets]
    entry = next(e for start, pack in packs for e in pack if start + e.name.lower().replace(" ", "-") == slug)
    page = visit(f"{sets_site}#play/{slug}", has_touch=True)
    box = page.locator(".silhouette").bounding_box()
    unit, press = box["width"] / entry.figure.bounds[2], page.keyboard.press
    for index, placement in enumerate(list(entry.answers[0])[:3]):
        goal = [complex(box["x"], box["y"]) + complex(*corner) * unit for corner in placement.corners]
        flip, turns, to = way_to(page, index, goal, step)
        start = seen(page, index)[0]
        if index == 2:
            page.keyboard.type(f"{index + 1}{'f' * flip}{'e' * turns}{'q' * -turns}")
            press("Enter")
            for _ in range(30):
                if abs(way := to - seen(page, index)[0]) < 2:
                    break
                across = "ArrowRight" if way.real > 0 else "ArrowLeft"
                press(across if abs(way.real) > abs(way.imag) else "ArrowDown" if way.imag > 0 else "ArrowUp")
        else:
            tap = page.touchscreen.tap if index else page.mouse.click
            tap(start.real, start.imag)
            for tool in ["Flip"] * flip + ["Turn right"] * turns + ["Turn left"] * -turns:
                tap(*middle_of(button(page, tool)))
            start = seen(page, index)[0]
            if index:
                tap(to.real + 3, to.imag - 2)
            else:
                drag(page, (start.real, start.imag), (to.real + 3, to.imag - 2))
        assert abs(seen(page, index)[0] - to) < 2, f"piece {index + 1}: {heard(page)}"
    page.keyboard.type("h" * (len(entry.answers[0]) - 3))  # too few, if any took a piece back
    page.get_by_role("heading", name="Finished!").wait_for()
    if slug == "chie-no-ita-square":
        button(page, "Figures").click()
        assert page.locator(f".tile[href$='{slug}'] [class^=wood]").count() == 7
        assert page.locator(".tile .seal").count() == 1  # the square of two tangram sets is not done


def test_a_right_piece_dropped_on_a_wrong_one(visit, site):
    (fox,) = (entry for pack in built_in_packs() for entry in pack if entry.name == "fox")
    page = visit(f"{site}#play/fox")
    _, turns, x, y = list(plan(page, fox))[5]
    unit = page.locator(".silhouette").bounding_box()["width"] / fox.figure.bounds[2]
    drag(page, middle_of(button(page, NAMES[3])), (x, y - 0.24 * unit))
    win_by_mouse(page, fox, range(2))
    page.keyboard.type("6" + "e" * turns)
    drag(page, middle_of(button(page, "Square")), (x + 4, y + 5))
    assert (
        page.locator(".note").text_content() == "It overlaps the first small triangle. Move one of the two."
    )

    # The square does not hide the triangle, though that is half of it.
    middle, corners = seen(page, 3)
    probes = [[(z := middle + (corner - middle) / 2).real, z.imag] for corner in corners]
    on_top = (
        "all => all.map(([x, y]) => document.elementFromPoint(x, y).closest('[data-piece]')?.dataset.piece)"
    )
    assert "3" in page.evaluate(on_top, probes)

    button(page, "Hint").click()
    assert "small triangle was in the way, so it is back in the tray. The square slips" in heard(page)
    assert places(page) == ["set", "set", "tray", "tray", "tray", "set", "tray"]


def test_where_answers_tie_a_hint_takes_back_the_later_piece(visit, site):
    page = visit(f"{site}#play/top-hat")
    box = page.locator(".silhouette").bounding_box()
    for index, turns, x, y in [(0, 3, 2.83, 1.33), (1, 3, 2.17, 0.67), (2, 4, 3, 2.33), (3, 3, 1.67, 2.67)]:
        page.keyboard.type(f"{index + 1}{'e' * turns}")
        to = box["x"] + x * box["width"] / 5, box["y"] + y * box["width"] / 5
        drag(page, middle_of(button(page, NAMES[index])), to)
    assert places(page)[:4] == ["set"] * 4
    page.reload()
    button(page, "Hint").click()
    assert heard(page).startswith("The first small triangle was in the way")


def test_keys_follow_the_focus_guides_speak_and_flip_finds_its_piece(visit, site):
    page = visit(f"{site}#play/cat")
    for key in ("1", "s", "Tab", "s"):
        page.keyboard.press(key)
    assert "Second large triangle: set" in heard(page)
    assert places(page)[:3] == ["set", "set", "tray"]
    page.mouse.click(*middle_of(button(page, "Square")))
    page.keyboard.press("e")
    assert heard(page).startswith("Turned right. Square")
    button(page, "Flip").click()
    assert heard(page).startswith("Flipped. Parallelogram")
    page.keyboard.press("g")
    assert "The guide for the square is at the top" in heard(page)
    page.keyboard.press("n")
    assert heard(page).startswith("First large triangle")


def test_a_slip_of_the_finger_leaves_a_set_piece_where_it_is(visit, site):
    page = visit(f"{site}#play/cat", **PHONE)
    page.keyboard.type("1s")
    screen, (x, y) = page.context.new_cdp_session(page), middle_of(button(page, NAMES[0]))
    before = seen(page, 0)
    for kind, points in ("touchStart", [(x, y)]), ("touchMove", [(x + 17, y + 4)]), ("touchEnd", []):
        screen.send(
            "Input.dispatchTouchEvent", {"type": kind, "touchPoints": [{"x": x, "y": y} for x, y in points]}
        )
    drag(page, (x, y), (x + 11, y))
    assert (places(page)[0], seen(page, 0)) == ("set", before)


def test_a_tap_just_beside_a_set_piece_puts_the_chosen_one_down(visit, site):
    page = visit(f"{site}#play/cat", **PHONE)
    page.keyboard.type("1s4")
    handle, (corner, *_) = seen(page, 0)
    beside = corner + 3 * (corner - handle) / abs(corner - handle)
    # As a browser does, this gives the touch to the nearest button.
    touch = {"clientX": beside.real, "clientY": beside.imag, "pointerType": "touch", "button": 0}
    for kind in "pointerdown", "pointerup":
        button(page, NAMES[0]).dispatch_event(kind, touch)
    assert heard(page).startswith(NAMES[3])
    assert places(page)[3] != "tray"


def test_the_clock_stands_still_under_the_help(visit, site):
    ahead = "const now = performance.now.bind(performance); window.ahead = 0;"
    ahead += "performance.now = () => now() + ahead;"
    clock = "localStorage['tansmith/settings'] = JSON.stringify({version: 1, clock: true})"
    page = visit(f"{site}#play/cat", before=ahead + clock)
    button(page, "How to play").click()
    page.get_by_role("dialog").wait_for()
    page.evaluate("ahead += 5 * 3600_000")
    page.keyboard.press("Escape")
    page.wait_for_selector("dialog", state="detached")
    page.evaluate("ahead += 3600_000")
    page.wait_for_function("document.querySelector('.clock').textContent.length > 5")
    assert page.get_by_role("timer").text_content().startswith("1:")


def test_a_puzzle_in_another_sites_page_tells_of_moves_and_the_finish(visit, site, tmp_path):
    listen = "window.told = []; for (const type of ['ready', 'move', 'solved', 'error']) "
    listen += "addEventListener(`tansmith-${type}`, e => told.push({type, id: e.target.id, ...e.detail}))"
    (tmp_path / "index.html").write_text(
        f"""<!doctype html><html lang="en"><title>Class</title><link rel="icon" href="data:,">
        <script>{listen}</script><script src="{site}embed.js"></script><body style="margin: 0"><main>
        <tansmith-puzzle id="a" figure="t-puzzle-letter-t" style="width: 300px"></tansmith-puzzle></main>"""
    )
    with hosted(tmp_path) as url:
        page = visit(url, **PHONE)
        page.wait_for_function("told.length")
        inner = page.frames[1]
        boxes = inner.eval_on_selector_all(
            ".tools button, .piece", "all => all.map(b => b.getBoundingClientRect())"
        )
        assert all(b["left"] >= 0 and b["right"] <= 300 and b["bottom"] <= 460 for b in boxes)
        assert (inner.locator("header").count(), serious_faults(inner)) == (0, [])
        drag(page, middle_of(button(inner, "Triangle")), (50, 50))
        for _ in range(4):
            button(inner, "Hint").tap()
        page.wait_for_function("told.at(-1).type == 'solved'")
        told = page.evaluate("told.splice(0)")
        assert [one.get("move", one["type"]) for one in told] == ["ready", "drop", *["hint"] * 4, "solved"]
        assert (told[1]["piece"], told[1]["helped"], told[1]["pieces"][0]["at"]) == (0, False, "loose")
        assert (told[-1]["id"], told[-1]["moves"], told[-1]["hints"]) == ("a", 5, 4)
        for key in "time", "date":
            assert [one[key] for one in told] == sorted(one[key] for one in told)
        assert told[-1]["time"] > told[1]["time"] > 0
        assert inner.evaluate("localStorage.length") == 0

        def shown(figure):
            page.evaluate("f => (a.setAttribute('help', 'off'), a.setAttribute('figure', f))", figure)
            page.wait_for_function("told.length")
            return page.evaluate("told.pop()")

        assert shown(f"{site}#{_LINK}")["set"] == "tangram"
        assert button(page.frames[-1], "Hint").count() == 0
        assert shown("<b>none")["message"] == "There is no figure called “<b>none” on this site."
