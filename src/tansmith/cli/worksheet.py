from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tansmith.cli._options import Json, Lang, PackSet, Palette, Theme
from tansmith.cli._output import complain, plural, print_json, say
from tansmith.cli._printing import Fonts, Greyscale, Outline, Paper, PerPage, Size
from tansmith.model.errors import InputError


def command(
    files: Annotated[list[str], typer.Argument(metavar="FIGURE...", help="Packs, files, or built-in names.")],
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PDF.")] = Path(
        "worksheet.pdf"
    ),
    key: Annotated[Path | None, typer.Option(metavar="FILE", help="Save the answers as another PDF.")] = None,
    kind: Annotated[
        str, typer.Option(metavar="puzzles|fractions|area|cards", help="What the sheet asks for.")
    ] = "puzzles",
    hint: Annotated[
        str,
        typer.Option(metavar="none|piece|seams|all", help="How much help; all gives a sheet at each level."),
    ] = "none",
    title: Annotated[str | None, typer.Option(help="The heading [default: the pack's name].")] = None,
    paper: Paper = "a4",
    size: Size = None,
    per_page: PerPage = None,
    cut_out: Annotated[
        bool, typer.Option("--cut-out", help="Add a set to cut out, that fits the figures.")
    ] = False,
    seed: Annotated[int, typer.Option(metavar="N", help="Another number shades other pieces.")] = 0,
    lang: Lang = "en",
    outline: Outline = False,
    greyscale: Greyscale = False,
    fonts: Fonts = None,
    theme: Theme = "classic",
    palette: Palette = None,
    piece_set: PackSet = None,
    as_json: Json = False,
) -> None:
    """Print a page of puzzles, fractions or areas for a class, or cards to cut out."""
    from tansmith.drawing.themes import theme_of
    from tansmith.files.saving import check_output, write_whole
    from tansmith.packs.gathering import gather
    from tansmith.printing.paper import paper_size
    from tansmith.printing.worksheet import make_worksheet
    from tansmith.reading import read_set

    for path in output, key:
        check_output(path, [".pdf"], [*files, piece_set])
    if key and key.resolve() == output.resolve():
        raise InputError(f"cannot write {key}: the key needs a file of its own")
    paper_size(paper)  # refused before any long work
    look = theme_of(theme, palette)
    pack = gather(files, read_set(piece_set) if piece_set else None)
    sheet = make_worksheet(
        pack,
        kind=kind,
        hint=hint,
        title=title,
        paper=paper,
        size=size,
        per_page=per_page,
        cut_out=cut_out,
        seed=seed,
        outline=outline,
        greyscale=greyscale,
        theme=look,
        fonts=fonts or (),
    )
    write_whole(output, sheet.pdf)
    if key:
        write_whole(key, sheet.key)
    for warning in sheet.warnings:
        complain(warning)
    if as_json:
        saved = {"file": str(output), "key": key and str(key)}
        print_json(saved | {"figures": len(pack), "pages": sheet.pages, "warnings": sheet.warnings})
    else:
        answers = f", and the key in {key}" if key else "; --key FILE saves the answers"
        say(f"Saved {output}: {plural(len(pack), 'figure')} on {plural(sheet.pages, 'page')}{answers}")
