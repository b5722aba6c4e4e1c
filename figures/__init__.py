"""The sources of the built-in figures, and the scripts that build and test them. See docs/figures.md."""

from pathlib import Path

from tansmith.model.arrangement import Arrangement
from tansmith.reading import read_arrangements

FOLDER = Path(__file__).parent
THEMES = ("animals", "cottage", "garden", "seasons")
PAGE = FOLDER.parent / "docs" / "figures.md"
BANK = FOLDER / "daily.tan"


def named_figures() -> list[Arrangement]:
    """The sixty, as their recipes lay them."""
    return [one for theme in THEMES for one in read_arrangements(FOLDER / f"{theme}.tan")]
