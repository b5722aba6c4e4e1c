"""What surrounds a command: its streams, its signals, and the files that it may not write."""

import errno
import json
import os
import signal
import subprocess
import sys
from contextlib import redirect_stdout
from pathlib import Path

import pytest

from tansmith.cli import _streams
from tansmith.cli._app import COMMANDS, _expanded

SQUARE = "0,0 4,0 4,4 0,4"
ANSWER = str(Path(__file__).parents[1] / "checking" / "cat-answer.json")
WRITERS = {  # each ends with what it writes
    "book": [SQUARE, "-o", "out.pdf"],
    "worksheet": [SQUARE, "-o", "out.pdf"],
    "census": ["convex", "--pieces", "small,small", "-o", "out.svg"],
    "check": ["cat", "cat", "-o", "out.svg"],
    "cut": ["-o", "out.svg"],
    "draw": [SQUARE, "-o", "out.svg"],
    "evolve": ["--fitness", "corners=1", "--generations", "1", "--population", "8", "-o", "out.svg"],
    "explain": [SQUARE, "-o", "out.svg"],
    "export": ["out"],
    "generate": ["-n", "2", "-o", "out.svg"],
    "imagine": ["heart", "-n", "1", "--no-model", "-o", "out.svg"],
    "library": ["cat", "-o", "out.svg"],
    "measure": [SQUARE, "-o", "out.csv"],
    "pack": [SQUARE, "-o", "out.json"],
    "paradox": [SQUARE, "-o", "out.svg"],
    "packs": ["1", "-o", "out.svg"],
    "prove": ["0,0 8,0 8,1 0,1", "-o", "out.json"],
    "score": ["cat", ANSWER, "-o", "out.csv"],
    "sets": ["tangram", "-o", "out.svg"],
    "solve": [SQUARE, "-o", "out.svg"],
    "spell": ["A", "-o", "out.svg"],
}
PRINTERS = {"grade": [SQUARE], "play": ["--no-browser", "--port", "0"]}
WRITING = [[name, *words] for name, words in WRITERS.items()] + [["generate", "-n", "1", "--folder", "out"]]
every_writer = pytest.mark.parametrize("words", WRITING, ids=lambda words: words[0])

pytestmark = pytest.mark.skipif(sys.platform != "linux", reason="it needs /dev/full, links and signals")


@pytest.fixture(autouse=True)
def _in_a_folder(tmp_path, tmp_path_factory, monkeypatch):
    monkeypatch.chdir(tmp_path)
    monkeypatch.setenv("XDG_CACHE_HOME", str(tmp_path_factory.mktemp("cache")))


def unread_pipe():
    reader, writer = os.pipe()
    os.close(reader)
    return os.fdopen(writer, "w")


def python(*words, redirection=""):
    command = ["sh", "-c", f'exec "$@" {redirection}', "sh", sys.executable, *words]
    done = subprocess.run(command, capture_output=True, text=True)
    return done.returncode, done.stdout, done.stderr


def test_every_command_is_tried():
    assert sorted(WRITERS | PRINTERS) == sorted(COMMANDS)


@every_writer
def test_the_file_is_written_though_nobody_reads_the_output(run, words):
    with unread_pipe() as pipe, redirect_stdout(pipe):
        done = run(*words, "--json")
    assert (done.status, "tansmith:" in done.err, Path(words[-1]).exists()) == (0, False, True)


@pytest.mark.parametrize(
    "words", [["--help"], ["--version"], ["sets"], ["draw", SQUARE], *([n, *w] for n, w in PRINTERS.items())]
)
def test_a_full_disk_is_one_line(run, words):
    with Path("/dev/full").open("w") as full, redirect_stdout(full):
        done = run(*words)
    assert (done.status, done.err) == (
        2,
        "tansmith: cannot write to standard output: no space left on device\n",
    )


def test_a_full_output_loses_no_file(run):
    with Path("/dev/full").open("w") as full, redirect_stdout(full):
        assert run("solve", SQUARE, "-o", "out.json").status == 2
    assert json.loads(Path("out.json").read_text())["figures"][0]["status"] == "exact"


def test_a_command_that_only_prints_stops_with_its_reader(run):
    with unread_pipe() as pipe, redirect_stdout(pipe):
        done = run("census", "grid", "--list")
    assert (done.status, done.err) == (141, "")


@pytest.mark.parametrize(("windows", "status"), [(True, 141), (False, 2)])
def test_windows_calls_a_closed_pipe_an_invalid_argument(run, monkeypatch, windows, status):
    def refuse(_text):
        raise OSError(errno.EINVAL, "Invalid argument")

    monkeypatch.setattr(_streams, "WINDOWS", windows)
    with unread_pipe() as pipe, redirect_stdout(pipe):
        pipe.write = refuse
        assert run("solve", SQUARE).status == status


def test_windows_has_its_wildcards_expanded(monkeypatch):
    for name in ("b.svg", "a.svg", "[a].svg", "c.png"):
        Path(name).touch()
    words = ["?.svg", "[a].svg", "*.jpg", "[[0,0],[4,0],[4,4]]"]
    assert _expanded(words) == words
    monkeypatch.setattr(_streams, "WINDOWS", True)
    assert _expanded(words) == ["a.svg", "b.svg", *words[1:]]


@pytest.mark.parametrize(
    ("file", "redirection", "said"),
    [
        (SQUARE, ">&-", "tansmith: cannot write to standard output: bad file descriptor\n"),
        ("-", "<&-", "tansmith: standard input: the file is empty\n"),
        ("missing.svg", "2>&-", ""),
        ("missing.svg", "2>/dev/full", ""),
    ],
)
def test_a_closed_stream_is_one_line(file, redirection, said):
    assert python("-m", "tansmith", "solve", file, redirection=redirection) == (2, "", said)


@every_writer
def test_a_loop_of_links_is_one_line(run, words):
    Path(words[-1]).symlink_to(words[-1])
    done = run(*words)
    assert done.err == f"tansmith: cannot write {words[-1]}: too many levels of symbolic links\n"
    assert (done.status, Path(words[-1]).is_symlink()) == (2, True)


@pytest.mark.parametrize("words", [["solve"], ["book"], ["sets"], ["solve", SQUARE, "--placed"]])
def test_an_input_that_is_a_loop_is_one_line(run, words):
    Path("loop").symlink_to("loop")
    assert run(*words, "loop").err == "tansmith: loop: too many levels of symbolic links\n"


@pytest.mark.parametrize("words", [words for words in WRITING if "-o" in words], ids=lambda words: words[0])
def test_a_write_protected_file_is_refused_before_any_work(run, words):
    (path := Path(words[-1])).write_text("kept")
    path.chmod(0o444)
    done = run(*words)
    assert (done.status, done.out, path.read_text()) == (2, "", "kept")
    assert done.err == f"tansmith: cannot write {path}: it is write-protected\n"


def test_a_table_of_measures_does_not_replace_its_input(run):
    Path("box.csv").write_text(SQUARE)
    assert (run("measure", "box.csv", "-o", "box.csv").status, Path("box.csv").read_text()) == (2, SQUARE)


_SIGNALLED = """
import os, runpy, sys
def hook(event, about):
    if event == {event!r} and {mark!r} in str(about[0]):
        os.kill(os.getpid(), {number:d})
sys.addaudithook(hook)
runpy.run_module("tansmith", run_name="__main__")
"""


@pytest.mark.parametrize(
    ("name", "event", "mark", "words"),
    [
        ("SIGINT", "import", "typer", ["sets"]),
        ("SIGTERM", "os.rename", ".part", ["cut", "-o", "out.svg"]),
        ("SIGHUP", "os.rename", ".part", WRITING[-1]),
    ],
)
def test_a_signal_ends_a_command_quietly_and_leaves_no_draft(name, event, mark, words):
    number = signal.Signals[name]
    script = f"import signal; signal.signal({number:d}, signal.SIG_DFL)" + _SIGNALLED
    assert python("-c", script.format(event=event, mark=mark, number=number), *words) == (
        128 + number,
        "",
        "",
    )
    assert list(Path().iterdir()) == []


def test_nothing_is_imported_before_ctrl_c_can_be_answered():
    script = "import sys; old = set(sys.modules); import tansmith.cli; print(*sorted(set(sys.modules) - old))"
    finder = "import importlib.machinery, importlib.util; "  # which an editable install needs to find us
    assert python("-c", finder + script)[1] == "tansmith tansmith.cli\n"
