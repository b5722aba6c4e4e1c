"""Getting a file's bytes, within the limit, and its text."""

from __future__ import annotations

import re
import sys
import zlib
from contextlib import nullcontext
from pathlib import Path

from tansmith.model.errors import InputError, cause_of
from tansmith.model.limits import MOST_FILE_BYTES

_ENCODINGS = ["utf_8", "utf_16", "utf_32", "cp1252", "cp850"]  # the last has the five bytes that cp1252 lacks
# Wide text with no byte-order mark, by which of its first bytes are zero
_UNMARKED = {
    b"\1\0\1\0": "utf_16_le",
    b"\0\1\0\1": "utf_16_be",
    b"\1\0\0\0": "utf_32_le",
    b"\0\0\0\1": "utf_32_be",
}


def bytes_in(path: str) -> bytes:
    """A file's bytes, or at most one past the limit. "-" is standard input."""
    if not path:
        raise InputError("the name of an input is empty")
    if path == "-" and sys.stdin is None:
        raise InputError("it is closed")
    try:
        with nullcontext(sys.stdin.buffer) if path == "-" else Path(path).open("rb") as file:
            return file.read(MOST_FILE_BYTES + 1)
    except OSError as error:
        raise InputError(cause_of(error)) from None


def unpacked(data: bytes) -> bytes:
    """Out of any gzip, and within the limit."""
    if data.startswith(b"\x1f\x8b") and len(data) <= MOST_FILE_BYTES:
        unzipper = zlib.decompressobj(wbits=31)
        try:
            data = unzipper.decompress(data, MOST_FILE_BYTES + 1)
        except zlib.error:
            raise InputError("the gzip file is damaged") from None
        if not unzipper.eof and len(data) <= MOST_FILE_BYTES:
            raise InputError("the gzip file is cut short")
    if len(data) > MOST_FILE_BYTES:
        raise InputError(f"the file is larger than the limit of {MOST_FILE_BYTES // 1_000_000} MB")
    return data


def as_utf8(data: bytes) -> bytes:
    """Text in any of the encodings that editors and spreadsheets save."""
    from charset_normalizer import from_bytes

    # With no sample to judge, the first encoding that decodes wins. Judged as prose, "2√2" is not UTF-8.
    encodings = [wide] if (wide := _UNMARKED.get(bytes(map(bool, data[:4])))) else _ENCODINGS
    text = from_bytes(data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False).best()
    if text is None or re.search(rb"[\0-\x08\x0e-\x19]", text.output()[:4096]):
        raise InputError("the file is not text, nor a picture of a kind that Tansmith reads")
    return text.output().removeprefix("\ufeff".encode()).rstrip(b"\x1a")
