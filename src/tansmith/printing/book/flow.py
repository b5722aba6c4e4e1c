"""Pages of prose, for any paper and any language: the type is sized to fill one page, or else runs on."""

from __future__ import annotations

from collections.abc import Callable, Sequence
from typing import NamedTuple

from tansmith.drawing.pdf import POINT, Page, box_ring
from tansmith.model.geometry import Point, Side, moved
from tansmith.model.sketch import INK
from tansmith.printing.design import GREY, LEADING, Design
from tansmith.printing.grid import in_batches

_SIZES = (12, 11.5, 11, 10.5, 10, 9.5)  # points at A4
_SMALLEST = 7  # points on any paper


class Block(NamedTuple):
    """What is never split over two pages."""

    height: float
    draw: Callable[[Page, float], object]  # given where its top is
    gap: float = 0.4  # before it, in lines


def flowed(design: Design, heading: str, blocks_at: Callable[[float], Sequence[Block]]) -> list[Page]:
    """`blocks_at` gives the blocks for a size of type."""
    _, top, _, bottom = design.body

    def paged(size: float) -> list[list[Block]]:
        pages, y = list[list[Block]](), bottom
        for block in blocks_at(size):
            y += block.gap * size * LEADING * POINT + block.height
            if y > bottom:
                pages.append([])
                y = top + block.height
            pages[-1].append(block)
        return pages

    sizes = [size * design.zoom for size in _SIZES]
    fewest = len(paged(sizes[-1]))
    size, groups = next((size, some) for size in sizes if len(some := paged(size)) <= fewest)
    pages = []
    for first, *rest in groups:
        spare = bottom - top - first.height - sum(block.height for block in rest)
        line = min(spare / (sum(block.gap for block in rest) or 1), 2 * size * LEADING * POINT)
        first.draw(page := design.page(heading), top)
        y = top + first.height
        for block in rest:
            block.draw(page, y := y + block.gap * line)
            y += block.height
        pages.append(page)
    return pages


def prose(design: Design, words: str, size: float, heading: str = "", inset: float = 0) -> Block:
    """A paragraph, perhaps under a heading. `inset` is kept free on its right."""
    left, _, right, _ = design.body
    room, above = right - left - inset, 2.1 * size * POINT * bool(heading)

    def draw(page: Page, y: float) -> None:
        page.text((left, y + 1.25 * size * POINT), heading, 1.2 * size, weight="heading", room=room)
        design.paragraph(page, (left, y + above), room, words, size)

    return Block(above + design.height(words, size, room) * bool(words), draw, 1.1)


def cutting_steps(
    design: Design, steps: Sequence[tuple[str, Side]], size: float, beside: bool
) -> list[Block]:
    """Each step's words, under or beside a square with its line marked. The lines are on a unit square."""
    left, _, right, _ = design.body
    size = max(size, _SMALLEST)
    columns = max(1, min(len(steps), int((right - left) / (size * (7.5 if beside else 3.9)))))
    columns = -(-len(steps) // -(-len(steps) // columns))  # rows of one length
    width = (right - left + 4) / columns
    side = 1.7 * size if beside else min(width - 6, 3.8 * size)
    (across, down), room = ((side + 3, 0), width - side - 7) if beside else ((0, side + 2), width - 4)

    def block(row: Sequence[int]) -> Block:
        words = [f"{step + 1}. {steps[step][0]}" for step in row]

        def draw(page: Page, y: float) -> None:
            for column, step in enumerate(row):
                x = left + column * width
                square(design, page, (x, y + 1), side, [line for _, line in steps[: step + 1]], marked=True)
                design.paragraph(page, (x + across, y + down + (not beside)), room, words[column], size)

        return Block(max(side, down + max(design.height(one, size, room) for one in words)) + 1, draw, 0.6)

    return list(map(block, in_batches(range(len(steps)), columns)))


def square(
    design: Design, page: Page, corner: Point, side: float, lines: Sequence[Side], marked: bool
) -> None:
    *earlier, last = (moved(line, 0, side, False, corner) for line in lines)
    page.lines(earlier, GREY if marked else INK)
    page.lines([last], design.accent if marked else INK, 0.8 if marked else 0.3)
    page.shape([moved(box_ring((0, 0, 1, 1)), 0, side, False, corner)], stroke=INK)
