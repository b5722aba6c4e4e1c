"""The figures in an SVG or a DXF: picked from its polygons, or traced where it must be painted to be seen."""

from __future__ import annotations

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import TYPE_CHECKING

import shapely

from tansmith.files.content import Content, Drawing, VectorFile
from tansmith.files.linework import is_round, shape_of
from tansmith.files.seven import are_tans
from tansmith.model.errors import InputError
from tansmith.model.figure import Figure
from tansmith.model.geometry import as_ring, place_name
from tansmith.model.remarks import remark
from tansmith.model.sets import PieceSet, as_set
from tansmith.model.welding import parts_of

if TYPE_CHECKING:
    from tansmith.files.svg.walk import Walk
    from tansmith.pictures.picking import Picked
    from tansmith.pictures.polygons import Shape

_OVERFLOW = 0.02  # of what is drawn: with less off the page, the page was only rounded
_SAME_FIGURE = 0.9  # the least overlap of a traced figure with the exact one that it shows


def dxf_figures(file: VectorFile, name: str) -> list[Content]:
    from tansmith.files.dxf import dxf_drawing

    try:
        return _named(_figures(dxf_drawing(file.data, name), file.pieces or as_set("tangram")), name)
    except shapely.errors.GEOSException:
        raise InputError(remark("the lines in the DXF are too tangled to read")) from None


def svg_figures(file: VectorFile, name: str) -> list[Content]:
    from tansmith.files.svg.figure import shown_by, walk_of

    walk, piece_set = walk_of(file.data), file.pieces or as_set("tangram")
    try:
        figures = _figures(shown_by(walk, name), piece_set)
    except (InputError, shapely.errors.GEOSException) as error:
        if walk.unfollowed or walk.has_markers:
            figures = _traced(walk, name, piece_set)
        elif isinstance(error, InputError):
            raise
        else:
            raise InputError(
                remark("the shapes in the SVG are too tangled to read; save it as a PNG")
            ) from None
    else:
        if walk.unfollowed and not any(figure.frame for figure in figures):
            figures = _as_painted(figures, walk, name, piece_set)
    if walk.unread:
        figures = [_noted(figure, f"{walk.unread[0]} is not read") for figure in figures]
    return _named(figures, name, only=not any(figure.frame for figure in figures))


def _named(figures: list[Content], name: str, only: bool = True) -> list[Content]:
    if not only:
        return figures  # a sheet of ours has its own names
    names = [name] if len(figures) == 1 else [f"{name}-{k}" for k in range(1, len(figures) + 1)]
    return [
        replace(figure, name=own, outline=figure.outline and replace(figure.outline, name=own))
        for figure, own in zip(figures, names, strict=True)
    ]


def _noted(content: Content, note: str) -> Content:
    return replace(content, note="; ".join(filter(None, [content.note, note])))


def _figures(drawing: Drawing | list[Content], piece_set: PieceSet) -> list[Content]:
    """Of the readings of a drawing, the one that proves the most figures."""
    if isinstance(drawing, list):
        return drawing
    whole, shown = drawing.whole, drawing.shown
    if whole.arrangements:
        return [whole]
    others, cropped = list(drawing.others()), _cropped(drawing)
    if not others and not cropped and _is_one_figure(shown):
        return [whole]
    rings = (
        as_ring(ring) for content in (shown, *others) for polygon in content.polygons for ring in polygon
    )
    try:
        best = None if all(map(is_round, rings)) else _best_picked(shown, cropped, others, piece_set)
    except (InputError, shapely.errors.GEOSException):
        best = None  # taken whole, it is refused or solved for what it is
    return [replace(figure, whole=whole) for figure in _accounted(best)] if best and best.figures else [whole]


def _best_picked(
    shown: Content, cropped: Content | None, others: list[Content], piece_set: PieceSet
) -> Picked | None:
    from tansmith.pictures.picking import Picker, largest_likely
    from tansmith.pictures.proofs import Proof, Prover

    known = largest_likely([shown, *others])
    picker = Picker(shown, Prover(piece_set), known)
    if unmarked := picker.without_marks():
        others = [*others, _noted(unmarked, "bars and round shapes are left out")]
    if picker.is_simple and not others and not cropped:
        return None
    best = picker.picked()
    if cropped and (seen := Picker(cropped, Prover(piece_set)).picked()).score[1]:
        # What a viewer sees comes first, unless it is only the plain part of a sure figure.
        sure = [
            figure for figure, proof in zip(best.figures, best.proofs, strict=True) if proof == Proof.FULL
        ]
        best = seen if seen.score[0] or not _shape(sure).intersects(_shape(seen.figures)) else best
    for other in others:
        adds = len(other.polygons) > len(shown.polygons)
        settled = best.figures and not best.left_out and set(best.proofs) == {Proof.FULL}
        if not other.polygons or (settled and not adds):
            continue
        picked = Picker(other, Prover(piece_set), known).picked()
        # Only a sure figure outweighs the first reading, or an exact one that is most of what there is.
        alone = not picker.has_solids if adds else other is unmarked or bool(other.colours)
        alone = (
            alone and picked.exact > best.exact and _shape(picked.figures).area > 2 / 3 * _shape([shown]).area
        )
        if (Proof.FULL in picked.proofs or alone) and picked.score > best.score:
            best = picked
    return best


def _is_one_figure(content: Content) -> bool:
    """The commonest drawings need no search: one outline, or the seven pieces."""
    if any(len(polygon) > 1 for polygon in content.polygons):
        return False
    return len(content.polygons) == 1 or are_tans([as_ring(polygon[0]) for polygon in content.polygons[:8]])


def _shape(contents: Sequence[Content]) -> Shape:
    return shapely.union_all([shape_of(polygon) for content in contents for polygon in content.polygons])


def _cropped(drawing: Drawing) -> Content | None:
    """What lies on the page, if much lies off it."""
    shown = drawing.shown
    if drawing.page is None:
        return None
    left, top, right, bottom = drawing.page
    if all(
        left <= x <= right and top <= y <= bottom for polygon in shown.polygons for x, y, *_ in polygon[0]
    ):
        return None
    page, shapes = shapely.box(*drawing.page), [shape_of(polygon) for polygon in shown.polygons]
    seen = shapely.intersection(shapes, page)
    if not 0 < shapely.area(seen).sum() < (1 - _OVERFLOW) * shapely.area(shapes).sum():
        return None
    parts = [
        (i, part)
        for i, (one, shape) in enumerate(zip(seen, shapes, strict=True))
        for part in ([shown.polygons[i]] if one.area > (1 - _OVERFLOW) * shape.area else parts_of(one))
    ]
    kept = replace(shown.only([i for i, _ in parts]), polygons=[part for _, part in parts])
    return _noted(kept, "what lies off the page is left out")


def _accounted(picked: Picked) -> Iterator[Content]:
    """The figures, of which the first says what else there is."""
    for number, figure in enumerate(picked.figures):
        if number == 0 and (count := len(picked.left_out)):
            largest = max(picked.left_out, key=lambda shape: shape.area)
            where = place_name(largest.point_on_surface().coords[0][:2], 10 * largest.area**0.5)  # type: ignore[arg-type]
            what = (
                f"a shape at {where} that is"
                if count == 1
                else f"{count:,} shapes, the largest at {where}, that are"
            )
            figure = _noted(figure, f"the drawing also has {what} not taken for a figure")
        yield figure


def _traced(walk: Walk, name: str, piece_set: PieceSet) -> list[Content]:
    from tansmith.files.svg.pixels import picture_of
    from tansmith.pictures.figures import figures_in

    image, frame = picture_of(walk)
    note = f"the SVG is traced from its picture, to show its {min(walk.unfollowed, default='marker')}"
    return [
        Content(name, _placed(figure, frame.a, (frame.e, frame.f)), note=note)
        for figure in figures_in(image, name, piece_set)
    ]


def _placed(figure: Figure, scale: float, shift: tuple[float, float]) -> Figure:
    others = tuple(_placed(other, scale, shift) for other in figure.alternatives)
    return replace(figure.moved(scale=scale, shift=shift), alternatives=others)


def _as_painted(exact: list[Content], walk: Walk, name: str, piece_set: PieceSet) -> list[Content]:
    """The figures in the drawing's picture, each with its exact corners where the polygons show the same."""
    shapes = [_shape([one]) for one in exact]
    intricate = [
        shape.area < 0.98 * shape.convex_hull.area or len(one.polygons) > 4
        for one, shape in zip(exact, shapes, strict=True)
    ]
    only_pictures = walk.unfollowed == {"picture"}
    try:
        traced = _traced(walk, name, piece_set)
    except InputError as error:
        if not any(intricate) and not only_pictures:
            raise
        return [_noted(one, f"its {min(walk.unfollowed)} is ignored, since {error}") for one in exact]
    found = []
    hidden: set[int] = set()
    for content in traced:
        figure = content.figure()
        readings = [one.shape.buffer(0) for one in (figure, *figure.alternatives)]
        under = [i for i, shape in enumerate(shapes) if (shape & readings[0]).area > readings[0].area / 10]
        same = [
            i
            for i in under
            if any((shapes[i] & one).area > _SAME_FIGURE * (shapes[i] | one).area for one in readings)
        ]
        if not hidden.intersection(same):
            found.append(exact[same[0]] if same else replace(content, whole=exact[0].whole or exact[0]))
        hidden.update(same or under)
    if only_pictures:  # which take nothing from the shapes beside them
        found += [one for i, one in enumerate(exact) if i not in hidden and intricate[i]]
    return found
