"""Which patches of a picture are ground, and what the ground would look like with no figure on it.

The ground is the colour that holds most of the border, unless a page lies on that. From there it takes in
the holes of the same colour and the shadows, and is then spread under everything else.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np
import shapely
from PIL import Image, ImageDraw

from tansmith.formats.tracing.patches import Colours, Mask, Patches, contrast, difference, shrunk

_ALIKE = 0.07  # colours this close are one paint


@dataclass(frozen=True)
class Ground:
    """All in the pixels of the thumbnail."""

    colours: Colours
    bare: Mask  # where nothing lies on it
    page: Mask | None  # where figures may be, if not everywhere
    lit: bool  # unevenly, as in a photo
    paints: tuple[tuple[float, float], ...]  # the shade and tint of each broad thing on it


def grounds_of(patches: Patches, matte: tuple[int, int, int] | None) -> Iterator[Ground]:
    """The likeliest ground, and then others if the picture leaves it in doubt."""
    outer, *others = _border_colours(patches, matte)
    page, sure = _page(patches, outer)
    if page is not None and sure:
        yield _spread(patches, page, paged=True)
    yield _spread(patches, outer)
    if page is not None and not sure:
        yield _spread(patches, page, paged=True)
    for other in others:
        yield _spread(patches, other)


def _like(patches: Patches, colour: Colours) -> Mask:
    return (difference(patches.means[None], colour)[0] < _ALIKE) & (patches.areas > 0)


def _border_colours(patches: Patches, matte: tuple[int, int, int] | None) -> list[Mask]:
    """The patches of each colour that could be the ground. None at all means that the figure fills it."""
    held = patches.tally(np.concatenate(patches.rim)).astype(float)
    held /= max(held.sum(), 1)
    scored: list[tuple[float, Mask]] = []
    while held.max() > 0.01 and len(scored) < 8:
        colour = patches.means[held.argmax()]
        alike = _like(patches, colour) & (held > 0)
        share, low, high = held[alike].sum(), int(colour.min()), int(colour.max())
        if matte and np.abs(colour - np.array(matte)).max() < 8:
            return [alike]
        # A figure cropped close holds most of the border itself, so paper counts for more than paint.
        weight = 12 if low > 215 else 1 if high - low < 50 or share > 0.55 else 0.2
        if weight > 1 and sum(bool(alike[side].any()) for side in patches.rim) < 4 and share > 0.02:
            weight = 12 if _cropped(patches, alike) else 1
        scored.append((share * weight, alike))
        held[alike] = 0
    scored.sort(key=lambda pair: -pair[0])
    colours = [alike for _, alike in scored[:2]]
    if not scored or (scored[0][0] < 0.1 and len(scored) > 3):
        colours.insert(0, np.zeros(patches.count, bool))
    return colours


def _cropped(patches: Patches, paper: Mask) -> bool:
    """Whether white patches are scraps of paper round a figure, rather than a figure themselves."""
    return bool(patches.areas[paper].max() < 0.12 * patches.labels.size or paper.sum() > 1)


def _page(patches: Patches, outer: Mask) -> tuple[Mask | None, bool]:
    """The convex patches that have something lying on them, and whether they are surely not a figure."""
    size = patches.labels.size
    inner = np.where(outer, 0, patches.areas)
    for label in np.argsort(-inner)[:3]:
        if inner[label] < size / 150:
            break
        cards = _like(patches, patches.means[label]) & (inner > inner[label] / 3)
        if inner[cards].sum() < size / 12:
            continue
        own = patches.labels == label
        hull = _hull(own)
        within = shrunk(np.pad(hull, 1), 3)[1:-1, 1:-1]
        margin = within & ~shrunk(within, 1)
        if not margin.any():
            continue
        around = patches.means[np.where(outer, patches.areas, 0).argmax()]
        brighter = int(patches.means[label].sum()) > int(around.sum())
        # A shadow may break the margin of a photographed page, where nothing breaks a card's.
        lit = _lit(patches, own)
        if own[margin].mean() < (0.7 if lit and brighter else 0.97):
            continue
        lying = within & ~own
        if lying.sum() < hull.sum() / 100:
            lying = within & (difference(patches.raw, patches.colours) > 0.1)  # a line drawing
            if not brighter or lying.sum() < 40 or (not lit and (lying & margin).any()):
                continue
            return cards, True
        spread = _hull(lying).sum()
        seen = patches.tally(patches.labels[lying]) * ~cards
        showing = _like(patches, around)[seen.argmax()] or not seen.any()  # as through a hole
        if not seen.any() and not brighter:
            return cards, False
        return cards, bool((lit and brighter) or not showing or spread > 0.3 * hull.sum() or cards.sum() > 2)
    return None, False


def _hull(mask: Mask) -> Mask:
    rows = np.flatnonzero(mask.any(axis=1))
    left, right = mask[rows].argmax(axis=1), mask.shape[1] - 1 - mask[rows, ::-1].argmax(axis=1)
    ends = np.column_stack([np.concatenate([left, right]), np.tile(rows, 2)])
    corners = shapely.get_coordinates(shapely.LineString(ends).convex_hull).ravel().tolist()
    drawn = Image.new("1", mask.shape[::-1])
    ImageDraw.Draw(drawn).polygon(corners * 2, fill=1)
    return np.asarray(drawn) | mask


def _lit(patches: Patches, bare: Mask) -> bool:
    green = patches.colours[::2, ::2, 1][bare[::2, ::2]]
    return green.size > 0 and bool(np.ptp(np.percentile(green, [10, 90])) > 5)


def _spread(patches: Patches, chosen: Mask, paged: bool = False) -> Ground:
    bare = chosen[patches.labels]
    lit = _lit(patches, bare)
    page = None
    if paged:
        page = np.logical_or.reduce([_hull(patches.labels == label) for label in np.flatnonzero(chosen)])
    on_page = patches.areas if page is None else patches.tally(patches.labels[page])
    inside = on_page > patches.areas / 2
    at_border = patches.tally(np.concatenate(patches.rim)) > 0
    if page is not None:
        at_border = patches.tally(patches.labels[page & ~shrunk(page, 3)]) > 0

    shadows = False
    for last in (False, False, True):
        colours = _filled(patches.colours, bare)
        shade, tint = map(patches.mean, contrast(patches.colours, colours))
        strength = np.hypot(shade, tint)
        strongest = strength[patches.thick & inside].max(initial=0)
        more = strength < min(0.2 if lit else 0.05, max(0.03, strongest / 3))
        more &= tint < 0.07
        if lit:
            deepest = strength[patches.thick & inside & ~at_border].max(initial=0)
            shadow = at_border & (tint < 0.12) & (abs(shade) < 0.6) & (deepest > 0.15) & patches.thick
            shadows |= bool((shadow & ~chosen & ~more).any())
            more |= shadow
        more &= inside & ~chosen
        if last or not more.any():
            break
        chosen = chosen | more
        bare = chosen[patches.labels]
        if shadows:
            bare |= _between(patches.colours, bare)
        elif not lit:
            break
    broad = patches.thick & inside & ~chosen
    paints = tuple(zip(abs(shade[broad]).tolist(), tint[broad].tolist(), strict=True))
    return Ground(colours, bare, page, lit, paints)


def _between(colours: Colours, bare: Mask) -> Mask:
    """The edges of shadows: pixels near bare ground that are no darker or lighter than all of it."""
    green = colours[..., 1].astype(np.int16)
    bounds = np.stack([np.where(bare, green, -256), np.where(bare, -green, -256)])
    for _ in range(max(bare.shape) // 25):
        wide = np.pad(bounds, ((0, 0), (1, 1), (1, 1)), "edge")
        bounds = np.maximum.reduce(
            [wide[:, 2:, 1:-1], wide[:, :-2, 1:-1], wide[:, 1:-1, 2:], wide[:, 1:-1, :-2]]
        )
    return np.asarray((green < bounds[0] - 4) & (-green < bounds[1] - 4))


def _filled(colours: Colours, bare: Mask) -> Colours:
    """The colours where bare, and elsewhere a blend of the nearest of them."""
    known = shrunk(bare, 2)
    known = known if known.any() else bare
    if not known.any():
        return np.full_like(colours, 255)
    levels = [Image.fromarray(np.dstack([colours, known * np.uint8(255)]))]
    while max(levels[-1].size) > 1:
        half = levels[-1].reduce(2)  # which weighs colours by their alpha
        half.putalpha(half.getchannel("A").point([0] + [255] * 255))
        levels.append(half)
    blend = levels.pop().convert("RGB")
    for level in reversed(levels):
        box = (0, 0, level.width / 2, level.height / 2)
        blend = blend.resize(level.size, Image.Resampling.BILINEAR, box)
        blend.paste(level, mask=level)
    return np.asarray(blend)
