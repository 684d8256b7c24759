"""Chooses a setting without true labels: by how often held-out predictions are candidates."""

from collections.abc import Callable, Iterable, Sequence
from typing import TypeVar

import numpy as np

from wsl_core.core.arrays import Bools, Floats
from wsl_core.core.folds import dealt

FOLDS = 3
# A search costs many fits, so on large data it sees a sample.
MOST_ROWS = 1000

Setting = TypeVar("Setting")
# From training rows, their candidates and held-out rows: class scores under each setting in turn.
Path = Callable[[Floats, Bools, Floats], Iterable[Floats]]


def best_setting(
    settings: Sequence[Setting],
    path: Path,
    X: Floats,
    candidates: Bools,
    rng: np.random.RandomState,
) -> Setting:
    """The first of those that cover the most rows, so list the simplest model first."""
    if len(settings) == 1 or len(X) < FOLDS:
        return settings[len(settings) // 2]
    covered = np.zeros(len(settings))
    for kept, held_out in dealt(rng.permutation(len(X))[:MOST_ROWS], FOLDS):
        for place, scores in enumerate(path(X[kept], candidates[kept], X[held_out])):
            covered[place] += candidates[held_out, scores.argmax(axis=1)].sum()
    return settings[int(covered.argmax())]


def given_or(value: Setting | None, grid: Sequence[Setting]) -> Sequence[Setting]:
    return grid if value is None else [value]
