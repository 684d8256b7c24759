"""Tempers the probabilities where the weak labels say less than the rounds took them to.

The rounds take false candidates to be drawn at random. A row that looks like a cat and lists
{cat, lynx} is then surely a cat. But if looking like a cat is why "cat" was listed, the listing
says less. Here a false candidate is drawn with a chance a ∝ P^β, so that for a true class y

    L_y = (the likelihood under random draws) · Π_{c listed, c ≠ y} (q − 1) a_c / (1 − a_y).

The resemblance β, a factor on the scores and the noise are fitted by likelihood.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import log_softmax, logsumexp, softmax

from wsl_core.core.arrays import Bools, Floats
from wsl_core.partial_label.resolver.evidence import Likelihood
from wsl_core.partial_label.resolver.likelihood import (
    LEAST_FIRST_NOISE,
    ROOT_NOISE_BOUNDS,
)

# Past 1, the less a candidate looked like the truth, the likelier it would be.
_MOST_RESEMBLANCE = 0.9
_SHARPNESS_BOUNDS, _SHARPNESS_PENALTY = (0.1, 1.5), 10.0
_BATCH_ROWS = 10_000


class Calibration(NamedTuple):
    sharpness: float  # multiplies the scores
    resemblance: float
    noise: float

    @classmethod
    def fit(
        cls, scores: Floats, likelihood: Likelihood, drawn: Bools, counts: Floats, noise: float
    ) -> "Calibration":
        """`drawn` holds the candidates of the rows that list some classes but not all."""

        def loss(x: Floats) -> float:
            joint = cls(x[0], x[1], x[2] ** 2)._log_joint(scores, likelihood, drawn)
            penalty = (
                _SHARPNESS_PENALTY * (x[0] - 1) ** 2 / 2 + likelihood.noise_penalty * x[2] ** 2
            )
            return (penalty - counts @ logsumexp(joint, axis=1)) / len(scores)

        x = minimize(
            loss,
            [1.0, 0.0, max(noise, LEAST_FIRST_NOISE) ** 0.5],
            method="L-BFGS-B",
            bounds=[_SHARPNESS_BOUNDS, (0, _MOST_RESEMBLANCE), ROOT_NOISE_BOUNDS],
            options={"maxiter": 30, "ftol": 1e-6},
        ).x
        return cls(float(x[0]), float(x[1]), float(x[2] ** 2))

    def posterior(self, scores: Floats, likelihood: Likelihood, drawn: Bools) -> Floats:
        joint = np.empty(scores.shape)
        for rows in np.array_split(np.arange(len(scores)), len(scores) // _BATCH_ROWS + 1):
            joint[rows] = self._log_joint(scores[rows], likelihood.of(rows), drawn[rows])
        return softmax(joint, axis=1)

    def _log_joint(self, scores: Floats, likelihood: Likelihood, drawn: Bools) -> Floats:
        scores = self.sharpness * scores
        appeal = log_softmax(self.resemblance * scores, axis=1)
        of_others = np.log((scores.shape[1] - 1) / (1e-12 - np.expm1(appeal)))
        n_false = drawn.sum(axis=1, keepdims=True) - drawn
        listed_appeal = appeal * drawn
        tilt = listed_appeal.sum(axis=1, keepdims=True) - listed_appeal + n_false * of_others
        with np.errstate(divide="ignore"):
            return log_softmax(scores, axis=1) + np.log(likelihood.at(self.noise)) + tilt
