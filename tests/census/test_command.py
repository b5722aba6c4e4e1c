import pytest

import tansmith

THREE = ["--pieces", "large, square,small"]


def test_json_is_one_object_with_the_counts(run):
    (line,) = run("census", "snug", *THREE, "--json").lines
    assert line["count"] == sum(line["by_sides"].values()) == sum(line["by_answers"].values()) > 0
    assert line["most_answers"]["distinct"] == max(map(int, line["by_answers"]))
    assert (
        f"{line['count']} snug figures of tangram (large, small, square)" in run("census", "snug", *THREE).out
    )


def test_the_solver_reads_what_is_listed(run, tmp_path):
    path = tmp_path / "convex.jsonl"
    path.write_text(run("census", "convex", "--list").out)
    solved = run("solve", path, "--json", "--jobs", 1).lines
    assert [line["status"] for line in solved] == ["exact"] * 13


def test_a_seed_decides_the_sample(run):
    first, again, other = (
        run("census", "connected", *THREE, "--sample", 5, "--seed", seed, "--json").lines
        for seed in (1, 1, -2)
    )
    assert first == again != other
    listed = run("census", "connected", *THREE, "--list").lines
    assert len(first) == 5
    assert all(line in listed and set(line) == {"id", "pieces"} for line in first)


@pytest.mark.parametrize("suffix", [".svg", ".json"])
def test_drawn_members_can_be_read_back(run, tmp_path, suffix):
    path = tmp_path / f"convex{suffix}"
    assert run("census", "convex", "-o", path).status == 0
    listed = run("census", "convex", "--list").lines
    assert [figure.id for figure in tansmith.read(path)] == [line["id"] for line in listed]


def test_an_empty_family_is_counted_and_not_drawn(run, tmp_path):
    result = run("census", "convex", "--pieces", "large,square", "--json", "-o", tmp_path / "none.svg")
    assert (result.status, result.lines[0]["count"]) == (0, 0)
    assert "empty" in result.err
    assert not (tmp_path / "none.svg").exists()


@pytest.mark.parametrize(
    "words", [["-o", "sheet.doc"], ["--list", "--solve"], ["--sample", 0], ["--jobs", 0]]
)
def test_bad_options_are_refused_before_the_work(run, words):
    result = run("census", "grid", *words)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
