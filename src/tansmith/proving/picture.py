"""A proof as a picture: one panel for a simple reason, or a tree with a card for each case."""

from __future__ import annotations

import cmath
from collections.abc import Sequence
from dataclasses import replace
from itertools import islice
from statistics import fmean

from tansmith.drawing.panels import disc
from tansmith.drawing.scene import Cell, Line, Mark, Panel, Scene, Shape, Text, scaled, sheet
from tansmith.drawing.themes import Theme, mixed
from tansmith.files.content import Frame
from tansmith.model.geometry import Ring
from tansmith.proving import wording
from tansmith.proving.proof import Argument, Proof
from tansmith.proving.room import near_try
from tansmith.proving.tree import Case
from tansmith.words.everyday import sentence

MOST_DRAWN = 120  # cases
_CARD, _GAP, _INDENT, _ACROSS = 260, 24, 56, 4  # pixels, and the dead ends in a row


def proof_scene(proof: Proof, theme: Theme) -> Scene:
    told = proof.argument
    assert told is not None
    if told.room or not told.tree.cases:
        return sheet([_only_panel(proof, theme)], theme)
    return _Tree(told, theme).scene(wording.headline(proof.name, proof.count or 0, proof.distinct or 0))


def _only_panel(proof: Proof, theme: Theme) -> Panel:
    told = proof.argument
    assert told is not None
    if told.room:
        figure, tries = told.figure, near_try(told.figure, told.piece_set, told.room)
        marks: list[Mark] = [Shape(figure.rings, _empty(theme))]
        for piece, ring in zip(told.room.pieces, tries, strict=False):
            marks.append(Shape([ring], theme.colour(piece), theme.paper, 1.5, 0.7))
        note = sentence(wording.why_no_room(told.room, told.piece_set, exact=True))
        marks.append(Shape(figure.rings, None, theme.ink, 1.5))
        panel = Panel(marks, "", f"{note}\n{wording.ONE_TRY}" if tries else note, figure.y_up)
    else:
        panel = _panel(told, told.tree, theme)
    return replace(panel, caption=wording.headline(proof.name, proof.count or 0, proof.distinct or 0))


def _empty(theme: Theme) -> str:
    return mixed(theme.ink, theme.paper, 0.86)


def _panel(told: Argument, case: Case, theme: Theme) -> Panel:
    figure, ending = told.figure, case.ending

    def ring(points: Sequence[complex]) -> Ring:
        return tuple(map(told.in_figure, points))

    left, top, right, bottom = figure.bounds
    reach = max(right - left, bottom - top)
    edge = 0.05 * reach  # room for the letters, so that every card has one scale
    marks: list[Mark] = [Shape([((left - edge, top - edge), (right + edge, bottom + edge))])]
    marks.append(Shape(figure.rings, _empty(theme)))
    for move in case.moves:
        fill = mixed(theme.colour(move.kind), theme.paper, 0 if move is case.moves[-1] else 0.45)
        marks.append(Shape([ring(move.ring)], fill, theme.paper, 1.5))
    marks.append(Shape(figure.rings, None, theme.ink, 1.2))

    at = ending.at if ending else case.opening.at if case.opening else ()
    if ending and ending.kind == "width":
        along = (at[1] - at[0]) / abs(at[1] - at[0])
        spread = [a / along for a, _ in case.position.walls]
        xs, ys = [z.real for z in spread], [z.imag for z in spread]
        for y in min(ys), max(ys):
            marks.append(
                Line(ring([complex(x, y) * along for x in (min(xs), max(xs))]), theme.ink, 2.5, True)
            )
        if not case.moves:  # the piece at its narrowest, standing on one line
            poses = (pose.ring for pose in case.position.stock.poses[1] if pose.kind == ending.piece)
            pose = min(poses, key=lambda one: max(z.imag for z in one) - min(z.imag for z in one))
            shift = complex(fmean(xs) - fmean(z.real for z in pose), min(ys) - min(z.imag for z in pose))
            marks.append(
                Shape([ring([(z + shift) * along for z in pose])], theme.colour(ending.piece), opacity=0.7)
            )
        at = ()
    elif ending and ending.kind == "area":
        marks.append(Shape([ring(at)], None, theme.ink, 3.5))
        at = at[:1]
    elif ending and ending.kind == "angle":
        way, radius = (at[1] - at[0]) / abs(at[1] - at[0]), 0.1 * reach / figure.unit
        arc = [at[0] + way * cmath.rect(radius, ending.value * k / 16) for k in range(17)]
        marks.append(Line(ring(arc), theme.ink, 2.5))
        at = at[:1]
    elif at:
        marks.append(Line(ring(at), theme.ink, 4))
    letters = dict(zip(at, "AB", strict=False))
    for point, letter in letters.items():
        x, y = told.in_figure(point)
        label = told.in_figure(point + _outwards(case, point) * 0.055 * reach / figure.unit)
        marks += [
            Shape([disc((x, y), 0.014 * reach)], theme.ink),
            Shape([disc(label, 0.04 * reach)], theme.paper, opacity=0.85),
        ]
        marks.append(Text(label, letter, theme.ink, 14, True))
    note = sentence(wording.argument(case, told.piece_set, lambda z: letters.get(z, "")))
    if ending and case.moves and ending.kind != "width":
        note += f"\n{wording.remaining(case, told.piece_set)}"
    return Panel(marks, wording.title(case, told.piece_set), note, figure.y_up)


def _outwards(case: Case, point: complex) -> complex:
    """Away from what is empty at a corner."""
    angle, (a, b) = min((t for t in case.position.turns.values() if t[1][0] == point), key=lambda t: t[0])
    return -(b - a) / abs(b - a) * cmath.rect(1, angle / 2)


class _Tree:
    """A case that branches begins a row. Its dead ends lie beside it, and its other cases beneath."""

    def __init__(self, told: Argument, theme: Theme) -> None:
        self.told, self.theme = told, theme
        self.drawn = {case.name for case in islice(told.tree, MOST_DRAWN)}
        self.marks: list[Mark] = []
        self.right = 0.0

    def scene(self, title: str) -> Scene:
        theme, bottom = self.theme, self.row(self.told.tree, _GAP, 5 * _GAP)
        middle = (width := round(max(self.right + _GAP, 3 * _CARD))) / 2
        words = [Text((middle, 1.4 * _GAP), title, theme.ink, 22, True)]
        words.append(Text((middle, 2.5 * _GAP), wording.HOW_TO_READ, theme.faint, 13))
        words.append(Text((middle, 3.3 * _GAP), wording.legend(self.told.piece_set), theme.faint, 13))
        if more := self.told.tree.size - len(self.drawn):
            words.append(Text((middle, bottom + _GAP / 2), wording.more_cases(more), theme.ink, 16))
            bottom += 2 * _GAP
        return Scene(width, round(bottom), theme.paper, [Cell(self.marks, "", 1, Frame())], words)

    def row(self, case: Case, x: float, y: float) -> float:
        """Draws a case with all below it, and gives where the next row begins."""
        foot = bottom = self.card(case, x, y)
        cases = [one for one in case.cases if one.name in self.drawn]
        stem, level = x + _CARD + _GAP, y + _GAP
        for place, end in enumerate(one for one in cases if not one.cases):
            if place and not place % _ACROSS:
                y = bottom + 1.5 * _GAP
            left = stem + _GAP + place % _ACROSS * (_CARD + _GAP / 2)
            middle, above = left + _CARD / 2, y - _GAP / 2
            self.line((x + _CARD, level), (stem, level), (stem, above), (middle, above), (middle, y))
            bottom = max(bottom, self.card(end, left, y))
        bottom += 1.5 * _GAP
        for branch in (one for one in cases if one.cases):
            self.line((x + _GAP, foot), (x + _GAP, bottom + _GAP), (x + _INDENT, bottom + _GAP))
            bottom = self.row(branch, x + _INDENT, bottom)
        return bottom

    def card(self, case: Case, x: float, y: float) -> float:
        theme = self.theme
        card = sheet([_panel(self.told, case, theme)], theme, size=_CARD)
        right, bottom = x + _CARD, y + card.height
        colour = theme.faint if case.cases or case.answers else theme.accent
        self.marks.append(Shape([((x, y), (right, y), (right, bottom), (x, bottom))], None, colour, 1.5))
        self.marks += [scaled(mark, Frame(e=x, f=y)) for mark in (*card.cells[0].marks, *card.words)]
        self.right = max(self.right, right)
        return bottom

    def line(self, *points: tuple[float, float]) -> None:
        self.marks.append(Line(points, self.theme.faint, 2))
