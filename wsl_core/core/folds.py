"""Folds for choosing among models without the truth."""

from collections.abc import Iterator

import numpy as np
import pandas as pd

from wsl_core.core.arrays import Ints


def dealt(rows: Ints, n_folds: int, groups: Ints | None = None) -> Iterator[tuple[Ints, Ints]]:
    """The kept and the held-out rows of each fold that gets any. A group stays in one fold.

    Rows are dealt out in turn, so each fold gets its share of whatever they are sorted by.
    """
    folds = pd.factorize(rows if groups is None else groups[rows])[0] % n_folds
    for fold in np.unique(folds):
        yield rows[folds != fold], rows[folds == fold]
