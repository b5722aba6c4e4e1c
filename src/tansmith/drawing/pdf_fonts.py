"""Shaped text in a PDF, which ReportLab cannot embed by itself.

The letters that a document uses become a small TrueType font of their own, whatever kind of font they came
from. Each letter is one glyph that maps back to its characters, so all text can be searched and copied.
"""

from __future__ import annotations

import hashlib
import io
import re
from itertools import groupby
from typing import Any

from fontTools.fontBuilder import FontBuilder
from fontTools.pens.cu2quPen import Cu2QuPen
from fontTools.pens.ttGlyphPen import TTGlyphPen
from reportlab.pdfbase.pdfdoc import PDFArray, PDFDictionary, PDFStream, PDFString, PDFZCompress

from tansmith.drawing.fonts import Font, Letter
from tansmith.drawing.lettering import Line

_EM = 2000
_ASCENT, _DESCENT = 0.93, -0.24
_MOST_IN_A_BLOCK = 100  # of a character map


class PdfFonts:
    def __init__(self) -> None:
        self._codes: dict[Font, dict[Letter, int]] = {}

    def shown(self, line: Line, size: float) -> str:
        """The operators that show a line."""
        operators, pen = [], 0.0
        for font, run in groupby(line.letters, lambda placed: placed[0].font):
            codes, array = self._codes.setdefault(font, {}), ""
            for letter, x in run:
                kern = round(1000 * (pen - x))
                array += (f">{kern}<" if kern else "") + f"{codes.setdefault(letter, len(codes) + 1):04x}"
                pen += letter.width - kern / 1000
            operators.append(f"/T{list(self._codes).index(font)} {size:.3f} Tf [<{array}>] TJ")
        return " ".join(operators).replace("[<>", "[")

    def embed(self, document: Any) -> None:
        """Into a canvas's document, once all its text has been shown."""
        for number, (font, codes) in enumerate(self._codes.items()):
            document.idToObject["BasicFonts"].dict[f"T{number}"] = _embedded(document, font, list(codes))


def _embedded(document: Any, font: Font, letters: list[Letter]) -> Any:
    def entry(**items: Any) -> Any:
        return document.Reference(PDFDictionary(items))

    def stream(content: bytes, **items: Any) -> Any:
        return document.Reference(PDFStream(PDFDictionary(items), content, [PDFZCompress]))

    plain = re.sub(r"[^A-Za-z0-9-]", "", font.name)[:60] or "Font"
    program, box = _true_type(plain, letters)
    tag = "".join(chr(65 + byte % 26) for byte in hashlib.sha256(program).digest()[:6])  # marks a subset
    name = f"/{tag}+{plain}"
    descriptor = entry(
        Type="/FontDescriptor",
        FontName=name,
        Flags=4,
        FontBBox=PDFArray([round(1000 * side / _EM) for side in box]),
        ItalicAngle=0,
        Ascent=round(1000 * _ASCENT),
        Descent=round(1000 * _DESCENT),
        CapHeight=730,
        StemV=90,
        FontFile2=stream(program, Length1=len(program)),
    )
    collection = {"Registry": PDFString("Adobe"), "Ordering": PDFString("Identity"), "Supplement": 0}
    glyphs = entry(
        Type="/Font",
        Subtype="/CIDFontType2",
        BaseFont=name,
        CIDSystemInfo=PDFDictionary(collection),
        FontDescriptor=descriptor,
        CIDToGIDMap="/Identity",
        W=PDFArray([1, PDFArray([round(1000 * letter.width, 2) for letter in letters])]),
    )
    return entry(
        Type="/Font",
        Subtype="/Type0",
        BaseFont=name,
        Encoding="/Identity-H",
        DescendantFonts=PDFArray([glyphs]),
        ToUnicode=stream(_character_map(letters)),
    )


def _true_type(name: str, letters: list[Letter]) -> tuple[bytes, tuple[int, int, int, int]]:
    """The font's file, and the box round its glyphs."""
    glyphs, widths = {".notdef": TTGlyphPen(None).glyph()}, [0]
    for code, letter in enumerate(letters, 1):
        letter.draw(Cu2QuPen(pen := TTGlyphPen(None), max_err=1), _EM)
        glyphs[f"g{code}"] = pen.glyph()
        widths.append(round(_EM * letter.width))
    builder = FontBuilder(_EM)
    builder.updateHead(created=0, modified=0)  # so that the same book has the same bytes
    builder.setupGlyphOrder(list(glyphs))
    builder.setupCharacterMap({})
    builder.setupGlyf(glyphs)
    builder.setupHorizontalMetrics(
        {key: (width, getattr(glyphs[key], "xMin", 0)) for key, width in zip(glyphs, widths, strict=True)}
    )
    builder.setupHorizontalHeader(ascent=round(_EM * _ASCENT), descent=round(_EM * _DESCENT))
    builder.setupNameTable({"familyName": name, "styleName": "Regular", "psName": name})
    builder.setupPost(keepGlyphNames=False)
    builder.save(file := io.BytesIO())
    head = builder.font["head"]
    return file.getvalue(), (head.xMin, head.yMin, head.xMax, head.yMax)


def _character_map(letters: list[Letter]) -> bytes:
    pairs = [f"<{code:04x}> <{one.text.encode('utf-16-be').hex()}>" for code, one in enumerate(letters, 1)]
    blocks = (pairs[first : first + _MOST_IN_A_BLOCK] for first in range(0, len(pairs), _MOST_IN_A_BLOCK))
    lines = [
        "/CIDInit /ProcSet findresource begin 12 dict begin begincmap",
        "/CIDSystemInfo << /Registry (Adobe) /Ordering (UCS) /Supplement 0 >> def",
        "/CMapName /Adobe-Identity-UCS def /CMapType 2 def",
        "1 begincodespacerange\n<0000> <ffff>\nendcodespacerange",
        *(line for block in blocks for line in (f"{len(block)} beginbfchar", *block, "endbfchar")),
        "endcmap CMapName currentdict /CMap defineresource pop end end",
    ]
    return "\n".join(lines).encode()
