"""The style of each element: its attributes, under the style sheets' rules, under its own `style`."""

from __future__ import annotations

import re
from collections.abc import Iterable, Mapping
from functools import cache
from typing import Any
from xml.etree.ElementTree import Element

from tansmith.files.svg.colours import colour_of
from tansmith.files.svg.tree import Tree, embedded
from tansmith.model.errors import InputError
from tansmith.model.limits import MOST_NESTING

Style = Mapping[str, str]
_Declaration = tuple[str, str, bool]  # a property, its value, and whether it is important

COLOURS = ("fill", "stroke", "color", "stop-color", "flood-color", "background-color")
_INITIAL = {
    "fill": "black",
    "stroke": "none",
    "color": "black",
    "fill-rule": "nonzero",
    "clip-rule": "nonzero",
    "fill-opacity": "1",
    "stroke-opacity": "1",
    "stroke-width": "1",
    "stroke-dasharray": "none",
    "visibility": "visible",
    "marker": "none",
    "marker-start": "none",
    "marker-mid": "none",
    "marker-end": "none",
}
_VARIABLE = re.compile(r"var\(\s*(--[\w-]+)\s*(?:,((?:[^()]|\((?:[^()]|\([^()]*\))*\))*))?\)")
_LONGEST_VALUE = 10_000  # variables that hold each other could double without end
_SCREEN = 1000  # pixels across, for media queries


class Styles:
    def __init__(self, tree: Tree) -> None:
        self.unread: list[str] = []  # style sheets in other files
        self._tree = tree
        self._inline = cache(lambda text: _declarations(_tokens(text)))
        self._ruled: dict[Element, list[_Declaration]] = {}
        self._rules: list[tuple[Any, list[_Declaration]]] = []
        try:
            for link in tree.linked_sheets:
                self._import(link, 0)
            for sheet in tree.document.iter("style"):
                if "css" in (sheet.get("type") or "css") and _is_for_screen(sheet.get("media", "")):
                    self._add(_tokens("".join(sheet.itertext()), sheet=True), "", 0)
            if self._rules:
                self._match()
        except RecursionError:
            raise InputError(f"the SVG's styles are nested past the limit of {MOST_NESTING} levels") from None

    def own(self, element: Element, above: Style) -> dict[str, str]:
        """What the element sets for itself, given what it inherits."""
        style = {k: v for k, v in element.attrib.items() if k not in COLOURS or _is_paint(v)}
        declared = self._ruled.get(element, [])
        if "style" in style:
            declared = declared + self._inline(style.pop("style"))
        style |= {key: value for key, value, _ in sorted(declared, key=lambda one: one[2])}
        for key, value in list(style.items()):
            if "var(" in value:
                value = style[key] = _substituted(value, {**above, **style})
            if value == "initial" and key in _INITIAL:
                style[key] = _INITIAL[key]
            elif value in ("", "inherit", "unset", "revert") and not key.startswith("data-"):
                del style[key]
        return style

    def at(self, element: Element | None) -> dict[str, str]:
        """What an element hands down where it stands in the file."""
        if element is None:
            return dict(_INITIAL)
        above = self.at(self._tree.parents.get(element))
        return handed_down(above, self.own(element, above))

    def _import(self, link: str, depth: int) -> None:
        if (data := embedded(link)) is not None:
            self._add(_tokens(data.decode(errors="replace"), sheet=True), "", depth + 1)
        elif "font" not in link.lower() and not link.startswith("#"):
            self.unread.append(link)

    def _add(self, rules: Iterable[Any], outer: str, depth: int) -> None:
        import cssselect2
        import tinycss2

        if depth > MOST_NESTING:
            raise RecursionError
        for rule in rules:
            if rule.type == "qualified-rule":
                selector = tinycss2.serialize(rule.prelude)
                if outer:
                    selector = (selector if "&" in selector else f"& {selector}").replace(
                        "&", f":is({outer})"
                    )
                inside = _tokens(rule.content)
                try:
                    compiled = cssselect2.compile_selector_list(
                        selector[:_LONGEST_VALUE] if outer else selector
                    )
                except (cssselect2.SelectorError, SyntaxError):
                    continue  # as a browser drops it
                declarations = _declarations(inside)
                self._rules += [(one, declarations) for one in compiled if not one.pseudo_element]
                self._add(inside, selector[:_LONGEST_VALUE], depth + 1)
            elif rule.type == "at-rule":
                words = [token for token in rule.prelude if token.type != "whitespace"]
                if rule.lower_at_keyword == "import" and words:
                    link = (getattr(words[0], "arguments", None) or words)[0]
                    if _is_for_screen(tinycss2.serialize(words[1:])):
                        self._import(str(getattr(link, "value", "")), depth)
                elif rule.content and _holds(rule.lower_at_keyword, tinycss2.serialize(rule.prelude)):
                    self._add(_tokens(rule.content), outer, depth + 1)

    def _match(self) -> None:
        import cssselect2

        matcher = cssselect2.Matcher()
        for selector, declarations in self._rules:
            matcher.add_selector(selector, declarations)
        for wrapper in cssselect2.ElementWrapper.from_xml_root(self._tree.document).iter_subtree():
            if matches := matcher.match(wrapper):
                self._ruled[wrapper.etree_element] = [one for *_, some in matches for one in some]


def handed_down(above: Style, own: Style) -> dict[str, str]:
    passed = {k: v.strip() for k, v in own.items() if k in _INITIAL or k.startswith("--")}
    if passed.get("color", "").lower() == "currentcolor":
        del passed["color"]
    return {**above, **passed}


def _tokens(css: Any, sheet: bool = False) -> list[Any]:
    import tinycss2

    parse = tinycss2.parse_stylesheet if sheet else tinycss2.parse_blocks_contents
    return list(parse(css, skip_comments=True, skip_whitespace=True))


def _declarations(parsed: Iterable[Any]) -> list[_Declaration]:
    """Less those with a colour that is none, so that an earlier one stands."""
    import tinycss2

    found = []
    for one in parsed:
        if one.type == "declaration":
            key = one.name if one.name.startswith("--") else one.lower_name
            try:
                value = tinycss2.serialize(one.value).strip()
            except (RecursionError, TypeError):
                continue
            if key not in COLOURS or _is_paint(value):
                found.append((key, value.lower() if value.isalpha() else value, one.important))
    return found


def _is_paint(text: str) -> bool:
    return bool(
        re.search(r"(?i)url\(|var\(|currentcolor|inherit|initial|unset|context-", text) or colour_of(text)
    )


def _substituted(value: str, style: Style) -> str:
    for _ in range(10):
        value = _VARIABLE.sub(lambda m: style.get(m[1], m[2] or "")[:_LONGEST_VALUE], value[:_LONGEST_VALUE])
    return value.strip()


def _holds(keyword: str, condition: str) -> bool:
    if keyword == "media":
        return _is_for_screen(condition)
    return keyword == "layer" or (keyword == "supports" and not condition.strip().startswith("not"))


def _is_for_screen(queries: str) -> bool:
    """Whether a list of media queries holds on a desktop screen with a light theme."""

    def holds(query: str) -> bool:
        widths = re.findall(r"(min|max)-(?:width|height)\s*:\s*(\d+)", query)
        fits = all((int(limit[:9]) <= _SCREEN) == (end == "min") for end, limit in widths)
        other = re.search(r"print|speech|dark|forced-colors|portrait|reduce|contrast|inverted", query)
        return (fits and not other) != query.strip().startswith("not")

    return any(map(holds, queries.lower().split(",")))
