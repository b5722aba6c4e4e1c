"""Grading, explaining and the two incomplete methods: python -m bench.grading [FOLDER OF OUTLINES]"""

from __future__ import annotations

import gzip
import sys
from collections import Counter
from dataclasses import astuple
from functools import partial
from statistics import mean, median, quantiles

from bench import plain_grade
from bench.harness import figures_in, report, timed
from tansmith.files.json.pack import encode_pack
from tansmith.grading import cut, rules
from tansmith.grading.difficulty import TRIES, grade
from tansmith.grading.explanation import explain
from tansmith.grading.taking import PATIENCE, take_out
from tansmith.model.figure import Figure
from tansmith.model.sets import as_set
from tansmith.model.verifier import verify
from tansmith.packs.entries import make_pack
from tansmith.solving import exact

TANGRAM = as_set("tangram")


def main(arguments: list[str]) -> None:
    figures = figures_in(arguments)
    grading(figures)
    explaining(figures)
    methods(figures)
    pack, seconds = timed(lambda: make_pack(figures[:60]))
    size = len(gzip.compress(encode_pack(pack)))
    report(f"a pack of {len(pack)} figures, compressed", f"{size / 1e3:.0f} kB in {seconds:.2f} s")


def grading(figures: list[Figure]) -> None:
    grades, times = zip(*(timed(partial(grade, figure)) for figure in figures), strict=True)
    middle = median(times) * 1e3
    report(f"a full grade, median of {len(figures)}", f"{middle:.1f} ms", "under 20 ms", middle < 20)
    report("  the slowest", f"{max(times) * 1e3:.1f} ms")

    sample = list(zip(figures, grades, strict=True))[::20]
    counts, plain_times = zip(*(timed(partial(plain_counts, figure)) for figure, _ in sample), strict=True)
    agree = sum(plain == (g.spots, g.tempting) for plain, (_, g) in zip(counts, sample, strict=True))
    report("  baseline: the definitions in Python and shapely", f"{median(plain_times) * 1e3:.0f} ms")
    report("  the baseline counts the same spots", f"{agree} of {len(sample)}", "all", agree == len(sample))

    for name in ("answers", "spots", "tempting", "difficulty", "effort"):
        values = [getattr(g, name) for g in grades]
        spread = (min(values), *quantiles(values), max(values))
        report(f"  {name}: least, quartiles, most", " ".join(f"{value:.3g}" for value in spread))
    by_order = zip(*(astuple(g.blind) for g in grades), strict=True)
    for order, rates in zip(("largest first", "in random order", "smallest first"), by_order, strict=True):
        report(f"  blind builder {order}: mean, median", f"{mean(rates):.2%}, {median(rates):.2%}")


def plain_counts(figure: Figure) -> tuple[int, int]:
    """The baseline does all the work of a grade, and returns the numbers that must agree."""
    figure = figure.moved(scale=1 / figure.unit)
    answers = exact.search(figure, TANGRAM, all=True).answers
    spots = plain_grade.spots_of(figure, answers, TANGRAM)
    plain_grade.blind_rates(spots, TANGRAM, TRIES)
    return len(spots), len(plain_grade.tempting_of(spots, answers))


def explaining(figures: list[Figure]) -> None:
    told, times = zip(*(timed(partial(explain, figure)) for figure in figures), strict=True)
    report("an explanation: median, slowest", f"{median(times) * 1e3:.1f} ms, {max(times) * 1e3:.0f} ms")
    steps = [step for explanation in told for step in explanation.steps]
    report("  steps that are forced", f"{mean(step.forced for step in steps):.1%}")
    for kind, count in Counter(step.kind for step in steps).most_common():
        report(f"  steps of kind {kind}", f"{count / len(steps):.1%}")


def methods(figures: list[Figure]) -> None:
    for name, choose in (("cut", cut.by_cells), ("rules", rules.by_rule)):
        for patience in (PATIENCE, 0):
            attempt = partial(take_out, flips=True, placed=None, timeout=None, patience=patience)
            results, times = zip(
                *(timed(partial(attempt, f, TANGRAM, choose, "")) for f in figures), strict=True
            )
            solved = sum(r.answered and not verify(r.figure, r.answers[0]) for r in results)
            report(
                f"{name}, putting back at most {patience}, median {median(times) * 1e3:.1f} ms",
                f"{solved} of {len(figures)}, {solved / len(figures):.1%}",
                "none wrong",
                solved == sum(r.answered for r in results),
            )


if __name__ == "__main__":
    main(sys.argv[1:])
