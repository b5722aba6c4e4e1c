"""The builder's text form, a step a line: `medium 0 on large2 2 at end`. See docs/building.md."""

from __future__ import annotations

import re
from collections.abc import Iterator
from dataclasses import replace
from typing import Any

from tansmith.files.content import check_figures
from tansmith.making.builder import Builder, number
from tansmith.model.arrangement import Arrangement
from tansmith.model.errors import InputError, TansmithError
from tansmith.model.sets import SetLike, as_set

VERSION = 1
HEADER = f"tansmith recipe {VERSION}"

_STEP = r"[^\s{\[<\"]+\s+(?:(?:side|corner)\s+)?\d+\s+on\s+\S+\s+(?:(?:side|corner)\s+)?\d+"
_OPENING = re.compile(
    rf"tansmith[ -]recipe\b|(?:figure|set)\b:?\s+(?!=\s)\S|{_STEP}"
    r"|(?:large|medium|small|square|parallelogram)\d?(?:$|,?\s+(?:turn|flip|at\s))",
    re.IGNORECASE,
)
_CLAUSES = {"at": "at", "slide": "slide", "angle": "angle", "turn": "turn", "turned": "turn"}
_CLAUSES |= {"flip": "flip", "flipped": "flip"}
_FILLERS = ("the", "by", "degrees", "and")


def is_recipe(text: str) -> bool:
    """Whether the text opens as a recipe does."""
    steps = (step for _, step in _steps(text[:100_000]))
    return bool(_OPENING.match(next(steps, "")) or re.match(_STEP, next(steps, ""), re.IGNORECASE))


def read_recipes(text: str, name: str, pieces: SetLike = "tangram") -> list[Arrangement]:
    """Every figure in the text. `name` and `pieces` serve where the text gives none."""
    done: list[Arrangement] = []
    builder, opened = Builder(pieces, name=name), 0

    def close() -> None:
        if arrangement := builder.arrangement():
            done.append(arrangement)
            check_figures(len(done))
        elif opened:
            raise InputError(f"line {opened}: the figure {builder.name!r} has no pieces")

    for line, step in _steps(text):
        first, rest = [*step.split(None, 1), ""][:2]
        keyword = first.casefold().removesuffix(":")
        if keyword == "figure":
            close()
        try:
            if keyword == "figure":
                builder, opened = Builder(builder.pieces, name=_unquoted(rest) or name), line
            elif keyword in ("tansmith", "tansmith-recipe"):
                _check_version(step)
            elif keyword == "set":
                if builder.arrangement():
                    raise InputError("name the set before the first piece of a figure")
                given = rest == as_set(pieces).name
                builder = replace(builder, pieces=pieces if given else as_set(rest.casefold()))
            else:
                builder = _take_step(builder, step)
        except TansmithError as error:
            raise type(error)(f"line {line}: {error}") from None
    close()
    if not done:
        raise InputError("the recipe places no pieces")
    return done


def _steps(text: str) -> Iterator[tuple[int, str]]:
    for line, words in enumerate(re.split(r"\r\n?|\n", text.removeprefix("\ufeff")), 1):
        if re.match(r"\s*figure:?\s+\".*\"\s*$", words, re.IGNORECASE):
            yield line, words.strip()  # a quoted name may hold # and ;
            continue
        for step in words.partition("#")[0].split(";"):
            if step := step.strip():
                yield line, step


def _unquoted(name: str) -> str:
    return name[1:-1] if len(name) > 1 and name[0] == name[-1] == '"' else name


def _check_version(step: str) -> None:
    found = re.fullmatch(r"tansmith[\s-]+recipe(?:\s+(\d{1,9}))?", step, re.IGNORECASE)
    if not found:
        raise InputError(f"the heading should read {HEADER!r}")
    if int(found[1] or 1) > VERSION:
        raise InputError(f"the recipe is of version {found[1]}; a newer Tansmith is needed to read it")


def _take_step(builder: Builder, step: str) -> Builder:
    if len(step) > 1000:
        raise InputError("the step is longer than 1,000 characters")
    if comma := re.search(r"(?:slide|angle|turn)\s+\S*\d,\d+", step, re.IGNORECASE):
        raise InputError(f"write {comma[0]!r} with a decimal point, not a comma")
    plain = step.removesuffix(".").replace("−", "-").replace("°", "").replace(",", " ")
    head, clauses = _split([word for word in plain.split() if word.casefold() not in _FILLERS])
    lower = [word.casefold() for word in head]
    if lower in (["mirror"], ["mirrored"]) and not clauses:
        return builder.mirrored()
    if not head and list(clauses) == ["turn"]:
        return builder.turned(_numbers(clauses, "turn", 1)[0])
    options: dict[str, Any] = {
        key: _numbers(clauses, key, 1)[0] for key in ("angle", "turn") if key in clauses
    }
    if "flip" in clauses:
        options["flip"] = not _numbers(clauses, "flip", 0)
    if len(head) == 1:
        if "slide" in clauses or "angle" in clauses:
            raise InputError(f"{head[0]} is on no other piece, so it takes a turn, not a slide or an angle")
        x, y = _numbers(clauses, "at", 2) if "at" in clauses else (0, 0)
        return builder.place(head[0], at=(x, y), **options)

    found = re.fullmatch(
        r"(\S+) (?:(side|corner) )?(\d{1,4}) on (\S+) (?:(side|corner) )?(\d{1,4})",
        " ".join(head),
        re.IGNORECASE,
    )
    if not found:
        raise InputError(f"cannot understand {step[:60]!r}; a step reads like 'medium 0 on large1 2 at end'")
    piece, part, own, host, host_part, other = found.groups("side")
    if "at" in clauses:
        at = " ".join(clauses["at"]).casefold()
        options["at"] = "middle" if at in ("centre", "center") else at
    if "slide" in clauses:
        options["slide"] = " ".join(clauses["slide"])
        if not options["slide"]:
            raise InputError("say how far to slide: a share (1/2) or a piece's side (small 1)")
    if not builder.arrangement():
        builder = builder.place(host)
    if part.casefold() == host_part.casefold() == "side" and not {"angle", "turn"} & options.keys():
        return builder.join(piece, int(own), host, int(other), **options)
    options |= {part.casefold(): int(own), f"on_{host_part.casefold()}": int(other)}
    return builder.hang(piece, host, **options)


def _split(words: list[str]) -> tuple[list[str], dict[str, list[str]]]:
    """The words before the first clause, and those of each clause."""
    head: list[str] = []
    clauses: dict[str, list[str]] = {}
    current = head
    for word in words:
        key = _CLAUSES.get(word.casefold())
        if key is None:
            current.append(word)
        elif key in clauses:
            raise InputError(f"{word!r} is given twice")
        else:
            current = clauses[key] = []
    return head, clauses


def _numbers(clauses: dict[str, list[str]], key: str, count: int) -> list[float]:
    values = [value for word in clauses[key] if (value := number(word)) is not None]
    if not len(values) == len(clauses[key]) == count:
        wanted = ("nothing", "a number of degrees", "x and y")[count]
        raise InputError(f"{key!r} takes {wanted} after it, not {' '.join(clauses[key])!r}")
    return values
