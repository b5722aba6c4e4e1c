import itertools
import os
import signal
import subprocess
import sys
import time
from pathlib import Path

import chores
import pytest
from chores import SLOW, echo

from tansmith import InputError, TansmithError
from tansmith.jobs.executor import ordered_map


def script(tmp_path, text):
    """Starts a user's script, which has no main guard."""
    path = tmp_path / "script.py"
    path.write_text("import chores\nfrom tansmith.jobs.executor import ordered_map\n" + text)
    folder = tmp_path / "elsewhere"
    folder.mkdir()
    (folder / "random.py").write_text("raise SystemExit('a file in the working folder was imported')")
    return subprocess.Popen(
        [sys.executable, path],
        env=os.environ | {"PYTHONPATH": str(Path(chores.__file__).parent)},
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        cwd=folder,
        process_group=0,
    )


def test_long_work_goes_to_workers_and_comes_back_in_order():
    items = [SLOW, 0.2, *range(3000)]
    values, pids = zip(*ordered_map(echo, items, jobs=2), strict=True)
    assert list(values) == items
    assert pids[0] == os.getpid()
    assert os.getpid() not in pids[1:]
    for pid in set(pids[1:]):
        with pytest.raises(ProcessLookupError):
            os.kill(pid, 0)


@pytest.mark.parametrize(("items", "jobs"), [([], 2), ([SLOW], 2), (range(20), 2), ([SLOW, 1], 1)])
def test_short_work_stays_here(items, jobs):
    assert list(ordered_map(echo, items, jobs=jobs)) == [(item, os.getpid()) for item in items]


def test_items_are_read_only_a_bounded_way_ahead():
    numbers = itertools.count()
    values = ordered_map(echo, itertools.chain([SLOW], numbers), jobs=2)
    assert len(list(itertools.islice(values, 5000))) == 5000
    values.close()
    assert next(numbers) < 7500


@pytest.mark.parametrize("first", [0, SLOW])
@pytest.mark.parametrize("source", ["function", "items"])
def test_an_error_comes_in_its_turn(first, source):
    def items():
        yield from [first, *range(99)]
        yield "bad" if source == "function" else echo("bad")
        yield 100

    values = ordered_map(echo, items(), jobs=2)
    assert [value for value, _ in itertools.islice(values, 100)] == [first, *range(99)]
    with pytest.raises(InputError, match="a bad item"):
        next(values)


def test_a_dead_worker_is_one_line():
    with pytest.raises(TansmithError, match=r"^a worker process died"):
        list(ordered_map(echo, [SLOW, "die", 1], jobs=2))


def test_workers_that_cannot_start_are_one_line(monkeypatch):
    def refuse(*_, **__):
        raise OSError(24, "Too many open files")

    monkeypatch.setattr("loky.ProcessPoolExecutor", refuse)
    with pytest.raises(TansmithError, match=r"^cannot start a worker process: too many open files"):
        list(ordered_map(echo, [SLOW, 1, 2], jobs=2))


def test_ctrl_c_while_workers_start_prints_nothing(tmp_path):
    text = """import os, signal, time
from tansmith.jobs.pools import local_pool
signal.signal(signal.SIGINT, lambda *_: None)
with local_pool(2) as pool:
    for _ in range(20):
        os.killpg(0, signal.SIGINT)
        time.sleep(0.01)
    print(pool.submit(int)())
"""
    assert script(tmp_path, text).communicate(timeout=60) == ("0\n", "")


def test_a_script_needs_no_main_guard_and_short_work_imports_no_pool(tmp_path):
    text = """import sys
print(list(ordered_map(abs, [-1, -2], jobs=2)), "concurrent.futures" in sys.modules)
print(len(list(ordered_map(chores.echo, [chores.SLOW, 1, 2], jobs=2))))
unfinished = ordered_map(chores.echo, [chores.SLOW, 600.0, 600.0, 600.0], jobs=2)
next(unfinished)
"""
    assert script(tmp_path, text).communicate(timeout=60) == ("[1, 2] False\n3\n", "")


@pytest.mark.parametrize("sign", [signal.SIGINT, signal.SIGTERM, signal.SIGKILL])
def test_no_worker_outlives_its_parent(tmp_path, sign):
    folder = tmp_path / "pids"
    folder.mkdir()
    text = f"""try:
    list(ordered_map(chores.sign_in_and_wait, [{str(folder)!r}] * 9, jobs=3))
except KeyboardInterrupt:
    pass
"""
    process = script(tmp_path, text)
    while len(list(folder.iterdir())) < 3:
        assert process.poll() is None
        time.sleep(0.02)
    os.killpg(process.pid, sign)
    # The workers share the script's standard error, so it closes only when they have all gone.
    assert process.communicate(timeout=20) == ("", "")
