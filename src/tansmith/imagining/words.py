"""Which icons show a word: by name, by its singular, by a synonym, or by its name in another language."""

from __future__ import annotations

import tomllib
from collections import defaultdict
from collections.abc import Callable, Sequence
from difflib import get_close_matches
from functools import cache, lru_cache
from pathlib import Path

import emoji
from inflection import singularize

from tansmith.imagining.icons import Icon, icons, plain

MOST_ICONS = 10
_SYNONYMS = Path(__file__).parent.parent / "data" / "synonyms.toml"
_EMOJI = ("Twemoji", "OpenMoji")
# Words of an icon's name that tell how it is drawn, and not what it shows.
_MANNERS = frozenset(("side", "profile", "variant", "simple", "alt", "classic", "solid", "empty"))


def icons_for(word: str) -> list[Icon]:
    """The likeliest first; none if the word is unknown."""
    found = _found(word, _named) or _found(word, _by_terms) or _found(word, _translated)
    # Emoji show things as they look, where other icons often show a sign for them.
    return sorted(dict.fromkeys(found), key=lambda icon: icon.source not in _EMOJI)[:MOST_ICONS]


def stand_in(word: str) -> str | None:
    """The name of the icons that serve for a word which is no icon's name, nor a listed synonym of one."""
    found = [] if _found(word, _named) else icons_for(word)
    return found[0].name if found else None


def near_words(word: str) -> list[str]:
    """Known words that are part of it, or are spelt much like it."""
    said, known = plain(word), [*_by_name(), *_synonyms()]
    parts = [part for part in said.split()[::-1] if len(part) > 2 and _named(part)]
    endings = [name for name in known if len(name) > 3 and said.endswith(name)]
    spelt = get_close_matches(said, known, 4, 0.7) or get_close_matches(said, known, 3, 0.4)
    return list(dict.fromkeys([*parts, *spelt, *endings]))[:5]


def same_thing(word: str, others: Sequence[str]) -> str | None:
    """The word among the others; or else the one that most of the same icons show."""
    for form in (plain(word), singularize(plain(word))):
        if form in others:
            return form
    own = _shown_by(word)

    def shared(other: str) -> float:
        theirs = _shown_by(other)
        return len(own & theirs) / max(1, len(own | theirs))

    best = max(others, key=shared)
    return best if shared(best) > 0.3 else None


def _found(word: str, way: Callable[[str], list[Icon]]) -> list[Icon]:
    said = plain(emoji.demojize(word))
    said = next((said.removeprefix(a) for a in ("a ", "an ", "the ") if said.startswith(a)), said)
    forms = dict.fromkeys([said, singularize(said), said.removesuffix("s"), f"{said}s"] if said else [])
    return next(filter(None, map(way, forms)), [])


@lru_cache(1024)
def _shown_by(word: str) -> frozenset[Icon]:
    return frozenset(icons_for(word))


def _named(word: str) -> list[Icon]:
    named = _by_name()
    found = [icon for name in (word, *_synonyms().get(word, ())) for icon in named.get(name, ())]
    found += [icon for lead in ("person", "human") for icon in named.get(f"{lead} {word}", ())]
    if found := found or _by_letters().get(word.replace(" ", ""), []):
        return found
    # A tropical fish is a fish. Only emoji are named so regularly.
    return [icon for icon in icons() if icon.source in _EMOJI and icon.name.split()[1:] == [word]]


def _by_terms(word: str) -> list[Icon]:
    """A term may be shared by many things, so it stands for the one with the plainest name."""
    names = [icon.name for icon in icons() if word in icon.terms]
    return _named(_subject(min(names, key=lambda name: len(name.split())))) if names else []


def _translated(word: str) -> list[Icon]:
    return _named(_english()[word]) if word in _english() else []


@cache
def _english() -> dict[str, str]:
    """The name of each emoji, by its names in other languages."""
    for language in emoji.LANGUAGES:
        emoji.config.load_language(language)
    single = [facts for text, facts in emoji.EMOJI_DATA.items() if len(text) <= 2]
    return {
        plain(facts[language]): plain(facts["en"])
        for language in reversed(emoji.LANGUAGES)
        for facts in single
        if language in facts
    }


def _subject(name: str) -> str:
    first, *rest = name.split()
    return " ".join([first, *(part for part in rest if part not in _MANNERS)])


@cache
def _by_name() -> dict[str, list[Icon]]:
    named = defaultdict(list)
    for icon in icons():
        if not icon.name.endswith(" outline"):
            named[_subject(icon.name)].append(icon)
    return dict(named)


@cache
def _by_letters() -> dict[str, list[Icon]]:
    """So that a tea pot is a teapot."""
    return {name.replace(" ", ""): found for name, found in _by_name().items()}


@cache
def _synonyms() -> dict[str, list[str]]:
    """For a word, the names of icons that show it."""
    listed: dict[str, str] = tomllib.loads(_SYNONYMS.read_text("utf-8"))
    return {word: names.split(", ") for words, names in listed.items() for word in words.split(", ")}
