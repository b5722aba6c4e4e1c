"""Whether pages stream: `python -m bench.pages [PAGES]`.

Each page holds a heading and four figures of its own. The baseline is the file with a tenth of the pages.
"""

from __future__ import annotations

import importlib
import sys
import tempfile
from pathlib import Path

from shapely import affinity

import tansmith
from bench.harness import TANSMITH, cost_of, report

sys.path.append(str(Path(__file__).parents[1] / "tests"))
worksheets = importlib.import_module("pictures.worksheets")

SCAN = 200 / 72  # pixels a point


def write_files(count: int, folder: Path) -> dict[str, Path]:
    shapes = []
    for k, arrangement in enumerate(tansmith.generate(4 * count, seed=1)):
        shape = arrangement.moved(scale=24).figure().shape
        middle = shape.envelope.centroid
        shapes.append(
            affinity.translate(shape, 110 + k % 2 * 200 - middle.x, 170 + k % 4 // 2 * 250 - middle.y)
        )
    files = {"vector PDF": "drawn.pdf", "scanned PDF": "scanned.pdf", "TIFF": "scanned.tif"}
    drawn, scanned, tiff = paths = [folder / name for name in files.values()]
    drawn.write_bytes(worksheets.worksheet(*(shapes[k : k + 4] for k in range(0, len(shapes), 4))))
    first, *rest = scans = worksheets.pictures_of(drawn, SCAN)
    first.save(tiff, save_all=True, append_images=rest, compression="tiff_lzw")
    scanned.write_bytes(worksheets.worksheet(*scans))
    return dict(zip(files, paths, strict=True))


def main(arguments: list[str]) -> None:
    most = int(arguments[0]) if arguments else 50
    with tempfile.TemporaryDirectory() as one, tempfile.TemporaryDirectory() as other:
        short, long = write_files(most // 10, Path(one)), write_files(most, Path(other))
        runs = [(kind, short[kind], long[kind], list[str]()) for kind in short]
        runs.append(("scanned PDF to a key", *runs[1][1:3], ["-o", f"{one}/key.pdf"]))
        for kind, *paths, more in runs:
            few, many = (cost_of([*TANSMITH, "solve", "-j1", str(path), *map(str, more)]) for path in paths)
            for count, cost in (most // 10, few), (most, many):
                report(f"{kind}, {count} pages", f"{cost.cpu_seconds:.1f} s, {cost.megabytes:.0f} MB")
            time, memory = many.cpu_seconds / few.cpu_seconds, many.megabytes / few.megabytes
            report(
                "  their ratio", f"{time:.1f}, {memory:.2f}", "10, 1 (to 5%)", time <= 10.5 and memory <= 1.05
            )


if __name__ == "__main__":
    main(sys.argv[1:])
