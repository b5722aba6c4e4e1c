"""Names the library's pictures that repeat a figure of another collection.

python -m figures.originality FOLDER    reads every drawing there; the exit status is 1 if any is repeated
"""

from __future__ import annotations

from pathlib import Path

import typer

from tansmith.files import library
from tansmith.making.duplicates import Known
from tansmith.reading import read

app = typer.Typer(help=__doc__, add_completion=False)


@app.command()
def compare(folder: Path) -> None:
    """Plain shapes are left out, since they are everybody's."""
    others = Known(figure for path in sorted(folder.glob("*.svg")) for figure in read(path))
    if not others.figures:
        raise typer.BadParameter(f"{folder} holds no .svg file")
    ours = library.pack_of([one for one in library.listings() if "shapes" not in one.tags])
    matches = {entry.name: match for entry in ours if (match := others.nearest(entry.figure))}
    for name, match in matches.items():
        print(f"{name} is {match.likeness:.1%} like {match.figure.name}")
    print(f"{len(matches)} of {len(ours)} figures repeat one of {len(others.figures)}")
    raise typer.Exit(bool(matches))


if __name__ == "__main__":
    app()
