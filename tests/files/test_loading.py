import gzip
import io

import pytest
from shapes import rectangle

import tansmith
from tansmith.files.json.pack import encode_pack
from tansmith.reading import read_bytes

UNICODE = ["utf-8", "utf-8-sig", "utf-16", "utf-16-le", "utf-16-be", "utf-32", "utf-32-le", "utf-32-be"]
WESTERN = ["cat", "É", "Größe", "45°", "½ × ¼", "€5", "cœur – “x”"]
SAVED = [
    *((name, encoding) for name in [*WESTERN, "√2", "кот", "猫", "قطة", "🐈"] for encoding in UNICODE),
    *((name, "cp1252") for name in WESTERN),
    ("Tür", "cp850"),
]


@pytest.mark.parametrize(
    "text", ["name,x,y\n@,0,0\n@,4,0\n@,4,4", '{"name":"@","corners":[[0,0],[4,0],[4,4]]}']
)
def test_a_name_survives_every_encoding(text):
    for name, encoding in SAVED:
        for end in ("", "\n"):  # an even number of bytes can pass for UTF-16
            (figure,) = read_bytes((text.replace("@", name) + end).encode(encoding), "kite")
            assert (figure.name, figure.area) == (name, 8), encoding


@pytest.mark.parametrize("encoding", UNICODE)
def test_a_short_file_of_roots_is_not_taken_for_another_encoding(encoding):
    (figure,) = read_bytes("0,0 √2,0 √2,√2".encode(encoding), "kite")
    assert figure.area == pytest.approx(1)


@pytest.mark.parametrize("saved", [bytes, gzip.compress, lambda data: data.decode().encode("utf-16")])
def test_a_pack_gives_its_set_however_it_comes(run, tmp_path, monkeypatch, saved):
    dominoes = tansmith.PieceSet.from_polygons([("domino", rectangle(2, 1).rings[0])] * 3, name="dominoes")
    data = saved(encode_pack(tansmith.make_pack([rectangle(6, 1)], pieces=dominoes)))
    (tmp_path / "pack").write_bytes(data)
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(data)))
    for given in (tmp_path / "pack", "-"):
        assert [line["count"] for line in run("solve", given, "--all", "--json").lines] == [1]
    assert tansmith.read_pack(tmp_path / "pack").pieces.name == "dominoes"


def test_a_pack_opens_though_a_name_was_cut_inside_a_character(tmp_path):
    data = encode_pack(tansmith.make_pack([rectangle(4, 4)], name="@"))
    (tmp_path / "pack").write_bytes(data.replace(b"@", rb"\ud83d\udc08 \\ud83d \ud83d"))
    assert tansmith.read_pack(tmp_path / "pack").name == "🐈 \\ud83d ?"
