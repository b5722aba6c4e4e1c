"""Fonts: finding them, and turning a run of characters into glyphs with HarfBuzz. Lengths are in ems."""

from __future__ import annotations

import os
import re
from bisect import bisect
from collections.abc import Iterator
from functools import cache
from io import BytesIO
from itertools import groupby
from pathlib import Path
from typing import Any, NamedTuple

import uharfbuzz
from fontTools.pens.transformPen import TransformPen

from tansmith.model.errors import InputError, cause_of

# Joiners, marks of direction and the like. They steer the shaping, and need no glyph.
UNSEEN = re.compile(
    "[\xad\u034f\u061c\u180b-\u180e\u200b-\u200f\u202a-\u202e\u2060-\u206f\ufe00-\ufe0f\ufeff"
    "\U000e0000-\U000e0fff]"
)
_OWN = Path(__file__).parents[1] / "data" / "fonts"
_SIMPLIFIED_CHINESE = 2  # its place in the Noto collection
_FOLDERS = (
    "/usr/share/fonts",
    "/usr/local/share/fonts",
    "~/.local/share/fonts",
    "~/.fonts",
    "/System/Library/Fonts",
    "/Library/Fonts",
    "~/Library/Fonts",
    "%WINDIR%/Fonts",
    "%LOCALAPPDATA%/Microsoft/Windows/Fonts",
)
_EMBOLDENING = 0.025


class Letter(NamedTuple):
    """The least that can be drawn alone: a character with its marks, a ligature or a syllable."""

    font: Font
    text: str  # from left to right, as readers of PDF expect
    glyphs: tuple[tuple[int, float, float], ...]  # each one's number, and its place with y up
    width: float

    def draw(self, pen: Any, em: float) -> None:
        """On a fontTools pen, with y up."""
        scale = em / self.font.face.upem
        for glyph, x, y in self.glyphs:
            placed = TransformPen(pen, (scale, 0, 0, scale, x * em, y * em))
            self.font.shaper.draw_glyph_with_pen(glyph, placed)


class Font:
    def __init__(self, face: uharfbuzz.Face, emboldened: bool = False) -> None:
        self.face, self.shaper = face, uharfbuzz.Font(face)
        self.name = (
            face.get_name(uharfbuzz.OTNameIdPredefined.POSTSCRIPT_NAME) or "Font"
        ) + "-Bold" * emboldened
        self._bolder: Font | None = None
        if emboldened:
            self.shaper.synthetic_bold = _EMBOLDENING, _EMBOLDENING, True

    @property
    def bold(self) -> Font:
        if self.shaper.get_style_value(uharfbuzz.StyleTag.WEIGHT) >= 600:
            return self
        self._bolder = self._bolder or Font(self.face, emboldened=True)
        return self._bolder

    def has(self, character: str) -> bool:
        if not (glyph := self.shaper.get_nominal_glyph(ord(character))):
            return False
        # A colour emoji font maps its characters to pictures, and has no outline to print.
        coloured = self.face.has_color_png or self.face.has_color_paint
        extents = self.shaper.get_glyph_extents(glyph)  # a damaged font may have none
        return not coloured and (character.isspace() or bool(extents and extents.width))

    def shaped(self, text: str, leftwards: bool) -> Iterator[tuple[Letter, float]]:
        """The letters from left to right, each with its distance to the next."""
        buffer, em = uharfbuzz.Buffer(), self.face.upem
        buffer.add_codepoints(list(map(ord, text)))
        buffer.direction, buffer.language = "rtl" if leftwards else "ltr", "und"
        buffer.guess_segment_properties()
        uharfbuzz.shape(self.shaper, buffer)
        placed = list(zip(buffer.glyph_infos, buffer.glyph_positions, strict=True))
        # A joiner goes with the letter before it, since readers of PDF pass over a glyph with no width.
        starts = sorted({0, *(info.cluster for info, _ in placed if not UNSEEN.match(text, info.cluster))})
        ends = dict(zip(starts, [*starts[1:], len(text)], strict=True))
        for start, cluster in groupby(placed, lambda pair: starts[bisect(starts, pair[0].cluster) - 1]):
            glyphs, advance, width = [], 0, 0
            for info, at in cluster:
                glyphs.append((info.codepoint, (advance + at.x_offset) / em, at.y_offset / em))
                width += self.shaper.get_glyph_h_advance(info.codepoint) if at.x_advance else 0
                advance += at.x_advance
            yield (
                Letter(self, text[start : ends[start]][:: -1 if leftwards else 1], tuple(glyphs), width / em),
                advance / em,
            )


def read_font(path: str | os.PathLike[str]) -> Font:
    try:
        face = uharfbuzz.Face(data := Path(path).read_bytes())
    except OSError as error:
        raise InputError(f"cannot read the font {path}: {cause_of(error)}") from None
    if not face.glyph_count:
        raise InputError(f"{path} is not a TrueType or OpenType font")
    if _is_cut_short(data):
        raise InputError(f"the font {path} is cut short (truncated)")
    if not any(
        map((font := Font(face)).has, (chr(code) for code in face.unicodes if code > 0xA0 or 32 < code < 127))
    ):
        raise InputError(f"the font {path} has no letter to print: it is damaged, or holds only pictures")
    return font


def _is_cut_short(data: bytes) -> bool:
    """HarfBuzz would do without the lost tables, and letters might then be left unjoined."""
    from fontTools.ttLib import TTLibError
    from fontTools.ttLib.sfnt import SFNTReader

    try:
        tables = SFNTReader(BytesIO(data), fontNumber=0).tables.values()
    except TTLibError:  # a rare container, which only HarfBuzz reads
        return False
    return any(table.offset + table.length > len(data) for table in tables)


def own_font(name: str) -> Font:
    return _mapped(_OWN / f"{name}.ttf")


def spare_fonts() -> Iterator[Font]:
    """The installed package's comes before the system's, so that Chinese looks the same everywhere."""
    from noto_cjk_sans_otc import FONT_PATH

    yield _mapped(Path(str(FONT_PATH)), _SIMPLIFIED_CHINESE)
    yield from _system_fonts()


@cache
def _system_fonts() -> list[Font]:
    """Plain sans-serif faces first."""
    folders = (Path(os.path.expanduser(os.path.expandvars(folder))) for folder in _FOLDERS)  # noqa: PTH111
    files = (path for folder in folders for path in folder.rglob("*.[otOT][tT][fcFC]"))
    fonts = [_mapped(path) for path in sorted(files) if os.access(path, os.R_OK) and path.is_file()]
    fancy = re.compile("bold|black|light|thin|medium|italic|oblique|condensed|mono", re.IGNORECASE)
    usable = (font for font in fonts if _may_embed(font.face))
    return sorted(usable, key=lambda font: (bool(fancy.search(font.name)), "Sans" not in font.name))


@cache
def _mapped(path: Path, index: int = 0) -> Font:
    return Font(uharfbuzz.Face(uharfbuzz.Blob.from_file_path(path), index))


def _may_embed(face: uharfbuzz.Face) -> bool:
    """By the licence bits of its OS/2 table. macOS's LastResort has a box for every character."""
    restricted = face.reference_table("OS/2").data[8:10] == b"\0\2"
    return not restricted and "LastResort" not in Font(face).name
