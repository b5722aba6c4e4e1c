"""Small pictures in the terminal. Each character is two pixels, one above the other."""

from __future__ import annotations

import math
import os
import shutil
import sys
from collections.abc import Iterable, Sequence
from typing import TextIO

from tansmith.drawing.panels import Style, panels_of
from tansmith.drawing.scene import Line, Panel, Shape
from tansmith.drawing.themes import Theme, ThemeLike, rgb, theme_of
from tansmith.files.json.saved import Thing
from tansmith.model.geometry import Point, sides_of
from tansmith.model.limits import MOST_PIECES
from tansmith.model.sets import SetLike

Pixels = list[list[str | None]]

_GAP = 3
_INK = "ink"  # the terminal's own colour for text, which shows on a light ground and on a dark one
_TEXTURES = "o%+@x=*&:$8~zvsn"
_LEVELS = (0, 95, 135, 175, 215, 255)  # of the cube of colours that a terminal with 256 has


def show(
    things: Thing | Iterable[Thing],
    *,
    style: Style | None = None,
    theme: ThemeLike = "classic",
    pieces: SetLike = "tangram",
    size: int | None = None,
    captions: bool = False,
    file: TextIO | None = None,
) -> None:
    """Print things side by side, as many in a row as the terminal has room for."""
    listed = [things] if isinstance(things, Thing) else things
    panels = [p for thing in listed for p in panels_of(thing, style=style, theme=theme, pieces=pieces)]
    show_panels(panels, theme=theme, size=size, captions=captions, file=file)


def show_panels(
    panels: Sequence[Panel],
    *,
    theme: ThemeLike = "classic",
    size: int | None = None,
    captions: bool = True,
    file: TextIO | None = None,
) -> None:
    """Each is at most `size` characters wide. Where there is no colour, pieces differ in texture."""
    file = file or sys.stdout
    encoding, room = file.encoding or "utf-8", shutil.get_terminal_size().columns
    size = max(4, min(size or (36 if len(panels) < 3 else 24), room))
    wanted = os.environ.get("FORCE_COLOR") or (file.isatty() and os.environ.get("TERM") != "dumb")
    coloured = wanted and not os.environ.get("NO_COLOR") and encoding.lower().startswith("utf")
    across = max(1, (room + _GAP) // (size + _GAP))
    signs = _signs(panels, theme_of(theme))
    for first in range(0, len(panels), across):
        row = panels[first : first + across]
        grids = [_pixels(panel, size, theme_of(theme)) for panel in row]
        blocks = [_in_colour(grid) if coloured else _in_texture(grid, signs) for grid in grids]
        tall = max(map(len, blocks))
        blocks = [[" " * size] * (tall - len(block)) + block for block in blocks]
        lines = [(" " * _GAP).join(parts).rstrip() for parts in zip(*blocks, strict=True)]
        for words in ([panel.caption for panel in row], [panel.note for panel in row]) if captions else ():
            plain = ["".join(c if c.isprintable() else " " for c in text) for text in words]
            cut = [text if len(row) == 1 else text[:size] for text in plain]
            lines += [(" " * _GAP).join(text.center(size) for text in cut).rstrip()] * any(words)
        text = "\n" * bool(first) + "\n".join(lines)
        print(text.encode(encoding, "replace").decode(encoding), file=file, flush=True)


def _pixels(panel: Panel, size: int, theme: Theme) -> Pixels:
    left, top, right, bottom = panel.bounds
    scale = (size - 0.02) / max(right - left, bottom - top)
    height = 2 * math.ceil((bottom - top) * scale / 2)
    grid: Pixels = [[None] * size for _ in range(height)]
    meant = {theme.ink: _INK, theme.paper: None}
    # Off centre by a hair, so that a diagonal side does not run through the middles of pixels.
    for mark in panel.placed((size / 2 + 0.003, height / 2 + 0.001), scale)[0]:
        if isinstance(mark, Shape) and mark.fill:
            _fill(
                grid,
                [side for ring in mark.rings for side in sides_of(ring)],
                meant.get(mark.fill, mark.fill),
            )
        elif isinstance(mark, Shape) and mark.stroke:
            for ring in mark.rings:
                _trace(grid, (*ring, ring[0]), meant.get(mark.stroke, mark.stroke))
        elif isinstance(mark, Line):
            _trace(grid, mark.points, meant.get(mark.colour, mark.colour))
    return grid


def _fill(grid: Pixels, sides: list[tuple[Point, Point]], colour: str | None) -> None:
    for number, row in enumerate(grid):
        y = number + 0.5
        xs = sorted(
            ax + (y - ay) * (bx - ax) / (by - ay) for (ax, ay), (bx, by) in sides if (ay < y) != (by < y)
        )
        for start, end in zip(xs[::2], xs[1::2], strict=True):
            for x in range(max(0, round(start)), min(len(row), round(end))):
                row[x] = colour


def _trace(grid: Pixels, points: Sequence[Point], colour: str | None) -> None:
    for (ax, ay), (bx, by) in list(sides_of(points))[:-1]:
        steps = math.ceil(max(abs(bx - ax), abs(by - ay))) or 1
        for k in range(steps + 1):
            row = grid[min(len(grid) - 1, max(0, int(ay + (by - ay) * k / steps)))]
            row[min(len(row) - 1, max(0, int(ax + (bx - ax) * k / steps)))] = colour


def _signs(panels: Sequence[Panel], theme: Theme) -> dict[str, str]:
    """A texture for each colour, so that a piece keeps its own from picture to picture."""
    marks = [mark for panel in panels for mark in panel.marks if isinstance(mark, Shape | Line)]
    used = [(m.fill or m.stroke) if isinstance(m, Shape) else m.colour for m in marks]
    colours = dict.fromkeys([*map(theme.colour, range(MOST_PIECES)), *filter(None, used)])
    return {colour: _TEXTURES[i % len(_TEXTURES)] for i, colour in enumerate(colours)} | {_INK: "#"}


def _in_texture(grid: Pixels, signs: dict[str, str]) -> list[str]:
    pairs = zip(grid[::2], grid[1::2], strict=True)
    return ["".join(signs.get(a or b or "", " ") for a, b in zip(*pair, strict=True)) for pair in pairs]


def _in_colour(grid: Pixels) -> list[str]:
    pairs = zip(grid[::2], grid[1::2], strict=True)
    return ["".join(_character(a, b) for a, b in zip(*pair, strict=True)) for pair in pairs]


def _character(upper: str | None, lower: str | None) -> str:
    if upper == lower:
        return " " if upper is None else "█" if upper == _INK else f"{_code(48, upper)} \x1b[0m"
    sign, front, back = ("▄", lower, upper) if upper is None or lower == _INK else ("▀", upper, lower)
    return f"{_code(38, front)}{_code(48, back)}{sign}\x1b[0m"


def _code(layer: int, colour: str | None) -> str:
    if colour is None or colour == _INK:
        return ""
    if os.environ.get("COLORTERM") in ("truecolor", "24bit"):
        return "\x1b[{};2;{};{};{}m".format(layer, *rgb(colour))
    red, green, blue = (min(range(6), key=lambda i: abs(_LEVELS[i] - value)) for value in rgb(colour))
    return f"\x1b[{layer};5;{16 + 36 * red + 6 * green + blue}m"
