"""Saving a file whole or not at all."""

from __future__ import annotations

import errno
import os
import shutil
import stat
from collections.abc import Iterable, Iterator, Sequence
from contextlib import contextmanager, suppress
from pathlib import Path

from tansmith.model.errors import InputError, TansmithError, cause_of


def check_output(
    path: str | os.PathLike[str] | None, suffixes: Sequence[str], inputs: Iterable[str | None] = ()
) -> str:
    """The path's suffix. Before long work, it refuses a path that cannot be written or is an input."""
    if path is None:
        return ""
    given = Path(path)
    if given.suffix.lower() not in suffixes:
        listed = " or ".join(filter(None, [", ".join(suffixes[:-1]), suffixes[-1]]))
        raise InputError(f"cannot write {given}: the name must end in {listed}")
    with writing_to(given):
        if not os.path.isdir(given.parent):  # noqa: PTH112 (Path.is_dir can raise)
            raise InputError(f"cannot write {given}: there is no folder {given.parent}")
        if stat.S_ISREG(_mode_to_replace(given)) and any(
            name and os.path.isfile(name) and given.samefile(name)  # noqa: PTH113
            for name in inputs
        ):
            raise InputError(f"cannot write {given}: it is also an input, which would be lost")
    return given.suffix.lower()


def write_whole(path: str | os.PathLike[str], data: bytes | str) -> None:
    """Write beside the file and then rename, so that a failure leaves the old one as it was."""
    content = data.encode(errors="replace") if isinstance(data, str) else data
    given = Path(path)
    with writing_to(given):
        mode = _mode_to_replace(given)
        if mode and not stat.S_ISREG(mode):
            given.write_bytes(content)  # a pipe or a device cannot be replaced, and a folder fails here
            return
        target = given.resolve()
        draft = target.with_name(f".tansmith-{os.urandom(6).hex()}.part")
        try:
            with draft.open("xb") as file:
                file.write(content)
                file.flush()
                os.fsync(file.fileno())
            if mode:
                shutil.copymode(target, draft)
            draft.replace(target)
        finally:
            draft.unlink(missing_ok=True)


@contextmanager
def writing_to(path: Path) -> Iterator[None]:
    """Words the system's errors. It begins by looking the path up, which finds a loop of links."""
    try:
        with suppress(FileNotFoundError):
            path.stat()
        yield
    except OSError as error:
        raise TansmithError(f"cannot write {path}: {cause_of(error)}") from None


def _mode_to_replace(path: Path) -> int:
    """0 for a new file. Renaming would pass over a file's protection, so it is honoured here."""
    mode = path.stat().st_mode if path.exists() else 0
    if mode and not (mode & 0o222 and os.access(path, os.W_OK)):
        raise PermissionError(errno.EACCES, "it is write-protected")
    return mode
