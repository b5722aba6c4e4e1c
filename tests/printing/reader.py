"""PDFs are read back by PDFium and pypdf, so that lengths are measured and not taken on trust."""

import ctypes
import io
import math

import numpy as np
import pypdf
import pypdfium2 as pdfium
import pytest
from pypdfium2 import raw

MM = 72 / 25.4


def pages_of(made):
    return list(pdfium.PdfDocument(getattr(made, "pdf", made)))


def text_of(page):
    return page.get_textpage().get_text_bounded()


def filled_paths(page):
    """Each path as its points in millimetres with y up, and the red, green and blue that fill it."""
    found = []
    for path in page.get_objects(filter=[raw.FPDF_PAGEOBJ_PATH]):
        x, y, points = ctypes.c_float(), ctypes.c_float(), []
        for i in range(raw.FPDFPath_CountSegments(path.raw)):
            raw.FPDFPathSegment_GetPoint(raw.FPDFPath_GetPathSegment(path.raw, i), x, y)
            points.append(tuple(value / MM for value in path.get_matrix().on_point(x.value, y.value)))
        fills, parts = ctypes.c_int(), [ctypes.c_uint() for _ in "rgba"]
        raw.FPDFPath_GetDrawMode(path.raw, fills, ctypes.c_int())
        raw.FPDFPageObj_GetFillColor(path.raw, *parts)
        found.append((points, tuple(part.value for part in parts[:3]) if fills.value else None))
    return found


def paths_of(page):
    return [points for points, _ in filled_paths(page)]


def has_path(page, sides):
    lengths = (sorted(map(math.dist, points, points[1:])) for points in paths_of(page))
    return any(found == pytest.approx(sorted(sides), abs=0.01) for found in lengths)


def ink_of(page):
    """Square millimetres of solid black, between the heading and the foot."""
    pixels = page.render(scale=2 / MM, grayscale=True).to_numpy()
    return np.count_nonzero(pixels[44:-44] < 140) / 4


def dark_box(page, top=0, bottom=10_000):
    """In millimetres from the top left corner, the box round all that is printed between two heights."""
    rows, columns = np.nonzero(
        page.render(scale=2 / MM, grayscale=True).to_numpy()[2 * top : 2 * bottom] < 200
    )[:2]
    return columns.min() / 2, top + rows.min() / 2, (columns.max() + 1) / 2, top + (rows.max() + 1) / 2


def fonts_of(pdf):
    """Whether each font is embedded, by its name."""
    found = {}
    for page in pypdf.PdfReader(io.BytesIO(pdf)).pages:
        for font in page["/Resources"]["/Font"].values():
            own = font.get_object().get("/DescendantFonts", [font])[0].get_object()
            found[own["/BaseFont"]] = "/FontDescriptor" in own and "/FontFile2" in own["/FontDescriptor"]
    return found
