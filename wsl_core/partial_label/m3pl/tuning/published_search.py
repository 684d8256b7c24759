"""M3PL as its paper runs it in experiments: nothing is searched but C_max."""

from typing import Any

import numpy as np
from sklearn.utils import check_random_state

from wsl_core.core.arrays import Floats
from wsl_core.core.kernels import Kernel
from wsl_core.core.progress import Progress
from wsl_core.core.self_tuning import SelfTuning, Winner, as_columns
from wsl_core.partial_label.candidates import read_candidates
from wsl_core.partial_label.covering import covering_rate
from wsl_core.partial_label.m3pl.estimator import M3PL
from wsl_core.partial_label.m3pl.tuning.trials import Trials, folds

_VALUES_OF_C = (0.01, 0.1, 1.0, 10.0, 100.0)


class PublishedM3PL(SelfTuning):
    """C_max rises through the paper's five values until the held-out covering rate has peaked."""

    def __init__(self, *, kernel: str = "linear", random_state: int | None = None) -> None:
        self.kernel = kernel
        self.random_state = random_state

    def _solver(self, params: dict[str, Any]) -> M3PL:
        return M3PL.as_published(**params, kernel=self.kernel, random_state=self.random_state)

    def choose(self, X: Floats, y: Any, progress: Progress) -> Winner:
        self._solver({}).steps(X, y)  # checks the input
        candidates, rng = read_candidates(y)[0], check_random_state(self.random_state)
        kernel, parts = Kernel.of(self.kernel, None, X), folds(len(X), rng)
        held_out = candidates[np.concatenate([fold.held_out for fold in parts])]
        trials = [Trials(X, candidates, fold, kernel, rng) for fold in parts]
        paths = [trial.path("random", True, _VALUES_OF_C, release=False) for trial in trials]
        rates: list[float] = []
        for of_folds in zip(*paths, strict=True):
            progress(len(rates) / len(_VALUES_OF_C), "Choosing C_max")
            predicted = np.concatenate([each["fixed"] for each in of_folds])
            rates.append(covering_rate(predicted, held_out))
            if np.argmax(rates) < len(rates) - 2:
                break
        params, winner = [{"C_max": C} for C in _VALUES_OF_C[: len(rates)]], int(np.argmax(rates))
        results = as_columns(params) | {"mean_test_score": np.array(rates)}
        return Winner(params[winner], results, winner, "It had the best held-out covering rate.")
