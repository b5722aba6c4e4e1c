from dataclasses import replace

import pytest
from shapes import BOXED, rectangle

from tansmith import Figure, make_pack, write_pack

NAMES = ["<script>alert(1)</script>", "=1+1 %%d", "Chat étoilé, Γάτα, Кошка"]


@pytest.fixture(scope="session")
def pack():
    triangle = Figure.from_corners([(0, 0), (4, 0), (4, 4)], name=NAMES[2])
    return make_pack([replace(BOXED, name=NAMES[0]), rectangle(4, 2, NAMES[1]), triangle], name="Room 4")


@pytest.fixture
def pack_file(pack, tmp_path):
    write_pack(pack, tmp_path / "pack.json")
    return tmp_path / "pack.json"
