"""The bytes of any picture as upright 8-bit colour in square pixels, no larger than tracing needs."""

from __future__ import annotations

import ctypes
import io
import math
import struct
import warnings
from collections.abc import Iterator
from contextlib import contextmanager, suppress
from dataclasses import dataclass
from functools import cached_property
from pathlib import Path

import numpy as np
from numpy.typing import NDArray
from PIL import ExifTags, Image, UnidentifiedImageError

from tansmith.model.errors import InputError
from tansmith.model.limits import MOST_PAGES, MOST_PIXELS
from tansmith.model.remarks import remark

_FORMATS = ("PNG", "JPEG", "GIF", "BMP", "WEBP", "TIFF")
WORKING_PIXELS = 3_200_000  # a 12-megapixel photo is traced at half its width
LEAST_SIDE = 16
_SQUARE, _LONGEST = 1.02, 4.5  # a pixel's sides that are in a ratio past these are rounded, or nonsense
_STRIP_PIXELS = 4_000_000  # converted at a time, so that a huge picture is held only once
_MATTES = ((255, 255, 255), (0, 0, 0), (128, 128, 128), (255, 0, 255), (0, 255, 0), (0, 255, 255))
_DAMAGE = (OSError, ValueError, SyntaxError, EOFError, LookupError, TypeError, RuntimeError, struct.error)
_TURNS = {
    2: Image.Transpose.FLIP_LEFT_RIGHT,
    3: Image.Transpose.ROTATE_180,
    4: Image.Transpose.FLIP_TOP_BOTTOM,
    5: Image.Transpose.TRANSPOSE,
    6: Image.Transpose.ROTATE_270,
    7: Image.Transpose.TRANSVERSE,
    8: Image.Transpose.ROTATE_90,
}


@dataclass(frozen=True)
class Picture:
    image: Image.Image  # RGB
    scale: tuple[float, float]  # the file's pixels or points in one of the image's, across and down
    matte: tuple[int, int, int] | None  # the colour put behind a picture with a transparent ground
    stretched: bool = False  # the file's pixels are not square, though the image's are

    @cached_property
    def pixels(self) -> NDArray[np.uint8]:
        return np.asarray(self.image)


def decode(source: bytes | Path, most_pixels: int, frame: int = 0) -> Picture:
    """The picture, shrunk by a whole factor until it has about `most_pixels` or fewer."""
    with _opened(source) as file:
        if frame:
            file.seek(frame)
        return _decode(file, most_pixels)


def frames_in(data: bytes) -> list[int]:
    """The frames that are pages. Only a TIFF has several, and its thumbnails are none."""
    if not data.startswith((b"II", b"MM")):
        return [0]
    _silence_libtiff()
    pages: list[int] = []
    with _opened(data) as file:
        for frame in range(2 * MOST_PAGES + 1):
            try:
                file.seek(frame)
            except EOFError:
                break
            except (*_DAMAGE, Image.DecompressionBombError):
                pages.append(frame)  # to be reported in its turn, after those that can be read
                break
            if not file.getexif().get(ExifTags.Base.NewSubfileType, 0) & 1:
                pages.append(frame)
    if len(pages) > MOST_PAGES:
        raise InputError(remark("the TIFF has more pages than the limit of {most}", most=MOST_PAGES))
    return pages or [0]


def _silence_libtiff() -> None:
    """It prints a line of its own on damage, about a file that does not exist, and Pillow has no switch."""
    with suppress(OSError, AttributeError):
        ctypes.CDLL(Image.core.__file__).TIFFSetErrorHandler(None)  # type: ignore[attr-defined]


def check_size(width: int, height: int) -> None:
    if width * height > MOST_PIXELS:
        raise InputError(
            remark(
                "the picture is {width} × {height} pixels, past the limit of {most} megapixels",
                width=width,
                height=height,
                most=MOST_PIXELS // 10**6,
            )
        )


@contextmanager
def _opened(source: bytes | Path) -> Iterator[Image.Image]:
    """Whatever goes wrong while it is open becomes one line."""
    formats = list(_FORMATS)
    if isinstance(source, bytes) and source[4:8] == b"ftyp":
        import pi_heif

        pi_heif.register_heif_opener()
        formats = ["HEIF", "AVIF"]
    try:
        with (
            warnings.catch_warnings(action="ignore"),  # Pillow warns of odd metadata and large sizes
            io.BytesIO(source) if isinstance(source, bytes) else source.open("rb") as stream,
        ):
            yield Image.open(stream, formats=formats)
    except InputError:
        raise
    except Image.DecompressionBombError:
        raise InputError(
            remark("the picture is past the limit of {most} megapixels", most=MOST_PIXELS // 10**6)
        ) from None
    except UnidentifiedImageError:
        raise InputError(
            remark("the picture is damaged or cut short, or is not a PNG, JPEG, HEIC, WebP, GIF, BMP or TIFF")
        ) from None
    except _DAMAGE:
        raise InputError(remark("the picture is damaged or cut short")) from None


def _decode(file: Image.Image, most_pixels: int) -> Picture:
    width, height = file.size
    check_size(width, height)
    aspect = _aspect(file)
    shrink = math.ceil(math.sqrt(width * height / most_pixels))
    if min(width, height) < LEAST_SIDE * shrink:
        raise InputError(
            remark(
                "the picture is {width} × {height} pixels, too small to hold a figure",
                width=width,
                height=height,
            )
        )
    drafted = file.draft(None, (width // shrink, height // shrink))  # a JPEG can be decoded small
    file.load()
    extent = drafted[1][2:] if drafted else file.size
    step = round(width / extent[0]) if drafted else 1
    image = _shrunk(file, math.ceil(shrink / step))
    if aspect != 1:
        # The finer way keeps its detail, if there is room.
        times = min(max(aspect, 1 / aspect), most_pixels / (image.width * image.height)) ** 0.5
        size = round(image.width * times * aspect**0.5), round(image.height * times / aspect**0.5)
        image = image.resize(size, Image.Resampling.BICUBIC)
    scale = (extent[0] * step / image.width, extent[1] * step / image.height)
    turn = _orientation(file)
    if turn in _TURNS:
        image = image.transpose(_TURNS[turn])
        scale = scale[::-1] if turn >= 5 else scale
    image, matte = _flattened(image)
    return Picture(image, scale, matte, aspect != 1)


def _aspect(file: Image.Image) -> float:
    """A pixel's width over its height, as a fax or a scanner records it."""
    tags = getattr(file, "tag_v2", None)
    if tags is None:
        across, down = next(filter(None, map(file.info.get, ("dpi", "jfif_density", "aspect"))), (1, 1))
    else:  # `info` may be left over from an earlier page
        across, down = (tags.get(tag, 0) for tag in (ExifTags.Base.XResolution, ExifTags.Base.YResolution))
        if _orientation(file) >= 5:  # Pillow turns a TIFF as it loads it
            across, down = down, across
    try:
        aspect = float(down) / float(across)
        return aspect if _SQUARE < max(aspect, 1 / aspect) < _LONGEST else 1
    except (TypeError, ValueError, ZeroDivisionError):
        return 1


def picture_of(image: Image.Image, most_pixels: int) -> Picture:
    """An image that is already decoded and upright, shrunk as `decode` shrinks a file."""
    factor = math.ceil(math.sqrt(image.width * image.height / most_pixels))
    if min(image.size) < LEAST_SIDE * max(factor, 1):
        raise InputError(
            remark(
                "the picture is {width} × {height} pixels, too small to hold a figure",
                width=image.width,
                height=image.height,
            )
        )
    small, matte = _flattened(_shrunk(image, factor))
    return Picture(small, (image.width / small.width, image.height / small.height), matte)


def _orientation(file: Image.Image) -> int:
    try:
        return int(file.getexif().get(ExifTags.Base.Orientation, 1))
    except (OSError, ValueError, SyntaxError, TypeError, struct.error):
        return 1  # broken metadata is no reason to refuse sound pixels


def _shrunk(file: Image.Image, factor: int) -> Image.Image:
    """As RGB or RGBA, with each square of `factor` pixels averaged."""
    mode = "RGBA" if file.has_transparency_data else "RGB"
    deep = file.mode.startswith(("I", "F"))
    if factor == 1 and not deep:
        return file if file.mode == mode else file.convert(mode)
    small = Image.new("F" if deep else mode, (-(-file.width // factor), -(-file.height // factor)))
    rows = max(1, _STRIP_PIXELS // (file.width * factor)) * factor
    for top in range(0, file.height, rows):
        strip = file.crop((0, top, file.width, min(top + rows, file.height)))
        strip = Image.fromarray(np.asarray(strip, np.float32)) if deep else strip.convert(mode)
        small.paste(strip.reduce(factor), (0, top // factor))
    if not deep:
        return small
    # Scanners use ten or twelve of the sixteen bits, so the brightest value is taken as white.
    levels = np.nan_to_num(np.asarray(small), posinf=0, neginf=0)
    levels = levels - min(levels.min(), 0)
    return Image.fromarray(np.rint(levels * (255 / (levels.max() or 1))).astype(np.uint8)).convert("RGB")


def _flattened(image: Image.Image) -> tuple[Image.Image, tuple[int, int, int] | None]:
    """Put a colour unlike any in the picture behind what is transparent."""
    if image.mode == "RGB":
        return image, None
    step = max(1, max(image.size) // 100)
    sample = np.asarray(image)[::step, ::step].reshape(-1, 4).astype(np.int16)
    alpha = sample[:, 3]
    if image.getchannel("A").getbbox() is None or alpha.min() > 127:
        return image.convert("RGB"), None  # some programs write an alpha channel and leave it empty
    seen = sample[alpha >= alpha.max() / 2, :3]
    # The plainest matte wins unless something in the picture is close to it.
    room = [min(np.abs(seen - matte).max(axis=1).min(), 100) for matte in _MATTES]
    matte = _MATTES[int(np.argmax(room))]
    flat = Image.new("RGB", image.size, matte)
    flat.paste(image, mask=image)
    return flat, matte
