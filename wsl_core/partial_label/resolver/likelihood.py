"""Fits the blend of the learners, and the noise, to the weak labels.

With P_i = softmax(Σ_l w_l F_il + b), it maximises Σ_i log Σ_y P_iy L_iy(ε) over w ≥ 0, b and ε.
"""

from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import softmax

from wsl_core.core.arrays import Floats
from wsl_core.partial_label.resolver.evidence import Likelihood

# The search is over the root of the noise, in which the likelihood curves evenly.
ROOT_NOISE_BOUNDS = 0.01, 0.5**0.5
# It is slow to climb back from a noise that is all but 0, so it never starts there.
LEAST_FIRST_NOISE = 0.02
# Where labels are few, the weights stay near an even share of this.
_USUAL_TOTAL_WEIGHT, _WEIGHT_PENALTY, _BIAS_PENALTY = 2.0, 1.0, 1.0
_MOST_ITERATIONS, _TOLERANCE = 50, 1e-6


class Fitted(NamedTuple):
    weights: Floats
    bias: Floats
    noise: float
    log_likelihood: float = np.nan  # summed over the rows

    @classmethod
    def first(cls, n_terms: int, n_classes: int) -> "Fitted":
        return cls(_usual_weights(n_terms), np.zeros(n_classes), LEAST_FIRST_NOISE)


def fit_blend(terms: Floats, likelihood: Likelihood, counts: Floats, start: Fitted) -> Fitted:
    """`terms` is (terms, rows, classes), and each row counts as much as `counts` says."""
    n_terms, n_rows, n_classes = terms.shape
    flat, usual = terms.reshape(n_terms, n_rows * n_classes), _usual_weights(n_terms)
    slope_in_noise = likelihood.misled - likelihood.sound

    def log_likelihood(x: Floats) -> tuple[float, Floats]:
        weights, bias, noise = x[:n_terms], x[n_terms:-1], x[-1] ** 2
        model = softmax((weights @ flat).reshape(n_rows, n_classes) + bias, axis=1) + 1e-100
        joint = model * likelihood.at(noise)
        totals = joint.sum(axis=1)
        pull = counts[:, None] * (joint / totals[:, None] - model)
        by_noise = 2 * x[-1] * counts @ (np.einsum("ij,ij->i", model, slope_in_noise) / totals)
        return counts @ np.log(totals), np.r_[flat @ pull.ravel(), pull.sum(axis=0), by_noise]

    def loss(x: Floats) -> tuple[float, Floats]:
        value, gradient = log_likelihood(x)
        off, bias = x[:n_terms] - usual, x[n_terms:-1]
        penalty = (_WEIGHT_PENALTY * off @ off + _BIAS_PENALTY * bias @ bias) / 2
        penalty += likelihood.noise_penalty * x[-1] ** 2
        slope = np.r_[
            _WEIGHT_PENALTY * off, _BIAS_PENALTY * bias, 2 * likelihood.noise_penalty * x[-1]
        ]
        return (penalty - value) / n_rows, (slope - gradient) / n_rows

    x = minimize(
        loss,
        np.r_[start.weights, start.bias, max(start.noise, LEAST_FIRST_NOISE) ** 0.5],
        jac=True,
        method="L-BFGS-B",
        bounds=[(0, None)] * n_terms + [(None, None)] * n_classes + [ROOT_NOISE_BOUNDS],
        options={"maxiter": _MOST_ITERATIONS, "ftol": _TOLERANCE},
    ).x
    return Fitted(x[:n_terms], x[n_terms:-1], float(x[-1] ** 2), log_likelihood(x)[0])


def posterior(scores: Floats, likelihood: Floats) -> Floats:
    """Bayes' rule: what the features say, times what the weak label says."""
    with np.errstate(divide="ignore"):
        return softmax(scores + np.log(likelihood), axis=1)


def _usual_weights(n_terms: int) -> Floats:
    return np.full(n_terms, _USUAL_TOTAL_WEIGHT / max(n_terms, 1))
