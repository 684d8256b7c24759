"""Each row's nearest rows: exactly, and on large data nearly so."""

import warnings
from itertools import product

import numpy as np
from sklearn.neighbors import NearestNeighbors
from sklearn.utils import gen_batches

from wsl_core.core.arrays import Floats, Ints, evenly_spaced

EXACT_MAX_ROWS = 20_000
_BATCH_ROWS = 1024
_CELLS_A_ROW, _SAMPLE_A_CELL = 20, 50


def nearest_neighbours(X: Floats, k: int) -> tuple[Ints, Floats]:
    """The k nearest other rows of each, and their squared distances."""
    found = _exact(X, X, k + 1) if len(X) <= EXACT_MAX_ROWS else _approximate(X, k + 1)
    # Among many copies a row need not find itself; then it drops the last one.
    is_itself = found == np.arange(len(X))[:, None]
    is_itself[:, -1] |= ~is_itself.any(axis=1)
    neighbours = found[~is_itself].reshape(len(X), k)
    # The library expands the square, which leaves repeated rows a little apart.
    squared = np.empty(neighbours.shape)
    for rows, place in product(gen_batches(len(X), _BATCH_ROWS), range(k)):
        squared[rows, place] = np.sum((X[rows] - X[neighbours[rows, place]]) ** 2, axis=1)
    return neighbours, squared


def _exact(X: Floats, rows: Floats, k: int) -> Ints:
    return NearestNeighbors(n_neighbors=k).fit(X).kneighbors(rows, return_distance=False)


def _approximate(X: Floats, k: int) -> Ints:
    """k-means cuts the rows into cells. A cell's rows are compared with all that lie near it."""
    from sklearn.cluster import KMeans  # only large data waits for it to load

    # A row is then compared with about half as many as in the largest exact search.
    n_cells = 2 * _CELLS_A_ROW * len(X) // EXACT_MAX_ROWS
    with warnings.catch_warnings(action="ignore"):  # on cells that repeated rows leave empty
        cells = KMeans(n_cells, max_iter=10, random_state=0)
        cells.fit(X[evenly_spaced(len(X), _SAMPLE_A_CELL * n_cells)])
    nearest, found = _exact(cells.cluster_centers_, X, _CELLS_A_ROW), np.empty((len(X), k), int)
    for cell in np.unique(nearest[:, 0]):
        own, near = nearest[:, 0] == cell, np.flatnonzero((nearest == cell).any(axis=1))
        near = near if len(near) > k else np.arange(len(X))
        found[own] = near[_exact(X[near], X[own], k)]
    return found
