"""Tansmith solves, makes, grades, counts and prints tangrams.

The names listed here are the public library; every module below this one is private.
"""

TYPE_CHECKING = False  # not from `typing`: the command line cannot answer Ctrl-C until this file has run
if TYPE_CHECKING:
    from typing import Any

    from tansmith.answering import solve as solve
    from tansmith.census.result import Census as Census
    from tansmith.census.taking import census_members as census_members, take_census as take_census
    from tansmith.files.json.pack import write_pack as write_pack
    from tansmith.grading.difficulty import grade as grade
    from tansmith.grading.explanation import explain as explain
    from tansmith.imagining.imagine import imagine as imagine
    from tansmith.making.builder import Builder as Builder
    from tansmith.making.evolution import Evolved as Evolved, evolve as evolve
    from tansmith.making.generator import generate as generate
    from tansmith.making.measures import Measures as Measures, measure as measure
    from tansmith.model.arrangement import Arrangement as Arrangement, Placement as Placement
    from tansmith.model.errors import (
        IllegalError as IllegalError,
        InputError as InputError,
        TansmithError as TansmithError,
        TimeLimitError as TimeLimitError,
    )
    from tansmith.model.explanation import Explanation as Explanation
    from tansmith.model.figure import Figure as Figure
    from tansmith.model.grade import Grade as Grade
    from tansmith.model.pack import Pack as Pack
    from tansmith.model.result import Result as Result
    from tansmith.model.sets import Piece as Piece, PieceSet as PieceSet
    from tansmith.model.verifier import Fault as Fault, verify as verify
    from tansmith.packs.entries import complete_pack as complete_pack, make_pack as make_pack
    from tansmith.printing.book import make_book as make_book
    from tansmith.printing.worksheet import make_worksheet as make_worksheet
    from tansmith.proving.certificate import check_proof as check_proof
    from tansmith.proving.proof import Proof as Proof, prove as prove
    from tansmith.proving.surds import Surds as Surds, in_surds as in_surds
    from tansmith.reading import (
        read as read,
        read_arrangements as read_arrangements,
        read_pack as read_pack,
        read_set as read_set,
    )
    from tansmith.solving.exact import count as count
    from tansmith.writing import write as write, write_proof as write_proof

# Each is imported when it is first used, so that a command pays only for what it needs.
_HOMES = {
    "census.result": ["Census"],
    "census.taking": ["census_members", "take_census"],
    "files.json.pack": ["write_pack"],
    "reading": ["read", "read_arrangements", "read_pack", "read_set"],
    "writing": ["write", "write_proof"],
    "proving.certificate": ["check_proof"],
    "proving.proof": ["Proof", "prove"],
    "proving.surds": ["Surds", "in_surds"],
    "printing.book": ["make_book"],
    "printing.worksheet": ["make_worksheet"],
    "making.evolution": ["Evolved", "evolve"],
    "imagining.imagine": ["imagine"],
    "making.generator": ["generate"],
    "making.measures": ["Measures", "measure"],
    "packs.entries": ["complete_pack", "make_pack"],
    "model.arrangement": ["Arrangement", "Placement"],
    "making.builder": ["Builder"],
    "model.errors": ["IllegalError", "InputError", "TansmithError", "TimeLimitError"],
    "model.explanation": ["Explanation"],
    "model.figure": ["Figure"],
    "model.grade": ["Grade"],
    "model.pack": ["Pack"],
    "model.result": ["Result"],
    "model.sets": ["Piece", "PieceSet"],
    "model.verifier": ["Fault", "verify"],
    "solving.exact": ["count"],
    "grading.explanation": ["explain"],
    "grading.difficulty": ["grade"],
    "answering": ["solve"],
}
__all__ = [name for names in _HOMES.values() for name in names]


def __getattr__(name: str) -> "Any":
    from importlib import import_module

    for home, names in _HOMES.items():
        if name in names:
            globals()[name] = getattr(import_module(f"{__name__}.{home}"), name)
            return globals()[name]
    raise AttributeError(f"module {__name__!r} has no attribute {name!r}")


def __dir__() -> list[str]:
    return list(__all__)
