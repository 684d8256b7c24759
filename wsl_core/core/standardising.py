"""Takes the units out of each column, unless the rows have been prepared already."""

from dataclasses import dataclass

import numpy as np

from wsl_core.core.arrays import Floats
from wsl_core.core.features import FeatureMap

# Loose enough to hold for a fold of prepared rows, and for the components of a text.
_FARTHEST_MEAN, _WIDEST_SPREADS, _NARROWEST_SPREAD = 0.5, (0.5, 2.0), 0.02
_ROUNDING = 1e-12


@dataclass(frozen=True)
class Standardisation:
    """A shift and a scale for each column, so a linear model stays linear in the user's units."""

    centre: Floats
    spread: Floats

    @classmethod
    def of(cls, X: Floats) -> "Standardisation":
        """Rows that are centred and near unit scale stay, with the weights of their columns."""
        size = 2.0 ** np.frexp(np.abs(X).max(axis=0))[1]  # or the squares of tiny values vanish
        centre, spread = X.mean(axis=0), size * (X / size).std(axis=0)
        if _is_prepared(centre, spread):
            return cls.none(X)
        return cls(centre, np.where(spread > _ROUNDING * np.abs(centre), spread, np.inf))

    @classmethod
    def none(cls, X: Floats) -> "Standardisation":
        return cls(np.zeros(X.shape[1]), np.ones(X.shape[1]))

    def __call__(self, X: Floats) -> Floats:
        if not self.centre.any() and (self.spread == 1).all():
            return X  # a copy of large data is costly
        return (X - self.centre) / self.spread

    def in_own_units(self, coef: Floats, intercept: Floats) -> tuple[Floats, Floats]:
        """Of a linear model that was fitted to standardised rows."""
        coef = coef / self.spread
        return coef, intercept - coef @ self.centre


@dataclass(frozen=True)
class StandardisedFeatures:
    """A `FeatureMap` that takes rows in the user's units."""

    standardised: Standardisation
    features: FeatureMap

    def __call__(self, X: Floats) -> Floats:
        return self.features(self.standardised(X))

    def compact(self, X: Floats) -> Floats:
        return self.features.compact(self.standardised(X))

    def scores(self, X: Floats, weights: Floats) -> Floats:
        return self.features.scores(self.standardised(X), weights)


def _is_prepared(centre: Floats, spread: Floats) -> bool:
    return bool(
        np.abs(centre).max() <= _FARTHEST_MEAN
        and _WIDEST_SPREADS[0] <= spread.max() <= _WIDEST_SPREADS[1]
        and spread[spread > _ROUNDING].min() >= _NARROWEST_SPREAD
    )
