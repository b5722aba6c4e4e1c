"""The blind test: do the figures look like their names?

python -m figures.blind sheets FOLDER KEY --seed N    draws the sheets, and saves the key apart from them
python -m figures.blind score KEY ANSWERS             marks a viewer's lines of "number name"
"""

from __future__ import annotations

import random
import re
from dataclasses import replace
from pathlib import Path
from typing import NamedTuple

import typer

from figures import named_figures
from tansmith.drawing.panels import panel_of
from tansmith.files.saving import write_whole
from tansmith.model.figure import Figure
from tansmith.writing import write_panels

CHOICES = 5
ON_A_SHEET = 12
PASS_MARK = 54

app = typer.Typer(help=__doc__, add_completion=False)


class Question(NamedTuple):
    figure: Figure
    choices: list[str]


def questions(seed: int) -> list[Question]:
    """The figures shuffled, each with its own name among others drawn at random."""
    chance = random.Random(seed)
    figures = [one.figure() for one in named_figures()]
    chance.shuffle(figures)
    asked = []
    for figure in figures:
        others = chance.sample([other.name for other in figures if other is not figure], CHOICES - 1)
        asked.append(Question(figure, sorted([figure.name, *others])))
    return asked


def names_in(path: Path) -> dict[int, str]:
    """Lines of "number name", whatever their case and punctuation."""
    lines = re.findall(r"(?m)^\W*(\d+)[^\w\n]+(.*\w)", path.read_text(encoding="utf-8-sig"))
    return {int(number): " ".join(name.lower().split()) for number, name in lines}


@app.command()
def sheets(folder: Path, key: Path, seed: int = 1) -> None:
    """Draw numbered silhouettes, each with its candidate names."""
    asked = list(enumerate(questions(seed), 1))
    panels = [
        replace(panel_of(replace(figure, name="")), caption=str(number), note=" / ".join(choices))
        for number, (figure, choices) in asked
    ]
    folder.mkdir(parents=True, exist_ok=True)
    for sheet, first in enumerate(range(0, len(panels), ON_A_SHEET), 1):
        write_panels(folder / f"sheet-{sheet}.png", panels[first : first + ON_A_SHEET], columns=4, size=330)
    write_whole(key, "".join(f"{number} {question.figure.name}\n" for number, question in asked))


@app.command()
def score(key: Path, answers: Path) -> None:
    """List the misses. The exit status is 1 below the pass mark."""
    right, given = names_in(key), names_in(answers)
    missed = [number for number, name in right.items() if given.get(number) != name]
    for number in missed:
        print(f"{number}: {right[number]} was taken for {given.get(number, 'nothing')}")
    print(f"{len(right) - len(missed)} of {len(right)} matched")
    raise typer.Exit(len(right) - len(missed) < PASS_MARK)


if __name__ == "__main__":
    app()
