"""Seeded worksheets in SVG, with the area and place of each figure on them."""

import math
import random

import shapely

import tansmith
from tansmith.model.sketch import path_data
from tansmith.model.welding import parts_of

STYLES = [
    "silhouette",
    "pieces",
    "outline",
    "lined",
    "gaps",
    "white on cards",
    "on cards",
    "in frames",
    "mixed",
]


def path(shapes, paint):
    rings = [
        [(round(x, 3), round(y, 3)) for x, y in r] for shape in shapes for p in parts_of(shape) for r in p
    ]
    return f'<path d="{path_data(rings, 9)}" fill-rule="evenodd" {paint}/>'


def drawn(answer, style, cell):
    pieces, whole = [shapely.Polygon(p.corners) for p in answer], answer.figure()
    line = 'fill="none" stroke="black"'
    under = {"white on cards": 'fill="navy"', "on cards": 'fill="wheat"', "in frames": line}.get(style)
    card = path([cell], under) if under else ""
    if style in ("pieces", "lined", "gaps"):
        inset = -0.03 * whole.unit if style == "gaps" else 0
        paints = [line if style == "lined" else f'fill="hsl({50 * k},70%,40%)"' for k in range(7)]
        return "".join(path([p.buffer(inset)], paint) for p, paint in zip(pieces, paints, strict=True))
    paint = {"outline": line, "in frames": line, "white on cards": 'fill="white"'}.get(style, "")
    return card + path([whole.shape], paint)


def clutter(rng, width, height):
    """A title turned into paths, a bar and a logo."""
    letters = ["h9v3h-3v11h-3v-11h-3z", "h3v11h6v3h-9z", "m0 7a5 7 0 1 0 0 -.1z", "h3v14h-3z"]
    title = "".join(f'<path d="M{80 + 13 * k} 20{rng.choice(letters)}"/>' for k in range(12))
    star = [(r * math.cos(k * math.pi / 5), r * math.sin(k * math.pi / 5)) for k, r in enumerate([20, 8] * 5)]
    logo = rng.choice(
        ['<circle r="20"/>', '<rect width="22" height="22"/>', f'<path d="{path_data([star])}"/>']
    )
    bar = f'<rect y="{height - 20}" width="{width}" height="{rng.choice([2, 12])}" fill="green"/>'
    return f'{title}{bar}<g transform="translate(35 28)">{logo}</g>'


def sheet(answers, style, seed, same_scale=True):
    rng, columns = random.Random(seed), math.ceil(math.sqrt(len(answers)))
    body, figures = "", []
    for k, answer in enumerate(answers):
        x, y = 150 + 300 * (k % columns), 210 + 300 * (k // columns)
        answer = answer.moved(scale=1 / answer.figure().unit)
        left, top, right, bottom = answer.figure().bounds
        scale = 25 if same_scale else 240 / max(right - left, bottom - top)
        answer = answer.moved(
            scale=scale, shift=(x - scale * (left + right) / 2, y - scale * (top + bottom) / 2)
        )
        own = rng.choice(["silhouette", "pieces", "outline"]) if style == "mixed" else style
        body += drawn(answer, own, shapely.box(x - 140, y - 140, x + 140, y + 140))
        figures.append(answer.figure())
    width, height = 300 * columns, 100 + 300 * math.ceil(len(answers) / columns)
    page = f'<rect width="{width}" height="{height}" fill="white"/>'
    text = f'<svg viewBox="0 0 {width} {height}">{page}{body}{clutter(rng, width, height)}</svg>'
    return text.encode(), figures


def answers_of(*names):
    return [tansmith.solve(tansmith.read(name)[0]).answers[0] for name in names]
