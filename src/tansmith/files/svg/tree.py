"""An SVG file as a tree of elements. Nothing that it refers to is fetched or opened."""

from __future__ import annotations

import binascii
import re
from urllib.parse import unquote_to_bytes
from xml.etree.ElementTree import Element, TreeBuilder
from xml.parsers import expat

from tansmith.model.errors import InputError
from tansmith.model.limits import MOST_NESTING
from tansmith.model.remarks import remark

MOST_ELEMENTS = 500_000
_LONGEST_ENTITY = 1000  # Illustrator's hold a namespace or a style
_MOST_EXPANSION = 10_000_000


class Tree:
    """Tags have no prefix, and `xlink:href` is `href`: editors often leave prefixes undeclared."""

    def __init__(self, data: bytes) -> None:
        self.by_id: dict[str, Element] = {}
        self.parents: dict[Element, Element] = {}
        self.linked_sheets: list[str] = []
        self._open: list[Element] = []
        self._builder = TreeBuilder()
        self._data = data.lstrip()
        self.document = self._parse()
        root = next(self.document.iter("svg"), None)
        if root is None:
            raise InputError(f"the file is XML with the root <{self.document.tag}>, not SVG")
        self.root = root

    def linked(self, text: str | None) -> Element | None:
        """What `#id` or `url(#id)` names."""
        match = re.match(r"\s*(?:url\(\s*[\"']?)?#([^\"')]+)", text) if text else None
        return self.by_id.get(unquote_to_bytes(match[1].strip()).decode(errors="replace")) if match else None

    def _parse(self) -> Element:
        parser = expat.ParserCreate("utf-8")  # whatever it declares, it has been decoded already
        parser.buffer_text = True
        parser.StartElementHandler = self._start
        parser.EndElementHandler = lambda _: self._builder.end(self._open.pop().tag)
        parser.CharacterDataHandler = self._builder.data
        parser.EntityDeclHandler = self._entity
        parser.ProcessingInstructionHandler = self._instruction
        try:
            parser.Parse(self._data, True)
        except expat.ExpatError as error:
            cause = expat.ErrorString(error.code)
            if re.search(rb"(?i)<html|<!doctype html", self._data[:500]):
                raise InputError(
                    remark("the file is a web page, not SVG; save the picture on it instead")
                ) from None
            if cause.startswith(("no element", "unclosed", "partial")):
                raise InputError(remark("the SVG is cut short (truncated)")) from None
            raise InputError(
                remark(
                    "the SVG is malformed XML at line {line}: {cause}", line=str(error.lineno), cause=cause
                )
            ) from None
        return self._builder.close()

    def _start(self, tag: str, attributes: dict[str, str]) -> None:
        if len(self._open) >= MOST_NESTING:
            raise InputError(f"the SVG is nested past the limit of {MOST_NESTING} levels")
        if len(self.parents) >= MOST_ELEMENTS:
            raise InputError(f"the SVG has more elements than the limit of {MOST_ELEMENTS:,}")
        for key in [key for key in attributes if key.endswith(":href")]:
            attributes.setdefault("href", attributes.pop(key))
        element = self._builder.start(tag.rpartition(":")[2], attributes)
        if self._open:
            self.parents[element] = self._open[-1]
        self._open.append(element)
        if "id" in attributes:
            self.by_id.setdefault(attributes["id"], element)

    def _instruction(self, target: str, text: str) -> None:
        if target == "xml-stylesheet" and (link := re.search(r"href\s*=\s*([\"'])(.*?)\1", text)):
            self.linked_sheets.append(link[2])

    def _entity(self, name: str, is_parameter: bool, value: str | None, *_: str | None) -> None:
        if value is None:
            raise InputError(f"the XML entity {name[:30]!r} refers to another file, which is not allowed")
        if is_parameter or "&" in value:
            raise InputError(f"the XML entity {name[:30]!r} expands to other entities, which is not allowed")
        uses = self._data.count(f"&{name};".encode())
        if len(value) > _LONGEST_ENTITY or uses * len(value) > _MOST_EXPANSION:
            raise InputError(f"the XML entity {name[:30]!r} expands to too much text")


def embedded(link: str) -> bytes | None:
    """The bytes in a `data:` link. Any other link leads outside the file."""
    head, _, body = link.strip().partition(",")
    if not head.lower().startswith("data:"):
        return None
    try:
        data = unquote_to_bytes(body)
        return binascii.a2b_base64(data + b"==") if head.lower().endswith("base64") else data
    except binascii.Error:
        return None
