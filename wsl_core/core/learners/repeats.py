"""Finds identical rows, which must be held out together or each would vouch for the other."""

from dataclasses import dataclass

import numpy as np
import pandas as pd
from scipy import sparse

from wsl_core.core.arrays import Floats, Ints, Rows

# More identical rows than both of these are no copies: the features have just a few values.
_MOST_COPIES, _LARGEST_SHARE = 10, 0.02


@dataclass(frozen=True, eq=False)
class Repeats:
    group: Ints  # of each row, numbered in order of appearance
    first: Ints  # the first row of each group

    @classmethod
    def of(cls, X: Rows, apart: Ints | int = 0) -> "Repeats":
        """Rows with different numbers in `apart` are no copies of each other."""
        group = pd.factorize(np.array(_contents(X), dtype=object))[0]
        group = pd.factorize(group + len(group) * apart)[0]
        crowded = np.bincount(group)[group] > most_copies(len(group))
        group = pd.factorize(np.where(crowded, -1 - np.arange(len(group)), group))[0]
        return cls(group, np.unique(group, return_index=True)[1])

    def shares(self, among: Floats | None = None) -> Floats:
        """Weights under which a group counts as one row. Only rows with `among` > 0 get any."""
        counted = np.ones(len(self.group)) if among is None else among > 0
        return counted / np.bincount(self.group, counted).clip(1)[self.group]

    def totals(self, weights: Floats) -> Floats:
        return np.bincount(self.group, weights).astype(float)

    def means(self, values: Floats, weights: Floats) -> Floats:
        """Each group's weighted mean of (rows, columns). It is 0 for a group without weight."""
        totals = self.totals(weights)[self.group]
        shares = weights / np.where(totals > 0, totals, 1)
        return sparse.csr_matrix((shares, (self.group, np.arange(len(shares))))) @ values


def most_copies(n_rows: int) -> int:
    return max(_MOST_COPIES, int(_LARGEST_SHARE * n_rows))


def _contents(X: Rows) -> list[bytes]:
    if sparse.issparse(X):
        rows = map(slice, X.indptr[:-1], X.indptr[1:])
        return [X.indices[row].tobytes() + X.data[row].tobytes() for row in rows]
    return [row.tobytes() for row in X + 0.0]  # adding 0 turns −0 into 0
