"""An answer key: the pages that were read, with marks drawn over them."""

from __future__ import annotations

import ctypes
import io
from collections.abc import Sequence
from contextlib import ExitStack
from itertools import groupby
from pathlib import Path
from typing import TYPE_CHECKING, NamedTuple

from tansmith.drawing.scene import Backdrop, Cell, Mark, Scene, Shape, Text, scaled
from tansmith.drawing.themes import Theme
from tansmith.files.content import Entry, Frame, refuse
from tansmith.model.errors import InputError
from tansmith.model.limits import MOST_PIXELS
from tansmith.model.result import Result
from tansmith.model.sets import PieceSet
from tansmith.reading import Loaded, page_of

if TYPE_CHECKING:
    from pypdfium2 import PdfDocument, PdfPage

    from tansmith.pictures.decoding import Picture
    from tansmith.pictures.documents import Page

_PAGE_PIXELS = 9_000_000  # A4 at 300 dots an inch
_BRACKETS = 4  # more than one, since careless programs leave some of their own open
_LONG_SIDE = 842  # points, as A4's, for a picture that is put on a page


class _Marked(NamedTuple):
    page: Page
    figures: list[tuple[str, list[Mark]]]  # each one's name and marks


class Key:
    """Holds only the marks of each page until it is written."""

    def __init__(self, pieces: PieceSet, theme: Theme) -> None:
        self._pieces, self._theme, self._pages = pieces, theme, list[_Marked]()
        self.figures = self.unanswered = 0

    def add(self, entry: Entry, results: Sequence[Result]) -> None:
        from tansmith.drawing.key import key_marks

        if page := page_of(entry):
            found = [result for result in results if result.figure]
            marks = [(one.name, key_marks(one, self._pieces, self._theme)) for one in found]
            self._pages.append(_Marked(page, marks))
            self.figures += len(found)
            self.unanswered += sum(not result.answers for result in found)

    def png(self) -> bytes:
        return _png(self._pages[0])

    def pdf(self) -> bytes:
        return _pdf(self._pages)


def key_for(files: Sequence[Loaded], suffix: str, pieces: PieceSet, theme: Theme) -> Key | None:
    """A PNG can be the key to one picture or page, and a PDF to any number."""
    read = [(file, entry) for file in files for entry in file.entries if entry.parse is not refuse]
    other = next((file for file, entry in read if not page_of(entry)), None)
    if suffix == ".pdf" and other:
        raise InputError(
            f"{other.source} is no PDF or picture, so it has no page to draw an answer on: "
            "save .svg or .png, or use `tansmith book`"
        )
    return Key(pieces, theme) if suffix == ".pdf" or (len(read) == 1 and not other) else None


def _png(marked: _Marked) -> bytes:
    """A picture keeps its size."""
    from tansmith.drawing.png import png_bytes

    picture = marked.page.picture(_PAGE_PIXELS if marked.page.in_pdf else MOST_PIXELS)
    back = Frame(picture.scale[0], 0, 0, picture.scale[1])
    cells = [Cell([Backdrop(picture.image, (0, 0, *picture.image.size))], "", 0, back)]
    for number, (name, marks) in enumerate(marked.figures, 1):
        cells.append(Cell([scaled(mark, back.inverse()) for mark in marks], name, number, back))
    return png_bytes(Scene(*picture.image.size, "#ffffff", cells, ()))


def _pdf(pages: Sequence[_Marked]) -> bytes:
    """A PDF's pages keep all that is on them, and the first PDF its bookmarks. A picture gets a page."""
    from tansmith.pictures.pdf import opened

    with ExitStack() as stack:
        documents: list[PdfDocument] = []
        for _, run in groupby(pages, lambda marked: id(marked.page.source if marked.page.in_pdf else marked)):
            first, *_ = some = list(run)
            if first.page.in_pdf:
                assert isinstance(first.page.source, bytes | Path)
                document = stack.enter_context(opened(first.page.source))
                _keep(document, some)
            else:
                try:
                    document = stack.enter_context(opened(_on_a_page(first)))
                except InputError:
                    continue  # it was reported when it was read, and has nothing to show
            documents.append(document)
        for other in documents[1:]:
            documents[0].import_pages(other)
        documents[0].save(file := io.BytesIO())
    return file.getvalue()


def _keep(document: PdfDocument, pages: Sequence[_Marked]) -> None:
    """Marks these pages, and drops the others."""
    from tansmith.pictures.pdf import opened

    for marked in pages:
        if marked.figures:
            _seal(document[marked.page.index])
            page = document[marked.page.index]
            with opened(_drawn(marked, page.get_size(), Frame())) as marks:
                form = marks.page_as_xobject(0, document).as_pageobject()
            form.transform(_upright_to_own(page))
            page.insert_obj(form)
            page.gen_content()
            page.close()
    for index in sorted(set(range(len(document))) - {marked.page.index for marked in pages}, reverse=True):
        document.del_page(index)


def _seal(page: PdfPage) -> None:
    """Brackets a page's contents, so that a clip or scale that they leave in force cannot hide the marks."""
    from pypdfium2 import PdfMatrix, raw

    for _ in range(_BRACKETS):
        raw.FPDFPage_TransFormWithClip(page, PdfMatrix().to_raw(), None)
    page.close()


def _upright_to_own(page: PdfPage) -> object:
    """From points up and across the page as it is shown, to the coordinates that its contents use."""
    from pypdfium2 import PdfMatrix, raw

    def own(across: int, down: int) -> complex:
        x, y = ctypes.c_double(), ctypes.c_double()
        raw.FPDF_DeviceToPage(page, 0, 0, 1, 1, 0, across, down, x, y)
        return complex(x.value, y.value)

    (width, height), start = page.get_size(), own(0, 1)
    right, up = (own(1, 1) - start) / width, (own(0, 0) - start) / height
    return PdfMatrix(right.real, right.imag, up.real, up.imag, start.real, start.imag)


def _on_a_page(marked: _Marked) -> bytes:
    picture = marked.page.picture(_PAGE_PIXELS)
    points = _LONG_SIDE / max(picture.image.size)
    size = picture.image.width * points, picture.image.height * points
    return _drawn(marked, size, Frame(points / picture.scale[0], 0, 0, points / picture.scale[1]), picture)


def _drawn(
    marked: _Marked, size: tuple[float, float], to_points: Frame, under: Picture | None = None
) -> bytes:
    """A PDF of one page that holds the marks."""
    from reportlab.lib.utils import ImageReader

    from tansmith.drawing.pdf import new_canvas

    canvas = new_canvas(file := io.BytesIO(), size)
    if under:
        under.image.save(jpeg := io.BytesIO(), "JPEG", quality=90)
        canvas.drawImage(ImageReader(jpeg), 0, 0, *size)
    canvas.setLineJoin(1)
    frame = Frame(1, 0, 0, -1, 0, size[1]).after(to_points)
    shapes = (m.outlined() if isinstance(m, Text) else m for _, marks in marked.figures for m in marks)
    for mark in (scaled(shape, frame) for shape in shapes):
        if isinstance(mark, Shape):
            path = canvas.beginPath()
            for first, *rest in mark.rings:
                path.moveTo(*first)
                for corner in rest:
                    path.lineTo(*corner)
                path.close()
            canvas.setFillColor(mark.fill or "#000000")
            canvas.setStrokeColor(mark.stroke or "#000000")
            canvas.setLineWidth(mark.width)
            canvas.setDash([3 * mark.width] if mark.dashed else [])
            canvas.drawPath(path, stroke=int(bool(mark.stroke)), fill=int(bool(mark.fill)))
    canvas.save()
    return file.getvalue()
