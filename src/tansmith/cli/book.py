from __future__ import annotations

from pathlib import Path
from typing import Annotated

import typer

from tansmith.cli._options import Json, PackSet, Palette, Theme, Unique
from tansmith.cli._output import complain, plural, print_json, say


def command(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PACK_OR_FIGURES]...", help="What to print [default: the built-in packs]."),
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PDF.")] = Path(
        "book.pdf"
    ),
    title: Annotated[str | None, typer.Option(help="For the cover [default: the pack's name].")] = None,
    paper: Annotated[str, typer.Option(metavar="a4|letter", help="The size of the pages.")] = "a4",
    size: Annotated[
        float | None, typer.Option(metavar="MM", help="The side of your assembled set: print at true size.")
    ] = None,
    per_page: Annotated[
        int | None, typer.Option(metavar="N", help="Figures to a page, not at true size [default: 6].")
    ] = None,
    hint: Annotated[
        str, typer.Option(metavar="none|piece|seams", help="Show the silhouette, one piece, or all seams.")
    ] = "none",
    outline: Annotated[bool, typer.Option("--outline", help="Draw lines only, to save ink.")] = False,
    font: Annotated[
        list[Path] | None, typer.Option(metavar="FILE", help="A font for other scripts; may be repeated.")
    ] = None,
    theme: Theme = "classic",
    palette: Palette = None,
    unique: Unique = False,
    piece_set: PackSet = None,
    as_json: Json = False,
) -> None:
    """Print a book of puzzles, with rules, a set to cut out and an answer key."""
    from tansmith.cli._repeats import sifted
    from tansmith.drawing.themes import theme_of
    from tansmith.files.saving import check_output, write_whole
    from tansmith.packs.gathering import gather
    from tansmith.printing.book import make_book
    from tansmith.reading import read_set

    check_output(output, [".pdf"], [*(files or []), piece_set])
    look = theme_of(theme, palette)
    pack, repeated = sifted(gather(files or [], read_set(piece_set) if piece_set else None), unique)
    book = make_book(
        pack,
        title=title,
        paper=paper,
        size=size,
        per_page=per_page,
        hint=hint,
        outline=outline,
        theme=look,
        fonts=font or (),
    )
    write_whole(output, book.pdf)
    for warning in (warnings := [*repeated, *book.warnings]):
        complain(warning)
    if as_json:
        print_json({"file": str(output), "figures": len(pack), "pages": book.pages, "warnings": warnings})
    else:
        say(f"Saved {output}: {plural(len(pack), 'puzzle')} on {book.pages:,} pages")
