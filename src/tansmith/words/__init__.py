"""What Tansmith says, in the current language.

Messages are written in English, whole, with named blanks such as {name}. Each other language is one
gettext catalogue in `catalogues/`, which serves the web too.
"""

from __future__ import annotations

import re
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from contextlib import contextmanager
from contextvars import ContextVar
from functools import cache, partial
from gettext import GNUTranslations, NullTranslations
from io import BytesIO
from pathlib import Path
from typing import TYPE_CHECKING, TypeVar

from tansmith.model.errors import InputError
from tansmith.model.remarks import wording

if TYPE_CHECKING:
    from babel.messages import Catalog

Item = TypeVar("Item")
Value = TypeVar("Value")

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


@contextmanager
def remarking_in(code: str) -> Iterator[None]:
    """Words each remark in a language, whichever is the current one."""

    def worded(message: str, blanks: Mapping[str, object]) -> str:
        with speaking(code):
            filled = {key: number(it) if isinstance(it, int) else it for key, it in blanks.items()}
            return _translations(language()).gettext(message).format_map(filled)

    with speaking(code):  # an unknown code is refused now, not at the first remark
        token = wording.set(worded)
    try:
        yield
    finally:
        wording.reset(token)


def _(message: str, /, **blanks: object) -> str:
    return _translations(language()).gettext(message).format(**blanks)


def ngettext(one: str, many: str, n: int, /, **blanks: object) -> str:
    """The blank {n} is filled with the number, unless it is given."""
    return _translations(language()).ngettext(one, many, n).format_map({"n": number(n), **blanks})


def pgettext(context: str, message: str, /, **blanks: object) -> str:
    return _translations(language()).pgettext(context, message).format(**blanks)


def lookup(context: str, message: str) -> str | None:
    """The translation of a message that is no literal, if it has one."""
    found = catalogue(language()).get(message, context) if message and language() != ENGLISH else None
    return str(found.string) if found and found.string and not found.fuzzy else None


def named(kind: str, name: str) -> str:
    """The name of a built-in "figure", "tag" or "pack", or a part of the "story". Others stay."""
    stem = stem_of(name)
    return lookup(kind, name) or (lookup(kind, stem) or stem) + name[len(stem) :]


def stem_of(name: str) -> str:
    """A name that ends in a number, such as "pentagon 02", is translated through the rest."""
    return re.sub(r" \d+$", "", name)


def capital(words: str) -> str:
    return words[:1].upper() + words[1:]


def together(sentences: Iterable[str]) -> str:
    """A Chinese full stop has its own room."""
    return " ".join(sentences).replace("。 ", "。")


def in_this_language(function: Callable[[Item], Value]) -> Callable[[Item], Value]:
    """The function, made to speak the current language in whichever process it runs."""
    return function if language() == ENGLISH else partial(_spoken, language(), function)


def _spoken(code: str, function: Callable[[Item], Value], item: Item) -> Value:
    with speaking(code):
        return function(item)


def number(value: float) -> str:
    """With the language's own marks for thousands and decimals."""
    if language() == ENGLISH:  # Babel is slow to import
        return f"{value:,.3f}".rstrip("0").rstrip(".")
    from babel.numbers import format_decimal

    return format_decimal(value, locale=language())


def decimal(value: float) -> str:
    """With one place after the language's own mark."""
    return f"{value:.1f}".replace(".", number(0.5)[1])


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
