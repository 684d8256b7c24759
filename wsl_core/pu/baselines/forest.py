"""A forest that takes the unlabelled rows for negatives."""

from collections.abc import Iterator
from dataclasses import dataclass
from functools import partial

import numpy as np

from wsl_core.core import validation
from wsl_core.core.arrays import Bools, Floats
from wsl_core.core.lasting import Trees
from wsl_core.core.steps import Step
from wsl_core.pu.baselines.base import PUBaseline, marked_step, scores_of
from wsl_core.pu.baselines.search import Setting

_FEWEST_TREES = 30  # so that every row is left out of some
_FEWEST_LEAF_ROWS = 5
_MOST_LEAVES = 2000  # or the trees of a large table would not fit in memory
_FARTHEST = 1e30  # trees work in single precision


class NaivePUForest(PUBaseline):
    """What one would try first: extra trees that tell the labelled rows from the others.

    A row is predicted positive where labelled rows are denser than they are overall. A training
    row is scored by the trees that did not see it. Nothing estimates the prior, so `prior_` is only
    the share of the unlabelled rows that are predicted positive.
    """

    def __init__(
        self, n_estimators: int = 100, *, random_state: int | np.random.RandomState | None = None
    ) -> None:
        self.n_estimators = n_estimators
        self.random_state = random_state

    def _check_settings(self) -> None:
        validation.check_count("n_estimators", self.n_estimators)
        validation.check_between("n_estimators", self.n_estimators, _FEWEST_TREES)

    def _why_it_stopped(self, last: Step) -> str:
        return f"All {self.n_estimators} trees were grown."

    def _steps(self, X: Floats, labelled: Bools, rng: np.random.RandomState) -> Iterator[Step]:
        from sklearn.ensemble import ExtraTreesRegressor  # the dashboard starts without it

        params = {"min_samples_leaf": max(_FEWEST_LEAF_ROWS, len(X) // _MOST_LEAVES)}
        forest = ExtraTreesRegressor(
            self.n_estimators,
            max_features=0.5,
            bootstrap=True,
            oob_score=True,
            random_state=rng,
            **params,
        ).fit(np.clip(X, -_FARTHEST, _FARTHEST), labelled)
        self._model = _Forest(Trees.of(forest), float(labelled.mean()), params)
        scores = forest.oob_prediction_ - labelled.mean()
        self.prior_ = float(np.mean(scores[~labelled] > 0))
        yield marked_step(
            labelled,
            scores,
            kind="model",
            stage="fitting",
            caption="A forest learns where labelled rows are more common than they are overall.",
            scorer=partial(scores_of, self._units, self._model),
        )


@dataclass(frozen=True)
class _Forest:
    trees: Trees
    threshold: float
    params: Setting

    def scores(self, X: Floats) -> Floats:
        return self.trees.predict(np.clip(X, -_FARTHEST, _FARTHEST)) - self.threshold
