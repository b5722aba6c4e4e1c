"""Tansmith solves, makes, grades, counts and prints tangrams.

The names listed here are the public library; every module below this one is private.
"""

from importlib import import_module
from typing import TYPE_CHECKING, Any

if TYPE_CHECKING:
    from tansmith.model.arrangement import Arrangement as Arrangement

# Each is imported when it is first used, so that a command pays only for what it needs.
_HOMES = {
    "model.arrangement": ["Arrangement", "Placement"],
    "model.errors": ["IllegalError", "InputError", "TansmithError", "TimeLimitError"],
    "model.figure": ["Figure"],
    "model.result": ["Result"],
    "model.sets": ["Piece", "PieceSet"],
    "model.verifier": ["Fault", "verify"],
    "formats.reading": ["read", "read_arrangements", "read_set"],
    "formats.writing": ["write"],
    "solving.exact": ["count"],
    "solving.solve": ["solve"],
}
__all__ = [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> Any:
    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
