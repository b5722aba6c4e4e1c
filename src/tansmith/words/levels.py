"""The words for how hard a figure is."""

from tansmith.words import _


def level_word(level: int | None) -> str:
    """Levels run from 1 to 5. A figure with none has no word."""
    return ("", _("Very easy"), _("Easy"), _("Medium"), _("Hard"), _("Very hard"))[level or 0]
