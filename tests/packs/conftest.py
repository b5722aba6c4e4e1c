import sys
from pathlib import Path

import pytest

# The scripts in figures/ belong to the repository, and are not installed.
sys.path.append(str(Path(__file__).parents[2]))


@pytest.fixture(scope="session")
def library_recipes():
    from figures import shelving

    return shelving.recipes()
