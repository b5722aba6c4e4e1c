"""A remark is said to whoever asked: a refusal, a warning, or why a figure has no answer.

It is English unless the studio asks otherwise, and does not follow the language of what is being made:
a Spanish teacher who makes a Chinese worksheet is refused in Spanish.
"""

from __future__ import annotations

from collections.abc import Callable, Mapping
from contextvars import ContextVar


def _in_english(message: str, blanks: Mapping[str, object]) -> str:
    return message.format_map({key: f"{it:,}" if isinstance(it, int) else it for key, it in blanks.items()})


wording: ContextVar[Callable[[str, Mapping[str, object]], str]] = ContextVar("wording", default=_in_english)


def remark(message: str, /, **blanks: object) -> str:
    """The message with its blanks filled. Whole numbers have their thousands marked."""
    return wording.get()(message, blanks)
