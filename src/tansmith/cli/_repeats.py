"""What `pack` and `book` say of figures that come twice."""

from __future__ import annotations

from dataclasses import replace

from tansmith.making.duplicates import repeats
from tansmith.model.pack import Pack


def sifted(pack: Pack, unique: bool) -> tuple[Pack, list[str]]:
    """The pack, less its repeats if `unique`, and a line for each of them either way."""

    def called(place: int) -> str:
        return f"figure {place + 1} ({pack[place].name[:60]!r})"

    found, lines = dict(repeats(entry.figure for entry in pack)), []
    for place, match in found.items():
        how = (
            "a duplicate" if match.likeness == 1 else f"a near-duplicate ({int(100 * match.likeness)}% alike)"
        )
        fate = ", and is left out" if unique else "; --unique leaves it out"
        lines.append(f"{called(place)} is {how} of {called(match.index)}{fate}")
    kept = (entry for place, entry in enumerate(pack) if not (unique and place in found))
    return replace(pack, entries=tuple(kept)), lines
