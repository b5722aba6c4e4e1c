"""The census, beside a brute force in plain Python and a textbook count in C++.

python -m bench.census           times `snug`, `grid` and `connected` on two cores
python -m bench.census --checks  the cross-checks of docs/census.md, which take about twenty minutes
"""

from __future__ import annotations

import json
import os
import statistics
import subprocess
import sys
import tempfile
from dataclasses import replace
from functools import partial
from pathlib import Path

from bench.harness import TANSMITH, cost_of, report, timed
from tansmith.census.lattice import lattice_of
from tansmith.census.shards import Plan
from tansmith.census.taking import take_census, tally_of
from tansmith.model.arrangement import Arrangement
from tansmith.model.sets import as_set
from tansmith.solving.exact import search
from tests.census import brute_force

FIVE = ["large", "large", "small", "small", "square"]
SIX = ["large", "medium", "small", "small", "square", "parallelogram"]
PUBLISHED = {"snug": 4_842_205, "grid": 5_583_516}
SECONDS = {"snug": 20, "connected": 60}
SAMPLE = 50_000


def main(arguments: list[str]) -> None:
    with tempfile.TemporaryDirectory() as folder:
        plain = Path(folder, "plain")
        source = Path(__file__).with_name("plain_census.cpp")
        subprocess.run([os.environ.get("CXX", "c++"), "-O2", "-std=c++17", source, "-o", plain], check=True)
        if "--checks" in arguments:
            _checks(plain)
            return
        for family in ("snug", "grid", "connected"):
            _whole(family, Path(folder, f"{family}.json"))
        _baselines(plain)


def _whole(family: str, checkpoint: Path) -> None:
    command = [*TANSMITH, "census", family, "--jobs", "2", "--json", "--checkpoint", str(checkpoint)]
    cost = cost_of(command)
    count = json.loads(subprocess.check_output(command))["count"]  # at once, from the checkpoint
    known, limit = PUBLISHED.get(family), SECONDS.get(family)
    report(f"{family}, count", f"{count:,}", *((f"{known:,}", count == known) if known else ("", None)))
    target = (f"under {limit} s", cost.seconds < limit) if limit else ("", None)
    report(
        f"{family}, two cores ({cost.cpu_seconds:.1f} s of processor time)", f"{cost.seconds:.1f} s", *target
    )
    memory = 3 * cost.megabytes
    report(f"{family}, three times the largest process", f"{memory:.0f} MB", "under 4 GB", memory < 4000)


def _baselines(plain: Path) -> None:
    for family in ("grid", "connected"):
        slow, slow_seconds = timed(partial(getattr(brute_force, family), FIVE))
        fast, seconds = timed(partial(take_census, family, only=FIVE, jobs=1))
        report(f"{family}, five pieces, baseline in Python", f"{slow_seconds:.1f} s")
        report(f"{family}, five pieces", f"{seconds:.3f} s", "the same count", fast.count == len(slow))
    command = [str(plain), "1", "2", "1"]
    fast, seconds = timed(partial(take_census, "connected", only=SIX, jobs=1))
    agree = fast.count == float(subprocess.check_output(command))
    report("connected, six pieces, baseline in C++", f"{cost_of(command).cpu_seconds:.1f} s")
    report("connected, six pieces", f"{seconds:.2f} s", "the same count", agree)


def _checks(plain: Path) -> None:
    census = take_census("connected", sample=SAMPLE)
    count = f"{census.count:,}"
    report("connected", count)
    plan = Plan("connected", lattice_of(as_set("tangram")), False).split()
    for root in (2, 5):
        other = tally_of(replace(plan, root=root)).count
        report(f"rooted on the {census.pieces.pieces[root].name}", f"{other:,}", count, other == census.count)
    textbook = float(subprocess.check_output([plain, "2", "2", "1"]))
    report("by the textbook method", f"{textbook:,.0f}", count, textbook == census.count)

    hashed = take_census("connected", figures=True).count
    transformed = int(subprocess.check_output([plain, "2", "2", "1", "figures"]))
    report("figures, by their Fourier transforms", f"{transformed:,}", f"{hashed:,}", transformed == hashed)

    exact, found = brute_force.silhouettes(brute_force.connected(FIVE)), _figures(FIVE)
    report("figures of five pieces", f"{found:,}", f"{exact:,}", found == exact)
    # A figure with k connected answers is drawn k times as often, so the mean of 1/k is the share of figures.
    shares = [census.count / _connected_answers(member) for member in census.sample]
    error = statistics.stdev(shares) / SAMPLE**0.5
    report("figures, estimated with the exact solver", f"{statistics.mean(shares):.4g} ± {error:.2g}")


def _figures(names: list[str]) -> int:
    return take_census("connected", only=names, figures=True).count


def _connected_answers(member: Arrangement) -> float:
    """How many distinct answers of its figure keep the two rules."""
    result = search(member.figure(), as_set("tangram"), all=True)
    kept = [a for a in result.answers if brute_force.keeps_the_rules([p.corners for p in a])]
    assert result.count and result.distinct  # noqa: PT018
    # No arrangement of all seven is symmetric, since the parallelogram has no mirror and the medium no turn.
    return len(kept) * result.distinct / result.count


if __name__ == "__main__":
    main(sys.argv[1:])
