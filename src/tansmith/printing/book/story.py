"""The story of the tangram. Its words are the game's too."""

from __future__ import annotations

import json
from functools import cache
from pathlib import Path

from tansmith.census.taking import census_members
from tansmith.drawing.pdf import POINT, Page
from tansmith.model.geometry import Side
from tansmith.printing.book.flow import Block, cutting_steps, flowed, prose
from tansmith.printing.design import Design
from tansmith.printing.grid import Cell, spread
from tansmith.printing.items import Drawing
from tansmith.words import named

_STORY = Path(__file__).parents[2] / "data" / "story.json"
# What each step of the folding cuts, on a square of side 1.
_CUTS: tuple[Side, ...] = (
    ((1, 0), (0, 1)),
    ((0, 0), (0.5, 0.5)),
    ((1, 0.5), (0.5, 1)),
    ((0.5, 0.5), (0.75, 0.75)),
    ((1, 0.5), (0.75, 0.25)),
    ((0.75, 0.75), (0.25, 0.75)),
)


def story(design: Design) -> tuple[str, list[Page]]:
    """Its title and its pages."""
    saved = json.loads(_STORY.read_bytes())

    def blocks(size: float) -> list[Block]:
        found = []
        for part in saved["sections"]:
            text, heading = named("story", part["text"]), named("story", part["heading"])
            found.append((_with_its_name if part["id"] == "name" else prose)(design, text, size, heading))
            if part["id"] == "convex":
                found.append(_thirteen(design))
            if steps := [named("story", step) for step in part.get("steps", ())]:
                found += cutting_steps(design, list(zip(steps, _CUTS, strict=True)), 0.82 * size, beside=True)
        return found

    title = named("story", saved["title"])
    return title, flowed(design, title, blocks)


def _with_its_name(design: Design, text: str, size: float, heading: str) -> Block:
    left, _, right, _ = design.body
    large = min(3.8 * size, (right - left) / 11 / POINT)
    words = prose(design, text, size, heading, inset=3.4 * large * POINT)

    def draw(page: Page, y: float) -> None:
        words.draw(page, y)
        base = y + words.height / 2 + size * POINT + 0.38 * large * POINT
        page.text((right, base), "七巧板", large, colour=design.accent, align="right")

    return words._replace(draw=draw)


def _thirteen(design: Design) -> Block:
    left, _, right, _ = design.body
    scale = (right - left) / sum(drawing.extent[0] + 0.6 for drawing in _convex())
    row = [Cell(drawing, scale, scale * (drawing.extent[0] + 0.6)) for drawing in _convex()]
    height = scale * max(drawing.extent[1] for drawing in _convex())

    def draw(page: Page, y: float) -> None:
        for number, place in enumerate(spread([row], (left, y, right, y + height), 0)):
            colour = design.theme.colour(number % len(design.theme.colours))
            page.shape(
                place.drawing.figure.rings, *((None, design.ink) if design.outline else (colour, None))
            )

    return Block(height, draw, 0.6)


@cache
def _convex() -> list[Drawing]:
    """By their number of sides, each standing on its longest."""
    figures = sorted((one.figure() for one in census_members("convex")), key=lambda f: len(f.rings[0]))
    return [Drawing(figure).lying() for figure in figures]
