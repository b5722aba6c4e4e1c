import threading

import pytest
from web.browser import chromium, hosted, visit, write_site  # noqa: F401

from tansmith.server.listening import address_of, listen, server_for
from tansmith.server.site import site_files


@pytest.fixture(scope="module")
def served():
    """The address of what `tansmith play` serves."""
    server = server_for(site_files(), "127.0.0.1")
    with listen("127.0.0.1", 0) as listener:
        thread = threading.Thread(target=server.run, args=[[listener]], daemon=True)
        thread.start()
        yield address_of(listener)
        server.should_exit = True
        thread.join()


@pytest.fixture(scope="module")
def exported(tmp_path_factory):
    """The address of a static site, under a sub-path."""
    folder = tmp_path_factory.mktemp("host")
    write_site(folder / "class")
    with hosted(folder) as address:
        yield f"{address}class/"
