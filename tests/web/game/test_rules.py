"""Runs the tests of the rules, which need no browser, under node's own runner."""

import os
import shutil
import subprocess
from pathlib import Path

import pytest
from web.browser import need

from tansmith.files.json.pack import write_pack


@pytest.mark.parametrize("path", sorted(Path(__file__).parent.glob("*.test.js")), ids=lambda path: path.name)
def test_under_node(path, awkward, other_sets, tmp_path):
    node = shutil.which("node")
    version = node and subprocess.check_output([node, "--version"], text=True)
    need(version and int(version[1:].split(".")[0]) >= 20, "needs Node.js 20 or later: see nodejs.org")
    write_pack(awkward, tmp_path / "awkward.json")
    for pack in other_sets:
        write_pack(pack, tmp_path / f"set-{pack.name}.json")
    environment = os.environ | {"MADE_PACKS": str(tmp_path)}
    done = subprocess.run([node, "--test", path], env=environment, capture_output=True, text=True)
    assert done.returncode == 0, done.stdout + done.stderr
