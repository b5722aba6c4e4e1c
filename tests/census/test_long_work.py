import errno
import json
import os
import shutil
import signal
import socket
import subprocess
import sys
import time
from dataclasses import replace
from pathlib import Path

import pytest

from tansmith import TansmithError
from tansmith.census import taking
from tansmith.census.lattice import lattice_of
from tansmith.census.shards import Plan
from tansmith.census.taking import tally_of
from tansmith.jobs import cluster
from tansmith.model.sets import as_set

FIVE = "medium,small,small,square,parallelogram"
SIX = f"large,{FIVE}"
SAMPLE = Path(__file__).with_name("checkpoint-1.json")  # three of eight shards


def plan(family="snug", names=FIVE, **options):
    return Plan(family, lattice_of(as_set("tangram"), names), family != "connected", **options)


@pytest.mark.parametrize("in_folder", [False, True])
def test_a_census_stopped_after_every_shard_gives_the_same_tally(tmp_path, monkeypatch, in_folder):
    def stop(share):
        if share < 1:
            raise KeyboardInterrupt

    monkeypatch.setattr(taking, "_SAVE_SECONDS", -1)
    whole, path = plan(shards=5, keep=7), tmp_path if in_folder else tmp_path / "saved.json"
    for _ in range(4):
        with pytest.raises(KeyboardInterrupt):
            tally_of(whole, checkpoint=path, progress=stop)
    assert tally_of(whole, checkpoint=path, progress=stop) == tally_of(whole)
    assert len(list(tmp_path.glob("*.json"))) == (not in_folder)


def test_a_killed_census_resumes(tmp_path):
    path = tmp_path / "saved.json"
    script = f"""
import pathlib, time
from tansmith.census import lattice, shards, taking
plan = shards.Plan("connected", lattice.lattice_of(taking.as_set("tangram"), {SIX!r}), False, shards=64)
taking._SAVE_SECONDS = 0
taking.tally_of(plan, checkpoint=pathlib.Path({str(path)!r}), progress=lambda share: time.sleep(share))
"""
    with subprocess.Popen([sys.executable, "-c", script]) as process:
        while not (path.exists() and json.loads(path.read_bytes())["done"] > 3):
            assert process.poll() is None
            time.sleep(0.01)
        process.kill()
    shares = []
    resumed = taking.take_census("connected", only=SIX.split(","), checkpoint=path, progress=shares.append)
    assert 0 < len(shares) <= 60
    assert resumed.count == taking.take_census("connected", only=SIX.split(",")).count


def test_a_version_1_checkpoint_still_resumes(run, tmp_path):
    words = ["census", "snug", "--pieces", FIVE, "--sample", 4]
    assert run(*words, "--checkpoint", shutil.copy(SAMPLE, tmp_path), "--json") == run(*words, "--json")
    resumed = tally_of(plan(keep=4), checkpoint=Path(shutil.copy(SAMPLE, tmp_path)))
    assert resumed == tally_of(plan(keep=4, shards=8))


@pytest.mark.parametrize(
    ("old", "new", "words"),
    [
        ('"snug"', '"grid"', "another run, which differs in: family"),
        ('"seed":0', '"seed":1', "another run, which differs in: seed"),
        ('"version":1', '"version":2', "a later Tansmith"),
        ('"done":3', '"done":9', "damaged"),
        ('"count":', '"count":1', "damaged"),
        ("}}", "", "damaged"),
        ("tansmith-census", "my-notes", "no census checkpoint"),
    ],
)
def test_a_wrong_checkpoint_is_refused_and_kept(run, tmp_path, old, new, words):
    path, text = tmp_path / "saved.json", SAMPLE.read_text().replace(old, new)
    path.write_text(text)
    result = run("census", "snug", "--pieces", FIVE, "--sample", 4, "--checkpoint", path)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert words in result.err
    assert path.read_text() == text


def test_a_full_disk_is_one_line_and_spoils_no_checkpoint(run, tmp_path, monkeypatch):
    def full(_):
        raise OSError(errno.ENOSPC, "No space left on device")

    path = Path(shutil.copy(SAMPLE, tmp_path))
    monkeypatch.setattr(os, "fsync", full)
    result = run("census", "snug", "--pieces", FIVE, "--sample", 4, "--checkpoint", path)
    assert (result.status, result.err) == (2, f"tansmith: cannot write {path}: no space left on device\n")
    assert path.read_bytes() == SAMPLE.read_bytes()


@pytest.mark.parametrize("listening", [False, True])
def test_an_unreachable_scheduler_is_one_line(run, monkeypatch, listening):
    monkeypatch.setattr(cluster, "_CONNECT_SECONDS", 0.2)
    with socket.socket() as reserved:
        reserved.bind(("127.0.0.1", 0))
        if listening:  # but never answering
            reserved.listen()
        address = f"tcp://127.0.0.1:{reserved.getsockname()[1]}"
        result = run("census", "snug", "--pieces", FIVE, "--scheduler", address)
    assert (result.status, result.err) == (2, f"tansmith: cannot reach a Dask scheduler at {address}\n")


@pytest.mark.parametrize("address", ["", "tcp://127.0.0.1:port", "tcp://127.0.0.1:99999"])
def test_a_misspelt_address_is_one_line(run, address):
    result = run("census", "convex", "--scheduler", address)
    assert (result.status, result.err.count("\n")) == (2, 1)
    assert "is no scheduler's address" in result.err


@pytest.fixture
def client():
    """Of a cluster with two workers."""
    from distributed import Client, LocalCluster

    loopback = {"host": "127.0.0.1", "dashboard_address": "127.0.0.1:0", "scheduler_port": 0}
    with LocalCluster(n_workers=2, threads_per_worker=1, **loopback) as local, Client(local) as client:
        yield client


def test_a_cluster_that_loses_a_worker_gives_the_same_count(client):
    whole, pids = plan("connected", SIX, shards=64, keep=5), list(client.run(os.getpid).values())

    def kill_one(share):
        if share == 10 / 64:
            os.kill(pids.pop(), signal.SIGKILL)

    tally = tally_of(whole, scheduler=client.scheduler.address, progress=kill_one)
    assert len(pids) == 1
    assert tally == tally_of(whole, jobs=1)
    assert tally.count == tally_of(replace(whole, shards=1)).count


def test_workers_of_another_version_and_the_loss_of_all_are_one_line(client, run, monkeypatch):
    address = client.scheduler.address
    with monkeypatch.context() as patch:
        patch.setattr(cluster, "VERSION", "other code")
        result = run("census", "snug", "--pieces", FIVE, "--scheduler", address)
    assert (result.status, result.out, result.err.count("\n")) == (2, "", 1)
    assert "another version of Tansmith" in result.err

    monkeypatch.setattr(cluster, "_WORKER_SECONDS", 0.2)
    with pytest.raises(TansmithError, match=r"had no workers for 0\.2 s"):
        tally_of(plan(shards=64), scheduler=address, progress=lambda _: client.cluster.scale(0))
