"""Candidates written as a range of whole numbers, such as the ages `20-25`."""

import re
from collections.abc import Collection, Mapping, Sequence
from itertools import pairwise

from wsl_core.data.files import limits
from wsl_core.data.files.errors import BadFile, Option
from wsl_core.data.files.sheet import listed, quoted
from wsl_core.data.files.values.label_lists import Lists

_SPAN = re.compile(r"(\d{1,9})(?: ?(?:-|–|\.\.|to) ?(\d{1,9}))?")
# With fewer, the column is something else that looks like ranges in places, as scores do.
_RANGES_FOR_AN_ODD_CELL = 3
_RANGES_FOR_A_SLIP = 5  # with fewer, nothing says how far the numbers usually go


def spanned(cells: Sequence[str], column: str, classes: Sequence[str] = ()) -> Lists | None:
    """The numbers in each cell, or None if the column is not one of ranges.

    Bands that never overlap, such as `20-29` and `30-39`, are names of classes.
    """
    spans = {cell: span for cell in cells if (span := _span(cell))}
    odd = [cell for cell in cells if cell not in spans and re.search(r"\d", cell)]
    n_ranges = sum(low != high for low, high in spans.values())
    if n_ranges <= _RANGES_FOR_AN_ODD_CELL * len(odd):
        return None
    if not (all(map(str.isdecimal, classes)) if classes else _overlap(set(spans.values()))):
        return None
    if odd:
        raise BadFile(
            f"Column {column!r} holds ranges, such as {quoted(max(spans, key=len))}, but also "
            f"{listed(odd)}. Write each as one range, from its lowest whole number to its highest.",
            Option("read each cell as a class", "task", "full"),
        )
    ends = [end for span in spans.values() for end in span]
    limits.check_classes(max(ends) - min(ends) + 1, 1, column)
    if not classes and n_ranges > _RANGES_FOR_A_SLIP:
        _refuse_a_slip(spans, column)
    # A number keeps the spelling of the classes, or the file's leading zeros, as its truth will.
    spelt = {int(name): name for name in classes}
    width = max(map(len, re.findall(r"(?<!\d)0\d+", " ".join(spans))), default=0)
    numbers = {
        cell: [spelt.get(number, f"{number:0{width}}") for number in range(low, high + 1)]
        for cell, (low, high) in spans.items()
    }
    return [numbers.get(cell, [cell] if cell.strip() else []) for cell in cells]


def _refuse_a_slip(spans: Mapping[str, tuple[int, int]], column: str) -> None:
    """`20-250` for `20-25` would make most of the classes by itself."""
    widest = max(spans, key=lambda cell: spans[cell][1] - spans[cell][0])
    others = [end for cell, span in spans.items() if cell != widest for end in span]
    low, high = min(others), max(others)
    if spans[widest][1] - spans[widest][0] > 3 * (high - low):
        raise BadFile(
            f"Column {column!r} has the range {quoted(widest)}, but all its others lie between "
            f"{low} and {high}. Correct it, or leave it empty if that row may be of any class.",
            Option("list the classes", "classes"),
        )


def _span(cell: str) -> tuple[int, int] | None:
    if not (found := _SPAN.fullmatch(cell.strip())):
        return None
    low, high = int(found[1]), int(found[2] or found[1])
    return (low, high) if low <= high else None


def _overlap(spans: Collection[tuple[int, int]]) -> bool:
    """Bands may share an end, as `0-10` and `10-20` do, but not have both stand alone too."""
    if any(low < high and (low, low) in spans and (high, high) in spans for low, high in spans):
        return True
    return any(
        later < high and low < last for (low, high), (later, last) in pairwise(sorted(spans))
    )
