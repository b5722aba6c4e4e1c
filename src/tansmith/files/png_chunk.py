"""The exact drawing that our own PNG files carry, so that reading one needs no tracing.

The chunk holds a version, a checksum of the pixels' chunks, and the drawing as compressed SVG. A picture
that has been edited since no longer matches the checksum, and is traced like any other.
"""

from __future__ import annotations

import struct
import zlib

from zlib_ng import zlib_ng

from tansmith.model.limits import MOST_FILE_BYTES

_KIND = b"taNS"  # ancillary, private, and not to be copied into a changed picture
_VERSION = 1
_HEAD = struct.Struct(">BI")
_END = 12  # the length of the closing chunk


def with_drawing(png: bytes, drawing: bytes) -> bytes:
    ours = chunk_of(_KIND, _HEAD.pack(_VERSION, _scan(png)[0]) + zlib_ng.compress(drawing, 1))
    return png[:-_END] + ours + png[-_END:]


def chunk_of(kind: bytes, body: bytes) -> bytes:
    return struct.pack(">I", len(body)) + kind + body + struct.pack(">I", zlib_ng.crc32(kind + body))


def drawing_in(data: bytes) -> bytes | None:
    if not data.startswith(b"\x89PNG") or _KIND not in data:
        return None
    checksum, chunk = _scan(data)
    if not chunk.startswith(_HEAD.pack(_VERSION, checksum)):
        return None
    unzipper = zlib.decompressobj()
    try:
        drawing = unzipper.decompress(chunk[_HEAD.size :], MOST_FILE_BYTES)
    except zlib.error:
        return None
    return drawing if unzipper.eof else None


def _scan(png: bytes) -> tuple[int, bytes]:
    """The checksum of all that decides the pixels, and our chunk."""
    checksum, ours, at = 0, b"", 8
    while at + 8 <= len(png):
        length, kind = struct.unpack_from(">I4s", png, at)
        body = png[at + 8 : at + 8 + length]
        if kind == _KIND:
            ours = body
        elif kind in (b"IHDR", b"PLTE", b"IDAT", b"eXIf"):
            checksum = zlib_ng.crc32(body, checksum)
        at += length + 12
    return checksum, ours
