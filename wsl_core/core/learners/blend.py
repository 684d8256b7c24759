"""One score from many learners: a sum with weights that are never negative."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

import numpy as np
from sklearn.utils import gen_batches

from wsl_core.core.arrays import Floats

_LEAST_SPREAD = 1e-6
_BATCH_ROWS = 10_000


@dataclass(frozen=True, eq=False)
class Terms:
    """The terms of the sum, each standardised.

    A learner that gives probabilities enters twice, as p and as log(p + floor). The first tells
    likely classes apart, and the second unlikely ones.
    """

    give_probabilities: Sequence[bool]
    floor: float
    means: Floats
    spreads: Floats
    smoothing: Floats | None = None  # (classes, classes): what each class lends its neighbours

    @classmethod
    def fit(
        cls,
        scores: Sequence[Floats],
        give_probabilities: Sequence[bool],
        floor: float,
        smoothing: Floats | None = None,
    ) -> "Terms":
        terms = _raw_terms(scores, give_probabilities, floor, smoothing)
        means, spreads = np.array([(term.mean(), term.std()) for term in terms], dtype=float).T
        spreads = np.where(spreads > _LEAST_SPREAD, spreads, np.inf)
        return cls(give_probabilities, floor, means, spreads, smoothing)

    def __len__(self) -> int:
        return len(self.means)

    def __call__(self, scores: Sequence[Floats]) -> Iterator[Floats]:
        terms = _raw_terms(scores, self.give_probabilities, self.floor, self.smoothing)
        for term, mean, spread in zip(terms, self.means, self.spreads, strict=True):
            yield (term - mean) / spread


@dataclass(frozen=True, eq=False)
class Blend:
    """Σ w_l F_l + b."""

    terms: Terms
    weights: Floats
    bias: Floats | float

    def __call__(self, scores: Sequence[Floats]) -> Floats:
        total = np.zeros(scores[0].shape) + self.bias
        for rows in gen_batches(len(total), _BATCH_ROWS):
            terms = self.terms([each[rows] for each in scores])
            for weight, term in zip(self.weights, terms, strict=True):
                total[rows] += weight * term
        return total

    def shares(self, names: Sequence[str]) -> Mapping[str, float]:
        """Each learner's share of the weight. All are 0 if no learner is of any use."""
        owners = np.repeat(np.arange(len(names)), np.add(self.terms.give_probabilities, 1))
        totals = np.bincount(owners, self.weights * np.isfinite(self.terms.spreads))
        return dict(zip(names, (totals / (totals.sum() or 1)).tolist(), strict=True))


def _raw_terms(
    scores: Sequence[Floats],
    give_probabilities: Sequence[bool],
    floor: float,
    smoothing: Floats | None,
) -> Iterator[Floats]:
    for each, is_probability in zip(scores, give_probabilities, strict=True):
        each = each.astype(float) if smoothing is None else each @ smoothing
        yield each
        if is_probability:
            yield np.log(each + floor)
