"""The blind test: does a viewer with no list of names call the library's figures what we do?

python -m figures.blind sheets FOLDER KEY --seed N    draws the sheets, and saves the key apart from them
python -m figures.blind score KEY ANSWERS             marks a viewer's lines of "number name"
"""

from __future__ import annotations

import json
import random
import re
from dataclasses import replace
from pathlib import Path

import typer

from tansmith.drawing.panels import panel_of
from tansmith.drawing.png import image_of
from tansmith.drawing.scene import sheet
from tansmith.drawing.themes import theme_of
from tansmith.files import library
from tansmith.files.saving import write_whole

ON_A_SHEET = 30
PASS_MARKS = {"pictures": 0.7, "letters": 1, "digits": 1}
BLACK = replace(theme_of("classic"), ink="#000000", paper="#ffffff")

app = typer.Typer(help=__doc__, add_completion=False)


def kind_of(one: library.Listing) -> str:
    return next((tag for tag in ("letters", "digits", "shapes") if tag in one.tags), "pictures")


def is_right(answer: str, one: library.Listing) -> bool:
    """Whether the answer holds the figure's name or another of its words. A letter must stand alone."""
    if kind_of(one) != "pictures":
        return library.plain(answer) == library.plain(one.name)
    return any(f" {library.plain(name)} " in f" {library.plain(answer)} " for name in (one.name, *one.also))


@app.command()
def sheets(folder: Path, key: Path, seed: int = 1) -> None:
    """Draw numbered silhouettes in shuffled order, with letters and digits on sheets of their own."""
    folder.mkdir(parents=True, exist_ok=True)
    names: dict[int, str] = {}
    for kind in PASS_MARKS:
        asked = [one for one in library.listings() if kind_of(one) == kind]
        random.Random(seed).shuffle(asked)
        panels = []
        for number, entry in enumerate(library.pack_of(asked), len(names) + 1):
            names[number] = entry.name
            panels.append(replace(panel_of(entry.figure, theme=BLACK), caption=str(number)))
        for page, first in enumerate(range(0, len(panels), ON_A_SHEET), 1):
            # Bare pixels: a PNG from `write` carries the names inside it.
            image = image_of(sheet(panels[first : first + ON_A_SHEET], BLACK, columns=6, size=220))
            image.save(folder / f"{kind}-{page:02}.png")
    write_whole(key, json.dumps(names, indent=0))


@app.command()
def score(key: Path, answers: Path) -> None:
    """List the misses. The exit status is 1 below a pass mark."""
    given = dict(re.findall(r"(?m)^\W*(\d+)[^\w\n]+(.*\w)", answers.read_text(encoding="utf-8-sig")))
    by_name = {one.name: one for one in library.listings()}
    marks: dict[str, list[bool]] = {}
    for number, name in json.loads(key.read_bytes()).items():
        right = is_right(given.get(number, ""), by_name[name])
        marks.setdefault(kind_of(by_name[name]), []).append(right)
        if not right:
            print(f"{number}: {name} was taken for {given.get(number, 'nothing')}")
    for kind, some in marks.items():
        print(f"{sum(some)} of {len(some)} {kind} named")
    raise typer.Exit(any(sum(some) / len(some) < PASS_MARKS[kind] for kind, some in marks.items()))


if __name__ == "__main__":
    app()
