"""Candidates written as a range of whole numbers, such as the ages `20-25`."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise
from typing import NamedTuple

from wsl_core.data.files import limits
from wsl_core.data.files.errors import BadFile, Option
from wsl_core.data.files.sheet import listed, quoted
from wsl_core.data.files.spelling import NO_LABEL, class_key
from wsl_core.data.files.values.label_lists import Lists

_SPAN = re.compile(r"(\d{1,9})(?: ?(?:-|–|\.\.|to) ?(\d{1,9}))?")
# With fewer, the column is something else that looks like ranges in places, as scores do.
_RANGES_FOR_AN_ODD_CELL = 2


class _Parsed(NamedTuple):
    spans: dict[str, tuple[int, int]]  # by cell; a single number is both ends
    ranges: list[str]
    odd: list[str]  # no span, no listed class, and no usual way to write "no label"


def holds_ranges(cells: Sequence[str]) -> bool:
    return _parsed(cells, ()) is not None


def spanned(cells: Sequence[str], column: str, classes: Sequence[str] = ()) -> Lists | None:
    """The numbers in each cell, or None if the column is not one of ranges."""
    if (parsed := _parsed(cells, classes)) is None:
        return None
    spans, ranges, odd = parsed
    if odd:
        raise BadFile(
            f"Column {column!r} holds ranges, such as {quoted(ranges[0])}, but also "
            f"{listed(odd)}. Write each as one range, from its lowest whole number to its highest, "
            "or leave it empty for no label.",
            Option("list the classes", "classes"),
            Option("read each cell as a class", "task", "full"),
        )
    ends = [end for span in spans.values() for end in span]
    limits.check_classes(max(ends) - min(ends) + 1, 1, column)
    # A number keeps the spelling of the classes, or the file's leading zeros, as its truth will.
    spelt = {int(name): name for name in classes if name.isdecimal()}
    width = max(map(len, re.findall(r"(?<!\d)0\d+", " ".join(spans))), default=0)
    numbers = {
        cell: [spelt.get(number, f"{number:0{width}}") for number in range(low, high + 1)]
        for cell, (low, high) in spans.items()
    }
    return [numbers.get(cell, [cell] if cell.strip() else []) for cell in cells]


def _parsed(cells: Sequence[str], classes: Sequence[str]) -> _Parsed | None:
    """Bands that never overlap, such as `20-29` and `30-39`, are names of classes."""
    spans = {cell: span for cell in cells if (span := _span(cell))}
    if not (ranges := [cell for cell, (low, high) in spans.items() if low < high]):
        return None
    known = NO_LABEL | {"-", "-1", *map(class_key, classes)}
    others = [cell for cell in dict.fromkeys(cells) if cell not in spans]
    odd = [cell for cell in others if class_key(cell) not in known]
    if len(ranges) <= _RANGES_FOR_AN_ODD_CELL * sum(bool(re.search(r"\d", cell)) for cell in odd):
        return None
    if classes:
        are_ranges = any(map(str.isdecimal, classes)) and not set(ranges) & set(classes)
    else:
        are_ranges = _overlap(set(spans.values()))
    return _Parsed(spans, ranges, odd) if are_ranges else None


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
