"""tansmith packs"""

from __future__ import annotations

from dataclasses import replace
from typing import TYPE_CHECKING, Annotated, Any

import typer

from tansmith.cli import _options as options
from tansmith.cli._built_in import Output, outline_of
from tansmith.cli._options import Theme
from tansmith.cli._output import plural, print_json, say
from tansmith.model.errors import InputError
from tansmith.words import named
from tansmith.words.levels import level_word

if TYPE_CHECKING:
    from tansmith.model.pack import Entry, Pack

_NUMBERS = ("answers", "distinct", "spots", "tempting", "difficulty", "blind", "effort", "level")


def command(
    names: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PACK]...", help="Packs to show, by number or name, or `daily`."),
    ] = None,
    output: Output = None,
    theme: Theme = "classic",
    json: options.Json = False,
    lang: options.Lang = "en",
) -> int:
    """List and draw the built-in figures."""
    from tansmith.drawing.themes import theme_of
    from tansmith.files.json.pack import write_pack
    from tansmith.files.saving import check_output
    from tansmith.files.shipped import DAILY, built_in_packs, daily_bank
    from tansmith.writing import PICTURES, write

    look = theme_of(theme)
    suffix = check_output(output, (*PICTURES, ".json"))
    numbered = {str(number): pack for number, pack in enumerate(built_in_packs(), 1)}
    # The bank would swamp a sheet, so it is saved only when named.
    keys = dict.fromkeys([_key(name, numbered) for name in names or numbered])
    if not names and not output:
        keys[DAILY] = None
    packs = {key: daily_bank() if key == DAILY else numbered[key] for key in keys}

    if output:
        first, *others = packs.values()
        entries = tuple(entry for pack in packs.values() for entry in pack)
        if suffix == ".json":
            write_pack(replace(first, name="Tansmith" if others else first.name, entries=entries), output)
        else:
            figures = [replace(entry.figure, name=named("figure", entry.name)) for entry in entries]
            write(output, figures, style="silhouette", theme=look, columns=10 if others else None)
    for key, pack in packs.items():
        if json:
            for entry in pack:
                print_json(_line(pack, entry))
        elif names:
            _in_full(pack)
        elif key == DAILY:
            say(f"{DAILY}: {plural(len(pack), 'plain figure')}, for today's shape")
        else:
            listed = ", ".join(named("figure", entry.name) for entry in pack)
            say(f"{key}. {named('pack', pack.name)}: {listed}")
    return 0


def _key(name: str, numbered: dict[str, Pack]) -> str:
    from tansmith.files.shipped import DAILY

    known = {pack.name.lower(): key for key, pack in numbered.items()} | {k: k for k in [*numbered, DAILY]}
    if (key := known.get(" ".join(name.lower().replace("-", " ").split()))) is None:
        listed = ", ".join(f"{key} ({pack.name})" for key, pack in numbered.items())
        raise InputError(f"there is no built-in pack {name[:60]!r}; there are {listed} and {DAILY}")
    return key


def _line(pack: Pack, entry: Entry) -> dict[str, Any]:
    assert entry.grade  # every shipped figure has one
    numbers = entry.grade.to_json()
    return {
        "pack": named("pack", pack.name),
        "name": named("figure", entry.name),
        "id": entry.figure.id,
        **{key: numbers[key] for key in _NUMBERS},
        "outline": outline_of(entry),
    }


def _in_full(pack: Pack) -> None:
    say(f"{named('pack', pack.name):<20} answers  tempting spots  difficulty  effort")
    for entry in pack:
        grade = entry.grade
        assert grade
        counts = f"{named('figure', entry.name):<18} {grade.answers:>7}  {grade.tempting:>14}"
        say(f"  {counts}  {grade.difficulty:>10.1f}  {grade.effort:>6.1f}  {level_word(grade.level).lower()}")
