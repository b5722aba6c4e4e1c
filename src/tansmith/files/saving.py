"""Saving a file whole or not at all."""

from __future__ import annotations

import os
import shutil
from pathlib import Path

from tansmith.model.errors import TansmithError, cause_of


def write_whole(path: str | os.PathLike[str], data: bytes | str) -> None:
    """Write beside the file and then rename, so that a failure leaves the old one as it was."""
    content = data.encode(errors="replace") if isinstance(data, str) else data
    given = Path(path)
    try:
        if given.exists() and not given.is_file():
            given.write_bytes(content)  # a pipe or a device cannot be replaced, and a folder fails here
            return
        target = given.resolve()
        draft = target.with_name(f".tansmith-{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if target.exists():
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)
    except OSError as error:
        raise TansmithError(f"cannot write {given}: {cause_of(error)}") from None
