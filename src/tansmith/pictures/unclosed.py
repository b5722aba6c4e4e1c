"""Outlines that lack a side. They enclose nothing, so no layer has a region for them."""

from __future__ import annotations

import math
from collections.abc import Iterator, Sequence

import cv2
import numpy as np
import shapely

from tansmith.pictures import numbers as n
from tansmith.pictures.layers import View
from tansmith.pictures.polygons import Shape, extent


def unclosed(view: View, figures: Sequence[Shape], reported: Sequence[Shape]) -> Iterator[Shape]:
    """The hulls of bent lines that are as large as some figures, and clear of all that is reported."""
    least = min(figure.area for figure in figures) / n.LIKE_PEERS
    widest = max(map(extent, figures)) * n.LIKE_PEERS
    bold = (view.edges > n.BOLD * view.faintest).view(np.uint8)
    contours, family = cv2.findContours(bold, cv2.RETR_CCOMP, cv2.CHAIN_APPROX_SIMPLE)
    for k, contour in enumerate(contours):
        corners = cv2.convexHull(contour)
        area = cv2.contourArea(corners)
        if family[0, k, 3] >= 0 or area * view.step**2 < least:
            continue
        size = math.sqrt(area)
        thin = cv2.contourArea(contour) < n.OPEN_LINE * area  # which a word is not
        sides = len(cv2.approxPolyDP(contour, n.LONG_SIDE * size, True)) / 2  # each is walked both ways
        hull = shapely.Polygon((corners[:, 0] + 0.5) * view.step)
        clashes = ((hull & other).area > n.CLASH * min(hull.area, other.area) for other in reported)
        if thin and sides >= n.OPEN_SIDES and extent(hull) < widest and not any(clashes):
            yield hull
