"""The model step, OP 3: a Crammer–Singer multi-class SVM, by coordinate descent on its dual.

    maximise Σ_i α_{i,y_i} − ½‖W‖²   with W = Σ_i α_i φ(x_i)ᵀ, Σ_p α_ip = 0, α_ip ≤ C [p = y_i]

Rows are visited in turn, as in Keerthi et al. (KDD 2008). A visit moves only the two of the row's
variables that are furthest from their optimum, since that step has a closed form.
"""

from copy import deepcopy
from typing import NamedTuple

import numpy as np

from wsl_core.core.arrays import Floats, Ints
from wsl_core.core.compiled import compiled
from wsl_core.partial_label.m3pl.objective import SVMFit

GAP_TOLERANCE = 1e-3
_MAX_ROUNDS = 300
# A round may cost this many passes over all rows and classes before the gap is measured again.
_PASSES_PER_ROUND = 3
# Unsigned, which spares the loops a test for a negative index at every access.
_Index = np.uint32


class _ActiveSet(NamedTuple):
    """The variables worth visiting: the first `sizes[i]` entries of `classes[i]`, for each row."""

    classes: Ints
    sizes: Ints


class CrammerSinger:
    """Solves a run's model steps, each from the dual point that the last one left."""

    def __init__(
        self, features: Floats, n_classes: int, seed: int, tolerance: float = GAP_TOLERANCE
    ) -> None:
        n_rows = len(features)
        self._features = features
        self._squared_norms = np.einsum("ij,ij->i", features, features).astype(float)
        self._lengths = _lengths(features).astype(_Index)
        self._tolerance = tolerance
        self._rng = np.random.default_rng(seed)
        self._alpha = np.zeros((n_rows, n_classes))
        self._weights = np.zeros((n_classes, features.shape[1]), dtype=features.dtype)
        self._labels = np.zeros(n_rows, dtype=_Index)
        self._C = np.inf
        self._active = _ActiveSet(np.empty((n_rows, n_classes), _Index), np.empty(n_rows, _Index))

    def __call__(self, labels: Ints, C: float) -> SVMFit:
        self._move_to(labels, C)
        alpha, weights, labels = self._alpha, self._weights, self._labels
        best, least = (weights, alpha), np.inf
        for _ in range(_MAX_ROUNDS):
            scores = (self._features @ weights.T).astype(float, copy=False)
            candidate = weights.astype(float)
            hinge, gap = _survey(scores, labels, alpha, C, self._active)
            primal = np.vdot(candidate, candidate) / 2 + C * hinge
            # The dual rises steadily but the primal does not, so the best one seen is kept.
            if primal < least:
                best, least = (candidate, scores), primal
            if primal - gap >= (1 - self._tolerance) * least:
                return SVMFit(*best, converged=True)
            order = self._rng.permutation(np.flatnonzero(self._active.sizes > 1)).astype(_Index)
            _descend(
                self._features, self._squared_norms, self._lengths, labels, C, self._active, order,
                max(0.1 * gap, 0.6 * self._tolerance * (primal - gap)), alpha, weights,
            )  # fmt: skip
        return SVMFit(*best, converged=False)

    def fork(self) -> "CrammerSinger":
        """A solver that goes on from this one's dual point, and leaves it as it is."""
        return deepcopy(self, memo={id(self._features): self._features})

    def _move_to(self, labels: Ints, C: float) -> None:
        """Make the last dual point feasible for the new problem, and as good as scaling can."""
        relabelled = np.flatnonzero(labels != self._labels)
        relabelled = relabelled[self._alpha[relabelled].any(axis=1)]
        dropped = self._alpha[relabelled].astype(self._weights.dtype)
        self._weights -= dropped.T @ self._features[relabelled]
        self._alpha[relabelled] = 0
        self._labels = labels.astype(_Index)
        squared_norm = float(np.sum(np.square(self._weights, dtype=float)))
        if C != self._C:
            # The dual is a parabola along α, and feasible up to the ratio of the two C.
            total = self._alpha[np.arange(len(labels)), labels].sum()
            peak = total / squared_norm if squared_norm > 0 else 1.0
            scale = min(C / self._C, peak)
            self._alpha *= scale
            self._weights *= scale
            self._C = C


def _lengths(features: Floats) -> Ints:
    """Where each row turns to zeros, the bias apart. An exact kernel's features are a triangle."""
    is_used = features[:, ::-1] != 0
    is_used[:, 0] = False
    return np.where(is_used.any(axis=1), features.shape[1] - is_used.argmax(axis=1), 0)


@compiled
def _survey(
    scores: Floats, labels: Ints, alpha: Floats, C: float, active: _ActiveSet
) -> tuple[float, float]:
    """The summed hinge loss and the duality gap. Refills `active`."""
    classes, sizes = active
    n_rows, n_classes = scores.shape
    hinge = gap = 0.0
    for row in range(n_rows):
        label = labels[row]
        highest, lowest_free = -np.inf, np.inf
        # Both loops are free of jumps, which the processor could not predict.
        for p in range(n_classes):
            gradient = scores[row, p] - (p == label)
            if_free = gradient if alpha[row, p] < C * (p == label) else np.inf
            highest = gradient if gradient > highest else highest
            lowest_free = if_free if if_free < lowest_free else lowest_free
            gap += alpha[row, p] * gradient
        loss = highest - (scores[row, label] - 1)
        hinge += loss
        gap += C * loss
        # A variable at its bound stays there unless its gradient beats that of a free one.
        size = 0
        for p in range(n_classes):
            classes[row, size] = p
            size += scores[row, p] - (p == label) >= lowest_free
        sizes[row] = size
    return hinge, gap


@compiled
def _descend(
    features: Floats,
    squared_norms: Floats,
    lengths: Ints,
    labels: Ints,
    C: float,
    active: _ActiveSet,
    order: Ints,
    target_gap: float,
    alpha: Floats,
    weights: Floats,
) -> None:
    """Pass over the active rows until their gap meets the target. Updates `alpha` and `weights`.

    A row that does not move is left out until the next survey.
    """
    classes, sizes = active
    budget = _PASSES_PER_ROUND * alpha.size
    gap, n_rows, shuffle = np.inf, len(order), np.uint64(len(order))
    while budget > 0 and gap > target_gap:
        gap, n_moved = 0.0, 0
        for row in order[:n_rows]:
            label, length = labels[row], lengths[row]
            budget -= sizes[row]
            rising, falling, room, lowest, highest = label, label, 0.0, np.inf, -np.inf
            for k in range(sizes[row]):
                p = classes[row, k]
                score = weights[p, -1] * features[row, -1]
                for j in range(length):
                    score += weights[p, j] * features[row, j]
                gradient, slack = score - 1.0 * (p == label), C * (p == label) - alpha[row, p]
                gap -= slack * gradient
                if gradient > highest:
                    falling, highest = p, gradient
                if (slack > 0) & (gradient < lowest):
                    rising, lowest, room = p, gradient, slack
            gap += C * highest
            change = min(room, (highest - lowest) / (2 * squared_norms[row]))
            if not change > 0:
                continue
            # Counted from the bound, so that rounding cannot leave it a hair away.
            alpha[row, rising] = C * (rising == label) - (room - change)
            alpha[row, falling] -= change
            step = weights.dtype.type(change)
            weights[rising, -1] += step * features[row, -1]
            weights[falling, -1] -= step * features[row, -1]
            for j in range(length):
                weights[rising, j] += step * features[row, j]
                weights[falling, j] -= step * features[row, j]
            # A fixed order converges more slowly. Fisher–Yates, on a congruential generator.
            shuffle = shuffle * np.uint64(6364136223846793005) + np.uint64(1442695040888963407)
            other = ((shuffle >> np.uint64(32)) * np.uint64(n_moved + 1)) >> np.uint64(32)
            order[n_moved], order[other] = order[other], row
            n_moved += 1
        n_rows = n_moved
