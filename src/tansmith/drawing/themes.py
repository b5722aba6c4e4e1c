"""Colour themes."""

from __future__ import annotations

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from tansmith.model.errors import InputError
from tansmith.model.sketch import COLOURS, INK


@dataclass(frozen=True)
class Theme:
    paper: str
    ink: str  # silhouettes, outlines and captions
    faint: str  # notes
    accent: str  # faults and highlights
    colours: tuple[str, ...]  # for pieces, in the order of the set

    def colour(self, number: int) -> str:
        """The colour of a set's piece. Past the last colour they come again, lighter and then darker."""
        lap, place = divmod(number, len(self.colours))
        share = min(0.3 + lap / 20, 0.8) if lap else 0
        return mixed(self.colours[place], "#ffffff" if lap % 2 else "#000000", share)


def _theme(paper: str, ink: str, faint: str, accent: str, colours: str) -> Theme:
    return Theme(paper, ink, faint, accent, tuple(colours.split()))


THEMES = {
    "classic": Theme("#ffffff", INK, "#6b7280", "#e11d48", COLOURS),
    # Okabe and Ito's palette, which keeps its colours apart for every common kind of colour blindness.
    "colour-blind": _theme(
        "#ffffff", "#000000", "#595959", "#d55e00", "#0072b2 #e69f00 #009e73 #f0e442 #cc79a7 #56b4e9 #d55e00"
    ),
    "pastel": _theme(
        "#fffdf8", "#4a4458", "#7a7389", "#d6336c", "#f2a7b1 #8ecae6 #f9d67a #a5d6b0 #c5b0e3 #f7b58c #93a8e0"
    ),
    "wood": _theme(
        "#fbf5e9", "#3d2817", "#80684d", "#c2261b", "#8a5230 #d3a264 #5e3a22 #e3c08c #a8703f #b9573a #c08a4c"
    ),
    "night": _theme(
        "#161a23", "#eef1f6", "#98a2b3", "#ff5c7a", "#ff6b81 #2ec4b6 #ffc857 #8ad879 #b690f5 #ff9552 #5aa9ff"
    ),
    "grey": _theme(
        "#ffffff", "#000000", "#595959", "#000000", "#3d3d3d #a8a8a8 #6e6e6e #cfcfcf #555555 #8b8b8b #bcbcbc"
    ),
}
ThemeLike = Theme | str
Palette = str | Sequence[str] | None


def theme_of(theme: ThemeLike, palette: Palette = None) -> Theme:
    """The theme of that name, with the palette's colours for its pieces if there is one."""
    if palette is not None:
        return replace(theme_of(theme), colours=_colours_in(palette))
    if isinstance(theme, Theme):
        return theme
    name = theme.lower().replace("color", "colour").replace("gray", "grey").replace("rblind", "r-blind")
    if name not in THEMES:
        raise InputError(f"no theme is called {theme!r}; choose from {', '.join(THEMES)}")
    return THEMES[name]


def _colours_in(palette: str | Sequence[str]) -> tuple[str, ...]:
    from PIL import ImageColor

    text = palette if isinstance(palette, str) else ",".join(palette)
    colours = []
    for word in re.findall(r"\w+\([^)]*\)|[^\s,;-]+", text):
        try:  # the sign is optional, since a shell takes it for the start of a comment
            numbers = ImageColor.getrgb(re.sub(r"^(?=[0-9a-fA-F]+$)", "#", word))
            colours.append("#" + bytes(numbers[:3]).hex())
        except ValueError:
            raise InputError(f"{word[:60]!r} is not a colour; write them as in e63946,gold,teal") from None
    if not colours:
        raise InputError("the palette has no colours; write them as in e63946,gold,teal")
    return tuple(colours)


def rgb(colour: str) -> tuple[int, int, int]:
    red, green, blue = bytes.fromhex(colour[1:])
    return red, green, blue


def mixed(one: str, other: str, share: float) -> str:
    """The first colour with that share of the other in it."""
    return "#" + bytes(round(a + (b - a) * share) for a, b in zip(rgb(one), rgb(other), strict=True)).hex()


def lightness(colour: str) -> float:
    """From 0 for black to 1 for white."""
    red, green, blue = rgb(colour)
    return (0.3 * red + 0.59 * green + 0.11 * blue) / 255


def legible_on(colour: str) -> str:
    return "#000000" if lightness(colour) > 0.55 else "#ffffff"
