"""Every kind of picture file gives the same figure, and a bad one gives one line."""

import io
import struct
import zlib
from pathlib import Path

import numpy as np
import pytest
from pictures.canvas import Canvas, overlap, pieces_of, silhouette
from pictures.scenes import WORDS
from PIL import ExifTags, Image, ImageOps
from shapely import affinity
from shapes import BOXED

import tansmith
from tansmith import InputError
from tansmith.pictures.figures import figures_in, read_picture


@pytest.fixture(scope="module")
def canvas():
    """A figure with no symmetry, off the middle of a picture that is not square."""
    pieces = pieces_of(BOXED)
    pieces[0] = affinity.translate(pieces[0], 1, 4)
    canvas = Canvas(301, 403)
    canvas.paint(canvas.place(pieces, (20, 30, 240, 340)), ["#223"])
    return canvas


def saved(image, kind, **options):
    file = io.BytesIO()
    image.save(file, kind, **options)
    return file.getvalue()


def deep(image, white, dtype):
    return Image.fromarray((np.asarray(image.convert("L")) * (white / 255)).astype(dtype))


def cut_out(image, mode):
    shape = Image.new(mode, image.size, "white")
    shape.putalpha(ImageOps.invert(image.convert("L")))
    return shape


def keyed(image):
    """A palette whose two entries are both black, one of them transparent."""
    indexed = image.convert("L").point(lambda level: level < 128)
    indexed.putpalette([0, 0, 0, 0, 0, 0])
    return indexed


FILES = {
    **{
        kind: lambda i, kind=kind: saved(i, kind)
        for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF", "AVIF")
    },
    "grey PNG": lambda i: saved(i.convert("L"), "PNG"),
    "grey progressive JPEG": lambda i: saved(i.convert("L"), "JPEG", progressive=True),
    "palette PNG": lambda i: saved(i.quantize(8), "PNG"),
    "palette PNG with a transparent entry": lambda i: saved(keyed(i), "PNG", transparency=0),
    "GIF with a transparent entry": lambda i: saved(keyed(i), "GIF", transparency=0, optimize=False),
    "animated GIF": lambda i: saved(i, "GIF", save_all=True, append_images=[ImageOps.flip(i)]),
    "grey PNG with alpha": lambda i: saved(cut_out(i, "LA"), "PNG"),
    "WebP with alpha": lambda i: saved(cut_out(i, "RGBA"), "WEBP"),
    "PNG with an empty alpha channel": lambda i: saved(
        Image.merge("RGBA", (*i.split(), Image.new("L", i.size))), "PNG"
    ),
    "16-bit PNG": lambda i: saved(deep(i, 65535, np.uint16), "PNG"),
    "12 bits in a big-endian TIFF": lambda i: saved(deep(i, 4095, ">u2"), "TIFF"),
    "floating-point TIFF": lambda i: saved(deep(i, 1, np.float32), "TIFF"),
    "fax TIFF": lambda i: saved(i.convert("1", dither=Image.Dither.NONE), "TIFF", compression="group4"),
    "CMYK JPEG": lambda i: saved(i.convert("CMYK"), "JPEG"),
    "CMYK TIFF": lambda i: saved(i.convert("CMYK"), "TIFF", compression="tiff_lzw"),
    "JPEG with broken EXIF": lambda i: saved(i, "JPEG", exif=b"Exif\0\0II*\0\xff\xff\xff\x7fjunk"),
}


@pytest.mark.parametrize("kind", FILES)
def test_every_kind_of_file_is_solved(kind, canvas):
    (figure,) = read_picture(FILES[kind](canvas.picture()), "cat")
    assert figure.name == "cat"
    assert overlap(figure.shape, canvas.truths[0]) > 0.99
    assert overlap(silhouette(pieces_of(tansmith.solve(figure).answers[0])), canvas.truths[0]) > 0.98


@pytest.mark.parametrize("kind", ["JPEG", "TIFF", "WEBP", "PNG"])
@pytest.mark.parametrize("orientation", range(2, 9))
def test_corners_are_in_the_upright_picture(kind, orientation, canvas):
    # Each orientation undoes itself, but for the two quarter turns, which undo each other.
    stored = canvas.picture()
    stored.getexif()[ExifTags.Base.Orientation] = {6: 8, 8: 6}.get(orientation, orientation)
    stored = ImageOps.exif_transpose(stored)
    exif = Image.Exif()
    exif[ExifTags.Base.Orientation] = orientation
    (figure,) = read_picture(saved(stored, kind, exif=exif), "cat")
    assert overlap(figure.shape, canvas.truths[0]) > 0.99


def test_a_heic_photo_is_read_upright(canvas):
    """As a phone held upright saves it: on its side, in tiles, with a thumbnail, and turned by two tags."""
    (figure,) = tansmith.read(Path(__file__).parent / "samples" / "upright.heic")
    assert overlap(figure.shape, canvas.truths[0]) > 0.99


@pytest.mark.parametrize("kind", ["JPEG", "BMP"])
def test_a_large_picture_is_traced_small_and_reported_in_its_own_pixels(kind, canvas):
    large = canvas.picture("L").resize((301 * 7, 403 * 7), Image.Resampling.BILINEAR)
    (figure,) = read_picture(saved(large, kind), "cat")
    assert overlap(figure.shape, affinity.scale(canvas.truths[0], 7, 7, origin=(0, 0))) > 0.995


@pytest.mark.parametrize(("mode", "times"), [("RGB", 1), ("L", 7)])
def test_a_decoded_image_is_reported_in_its_own_pixels(mode, times, canvas):
    image = canvas.picture(mode).resize((301 * times, 403 * times), Image.Resampling.BILINEAR)
    (figure,) = figures_in(image, "cat")
    assert overlap(figure.shape, affinity.scale(canvas.truths[0], times, times, origin=(0, 0))) > 0.99


def noise(*shape, spread=80):
    levels = np.random.default_rng(0).normal(128, spread, shape)
    return Image.fromarray(levels.clip(0, 255).astype(np.uint8))


def claiming(width, height):
    data = saved(Image.new("1", (20, 20)), "PNG")
    header = b"IHDR" + struct.pack(">II", width, height) + data[24:29]
    return data[:12] + header + struct.pack(">I", zlib.crc32(header)) + data[33:]


def prose():
    canvas = Canvas(600, 400)
    for y in range(40, 380, 24):
        canvas.write(WORDS, 300, y, 14)
    return canvas.scene().data


BAD = {
    "white": (lambda i: saved(Image.new("RGB", (400, 400), "white"), "PNG"), "blank"),
    "black": (lambda i: saved(Image.new("RGB", (400, 400)), "JPEG"), "blank"),
    "transparent": (lambda i: saved(Image.new("RGBA", (400, 400)), "PNG"), "blank"),
    "gradient": (lambda i: saved(Image.linear_gradient("L"), "PNG"), "blank"),
    "grey noise": (lambda i: saved(noise(400, 400), "PNG"), "noise"),
    "colour noise": (lambda i: saved(noise(400, 400, 3), "JPEG"), "noise"),
    "faint noise": (lambda i: saved(noise(400, 400, spread=8), "PNG"), "noise"),
    "snow": (lambda i: saved(noise(400, 400).point(lambda level: 255 * (level > 128)), "GIF"), "noise"),
    "prose": (lambda i: prose(), "no filled shape or closed outline"),
    "tiny": (lambda i: saved(i.resize((8, 8)), "PNG"), "8 × 8 pixels, too small"),
    "oversized": (lambda i: claiming(12_000, 9_000), "limit of 100 megapixels"),
    "vast": (lambda i: claiming(60_000, 60_000), "limit of 100 megapixels"),
    "HEIC": (lambda i: b"\0\0\0\x18ftypheic\0\0\0\0mif1heic", "damaged or cut short"),
    **{
        f"half a {kind}": (lambda i, kind=kind: (data := saved(i, kind))[: len(data) // 2], "cut short")
        for kind in ("PNG", "JPEG", "WEBP", "GIF", "BMP", "TIFF")
    },
}


@pytest.mark.parametrize("fault", BAD)
def test_a_bad_picture_is_refused_with_its_cause(fault, canvas):
    make, cause = BAD[fault]
    with pytest.raises(InputError, match=cause):
        read_picture(make(canvas.picture()), "cat")


def test_a_bad_picture_does_not_stop_the_batch(run, canvas, tmp_path):
    (tmp_path / "blank.png").write_bytes(BAD["white"][0](None))
    (tmp_path / "cat.png").write_bytes(canvas.scene().data)
    done = run("solve", "--json", tmp_path / "blank.png", tmp_path / "cat.png")
    assert [(line["name"], bool(line["answers"])) for line in done.lines] == [("blank", False), ("cat", True)]
    assert "blank" in done.lines[0]["reason"]
    assert done.status == 2
