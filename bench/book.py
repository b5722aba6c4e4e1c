"""The book, beside the least that any such book costs: ReportLab drawing the same polygons, unadorned."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

from bench.harness import TANSMITH, cost_of, report

_BARE = """
import sys
from reportlab.pdfgen.canvas import Canvas
from tansmith.files.shipped import built_in_packs
canvas = Canvas(sys.argv[1])
for entry in (entry for pack in built_in_packs() for entry in pack):
    for ring in (*entry.figure.rings, *(piece.corners for piece in entry.answers[0])):
        canvas.lines([(*a, *b) for a, b in zip(ring, ring[1:] + ring[:1])])
canvas.save()
"""


def main(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        pdf = Path(folder) / "book.pdf"
        bare = sorted(cost_of([sys.executable, "-c", _BARE, pdf]) for _ in range(3))[1]
        report("baseline: read the packs and draw bare polygons", f"{bare.seconds:.2f} s")
        for what, options in [("six to a page", []), ("at a true size of 150 mm", ["--size", "150"])]:
            cost = sorted(cost_of([*TANSMITH, "book", *options, "-o", pdf]) for _ in range(3))[1]
            measured = f"{cost.seconds:.2f} s, {cost.megabytes:.0f} MB"
            report(f"the 60-figure book, {what}", measured, "under 3 s", cost.seconds < 3)


if __name__ == "__main__":
    main(sys.argv[1:])
