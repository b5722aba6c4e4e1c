"""What an SVG shows.

Filled shapes are the figure, less a background and less what is painted over in the ground's colour.
Where nothing is filled, the figure is what the lines enclose.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial

import shapely

from tansmith.files.content import Content, Drawing, Polygon, arrangement_of
from tansmith.files.linework import enclosed, is_round, shape_of, shrunk
from tansmith.files.seven import are_tans
from tansmith.files.svg.colours import WHITE, Colour
from tansmith.files.svg.painting import Inked, clipped, inked
from tansmith.files.svg.paths import Ruler
from tansmith.files.svg.tree import Tree
from tansmith.files.svg.walk import Cell, Painted, Walk
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import Bounds, Ring, as_ring, bounds_of, signed_area
from tansmith.model.remarks import remark

_LETTER = 0.08  # the largest that a letter is, as a share of all that is filled
_TRIFLE = 0.05  # fills with less than this share of what the lines enclose are labels on a line drawing
_AUTOMATIC_ID = re.compile(r"(path|rect|polygon|polyline|use|svg_|Vector|Rectangle|Polygon|XMLID_|)[-_ \d]*")


def walk_of(data: bytes) -> Walk:
    tree = Tree(data)
    if tree.root.get("data-tansmith-version", "1") != "1":
        raise InputError("the drawing's format version needs a newer release of Tansmith")
    return Walk(tree)


def shown_by(walk: Walk, name: str) -> Drawing | list[Content]:
    """A drawing to look for figures in, or the figures themselves if Tansmith wrote it."""
    painted = clipped(walk.painted)
    if not painted:
        raise InputError(_why_blank(walk))
    if walk.styles.unread and len(painted) > 1 and _covers(painted[:1], walk.page):
        painted = painted[1:]  # the page, whose colour is in that sheet
    painted, ground = _without_background(_from_last_page(painted, walk.page), walk.page, walk.paper)
    if any(shape.cell for shape in painted):
        return _sheet(painted, ground, name)
    curved, straight = _lettering(painted)
    # A small straight shape may be a letter, or a piece on a sheet. Only fitting can tell.
    doubtful = {
        shape for shape in straight if not _looks(shape, ground, ground) and not _looks(shape, WHITE, ground)
    }
    kept = [
        shape for shape in painted if shape not in curved and (shape in doubtful or shape not in straight)
    ]
    shown = whole = _content(kept, ground, name)
    if doubtful:
        whole = _content([shape for shape in kept if shape not in doubtful], ground, name)
    if (kerf := walk.tree.root.get("data-tansmith-kerf")) is not None:
        if width := Ruler().x(kerf):
            whole = replace(whole, polygons=shrunk(whole.polygons, width / 2), labels=(), seams=())
        return [whole]
    return Drawing(whole, shown, partial(_other_readings, shown, kept, ground), walk.page)


def _why_blank(walk: Walk) -> str:
    if walk.unread:
        return f"the SVG holds no visible shapes but {walk.unread[0]}; embed it, or give that file"
    if walk.has_text:
        return remark(
            "the SVG holds text but no visible shapes; if a letter is the figure, turn it into a path"
        )
    return remark("the SVG holds no visible shapes; show any hidden layers and save it again")


def _lettering(painted: Sequence[Painted]) -> tuple[set[Painted], set[Painted]]:
    """Text that was turned into paths: small curved shapes, and straight ones no larger than those."""

    def extent(runs: Sequence[Ring]) -> float:
        left, top, right, bottom = bounds_of(runs)
        return max(right - left, bottom - top)

    fills = [shape for shape in painted if shape.fill]
    if all(len(run) < 12 for shape in fills for run in shape.runs):
        return set(), set()
    small = _LETTER * extent([run for shape in fills for run in shape.runs])
    sizes = {shape: max(extent([run]) for run in shape.runs) for shape in fills}
    curved = {shape for shape in fills if sizes[shape] < small and any(map(is_round, shape.runs))}
    letter = min(small, 1.5 * max(map(sizes.__getitem__, curved), default=0))
    straight = {shape for shape in fills if sizes[shape] < letter} - curved
    return (curved, straight) if len(curved) + len(straight) < len(painted) else (set(), set())


def _lines(painted: Sequence[Painted]) -> list[Ring]:
    stroked = [shape for shape in painted if shape.stroke]
    return [run for shape in [s for s in stroked if not s.dashed] or stroked for run in shape.runs if run[1:]]


def _content(painted: Sequence[Painted], ground: Colour, name: str) -> Content:
    inks, lines = inked(painted, ground), _lines(painted)
    pieces = [(shape.piece, shape.runs[0]) for shape in painted if shape.piece is not None]
    area = sum(abs(signed_area(ink.part[0])) for ink in inks)
    if lines and not pieces and area < _TRIFLE * shapely.box(*bounds_of(lines)).area:
        outlined = enclosed(_lines([shape for shape in painted if not shape.fill]) if inks else lines)
        if area < _TRIFLE * sum(shape_of(polygon).area for polygon in outlined) and not _are_framed(
            inks, outlined
        ):
            return Content(name, polygons=outlined, seams=lines)
    if not inks:
        raise InputError(
            remark("the shapes in the SVG have zero area; fill the figure, or close its outline")
        )
    return replace(
        _of_inks(inks, name),
        arrangements=[arrangement_of(pieces, name, False)] if pieces else [],
        seams=lines,
    )


def _are_framed(inks: Sequence[Inked], outlined: Sequence[Polygon]) -> bool:
    """Whether straight shapes lie among lines that make only boxes, as on squared paper or in a frame."""
    boxes = all(_is_box(Painted([as_ring(polygon[0])])) for polygon in outlined)
    return boxes and any(not is_round(ink.part[0]) for ink in inks)


def _of_inks(inks: Sequence[Inked], name: str) -> Content:
    labels = ["" if _AUTOMATIC_ID.fullmatch(ink.label) else ink.label for ink in inks]
    return Content(
        name, polygons=[ink.part for ink in inks], labels=labels, colours=[ink.colour for ink in inks]
    )


def _other_readings(shown: Content, painted: Sequence[Painted], ground: Colour) -> Iterator[Content]:
    inks = inked(painted, ground) if any(shape.stroke and not shape.fill for shape in painted) else []
    if inks and not shown.colours:
        yield replace(_of_inks(inks, shown.name), note="the lines are taken for guides")
    elif inks:  # figures in outline beside filled ones
        edges = shapely.STRtree([shapely.LinearRing(ink.part[0]) for ink in inks])
        lines = _lines([shape for shape in painted if not shape.fill])
        apart = [run for run in lines if not len(edges.query(shapely.LineString(run), "intersects"))]
        if outlined := enclosed(apart):
            labels, colours = (
                [*shown.labels, *[""] * len(outlined)],
                [*shown.colours, *[None] * len(outlined)],
            )
            yield replace(shown, polygons=[*shown.polygons, *outlined], labels=labels, colours=colours)
    # A shadow or a backdrop lies at the bottom, in a colour of its own.
    if len(set(shown.colours)) > 1 and not are_tans([as_ring(polygon[0]) for polygon in shown.polygons[:8]]):
        over = [i for i, colour in enumerate(shown.colours) if colour != shown.colours[0]]
        if over[0] + len(over) == len(shown.colours) and _overlap(shown.polygons, over[0]):
            yield replace(shown.only(over), note="what lies under the figure in another colour is left out")


def _overlap(polygons: Sequence[Polygon], split: int) -> bool:
    """Whether the later polygons lie mostly on the earlier."""
    under, over = (shapely.union_all([*map(shape_of, some)]) for some in (polygons[:split], polygons[split:]))
    return bool((under & over).area > over.area / 2)


def _sheet(painted: list[Painted], ground: Colour, name: str) -> list[Content]:
    """A figure for each cell of one of our sheets, but one for all the answers of the same figure."""
    cells: dict[Cell, list[Painted]] = {}
    for shape in painted:
        if shape.cell:
            cells.setdefault(shape.cell, []).append(shape)
    loose = [shape for shape in painted if not shape.cell]
    if loose:  # added in an editor: each belongs to the nearest figure
        boxes = {c: shapely.box(*bounds_of(r for s in shapes for r in s.runs)) for c, shapes in cells.items()}
        for shape in loose:
            box = shapely.box(*bounds_of(shape.runs))
            cells[min(boxes, key=lambda cell: boxes[cell].distance(box))].append(shape)
    contents: list[Content] = []
    key = None
    for cell, shapes in cells.items():
        content = replace(_content(shapes, ground, cell.name or name), frame=cell.frame)
        if cell.key == key and (merged := _merged(contents[-1], content)):
            contents[-1] = merged
        else:
            contents.append(content)
        key = cell.key
    return contents


def _merged(first: Content, other: Content) -> Content | None:
    """The first with the other's answer too, if they still show the same figure."""
    if first.frame is None or other.frame is None:
        return None
    over = first.frame.inverse().after(other.frame)
    figure = first.figure()
    polygons = [[over.ring(ring) for ring in part] for part in other.figure().parts]
    if (Figure.from_polygons(polygons).shape ^ figure.shape).area > 1e-3 * figure.area:
        return None
    answers = [*first.arrangements, *map(over.arrangement, other.arrangements)]
    return replace(first, outline=figure, arrangements=answers)


def _looks(shape: Painted, colour: Colour, ground: Colour) -> bool:
    return shape.fill is not None and shape.fill.over(ground).is_like(colour)


def _covers(shapes: Sequence[Painted], page: Bounds | None) -> bool:
    if page is None or not all(map(_is_box, shapes)):
        return False
    boxes = shapely.union_all([shapely.box(*bounds_of(shape.runs)) for shape in shapes])
    return bool((boxes & shapely.box(*page)).area > 0.97 * shapely.box(*page).area)


def _from_last_page(painted: list[Painted], page: Bounds | None) -> list[Painted]:
    """Less what a later page hides, and less a page that is painted in bands."""
    for start in range(len(painted) - 2, 0, -1):
        if (fill := painted[start].fill) and fill.alpha == 1 and _covers([painted[start]], page):
            return painted[start:]
    for count in range(1, min(5, len(painted))):
        if all(shape.fill for shape in painted[:count]) and _covers(painted[:count], page):
            inked_over = any(shape.fill and not shape.fill.is_like(WHITE) for shape in painted[count:])
            return painted[count:] if count > 1 and inked_over else painted
    return painted


def _without_background(
    painted: list[Painted], page: Bounds | None, ground: Colour
) -> tuple[list[Painted], Colour]:
    """Take off the rectangles that lie behind or round all the rest: the page, a card, a frame."""
    for shape in [shape for shape in painted[:4] + painted[4:][-1:] if not shape.cell and _is_box(shape)]:
        rest = [other for other in painted if other is not shape]
        if not rest:
            break
        box = shapely.box(*bounds_of(shape.runs))
        colour = shape.fill and shape.fill.over(ground)
        fills = [other for other in rest if other.fill and _has_area(other)]
        covers_page = _covers([shape], page)
        surrounds = box.contains_properly(shapely.box(*bounds_of(r for o in fills or rest for r in o.runs)))
        # A rectangular figure may itself have a hole, which is a plain shape and a small one.
        cut = [run for other in fills or rest for run in other.runs]
        holed = sum(map(len, cut)) <= 12 and sum(abs(signed_area(run)) for run in cut) < 0.15 * box.area
        holed &= not covers_page or all(map(_is_box, fills or rest))
        if colour is None or colour.is_like(ground):
            behind = (covers_page or surrounds) and (bool(fills) or (surrounds and not holed))
            behind |= shape.fill is not None and shape.stroke is None and covers_page
            behind &= shape.fill is None or shape is painted[0]
        elif shape.textured and shape is painted[0] and covers_page and fills and not holed:
            behind, colour = True, None  # no other shape has its look
        elif shape is not painted[0] or (fills and all(_looks(other, colour, colour) for other in fills)):
            behind = False
        elif not fills:
            behind = surrounds and covers_page and not holed
        elif all(_looks(other, ground, colour) for other in fills):
            behind = (covers_page or (surrounds and len(fills) > 4)) and not holed
        else:
            behind = covers_page or surrounds
        if behind:
            painted, ground = rest, colour or ground
    return painted, ground


def _is_box(shape: Painted) -> bool:
    left, top, right, bottom = bounds_of(shape.runs)
    return (
        len(shape.runs) == 1 and abs(signed_area(shape.runs[0])) > 0.97 * (right - left) * (bottom - top) > 0
    )


def _has_area(shape: Painted) -> bool:
    return any(len(set(run)) > 2 and shapely.LineString(run).convex_hull.area > 0 for run in shape.runs)
