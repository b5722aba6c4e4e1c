"""CSS colours as sRGB with an opacity. They are only compared, so wide gamuts are read as if sRGB."""

from __future__ import annotations

import math
import re
from collections.abc import Sequence
from functools import lru_cache
from typing import Any, NamedTuple

_SAME = 0.06  # how far apart two colours may be, with 1 from black to pure red
_FROM_XYZ = ((3.2406, -1.5372, -0.4986), (-0.9689, 1.8758, 0.0415), (0.0557, -0.2040, 1.0570))
_FROM_XYZ_D50 = ((3.1339, -1.6169, -0.4906), (-0.9788, 1.9161, 0.0335), (0.0719, -0.2290, 1.4052))


class Colour(NamedTuple):
    red: float
    green: float
    blue: float
    alpha: float = 1

    @property
    def luminance(self) -> float:
        return 0.2125 * self.red + 0.7154 * self.green + 0.0721 * self.blue

    def faded(self, opacity: float) -> Colour:
        return self if opacity == 1 else self._replace(alpha=self.alpha * opacity)

    def over(self, ground: Colour) -> Colour:
        return Colour(*(g + self.alpha * (c - g) for c, g in zip(self[:3], ground[:3], strict=True)))

    def is_like(self, other: Colour) -> bool:
        return math.dist(self[:3], other[:3]) < _SAME

    def __str__(self) -> str:
        return "rgba({:.0f},{:.0f},{:.0f},{:.4f})".format(*(255 * value for value in self[:3]), self.alpha)


WHITE, BLACK, GREY, CLEAR = Colour(1, 1, 1), Colour(0, 0, 0), Colour(0.5, 0.5, 0.5), Colour(0, 0, 0, 0)
_COMMON = {"none": CLEAR, "white": WHITE, "black": BLACK}


def mean_of(colours: Sequence[Colour]) -> Colour:
    total = sum(colour.alpha for colour in colours)
    if not total:
        return CLEAR
    red, green, blue = (sum(colour[k] * colour.alpha for colour in colours) / total for k in range(3))
    return Colour(red, green, blue, total / len(colours))


@lru_cache(maxsize=1024)
def colour_of(text: str) -> Colour | None:
    """None if the text is no colour. What follows the first, such as an ICC colour, is for printers."""
    text = text.strip().lower()
    if text in _COMMON:
        return _COMMON[text]
    if re.fullmatch(r"#[0-9a-f]{6}", text):
        return Colour(*(value / 255 for value in bytes.fromhex(text[1:])))
    import tinycss2

    return _colour(
        [t for t in tinycss2.parse_component_value_list(text[:500], True) if t.type != "whitespace"]
    )


def _colour(tokens: Sequence[Any]) -> Colour | None:
    from tinycss2.color4 import parse_color

    if not tokens:
        return None
    if tokens[0].type == "function" and tokens[0].lower_name in ("light-dark", "color-mix"):
        inner = [colour for token in tokens[0].arguments if (colour := _colour([token]))]
        return mean_of(inner[: 1 if tokens[0].lower_name == "light-dark" else 2]) if inner else None
    try:
        colour = parse_color(tokens[0])
    except (ValueError, TypeError, LookupError, ArithmeticError):  # as it does for color()
        return None
    if colour is None or isinstance(colour, str):
        return None
    space = colour.space
    wanted = {"hsl": "srgb", "hwb": "srgb", "lab": "xyz-d50", "lch": "xyz-d50"}.get(space, space)
    try:
        values = colour.to("xyz-d65" if space.startswith("ok") else wanted).coordinates
    except ArithmeticError:
        return None
    if space.startswith(("ok", "xyz", "lab", "lch")):
        rows = _FROM_XYZ_D50 if wanted == "xyz-d50" else _FROM_XYZ
        values = [sum(a * b for a, b in zip(row, values, strict=True)) for row in rows]
    values = [min(1, max(0, value)) for value in values]
    if space.startswith(("ok", "xyz", "lab", "lch", "srgb-linear")):
        values = [12.92 * v if v < 0.0031308 else 1.055 * v ** (1 / 2.4) - 0.055 for v in values]
    return Colour(values[0], values[1], values[2], colour.alpha) if len(values) == 3 else None
