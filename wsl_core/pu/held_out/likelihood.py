"""The likelihood of the marks, for one prior at a time.

A row is positive with the chance g = sigmoid(Σ_l w_l F_l + b), and a positive is marked with the
chance c = p / (p + π u), for p marked and u unlabelled rows and the prior π. So a row is marked
with the chance c g. An answer shows it to be an unmarked positive, (1 − c) g, or negative, 1 − g.
"""

from dataclasses import dataclass, replace
from typing import NamedTuple

import numpy as np
from scipy.optimize import minimize
from scipy.special import expit, logit

from wsl_core.core.arrays import Floats
from wsl_core.pu.held_out.evidence import Evidence

_LEAST_UNMARKED = 1e-9


class Fitted(NamedTuple):
    weights: Floats
    bias: float
    log_likelihood: float


@dataclass(frozen=True, eq=False)
class MarksLikelihood:
    terms: Floats  # (terms, rows)
    evidence: Evidence
    counts: Floats  # how much each row counts
    penalty: float  # on the squared weights
    # p / u over all the rows, repeats included: one class may be repeated more than the other.
    marked_per_unlabelled: float

    def unanswered(self) -> "MarksLikelihood":
        return replace(self, evidence=self.evidence.unanswered())

    def unmarked_share(self, prior: float) -> float:
        """1 − c: the share of all positives that have no mark."""
        return max(prior / (prior + self.marked_per_unlabelled), _LEAST_UNMARKED)

    def fit(self, prior: float, start: Fitted | None = None) -> Fitted:
        unmarked = self.unmarked_share(prior)
        log_unmarked = np.log(unmarked)
        marked, found, _ = self.evidence
        positive, unknown = self.evidence.positive, self.evidence.unknown
        constant = self.counts @ (marked * np.log1p(-unmarked) + found * log_unmarked)

        def loss(x: Floats) -> tuple[float, Floats]:
            weights = x[:-1]
            z = weights @ self.terms + x[-1]
            # Each case's chance, times 1 + e^z.
            logs = np.where(unknown, np.logaddexp(0, z + log_unmarked), z * positive)
            value = constant + self.counts @ (logs - np.logaddexp(0, z))
            pull = self.counts * (np.where(unknown, expit(z + log_unmarked), positive) - expit(z))
            slope = np.append(self.penalty * weights - self.terms @ pull, -pull.sum())
            return self.penalty * weights @ weights / 2 - value, slope

        if start is None:
            rate = np.average(marked, weights=self.counts) / (1 - unmarked)
            start = Fitted(np.zeros(len(self.terms)), logit(min(rate, 0.99)), np.nan)
        best = minimize(
            loss,
            np.append(start.weights, start.bias),
            jac=True,
            method="L-BFGS-B",
            bounds=[(0, None)] * len(self.terms) + [(-30, 30)],
            options={"ftol": 1e-8, "maxiter": 200},
        )
        weights, bias = best.x[:-1], float(best.x[-1])
        return Fitted(weights, bias, float(self.penalty * weights @ weights / 2 - best.fun))
