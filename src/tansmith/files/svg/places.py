"""Where an element's coordinates lie: the page, viewports, and transforms about an origin."""

from __future__ import annotations

from collections.abc import Callable
from xml.etree.ElementTree import Element

from tansmith.files.content import Frame
from tansmith.files.svg.paths import Ruler, Size, numbers_in, transform_of
from tansmith.files.svg.style import Style
from tansmith.model.errors import InputError
from tansmith.model.geometry import Bounds

_SHARES = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}


def page_of(root: Element) -> Bounds | None:
    """None if the drawing takes whatever room a viewer gives it."""
    box = view_box(root.attrib)
    if box is None:
        ruler = Ruler((0, 0), (0, 0))
        try:
            box = 0, 0, ruler.x(root.get("width")), ruler.y(root.get("height"))
        except InputError:
            return None
    return (
        (box[0], box[1], box[0] + box[2], box[1] + box[3])
        if 0 < min(box[2:]) <= max(box[2:]) < 1e100
        else None
    )


def view_box(style: Style) -> Bounds | None:
    """Left, top, width and height."""
    values = numbers_in(style.get("viewBox", "").replace("px", ""), "the viewBox")
    return (values[0], values[1], values[2], values[3]) if len(values) == 4 and min(values[2:]) > 0 else None


def fitted(box: Bounds, room: Size, how: str) -> Frame:
    """From a viewBox to its room, as `preserveAspectRatio` says."""
    across, down = room[0] / box[2], room[1] / box[3]
    if "none" not in how:
        across = down = max(across, down) if "slice" in how else min(across, down)
    x = (room[0] - box[2] * across) * (0 if "xMin" in how else 1 if "xMax" in how else 0.5)
    y = (room[1] - box[3] * down) * (0 if "YMin" in how else 1 if "YMax" in how else 0.5)
    return Frame(across, 0, 0, down, x - box[0] * across, y - box[1] * down)


def unit_box(box: Bounds) -> Frame:
    return Frame(box[2] - box[0], 0, 0, box[3] - box[1], box[0], box[1])


def own_transform(style: Style, ruler: Ruler, bounds: Callable[[], Bounds]) -> Frame:
    """An element's transforms, about its `transform-origin`."""
    steps = [
        f"{key}({style[key]})" for key in ("translate", "rotate", "scale") if style.get(key, "none") != "none"
    ]
    text = "".join(steps) + style.get("transform", "")
    if not text:
        return Frame()
    x, y = 0.0, 0.0
    if style.get("transform-box", "view-box") != "view-box":
        x, y, right, bottom = bounds()
        ruler = ruler._replace(size=(right - x, bottom - y))
    if words := style.get("transform-origin", "").split()[:2]:
        words = [*words, "center"][:2]
        if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
            words.reverse()
        x, y = x + ruler.x(_SHARES.get(words[0], words[0])), y + ruler.y(_SHARES.get(words[1], words[1]))
    frame = transform_of(text, ruler)
    return Frame(e=x, f=y).after(frame).after(Frame(e=-x, f=-y)) if x or y else frame
