from __future__ import annotations

from dataclasses import replace
from pathlib import Path
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.cli._options import Json, Lang, PackSet, Palette, Theme, Unique
from tansmith.cli._output import complain, plural, print_json, say
from tansmith.cli._printing import Fonts, Greyscale, Outline, Paper, PerPage, Size

if TYPE_CHECKING:
    from tansmith.model.pack import Pack
    from tansmith.model.sets import PieceSet


def command(
    files: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PACK_OR_FIGURES]...", help="What to print [default: the built-in packs]."),
    ] = None,
    output: Annotated[Path, typer.Option("--output", "-o", metavar="FILE", help="The PDF.")] = Path(
        "book.pdf"
    ),
    title: Annotated[str | None, typer.Option(help="For the cover [default: the pack's name].")] = None,
    author: Annotated[str, typer.Option(metavar="NAME", help="For the cover and a copyright page.")] = "",
    about: Annotated[str, typer.Option(metavar="TEXT", help="About the author, for that page.")] = "",
    notice: Annotated[
        str,
        typer.Option("--copyright", metavar="TEXT", help="Its small print [default: ©, year and author]."),
    ] = "",
    paper: Paper = "a4",
    bleed: Annotated[float, typer.Option(metavar="MM", help="Extra paper all round, to be trimmed off.")] = 0,
    gutter: Annotated[
        float, typer.Option("--gutter", "--inner-margin", metavar="MM", help="Added to the inner margins.")
    ] = 0,
    size: Size = None,
    per_page: PerPage = None,
    hint: Annotated[
        str, typer.Option(metavar="none|piece|seams", help="Show the silhouette, one piece, or all seams.")
    ] = "none",
    keep_order: Annotated[bool, typer.Option("--keep-order", help="Do not put the easiest first.")] = False,
    chapters: Annotated[
        str | None, typer.Option(metavar="level|theme|pack", help="A chapter for each level, theme or input.")
    ] = None,
    contents: Annotated[
        bool | None,
        typer.Option("--contents/--no-contents", help="List the contents [default: with chapters]."),
    ] = None,
    story: Annotated[bool, typer.Option("--story/--no-story", help="Tell the story of the tangram.")] = True,
    lang: Lang = "en",
    outline: Outline = False,
    greyscale: Greyscale = False,
    fonts: Fonts = None,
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
    from tansmith.printing.items import check_choice
    from tansmith.printing.paper import paper_size
    from tansmith.reading import read_set

    check_output(output, [".pdf"], [*(files or []), piece_set])
    check_choice("chapters", chapters or "level", ("level", "theme", "pack"))
    paper_size(paper)  # refused before any long work
    look, pieces = theme_of(theme, palette), read_set(piece_set) if piece_set else None
    whole, titles = _by_input(files, pieces) if chapters == "pack" else (gather(files or [], pieces), {})
    pack, repeated = sifted(whole, unique)
    book = make_book(
        pack,
        title=title,
        author=author,
        about=about,
        copyright=notice,
        paper=paper,
        bleed=bleed,
        gutter=gutter,
        size=size,
        per_page=per_page,
        hint=hint,
        keep_order=keep_order,
        chapters=[titles[id(entry)] for entry in pack] if titles else chapters or None,
        contents=contents,
        story=story,
        outline=outline,
        greyscale=greyscale,
        theme=look,
        fonts=fonts or (),
    )
    write_whole(output, book.pdf)
    for warning in (warnings := [*repeated, *book.warnings]):
        complain(warning)
    if as_json:
        print_json({"file": str(output), "figures": len(pack), "pages": book.pages, "warnings": warnings})
    else:
        say(f"Saved {output}: {plural(len(pack), 'puzzle')} on {book.pages:,} pages")


def _by_input(files: list[str] | None, pieces: PieceSet | None) -> tuple[Pack, dict[int, str]]:
    """All their figures, and by each entry's identity the name of its pack or file."""
    from tansmith.files.shipped import built_in_packs
    from tansmith.packs.gathering import gather
    from tansmith.printing.items import title_of

    packs: list[Pack] = []
    for name in files or [pack.name for pack in built_in_packs()]:
        pack = gather([name], packs[0].pieces if packs else pieces)
        packs.append(replace(pack, name=title_of(pack) or Path(name).stem))
    titles = {id(entry): pack.name for pack in packs for entry in pack}
    return replace(packs[0], name="", entries=tuple(entry for pack in packs for entry in pack)), titles
