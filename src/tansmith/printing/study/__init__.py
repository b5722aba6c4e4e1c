"""Material for an experiment: a folder of pictures and masks, all at one scale, with tables of them."""

from __future__ import annotations

import os
import shutil
from collections.abc import Iterable
from contextlib import ExitStack
from pathlib import Path
from typing import BinaryIO

from tansmith.files.saving import writing_to
from tansmith.model.errors import TansmithError


def check_folder(folder: Path) -> None:
    """Call it before long work. Earlier material is never replaced, nor mixed with new."""
    with writing_to(folder):
        if folder.exists() and (not folder.is_dir() or any(folder.iterdir())):
            raise TansmithError(f"cannot write {folder}: it is there already, and is not an empty folder")


def write_folder(folder: Path, files: Iterable[tuple[str, bytes]]) -> None:
    """Of what `study_files` gives. The folder is made whole or not at all."""
    check_folder(folder)
    target = folder.resolve()
    draft = target.with_name(f".tansmith-{os.urandom(6).hex()}.part")
    with writing_to(folder):
        try:
            _fill(draft, files)
            check_folder(folder)
            _move_in(draft, target)
        finally:
            shutil.rmtree(draft, ignore_errors=True)


def _fill(draft: Path, files: Iterable[tuple[str, bytes]]) -> None:
    tables: dict[str, BinaryIO] = {}
    homes = set()
    with ExitStack() as stack:
        for path, content in files:
            if (home := path.rpartition("/")[0]) not in homes:
                (draft / home).mkdir(parents=True, exist_ok=True)
                homes.add(home)
            if path.endswith(".png"):
                with open(f"{draft}/{path}", "wb") as picture:  # noqa: PTH123 (a Path interns every name)
                    picture.write(content)
                continue
            if path not in tables:
                tables[path] = stack.enter_context((draft / path).open("wb"))
            tables[path].write(content)


def _move_in(draft: Path, target: Path) -> None:
    if not target.exists():
        draft.rename(target)
        return
    for entry in list(draft.iterdir()):  # the empty folder stays, since a shell may be standing in it
        shutil.move(entry, target)
