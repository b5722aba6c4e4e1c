"""Walk an SVG tree, and list each visible shape in viewBox units, in the order of painting."""

from __future__ import annotations

import math
import re
from dataclasses import dataclass, replace
from functools import lru_cache

from tansmith.files.content import Frame, check_corners
from tansmith.files.svg.paths import SHAPES, Size, length_of, numbers_in, runs_of, transform_of
from tansmith.files.svg.tree import MOST_ELEMENTS, Element, Tree
from tansmith.model.errors import InputError
from tansmith.model.geometry import Bounds, Ring, as_ring, bounds_of
from tansmith.model.limits import MOST_NESTING

Colour = tuple[float, float, float]

_GROUPS = ("svg", "g", "a", "switch", "symbol")
_INHERITED = (
    "fill",
    "stroke",
    "fill-rule",
    "fill-opacity",
    "stroke-opacity",
    "stroke-width",
    "color",
    "visibility",
    "stroke-dasharray",
)
_CHART = re.compile(r"(matplotlib\.axis|legend|text)_\d+")  # what Matplotlib draws round a plot
_FAINTEST = 0.05  # paint with less opacity than this is not seen
_MOST_COPIES = MOST_ELEMENTS // 10
_PATTERN = (0.5, 0.5, 0.5)


@dataclass(frozen=True, eq=False)
class Cell:
    """The group that holds one figure on a sheet of ours."""

    key: str
    name: str
    frame: Frame | None


@dataclass(frozen=True)
class Painted:
    runs: list[Ring]  # a closed run ends on its first point
    fill: Colour | None
    stroke: Colour | None
    even_odd: bool
    dashed: bool
    piece: str | None  # what our own drawings call it
    label: str  # what an editor calls it
    cell: Cell | None
    clips: tuple[list[Painted], ...]


@dataclass(frozen=True)
class _State:
    frame: Frame
    size: Size
    inherited: dict[str, str]
    opacity: float = 1
    depth: int = 0
    copied: bool = False
    cell: Cell | None = None
    clips: tuple[list[Painted], ...] = ()


class Walk:
    def __init__(self, tree: Tree) -> None:
        self._tree = tree
        self._corners: dict[Cell | None, int] = {}
        self._copies = 0
        self.has_picture = False
        own = tree.root.attributes
        box = _view_box(tree.root) or (0, 0, length_of(own.get("width"), 0), length_of(own.get("height"), 0))
        self.page: Bounds | None = (
            (box[0], box[1], box[0] + box[2], box[1] + box[3]) if min(box[2:]) else None
        )
        style = tree.style_of(tree.root)
        self.paper = _colour(style.get("background-color", style.get("background", "none")))
        self.painted: list[Painted] = []
        self._visit(tree.root, _State(Frame(), (box[2] or 300, box[3] or 150), {}), self.painted)

    def _visit(
        self, element: Element, state: _State, out: list[Painted], user: Element | None = None
    ) -> None:
        tag = element.tag
        self._count(state)
        style = self._tree.style_of(element)
        if style.get("display") == "none" or "data-tansmith-note" in style or (tag == "symbol" and not user):
            return
        if _CHART.fullmatch(style.get("id", "")) and "figure_1" in self._tree.by_id:
            return
        self.has_picture |= tag == "image"
        if tag not in (*_GROUPS, *SHAPES, "use"):
            return
        state = self._entered(element, style, state)
        if tag in SHAPES:
            self._paint(element, style, state, out)
        elif tag == "use":
            link = next((value for key, value in style.items() if key.rpartition(":")[2] == "href"), "")
            if not link.startswith("#"):
                raise InputError("a <use> in the SVG refers to another file, which is not allowed")
            if target := self._tree.by_id.get(link[1:]):
                frame = state.frame.after(_corner(style, state.size))
                self._visit(target, replace(state, frame=frame, copied=True), out, element)
        else:
            if tag in ("svg", "symbol") and element is not self._tree.root:
                state = _in_viewport(element, user, state)
            children = element.children
            if tag == "switch":
                children = [
                    c
                    for c in children
                    if c.tag != "foreignObject" and "requiredExtensions" not in c.attributes
                ][:1]
            for child in children:
                self._visit(child, state, out)

    def _count(self, state: _State) -> None:
        if state.depth > MOST_NESTING:
            raise InputError(
                f"the SVG's <use> refers to itself, or is nested past the limit of {MOST_NESTING} levels"
            )
        self._copies += state.copied
        if self._copies > _MOST_COPIES:
            raise InputError(f"the SVG's <use> makes more copies than the limit of {_MOST_COPIES:,}")

    def _entered(self, element: Element, style: dict[str, str], state: _State) -> _State:
        frame, cell, clips = state.frame, state.cell, state.clips
        if "transform" in style:
            frame = frame.after(_about_origin(element, style, state.size))
        own = {
            k: v.strip() for k, v in style.items() if (k in _INHERITED or k[:2] == "--") and v != "inherit"
        }
        if "data-tansmith-figure" in style:
            values = numbers_in(style.get("data-frame", ""), "a frame")
            usable = len(values) == 6 and frame.determinant and Frame(*values).determinant
            back = Frame(*values).after(frame.inverse()) if usable else None
            cell = Cell(style["data-tansmith-figure"], style.get("data-name", ""), back)
        clip = self._linked(style.get("clip-path", ""))
        if clip is not None and clip.attributes.get("clipPathUnits") != "objectBoundingBox":
            inside = frame.after(transform_of(clip.attributes.get("transform", "")))
            clips += ([],)
            for child in clip.children:
                self._visit(child, _State(inside, state.size, {}, 1, state.depth + 1, True), clips[-1])
        if (mask := self._linked(style.get("mask", ""))) is not None and _is_plain(mask):
            shown: list[Painted] = []
            paint = {k: v for k, v in self._tree.style_of(mask).items() if k in _INHERITED}
            for child in mask.children:
                self._visit(child, _State(frame, state.size, paint, 1, state.depth + 1, True), shown)
            # Figma keeps a stroke inside its shape so. A mask of other colours shades, and is ignored.
            if shown and all(shape.fill == (1, 1, 1) for shape in shown):
                clips += (shown,)
        opacity = state.opacity * _share(style.get("opacity"))
        return _State(
            frame, state.size, state.inherited | own, opacity, state.depth + 1, state.copied, cell, clips
        )

    def _paint(self, element: Element, style: dict[str, str], state: _State, out: list[Painted]) -> None:
        paint = state.inherited
        fill = None if element.tag == "line" else self._paint_of("fill", "black", state)
        stroke = (
            None
            if re.fullmatch(r"[0.]+[a-z]*", paint.get("stroke-width", "1"))
            else self._paint_of("stroke", "none", state)
        )
        if paint.get("visibility") in ("hidden", "collapse") or not (fill or stroke):
            return
        runs = [state.frame.ring(run) for run in runs_of(element.tag, style, state.size)]
        self._corners[state.cell] = self._corners.get(state.cell, 0) + sum(
            max(1, len(run) - 1) for run in runs
        )
        check_corners(self._corners[state.cell])
        for run in runs:
            if not all(math.hypot(*point) < 1e100 for point in run):
                as_ring(run)  # which names the corner
        label = style.get("inkscape:label") or style.get("data-name") or style.get("id", "")
        even_odd, dashed = (
            paint.get("fill-rule") == "evenodd",
            paint.get("stroke-dasharray", "none") != "none",
        )
        if "data-tansmith-paper" in style:
            self.paper = fill
        elif runs:
            piece = style.get("data-piece")
            out.append(Painted(runs, fill, stroke, even_odd, dashed, piece, label, state.cell, state.clips))

    def _paint_of(self, key: str, default: str, state: _State) -> Colour | None:
        text = state.inherited.get(key, default)
        if variable := re.fullmatch(r"var\(\s*([\w-]+)\s*(?:,(.*))?\)", text):
            text = state.inherited.get(variable[1].lower(), variable[2] or default)
        if text.lower() == "currentcolor":
            text = state.inherited.get("color", "black")
        if state.opacity * _share(state.inherited.get(f"{key}-opacity")) < _FAINTEST:
            return None
        return _PATTERN if text.startswith("url") else _colour(text)

    def _linked(self, text: str) -> Element | None:
        match = re.match(r"\s*url\(\s*[\"']?#([^\"')]+)", text)
        return self._tree.by_id.get(match[1]) if match else None


def _is_plain(mask: Element) -> bool:
    return mask.attributes.get("maskContentUnits") != "objectBoundingBox"


@lru_cache(maxsize=256)
def _colour(text: str) -> Colour | None:
    text = text.strip().lower()
    if text in ("none", "transparent", ""):
        return None
    text = {"black": "#000000", "white": "#ffffff"}.get(text, text)
    if re.fullmatch(r"#[0-9a-f]{6}", text):
        red, green, blue = bytes.fromhex(text[1:])
        return red / 255, green / 255, blue / 255
    import svgelements

    try:
        colour = svgelements.Color(text)
        return (
            None if colour.opacity < _FAINTEST else (colour.red / 255, colour.green / 255, colour.blue / 255)
        )
    except (ValueError, TypeError, ArithmeticError):
        return _PATTERN


def _share(text: str | None) -> float:
    try:
        return length_of(text, 1, 1)
    except InputError:
        return 1


def _view_box(element: Element) -> Bounds | None:
    """Left, top, width and height."""
    values = numbers_in(element.attributes.get("viewBox", "").replace("px", ""), "the viewBox")
    return (values[0], values[1], values[2], values[3]) if len(values) == 4 and min(values[2:]) > 0 else None


def _corner(style: dict[str, str], size: Size) -> Frame:
    return Frame(e=length_of(style.get("x"), size[0]), f=length_of(style.get("y"), size[1]))


def _about_origin(element: Element, style: dict[str, str], size: Size) -> Frame:
    """The element's transform, about its `transform-origin`."""
    frame = transform_of(style["transform"])
    words = style.get("transform-origin", "").split()[:2]
    if not words:
        return frame
    words = [*words, "center"][:2]
    if words[0] in ("top", "bottom") or words[1] in ("left", "right"):
        words.reverse()
    shares = {"left": "0", "top": "0", "center": "50%", "right": "100%", "bottom": "100%"}
    left, top, right, bottom = 0.0, 0.0, *size
    if style.get("transform-box") == "fill-box" and element.tag in SHAPES:
        left, top, right, bottom = bounds_of(runs_of(element.tag, style, size) or [[(0, 0)]])
    x = left + length_of(shares.get(words[0], words[0]), right - left)
    y = top + length_of(shares.get(words[1], words[1]), bottom - top)
    return Frame(e=x, f=y).after(frame).after(Frame(e=-x, f=-y))


def _in_viewport(element: Element, user: Element | None, state: _State) -> _State:
    """Inside a nested <svg> or a <symbol>, whose viewBox is fitted to the room that it is given."""
    own = element.attributes
    given = own | (user.attributes if user else {})
    width, height = (
        length_of(given.get(k), whole, whole)
        for k, whole in zip(("width", "height"), state.size, strict=True)
    )
    frame = state.frame.after(_corner(own, state.size))
    if (box := _view_box(element)) is None:
        return replace(state, frame=frame, size=(width, height))
    across, down = width / box[2], height / box[3]
    fitting = own.get("preserveAspectRatio", "")
    if "none" not in fitting:
        across = down = max(across, down) if "slice" in fitting else min(across, down)
    x = (width - box[2] * across) * (0 if "xMin" in fitting else 1 if "xMax" in fitting else 0.5)
    y = (height - box[3] * down) * (0 if "YMin" in fitting else 1 if "YMax" in fitting else 0.5)
    fitted = Frame(across, 0, 0, down, x - box[0] * across, y - box[1] * down)
    return replace(state, frame=frame.after(fitted), size=(box[2], box[3]))
