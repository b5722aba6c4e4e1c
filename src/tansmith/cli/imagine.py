"""tansmith imagine"""

from __future__ import annotations

import re
from dataclasses import replace
from functools import partial
from typing import TYPE_CHECKING, Annotated

import typer

from tansmith.cli import _making as making, _options as options
from tansmith.cli._output import complain, print_json, progress
from tansmith.model.errors import InputError

if TYPE_CHECKING:
    from collections.abc import Iterable

    from tansmith.model.arrangement import Arrangement


def command(
    words: Annotated[
        list[str],
        typer.Argument(metavar="WORD...", help="What to draw; or a text file of words, a line each; or -."),
    ],
    count: Annotated[
        int, typer.Option("--count", "-n", min=1, max=50, metavar="N", help="How many of each word.")
    ] = 4,
    new: Annotated[bool, typer.Option("--new", help="Leave out the library's figures.")] = False,
    avoid: making.Avoid = None,
    model: making.Model = None,
    no_model: Annotated[
        bool, typer.Option("--no-model", help="Use the small judge, though the imagine extra is installed.")
    ] = False,
    seed: making.Seed = 0,
    outputs: making.Outputs = None,
    folder: making.Folder = None,
    style: making.Style = "colour",
    theme: options.Theme = "classic",
    palette: options.Palette = None,
    columns: making.Columns = None,
    size: making.Size = None,
    piece_set: options.Set = "tangram",
    flips: options.Flips = True,
    jobs: options.Jobs = None,
    json: options.Json = False,
) -> int:
    """Make figures of a word, such as giraffe."""
    from tansmith.drawing.themes import theme_of
    from tansmith.files.library import called
    from tansmith.imagining.imagine import can_imagine, imagine, lack_of
    from tansmith.imagining.words import stand_in
    from tansmith.jobs.executor import ordered_map
    from tansmith.making.duplicates import Known
    from tansmith.model.arrangement import pieces_json
    from tansmith.reading import read_set

    if model and no_model:
        raise InputError("give --model or --no-model, not both")
    pieces = read_set(piece_set)
    wanted = list(dict.fromkeys(word for given in words for word in _words(given)))
    if not wanted:
        raise InputError("there is no word to draw")
    saver = making.Saver(
        outputs or [],
        pieces,
        options.style_of(style),
        theme_of(theme, palette),
        json,
        columns,
        size,
        jobs,
        folder,
    )
    avoided = making.figures_in(avoid)
    known = [word for word in wanted if can_imagine(word)]
    for word in wanted:
        if word not in known:
            complain(lack_of(word))
        elif not called(word) and (other := stand_in(word)):
            complain(f"taking {word!r} to mean {other}")
    if not known:
        return 1
    model = None if no_model else model or _installed_model()
    work = partial(
        imagine, count=count, new=new, avoid=avoided, seed=seed, pieces=pieces, flips=flips, model=model
    )
    kept: list[Arrangement] = []
    earlier, status = Known(), int(known != wanted)
    with progress("Imagining", len(known)) as reached:

        def advance(done: int, share: float) -> None:
            reached(done + share)

        each: Iterable[list[Arrangement]]
        if model or len(known) == 1:  # the model is too large to load twice, and uses every core
            each = (work(w, progress=partial(advance, i)) for i, w in enumerate(known))
        else:
            each = ordered_map(work, known, jobs=jobs)
        for done, (word, found) in enumerate(zip(known, each, strict=True), 1):
            if any(earlier.nearest(one.figure()) for one in found):  # as for pony after horse
                found = work(word, avoid=[*avoided, *earlier.figures])
            if len(found) < count:
                complain(f"found only {len(found)} unlike figures for {word!r}")
                status = max(status, int(not found))
            for one in found:
                earlier.add(figure := one.figure())
                if json:
                    print_json({"name": word, "id": figure.id, "pieces": pieces_json(one)})
            kept += found
            reached(done)
    if kept:
        replace(saver, columns=columns or (count if 2 < count <= 8 else None)).save(
            kept, [one.name for one in kept]
        )
    return status


def _words(given: str) -> list[str]:
    """No word holds a full stop or a slash, so what does is a file."""
    from tansmith.files.loading import as_utf8, bytes_in, unpacked

    if given == "-" or re.search(r"\.\w|[/\\]", given):
        try:
            given = as_utf8(unpacked(bytes_in(given))).decode()
        except InputError as error:
            raise InputError(f"{given}: {error}") from None
    lines = (line for line in given.splitlines() if not line.lstrip().startswith("#"))
    return [
        word
        for line in lines
        for cell in re.split("[,;\t]", line)
        if (word := " ".join(cell.split()).strip('"'))
    ]


def _installed_model() -> str | None:
    from tansmith.imagining.judges import MODEL, has_model, judge_of

    if not has_model():
        return None
    try:
        judge_of(MODEL)
    except InputError as error:
        complain(f"{error}; the small judge will choose instead")
        return None
    return MODEL
