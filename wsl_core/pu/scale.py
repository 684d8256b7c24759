"""Takes the units out of the data, so that no result depends on them."""

from dataclasses import dataclass

import numpy as np

from wsl_core.core.arrays import Floats, evenly_spaced
from wsl_core.core.features import FeatureMap, squared_distances
from wsl_core.core.standardising import Standardisation

_GRID = 2.0**-26
_FARTHEST = 1e100
_WILD = 30  # in usual distances from a column's median
_MEDIAN_SAMPLE_ROWS = 2000


@dataclass(frozen=True)
class Units:
    """A shift, and a scale for all columns or for each."""

    centre: Floats
    scale: float | Floats

    @classmethod
    def fit(cls, X: Floats) -> "Units":
        """One scale for all columns, so that ratios of distances do not change."""
        # Medians, so that one wild row cannot squeeze all the others into a point.
        centre = np.median(X, axis=0)
        offsets = X - centre
        size = _median_above_zero(np.abs(offsets).max(axis=1))
        offsets = np.clip(offsets / size, -_FARTHEST, _FARTHEST)
        varying = offsets[:, offsets.any(axis=0)]
        mean_squares = (varying**2).sum(axis=1) / max(1, varying.shape[1])
        return cls(centre, size * float(np.sqrt(_median_above_zero(mean_squares))))

    @classmethod
    def by_column(cls, X: Floats) -> "Units":
        """Gives all columns one spread. Rows that are prepared already keep their proportions."""
        if (Standardisation.of(X).spread == 1).all():
            return cls.fit(X)
        centre = np.median(X, axis=0)
        usual = np.array([_median_above_zero(np.abs(column)) for column in (X - centre).T])
        # A wild cell would flatten the rest of its column.
        tame = np.clip(X - centre, -_WILD * usual, _WILD * usual) / usual
        spread = usual * tame.std(axis=0)
        spread[spread == 0] = np.inf
        return cls(centre, spread * cls.fit((X - centre) / spread).scale)

    def __call__(self, X: Floats) -> Floats:
        rescaled = np.clip((X - self.centre) / self.scale, -_FARTHEST, _FARTHEST)
        # Discrete data is full of tied distances. Without the rounding, the last digits, which
        # do depend on the units, would pick the neighbours.
        return np.round(rescaled / _GRID) * _GRID


def scores_in_units(units: Units, features: FeatureMap, X: Floats, weights: Floats) -> Floats:
    """Of rows as the user has them, by a model that was fitted without their units."""
    return features.scores(units(X), weights)


def median_squared_distance(X: Floats) -> float:
    """Over the pairs of distinct rows, in a sample of the rows if there are many."""
    sample = X[evenly_spaced(len(X), _MEDIAN_SAMPLE_ROWS)]
    return _median_above_zero(squared_distances(sample, sample))


def typical_size(values: Floats, fallback: float) -> float:
    """The median, unless repeated rows make that zero; then the median of the rest."""
    return float(np.median(values)) or _median_above_zero(values, fallback)


def _median_above_zero(values: Floats, fallback: float = 1.0) -> float:
    values = values[values > 0]
    return float(np.median(values)) if len(values) else fallback
