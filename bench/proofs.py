"""Proofs of random impossible figures of 16 half-squares: python -m bench.proofs [HOW MANY] [--hasty]

With --hasty the first tree that is found is kept, and not shortened.
"""

from __future__ import annotations

import random
import sys
from collections import Counter
from functools import partial
from importlib import import_module
from itertools import count, islice
from pathlib import Path
from statistics import median

import tansmith
from bench.harness import report, timed
from tansmith.proving import tree
from tansmith.proving.certificate import certificate_text

sys.path.append(str(Path(__file__).parents[1] / "tests"))
_RECHECKED = 10  # every so many are checked again, to time that alone


def main(arguments: list[str]) -> None:
    if "--hasty" in arguments:
        arguments.remove("--hasty")
        tree._MOST_EFFORT = 0
    wanted, rng = int(arguments[0]) if arguments else 1000, random.Random(1)
    made = (import_module("proving.half_squares").random_figure(rng) for _ in count())
    figures = islice((figure for figure in made if not tansmith.count(figure)), wanted)
    proving, searching, checking, sizes, lengths = [], [], [], [], []
    told = Counter[str]()
    for number, figure in enumerate(figures):
        searching.append(timed(partial(tansmith.count, figure))[1])
        proof, seconds = timed(partial(tansmith.prove, figure, timeout=None))
        if proof.status == "impossible" and proof.certificate and proof.size:
            proving.append(seconds)
            sizes.append(proof.size)
            lengths.append(len(certificate_text(proof.certificate).encode()))
            told["a tree of cases" if proof.cases else "a simple reason"] += 1
            if number % _RECHECKED == 0:
                checking.append(
                    timed(partial(tansmith.check_proof, figure, proof.certificate, timeout=None))[1]
                )
    report(
        "impossible figures proved and checked", f"{len(sizes):,} of {wanted:,}", "all", len(sizes) == wanted
    )
    for kind, figures_told in told.most_common():
        report(f"  told as {kind}", f"{figures_told:,}")
    report("  cases in the certificate: median, most", f"{median(sizes):g}, {max(sizes)}")
    report("  its file: median", f"{median(lengths) / 1e3:.1f} kB")
    report("  proving and checking: median, slowest", f"{median(proving) * 1e3:.0f} ms, {max(proving):.1f} s")
    report("  checking alone: median", f"{median(checking) * 1e3:.0f} ms")
    report("  baseline: the search's bare verdict, median", f"{median(searching) * 1e3:.2f} ms")


if __name__ == "__main__":
    main(sys.argv[1:])
