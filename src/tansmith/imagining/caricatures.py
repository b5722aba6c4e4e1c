"""Other takes on a silhouette, which seven pieces may show better: upright, or with its features overdone."""

from __future__ import annotations

import numpy as np
import shapely
from numpy.typing import NDArray

from tansmith.model.figure import Figure

_MIRRORED = 0.93  # of its area, that a symmetric silhouette shares with its image
_LEAST_TILT, _LYING = 6, 55  # degrees; what leans more than the second is laid flat
# In units.
_PLUMP = 19  # a longer outline has features enough
_STEP, _GRAIN, _FEATURE = 0.1, 0.15, 0.8  # bumps between the last two sizes are doubled


def takes_on(silhouette: Figure) -> list[Figure]:
    """Those that differ from it."""
    straight = upright(silhouette)
    return [*filter(None, (straight, overdone(straight or silhouette)))]


def upright(silhouette: Figure) -> Figure | None:
    """None unless it is symmetric and drawn aslant, as icons often are to fill their square."""
    points = np.concatenate([_spaced(part.exterior) for part in shapely.get_parts(silhouette.shape)])
    long_axis = float(np.angle(((points - points.mean()) ** 2).sum(), deg=True)) / 2

    def mirrored_share(tilt: float) -> float:
        shape = silhouette.moved(turn=-tilt).shape
        image = shapely.transform(shape, lambda xy: xy * (-1, 1) + (2 * shape.centroid.x, 0))
        return float(shapely.intersection(shape, image, grid_size=1e-4).area / shape.area)

    tilt = max((long_axis, long_axis % 180 - 90), key=mirrored_share)
    turn = -tilt if abs(tilt) < _LYING else 90 - tilt % 180
    return (
        silhouette.moved(turn=turn) if abs(turn) > _LEAST_TILT and mirrored_share(tilt) > _MIRRORED else None
    )


def overdone(silhouette: Figure) -> Figure | None:
    """With longer limbs and deeper notches, to outweigh its bulk. None unless it is plump and whole."""
    shape = silhouette.moved(scale=1 / silhouette.unit).shape
    if len(parts := shapely.get_parts(shape)) > 1 or shape.length > _PLUMP:
        return None
    points = _spaced(parts[0].exterior)
    waves = 2 * np.pi * np.fft.fftfreq(len(points), _STEP)
    fine, coarse = (np.exp(-((waves * size) ** 2) / 2) for size in (_GRAIN, _FEATURE))
    points = np.fft.ifft(np.fft.fft(points) * (1 + fine - coarse))
    bold = shapely.Polygon(np.c_[points.real, points.imag], parts[0].interiors).simplify(_STEP / 5)
    if not bold.is_valid:  # a neck was pinched off
        return None
    figure = Figure.from_polygons([[ring.coords for ring in shapely.get_rings(bold)]])
    return figure.moved(scale=1 / figure.unit)


def _spaced(ring: shapely.LinearRing) -> NDArray[np.complex128]:
    shares = np.linspace(0, 1, int(ring.length / _STEP) + 1, endpoint=False)
    points = shapely.line_interpolate_point(ring, shares, normalized=True)
    return np.asarray(shapely.get_coordinates(points) @ (1, 1j))
