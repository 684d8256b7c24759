"""Rows that belong together, as a customer's orders or one animal's photographs do.

They tend to share their weak label, right or wrong. So they must be held out together, or each
would vouch for the others, and they count for less than as many separate rows.
"""

from typing import Any

import numpy as np
import pandas as pd
from scipy import sparse
from scipy.sparse.csgraph import connected_components
from sklearn.neighbors import NearestNeighbors
from sklearn.utils import gen_batches
from sklearn.utils.validation import column_or_1d

from wsl_core.core.arrays import Bools, Floats, Ints, Rows, evenly_spaced
from wsl_core.core.learners.repeats import most_copies
from wsl_core.core.validation import check_same_length

# Near copies are this many times closer to each other than to any other row.
_GAP = 2.0
_MOST_NEIGHBOURS, _ROWS_TRIED = 50, 500
_ROWS_SEARCHED_AT_ONCE = 2048  # Ctrl-C cannot stop a search, only come between two
_LEAST_SHARE, _LEAST_CORRELATION = 0.1, 0.5
GROUPS_A_CLASS = 5  # at least


def read_groups(groups: Any, X: Rows) -> Ints:
    """A number for each row's group. A row whose group is None or NaN is alone in its own."""
    if groups is None:
        return np.arange(X.shape[0])
    if np.ndim(groups) != 1:
        raise ValueError("groups must hold one name or number for each row, such as its customer.")
    numbers = pd.factorize(column_or_1d(np.asarray(groups, dtype=object)))[0]
    check_same_length(X, "groups", len(numbers))
    numbers = pd.factorize(np.where(numbers < 0, -1 - np.arange(len(numbers)), numbers))[0]
    if not numbers.any():
        raise ValueError("All rows are in one group, so none can be judged without its own group.")
    return numbers


def with_near_copies(groups: Ints, X: Rows, labels: Floats, has_label: Bools) -> Ints:
    """Also groups the single rows that are near copies, if such rows share their weak labels.

    Where their labels differ, each is a fresh opinion on the others, and worth learning from.
    """
    n_rows, n_columns = X.shape
    if n_rows < 2 * GROUPS_A_CLASS * labels.shape[1]:
        return groups
    n_neighbours = min(most_copies(n_rows), _MOST_NEIGHBOURS) + 1
    search = NearestNeighbors(n_neighbors=n_neighbours, algorithm="brute").fit(X)
    # In few dimensions, many rows are that close to another by chance.
    by_chance = 1.5 * _GAP**-n_columns
    tried = _before_a_gap(search, X[evenly_spaced(n_rows, _ROWS_TRIED)])
    if np.mean(tried.getnnz(axis=1) > 1) < _LEAST_SHARE + by_chance:
        return groups
    batches = gen_batches(n_rows, _ROWS_SEARCHED_AT_ONCE)
    close = sparse.vstack([_before_a_gap(search, X[rows]) for rows in batches], "csr")
    n_copies, copies = connected_components(close.multiply(close.T), directed=False)
    # A few tight clusters are the classes themselves.
    if n_copies < GROUPS_A_CLASS * labels.shape[1]:
        return groups
    if label_correlation(copies[has_label], labels[has_label]) < _LEAST_CORRELATION:
        return groups
    is_single = np.bincount(groups)[groups] == 1
    return pd.factorize(np.where(is_single, -1 - copies, groups))[0]


def independent_shares(groups: Ints, labels: Floats, has_label: Bools) -> Floats:
    """How much of a separate row each is worth: 1 over Kish's design effect."""
    others = (np.bincount(groups, has_label)[groups] - 1).clip(0)
    return 1 / (1 + others * label_correlation(groups[has_label], labels[has_label]))


def by_size(groups: Ints) -> list[Ints]:
    """For each size over 1, the rows of the groups of that size, as (groups, size)."""
    order = np.argsort(groups, kind="stable")
    sizes = np.bincount(groups)[groups[order]]
    return [order[sizes == size].reshape(-1, size) for size in np.unique(sizes[sizes > 1])]


def _before_a_gap(search: NearestNeighbors, X: Rows) -> sparse.csr_matrix:
    """Links each row to itself, and to its neighbours up to the last wide gap in distance."""
    distances, neighbours = search.kneighbors(X)
    is_gap = distances[:, 1:] > _GAP * distances[:, :-1]
    is_close = np.logical_or.accumulate(is_gap[:, ::-1], axis=1)[:, ::-1]
    rows, places = np.nonzero(is_close)
    shape = X.shape[0], search.n_samples_fit_
    return sparse.csr_matrix((np.ones(len(rows)), (rows, neighbours[rows, places])), shape)


def label_correlation(groups: Ints, labels: Floats) -> float:
    """Between the labels of two rows of one group, from 0 to 1."""
    n_grouped = len(groups) - len(pd.unique(groups))
    if not n_grouped:
        return 0.0
    frame = pd.DataFrame(labels)
    within = ((frame - frame.groupby(groups).transform("mean")) ** 2).sum().sum() / n_grouped
    overall = labels.var(axis=0).sum()
    return float(np.clip(1 - within / overall, 0, 1)) if overall else 0.0
