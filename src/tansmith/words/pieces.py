"""What pieces are called in each language.

A piece's phrase is made in English and translated whole, since its article and endings depend on its noun.
"""

from __future__ import annotations

from collections import Counter
from collections.abc import Iterator

from tansmith.model.sets import SET_NAMES, as_set
from tansmith.words import ENGLISH, language, lookup, pgettext
from tansmith.words.everyday import noun


def piece_words(article: str, name: str) -> str:
    """Such as "the other" and "large triangle", in the current language. A user's own name stays."""
    phrase = f"{article} {name}".lstrip()
    if language() == ENGLISH:
        return phrase
    known = lookup("piece", phrase) or lookup("piece", f"the {name}")
    return known or pgettext("piece", "piece {name}", name=name.removeprefix("piece "))


def built_in_phrases() -> Iterator[str]:
    yield from (f"the {size} piece" for size in ("large", "medium", "small"))
    for set_name in SET_NAMES:
        for name, count in Counter(map(noun, as_set(set_name).pieces)).items():
            articles = ["", "the ", *["a ", "the other " if count == 2 else "the last "] * (count > 1)]
            yield from (article + name for article in articles if not name.startswith("piece "))
