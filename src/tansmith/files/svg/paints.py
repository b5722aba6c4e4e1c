"""What a fill, a stroke or a filter looks like, as far as a silhouette can tell."""

from __future__ import annotations

import re
from xml.etree.ElementTree import Element

from tansmith.files.svg.colours import BLACK, CLEAR, GREY, Colour, colour_of, mean_of
from tansmith.files.svg.paths import Ruler
from tansmith.files.svg.style import Style, Styles
from tansmith.files.svg.tree import Tree
from tansmith.model.errors import InputError

_GRADIENTS = ("linearGradient", "radialGradient")


class Paints:
    def __init__(self, tree: Tree, styles: Styles) -> None:
        self._tree, self._styles = tree, styles
        self._stops: dict[Element, list[Colour]] = {}

    def colours(self, key: str, style: Style) -> list[Colour]:
        """The mean colour of a `fill` or `stroke`, and then a gradient's extremes. A pattern is grey."""
        text = style[key]
        if text.lower().startswith("url("):
            server = self._tree.linked(text)
            if server is not None:
                return self._gradient(server) if server.tag in _GRADIENTS else [GREY]
            text = text.partition(")")[2] or "gray"  # the fallback; a shape that lost its gradient was meant
        return [_plain(text, style)]

    def tile(self, style: Style) -> dict[str, str] | None:
        """The attributes of the pattern that fills a shape, if one does."""
        server = self._tree.linked(style["fill"]) if style["fill"].startswith("url") else None
        if server is None or server.tag != "pattern":
            return None
        return {key: value for one in self._chain(server)[::-1] for key, value in one.attrib.items()}

    def keeps_shape(self, text: str) -> bool:
        """Whether a filter lays the shape itself over whatever it makes, as a drop shadow does."""
        if not text.startswith("url"):
            return text == "none" or bool(re.fullmatch(r"(\s*drop-shadow\((?:[^()]|\([^()]*\))*\))+", text))
        steps = self._tree.linked(text)
        if steps is None:
            return True
        whole = {"SourceGraphic"}  # the results that hold the shape in its place
        last = "SourceGraphic"
        for number, step in enumerate(steps):
            top = (step[-1] if step.tag == "feMerge" and len(step) else step).get("in", last)
            over = step.tag in ("feMerge", "feBlend", "feDropShadow") or (
                step.tag == "feComposite" and step.get("operator", "over") == "over"
            )
            last = step.get("result", str(number))
            whole = whole | {last} if over and (top in whole or step.get("in2") in whole) else whole - {last}
        return last in whole

    def _chain(self, element: Element) -> list[Element]:
        chain = [element]
        while len(chain) < 10 and (base := self._tree.linked(chain[-1].get("href"))) is not None:
            chain.append(base)
        return chain

    def _gradient(self, gradient: Element) -> list[Colour]:
        if gradient not in self._stops:
            holder = next((one for one in self._chain(gradient) if one.find("stop") is not None), gradient)
            above = self._styles.at(holder)
            stops = [above | self._styles.own(stop, above) for stop in holder.findall("stop")]
            colours = [
                _plain(stop.get("stop-color", "black"), stop).faded(share_of(stop.get("stop-opacity")))
                for stop in stops
            ] or [CLEAR]
            by_light = sorted(colours, key=lambda colour: colour.luminance * colour.alpha)
            by_alpha = sorted(colours, key=lambda colour: colour.alpha)
            ends = [by_light[0], by_light[-1], by_alpha[0], by_alpha[-1]]
            self._stops[gradient] = [mean_of(colours), *ends]
        return self._stops[gradient]


def _plain(text: str, style: Style) -> Colour:
    return colour_of(style["color"] if text.strip().lower() == "currentcolor" else text) or BLACK


def share_of(text: str | None) -> float:
    """An opacity."""
    try:
        return min(1, max(0, Ruler().length(text, 1, 1)))
    except InputError:
        return 1
