"""The catalogues as `web/language.js` reads them."""

from __future__ import annotations

from gettext import c2py
from typing import Any

from babel import Locale
from babel.messages import Message

from tansmith.words import catalogue, languages


def own_names() -> dict[str, str]:
    """What each language calls itself, by its code."""
    return {code: Locale.parse(code).get_display_name() or code for code in languages()}


def web_catalogue(code: str) -> dict[str, Any]:
    # Every plural rule repeats by hundreds after the first, so a table saves the browser from running it.
    form = c2py(catalogue(code).plural_expr)
    messages = {_key(one): one.string for one in catalogue(code) if for_web(one) and is_translated(one)}
    return {"language": code, "forms": "".join(str(form(n)) for n in range(200)), "messages": messages}


def for_web(message: Message) -> bool:
    """The game retells the reasons that a pack stores, so it has Python's words for those too."""
    said_there = any(file.startswith(("web/", "data/")) for file, _ in message.locations)
    return said_there or message.context in ("reason", "place", "count")


def is_translated(message: Message) -> bool:
    return all(forms(message.string)) and not message.fuzzy


def forms(text: str | tuple[str, ...] | list[str] | None) -> list[str]:
    """Babel holds a message with no plural as a bare string."""
    return list(text) if isinstance(text, tuple | list) else [text or ""]


def _key(message: Message) -> str:
    return "\x04".join(filter(None, [message.context, forms(message.id)[0]]))
