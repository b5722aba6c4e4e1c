"""Getting a file's bytes, within the limit, and its text."""

from __future__ import annotations

import json
import re
import sys
import zlib
from contextlib import nullcontext
from pathlib import Path

from tansmith.model.errors import InputError, cause_of
from tansmith.model.limits import MOST_FILE_BYTES
from tansmith.model.remarks import remark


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
        raise InputError(
            remark("the file is larger than the limit of {most} MB", most=MOST_FILE_BYTES // 10**6)
        )
    return data


def as_utf8(data: bytes) -> bytes:
    """Text in any of the encodings that editors and spreadsheets save."""
    from charset_normalizer import from_bytes

    # With no sample to judge, the first encoding that decodes wins. Judged as prose, "2√2" is not UTF-8.
    # Code page 850 has the five bytes that 1252 lacks.
    encodings = [json.detect_encoding(data).removesuffix("-sig"), "cp1252", "cp850"]
    text = from_bytes(data, steps=1, chunk_size=0, cp_isolation=encodings, preemptive_behaviour=False).best()
    if text is None or re.search(rb"[\0-\x08\x0e-\x19]", text.output()[:4096]):
        raise InputError(remark("the file is not text, nor a picture of a kind that Tansmith reads"))
    return text.output().removeprefix("\ufeff".encode()).rstrip(b"\x1a")
