"""Gathering the messages of the Python, the JavaScript and the built-in names into the catalogues."""

from __future__ import annotations

import ast
import json
import re
from collections.abc import Iterator
from io import BytesIO
from pathlib import Path

from babel.messages import Catalog
from babel.messages.pofile import write_po

from tansmith.words import CATALOGUES, catalogue, stem_of
from tansmith.words.pieces import built_in_phrases

PACKAGE = Path(__file__).parents[1]
_STRINGS = {"_": 1, "N_": 1, "remark": 1, "ngettext": 2, "pgettext": 2}  # how many each call begins with
_LITERAL = r""" "(?:\\.|[^"\\])*" | '(?:\\.|[^'\\])*' """
# Babel's own reader of JavaScript passes over a call that fills a blank of another.
_CALL = re.compile(rf"(?<![\w.$]) ({'|'.join(_STRINGS)}) \(\s* ({_LITERAL}) (?:,\s* ({_LITERAL}))?", re.X)
_NAMED = ("packs/[0-9]-*.json", "shelves/*.json", "library/index.json")
_HEADER = "# Tansmith in {}, translated by a model. Corrections are welcome."

_Call = tuple[str, list[str]]


def messages(package: Path = PACKAGE) -> Catalog:
    """Every message, with the files that say it."""
    found = Catalog()
    sources = [(path, _python_calls) for path in package.rglob("*.py")]
    sources += [(path, _script_calls) for path in package.glob("web/**/*.js")]
    for path, calls in sorted(sources):
        for function, strings in calls(path.read_text("utf-8")):
            context = strings.pop(0) if function == "pgettext" else None
            where = [(path.relative_to(package).as_posix(), 0)]
            found.add(tuple(strings) if strings[1:] else strings[0], locations=where, context=context)
    for kind, name in _names(package / "data"):
        if len(name) > 1:  # a letter or a digit is the same in every language
            found.add(name, locations=[("data/", 0)], context=kind)
    return found


def updated(code: str, template: Catalog) -> bytes:
    """A language's catalogue with just those messages. Sorted and undated, so that changes merge well."""
    old = catalogue(code) if (CATALOGUES / f"{code}.po").exists() else Catalog(code)
    old.update(template, no_fuzzy_matching=True)
    english_name = old.locale.english_name if old.locale else code
    header = (
        f"Language: {code}",
        f"Plural-Forms: {old.plural_forms}",
        "Content-Type: text/plain; charset=utf-8",
    )
    comment = _HEADER.format(english_name) if old.fuzzy else old.header_comment
    lines = [comment, 'msgid ""', 'msgstr ""', *(f'"{line}\\n"' for line in header), "", ""]
    body = BytesIO()
    write_po(body, old, 0, omit_header=True, sort_output=True, ignore_obsolete=True, include_lineno=False)
    return "\n".join(lines).encode() + body.getvalue().rstrip() + b"\n"


def _python_calls(source: str) -> Iterator[_Call]:
    for node in ast.walk(ast.parse(source)) if re.search(r"tansmith\.(words|model\.remarks)", source) else ():
        if isinstance(node, ast.Call) and isinstance(node.func, ast.Name) and node.func.id in _STRINGS:
            yield node.func.id, [ast.literal_eval(text) for text in node.args[: _STRINGS[node.func.id]]]


def _script_calls(source: str) -> Iterator[_Call]:
    for function, *literals in _CALL.findall(source):
        if all(wanted := literals[: _STRINGS[function]]):
            yield function, [ast.literal_eval(literal) for literal in wanted]


def _names(data: Path) -> Iterator[tuple[str, str]]:
    if (data / "sets").exists():
        yield from (("piece", phrase) for phrase in built_in_phrases())
        yield "figure", "figure"  # the stem of those that the site numbers
    for path in data.glob("story.json"):
        story = json.loads(path.read_bytes())
        yield "story", story["title"]
        for part in story["sections"]:
            yield from (("story", text) for text in (part["heading"], part["text"], *part.get("steps", ())))
    for path in sorted(path for pattern in _NAMED for path in data.glob(pattern)):
        saved = json.loads(path.read_bytes())
        yield "pack", saved.get("name", "")
        yield from (("tag", tag) for tag in saved.get("tags", ()))
        yield from (("figure", stem_of(figure["name"])) for figure in saved["figures"])
