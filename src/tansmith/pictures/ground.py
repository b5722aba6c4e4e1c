"""Which patches of a picture are ground, and what the ground would look like with no figure on it.

The ground is the colour that holds most of the border, unless a page lies on that. From there it takes in
the holes of the same colour and the shadows, and is then spread under everything else.
"""

from __future__ import annotations

from collections.abc import Iterator
from dataclasses import dataclass

import numpy as np

from tansmith import _kernel
from tansmith.pictures.pages import page_in
from tansmith.pictures.patches import Colours, Mask, Patches, contrast, shrunk


@dataclass(frozen=True)
class Ground:
    """All in the pixels of the thumbnail."""

    colours: Colours
    bare: Mask  # where nothing lies on it
    page: Mask | None  # where figures may be, if not everywhere
    lit: bool  # unevenly, as in a photo
    mottle: float  # the shade of its own pattern
    paints: tuple[tuple[float, float], ...]  # the shade and tint of each broad thing on it
    fine: bool  # what lies on it is all so small or thin that `paints` may miss some


def grounds_of(patches: Patches, matte: tuple[int, int, int] | None) -> Iterator[Ground]:
    """The likeliest ground, and then others if the picture leaves it in doubt."""
    outer, *others = _border_colours(patches, matte)
    page = page_in(patches, outer)
    if page and page.sure:
        yield _spread(patches, page.paper, page.pixels)
        if page.pixels.mean() > 0.35 and patches.lit(page.paper[patches.labels]):
            return
    yield _spread(patches, outer)
    if page and not page.sure:
        yield _spread(patches, page.paper, page.pixels)
    for other in others:
        yield _spread(patches, other)


def _border_colours(patches: Patches, matte: tuple[int, int, int] | None) -> list[Mask]:
    """The patches of each colour that could be the ground. None at all means that the figure fills it."""
    held = patches.border.copy()
    scored: list[tuple[float, Mask]] = []
    while held.max() > 0.01 and len(scored) < 8:
        colour = patches.means[held.argmax()]
        alike = patches.like(colour) & (held > 0)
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


def _spread(patches: Patches, chosen: Mask, page: Mask | None = None) -> Ground:
    bare = chosen[patches.labels]
    lit = patches.lit(bare)
    inside, at_border = patches.areas > 0, patches.border > 0
    if page is not None:
        inside = patches.tally(patches.labels[page]) > patches.areas / 2
        at_border = patches.tally(patches.labels[page & ~shrunk(page, 3)]) > 0
    shadows = lit and chosen.sum() > 1
    for last in (False, False, True):
        if shadows:
            bare |= _between(patches.colours, bare)
        colours = _filled(patches.colours, bare)
        shade, tint = map(patches.mean, contrast(patches.colours, colours))
        strength = np.hypot(shade, tint)
        strongest = strength[patches.thick & inside].max(initial=0)
        more = (strength < min(0.2 if lit else 0.05, max(0.03, strongest / 3))) & (tint < 0.07)
        if lit:
            elsewhere = strength[patches.thick & inside & ~at_border].max(initial=0) > 0.15
            grey = at_border & inside & patches.thick & (tint < 0.12) & (shade > -0.6)
            shadow = grey & ~chosen & ~more & (elsewhere | (patches.border > 0.1))
            shadows |= bool(shadow.any())
            more |= shadow
        more &= inside & ~chosen
        if last or not more.any():
            break
        chosen = chosen | more
        bare = chosen[patches.labels]
        if not lit:
            break

    # Many pale grey patches along the border are a pattern, like the checks that stand for transparency.
    checks = at_border & ~chosen & (tint < 0.05) & (abs(shade) < 0.3)
    mottle = float(np.median(abs(shade[checks]))) if checks.sum() > 12 else 0
    broad = patches.thick & inside & ~chosen & (strength > 1.5 * mottle)
    broad &= patches.widths > patches.widths[broad].max(initial=0) / 5  # not the strip of a shadow
    if lit:  # nor a corner of one that the figure shuts in
        broad &= (tint > 0.1) | (strength > strength[broad].max(initial=0) / 2)
    paints = tuple(zip(shade[broad].tolist(), tint[broad].tolist(), strict=True))
    return Ground(colours, bare, page, lit, mottle, paints, bool(patches.widths[broad].max(initial=0) < 3))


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
    return _kernel.spread_colours(colours, known)
