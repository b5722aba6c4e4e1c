"""Pages as a print dialog takes them: 1-3,5,8-"""

from __future__ import annotations

import re
from collections.abc import Iterable
from itertools import groupby

from tansmith.model.errors import InputError
from tansmith.model.limits import MOST_PAGES
from tansmith.model.remarks import remark


def page_ranges(text: str) -> list[range]:
    ranges = []
    for word in re.split(r"[,;\s]+", re.sub(r"\s*[-–]\s*", "-", text).strip(" ,;")):
        match = re.fullmatch(r"(?=.*\d)(\d{0,9})(?:(-)(\d{0,9}))?", word)
        first = int(match[1] or 1) if match else 0
        last = int(match[3] or max(first, MOST_PAGES)) if match and match[2] else first
        if not 1 <= first <= last:
            raise InputError(f"{text[:40]!r} names no pages: count from 1, as in 2, 1-3,5 or 8-")
        ranges.append(range(first, last + 1))
    return ranges


def page_words(numbers: Iterable[int]) -> str:
    """Such as "page 2" or "pages 1-3, 5"."""
    ordered = sorted(numbers)
    runs = ([n for _, n in run] for _, run in groupby(enumerate(ordered), lambda pair: pair[1] - pair[0]))
    listed = ", ".join(f"{run[0]}-{run[-1]}" if run[1:] else str(run[0]) for run in runs)
    return (
        remark("pages {numbers}", numbers=listed) if ordered[1:] else remark("page {numbers}", numbers=listed)
    )
