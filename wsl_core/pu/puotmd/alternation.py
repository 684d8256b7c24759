"""PUOTMD's Algorithm 2: alternate the model, the labels y in {−1, +1} and their smoothed copy q.

minimise ½‖w‖² + Σ_i α_i ℓ(y_i f(x_i)) + (τ/2) qᵀ L q + (λ/2) ‖y − q‖²
with y = +1 on the labelled rows, and a fixed number of positives among the others
"""

from collections.abc import Callable, Generator
from dataclasses import dataclass
from typing import Any, Literal, NamedTuple

import numpy as np
from scipy import sparse

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.steps import Scorer
from wsl_core.pu.puotmd.graph import smooth
from wsl_core.pu.puotmd.newton import FiniteNewton
from wsl_core.pu.puotmd.steps import AlternationStep, Terms


@dataclass(frozen=True, eq=False)
class MarginProblem:
    features: Floats
    labelled: Bools
    alpha: Floats
    loss: Callable[[Floats], Floats]  # a BandLoss, or PULD's hinge
    laplacian: sparse.csr_array
    tau: float
    lam: float
    scorer_of: Callable[[Floats], Scorer]

    def terms(self, weights: Floats, scores: Floats, signs: Floats, smoothed: Floats) -> Terms:
        return Terms(
            norm=float(weights @ weights / 2),
            loss=float(self.alpha @ self.loss(signs * scores)),
            roughness=float(self.tau / 2 * smoothed @ (self.laplacian @ smoothed)),
            mismatch=float(self.lam / 2 * np.sum((signs - smoothed) ** 2)),
        )

    def merit(self, scores: Floats, smoothed: Floats) -> Floats:
        """How much lower the objective is with a row positive than with it negative."""
        return self.alpha * (self.loss(-scores) - self.loss(scores)) + 2 * self.lam * smoothed


class Subsolvers(NamedTuple):
    fit_model: Callable[[Floats, Floats, Any, Floats, Floats], tuple[Floats, bool]]
    pick_labels: Callable[[Bools, Floats, int], Ints]
    smooth: Callable[[sparse.csr_array, float, float, Floats, Floats], tuple[Floats, bool]]


def top_rows(labelled: Bools, merit: Floats, count: int) -> Ints:
    """Eq. (9), by a sort: 1 for labelled rows, and the `count` unlabelled rows of most merit."""
    labels = labelled.astype(np.intp)
    labels[np.flatnonzero(~labelled)[np.argsort(-merit, kind="stable")[:count]]] = 1
    return labels


def fast_subsolvers() -> Subsolvers:
    return Subsolvers(FiniteNewton(), top_rows, smooth)


class AlternationEnd(NamedTuple):
    last: AlternationStep
    settled: bool
    inexact_steps: int


def alternate(
    problem: MarginProblem,
    labels: Ints,
    solvers: Subsolvers,
    max_rounds: int,
    start: Floats | None = None,
) -> Generator[AlternationStep, None, AlternationEnd]:
    """Algorithm 2: rounds of Eq. (7) for the model, Eq. (9) for the labels, Eq. (10) for q.

    It ends when the labels stop changing. They keep the count that they start with. Without a
    `start`, q begins as the labels.
    """
    count = int(labels[~problem.labelled].sum())
    weights = np.zeros(problem.features.shape[1])
    smoothed = signs_of(labels) if start is None else start
    number, inexact, settled = 0, 0, False

    def state(kind: Literal["model", "labels", "smoothing"], n_changed: int = 0) -> AlternationStep:
        terms = problem.terms(weights, scores, signs_of(labels), smoothed)
        scorer = problem.scorer_of(weights)
        return AlternationStep(
            kind, number, labels, smoothed, scores, terms, n_changed, weights, scorer
        )

    while number < max_rounds and not settled:
        number += 1
        weights, model_exact = solvers.fit_model(
            problem.features, problem.alpha, problem.loss, signs_of(labels), weights
        )
        scores = problem.features @ weights
        yield state("model")

        merit = problem.merit(scores, smoothed)
        proposed = solvers.pick_labels(problem.labelled, merit[~problem.labelled], count)
        moves = proposed - labels
        # Equally good labels, such as two repeated rows swapped, are no reason to move.
        better = merit @ moves > 1e-9 * (abs(merit) @ abs(moves))
        labels, n_changed = (proposed, int(np.count_nonzero(moves))) if better else (labels, 0)
        yield state("labels", n_changed)

        smoothed, smoothing_exact = solvers.smooth(
            problem.laplacian, problem.tau, problem.lam, signs_of(labels), smoothed
        )
        inexact += (not model_exact) + (not smoothing_exact)
        yield (last := state("smoothing"))
        settled = n_changed == 0
    return AlternationEnd(last, settled, inexact)


def signs_of(labels: Ints) -> Floats:
    return 2.0 * labels - 1
