from __future__ import annotations

import re
import shlex
from pathlib import Path
from typing import Annotated

import typer

from tansmith.cli._options import Json, PackSet
from tansmith.cli._output import plural, print_json, say
from tansmith.cli._site import BuiltIn, Packs, site_of
from tansmith.model.errors import InputError

_FIGURES = re.compile(r"[0-9a-f]{12}\.json")


def command(
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="Where to write the site.")],
    packs: Packs = None,
    built_in: BuiltIn = True,
    piece_set: PackSet = None,
    as_json: Json = False,
) -> None:
    """Write the game as a static site, which any web host can serve."""
    from tansmith.files.saving import write_whole, writing_to

    files = site_of(packs, built_in, piece_set)
    with writing_to(folder):
        _check(folder, list(files))
        # The pages that name other files go last, so that a site in use never lacks one.
        for path in sorted(files, key=lambda path: path in ("packs/index.json", "index.html", "worker.js")):
            (folder / path).parent.mkdir(parents=True, exist_ok=True)
            write_whole(folder / path, files[path])
        for old in [*folder.glob("packs/*"), *folder.glob("library/*")]:
            if _FIGURES.fullmatch(old.name) and f"{old.parent.name}/{old.name}" not in files:
                old.unlink()
    size = sum(map(len, files.values()))
    if as_json:
        print_json({"folder": str(folder), "files": len(files), "bytes": size})
    else:
        say(f"Saved the game in {folder}: {plural(len(files), 'file')}, {size / 1e6:.1f} MB")
        say(f"Put it on any web host, or try it with: python3 -m http.server -d {shlex.quote(str(folder))}")


def _check(folder: Path, paths: list[str]) -> None:
    """An earlier export, even a broken-off one, may be replaced. Nobody else's files may."""
    if folder.exists() and not folder.is_dir():
        raise InputError(f"cannot write {folder}: it is a file, and the site needs a folder")
    script = folder / "app.js"
    if script.is_file() and b"./screens/play.js" in script.read_bytes():
        return
    if taken := next((path for path in paths if (folder / path).exists()), None):
        raise InputError(f"cannot write {folder}: its own {taken} would be lost; name a new or empty folder")
