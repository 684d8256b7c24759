"""Candidates written as a range of whole numbers, such as the ages `20-25`."""

import re
from collections.abc import Collection, Sequence
from itertools import pairwise

from wsl_core.data.files import limits
from wsl_core.data.files.errors import BadFile, Option
from wsl_core.data.files.sheet import listed, quoted
from wsl_core.data.files.spelling import NO_LABEL, class_key
from wsl_core.data.files.values.label_lists import Lists

_SPAN = re.compile(r"(\d{1,9})(?: ?(?:-|–|\.\.|to) ?(\d{1,9}))?")
# With fewer, the column is something else that looks like ranges in places, as scores do.
_RANGES_FOR_AN_ODD_CELL = 2


def holds_ranges(cells: Sequence[str], classes: Sequence[str] = ()) -> bool:
    """Bands that never overlap, such as `20-29` and `30-39`, are names of classes."""
    spans = _spans(cells)
    ranges = [cell for cell, (low, high) in spans.items() if low < high]
    n_odd = sum(bool(re.search(r"\d", cell)) for cell in _odd(cells, classes))
    if len(ranges) <= _RANGES_FOR_AN_ODD_CELL * n_odd:
        return False
    if classes:
        return any(map(str.isdecimal, classes)) and not set(ranges) & set(classes)
    return _overlap(set(spans.values()))


def spanned(cells: Sequence[str], column: str, classes: Sequence[str] = ()) -> Lists | None:
    """The numbers in each cell, or None if the column is not one of ranges."""
    if not holds_ranges(cells, classes):
        return None
    spans = _spans(cells)
    if odd := _odd(cells, classes):
        example = next(cell for cell, (low, high) in spans.items() if low < high)
        raise BadFile(
            f"Column {column!r} holds ranges, such as {quoted(example)}, but also {listed(odd)}. "
            "Write each as one range, from its lowest whole number to its highest, or leave it "
            "empty for no label.",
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


def _spans(cells: Sequence[str]) -> dict[str, tuple[int, int]]:
    found = {cell: _SPAN.fullmatch(cell.strip()) for cell in cells}
    ends = {cell: (int(each[1]), int(each[2] or each[1])) for cell, each in found.items() if each}
    return {cell: (low, high) for cell, (low, high) in ends.items() if low <= high}


def _odd(cells: Sequence[str], classes: Sequence[str]) -> list[str]:
    """Those that are no range, no listed class, and no usual way to write "no label"."""
    known = NO_LABEL | {"-", "-1", *map(class_key, classes)}
    spans = _spans(cells)
    return [
        cell for cell in dict.fromkeys(cells) if cell not in spans and class_key(cell) not in known
    ]


def _overlap(spans: Collection[tuple[int, int]]) -> bool:
    """Bands may share an end, as `0-10` and `10-20` do, but not have both stand alone too."""
    if any(low < high and (low, low) in spans and (high, high) in spans for low, high in spans):
        return True
    return any(
        later < high and low < last for (low, high), (later, last) in pairwise(sorted(spans))
    )
