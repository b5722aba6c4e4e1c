import pytest
from web.browser import chromium, hosted, served, visit, write_site  # noqa: F401


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """The address of a static site, under a sub-path."""
    folder = tmp_path_factory.mktemp("host")
    write_site(folder / "class")
    with hosted(folder) as address:
        yield f"{address}class/"
