"""PDFs of figures whose places are known, written by ReportLab."""

import io

import pypdfium2
import shapely
from pictures.canvas import overlap, silhouette
from reportlab.lib.utils import ImageReader
from reportlab.pdfgen.canvas import Canvas
from shapely import affinity

import tansmith


def laid(name, x, y, unit=30):
    """A built-in figure with its top left corner there, and y down."""
    (figure,) = tansmith.read(name)
    shape = affinity.scale(figure.shape, unit / figure.unit, unit / figure.unit)
    return affinity.translate(shape, x - shape.bounds[0], y - shape.bounds[1])


def worksheet(*pages, size=(420, 595), ending="", **options):
    """A page is a list of shapes, a line of words, or a picture that fills it."""
    canvas = Canvas(file := io.BytesIO(), size, invariant=True, **options)
    for page in pages:
        if isinstance(page, str):
            canvas.drawString(60, size[1] - 80, page)
        elif isinstance(page, list):
            canvas.drawString(40, size[1] - 30, "Make these shapes")
            for shape in page:
                path = canvas.beginPath()
                for ring in shapely.get_rings(shapely.get_parts(shape)):
                    first, *rest = ((x, size[1] - y) for x, y in ring.coords)
                    path.moveTo(*first)
                    for corner in rest:
                        path.lineTo(*corner)
                canvas.drawPath(path, stroke=0, fill=1)
        else:
            page.save(jpeg := io.BytesIO(), "JPEG")
            canvas.drawImage(ImageReader(jpeg), 0, 0, *size)
        canvas.addLiteral(ending)
        canvas.showPage()
    canvas.save()
    return file.getvalue()


def pictures_of(pdf, scale=1):
    return [page.render(scale).to_pil() for page in pypdfium2.PdfDocument(pdf)]


def covers(line, truth):
    """How well the first answer in a line of JSON covers a shape."""
    return overlap(silhouette([shapely.Polygon(piece["corners"]) for piece in line["answers"][0]]), truth)
