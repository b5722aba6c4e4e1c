"""An SVG file as a tree of elements, each with the style that it sets."""

from __future__ import annotations

import re
from collections import defaultdict
from collections.abc import Iterator
from dataclasses import dataclass, field
from xml.parsers import expat

from tansmith.model.errors import InputError
from tansmith.model.limits import MOST_NESTING

MOST_ELEMENTS = 500_000
_LONGEST_ENTITY = 1000  # Illustrator's hold a namespace or a style
_MOST_EXPANSION = 10_000_000
_SIMPLE = re.compile(r"([.#]?)([\w-]+|\*)|\[([\w-]+)(?:=[\"']?([^\]\"']*)[\"']?)?\]")


@dataclass(eq=False, slots=True)
class Element:
    tag: str
    attributes: dict[str, str]
    parent: Element | None
    children: list[Element] = field(default_factory=list)
    style: dict[str, str] | None = None


class Tree:
    def __init__(self, data: bytes) -> None:
        self.by_id: dict[str, Element] = {}
        self._open = [Element("", {}, None)]
        self._css: list[str] = []
        self._elements = 0
        self._data = data.lstrip()
        self._parse()
        roots = [element for element in _descendants(self._open[0]) if element.tag == "svg"]
        if not roots:
            raise InputError(f"the file is XML with the root <{self._open[0].children[0].tag}>, not SVG")
        self.root = roots[0]
        self._rules = _rules("".join(self._css))

    def style_of(self, element: Element) -> dict[str, str]:
        """The element's attributes, under the style sheet's rules, under its own `style`."""
        if element.style is None:
            own = element.attributes
            keys = ["*", element.tag, f"#{own.get('id')}", *(f".{c}" for c in own.get("class", "").split())]
            rules = sorted(rule for key in keys for rule in self._rules.get(key, ()))
            texts = [text for _, selector, text in rules if _matches(selector, element)]
            element.style = own | _declarations(";".join([*texts, own.get("style", "")]))
        return element.style

    def _parse(self) -> None:
        parser = expat.ParserCreate("utf-8")  # whatever it declares, it has been decoded already
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._open.pop()
        parser.CharacterDataHandler = lambda text: self._css.append(text) if self._in_style else None
        parser.EntityDeclHandler = self._entity
        try:
            parser.Parse(self._data, True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            if re.search(rb"(?i)<html|<!doctype html", self._data[:500]):
                raise InputError("the file is a web page, not SVG") from None
            if cause.startswith(("no element", "unclosed", "partial")):
                raise InputError("the SVG is cut short (truncated)") from None
            raise InputError(f"the SVG is malformed XML at line {error.lineno}: {cause}") from None

    @property
    def _in_style(self) -> bool:
        return self._open[-1].tag == "style"

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) > MOST_NESTING:
            raise InputError(f"the SVG is nested past the limit of {MOST_NESTING} levels")
        self._elements += 1
        if self._elements > MOST_ELEMENTS:
            raise InputError(f"the SVG has more elements than the limit of {MOST_ELEMENTS:,}")
        element = Element(tag.rpartition(":")[2], attributes, self._open[-1])
        self._open[-1].children.append(element)
        self._open.append(element)
        if "id" in attributes:
            self.by_id.setdefault(attributes["id"], element)

    def _entity(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        if value is None:
            raise InputError(f"the XML entity {name[:30]!r} refers to another file, which is not allowed")
        if is_parameter or "&" in value:
            raise InputError(f"the XML entity {name[:30]!r} expands to other entities, which is not allowed")
        uses = self._data.count(f"&{name};".encode())
        if len(value) > _LONGEST_ENTITY or uses * len(value) > _MOST_EXPANSION:
            raise InputError(f"the XML entity {name[:30]!r} expands to too much text")


def _descendants(element: Element) -> Iterator[Element]:
    for child in element.children:
        yield child
        if child.tag != "svg":
            yield from _descendants(child)


def _declarations(text: str) -> dict[str, str]:
    pairs = [declaration.partition(":") for declaration in text.split(";") if ":" in declaration]
    pairs.sort(key=lambda pair: "!important" in pair[2])
    return {key.strip().lower(): value.replace("!important", "").strip() for key, _, value in pairs}


def _rules(css: str) -> dict[str, list[tuple[tuple[int, int, int, int], list[str], str]]]:
    """Each rule's weight, selector and declarations, filed under a name that the element must have."""
    css = re.sub(r"(?s)/\*.*?(?:\*/|$)|@[^{};]*+(?:;|$|\{(?:[^{}]|\{[^{}]*+\})*+\})", "", css)
    rules = defaultdict(list)
    for order, block in enumerate(css.split("}")):
        selectors, _, text = block.partition("{")
        for selector in selectors.replace(":root", "svg").split(","):
            steps = selector.replace(">", " > ").split()
            if steps and steps[-1] != ">" and not any(_SIMPLE.sub("", s) for s in steps if s != ">"):
                classes = selector.count(".") + selector.count("[")
                weight = selector.count("#"), classes, sum(step[0].isalpha() for step in steps), order
                key = re.match(r"[.#]?[\w-]+", steps[-1])
                rules[key[0] if key else "*"].append((weight, steps, text))
    return rules


def _matches(steps: list[str], element: Element) -> bool:
    if not _is(steps[-1], element):
        return False
    above, direct = element.parent, False
    for step in steps[-2::-1]:
        if step == ">":
            direct = True
            continue
        while above is not None and not direct and not _is(step, above):
            above = above.parent
        if above is None or not _is(step, above):
            return False
        above, direct = above.parent, False
    return True


def _is(step: str, element: Element) -> bool:
    own = element.attributes
    for sign, word, attribute, value in _SIMPLE.findall(step):
        if attribute:
            holds = attribute in own and value in ("", own[attribute])
        else:
            names: dict[str, list[str]] = {
                ".": own.get("class", "").split(),
                "#": [own.get("id", "")],
                "": [element.tag, "*"],
            }
            holds = word in names[sign]
        if not holds:
            return False
    return True
