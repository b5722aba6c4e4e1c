"""Real pieces on a table, laid by hand and seen by a tilted camera, where the truth is known."""

import math
import random
from dataclasses import dataclass

import numpy as np
import shapely
from pictures.canvas import Canvas, pieces_of
from pictures.scenes import BRIGHT, WOOD
from PIL import Image, ImageFilter
from shapely import affinity

import tansmith
from tansmith.files.shipped import built_in_packs

CASES = (
    "right",
    "one moved",
    "one slid",
    "one turned",
    "one loose",
    "one missing",
    "another figure",
    "loose",
)
ENTRIES = [entry for pack in built_in_packs() for entry in pack]


@dataclass
class Laid:
    entry: object  # the figure that is asked for
    names: list
    pieces: list  # polygons in units
    moved: int | None = None


def lay(rng, case):
    """Some answer to a built-in figure, with that fault."""
    while True:
        entry = rng.choice(ENTRIES)
        answer = rng.choice((rng.choice(ENTRIES) if case == "another figure" else entry).answers)
        names, pieces, k = [p.piece for p in answer], pieces_of(answer), rng.randrange(7)
        if case == "right":
            return Laid(entry, names, pieces)
        if case == "one missing":
            return Laid(entry, names[:k] + names[k + 1 :], pieces[:k] + pieces[k + 1 :])
        if case == "loose":
            strewn = []
            for piece in pieces:
                strewn.append(_strewn(rng, piece, strewn))
            return Laid(entry, names, strewn)
        others = pieces[:k] + pieces[k + 1 :]
        if case != "another figure":
            pieces[k] = _CHANGES[case](rng, pieces[k], others)
        gap = min(pieces[k].distance(other) for other in others)
        legal = all((pieces[k] & other).area < 1e-4 for other in others) and (
            gap < 1e-3 or case == "one loose"
        )
        if legal and _silhouette_id(pieces) != entry.figure.id:
            return Laid(entry, names, pieces, None if case == "another figure" else k)


def _silhouette_id(pieces):
    return tansmith.Figure.from_polygons([[piece.exterior.coords] for piece in pieces]).id


def _corner(rng, piece):
    return np.array(rng.choice(piece.exterior.coords[:-1]))


def _moved(rng, piece, others):
    piece = affinity.rotate(piece, 45 * rng.randrange(8))
    return affinity.translate(piece, *_corner(rng, rng.choice(others)) - _corner(rng, piece))


def _slid(rng, piece, _others):
    """Along one of its sides, by as little as the difference between √2 and 1."""
    side = rng.choice(np.diff(piece.exterior.coords, axis=0))
    return affinity.translate(piece, *side / np.linalg.norm(side) * rng.choice([-1, 1]) * (math.sqrt(2) - 1))


def _turned(rng, piece, _others):
    return affinity.rotate(piece, rng.choice([-45, 45, 90, 180]), tuple(_corner(rng, piece)))


def _strewn(rng, piece, others):
    while True:
        turned = affinity.rotate(piece, rng.uniform(0, 360))
        x, y = np.array([rng.uniform(-1, 6), rng.uniform(-1, 6)]) - turned.centroid.coords[0]
        if all(other.distance(affinity.translate(turned, x, y)) > 0.6 for other in others):
            return affinity.translate(turned, x, y)


_CHANGES = {"one moved": _moved, "one slid": _slid, "one turned": _turned, "one loose": _strewn}


def photo_of_cat(loose=None, seed=1):
    """The built-in cat, perhaps with the piece of that name lying well away from it."""
    rng, answer = random.Random(seed), next(entry for entry in ENTRIES if entry.name == "cat").answers[0]
    pieces = pieces_of(answer)
    if loose:
        k = [placement.piece for placement in answer].index(loose)
        pieces[k] = _strewn(rng, pieces[k], pieces)
    return photo_of(rng, seen_by_camera(rng, by_hand(rng, pieces), 20))[0]


def by_hand(rng, pieces):
    """Spread by up to 8%, and each piece up to 4° askew and 0.06 units astray, clear of the others."""
    spread = rng.uniform(0.02, 0.08)
    laid = [affinity.translate(p, *np.array(p.centroid.coords[0]) * spread) for p in pieces]
    for k in list(range(len(laid))) * 2:
        home = affinity.translate(pieces[k], *np.array(pieces[k].centroid.coords[0]) * spread)
        tried = affinity.rotate(home, rng.uniform(-4, 4), "centroid")
        tried = affinity.translate(tried, rng.uniform(-0.04, 0.04), rng.uniform(-0.04, 0.04))
        if not any(tried.intersects(other) for other in laid[:k] + laid[k + 1 :]):
            laid[k] = tried
    return laid


def seen_by_camera(rng, pieces, tilt):
    """Turned, perhaps mirrored, from 10 to 16 units away, and leaning so many degrees."""
    middle, far = shapely.MultiPolygon(pieces).envelope.centroid.coords[0], rng.uniform(10, 16)
    turn, roll = np.exp(1j * rng.uniform(0, math.tau)), np.exp(1j * rng.uniform(0, math.tau))
    side, lean = rng.choice([1j, -1j]), math.radians(tilt)

    def projected(points):
        z = (points - middle) @ (1, side) * turn
        z = (z.real + 1j * z.imag * math.cos(lean)) * far / (far + z.imag * math.sin(lean)) * roll
        return np.column_stack([z.real, z.imag])

    return list(shapely.transform(pieces, projected))


def photo_of(rng, pieces, size=(800, 600)):
    """Wood, plastic or black card with worn tips, casting shadows. Also gives where each piece lies."""
    cloth, colours = rng.choice([("white", WOOD), ("#ddd", BRIGHT), ("#2a3340", WOOD), ("#eee", ["#222"])])
    canvas = Canvas(*size, cloth)
    pieces = canvas.place(pieces, np.multiply(size * 2, (0.12, 0.12, 0.88, 0.88)).tolist())
    unit = math.sqrt(sum(piece.area for piece in pieces) / 8)
    worn = [piece.buffer(-0.04 * unit).buffer(0.03 * unit) for piece in pieces]
    shade = Image.new("RGBA", (1, 1), cloth).point(lambda level: level * 0.7).getpixel((0, 0))
    canvas.paint([affinity.translate(piece, unit / 40, unit / 30) for piece in worn], [(*shade[:3], 255)])
    canvas.image = canvas.image.filter(ImageFilter.BoxBlur(unit / 40 * canvas.fine))
    canvas.paint(worn, colours)
    return canvas.photograph(rng).data, pieces
