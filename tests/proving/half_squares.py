"""Random figures of half-squares, made without the pieces."""

from itertools import product

from tansmith import Figure

CORNERS = [(0, 0), (1, 0), (1, 1), (0, 1)]


def half(x, y, k):
    return [(x + dx, y + dy) for dx, dy in (CORNERS * 2)[k : k + 3]]


def random_figure(rng, *, shared=2, huddle=0):
    """Sixteen halves, each added where it shares at least so many corners with an earlier one.

    With `huddle`, the chance of a place grows as that power of the corners that it shares with them all.
    """
    chosen = [(0, 0, rng.randrange(4))]
    meets = {}
    while len(chosen) < 16:
        x, y, k = chosen[-1]
        for place in product((x - 1, x, x + 1), (y - 1, y, y + 1), range(4)):
            meets.setdefault(place, []).append(len({*half(x, y, k)} & {*half(*place)}))
        taken = {(x, y, (k + step) % 4) for x, y, k in chosen for step in (-1, 0, 1)}
        places = [place for place, counts in meets.items() if place not in taken and max(counts) >= shared]
        chosen += rng.choices(places, [sum(meets[place]) ** huddle for place in places])
    return Figure.from_polygons([[half(*one)] for one in chosen])
