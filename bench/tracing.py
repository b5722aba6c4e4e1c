"""How truly and how fast pictures are traced: `python -m bench.tracing [PICTURES_OF_EACH_FORM]`.

The pictures are those of tests/pictures/scenes.py, of random figures. The baseline is what a plain tracer
does: one threshold halfway between the darkest and lightest grey, and the contours at it.
"""

from __future__ import annotations

import importlib
import io
import random
import statistics
import sys
import tempfile
from functools import partial
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import shapely
from PIL import Image

import tansmith
from bench.harness import TANSMITH, cost_of, report, timed
from tansmith.pictures.figures import read_picture

sys.path.append(str(Path(__file__).parents[1] / "tests"))
canvas = importlib.import_module("pictures.canvas")
scenes = importlib.import_module("pictures.scenes")

CLOSE = 0.95  # intersection over union with the true outline


def thresholded(data: bytes) -> shapely.Geometry:
    grey = np.asarray(Image.open(io.BytesIO(data)).convert("L"), float)
    ink = abs(grey - grey[0, 0])
    mask = (ink > ink.max() / 2).view(np.uint8)
    contours, _ = cv2.findContours(mask, cv2.RETR_EXTERNAL, cv2.CHAIN_APPROX_SIMPLE)
    rings = [ring[:, 0] + 0.5 for ring in contours if len(ring) > 2]
    return shapely.make_valid(shapely.MultiPolygon([(ring, []) for ring in rings])).buffer(0.5)


def traced(data: bytes) -> list[tansmith.Figure]:
    try:
        return read_picture(data, "figure")
    except tansmith.InputError:
        return []


def solved(scene: Any, figures: list[tansmith.Figure]) -> bool:
    """Whether every figure is answered, with pieces that cover the true outline."""
    if len(figures) != len(scene.truths):
        return False
    results = map(tansmith.solve, figures)
    covers = (canvas.silhouette(canvas.pieces_of(r.answers[0])) if r.answers else None for r in results)
    return all(
        cover and canvas.overlap(cover, truth) > CLOSE
        for cover, truth in zip(covers, scene.truths, strict=True)
    )


def forms(count: int) -> None:
    print(f"{'form':<20} {'baseline':>9} {'traced':>7} {'solved':>7} {'median IoU':>11} {'median ms':>10}")
    totals = np.zeros(3, int)
    for form, make in scenes.SCENES.items():
        tally, likeness, seconds = np.zeros(3, int), [], []
        for seed in range(count):
            scene = make(random.Random(f"bench {form} {seed}"), scenes.random_figure)
            figures, spent = timed(partial(traced, scene.data))
            likeness.append(scene.likeness(figures))
            seconds.append(spent)
            plain = (
                len(scene.truths) == 1 and canvas.overlap(thresholded(scene.data), scene.truths[0]) > CLOSE
            )
            tally += (plain, likeness[-1] > CLOSE, solved(scene, figures))
        totals += tally
        middle = f"{statistics.median(likeness):11.3f} {1000 * statistics.median(seconds):10.0f}"
        print(f"{form:<20} {tally[0]:9} {tally[1]:7} {tally[2]:7} {middle}", flush=True)
    print(f"{f'all {count * len(scenes.SCENES)}':<20} {totals[0]:9} {totals[1]:7} {totals[2]:7}")


def large_photo() -> None:
    with tempfile.TemporaryDirectory() as folder:
        photo = Path(folder, "photo.jpg")
        scene = scenes.page_on_table(random.Random(1), scenes.random_figure, (3024, 4032))
        photo.write_bytes(scene.data)
        cost = cost_of([*TANSMITH, "solve", "--json", photo])
    met = cost.cpu_seconds < 2 and cost.megabytes < 500 and solved(scene, traced(scene.data))
    measured = f"{cost.cpu_seconds:.2f} s, {cost.megabytes:.0f} MB"
    report("A 12-megapixel photo of a page, solved by the command", measured, "2 s, 500 MB", met)


def main(arguments: list[str]) -> None:
    large_photo()
    forms(int(arguments[0]) if arguments else 10)


if __name__ == "__main__":
    main(sys.argv[1:])
