"""What Tansmith says, in the current language.

Messages are written in English, whole, with named blanks such as {name}. Each other language is one
gettext catalogue in `catalogues/`, which serves the web too.
"""

from __future__ import annotations

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING

from tansmith.model.errors import InputError

if TYPE_CHECKING:
    from babel.messages import Catalog

CATALOGUES = Path(__file__).parent / "catalogues"
ENGLISH = "en"
_current = ContextVar("language", default=ENGLISH)


def languages() -> list[str]:
    return [ENGLISH, *sorted(path.stem for path in CATALOGUES.glob("*.po"))]


def language() -> str:
    return _current.get()


@contextmanager
def speaking(code: str) -> Iterator[None]:
    """Makes a language the current one. A region's code, such as es-MX, serves for its language."""
    known = {one.lower(): one for one in languages()}
    parts = re.split(r"[-_.]", code.strip().lower())
    nearest = known.get("_".join(parts[:2])) or known.get(parts[0])
    if nearest is None:
        raise InputError(f"no language has the code {code!r}; choose from {', '.join(known.values())}")
    token = _current.set(nearest)
    try:
        yield
    finally:
        _current.reset(token)


def _(message: str, /, **blanks: object) -> str:
    return _translations(language()).gettext(message).format(**blanks)


def ngettext(one: str, many: str, n: int, /, **blanks: object) -> str:
    """The blank {n} is filled with the number."""
    return _translations(language()).ngettext(one, many, n).format(n=number(n), **blanks)


def pgettext(context: str, message: str, /, **blanks: object) -> str:
    return _translations(language()).pgettext(context, message).format(**blanks)


def named(kind: str, name: str) -> str:
    """The name of a built-in "figure", "tag" or "pack", or a part of the "story". Others stay."""
    return _translations(language()).pgettext(kind, name) if name else name


def number(value: float) -> str:
    """With the language's own marks for thousands and decimals."""
    if language() == ENGLISH:  # Babel is slow to import
        return f"{value:,.3f}".rstrip("0").rstrip(".")
    from babel.numbers import format_decimal

    return format_decimal(value, locale=language())


def listed(items: Sequence[str]) -> str:
    """Such as: a, b and c."""
    from babel.lists import format_list

    return format_list(items, locale="en_GB" if language() == ENGLISH else language())


@cache
def catalogue(code: str) -> Catalog:
    from babel.messages.pofile import read_po

    with (CATALOGUES / f"{code}.po").open("rb") as file:
        return read_po(file, code, abort_invalid=True)


@cache
def _translations(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    from babel.messages.mofile import write_mo

    write_mo(compiled := BytesIO(), catalogue(code))
    return GNUTranslations(BytesIO(compiled.getvalue()))
