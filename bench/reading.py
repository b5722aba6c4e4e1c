"""The time and memory that reading takes, beside the standard library's parser and shapely alone."""

from __future__ import annotations

import json
import math
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

import shapely

import tansmith
from bench.harness import cost_of, report, timed
from tansmith.model.sketch import path_data

_SWAN = (
    "large1; large2 0 on large1 2 at end; medium 0 on large2 2; small1 2 on medium 2; "
    "square 0 on small1 1; parallelogram 3 on square 2; small2 2 on parallelogram 0 at end"
)
_EACH = (
    "import sys; from tansmith.reading import load; "
    "sum(c.figure().area for e in load(sys.argv[1]).entries for c in e.contents())"
)
_TRY = "import sys, tansmith\ntry: tansmith.read(sys.argv[1])\nexcept tansmith.InputError: pass"
_PLAIN = (
    "import sys, json, shapely.geometry as g; "
    "sum(g.shape(f['geometry']).is_valid for f in json.load(open(sys.argv[1]))['features'])"
)


def main(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as scratch:
        folder = Path(scratch)
        (folder / "swan.tan").write_text(_SWAN)
        (swan,) = tansmith.read_arrangements(folder / "swan.tan")
        (folder / "swan.wkt").write_text(shapely.to_wkt(swan.figure().shape))
        tansmith.write(folder / "swan.geojson", swan.figure())
        tansmith.write(folder / "swan.svg", swan)
        tansmith.write(folder / "swan.png", swan)
        for suffix in ("wkt", "geojson", "svg", "png"):
            report(f"read one figure from {suffix}", f"{_milliseconds(folder / f'swan.{suffix}'):.2f} ms")
        for count in (1_000, 10_000):
            feature = {"type": "Feature", "properties": {}, "geometry": swan.figure().__geo_interface__}
            path = folder / "many.geojson"
            path.write_text(json.dumps({"type": "FeatureCollection", "features": [feature] * count}))
            what = f"{count:,} features ({path.stat().st_size / 1e6:.1f} MB)"
            for who, code in (
                ("checked and welded", _EACH),
                ("baseline: json and shapely, unwelded", _PLAIN),
            ):
                cost = cost_of([sys.executable, "-c", code, path])
                report(f"{what}, {who}", f"{cost.cpu_seconds:.2f} s, {cost.megabytes:.0f} MB")
        _drawings_and_tables(folder)


def _drawings_and_tables(folder: Path) -> None:
    """Each kind at two sizes, so that growth faster than the file's shows."""
    figures = [one.figure() for one in tansmith.generate(400, seed=1)]

    def circles(count: int) -> str:
        rings = (f'<circle r="{count - k}" fill="{"white" if k % 2 else "black"}"/>' for k in range(count))
        return f"<svg>{''.join(rings)}</svg>"

    def sheet(count: int) -> str:
        placed = (
            figure.moved(shift=(16 * (k % 20) - figure.bounds[0], 16 * (k // 20) - figure.bounds[1]))
            for k, figure in enumerate(figures[:count])
        )
        paths = (f'<path d="{path_data(figure.rings, 8)}"/>' for figure in placed)
        return f"<svg>{''.join(paths)}</svg>"

    def corners(count: int, form: str, head: str = "", tail: str = "") -> str:
        turns = (math.tau * k / count for k in range(count))
        return head + "".join(form.format(1e4 * math.cos(t), 1e4 * math.sin(t)) for t in turns) + tail

    kinds: list[tuple[str, int, Callable[[int], str]]] = [
        ("black and white circles in SVG", 600, circles),
        ("figures on a sheet in SVG", 400, sheet),
        ("corners in a table", 10**6, lambda n: corners(n, "{:.6f},{:.6f}\n", "x,y\n")),
        ("corners in a list", 10**6, lambda n: corners(n, "({:.6f}, {:.6f}), ")),
        (
            "corners in SVG",
            10**6,
            lambda n: corners(n, "{:.6f},{:.6f} ", '<svg><polygon points="', '"/></svg>'),
        ),
    ]
    for what, most, text in kinds:
        for count in (most // 20, most):
            (path := folder / "grown").write_text(text(count))
            cost = cost_of([sys.executable, "-c", _TRY, path])
            report(
                f"{count:,} {what} ({path.stat().st_size / 1e6:.2f} MB)",
                f"{cost.cpu_seconds:.2f} s, {cost.megabytes:.0f} MB",
            )


def _milliseconds(path: Path, repeats: int = 100) -> float:
    tansmith.read(path)
    return timed(lambda: [tansmith.read(path) for _ in range(repeats)])[1] * 1000 / repeats


if __name__ == "__main__":
    main(sys.argv[1:])
