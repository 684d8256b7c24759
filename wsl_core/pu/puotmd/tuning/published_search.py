"""PUOTMD as its paper runs it in experiments: with its classifier tuned over the paper's grids."""

import warnings
from collections import deque
from collections.abc import Callable
from itertools import product
from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from wsl_core.core.arrays import Floats
from wsl_core.core.fit_warnings import FitWarning
from wsl_core.core.folds import dealt
from wsl_core.core.progress import Progress
from wsl_core.core.self_tuning import SelfTuning, Winner, as_columns
from wsl_core.pu.marks import read_marks
from wsl_core.pu.puotmd.estimator import PUOTMD
from wsl_core.pu.puotmd.tuning.search import estimated_accuracy
from wsl_core.runtime.cache import Cache

_WEIGHTS = [10.0**power for power in range(-3, 4)]
_TENTHS = [tenths / 10 for tenths in range(1, 10)]
GRIDS = {
    "kernel_width": [2.0**power for power in range(-10, 4)],
    "alpha_labelled": _WEIGHTS,
    "alpha_unlabelled": _WEIGHTS,
    "lam": _WEIGHTS,
    "tau": _WEIGHTS,
    "theta": _TENTHS,
    "mu": _TENTHS,
}
# The width and the weights work together, so the search begins with a coarse grid of both.
_STARTS = [
    dict(zip(GRIDS, (width, alpha, alpha, 0.1, 0.1, 0.2, 0.4), strict=True))
    for width, alpha in product((4.0, 1.0, 0.25, 0.0625), (0.1, 1.0, 10.0))
]
_FOLDS, _BYTES_KEPT_A_FOLD = 3, 2**27
_USUALLY_TRIED = 30

Setting = dict[str, float]


class TunedPUOTMD(SelfTuning):
    """Chooses by the accuracy on held-out rows, as estimated from the marks and the prior.

    The grids hold 2.7 million settings, so it climbs through them and does not try each. They do
    not touch the transport, so the prior is that of `PUOTMD.as_published()`.
    """

    def __init__(
        self, prior: str | float = "transport", *, random_state: int | None = None
    ) -> None:
        self.prior = prior
        self.random_state = random_state

    def _solver(self, params: dict[str, Any]) -> PUOTMD:
        return PUOTMD.as_published(self.prior, **params, random_state=self.random_state)

    def choose(self, X: Floats, y: Any, progress: Progress) -> Winner:
        steps = self._solver({}).steps(X, y)
        prior = next(step.prior for step in steps if step.kind == "prior")
        labelled = read_marks(y)
        if min(labelled.sum(), (~labelled).sum()) < _FOLDS:
            raise ValueError(f"Tuning needs {_FOLDS} labelled and {_FOLDS} unlabelled rows.")
        shuffled = check_random_state(self.random_state).permutation(len(X))
        by_mark = shuffled[np.argsort(labelled[shuffled], kind="stable")]
        folds = [(*rows, Cache(_BYTES_KEPT_A_FOLD)) for rows in dealt(by_mark, _FOLDS)]
        tried: list[Setting] = []
        scores: list[float] = []

        def score(setting: Setting) -> float:
            if setting not in tried:
                progress(
                    min(len(tried) / _USUALLY_TRIED, 0.99), f"Trying settings: {len(tried)} so far"
                )
                held_out = np.empty(len(X))
                for kept, held, cache in folds:
                    model = self._solver(setting).set_params(prior=prior)
                    with warnings.catch_warnings(action="ignore", category=FitWarning):
                        deque(model._steps(X[kept], labelled[kept], cache), maxlen=0)
                    held_out[held] = model.decision_function(X[held])
                tried.append(setting)
                scores.append(estimated_accuracy(held_out, labelled, prior))
            return scores[tried.index(setting)]

        best = max(_STARTS, key=score)
        for name in GRIDS:
            best = _climbed(best, name, score)
        results = as_columns(tried) | {"mean_test_score": np.array(scores)}
        return Winner(best, results, tried.index(best), "It did best on held-out rows.")


def _climbed(start: Setting, name: str, score: Callable[[Setting], float]) -> Setting:
    """Moves one argument along its grid, up or else down, for as long as the score rises."""
    grid, best = GRIDS[name], start
    place = grid.index(start[name])
    for onward in (grid[place + 1 :], grid[:place][::-1]):
        for value in onward:
            if score(moved := start | {name: value}) <= score(best):
                break
            best = moved
        if best is not start:
            break
    return best
