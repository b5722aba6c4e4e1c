import random

import pytest
from shapes import random_arrangement
from web.browser import chromium, hosted, served, visit, write_site  # noqa: F401 (fixtures)

from tansmith.packs.entries import make_pack


@pytest.fixture(scope="session")
def awkward():
    """Figures with parts at free angles and pieces part-way along edges."""
    rng = random.Random(5)
    return make_pack([random_arrangement(rng) for _ in range(30)], name="Awkward")


@pytest.fixture(scope="session")
def site(tmp_path_factory, awkward):
    folder = tmp_path_factory.mktemp("site")
    write_site(folder, [awkward])
    with hosted(folder) as url:
        yield url
