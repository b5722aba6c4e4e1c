"""Hints where the game is given only one answer: do they keep pieces that lead to another?

Each position is from one to eight pieces of an answer that the solver found. The baseline is a hint that
knows only the answer that it was given.
"""

from __future__ import annotations

import json
import random
import shutil
import subprocess
from pathlib import Path

import tansmith
from bench.harness import report
from tansmith.files.json.pack import encode_pack
from tansmith.files.shipped import SHELVES
from tansmith.model.pack import Entry, Pack
from tansmith.model.sets import as_set
from tansmith.packs.entries import entry_of

_POSITIONS = 40


def main(arguments: list[str]) -> None:
    if not (node := shutil.which("node")):
        report("hints: needs Node.js on the PATH", "skipped")
        return
    (castle,) = (e.figure for e in tansmith.read_pack(SHELVES / "double-tangram.json") if e.name == "castle")
    for name in ("double-tangram", "stomachion", "pentominoes"):
        pieces = as_set(name)
        figure = castle if name == "double-tangram" else pieces.box
        entry = figure and entry_of(figure, None, pieces, None, "never")
        assert isinstance(entry, Entry)
        every = tansmith.solve(entry.figure, pieces=pieces, all=True, exact=True, timeout=None).answers
        answers = (*entry.answers, *random.Random(2).sample(every, _POSITIONS))
        pack = encode_pack(Pack(name, pieces, (Entry(entry.figure, answers),)))
        found = json.loads(subprocess.check_output([node, Path(__file__).with_suffix(".js")], input=pack))
        report(
            f"baseline: {name}, kept by the one answer of {len(every):,}",
            f"{found['listed']} of {_POSITIONS}",
        )
        report(f"{name}, kept by a hint", f"{found['kept']} of {_POSITIONS}")
        report(
            f"{name}, a hint's median and longest time", f"{found['median']:.0f}, {found['longest']:.0f} ms"
        )


if __name__ == "__main__":
    main([])
