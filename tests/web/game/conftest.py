import random
from dataclasses import replace

import pytest
from shapes import random_arrangement
from web.browser import chromium, hosted, served, visit, write_site  # noqa: F401 (fixtures)
from web.playing import DISSECTED, DISSECTION

from tansmith.model.pack import Pack
from tansmith.model.sets import as_set
from tansmith.packs.entries import entry_of, make_pack


@pytest.fixture(scope="session")
def awkward():
    """Figures with parts at free angles and pieces part-way along edges."""
    rng = random.Random(5)
    return make_pack([random_arrangement(rng) for _ in range(30)], name="Awkward")


@pytest.fixture(scope="session")
def other_sets():
    """A pack for each of three sets that have no shelf. The first two figures have thousands of answers."""
    boxes = {name: as_set(name).box for name in ("stomachion", "pentominoes")}
    packs = [Pack(n, as_set(n), (entry_of(box, None, as_set(n), None, "never"),)) for n, box in boxes.items()]
    return [*packs, make_pack([replace(DISSECTED, name="panel")], name="Own", pieces=DISSECTION)]


@pytest.fixture(scope="session")
def site(tmp_path_factory, awkward):
    folder = tmp_path_factory.mktemp("site")
    write_site(folder, [awkward])
    with hosted(folder) as url:
        yield url
