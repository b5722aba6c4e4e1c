"""The one path from text to shapes, for PDF, PNG and cut files: order, fonts, shaping, wrapping, outlines.

Each script is set in the first font that has it. A character that no font has is shown as its code, never
as an empty box. Lengths are in ems.
"""

from __future__ import annotations

import os
import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import cache, lru_cache
from itertools import chain, groupby
from typing import Literal, NamedTuple

import shapely
from fontTools.pens.basePen import BasePen
from fontTools.unicodedata import script
from shapely.affinity import translate
from shapely.geometry.base import BaseGeometry

from tansmith.drawing.fonts import UNSEEN, Font, Letter, own_font, read_font, spare_fonts
from tansmith.model.geometry import Point, Ring, signed_area

Weight = Literal["plain", "bold", "heading"]
_SHARED = ("Zyyy", "Zinh")  # the scripts of punctuation, digits and marks
_WIDE = "\u2e80-\u9fff\uf900-\ufaff\uff00-\uffef\U00020000-\U0003ffff"
_CLOSING, _OPENING = "，。、：；？！）》」』】”’…％ー,.:;?!)%", "（《「『【“‘("
# After a space or a hyphen. Chinese and Japanese have no spaces, and break beside any character.
_BREAK = re.compile(
    rf"(?<= )|(?<=\w\w-)(?=\w\w)|(?:(?<=[{_WIDE}])|(?=[{_WIDE}]))(?![{_CLOSING} \xa0])(?<![{_OPENING}\xa0])"
)
_CURVE_STEPS = 8
_MOST_MARKS = 16  # on one letter: a tower of them would outgrow any font


class Line(NamedTuple):
    letters: tuple[tuple[Letter, float], ...]  # from left to right, each with its distance from the start
    width: float


class Lettering:
    """`fonts` are files to try before those of the package and the system."""

    def __init__(self, fonts: Sequence[str | os.PathLike[str]] = ()) -> None:
        self._given = list(map(read_font, fonts))
        self._font_for = cache(self._first_font)
        self.line = lru_cache(4096)(self._line)

    def missing(self, text: str) -> list[str]:
        """The characters that no font has. Each is printed as its code, such as [U+0E01]."""
        seen = UNSEEN.sub("", _tidied(text))
        return [c for c in dict.fromkeys(seen) if not self._font_for(c, "plain")]

    def wrapped(self, text: str, room: float, weight: Weight = "plain") -> list[str]:
        """Lines no wider than `room`. A word is split only if it is too long for a line of its own."""
        lines, used = [""], 0.0
        for word in _BREAK.split(_tidied(text)):
            for part in [word] if self.line(word, weight).width <= room else _graphemes(word):
                width = self.line(part, weight).width
                if lines[-1] and width and used + width > room:
                    lines.append("")
                    used = 0
                lines[-1] += part
                used += width + part.endswith(" ") * self._space(weight)
        return [line.rstrip() for line in lines]

    def longest_word(self, text: str, weight: Weight = "plain") -> float:
        return max(self.line(word, weight).width for word in _BREAK.split(_tidied(text)))

    def outline(self, text: str, size: float, weight: Weight = "plain") -> shapely.MultiPolygon:
        """One line as polygons that do not overlap, with y down and its baseline starting at the origin."""
        letters = self.line(text, weight).letters
        placed = [translate(shape_of(letter), x) for letter, x in letters]
        whole = shapely.transform(shapely.union_all(placed), lambda points: points * (size, -size))
        return shapely.MultiPolygon([part for part in shapely.get_parts(whole) if part.area])

    def rings(self, text: str, middle: Point, size: float, weight: Weight = "plain") -> list[Ring]:
        """The outline of a line that is centred on a point, to be filled by the even-odd rule."""
        left, base = middle[0] - size * self.line(text, weight).width / 2, middle[1] + 0.35 * size
        rings = shapely.get_rings(shapely.get_parts(self.outline(text, size, weight)))
        return [tuple((left + x, base + y) for x, y in ring.coords[:-1]) for ring in rings]

    def _space(self, weight: Weight) -> float:
        return self.line("\xa0", weight).width

    def _line(self, text: str, weight: Weight = "plain") -> Line:
        letters, x = [], 0.0
        for font, run, leftwards in self._runs(text, weight):
            for letter, advance in font.shaped(run, leftwards):
                letters.append((letter, x))
                x += advance
        return Line(tuple(letters), x)

    def _first_font(self, characters: str, weight: Weight) -> Font | None:
        own = [own_font(name) for name in ("DejaVuSerif-Bold", "DejaVuSans")[weight != "heading" :]]
        # The user's fonts come first only past Latin, Greek and Cyrillic, so that a book keeps one look.
        western = all(c < "\u0530" or "\u1e00" <= c < "\u2070" for c in characters)
        order = chain(own + self._given if western else self._given + own, spare_fonts())
        font = next((font for font in order if all(map(font.has, characters))), None)
        return font.bold if font and weight != "plain" else font

    def _runs(self, text: str, weight: Weight) -> list[tuple[Font, str, bool]]:
        """Stretches in one font, script and direction, from left to right, and whether each is leftwards."""
        lacking = self.missing(text)
        shown = "".join(f"[U+{ord(c):04X}]" if c in lacking else c for c in _tidied(text))
        scripts = _scripts(shown)
        kinds = zip(_levels(shown), self._fonts(shown, scripts, weight), scripts, shown, strict=True)
        runs = [
            (level, font, "".join(one[3] for one in run))
            for (level, font, _), run in groupby(kinds, lambda one: one[:3])
        ]
        for least in range(max((run[0] for run in runs), default=0), 0, -1):  # into the order on the page
            groups = groupby(runs, lambda run: run[0] >= least)  # noqa: B023 (it is used up at once)
            runs = [run for deep, group in groups for run in list(group)[:: -1 if deep else 1]]
        return [(font, run, level % 2 == 1) for level, font, run in runs]

    def _fonts(self, text: str, scripts: list[str], weight: Weight) -> Iterator[Font]:
        """One for each character. Letters of one script share a font if they can, or they would not join."""
        for _, group in groupby(zip(scripts, text, strict=True), lambda pair: pair[0]):
            run = [character for _, character in group]
            letters = {c for c in run if script(c) not in _SHARED and not UNSEEN.match(c)}
            shared = self._font_for("".join(sorted(letters)), weight)
            font = shared or own_font("DejaVuSans")
            for c in run:
                if shared and (c == " " or not c.isascii()) and shared.has(c):
                    font = shared
                elif not UNSEEN.match(c):
                    font = self._font_for(c, weight) or font
                yield font


def _tidied(text: str) -> str:
    """One line, with accents joined to their letters, and without control characters."""
    spaced = re.sub(r"[^\S\xa0\u202f]+", " ", text).strip(" ")
    plain = re.sub("[\0-\x1f\x7f-\x9f\ud800-\udfff]", "", unicodedata.normalize("NFC", spaced))
    return plain if plain.isascii() else "".join(part[:_MOST_MARKS] for part in _graphemes(plain))


def _graphemes(word: str) -> list[str]:
    parts: list[str] = []
    for c in word:
        joins = parts and (unicodedata.category(c)[0] == "M" or UNSEEN.match(c))
        parts.append(parts.pop() + c if joins else c)
    return parts


def _scripts(text: str) -> list[str]:
    """Each character's script. What all scripts share goes with the letter before it, or else the first."""
    scripts = list(map(script, text))
    last = next((one for one in scripts if one not in _SHARED), _SHARED[0])
    return [last := last if one in _SHARED else one for one in scripts]


def _levels(line: str) -> list[int]:
    """How deep each character lies in changes of direction. Odd levels run leftwards."""
    if max(line, default="") < "\u0590":
        return [0] * len(line)
    from bidi import get_display

    # The library reports a level for each byte, and then one for the whole line.
    data, report = line.encode(), str(get_display(line, debug=True))
    levels = re.findall(r"Level\(\s*(\d+)", report)[-1 - len(data) : -1]
    return [int(level) for byte, level in zip(data, levels, strict=True) if byte & 0xC0 != 0x80]


@lru_cache(4096)
def shape_of(letter: Letter) -> BaseGeometry:
    """With y up. The largest contour is ink, as are those that wind its way; the others are holes."""
    letter.draw(pen := _Flattener(), 1)
    rings = sorted((ring for ring in pen.rings if len(ring) > 2), key=lambda ring: -abs(signed_area(ring)))
    shape: BaseGeometry = shapely.Polygon()
    for ring in rings:
        polygon = shapely.make_valid(shapely.Polygon(ring), method="structure", keep_collapsed=False)
        is_hole = signed_area(ring) * signed_area(rings[0]) < 0 and shape.intersects(polygon)
        shape = shape.difference(polygon) if is_hole else shape.union(polygon)
    return shape


class _Flattener(BasePen):  # type: ignore[misc]
    def __init__(self) -> None:
        super().__init__()
        self.rings: list[list[Point]] = []

    def _moveTo(self, point: Point) -> None:
        self.rings.append([point])

    def _lineTo(self, point: Point) -> None:
        self.rings[-1].append(point)

    def _curveToOne(self, first: Point, second: Point, end: Point) -> None:
        from fontTools.misc.bezierTools import cubicPointAtT

        start, steps = self.rings[-1][-1], range(1, _CURVE_STEPS)
        self.rings[-1] += [*(cubicPointAtT(start, first, second, end, k / _CURVE_STEPS) for k in steps), end]


@cache
def usual_lettering() -> Lettering:
    return Lettering()
