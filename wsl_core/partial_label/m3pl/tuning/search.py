"""M3PL with its settings chosen by how often held-out predictions are candidates."""

from typing import Any, NamedTuple

import numpy as np
from scipy.stats import rankdata
from sklearn.utils import check_random_state

from wsl_core.core import validation
from wsl_core.core.arrays import Bools, Floats
from wsl_core.core.kernels import KERNEL_NAMES, KERNELS, Kernel
from wsl_core.core.learners.repeats import Repeats
from wsl_core.core.progress import Progress
from wsl_core.core.self_tuning import SelfTuning, Winner, as_columns, at_chance
from wsl_core.core.standardising import Standardisation
from wsl_core.partial_label.candidates import read_candidates
from wsl_core.partial_label.covering import covering_above_chance, covering_rate, standard_error
from wsl_core.partial_label.m3pl.estimator import M3PL
from wsl_core.partial_label.m3pl.tuning.screening import Screened, screen
from wsl_core.partial_label.m3pl.tuning.trials import Trials, folds

VALUES_OF_C = {
    "linear": (0.003, 0.01, 0.03, 0.1, 0.3, 1.0, 3.0),
    "rbf": (0.3, 1.0, 3.0, 10.0, 30.0),
    "laplacian": (0.3, 1.0, 3.0, 10.0, 30.0),
}
_SCREENED_ROWS = 1500
_KERNELS_KEPT = 2
_FEWEST_COPIES = 0.05  # as a share of the rows, that could sway the choice
# A path ends after this many values of C without a gain, or after one clear fall.
_PATIENCE, _CLEAR_FALL = 2, 0.025


class _Tried(NamedTuple):
    params: dict[str, Any]
    score: float
    covering_rate: float
    error: float = 0.0  # the standard error of the score


class M3PLCV(SelfTuning):
    """M3PL that chooses its kernel, γ, C_max, start and quota policy, without true labels.

    A ridge regression picks the linear kernel, or the two best curved ones. M3PL is then
    cross-validated along its annealing path, until a larger C stops helping. A setting's score is
    the share of held-out predictions that are candidates, corrected for chance, and less one
    standard error if it has no quotas. The winner is fitted to all rows, and gives this estimator
    its methods and attributes.

    Parameters
    ----------
    kernel : "linear", "rbf" or "laplacian" to try only that one.
    random_state : seeds the folds, and the winner's fit.

    Attributes
    ----------
    best_params_ : the arguments with which `M3PL` repeats the final fit.
    best_estimator_ : that fit.
    cv_results_ : columns, with an entry for each setting that was tried. Those whose `stage` is
        "screening" were tried with the ridge regression, and rank last.
    best_index_, best_score_ : the winner's place in those, and its `mean_test_score`.
    choice_reason_ : a few sentences on why it won.
    """

    def __init__(
        self, *, kernel: str | None = None, random_state: int | np.random.RandomState | None = None
    ) -> None:
        self.kernel = kernel
        self.random_state = random_state

    def _solver(self, params: dict[str, Any]) -> M3PL:
        return M3PL(**params, random_state=self.random_state)

    def choose(self, X: Floats, y: Any, progress: Progress) -> Winner:
        if self.kernel is not None:
            validation.check_choice("kernel", self.kernel, KERNELS)
        M3PL(quotas="none").steps(X, y)  # checks the input
        if len(X) < 2:
            raise ValueError("X has 1 sample, but a search needs another to hold out.")
        X = Standardisation.of(X)(X)  # as the winner will
        candidates, rng = read_candidates(y)[0], check_random_state(self.random_state)
        # A copy of a held-out row would vouch for it, and so favour the setting that memorises.
        distinct = Repeats.of(np.hstack([X, candidates])).first
        if 1 < len(distinct) < (1 - _FEWEST_COPIES) * len(X):
            X, candidates = X[distinct], candidates[distinct]
        sample, screened = rng.permutation(len(X))[:_SCREENED_ROWS], []
        for each in screen(
            X[sample], candidates[sample], [self.kernel] if self.kernel else KERNELS
        ):
            screened.append(each)
            progress(0.012 * len(screened), "Comparing kernels")
        tried = _cross_validate(X, candidates, _kept_kernels(screened), rng, progress)
        winner = int(np.argmax([each.score for each in tried]))
        reason = _reason(screened, tried, tried[winner])
        best = tried[winner]
        doubts = at_chance(best.score, best.error, "predicts the candidates of held-out rows")
        return Winner(best.params, _results(screened, tried), winner, reason, doubts)


def _kept_kernels(screened: list[Screened]) -> list[Kernel]:
    """Linear or curved only, or a linear winner would pay for trials that dwarf its own fit."""
    ranked = [each.kernel for each in sorted(screened, key=lambda each: -each.score)]
    if ranked[0].name == "linear":
        return ranked[:1]
    return [kernel for kernel in ranked if kernel.name != "linear"][:_KERNELS_KEPT]


def _cross_validate(
    X: Floats,
    candidates: Bools,
    kernels: list[Kernel],
    rng: np.random.RandomState,
    progress: Progress,
) -> list[_Tried]:
    parts, n_paths = folds(len(X), rng), 2 * len(kernels) + 1
    held_out = candidates[np.concatenate([fold.held_out for fold in parts])]
    trials = {
        kernel: [Trials(X, candidates, fold, kernel, rng) for fold in parts] for kernel in kernels
    }
    tried: list[_Tried] = []
    paths_done = 0

    def follow(kernel: Kernel, start: str, with_quotas: bool, last_C: float = np.inf) -> None:
        nonlocal paths_done
        values, peaks = [C for C in VALUES_OF_C[kernel.name] if last_C >= C], []
        paths = [trial.path(start, with_quotas, values) for trial in trials[kernel]]
        for place, C in enumerate(values):
            of_folds = []
            for path in paths:
                share = (paths_done + place / len(values)) / n_paths
                progress(0.15 + 0.85 * share, f"Trying settings: {len(tried)} so far")
                of_folds.append(next(path))
            for policy in reversed(of_folds[0]):
                predicted = np.concatenate([each[policy] for each in of_folds])
                params = {"C_max": C, **kernel.params, "start": start, "quotas": policy}
                score = covering_above_chance(predicted, held_out)
                # Without quotas a model can drift towards classes that are often listed, which
                # covers more rows and gets fewer right. So it has to win clearly.
                error = standard_error(predicted, held_out)
                if policy == "none":
                    score -= error
                tried.append(_Tried(params, score, covering_rate(predicted, held_out), error))
            peaks.append(max(each.score for each in tried[-len(of_folds[0]) :]))
            if place - np.argmax(peaks) >= _PATIENCE or peaks[-1] < max(peaks) - _CLEAR_FALL:
                break
        paths_done += 1

    for kernel in kernels:
        follow(kernel, "averaged", with_quotas=True)
        follow(kernel, "averaged", with_quotas=False)
    leader = max(tried, key=lambda each: each.score).params
    kernel = Kernel.of(leader["kernel"], leader["gamma"], X)
    follow(kernel, "random", leader["quotas"] != "none", leader["C_max"])
    return tried


def _results(screened: list[Screened], tried: list[_Tried]) -> dict[str, Any]:
    every = [*tried, *(_Tried(each.kernel.params, *each[1:]) for each in screened)]
    scores = np.array([each.score for each in every])
    of_trials, of_screening = (rankdata(-part, "min") for part in np.split(scores, [len(tried)]))
    return as_columns([each.params for each in every]) | {
        "stage": ["cross-validation"] * len(tried) + ["screening"] * len(screened),
        "mean_test_score": scores,
        "rank_test_score": np.append(of_trials, len(tried) + of_screening),
        "covering_rate": np.array([each.covering_rate for each in every]),
    }


def _reason(screened: list[Screened], tried: list[_Tried], winner: _Tried) -> str:
    favoured = KERNEL_NAMES[max(screened, key=lambda each: each.score).kernel.name]
    kernel = (
        f"A quick ridge fit compared {len(screened)} kernels, and favoured the {favoured} one. "
    )
    runner_up = sorted(each.score for each in tried)[-2]
    return (kernel if len(screened) > 1 else "") + (
        f"Of the {len(tried)} settings then tried on held-out rows, this one scored best: its "
        f"predictions were candidates {winner.covering_rate:.1%} of the time. That is not its "
        "accuracy, since a false candidate counts too. Once chance is allowed for, it scored "
        f"{winner.score:.3f} and the runner-up {runner_up:.3f}. "
        "Settings without quotas lose one standard error, since the score flatters them."
    )
