"""The installed game's icons, all drawn from its one SVG."""

from __future__ import annotations

import re
from functools import cache

_GROUND = "#4a2c18"
_BOX = 4  # the side of the boxed set in the SVG
# iOS rounds the corners itself, and Android may cut the icon to a circle of four fifths of its width.
_MARGINS = {"full": 0.7, "maskable": 1.6}


@cache
def icons_of(svg: bytes) -> dict[str, bytes]:
    """Each PNG by its path in the site."""
    wanted = [("plain", 192), ("plain", 512), ("full", 180), ("maskable", 512)]
    return {f"icons/{kind}-{side}.png": _drawn(svg.decode(), kind, side) for kind, side in wanted}


def _drawn(svg: str, kind: str, side: int) -> bytes:
    import resvg_py

    if margin := _MARGINS.get(kind):
        span = _BOX + 2 * margin
        svg = re.sub('viewBox=".*?"', f'viewBox="{-margin} {-margin} {span} {span}"', svg, count=1)
    ground = _GROUND if margin else None
    return resvg_py.svg_to_bytes(svg, width=side, height=side, background=ground, skip_system_fonts=True)
