"""The researcher's folder, read back with Pillow, shapely and Hugging Face's loader."""

import csv
import hashlib
import io
import json
import zipfile
from pathlib import Path

import numpy as np
import pytest
import shapely
from PIL import Image

import tansmith
from tansmith.files.json.pack import encode_pack
from tansmith.printing.study import files
from tansmith.server import tasks


@pytest.fixture
def made(run, tmp_path):
    def made(name, *words):
        done = run("generate", "--size", 128, "-j", 1, "--folder", tmp_path / name, *words)
        assert (done.status, done.err) == (0, "")
        return tmp_path / name

    return made


def rows_in(folder):
    return [json.loads(line) for line in (folder / "metadata.jsonl").read_text("utf-8").splitlines()]


def pixels_in(path):
    with Image.open(path) as image:
        return np.asarray(image)


def check_masks(folder):
    record = json.loads((folder / "study.json").read_text())
    y, x = np.mgrid[: record["size"], : record["size"]] + 0.5
    for row in rows_in(folder):
        expected, area = np.zeros(x.shape, np.uint8), 0
        for value, piece in enumerate(row["pieces"], 1):
            assert record["labels"][value].startswith(piece["piece"])
            shape = shapely.Polygon([np.dot(row["transform"], [*corner, 1]) for corner in piece["corners"]])
            assert shapely.box(0, 0, *x.shape).contains(shape)
            expected[shapely.contains_xy(shape, x, y)] = value
            area += shape.area
        assert area == pytest.approx(8 * record["scale"] ** 2, rel=1e-4)
        assert np.array_equal(pixels_in(folder / row["mask_file_name"]), expected)
        shade = 255.0 - pixels_in(folder / row["file_name"])[..., 0]
        assert shade.sum() / shade.max() == pytest.approx(area, rel=0.02)
        assert expected[shade == shade.max()].all()
        assert not expected[shade == 0].any()


@pytest.mark.parametrize(
    "words", [["-n", 12], ["-n", 4, "--grid"], ["-n", 2, "--set", "pentominoes"], ["-n", 2, "--points"]]
)
def test_a_mask_holds_the_piece_under_each_pixels_centre(made, words):
    check_masks(made("data", *words))


def test_what_the_first_release_wrote_is_still_there(made):
    folder = made("data", "-n", 3)
    rows = list(csv.DictReader((folder / "measures.csv").read_text().splitlines()))
    assert list(rows[0])[:5] + list(rows[0])[-1:] == [
        "number",
        "id",
        "silhouette",
        "answer",
        "corners",
        "format",
    ]
    for row, figure in zip(rows, tansmith.read(folder / "figures.json"), strict=True):
        graded = tansmith.grade(figure).to_json()
        for name in "answers", "distinct", "spots", "tempting", "difficulty":
            assert row[name] == str(graded[name])
        for kind in "silhouette", "answer":
            assert row[kind] == f"{kind}s/{row['number']}-{figure.id}.png"
            (again,) = tansmith.read(folder / row[kind])
            assert (again.id, again.traced) == (figure.id, False)


def test_a_picture_does_not_depend_on_the_other_figures(made):
    few, many = made("few", "-n", 1), made("many", "-n", 9)
    (row,) = rows_in(few)
    assert row == rows_in(many)[0]
    assert (few / row["file_name"]).read_bytes() == (many / row["file_name"]).read_bytes()


def test_a_failure_leaves_nothing(run, tmp_path, monkeypatch):
    def full(*_):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(files, "record_text", full)
    done = run("generate", "-n", 2, "--size", 32, "-j", 1, "--folder", tmp_path / "data")
    assert (done.status, done.err.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])


def test_a_pack_comes_as_the_same_folder(tmp_path):
    cat = tansmith.read("cat")[0]
    figures = [tansmith.Figure(cat.parts, name="小猫"), *tansmith.read("swan")[:1]]
    download = tasks.folder((encode_pack(tansmith.make_pack(figures)), "pack.json"), size=200)
    zipfile.ZipFile(io.BytesIO(download.content)).extractall(tmp_path)
    check_masks(tmp_path)
    table = list(csv.DictReader((tmp_path / "measures.csv").read_text("utf-8-sig").splitlines()))
    assert [(row["id"], row["name"]) for row in table] == [(f"id-{f.id}", f.name) for f in figures]
    assert all(row["answers"] for row in table)


def test_the_first_format_is_marked(run):
    folder = Path(__file__).with_name("study-version-1")
    done = run("score", folder, folder / "metadata.jsonl", "--json")
    assert (done.status, done.lines[-1]["summary"]["solved"]) == (0, 1)


def test_the_scale_is_as_asked_and_never_cuts_a_figure_off(made, run, tmp_path):
    done = run("generate", "-n", 20, "--size", 128, "--scale", 30, "--folder", tmp_path / "data")
    assert (done.status, done.err.count("\n"), list(tmp_path.iterdir())) == (2, 1, [])
    scale = float(done.err.split("a scale of ")[1].split()[0])
    folder = made("data", "-n", 20, "--scale", scale)
    assert json.loads((folder / "study.json").read_text())["scale"] == scale
    check_masks(folder)
    masks = [pixels_in(path) for path in folder.glob("masks/*")]
    assert max(mask.any(axis).sum() for mask in masks for axis in (0, 1)) > 120


@pytest.mark.parametrize(
    "words",
    [
        ["--scale", "nan"],
        ["--scale", "0"],
        *(["--splits", s] for s in ("80,20", "0,0,0", "a,b,c", "9,-1,2", "")),
    ],
)
def test_a_bad_option_is_one_line(run, tmp_path, words):
    for done in run("generate", "--folder", tmp_path / "data", *words), run("generate", *words):
        assert (done.status, done.out, done.err.count("\n"), list(tmp_path.iterdir())) == (2, "", 1, [])


def test_the_image_folder_loader_opens_it_as_it_is(made, run, tmp_path, monkeypatch):
    monkeypatch.setenv("HF_HOME", str(tmp_path / "cache"))
    monkeypatch.setenv("HF_HUB_OFFLINE", "1")
    from datasets import load_dataset

    together, apart = made("together", "-n", 4), made("apart", "-n", 12, "--splits", "2,1,1")
    (loaded,) = load_dataset("imagefolder", data_dir=str(together)).values()
    for row, own in zip(loaded, rows_in(together), strict=True):
        assert (row["id"], row["transform"], row["pieces"]) == (own["id"], own["transform"], own["pieces"])
        for column, key in ("image", "file_name"), ("answer", "answer_file_name"), ("mask", "mask_file_name"):
            assert np.array_equal(row[column], pixels_in(together / own[key]))

    loaded = load_dataset("imagefolder", data_dir=str(apart))
    table = list(csv.DictReader((apart / "measures.csv").read_text().splitlines()))
    assert all((apart / row[kind]).exists() for row in table for kind in ("silhouette", "answer", "mask"))
    expected = {"train": [], "validation": [], "test": []}
    for figure_id in (row["id"].removeprefix("id-") for row in table):
        quarter = hashlib.sha256(figure_id.encode()).digest()[0] // 64
        expected[("train", "train", "validation", "test")[quarter]].append(figure_id)
    assert {split: [row["id"] for row in rows] for split, rows in loaded.items()} == expected
    done = run("score", apart, apart / "test" / "metadata.jsonl", "--split", "test", "--json")
    assert (done.status, done.lines[-1]["summary"]["solved"]) == (0, 1)
