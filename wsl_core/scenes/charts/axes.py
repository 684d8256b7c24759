"""The kinds of axis that the player's charts have."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import ArrayLike

from wsl_core.core.words import number
from wsl_core.scenes.player.scene import Axis

MOST_NAMES = 24  # that fit along an axis
_PADDING = 0.05


def hidden(low: float, high: float) -> Axis:
    return Axis((low, high), ticks=(), fixed=True)


def steps(last: int, first: int = 0) -> Axis:
    return Axis((first - 0.5, last + 0.5), "step", whole=True)


def shares(low: float = 0.0, title: str = "") -> Axis:
    return Axis((low - 0.02, 1.03), title, percent=True, grid=True)


def spanning(values: ArrayLike, from_zero: bool = False) -> Axis:
    known = np.append(np.asarray(values)[np.isfinite(values)], [0] * from_zero)
    low, high = (float(known.min()), float(known.max())) if len(known) else (0, 0)
    padding = _PADDING * (high - low or abs(high)) or 1
    return Axis((0 if from_zero and not low else low - padding, high + padding), grid=True)


def log(low: float, high: float, title: str = "") -> Axis:
    first, last = np.log10([low, high])
    decades = last - first
    exponents = np.arange(np.floor(first), last + 1, max(1, np.ceil(decades / 5)))
    multiples = (1, 2, 5) if decades < 1.5 else (1, 3) if decades < 2.6 else (1,)
    ticks = np.outer(10**exponents, multiples).ravel().tolist()
    labels, padding = [number(tick, 4) for tick in ticks], 0.03 * max(decades, 1)
    return Axis((first - padding, last + padding), title, ticks, labels, log=True, grid=True)


def named(names: Sequence[str], title: str = "", *, downward: bool = True) -> Axis:
    last, stride = len(names) - 0.5, -(-len(names) // MOST_NAMES)
    ticks = list(range(0, len(names), stride))
    return Axis(
        (last, -0.5) if downward else (-0.5, last), title, ticks, names[::stride], fixed=True
    )
