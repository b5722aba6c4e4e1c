"""PDFs and TIFFs: every page is read, in its own coordinates, and accounted for."""

import gzip
import io
import pickle
import random

import cv2
import numpy as np
import pypdfium2
import pytest
import shapely
from pictures.canvas import Canvas, overlap
from pictures.worksheets import covers, laid, pictures_of, worksheet
from PIL import Image
from shapely import affinity

import tansmith
from tansmith.files.page_ranges import page_ranges, page_words
from tansmith.reading import load, read_bytes

CAT, SWAN = laid("cat", 50, 90), laid("swan", 200, 330)
ROUND = shapely.Point(120, 420).buffer(50) - shapely.box(120, 420, 200, 500)
SMALL = (240, 300)


@pytest.fixture
def save(tmp_path):
    def save(data, name="sheet.pdf"):
        (tmp_path / name).write_bytes(data)
        return tmp_path / name

    return save


@pytest.fixture(autouse=True)
def small_pages(monkeypatch):
    """These tests are of pages, and not of fine detail."""
    monkeypatch.setattr("tansmith.pictures.documents.WORKING_PIXELS", 400_000)


def changed(pdf, turn=0, crop=None):
    document = pypdfium2.PdfDocument(pdf)
    document[0].set_rotation(turn)
    if crop:
        document[0].set_cropbox(*crop)
    document.save(file := io.BytesIO())
    return file.getvalue()


def drawn(shape, size=SMALL):
    canvas = Canvas(*size)
    canvas.paint([shape])
    return canvas.picture("L")


def tiff(*images, **options):
    images[0].save(file := io.BytesIO(), "TIFF", save_all=True, append_images=images[1:], **options)
    return file.getvalue()


def coloured(image):
    """The box round all that is not grey."""
    return Image.fromarray(np.ptp(np.asarray(image.convert("RGB")), axis=2) > 25).getbbox()


def test_each_figure_has_its_page_and_its_corners_in_points(run, save):
    sheet = save(worksheet("Tangrams for year 4", [CAT, SWAN], "", [SWAN], ""))
    done = run("solve", "--json", "-j1", sheet)
    assert [(line["name"], line["page"]) for line in done.lines] == [
        ("sheet-p2-1", 2),
        ("sheet-p2-2", 2),
        ("sheet-p4", 4),
    ]
    assert min(map(covers, done.lines, [CAT, SWAN, SWAN])) > 0.97
    assert (done.status, done.err) == (0, f"tansmith: {sheet}: no figure was found on pages 1, 3, 5\n")


@pytest.mark.parametrize("turn", [0, 90, 180, 270])
def test_a_turned_and_cropped_page_is_read_and_marked_as_it_is_shown(turn, run, save, tmp_path):
    # The crop leaves 300 by 400 points, from 20 across and 45 down.
    sheet = save(changed(worksheet([CAT]), turn, (20, 150, 320, 550)))
    shown = affinity.rotate(affinity.translate(CAT, -20, -45), turn, (0, 0))
    shown = affinity.translate(shown, *{0: (0, 0), 90: (400, 0), 180: (300, 400), 270: (0, 300)}[turn])
    (line,) = run("solve", "--json", sheet, "-o", tmp_path / "key.pdf").lines
    assert (line["name"], line["page"]) == ("sheet", 1)
    assert covers(line, shown) > 0.97
    assert coloured(*pictures_of(tmp_path / "key.pdf")) == pytest.approx(shown.bounds, abs=3)


def test_a_scan_is_read_in_points():
    scan = drawn(affinity.scale(CAT, 1.5, 1.5, origin=(0, 0)), (360, 450))
    (figure,) = read_bytes(worksheet(scan, size=SMALL), "scan.pdf")
    assert overlap(figure.shape, CAT) > 0.98


@pytest.mark.parametrize("wrap", [gzip.compress, lambda pdf: b"Content-Type: application/pdf\r\n\r\n" + pdf])
def test_a_pdf_is_known_however_it_was_handed_on(wrap, save):
    (figure,) = tansmith.read(save(wrap(worksheet([CAT])), "download"))
    assert overlap(figure.shape, CAT) > 0.98


@pytest.mark.parametrize(
    ("text", "pages"),
    [("2", [2]), ("1-3,5", [1, 2, 3, 5]), (" 5 , 2 – 3,", [2, 3, 5]), ("5-", [5, 6]), ("-2 2", [1, 2])],
)
def test_pages_are_named_as_in_a_print_dialog(text, pages):
    assert [n for n in range(1, 7) if any(n in some for some in page_ranges(text))] == pages


def test_pages_are_told_in_runs():
    assert (page_words([4]), page_words([5, 1, 2, 3])) == ("page 4", "pages 1-3, 5")


@pytest.mark.parametrize("text", ["", "0", "3-1", "-", "two", "1-2-3", "1.5"])
def test_what_names_no_pages_is_refused(text, run):
    done = run("solve", "cat", "--pages", text)
    assert (done.status, done.out) == (2, "")
    assert "names no pages" in done.err


@pytest.mark.parametrize("command", ["solve", "grade", "explain", "measure"])
def test_only_the_chosen_pages_are_read(command, run, save):
    sheet = save(worksheet([CAT], [SWAN], [CAT]))
    done = run(command, "--json", "-j1", "cat", sheet, "--pages", "2,7")
    assert [line["name"] for line in done.lines] == ["cat", "sheet-p2", "sheet"]
    assert done.lines[-1]["reason"] == f"{sheet}: there is no page 7: the last is page 3"
    assert done.status == 2


def test_the_library_reads_chosen_pages_and_logs_the_empty_ones(save, caplog):
    (figure,) = tansmith.read(sheet := save(worksheet([CAT], "", [SWAN])), pages="2-")
    assert (figure.page, tansmith.solve(figure).page) == (3, 3)
    assert caplog.messages == [f"{sheet}: no figure was found on page 2"]


def with_vast_picture(*others):
    pdf = worksheet(Image.new("L", (1111, 111)), *others)
    return pdf.replace(b"/Width 1111", b"/Width 99999").replace(b"/Height 111", b"/Height 9999")


BAD = {
    "the picture is blank": lambda: worksheet(Image.new("L", (99, 99), "white")),
    "no figure was found on pages 1-2": lambda: worksheet("", "Only words"),
    "the PDF is damaged or cut short": lambda: worksheet([CAT])[:400],
    "locked with a password": lambda: worksheet([CAT], encrypt="secret"),
    "1,001 pages, past the limit of 1,000": lambda: worksheet(*[""] * 1001),
    "past the limit of 100 megapixels": with_vast_picture,
    "too small or narrow": lambda: worksheet("", size=(14000, 0.1)),
    "more pages than the limit of 1,000": lambda: tiff(*[Image.new("1", (1, 1))] * 1001),
}


@pytest.mark.parametrize("cause", BAD)
def test_a_bad_file_gets_one_line_and_the_rest_run(cause, run, save):
    done = run("solve", "-j1", "--no-show", save(BAD[cause]()), "cat")
    assert cause in done.err
    assert (done.status, done.err.count("\n"), done.out) == (2, 1, "cat: exact\n")


def test_a_bad_page_spoils_no_other(run, save):
    done = run("solve", "--json", "-j1", sheet := save(with_vast_picture([CAT])))
    assert [(line["page"], line["status"]) for line in done.lines] == [(1, "error"), (2, "fitted")]
    assert done.lines[0]["reason"].startswith(f"{sheet}, page 1: ")


def test_a_worker_is_sent_its_own_page_and_needs_no_file(save):
    noise = Image.frombytes("L", (2500, 2500), random.Random(1).randbytes(2500**2))
    sheet = save(with_vast_picture([CAT], noise))
    bad, good = map(pickle.dumps, load(sheet).entries[:2])
    assert len(good) < sheet.stat().st_size / 2
    sheet.unlink()
    assert overlap(pickle.loads(good).contents()[0].figure().shape, CAT) > 0.98
    with pytest.raises(tansmith.InputError, match="megapixels"):
        pickle.loads(bad).contents()


def test_every_page_of_a_tiff_is_read_but_not_its_thumbnail(run, save):
    swan, thumbnail = laid("swan", 30, 30), drawn(CAT).reduce(2)
    thumbnail.encoderinfo = {"tiffinfo": {254: 1}}
    pages = tiff(drawn(CAT), thumbnail, Image.new("1", SMALL, 1), drawn(swan, (200, 200)).convert("RGB"))
    done = run("solve", "--json", "-j1", save(pages, "scan.tif"))
    assert [(line["name"], line["page"]) for line in done.lines] == [("scan-p1", 1), ("scan-p3", 3)]
    assert min(map(covers, done.lines, [CAT, swan])) > 0.97
    assert "no figure was found on page 2" in done.err


def test_a_tiff_that_is_cut_short_gives_the_pages_that_are_left(run, save):
    pages = tiff(*[drawn(CAT)] * 3)
    done = run("solve", "--json", "-j1", save(pages[: len(pages) // 2], "scan.tif"))
    assert [line["status"] for line in done.lines] == ["fitted", "error", "error"]


@pytest.mark.parametrize(
    ("kind", "turned"), [("TIFF", False), ("TIFF", True), ("PNG", False), ("JPEG", True), ("BMP", False)]
)
def test_pixels_that_are_not_square_give_true_pieces_and_a_way_back(kind, turned, run, save, tmp_path):
    squashed = affinity.scale(CAT, 2, 1, origin=(0, 0))
    image, dpi, exif = drawn(squashed, (480, 300)), (200, 100), Image.Exif()
    if turned:
        image, dpi, exif[274] = image.transpose(Image.Transpose.ROTATE_90), dpi[::-1], 6
    image.save(file := io.BytesIO(), kind, dpi=dpi, exif=exif)
    (line,) = run("solve", "--json", save(file.getvalue(), "fax"), "-o", tmp_path / "key.png").lines
    pieces = [shapely.Polygon(piece["corners"]) for piece in line["answers"][0]]
    middle = shapely.MultiPolygon(pieces).envelope.centroid
    assert middle.distance(squashed.envelope.centroid) < 2
    assert sum(piece.area for piece in pieces) == pytest.approx(squashed.area, rel=0.03)
    for piece in line["answers"][0]:
        seen = np.array([(*corner, 1) for corner in piece["corners"]]) @ np.transpose(line["perspective"])
        piece["corners"] = seen[:, :2] / seen[:, 2:]
    assert covers(line, squashed) > 0.97
    upright = affinity.scale(CAT, 2, 2, origin=(0, 0))
    assert coloured(Image.open(tmp_path / "key.png")) == pytest.approx(upright.bounds, abs=7)


def test_the_key_keeps_each_page_and_marks_what_has_no_answer(run, save, tmp_path):
    sheet, key = save(worksheet("Year 4", [CAT], [ROUND], [SWAN])), tmp_path / "key.pdf"
    done = run("solve", "-j1", sheet, "--pages", "1-3", "-o", key)
    assert done.status == 1
    assert done.out.endswith(f"Saved {key}; a ? marks 1 figure with no answer\n")
    words = [page.get_textpage().get_text_range().split() for page in pypdfium2.PdfDocument(key)]
    assert words == [["Year", "4"], ["Make", "these", "shapes"], ["Make", "these", "shapes"]]
    assert not any(
        list(p.get_objects([pypdfium2.raw.FPDF_PAGEOBJ_IMAGE])) for p in pypdfium2.PdfDocument(key)
    )
    for before, after, shape in zip(pictures_of(sheet), pictures_of(key), [None, CAT, ROUND], strict=False):
        differs = Image.fromarray((np.asarray(before) != np.asarray(after)).any(axis=2)).getbbox()
        assert differs == (shape and pytest.approx(shape.bounds, abs=3))
    # In the middle of the red disc, a white hook stands over a white dot.
    pixels = np.asarray(pictures_of(key, 6)[2].convert("RGB"))
    count, _, boxes, _ = cv2.connectedComponentsWithStats(np.uint8(np.ptp(pixels, axis=2) > 100))
    left, top, width, height, _ = max(boxes[1:count], key=lambda box: box[4])
    middle = pixels[top + height // 8 : top + height * 7 // 8, left + width // 4 : left + width * 3 // 4]
    _, hook, dot = cv2.connectedComponentsWithStats(np.uint8(middle.min(axis=2) > 200))[2]
    assert hook[1] + hook[3] < dot[1]
    assert hook[4] > 3 * dot[4]


def test_the_key_shows_over_a_page_that_leaves_its_drawing_state_in_force(run, save, tmp_path):
    careless = worksheet([CAT], ending=".3 0 0 .3 0 0 cm 0 0 5 5 re W n q 2 0 0 2 0 0 cm")
    assert run("solve", save(careless), "-o", tmp_path / "key.pdf").status == 0
    assert coloured(*pictures_of(tmp_path / "key.pdf")) == pytest.approx(CAT.bounds, abs=3)


def test_the_key_to_a_picture_is_that_picture_and_holds_its_answer(run, tmp_path):
    drawn(CAT).save(tmp_path / "cat.jpg")
    assert run("solve", tmp_path / "cat.jpg", "-o", tmp_path / "key.png").status == 0
    key = Image.open(tmp_path / "key.png")
    assert (key.size, coloured(key)) == (SMALL, pytest.approx(CAT.bounds, abs=3))
    assert run("check", tmp_path / "cat.jpg", tmp_path / "key.png").status == 0


def test_pictures_and_pdfs_make_one_key_and_other_files_none(run, save, tmp_path):
    drawn(CAT).save(tmp_path / "cat.png")
    sheet, key = save(worksheet([SWAN])), tmp_path / "key.pdf"
    done = run("solve", "-j1", tmp_path / "cat.png", tmp_path / "lost.png", sheet, "-o", key)
    assert done.status == 2
    first, second = pictures_of(key)
    assert coloured(first) == pytest.approx(np.array(CAT.bounds) * first.height / SMALL[1], abs=8)
    assert coloured(second) == pytest.approx(SWAN.bounds, abs=3)
    done = run("solve", sheet, "cat", "-o", key)
    assert (done.status, done.out) == (2, "")
    assert "cat is no PDF or picture" in done.err


def test_a_worksheet_becomes_a_pack(run, save, tmp_path):
    done = run("pack", "-j1", save(worksheet("Year 4", [CAT, SWAN])), "-o", tmp_path / "pack.json")
    assert done.status == 0
    ids = [entry.figure.id for entry in tansmith.read_pack(tmp_path / "pack.json")]
    assert ids == [tansmith.read(name)[0].id for name in ("cat", "swan")]
