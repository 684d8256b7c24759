from collections.abc import Iterator, Sequence
from dataclasses import KW_ONLY, dataclass, replace
from itertools import islice

import numpy as np
from scipy import sparse
from scipy.optimize import nnls
from sklearn.base import clone
from sklearn.preprocessing import normalize

from wsl_core.core import validation
from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.lasting import Index
from wsl_core.core.pauses import pauses
from wsl_core.core.steps import SharedScorer, Step
from wsl_core.partial_label.baselines.base import Seed
from wsl_core.partial_label.baselines.neighbours import NeighboursBaseline, neighbour_index
from wsl_core.partial_label.baselines.search import best_setting, given_or

_TIE_BREAK = 1e-9


@dataclass(eq=False, repr=False)
class IPAL(NeighboursBaseline):
    """Instance-based partial label learning (Zhang and Yu, IJCAI 2015).

    Rebuilds each row from its k nearest neighbours, with weights of at least 0. With H those
    weights, scaled to sum to 1, and P the even shares of each row's candidates, it repeats

        F ← α H F + (1 − α) P,  then keeps each row's candidates and scales them to sum to 1

    A training row takes its best candidate, once each class is scaled back to its mass in P. A
    new row takes the class whose neighbours rebuild it with the least error. Beyond the paper,
    a tie goes to the class with more neighbours.

    Parameters
    ----------
    n_neighbors : k.
    alpha : α, from 0 to 1.
    max_iter : the rounds of propagation.
    unit_rows : whether to scale each row to unit length first, as the authors do. That helps with
        many features, and harms with few. None picks by the held-out covering rate, and sets
        `unit_rows_`.
    random_state : unused: the search's folds are always the same.
    """

    n_neighbors: int = 10
    _: KW_ONLY
    alpha: float = 0.95
    max_iter: int = 100
    unit_rows: bool | None = None
    random_state: Seed = None

    def _check_settings(self) -> None:
        validation.check_count("n_neighbors", self.n_neighbors)
        validation.check_between("alpha", self.alpha, 0, 1)
        validation.check_count("max_iter", self.max_iter)
        if self.unit_rows not in (None, True, False):
            raise ValueError(f"unit_rows must be True, False or None; got {self.unit_rows!r}.")

    def _learn(self, X: Floats, candidates: Bools, rng: np.random.RandomState) -> Iterator[Step]:
        forms = given_or(self.unit_rows, [False, True])

        def path(X: Floats, candidates: Bools, held_out: Floats) -> Iterator[Floats]:
            for unit_rows in forms:
                model = clone(self).set_params(unit_rows=unit_rows).fit(X, candidates)
                yield model._scores(held_out)

        self.unit_rows_ = best_setting(forms, path, X, candidates, np.random.RandomState(0))
        self._X = normalize(X) if self.unit_rows_ else X.copy()
        self._index = neighbour_index(self._X, self.n_neighbors)
        rebuilder = self._rebuilder()
        rounds = propagate(rebuilder.graph(), candidates, self.alpha)
        masses = _summing_to_one(candidates.astype(float)).sum(axis=0)
        shown = {0, *pauses(self.max_iter, candidates.size)}
        for number, confidence in enumerate(islice(rounds, self.max_iter + 1)):
            if number in shown:
                scores = _summing_to_one(_summing_to_one(confidence.T).T * masses)
                step = self._step(candidates, scores, stage="propagating", **_words(number))
                yield replace(step, scorer=SharedScorer(rebuilder.scores, step.labels))
        self._labels, self.n_iter_ = np.array(step.labels), self.max_iter
        reason = f"The labels were propagated {self.max_iter} times"
        self._finish(
            step, f"{reason}, among rows of unit length." if self.unit_rows_ else f"{reason}."
        )

    def _scores(self, X: Floats) -> Floats:
        return self._rebuilder().scores(X, [self._labels])[0]

    def _rebuilder(self) -> "_Rebuilder":
        return _Rebuilder(self._index, self._X, len(self.classes_), self.unit_rows_)


def propagate(graph: sparse.csr_array, candidates: Bools, alpha: float) -> Iterator[Floats]:
    """P, then F after each round."""
    shares = confidence = _summing_to_one(candidates.astype(float))
    yield shares
    while True:
        spread = alpha * (graph @ confidence) + (1 - alpha) * shares
        confidence = _summing_to_one(spread * candidates)
        yield confidence


@dataclass(frozen=True, eq=False)
class _Rebuilder:
    """Rebuilds rows from the nearest of the known ones."""

    index: Index
    known: Floats
    n_classes: int
    unit_rows: bool

    def graph(self) -> sparse.csr_array:
        """H."""
        neighbours = self.index.kneighbors(return_distance=False)
        return self._matrix(_summing_to_one(self._weights(self.known, neighbours)), neighbours)

    def scores(self, X: Floats, labellings: Sequence[Ints]) -> Floats:
        """For each labelling of the known rows: minus the error of each class for each row."""
        X = normalize(X) if self.unit_rows else X
        neighbours = self.index.kneighbors(X, return_distance=False)
        weights = self._weights(X, neighbours)
        scores = np.empty((len(labellings), len(X), self.n_classes))
        for place, label in np.ndindex(len(labellings), self.n_classes):
            is_own = labellings[place][neighbours] == label
            rebuilt = self._matrix(weights * is_own, neighbours) @ self.known
            error = np.linalg.norm(X - rebuilt, axis=1)
            votes = _TIE_BREAK * is_own.mean(axis=1)
            scores[place, :, label] = np.where(error > 0, -error * (1 - votes), votes)
        return scores

    def _weights(self, X: Floats, neighbours: Ints) -> Floats:
        pairs = zip(X, neighbours, strict=True)
        limit = 100 * neighbours.shape[1]
        return np.array([nnls(self.known[near].T, row, maxiter=limit)[0] for row, near in pairs])

    def _matrix(self, weights: Floats, neighbours: Ints) -> sparse.csr_array:
        starts = np.arange(len(weights) + 1) * neighbours.shape[1]
        shape = len(weights), len(self.known)
        return sparse.csr_array((weights.ravel(), neighbours.ravel(), starts), shape)


def _words(number: int) -> dict[str, str]:
    if number == 0:
        return {"kind": "start", "caption": "Each row trusts its candidates equally."}
    caption = f"Round {number}: each row takes on the beliefs of the neighbours that rebuild it."
    return {"kind": "propagation", "caption": caption}


def _summing_to_one(rows: Floats) -> Floats:
    totals = rows.sum(axis=1, keepdims=True)
    return rows / np.where(totals > 0, totals, 1)
