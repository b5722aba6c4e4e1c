"""The small SVG that figures, arrangements and sets show in a notebook."""

from __future__ import annotations

from collections.abc import Iterable, Sequence

from tansmith.model.geometry import Ring, bounds_of

INK = "#23272f"
COLOURS = ("#d1495b", "#00798c", "#edae49", "#66a182", "#8d6a9f", "#e07a3f", "#30638e")
_SIZE, _MARGIN = 200, 4


def path_data(rings: Iterable[Ring], digits: int = 10) -> str:
    """The `d` of one SVG path through all the rings, to that many significant digits."""
    pair = f"%.{digits}g %.{digits}g"
    return "".join([f"M{'L'.join([pair % (x, y) for x, y in ring])}Z" for ring in rings])


def sketch(shapes: Sequence[tuple[Sequence[Ring], str]], y_up: bool) -> str:
    """An SVG of shapes, each its rings and its colour."""
    rings = [ring for shape, _ in shapes for ring in shape]
    left, top, right, bottom = bounds_of(rings) if rings else (0, 0, 1, 1)
    scale = _SIZE / max(right - left, bottom - top)

    def on_page(ring: Ring) -> Ring:
        return tuple(
            (_MARGIN + (x - left) * scale, _MARGIN + (bottom - y if y_up else y - top) * scale)
            for x, y in ring
        )

    paths = "".join(f'<path d="{path_data(map(on_page, shape))}" fill="{fill}"/>' for shape, fill in shapes)
    width, height = (round(length * scale) + 2 * _MARGIN for length in (right - left, bottom - top))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width}" height="{height}" '
        f'viewBox="0 0 {width} {height}" fill-rule="evenodd">{paths}</svg>'
    )
