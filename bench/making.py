"""Generation and evolution, on one core. Given a file, it draws the ten targets and results in it."""

from __future__ import annotations

import random
import sys
import time
from collections.abc import Iterator
from itertools import islice, product
from typing import Any

import numpy as np
import shapely
from numpy.typing import NDArray
from shapely import affinity

from bench.harness import report, timed
from bench.targets import targets
from tansmith.drawing.panels import panel_of
from tansmith.drawing.scene import Panel, Shape
from tansmith.drawing.themes import theme_of
from tansmith.making.builder import Builder
from tansmith.making.evolution import Evolved, evolve
from tansmith.making.generator import generate
from tansmith.model.arrangement import Arrangement, Placement
from tansmith.model.errors import IllegalError
from tansmith.model.figure import Figure
from tansmith.model.sets import as_set
from tansmith.writing import write_panels

TANGRAM = as_set("tangram")
POSES = list(product(range(0, 360, 15), (1, -1)))  # turns in degrees, and mirrors
FINALISTS = 20


def main() -> None:
    _generation()
    pictures = targets()
    runs = [timed(lambda: evolve(like=picture, timeout=None)) for picture in pictures]  # noqa: B023
    slowest = max(seconds for _, seconds in runs)
    report("evolve --like, the slowest of ten", f"{slowest:.1f} s", "under 10 s", slowest < 10)
    crowd = _random_corners(slowest)
    report("random figures generated in that time", f"{len(crowd):,}")
    for picture, (found, _), rival in zip(pictures, runs, _best_fits(crowd, pictures), strict=True):
        fit = found[0].fit or 0
        report(f"  fit to the {picture.name}", f"{fit:.3f}", f"random: {rival:.3f}", fit > rival)
    if len(sys.argv) > 1:
        _draw(sys.argv[1], pictures, [found for found, _ in runs])


def _generation() -> None:
    def rate(figures: Iterator[object], count: int) -> float:
        return count / timed(lambda: sum(1 for _ in islice(figures, count)))[1]

    report("baseline: random joins with the builder, in Python", f"{rate(_built(), 200):,.0f} a second")
    plain = rate(generate(), 200_000)
    report("generate, as arrangements with ids", f"{plain:,.0f} a second", "20,000", plain >= 20_000)
    cases: list[tuple[dict[str, Any], int]] = [
        ({"grid": True}, 20_000),
        ({"points": True}, 20_000),
        ({"where": "corners<=10"}, 1000),
        ({"where": "difficulty>=6"}, 100),
        ({"symmetry": "mirror"}, 50),
        ({"pieces": "pentominoes"}, 5000),
    ]
    for options, count in cases:
        words = ", ".join(f"{key}={value!r}" for key, value in options.items())
        report(f"  {words}", f"{rate(generate(**options), count):,.0f} a second")


def _built() -> Iterator[str]:
    chance = random.Random(0)
    sides = {label: len(piece.corners) for label, piece in zip(TANGRAM.labels, TANGRAM.pieces, strict=True)}
    while True:
        order = chance.sample(TANGRAM.labels, len(sides))
        builder = Builder().place(order[0])
        while builder.unused:
            placed = len(order) - len(builder.unused)
            new, host = order[placed], chance.choice(order[:placed])
            side, on_side = chance.randrange(sides[new]), chance.randrange(sides[host])
            try:
                builder = builder.join(
                    new, side, host, on_side, at="end" if chance.random() < 0.5 else "start"
                )
            except IllegalError:
                continue
        yield builder.figure().id


def _random_corners(seconds: float) -> NDArray[np.float32]:
    """As many figures as that time makes. Only the making is charged to them, not the comparing."""
    figures, blocks = generate(seed=1), []
    while seconds > 0:
        start = time.process_time()
        block = list(islice(figures, 100))
        seconds -= time.process_time() - start
        blocks.append(np.array([[c for p in one for c in p.corners] for one in block], np.float32))
    return np.concatenate(blocks)


def _best_fits(crowd: NDArray[np.float32], pictures: list[Figure]) -> Iterator[float]:
    """Each figure is tried on each picture in 48 poses, and the best few are then moved to fit better."""
    shapes = [_centred(picture.moved(scale=1 / picture.unit).shape) for picture in pictures]
    x, y = (np.mgrid[:256, :256].reshape(2, -1) - 127.5) / 16
    inside = []
    for shape, (degrees, mirror) in product(shapes, POSES):
        at = (mirror * x + 1j * y) * np.exp(1j * np.radians(degrees))
        inside.append(shapely.contains_xy(shape, at.real, at.imag))
    table, mix = np.ascontiguousarray(np.array(inside, np.uint8).T), _probes()
    hits = np.zeros((len(crowd), len(inside)), np.uint8)
    for first in range(0, len(crowd), 500):
        probes = mix @ crowd[first : first + 500]
        cells = ((probes - probes.mean(axis=1, keepdims=True)) * 16 + 128).astype(int).clip(0, 255)
        for column in (cells @ (256, 1)).T:
            hits[first : first + 500] += table[column]
    for shape, scores in zip(shapes, np.split(hits, len(shapes), axis=1), strict=True):
        finalists = np.argsort(scores.max(axis=1))[-FINALISTS:]
        yield max(_polished(crowd[i], shape, *POSES[scores[i].argmax()]) for i in finalists)


def _probes() -> NDArray[np.float32]:
    """Points spread evenly over the pieces, each as a mix of its piece's first three corners."""
    rows, first = [], 0
    grid = np.mgrid[-1:3:0.22, 0:2:0.22].reshape(2, -1).T + 0.07
    for piece in TANGRAM.pieces:
        basis = np.vstack([np.array(piece.corners[:3]).T, np.ones(3)])
        for x, y in grid[shapely.contains_xy(shapely.Polygon(piece.corners), grid)]:
            rows.append(np.zeros(sum(len(piece.corners) for piece in TANGRAM.pieces), np.float32))
            rows[-1][first : first + 3] = np.linalg.solve(basis, (x, y, 1))
        first += len(piece.corners)
    return np.array(rows)


def _centred(shape: Any) -> Any:
    centred = affinity.translate(shape, -shape.centroid.x, -shape.centroid.y)
    shapely.prepare(centred)
    return centred


def _polished(corners: NDArray[np.float32], picture: Any, degrees: float, mirror: int) -> float:
    points = iter(corners.tolist())
    placed = (Placement(p.name, tuple(map(tuple, islice(points, len(p.corners))))) for p in TANGRAM.pieces)
    shape = affinity.scale(_centred(Arrangement(tuple(placed)).figure().shape), mirror, 1, origin=(0, 0))

    def fit(pose: NDArray[np.float64]) -> float:
        moved = affinity.translate(affinity.rotate(shape, 40 * pose[2], origin=(0, 0)), pose[0], pose[1])
        shared = picture.intersection(moved).area
        return float(shared / (picture.area + shape.area - shared))

    pose, step = np.array([0, 0, degrees / 40]), 0.08
    best = fit(pose)
    while step > 0.008:
        before = best
        for move in np.vstack([np.eye(3), -np.eye(3)]) * step:
            if (value := fit(pose + move)) > best:
                best, pose = value, pose + move
        step /= 1 if best > before else 2
    return best


def _draw(path: str, pictures: list[Figure], results: list[list[Evolved]]) -> None:
    faint = theme_of("classic").faint
    panels = []
    for picture, (best, *_) in zip(pictures, results, strict=True):
        panels.append(Panel([Shape(picture.rings, faint)], picture.name, unit=picture.unit))
        panels += [panel_of(best.arrangement, style=style) for style in ("silhouette", "pieces")]
        panels[-2:] = [Panel(panel.marks, unit=panel.unit) for panel in panels[-2:]]
    write_panels(path, panels, columns=6, size=170)


if __name__ == "__main__":
    main()
