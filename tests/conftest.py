import json
import signal
from dataclasses import dataclass

import pytest
from hypothesis import HealthCheck, settings

from tansmith.cli import main

settings.register_profile("seeded", derandomize=True, deadline=None, suppress_health_check=list(HealthCheck))
settings.load_profile("seeded")

# A shell starts background jobs deaf to Ctrl-C, and the tests of it would then wait for ever.
signal.signal(signal.SIGINT, signal.default_int_handler)


@dataclass
class Run:
    status: int
    out: str
    err: str

    @property
    def lines(self):
        return [json.loads(line) for line in self.out.splitlines()]


@pytest.fixture
def run(capsys):
    """Runs the command line in this process."""

    def run(*words):
        status = main([str(word) for word in words])
        return Run(status, *capsys.readouterr())

    return run


def pytest_itemcollected(item):
    if "chromium" in item.fixturenames or item.path.parent.name == "browsers":
        item.add_marker("browser")
