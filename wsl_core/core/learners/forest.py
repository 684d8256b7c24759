"""Extra trees, each of which scores the groups of rows that it was not grown on.

A grown tree only sorts rows into leaves. A leaf's score is the mean target of the rows that grew
it, so new targets need no new trees.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any, NamedTuple

import numpy as np
import pandas as pd
from scipy import sparse
from sklearn import config_context
from sklearn.tree import ExtraTreeRegressor
from sklearn.utils import gen_batches

from wsl_core.core.arrays import Floats, Ints, Rows, evenly_spaced
from wsl_core.core.lasting import Splits
from wsl_core.core.learners.learner import Fit
from wsl_core.core.threads import on_cores

MOST_ROWS_A_TREE = 20_000
_TREES = 120
_SHARE_OF_ROWS = 0.63
_MOST_LEAVES, _MOST_OUTPUTS = 4000, 10
# Stops a tree from splitting rows whose targets are all but equal.
_LEAST_GAIN = 1e-6
_NOWHERE = -1  # a last node, which holds no row and so scores 0
_BATCH_ROWS = 25_000


class _Tree(NamedTuple):
    grown: ExtraTreeRegressor | Splits
    means: Any  # sparse (nodes, rows): turns the rows' targets into the leaves' means


@dataclass(frozen=True, eq=False)
class ForestModel:
    """A state is the training rows' targets."""

    trees: list[_Tree]

    def scores(self, X: Rows, states: Sequence[Floats]) -> Floats:
        X, targets = _for_trees(X), np.hstack(states)
        total = np.zeros((X.shape[0], targets.shape[1]))
        for grown, means in self.trees:
            total += means[grown.apply(X, check_input=False)] @ targets
        return total.reshape(len(total), len(states), -1).swapaxes(0, 1) / len(self.trees)

    def __reduce__(self) -> tuple[Any, ...]:
        return ForestModel, ([_Tree(Splits.of(grown), means) for grown, means in self.trees],)


class _Draw(NamedTuple):
    """All that is random about one tree."""

    groups: Ints  # that it may see
    projection: Floats | None
    seed: int


class Forest:
    gives_probabilities = is_random = True

    def __init__(
        self, X: Rows, weights: Floats, groups: Ints, leaf: int, rng: np.random.RandomState
    ) -> None:
        self._groups, self._teaching = groups, np.flatnonzero(weights)
        self._X, self._weights, self._leaf, self._rng = _for_trees(X), weights, leaf, rng
        self._model = ForestModel([])
        # For each tree, every row's leaf. A row that it saw is in `_NOWHERE`.
        self._leaves: Sequence[Ints] = ()

    def fit(self, targets: Floats, effort: float) -> Fit:
        if effort:
            self._leaves = ()  # makes room for the new ones
            draws = self._draws(round(effort * _TREES), targets.shape[1])
            trees, self._leaves = zip(*on_cores(partial(self._grown, targets), draws), strict=True)
            self._model = ForestModel(list(trees))
        targets = targets.astype("float32")
        batches = gen_batches(len(targets), _BATCH_ROWS)
        held_out: Floats = np.concatenate(on_cores(partial(self._held_out, targets), batches))
        return Fit(held_out, self._model, targets)

    def _held_out(self, targets: Floats, rows: slice) -> Floats:
        total = np.zeros_like(targets[rows])
        count = np.zeros((len(total), 1), np.uint16)
        for tree, leaves in zip(self._model.trees, self._leaves, strict=True):
            total += (tree.means @ targets).take(leaves[rows], axis=0)
            count += leaves[rows, None] != _NOWHERE
        return np.where(count > 0, total / count.clip(1), 1 / targets.shape[1])

    def _draws(self, n_trees: int, n_classes: int) -> Iterator[_Draw]:
        groups = pd.unique(np.sort(self._groups[self._teaching]))
        most = MOST_ROWS_A_TREE * len(groups) // len(self._teaching)
        size = max(1, min(int(_SHARE_OF_ROWS * len(groups)), most))
        for _ in range(n_trees):
            drawn, projection = self._rng.choice(groups, size, replace=False), None
            if n_classes > _MOST_OUTPUTS:  # a random projection keeps the distances between targets
                projection = self._rng.normal(0, _MOST_OUTPUTS**-0.5, (n_classes, _MOST_OUTPUTS))
            yield _Draw(drawn, projection, self._rng.randint(2**31 - 1))

    def _grown(self, targets: Floats, draw: _Draw) -> tuple[_Tree, Ints]:
        seen = self._teaching[np.isin(self._groups[self._teaching], draw.groups, kind="table")]
        rows = seen[evenly_spaced(len(seen), MOST_ROWS_A_TREE)]
        grown = self._splits(rows, targets[rows], draw)
        leaves = grown.apply(self._X, check_input=False)
        own, weights = leaves[rows], self._weights[rows]
        means = sparse.csr_matrix(
            (weights / np.bincount(own, weights)[own], (own, rows)),
            shape=(grown.tree_.node_count + 1, len(targets)),
            dtype=np.float32,
        )
        leaves[seen] = _NOWHERE
        return _Tree(grown, means), leaves.astype(np.int16)

    def _splits(self, rows: Ints, targets: Floats, draw: _Draw) -> ExtraTreeRegressor:
        n_features = self._X.shape[1]
        if targets.shape[1] == 2:
            targets = targets[:, 1]
        elif draw.projection is not None:
            targets = targets @ draw.projection
        tree = ExtraTreeRegressor(
            max_features=int(np.ceil(min(n_features / 3, 2 * n_features**0.5))),
            min_samples_leaf=max(min(self._leaf, len(rows) // 8), len(rows) // _MOST_LEAVES + 1),
            min_impurity_decrease=_LEAST_GAIN,
            random_state=draw.seed,
        )
        X = self._X[rows].tocsc() if sparse.issparse(self._X) else self._X[rows]
        with config_context(skip_parameter_validation=True):
            return tree.fit(X, targets, sample_weight=self._weights[rows], check_input=False)


def _for_trees(X: Rows) -> Rows:
    if sparse.issparse(X):  # built anew, since the trees take only 32-bit indices
        return sparse.csr_matrix((X.data, X.indices, X.indptr), X.shape, dtype=np.float32)
    return np.ascontiguousarray(X, dtype=np.float32)
