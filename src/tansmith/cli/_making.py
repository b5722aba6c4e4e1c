"""What `generate`, `evolve` and `imagine` share: the rules, the conditions and the ways to save figures."""

from __future__ import annotations

from collections.abc import Mapping, Sequence
from contextlib import closing
from dataclasses import dataclass, replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated, Literal

import typer

from tansmith.cli._output import plural, progress, say
from tansmith.making.measures import MEASURES
from tansmith.model.errors import InputError

if TYPE_CHECKING:
    from tansmith.drawing.panels import Style as DrawingStyle
    from tansmith.drawing.scene import Panel
    from tansmith.drawing.themes import Theme
    from tansmith.model.arrangement import Arrangement
    from tansmith.model.figure import Figure
    from tansmith.model.sets import PieceSet
    from tansmith.printing.study.files import Figures
    from tansmith.printing.study.plan import Plan

Seed = Annotated[int, typer.Option(metavar="N", help="The same seed gives the same figures.")]
Where = Annotated[
    list[str] | None,
    typer.Option(
        metavar="CONDITION",
        help=f"Keep only figures with, say, 'corners<=12' or 'width=3..4'. Measures: {', '.join(MEASURES)}, "
        "answers, distinct, difficulty, effort, level.",
    ),
]
Symmetry = Annotated[Literal["mirror", "turn", "any"] | None, typer.Option(help="Only symmetric figures.")]
Holes = Annotated[bool, typer.Option("--holes/--no-holes", help="Whether figures may have holes.")]
Points = Annotated[bool, typer.Option("--points", help="Let pieces connect at a point.")]
Grid = Annotated[bool, typer.Option("--grid", help="Keep every corner on one square grid.")]
Outputs = Annotated[
    list[Path] | None,
    typer.Option(
        "--output",
        "-o",
        metavar="FILE",
        help="Write a sheet (.svg, .png), a pack (.json), recipes (.tan), .geojson or measures (.csv). "
        "May be repeated.",
    ),
]
Style = Annotated[
    str | None, typer.Option(metavar="NAME", help="How to draw: silhouette, colour, outline or guides.")
]
Folder = Annotated[
    Path | None,
    typer.Option(metavar="DIR", help="Write a folder of silhouettes, answers and masks, with tables."),
]
Columns = Annotated[int | None, typer.Option(min=1, metavar="N", help="Figures in a row.")]
Size = Annotated[
    int | None, typer.Option(min=16, max=10_000, metavar="N", help="Each figure's width in pixels.")
]
Avoid = Annotated[
    list[str] | None,
    typer.Option(
        metavar="FILE", help="Keep clear of these figures: a file, a pack or a tag. May be repeated."
    ),
]
Model = Annotated[
    str | None,
    typer.Option(
        metavar="NAME|DIR", help="Judge with google/siglip2-base-patch16-224, by name or from a folder."
    ),
]
SLIDES_HELP = "Let sides connect without sharing an end"


def figures_in(files: Sequence[str] | None) -> list[Figure]:
    from tansmith.reading import read

    return [figure for file in files or () for figure in read(file)]


@dataclass(frozen=True)
class Saver:
    """Made before the long work, so that a bad name is refused first."""

    paths: Sequence[Path]
    pieces: PieceSet
    style: DrawingStyle | None
    theme: Theme
    quiet: bool
    columns: int | None = None
    size: int | None = None
    jobs: int | None = 1
    folder: Path | None = None
    scale: float | None = None
    splits: str | None = None

    def __post_init__(self) -> None:
        from tansmith.files.saving import check_output
        from tansmith.writing import SUFFIXES

        for path in self.paths:
            check_output(path, (*SUFFIXES, ".csv"))
        if self.folder:
            from tansmith.printing.study import check_folder

            check_folder(self.folder)
            self._plan()
        elif self.scale is not None or self.splits is not None:
            raise InputError("--scale and --splits are for a --folder; give one")

    def panels(
        self, arrangements: Sequence[Arrangement], captions: Sequence[str], notes: Mapping[int, Panel]
    ) -> list[Panel]:
        from tansmith.drawing.panels import panel_of

        drawn = (
            panel_of(one, style=self.style, theme=self.theme, pieces=self.pieces) for one in arrangements
        )
        panels = [replace(panel, caption=caption) for panel, caption in zip(drawn, captions, strict=True)]
        for place in sorted(notes, reverse=True):
            panels.insert(place, notes[place])
        return panels

    def save(
        self, arrangements: Sequence[Arrangement], captions: Sequence[str], notes: Mapping[int, Panel] = {}
    ) -> None:
        """To each file, or to the terminal if there is none. A note is drawn before its figure."""
        from tansmith.drawing.terminal import show_panels
        from tansmith.files.saving import write_whole
        from tansmith.writing import PICTURES, write, write_panels

        if not (self.paths or self.folder or self.quiet):
            show_panels(self.panels(arrangements, captions, notes), theme=self.theme)
        for path in self.paths:
            suffix = path.suffix.lower()
            if suffix in PICTURES:
                panels = self.panels(arrangements, captions, notes)
                write_panels(path, panels, theme=self.theme, columns=self.columns, size=self.size)
            elif suffix == ".json":
                from tansmith.files.json.pack import write_pack
                from tansmith.packs.entries import make_pack

                write_pack(make_pack(arrangements, name=path.stem, pieces=self.pieces, jobs=self.jobs), path)
            elif suffix == ".csv":
                from tansmith.printing.study.table import measured, table_text

                write_whole(path, table_text([measured(one) for one in arrangements]))
            else:
                write(path, arrangements, pieces=self.pieces)
            self.announce(len(arrangements), path)
        if self.folder:
            self.save_folder(arrangements)

    def save_folder(self, figures: Figures) -> None:
        from tansmith.printing.study import write_folder
        from tansmith.printing.study.files import study_files

        assert self.folder
        with (
            progress("drawing", len(figures)) as reached,
            closing(study_files(self._plan(), figures, self.jobs, reached)) as files,
        ):
            write_folder(self.folder, files)
        self.announce(len(figures), self.folder)

    def _plan(self) -> Plan:
        from tansmith.printing.study.plan import plan_of

        return plan_of(self.pieces, self.theme, self.size, self.scale, self.splits)

    def announce(self, count: int, path: Path) -> None:
        if not self.quiet:
            say(f"wrote {plural(count, 'figure')} to {path}")
