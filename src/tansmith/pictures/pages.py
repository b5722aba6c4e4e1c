"""A page on a table, or cards on a sheet: convex patches that have something lying on them."""

from __future__ import annotations

from dataclasses import dataclass

import numpy as np
import shapely
from numpy.typing import NDArray
from PIL import Image, ImageDraw

from tansmith.pictures.patches import Mask, Patches, contrast, difference, shrunk
from tansmith.pictures.polygons import Shape


@dataclass(frozen=True)
class Page:
    paper: Mask  # which patches
    pixels: Mask  # of the thumbnail, with what lies on it
    sure: bool  # that it is not a convex figure with a hole


def page_in(patches: Patches, outer: Mask) -> Page | None:
    """What lies on the `outer` patches, if that is a page."""
    size = patches.labels.size
    inner = np.where(outer, 0, patches.areas)
    around = patches.means[np.where(outer, patches.areas, 0).argmax()]
    for label in np.argsort(-inner)[:3].tolist():
        paper = patches.like(patches.means[label]) & (inner > inner[label] / 3)
        if inner[label] < size / 150 or inner[inner > inner[label] / 2].sum() < size / 12:
            continue
        own = patches.labels == label
        brighter = int(patches.means[label].sum()) > int(around.sum())
        colour = patches.means[label]
        photo = brighter and colour.min() > 0.65 * colour.max() and patches.lit(own)
        if photo:
            paper = _with_shadows(patches, label, inner)
            own = paper[patches.labels]
        sure = _sureness(patches, own, paper, patches.like(around), brighter, photo)
        # Cards on paper of their own colour are only ruled off, and some may not show in the thumbnail.
        ruled = not photo and patches.like(around)[label] and paper.sum() > 2
        if sure is not None and not ruled:
            for other in np.flatnonzero(~paper & (inner > inner[label] / 2)) if sure and not photo else ():
                card = patches.labels == other  # of another colour
                paper[other] = bool(_sureness(patches, card, paper, patches.like(around), False, False))
            cards = [own] if photo else [patches.labels == card for card in np.flatnonzero(paper)]
            return Page(paper, np.logical_or.reduce([_convex(card) for card in cards]), sure)
    return None


def _with_shadows(patches: Patches, label: int, inner: NDArray[np.intp]) -> Mask:
    """A patch of paper, and the rest of its page, which the edge of a shadow or a printed frame cuts off."""
    shade, tint = (plane[0] for plane in contrast(patches.means[None], patches.means[label]))
    beyond = patches.tally(patches.labels[~_convex(patches.labels == label)])
    paper: Mask = (tint < 0.07) & (shade > -0.55) & (beyond > inner / 4) & (inner > inner[label] / 12)
    paper &= patches.border < 0.25
    paper[label] = True
    return paper


def _sureness(
    patches: Patches, own: Mask, paper: Mask, table: Mask, brighter: bool, photo: bool
) -> bool | None:
    """None if the pixels are no page; else whether they surely are one."""
    outline = _hull(own)
    # Lettering and shadows bite into a photographed page, where nothing bites into a card.
    if not photo and outline.area < 0.75 * shapely.oriented_envelope(outline).area:
        return None
    if photo and outline.area < own.size / 7:
        return None
    within = shrunk(np.pad(_convex(own), 1), 3)[1:-1, 1:-1]
    margin = within & ~shrunk(within, 1)
    if not margin.any() or own[margin].mean() < (0.7 if photo else 0.97):
        return None
    lying = within & ~own
    if lying.sum() < outline.area / 100:
        lines = within & (difference(patches.raw, patches.colours) > 0.1)
        if lines.sum() > 40 and (photo or (brighter and not (lines & margin).any())):
            return photo or _hull(lines).area > outline.area / 8
        return None
    spread = _hull(lying).area / outline.area
    seen = patches.tally(patches.labels[lying]) * (patches.thick & ~paper)
    if not seen.any():
        return True if photo or (brighter and spread > 0.15) else None  # or else it is a label on a piece
    ragged = lying.sum() < 0.9 * spread * outline.area and spread > 0.1
    return bool(photo or not table[seen.argmax()] or ragged or spread > 0.3)


def _hull(mask: Mask) -> Shape:
    rows = np.flatnonzero(mask.any(axis=1))
    left, right = mask[rows].argmax(axis=1), mask.shape[1] - 1 - mask[rows, ::-1].argmax(axis=1)
    return shapely.LineString(np.column_stack([np.concatenate([left, right]), np.tile(rows, 2)])).convex_hull


def _convex(mask: Mask) -> Mask:
    corners = shapely.get_coordinates(_hull(mask)).ravel().tolist()
    drawn = Image.new("L", mask.shape[::-1])
    ImageDraw.Draw(drawn).polygon(corners + corners[:2], fill=1)
    return (np.asarray(drawn) > 0) | mask
