"""Words as the library's letters and digits."""

from __future__ import annotations

import unicodedata

from anyascii import anyascii

from tansmith.files import library
from tansmith.model.errors import InputError
from tansmith.model.pack import Pack

MOST_CHARACTERS = 200


def spelling(text: str) -> list[str]:
    """The words of the text in A to Z and 0 to 9. Accents and punctuation go, and a dash parts words.

    Another script or a symbol is refused, since a name in other letters is its owner's to choose.
    """
    if len(text) > MOST_CHARACTERS:
        raise InputError(f"the text is past the limit of {MOST_CHARACTERS} characters for spelling")
    written = {character: _written(character) for character in text}
    if lacking := [repr(character) for character, letters in written.items() if letters is None]:
        raise InputError(f"there is no figure for {', '.join(lacking[:8])}; there are A to Z and 0 to 9")
    if not (words := "".join(written[character] or "" for character in text).split()):
        raise InputError("there is no letter or digit to spell")
    return words


def pack_spelling(letters: str, name: str) -> Pack:
    """A figure for each of the letters and digits, in order."""
    by_name = {one.name: one for one in library.listings()}
    return library.pack_of([by_name[letter] for letter in letters], name)


def _written(character: str) -> str | None:
    kind, name = unicodedata.category(character), unicodedata.name(character, "")
    if character.isspace() or kind in ("Pd", "Pc"):
        return " "
    if "LATIN" in name or kind == "Nd":
        return "".join(filter(str.isalnum, anyascii(character))).upper() or None
    return "" if kind[0] == "P" or kind in ("Mn", "Lm", "Sk", "Cf") else None
