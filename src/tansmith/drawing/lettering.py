"""Text in a PDF: each character from the first font that has it, and never an empty box.

Most text is embedded as text. ReportLab can neither shape scripts such as Arabic or Devanagari nor embed
fonts with PostScript outlines, so those are shaped by HarfBuzz and drawn as outlines.
"""

from __future__ import annotations

import hashlib
import io
import os
import re
import unicodedata
from collections.abc import Sequence
from functools import cache, cached_property
from itertools import groupby
from pathlib import Path
from typing import Any

import uharfbuzz
from bidi import get_display
from reportlab.pdfbase import pdfmetrics
from reportlab.pdfbase.ttfonts import TTFError, TTFont
from reportlab.pdfgen.canvas import Canvas

from tansmith.model.errors import InputError, cause_of

_FONTS = Path(__file__).parents[1] / "data" / "fonts"


class _Font:
    def __init__(self, path: Path) -> None:
        try:
            self._data = path.read_bytes()
        except OSError as error:
            raise InputError(f"cannot read the font {path}: {cause_of(error)}") from None
        face = uharfbuzz.Face(self._data)
        if not face.glyph_count:
            raise InputError(f"{path} is not a TrueType or OpenType font")
        self._shaper = uharfbuzz.Font(face)
        self._em: int = face.upem

    def has(self, character: str) -> bool:
        glyph = self._shaper.get_nominal_glyph(ord(character))
        # A colour emoji font maps its characters to bitmaps, and has no outline to print.
        return bool(glyph) and (character.isspace() or bool(self._outline(glyph)))

    def width(self, text: str, size: float, leftwards: bool) -> float:
        if self._name and not leftwards and _is_simple(text):
            return float(pdfmetrics.stringWidth(text, self._name, size))
        return float(sum(place.x_advance for _, place in self._shaped(text, leftwards))) * size / self._em

    def draw(self, canvas: Canvas, x: float, y: float, text: str, size: float, leftwards: bool) -> None:
        if self._name and not leftwards and _is_simple(text):
            canvas.setFont(self._name, size)
            canvas.drawString(x, y, text)
            return
        path, scale = canvas.beginPath(), size / self._em
        for glyph, place in self._shaped(text, leftwards):
            left, base = x + place.x_offset * scale, y + place.y_offset * scale
            for verb, points in self._outline(glyph):
                getattr(path, verb)(*(v for px, py in points for v in (left + px * scale, base + py * scale)))
            x += place.x_advance * scale
        if text.strip():
            canvas.drawPath(path, stroke=0, fill=1, fillMode=1)  # the non-zero rule

    @cached_property
    def _name(self) -> str | None:
        """What ReportLab calls the font, if it can embed it."""
        name = hashlib.sha256(self._data).hexdigest()[:16]
        try:
            pdfmetrics.registerFont(TTFont(name, io.BytesIO(self._data)))
        except TTFError:
            return None
        return name

    def _shaped(self, text: str, leftwards: bool) -> list[tuple[int, Any]]:
        buffer = uharfbuzz.Buffer()
        buffer.add_str(text)
        buffer.guess_segment_properties()
        buffer.direction = "rtl" if leftwards else "ltr"
        uharfbuzz.shape(self._shaper, buffer)
        return [(i.codepoint, at) for i, at in zip(buffer.glyph_infos, buffer.glyph_positions, strict=True)]

    def _outline(self, glyph: int) -> list[tuple[str, list[tuple[float, float]]]]:
        steps: list[tuple[str, list[tuple[float, float]]]] = []
        pen = uharfbuzz.DrawFuncs()  # with no function for quadratic curves, it hands them over as cubics
        pen.set_move_to_func(lambda x, y, _: steps.append(("moveTo", [(x, y)])))
        pen.set_line_to_func(lambda x, y, _: steps.append(("lineTo", [(x, y)])))
        pen.set_cubic_to_func(lambda a, b, c, d, x, y, _: steps.append(("curveTo", [(a, b), (c, d), (x, y)])))
        pen.set_close_path_func(lambda _: steps.append(("close", [])))
        self._shaper.draw_glyph(glyph, pen, None)
        return steps


@cache
def _own_font(name: str) -> _Font:
    return _Font(_FONTS / name)


def _is_simple(text: str) -> bool:
    return all(ord(c) < 0x10000 and unicodedata.category(c)[0] != "M" for c in text)


class Lettering:
    """Sets single lines. Sizes and places are in points."""

    def __init__(self, fonts: Sequence[str | os.PathLike[str]] = ()) -> None:
        self._given = [_Font(Path(path)) for path in fonts]
        self._chosen: dict[tuple[str, bool], _Font | None] = {}

    def missing(self, text: str) -> list[str]:
        """The characters that no font has. Each is printed as its code, such as [U+732B]."""
        return [c for c in dict.fromkeys(_tidied(text)) if not self._font_for(c, False)]

    def width(self, text: str, size: float, heading: bool = False) -> float:
        return sum(font.width(run, size, leftwards) for font, run, leftwards in self._runs(text, heading))

    def draw(self, canvas: Canvas, x: float, y: float, text: str, size: float, heading: bool = False) -> None:
        for font, run, leftwards in self._runs(text, heading):
            font.draw(canvas, x, y, run, size, leftwards)
            x += font.width(run, size, leftwards)

    def _font_for(self, character: str, heading: bool) -> _Font | None:
        if (character, heading) not in self._chosen:
            own = [_own_font(name) for name in ("DejaVuSerif-Bold.ttf", "DejaVuSans.ttf")[not heading :]]
            # The user's fonts come first only past Latin, Greek and Cyrillic, so the book keeps one look.
            order = own + self._given if ord(character) < 0x530 or character == "…" else self._given + own
            self._chosen[character, heading] = next((font for font in order if font.has(character)), None)
        return self._chosen[character, heading]

    def _runs(self, text: str, heading: bool) -> list[tuple[_Font, str, bool]]:
        """Stretches in one font and one direction, from left to right, and whether each runs leftwards."""
        shown = "".join(c if self._font_for(c, heading) else f"[U+{ord(c):04X}]" for c in _tidied(text))
        runs: list[tuple[int, tuple[_Font, str]]] = []
        for character, level in zip(shown, _levels(shown), strict=True):
            font = self._font_for(character, heading)
            assert font is not None
            if runs and runs[-1][0] == level:
                last, words = runs[-1][1]
                joins = unicodedata.bidirectional(character) in ("WS", "NSM") and last.has(character)
                if joins or last is font:
                    runs[-1] = level, (last, words + character)
                    continue
            runs.append((level, (font, character)))
        for least in (2, 1):  # from the order of reading to the order on the page
            groups = groupby(runs, lambda run: run[0] >= least)  # noqa: B023 (it is used up at once)
            runs = [run for deep, group in groups for run in list(group)[:: -1 if deep else 1]]
        return [(font, run, level % 2 == 1) for level, (font, run) in runs]


def _levels(line: str) -> list[int]:
    """How deep each character lies in changes of direction. Odd levels run leftwards."""
    # The library reports a level for each byte, and then one for the whole line.
    data, report = line.encode(), str(get_display(line, debug=True))
    levels = re.findall(r"Level\(\s*(\d+)", report)[-1 - len(data) : -1]
    return [int(level) for byte, level in zip(data, levels, strict=True) if byte & 0xC0 != 0x80]


def _tidied(text: str) -> str:
    """One line, with accents joined to their letters and without characters that have no shape."""
    composed = unicodedata.normalize("NFC", " ".join(text.split()))
    return "".join(c for c in composed if unicodedata.category(c) not in ("Cc", "Cf", "Cs") and c != "\ufe0f")
