"""The pages of a PDF as a viewer shows them: turned, cropped, and measured in points from the top left."""

from __future__ import annotations

import math
import threading
from collections.abc import Iterator
from contextlib import closing, contextmanager
from pathlib import Path

import pypdfium2 as pdfium
from pypdfium2 import raw

from tansmith.model.errors import InputError
from tansmith.model.remarks import remark
from tansmith.pictures.decoding import LEAST_SIDE, Picture, check_size

_LOCK = threading.RLock()  # PDFium serves one thread at a time
_LOCKED = (raw.FPDF_ERR_PASSWORD, raw.FPDF_ERR_SECURITY)
_FINEST = 1200 / 72  # pixels a point


@contextmanager
def opened(source: bytes | Path) -> Iterator[pdfium.PdfDocument]:
    """Open it anew for each page, since PDFium keeps all that it has read of a document."""
    with _LOCK:
        try:
            with closing(pdfium.PdfDocument(source)) as document:
                yield document
        except pdfium.PdfiumError as error:
            if error.err_code in _LOCKED:
                raise InputError(
                    remark("the PDF is locked with a password; open it, and save a copy with none")
                ) from None
            raise InputError(remark("the PDF is damaged or cut short")) from None
        except FileNotFoundError:
            raise InputError("the file has gone since it was opened") from None


def page_count(source: bytes | Path) -> int:
    with opened(source) as document:
        return len(document)


def rendered(source: bytes | Path, index: int, most_pixels: int) -> Picture:
    """A page in about so many pixels, with its scale in points."""
    with opened(source) as document:
        document.init_forms()
        page = document[index]
        width, height = page.get_size()
        scale = min(0.99 * math.sqrt(most_pixels / (width * height)), _detail(page))
        if min(width, height) * scale < LEAST_SIDE:
            raise InputError(
                f"the page is {width:g} × {height:g} points, too small or narrow to hold a figure"
            )
        with closing(page.render(scale)) as bitmap:
            image = bitmap.to_pil()  # a copy, since Pillow has no mode like PDFium's
    return Picture(image, (width / image.width, height / image.height), None)


def _detail(page: pdfium.PdfPage) -> float:
    """The pixels to a point that are worth having. A scan blown up would only have blurred edges."""
    drawn, details = False, []
    for thing in page.get_objects([raw.FPDF_PAGEOBJ_IMAGE, raw.FPDF_PAGEOBJ_PATH]):
        if thing.type == raw.FPDF_PAGEOBJ_PATH or thing.level:
            drawn = True
        if thing.type == raw.FPDF_PAGEOBJ_IMAGE:
            across, down = thing.get_px_size()
            check_size(across, down)
            a, b, c, d, _, _ = thing.get_matrix().get()
            if (area := abs(a * d - b * c)) > math.prod(page.get_size()) / 4:
                details.append(math.sqrt(across * down / area))
            else:
                drawn = True
    return _FINEST if drawn or not details else max(1, *details)
