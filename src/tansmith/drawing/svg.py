"""A scene as SVG. Marked groups and paths let the reader find each figure and piece again."""

from __future__ import annotations

import base64
import io
from collections.abc import Iterator
from html import escape

from tansmith.drawing.scene import Backdrop, Cell, Line, Mark, Scene, Shape, Text
from tansmith.model.sketch import path_data

VERSION = 1
_NOTE = 'data-tansmith-note=""'


def svg_text(scene: Scene) -> str:
    size = f'width="{scene.width}" height="{scene.height}"'
    lines = [
        f'<svg xmlns="http://www.w3.org/2000/svg" {size} viewBox="0 0 {scene.width} {scene.height}" '
        f'data-tansmith-version="{VERSION}" fill-rule="evenodd" stroke-linejoin="round" '
        'stroke-linecap="round" font-family="system-ui, Helvetica, Arial, sans-serif" text-anchor="middle">',
        f'<rect {size} fill="{scene.paper}" data-tansmith-paper=""/>',
        *(line for cell in scene.cells for line in _group(cell)),
        *map(_element, scene.words),
        "</svg>\n",
    ]
    return "\n".join(lines)


def _group(cell: Cell) -> Iterator[str]:
    frame = " ".join(repr(value + 0.0) for value in cell.frame)
    yield f'<g data-tansmith-figure="{cell.figure}" data-name="{_plain(cell.name)}" data-frame="{frame}">'
    yield from map(_element, cell.marks)
    yield "</g>"


def _element(mark: Mark) -> str:
    if isinstance(mark, Shape):
        role = _NOTE if not mark.body else "" if mark.piece is None else f'data-piece="{_plain(mark.piece)}"'
        paint = [f'fill="{mark.fill or "none"}"', _stroke(mark.stroke, mark.width, mark.dashed), role]
        paint += [f'opacity="{mark.opacity:g}"'] * (mark.opacity < 1)
        return f'<path d="{path_data(mark.rings, 11 if mark.body else 6)}" {" ".join(filter(None, paint))}/>'
    if isinstance(mark, Line):
        stroke = _stroke(mark.colour, mark.width, mark.dashed)
        return f'<path d="{path_data([tuple(mark.points)], 6)[:-1]}" fill="none" {stroke} {_NOTE}/>'
    return _text(mark) if isinstance(mark, Text) else _image(mark)


def _stroke(colour: str | None, width: float, dashed: bool) -> str:
    dashes = f' stroke-dasharray="{3 * width:g} {3 * width:g}"' if dashed else ""
    return f'stroke="{colour}" stroke-width="{width:.3g}"{dashes}' if colour else ""


def _text(text: Text) -> str:
    place = f'x="{text.at[0]:.1f}" y="{text.at[1] + 0.35 * text.size:.1f}"'
    weight = ' font-weight="bold"' if text.bold else ""
    look = f'font-size="{text.size:.3g}" fill="{text.colour}"{weight}'
    return f"<text {place} {look} {_NOTE}>{_plain(text.words)}</text>"


def _image(backdrop: Backdrop) -> str:
    left, top, right, bottom = backdrop.bounds
    image, jpeg = backdrop.image.convert("RGB"), io.BytesIO()
    image.thumbnail((round(2 * (right - left)) + 1, round(2 * (bottom - top)) + 1))
    image.save(jpeg, "JPEG", quality=85)
    place = f'x="{left:.2f}" y="{top:.2f}" width="{right - left:.2f}" height="{bottom - top:.2f}"'
    link = f"data:image/jpeg;base64,{base64.b64encode(jpeg.getvalue()).decode()}"
    return f'<image {place} preserveAspectRatio="none" href="{link}" {_NOTE}/>'


def _plain(words: str) -> str:
    """Users' words as XML text, less the characters that XML cannot hold."""
    if words.isprintable():
        return escape(words)
    return escape(
        "".join(c if " " <= c < "\ud800" or "\ue000" <= c < "\ufffe" or c > "\uffff" else " " for c in words)
    )
