"""Puts features on one scale, such that no wild cell or heavy tail drowns the rest."""

from dataclasses import dataclass

import numpy as np
from scipy import sparse
from sklearn.preprocessing import normalize

from wsl_core.core.arrays import Floats, Rows, evenly_spaced

_MOST_ROWS_MEASURED = 10_000
# In usual distances from the median: where a tail starts to shrink, and where it is cut off.
_BEND, _CUT = 2.0, 30.0
# Keeps whitening from blowing up directions that hold next to nothing.
_LEAST_VARIANCE = 0.03


@dataclass(frozen=True)
class ColumnScaling:
    """Standardises each column, after drawing in its tails."""

    median: Floats
    usual_distance: Floats
    mean: Floats
    spread: Floats

    @classmethod
    def fit(cls, X: Rows) -> "ColumnScaling":
        X = _dense(X[evenly_spaced(X.shape[0], _MOST_ROWS_MEASURED)])
        median = np.quantile(X, 0.5, axis=0, method="lower")
        usual = np.array([_usual_size(column) for column in (X - median).T])
        drawn_in = _drawn_in(X - median, usual)
        spread = drawn_in.std(axis=0)
        return cls(median, usual, drawn_in.mean(axis=0), np.where(spread > 0, spread, np.inf))

    @property
    def units(self) -> Floats:
        """What takes each standardised column back to its own scale, relative to the largest."""
        usual = self.usual_distance / self.usual_distance.max()
        return usual * np.where(np.isfinite(self.spread), self.spread, 0)

    def __call__(self, X: Rows) -> Floats:
        scaled = _drawn_in(_dense(X) - self.median, self.usual_distance)
        scaled -= self.mean
        scaled /= self.spread
        return scaled


@dataclass(frozen=True)
class RowScaling:
    """For wide sparse features, such as words: keeps the zeros, and gives each row length 1."""

    usual_size: float

    @classmethod
    def fit(cls, X: Rows) -> "RowScaling":
        return cls(_usual_size(X.data))

    def __call__(self, X: Rows) -> Rows:
        scaled = sparse.csr_matrix(X, copy=True)
        scaled.data = _drawn_in(scaled.data, self.usual_size)
        return normalize(scaled, copy=False)


def whitening(X: Floats) -> Floats:
    """Stretches the directions in which standardised rows vary little.

    Where columns are strongly correlated, the classes often differ in just those directions.
    """
    X = X[evenly_spaced(len(X), _MOST_ROWS_MEASURED)]
    variances, directions = np.linalg.eigh(X.T @ X / len(X))
    return directions / np.sqrt(variances.clip(0) + _LEAST_VARIANCE)


def _usual_size(values: Floats) -> float:
    """Zeros are left out, so that a column that is mostly one value still has a scale."""
    sizes = np.abs(values[values != 0])
    return float(np.quantile(sizes, 0.75, method="lower")) if len(sizes) else 1.0


def _drawn_in(values: Floats, usual: Floats | float) -> Floats:
    with np.errstate(over="ignore"):
        relative = values / usual
    np.clip(relative, -_CUT, _CUT, out=relative)
    relative /= _BEND
    return np.arcsinh(relative, out=relative)


def _dense(X: Rows) -> Floats:
    return X.toarray() if sparse.issparse(X) else X
