"""A drawing as resvg paints it, for what the reader does not follow.

resvg is given a copy of the tree with every style worked out, and with no link that leaves the file.
"""

from __future__ import annotations

import base64
import io
import math
import re
import warnings
from xml.etree.ElementTree import Element, SubElement, tostring

import resvg_py
from PIL import Image

from tansmith.files.content import Frame
from tansmith.files.svg.colours import colour_of
from tansmith.files.svg.style import COLOURS, Style, Styles, handed_down
from tansmith.files.svg.tree import Tree, embedded
from tansmith.files.svg.walk import Walk, is_furniture
from tansmith.model.errors import InputError
from tansmith.model.geometry import Bounds, bounds_of
from tansmith.model.limits import MOST_PIXELS

_PIXELS = 1_500_000
_LONGEST_SIDE = 8000
_MOST_DRAWINGS_DEEP = 4  # a drawing may be embedded in a drawing, as a picture is
_PICTURES = ("PNG", "JPEG", "GIF", "WEBP")
_ONLY_CSS = ("mix-blend-mode", "isolation")  # resvg ignores these as attributes
_NAME = re.compile(r"(?!xmlns)[A-Za-z][\w-]*")


def picture_of(walk: Walk) -> tuple[Image.Image, Frame]:
    """The page, and the map from its pixels to viewBox units."""
    root = _plain_copy(walk.tree, walk.styles, 0)
    left, top, right, bottom = walk.page or _extent(walk)
    width, height = right - left, bottom - top
    scale = min(math.sqrt(_PIXELS / width / height), _LONGEST_SIDE / max(width, height))
    across, down = max(1, math.ceil(width * scale)), max(1, math.ceil(height * scale))
    root.set("viewBox", f"{left!r} {top!r} {across / scale!r} {down / scale!r}")
    root.attrib.update(width=str(across), height=str(down))
    try:
        png = resvg_py.svg_to_bytes(
            svg_string=tostring(root, "unicode"),
            background=str(walk.paper) if walk.paper[:3] != (1, 1, 1) else None,
            skip_system_fonts="text" not in walk.unfollowed,
            dpi=96,
        )
    except ValueError as error:
        raise InputError(f"the SVG cannot be drawn: {' '.join(str(error).split())[:80]}") from None
    return Image.open(io.BytesIO(png)), Frame(1 / scale, 0, 0, 1 / scale, left, top)


def _extent(walk: Walk) -> Bounds:
    """A page for a drawing that names none, as large as a window and as its shapes."""
    runs = [run for shape in walk.painted for run in shape.runs]
    return bounds_of([*runs, [(0, 0), (1000, 1000)]])


def _plain_copy(tree: Tree, styles: Styles, depth: int) -> Element:
    def copy(element: Element, parent: Element, above: Style) -> None:
        style = styles.own(element, above)
        if (
            element.tag in ("style", "script")
            or not _NAME.fullmatch(element.tag)
            or is_furniture(style, tree)
        ):
            return
        own = {key: value for key, value in style.items() if _NAME.fullmatch(key) and key != "href"}
        own |= {
            key: str(colour) for key in COLOURS if (colour := colour_of(own.get(key, ""))) and colour.alpha
        }
        own["style"] = ";".join(
            f"{key}:{own[key]}" for key in _ONLY_CSS if re.fullmatch(r"[\w-]+", own.get(key, ""))
        )
        link = style.get("href", "").strip()
        if link := _safe_link(link, depth) if element.tag == "image" or link[:1] != "#" else link:
            own["href"] = link
        made = SubElement(parent, element.tag, own)
        made.text, made.tail = element.text, element.tail
        inherited = handed_down(above, style)
        for child in element:
            copy(child, made, inherited)

    holder = Element("")
    copy(tree.root, holder, styles.at(tree.parents.get(tree.root)))
    root = holder[0] if len(holder) else Element("svg")
    root.tail = None
    root.set("xmlns", "http://www.w3.org/2000/svg")
    ids = {element.get("id") for element in root.iter()}
    for element in root.iter():
        if (link := element.get("href", ""))[:1] == "#" and link[1:] not in ids:
            del element.attrib["href"]  # resvg would look for a file of that name
    return root


def _safe_link(link: str, depth: int) -> str:
    """An embedded picture within the limit, an embedded drawing made plain in its turn, or nothing."""
    data = embedded(link)
    if data is None:
        return ""
    if data.removeprefix(b"\xef\xbb\xbf").lstrip().startswith(b"<"):
        if depth >= _MOST_DRAWINGS_DEEP:
            raise InputError(f"the SVG embeds drawings past the limit of {_MOST_DRAWINGS_DEEP} levels")
        walk = Walk(Tree(data))  # which holds it to the limits
        kind, data = "svg+xml", tostring(_plain_copy(walk.tree, walk.styles, depth + 1), "unicode").encode()
    else:
        kind = _kind_of_picture(data)
    return f"data:image/{kind};base64,{base64.b64encode(data).decode()}"


def _kind_of_picture(data: bytes) -> str:
    try:
        with (
            warnings.catch_warnings(action="ignore"),
            Image.open(io.BytesIO(data), formats=_PICTURES) as image,
        ):
            if image.width * image.height <= MOST_PIXELS:
                return str(image.format).lower().replace("mpo", "jpeg")
    except Image.DecompressionBombError:
        pass
    except (OSError, ValueError, SyntaxError):
        raise InputError("a picture in the SVG is damaged, or is not PNG, JPEG, GIF or WebP") from None
    raise InputError(f"a picture in the SVG is past the limit of {MOST_PIXELS // 1_000_000} megapixels")
