"""The book, beside the least that any such book costs: ReportLab drawing the same polygons, unadorned."""

from __future__ import annotations

import sys
import tempfile
from pathlib import Path

from bench.harness import TANSMITH, cost_of, report
from tansmith import generate, make_pack, write_pack

_BARE = """
import sys
from reportlab.pdfgen.canvas import Canvas
from tansmith import read_pack
canvas = Canvas(sys.argv[1])
for entry in read_pack(sys.argv[2]):
    for ring in (*entry.figure.rings, *(piece.corners for piece in entry.answers[0])):
        canvas.lines([(*a, *b) for a, b in zip(ring, ring[1:] + ring[:1])])
canvas.save()
"""


def main(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        pdf, pack = Path(folder) / "book.pdf", f"{folder}/pack.json"
        write_pack(make_pack(generate(300, seed=1)), pack)
        bare = min(cost_of([sys.executable, "-c", _BARE, pdf, pack]).cpu_seconds for _ in range(3))
        report("baseline: read 300 figures and draw bare polygons", f"{bare:.2f} s")
        for what, words, target in [
            ("the 60 built-in figures", [], 3),
            ("300 figures", [pack], 5),
            ("300 figures, in Chinese, with chapters", [pack, "--lang", "zh", "--chapters", "level"], 5),
            ("300 figures, at a true size of 140 mm", [pack, "--size", "140"], 5),
        ]:
            costs = (cost_of([*TANSMITH, "book", *words, "-o", pdf]) for _ in range(3))
            _, seconds, megabytes = min(costs, key=lambda cost: cost.cpu_seconds)
            report(
                f"a book of {what}",
                f"{seconds:.2f} s, {megabytes:.0f} MB",
                f"under {target} s",
                seconds < target,
            )


if __name__ == "__main__":
    main(sys.argv[1:])
