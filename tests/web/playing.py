"""Playing in a browser as a person does, knowing only a pack's numbers and what is on the screen."""

import math

from tansmith.model.figure import Figure
from tansmith.model.sets import PieceSet, as_set
from tansmith.words import _, language, pgettext

# A user's own, drawn assembled: odd angles, notches, and a pair of twins that lie differently.
DISSECTION = PieceSet.from_polygons(
    [
        ("hook", [(0, 0), (4, 0), (3, 2), (2, 1.5), (1, 3), (0, 3)]),
        ("flag", [(4, 0), (7, 0), (7, 3), (5, 3), (3, 2)]),
        ("dart", [(1, 3), (2, 1.5), (3, 2), (5, 3), (3, 3)]),
        ("blade", [(0, 3), (7, 3), (0, 5)]),
        ("blade", [(7, 3), (7, 5), (0, 5)]),
    ],
    name="my <b>panel</b>",
)
DISSECTED = Figure.from_corners([(0, 0), (7, 0), (7, 5), (0, 5)])

NAMES = [
    "First large triangle",
    "Second large triangle",
    "Medium triangle",
    "First small triangle",
    "Second small triangle",
    "Square",
    "Parallelogram",
]
_STARTS = [180, 0, 180, 180, 0, 0, 0]  # how the pieces lie in the tray
# Words and buttons that leave the screen, or the box that they belong in, with text at each size.
_SPILT = """async (sizes) => {
    const spilt = [];
    for (const size of sizes) {
        document.documentElement.style.fontSize = size;
        await document.fonts.ready;
        const within = document.querySelector("dialog[open]") ?? document.querySelector("main");
        const walker = document.createTreeWalker(within, NodeFilter.SHOW_TEXT);
        while (walker.nextNode()) {
            const [range, parent] = [new Range(), walker.currentNode.parentElement];
            if (parent.closest(".unseen, .more, .title, .packs, .undo > p, .studio-bar h1, option")) continue;
            range.selectNode(walker.currentNode);
            const holder = parent.closest("button, label, a, .tray, .card, dialog, html");
            const box = holder.getBoundingClientRect();
            for (const { left, right, top, bottom, width } of range.getClientRects()) {
                const across = left < Math.max(0, box.left) - 1 || right > Math.min(320, box.right) + 1;
                const down = !holder.matches("dialog") && (top < box.top - 4 || bottom > box.bottom + 4);
                if (width && (across || down)) spilt.push(`${size} ${range}`);
            }
        }
        if (document.documentElement.scrollWidth > 320) spilt.push(`${size} the page`);
    }
    return spilt;
}"""


def spilt_anywhere(page, site, sizes):
    """By screen, the words that do not fit. The page shows a puzzle in the current language."""
    spilt = {"play": page.evaluate(_SPILT, sizes)}
    for number in range(7):
        button(page, pgettext("tool", "Hint")).dispatch_event("click")
        spilt[f"hint {number}"] = page.evaluate(_SPILT, sizes)
        assert language() == "en" or " the " not in page.locator("main").text_content()
    page.get_by_role("heading", name=_("Finished!")).wait_for()
    spilt["result"] = page.evaluate(_SPILT, sizes)
    for name in (_("How to play"), _("Settings")):
        button(page, name).dispatch_event("click")
        page.get_by_role("dialog", name=name).wait_for()
        spilt[name] = page.evaluate(_SPILT, sizes)
        page.keyboard.press("Escape")
    for address, part in [
        ("figures", ".advice:visible"),
        ("calendar", ".calendar"),
        ("story", ".story"),
        ("studio/design", ".bench"),
        ("studio/collect", ".packs"),
    ]:
        page.goto(f"{site}#{address}")
        page.wait_for_selector(part, state="attached")
        spilt[address] = page.evaluate(_SPILT, sizes)
    return {screen: words for screen, words in spilt.items() if words}


def button(page, name):
    return page.get_by_role("button", name=name, exact=True)


def middle_of(locator):
    box = locator.bounding_box()
    return box["x"] + box["width"] / 2, box["y"] + box["height"] / 2


def places(page):
    return page.eval_on_selector_all("[data-piece]", "pieces => pieces.map(piece => piece.dataset.at)")


def heard(page):
    return page.locator(".table [role=status]").text_content()


def plan(page, entry):
    """For each piece: whether to flip it, how often to turn it, and where on the screen it goes."""
    return plan_in(page.locator(".card .silhouette").bounding_box(), entry)


def plan_in(box, entry):
    left, top, right, _ = entry.figure.bounds
    unit = box["width"] / (right - left)
    for piece, start, placement in zip(as_set("tangram").pieces, _STARTS, entry.answers[0], strict=True):
        own, _ = _centred(piece.corners)
        goal, middle = _centred(placement.corners)

        def miss(way, own=own, goal=goal, start=start):
            angle = math.radians(start + 45 * way[1])
            turned = [
                (-z.conjugate() if way[0] else z) * complex(math.cos(angle), math.sin(angle)) for z in own
            ]
            return round(sum(min(abs(z - w) for w in goal) for z in turned), 4)

        flips = [False, True] if piece.name == "parallelogram" else [False]
        ways = [(flip, turns) for flip in flips for turns in range(8)]
        yield (
            *min(ways, key=miss),
            box["x"] + (middle.real - left) * unit,
            box["y"] + (middle.imag - top) * unit,
        )


def _centred(corners):
    points = [complex(*corner) for corner in corners]
    middle = sum(points) / len(points)
    return [point - middle for point in points], middle


def drag(page, start, end):
    page.mouse.move(*start)
    page.mouse.down()
    page.mouse.move(*end, steps=2)
    page.mouse.up()


def win_by_mouse(page, entry, pieces=range(7)):
    for index, (flip, turns, x, y) in enumerate(list(plan(page, entry))):
        if index in pieces:
            piece = button(page, NAMES[index])
            page.mouse.click(*middle_of(piece))
            if flip:
                button(page, "Flip").click()
            for _turn in range(turns):
                page.mouse.click(*middle_of(piece))
            drag(page, middle_of(piece), (x + 3, y - 2))


def win_by_hints(page):
    page.wait_for_selector(".board")
    for _hint in range(7):
        page.keyboard.press("h")
    page.get_by_role("heading", name="Finished!").wait_for()
