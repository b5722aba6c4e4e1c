"""Walk an SVG tree, and list each visible shape in viewBox units, in the order of painting."""

from __future__ import annotations

import math
import re
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, replace
from typing import Literal
from xml.etree.ElementTree import Element

from tansmith.files.content import Frame, check_corners
from tansmith.files.svg.colours import BLACK, CLEAR, WHITE, Colour, colour_of
from tansmith.files.svg.paints import Paints, share_of
from tansmith.files.svg.paths import SHAPES, Ruler, numbers_in, runs_of, transform_of
from tansmith.files.svg.places import fitted, own_transform, page_of, unit_box, view_box
from tansmith.files.svg.style import Style, Styles, handed_down
from tansmith.files.svg.tree import MOST_ELEMENTS, Tree, embedded
from tansmith.model.errors import InputError
from tansmith.model.geometry import Bounds, Ring, as_ring, bounds_of
from tansmith.model.limits import MOST_NESTING

_GROUPS = ("svg", "g", "a", "switch", "symbol")
_DRAWN = (*_GROUPS, *SHAPES, "use", "image", "text")
_CHART = re.compile(r"(matplotlib\.axis|legend|text)_\d+")  # what Matplotlib draws round a plot
_FAINTEST = 0.05  # paint with less opacity than this is not seen
_MOST_COPIES = MOST_ELEMENTS // 10
_FINE = 1 / 2000  # of the page: curves need few sides if they are small, as letters are
_BROAD = 0.1  # of the page: a stroke this wide is a shape, not a line
_UNFOLLOWED = {"mix-blend-mode": ("normal", "multiply", "darken"), "mask-image": ("none",)}

_Purpose = Literal["paint", "outline", "clip", "luminance", "alpha"]  # what the shapes are wanted for


@dataclass(frozen=True, eq=False)
class Cell:
    """The group that holds one figure on a sheet of ours."""

    key: str
    name: str
    frame: Frame | None


@dataclass(frozen=True, eq=False)
class Window:
    """A clipping path, mask or viewport. Its white shapes open it, and its black ones shut it again."""

    shapes: list[Painted]


@dataclass(frozen=True, eq=False)
class Painted:
    runs: list[Ring]  # a closed run ends on its first point
    fill: Colour | None = WHITE
    stroke: Colour | None = None
    even_odd: bool = False
    dashed: bool = False
    piece: str | None = None  # what our own drawings call it
    label: str = ""  # what an editor calls it
    cell: Cell | None = None
    windows: tuple[Window, ...] = ()
    textured: bool = False  # filled with a gradient or a pattern


@dataclass(frozen=True)
class _State:
    frame: Frame
    ruler: Ruler
    inherited: Style
    purpose: _Purpose = "paint"
    opacity: float = 1
    depth: int = 0
    copied: bool = False
    cell: Cell | None = None
    windows: tuple[Window, ...] = ()


class Walk:
    def __init__(self, tree: Tree) -> None:
        self.tree, self.styles = tree, Styles(tree)
        self.painted: list[Painted] = []
        self.unfollowed: set[str] = set()  # features that only a picture of the drawing will show
        self.unread = [f"the style sheet {link[:40]!r}" for link in self.styles.unread]
        self.has_text = self.has_markers = False
        self.page = page_of(tree.root)
        self._paints = Paints(tree, self.styles)
        self._corners: dict[Cell | None, int] = {}
        self._windows: dict[tuple[Element, Frame, Bounds | None], tuple[Window, ...]] = {}
        self._copies = 0
        self._show_first_slide()
        above = self.styles.at(tree.parents.get(tree.root))
        style = self.styles.own(tree.root, above)
        paper = colour_of(style.get("background-color", style.get("background", "none")))
        self.paper = (paper or CLEAR).over(WHITE)
        size = (self.page[2] - self.page[0], self.page[3] - self.page[1]) if self.page else Ruler().size
        self._visit(tree.root, _State(Frame(), Ruler(size, size), above), self.painted)

    def _show_first_slide(self) -> None:
        """LibreOffice hides every slide, and has a script show them in turn."""
        shows = self.tree.root.iterfind("g[@class='SlideGroup']/g[@visibility='hidden']")
        for number, slide in enumerate(shows):
            if number:
                self.unread.append("any slide after the first")
                break
            del slide.attrib["visibility"]

    def _visit(self, element: Element, state: _State, out: list[Painted], user: Style | None = None) -> None:
        self._count(state)
        if element.tag not in _DRAWN or (element.tag == "symbol" and user is None):
            return
        style = self.styles.own(element, state.inherited)
        if style.get("display") != "none" and _passes(style) and not is_furniture(style, self.tree):
            inside = self._entered(element, style, state, user)
            if state.purpose != "outline":
                self._draw(element, style, inside, out, user)
            elif box := self._bounds(element, style, inside, user):  # viewers turn the box, not the shape
                out.append(
                    Painted([inside.frame.after(unit_box(box)).ring([(0, 0), (1, 0), (1, 1), (0, 1)])])
                )

    def _bounds(self, element: Element, style: Style, inside: _State, user: Style | None) -> Bounds | None:
        """Of an element's geometry, painted or not, in its own coordinates."""
        shapes: list[Painted] = []
        bare = _State(Frame(), inside.ruler, inside.inherited, "outline", depth=inside.depth, copied=True)
        self._draw(element, style, bare, shapes, user)
        return bounds_of(run for shape in shapes for run in shape.runs) if shapes else None

    def _draw(
        self, element: Element, style: Style, state: _State, out: list[Painted], user: Style | None
    ) -> None:
        tag = element.tag
        if tag in SHAPES:
            self._paint(tag, style, state, out)
        elif tag == "use":
            link = style.get("href", "#").strip()
            if not link.startswith("#"):
                self.unread.append(f"the linked drawing {link[-40:]!r}")
            elif (target := self.tree.linked(link)) is not None:
                self._visit(target, replace(state, copied=True), out, style)
        elif tag == "text":
            self.has_text = True
            if state.purpose not in ("paint", "outline"):
                self.unfollowed.add("text")
        elif tag == "image":
            if state.opacity < _FAINTEST or state.inherited["visibility"] != "visible":
                return
            if embedded(link := style.get("href", "")) is not None:
                self.unfollowed.add("picture" if state.purpose == "paint" else "mask")
            elif link:
                self.unread.append(f"the linked picture {link[-40:]!r}")
        else:
            if tag in ("svg", "symbol") and element is not self.tree.root:
                state = _in_viewport(style, user or {}, state)
            children = list(element)
            if tag == "switch":
                children = [c for c in children if c.tag in _DRAWN and _passes(c.attrib)][:1]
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

    def _entered(self, element: Element, style: Style, state: _State, user: Style | None) -> _State:
        ruler, cell = _with_font(state.ruler, style), state.cell
        if element is self.tree.root:
            ruler = ruler._replace(root_font=ruler.font)
        opacity = state.opacity * share_of(style.get("opacity"))
        inherited = handed_down(state.inherited, style)
        inside = replace(state, ruler=ruler, inherited=inherited, opacity=opacity, depth=state.depth + 1)

        def bounds() -> Bounds:
            return self._bounds(element, style, inside, user) or (0, 0, 0, 0)

        frame = state.frame.after(own_transform(style, ruler, bounds))
        if element.tag == "use":
            frame = frame.after(Frame(e=ruler.x(style.get("x")), f=ruler.y(style.get("y"))))
        if "data-tansmith-figure" in style:
            values = numbers_in(style.get("data-frame", ""), "a frame")
            usable = len(values) == 6 and frame.determinant and Frame(*values).determinant
            back = Frame(*values).after(frame.inverse()) if usable else None
            cell = Cell(style["data-tansmith-figure"], style.get("data-name", ""), back)
        inside = replace(inside, frame=frame, cell=cell)
        if state.purpose == "outline":
            return inside
        self.unfollowed |= {
            key for key, known in _UNFOLLOWED.items() if style.get(key, known[0]) not in known
        }
        if "filter" in style and not self._paints.keeps_shape(style["filter"].strip()):
            self.unfollowed.add("filter")
        windows = state.windows
        for key in ("clip-path", "mask"):
            if style.get(key, "none") != "none":
                windows += self._windows_of(style[key], inside, bounds)
        return replace(inside, windows=windows)

    def _windows_of(self, link: str, state: _State, bounds: Callable[[], Bounds]) -> tuple[Window, ...]:
        element = self.tree.linked(link)
        if element is None or element.tag not in ("clipPath", "mask"):
            if shape := re.match(r"(polygon|inset|path)\(([^()]*)\)", link):
                return (_css_window(shape[1], shape[2], state, bounds()),)
            if not link.startswith("url"):
                self.unread.append(f"the clipping shape {link[:40]!r}")
            return ()
        own = element.attrib
        bounded = element.tag == "mask" and "width" in own and "height" in own
        content_on_box = "objectBoundingBox" in (own.get("clipPathUnits"), own.get("maskContentUnits"))
        region_on_box = bounded and own.get("maskUnits") != "userSpaceOnUse"
        nested = "clip-path" in own or "mask" in own or "style" in own or "class" in own
        box = bounds() if content_on_box or region_on_box or nested else None
        if (key := (element, state.frame, box)) in self._windows:
            return self._windows[key]
        self._windows[key] = ()  # one that refers to itself is ignored there
        above = self.styles.at(self.tree.parents.get(element))
        style = self.styles.own(element, above)
        frame = state.frame.after(unit_box(box)) if box and content_on_box else state.frame
        inside = _State(frame, state.ruler, handed_down(above, style), depth=state.depth + 1, copied=True)
        if element.tag == "clipPath":
            moved = state.frame.after(own_transform(style, state.ruler, bounds))
            frame = moved.after(unit_box(box)) if box and content_on_box else moved
            inside = replace(inside, frame=frame, purpose="clip")
        else:
            inside = replace(inside, purpose="alpha" if style.get("mask-type") == "alpha" else "luminance")
        windows = [Window([])]
        for child in element:
            self._visit(child, inside, windows[0].shapes)
        if bounded:
            frame, ruler = state.frame, state.ruler
            if box and region_on_box:
                frame, ruler = frame.after(unit_box(box)), Ruler((1, 1))
            windows.append(_box_window({"x": "-10%", "y": "-10%"} | style, frame, ruler))
        outer = style.get("mask" if element.tag == "mask" else "clip-path", "none")
        if outer != "none":
            windows += self._windows_of(outer, replace(state, depth=state.depth + 1), bounds)
        self._count(state)
        self._windows[key] = tuple(windows)
        return self._windows[key]

    def _paint(self, tag: str, style: Style, state: _State, out: list[Painted]) -> None:
        paint = state.inherited
        if paint["visibility"] in ("hidden", "collapse") and state.purpose != "outline":
            return
        self.has_markers |= any(paint[key] != "none" for key in paint if key.startswith("marker"))
        fill, stroke = self._colours(state)
        fill = None if tag == "line" else fill
        if not (fill or stroke) and state.purpose != "outline":
            return
        scale = math.sqrt(abs(state.frame.determinant))
        fine = (
            _FINE * max(state.ruler.page) / scale if self.page and scale and state.purpose == "paint" else 0
        )
        own_runs = runs_of(tag, style, state.ruler, fine)
        runs = [state.frame.ring(run) for run in own_runs]
        if state.purpose != "outline":
            count = self._corners.get(state.cell, 0) + sum(max(1, len(run) - 1) for run in runs)
            check_corners(count)
            self._corners[state.cell] = count
        for run in runs:
            if not all(math.hypot(*point) < 1e100 for point in run):
                as_ring(run)  # which names the corner
        if (
            stroke
            and not fill
            and self.page
            and _width(paint, state.ruler) * scale > _BROAD * max(state.ruler.page)
        ):
            self.unfollowed.add("broad stroke")
        if fill and runs and (tile := self._paints.tile(paint)) and not _is_texture(tile, own_runs):
            self.unfollowed.add("pattern")
        if "data-tansmith-paper" in style:
            self.paper = (fill or CLEAR).over(WHITE)
        elif runs:
            even_odd = paint["clip-rule" if state.purpose == "clip" else "fill-rule"] == "evenodd"
            dashed = any(map(float, re.findall(r"\d+(?:\.\d+)?", paint["stroke-dasharray"])))
            label = style.get("inkscape:label") or style.get("data-name") or style.get("id", "")
            piece, textured = style.get("data-piece"), paint["fill"].startswith("url")
            out.append(
                Painted(
                    runs, fill, stroke, even_odd, dashed, piece, label, state.cell, state.windows, textured
                )
            )

    def _colours(self, state: _State) -> tuple[Colour | None, Colour | None]:
        """The fill and the stroke. In a mask, the fill is white where it shows and black where it hides."""
        if state.purpose in ("clip", "outline"):
            return WHITE, None
        paint = state.inherited
        fills, strokes = (
            [
                c.faded(state.opacity * share_of(paint[f"{key}-opacity"]))
                for c in self._paints.colours(key, paint)
            ]
            for key in ("fill", "stroke")
        )
        fill, stroke = (some[0] if some[0].alpha >= _FAINTEST else None for some in (fills, strokes))
        if re.fullmatch(r"[0.]+[a-z]*", paint["stroke-width"]):
            stroke = None
        if state.purpose == "paint":
            return fill, stroke
        shown = [c.alpha * (1 if state.purpose == "alpha" else c.luminance) for c in fills]
        hides = fill is not None and max(shown) < _FAINTEST and fill.alpha > 1 - _FAINTEST
        if stroke or paint["fill"].startswith("url") or (fill and not hides and shown[0] < 0.5):
            self.unfollowed.add("mask")
        return fill and (BLACK if max(shown) < _FAINTEST else WHITE), None


def is_furniture(style: Style, tree: Tree) -> bool:
    """Whether the program that wrote an element says that it is no part of the figure."""
    return "data-tansmith-note" in style or bool(
        "figure_1" in tree.by_id and _CHART.fullmatch(style.get("id", ""))
    )


def _passes(style: Style) -> bool:
    languages = style.get("systemLanguage", "en").split(",")
    return not style.get("requiredExtensions") and any(one.strip()[:2] == "en" for one in languages)


def _with_font(ruler: Ruler, style: Style) -> Ruler:
    size = re.search(r"[\d.]+(?:[a-z]+|%)", style["font"]) if "font" in style else None
    with suppress(InputError):  # such as "medium"
        if text := style.get("font-size", size and size[0]):
            return ruler._replace(font=ruler.length(text, ruler.font))
    return ruler


def _width(paint: Style, ruler: Ruler) -> float:
    try:
        return ruler.x(paint["stroke-width"])
    except InputError:
        return 1


def _is_texture(tile: Style, runs: list[list[tuple[float, float]]]) -> bool:
    """Whether a pattern repeats so often in a shape that it shows the shape, and not a picture of its own."""
    left, top, right, bottom = bounds_of(runs)
    size = (right - left, bottom - top) if tile.get("patternUnits") == "userSpaceOnUse" else (1, 1)
    try:
        scale = abs(transform_of(tile.get("patternTransform", ""), Ruler()).determinant)
        return (
            scale * Ruler(size).x(tile.get("width")) * Ruler(size).y(tile.get("height"))
            < size[0] * size[1] / 4
        )
    except InputError:
        return False


def _box_window(box: Style, frame: Frame, ruler: Ruler) -> Window:
    sides = {key: box[key] for key in ("x", "y", "width", "height") if key in box}
    runs = [frame.ring(run) for run in runs_of("rect", sides, ruler)]
    return Window([Painted(runs)] if runs else [])


def _css_window(kind: str, inside: str, state: _State, box: Bounds) -> Window:
    """One of CSS's shapes, whose lengths are from the corner of the element's box."""
    ruler = state.ruler._replace(size=(box[2] - box[0], box[3] - box[1]))
    if kind == "path":
        runs = runs_of("path", {"d": re.sub(r"^\s*\w+\s*,|[\"']", "", inside)}, ruler)
    elif kind == "inset":
        words = inside.partition("round")[0].split() or ["0"]
        top, right, bottom, left = (words + words[1:2] if len(words) == 3 else words * 4)[:4]
        xs, ys = (
            (ruler.x(left), ruler.size[0] - ruler.x(right)),
            (ruler.y(top), ruler.size[1] - ruler.y(bottom)),
        )
        runs = [[(xs[i], ys[j]) for i, j in ((0, 0), (1, 0), (1, 1), (0, 1))]]
    else:
        pairs = [pair for corner in inside.split(",") if len(pair := corner.split()) == 2]
        runs = [[(ruler.x(x), ruler.y(y)) for x, y in pairs]]
    frame = state.frame.after(Frame(e=box[0], f=box[1]))
    return Window(
        [Painted([frame.ring(run) for run in runs], even_odd="evenodd" in inside)] if any(runs) else []
    )


def _in_viewport(style: Style, user: Style, state: _State) -> _State:
    """Inside a nested <svg> or a <symbol>, whose viewBox is fitted to the room that it is given."""
    ruler, windows = state.ruler, state.windows
    room = {
        "width": "100%",
        "height": "100%",
        **style,
        **{k: user[k] for k in ("width", "height") if k in user},
    }
    size = ruler.x(room["width"], ruler.size[0]), ruler.y(room["height"], ruler.size[1])
    if style.get("overflow") not in ("visible", "auto"):
        windows += (
            _box_window(room | {"width": repr(size[0]), "height": repr(size[1])}, state.frame, ruler),
        )
    frame = state.frame.after(Frame(e=ruler.x(style.get("x")), f=ruler.y(style.get("y"))))
    if box := view_box(style):
        frame, size = frame.after(fitted(box, size, style.get("preserveAspectRatio", ""))), box[2:]
    return replace(state, frame=frame, ruler=ruler._replace(size=size), windows=windows)
