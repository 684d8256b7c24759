"""PUOTMD with its prior and its settings chosen from leave-one-out scores."""

from collections.abc import Iterator
from dataclasses import KW_ONLY, dataclass
from typing import Any, NamedTuple

import numpy as np
from scipy.stats import rankdata
from sklearn.metrics import roc_auc_score
from sklearn.utils import Tags

from wsl_core.core import validation
from wsl_core.core.arrays import Bools, Floats
from wsl_core.core.features import rbf_kernel
from wsl_core.core.progress import Progress
from wsl_core.core.ridge import DualRidge
from wsl_core.core.round_numbers import nearest_round
from wsl_core.core.self_tuning import SelfTuning, Winner, as_columns, at_chance
from wsl_core.core.words import percent
from wsl_core.pu.held_out.prior import Estimate
from wsl_core.pu.held_out.statement import statement
from wsl_core.pu.puotmd import fit_warnings
from wsl_core.pu.puotmd.alternation import top_rows
from wsl_core.pu.puotmd.check import supports
from wsl_core.pu.puotmd.cross_fit import SETTINGS_AVERAGED, CrossFit
from wsl_core.pu.puotmd.estimator import KERNELS, PUOTMD
from wsl_core.pu.puotmd.parts import Parts
from wsl_core.pu.puotmd.steps import PUOTMDStep
from wsl_core.runtime.cache import Cache

# Times the best regression's. Labels are far less noisy than marks, and can be fitted more closely.
_WIDTH_FACTORS, _ALPHA_FACTORS = (1, 2), (3, 10, 30)
_LINEAR_ALPHAS = (0.01, 0.1, 1.0)


class _Tried(NamedTuple):
    params: dict[str, Any]
    scores: Floats  # leave-one-out


@dataclass(eq=False, repr=False)
class PUOTMDCV(SelfTuning):
    """PUOTMD that chooses its prior, kernel, width and weights, without true labels.

    Kernel ridge regressions of "labelled or not" give the first labels, and the cross-fitted prior.
    If that lies outside the interval of the held-out estimate, the latter takes its place.
    Classifiers of those labels are then compared by their leave-one-out accuracy, as estimated from
    the marks and the prior. The winner is fitted in full, and gives this estimator its methods and
    attributes.

    Parameters
    ----------
    prior : the share of positives among the unlabelled rows, or None to estimate it.
    kernel : "linear" or "rbf" to try only that one.
    random_state : seeds the samples on large data.

    Attributes
    ----------
    prior_interval_ : holds the prior nine times in ten, if the marks were made at random. None if
        the prior is given.
    prior_is_upper_bound_, prior_is_lower_bound_, prior_assumes_random_marks_ : as in `PUResolver`,
        unless the prior is given.
    best_params_ : the arguments with which `PUOTMD` repeats the final fit.
    best_estimator_ : that fit.
    cv_results_ : columns, with an entry for each setting that was tried. Those whose `stage` is
        "screening" are the regressions, scored by R², and rank last.
    best_index_, best_score_ : the winner's place in those, and its `mean_test_score`. That score
        ranks the settings. It leans on the estimated prior, so it is no accuracy, and can pass 1.
    choice_reason_ : a few sentences on why it won.
    """

    prior: float | None = None
    _: KW_ONLY
    kernel: str | None = None
    random_state: int | np.random.RandomState | None = None

    def __sklearn_tags__(self) -> Tags:
        tags = super().__sklearn_tags__()
        tags.classifier_tags.multi_class = False
        return tags

    def _solver(self, params: dict[str, Any]) -> PUOTMD:
        return PUOTMD(**params, random_state=self.random_state)

    def _winners_steps(self, X: Floats, y: Any) -> Iterator[PUOTMDStep]:
        cache = self._cache
        del self._cache  # the fitted estimator need not keep it
        return self.best_estimator_._steps(X, y, cache)

    def choose(self, X: Floats, y: Any, progress: Progress) -> Winner:
        if self.kernel is not None:
            validation.check_choice("kernel", self.kernel, KERNELS)
        if self.prior is not None:
            validation.check_between("prior", self.prior, 0, 1)
        self._cache = Cache()
        parts = self._solver({})._parts(X, y, self._cache)
        progress(0, "Cross-fitting the prior")
        fit = parts.cross_fit
        prior, stated = self.prior, None
        self.prior_interval_: tuple[float, float] | None = None
        if prior is None:
            held_out, stated = parts.held_out
            prior = fit.prior if supports(held_out, fit.prior) else held_out.prior
            stated = stated._replace(prior=prior)
            stated.put_on(self)

        tried = []
        for each in _classifiers(parts, fit, prior, self.kernel):
            tried.append(each)
            progress(0.5 + 0.05 * len(tried), f"Trying settings: {len(tried)} so far")
        marks = parts.labelled[fit.rows]
        scores = [estimated_accuracy(each.scores, marks, prior) for each in tried]
        winner = int(np.argmax(scores))
        is_cross_fitted = self.prior is None and prior == fit.prior
        start = {"prior": "cross_fitted" if is_cross_fitted else prior, "start": "cross_fitted"}
        tried = [_Tried(start | params, rest) for params, rest in tried]
        results, reason = _results(tried, scores, fit, marks), _reason(fit, stated, len(tried))
        doubts = _at_chance(fit, parts.labelled)
        if stated and not doubts:
            doubts = fit_warnings.about_marks(stated)
        return Winner(tried[winner].params, results, winner, reason, doubts)


def _reason(fit: CrossFit, stated: Estimate | None, n_tried: int) -> str:
    on_prior = f" {statement(stated, percent, 'the unlabelled rows')}" if stated else ""
    return (
        f"Of {len(fit.regressions)} regressions, the {SETTINGS_AVERAGED} that best told labelled "
        f"from unlabelled rows that they had not seen gave the first labels.{on_prior} Of the "
        f"{n_tried} classifiers then tried, this one did best on rows that it had not seen, by a "
        "score that needs only the marks and the prior."
    )


def _at_chance(fit: CrossFit, labelled: Bools) -> list[Warning]:
    marks = labelled[fit.distinct]
    auc = roc_auc_score(marks, fit.scores[fit.distinct])
    error = np.sqrt((len(marks) + 1) / (12 * marks.sum() * np.sum(~marks)))  # under no signal
    return at_chance(auc - 0.5, error, "tells labelled from unlabelled rows")


def estimated_accuracy(scores: Floats, labelled: Bools, prior: float) -> float:
    """On rows like the unlabelled ones. A score near 0 counts in part, which lowers the noise."""
    positive = np.clip(0.5 + 2 * scores, 0, 1)
    return float(1 - prior * (1 - 2 * positive[labelled].mean()) - positive[~labelled].mean())


def _classifiers(parts: Parts, fit: CrossFit, prior: float, kernel: str | None) -> Iterator[_Tried]:
    """Least squares on the first labels, which is the margin model at θ = 0 and μ = 1."""
    merit, best = fit.scores[~parts.labelled], fit.regressions[0]
    signs = 2.0 * top_rows(parts.labelled, merit, round(prior * len(merit)))[fit.rows] - 1
    X = parts.X[fit.rows]

    def along(params: dict[str, Any], gram: Floats, alphas: list[float]) -> Iterator[_Tried]:
        for alpha in alphas:
            scores = DualRidge(gram + 1, 1 / (2 * alpha)).fit(signs[:, None]).left_out[:, 0]
            yield _Tried(params | {"alpha_labelled": alpha, "alpha_unlabelled": alpha}, scores)

    if kernel != "rbf":
        yield from along({"kernel": "linear"}, X @ X.T, list(_LINEAR_ALPHAS))
    if kernel != "linear":
        alphas = [nearest_round(factor / best.ridge) for factor in _ALPHA_FACTORS]
        for width in (nearest_round(factor * best.width) for factor in _WIDTH_FACTORS):
            gram = rbf_kernel(X, X, 1 / (width * parts.median()))
            yield from along({"kernel": "rbf", "kernel_width": width}, gram, alphas)


def _results(
    tried: list[_Tried], scores: list[float], fit: CrossFit, marks: Bools
) -> dict[str, Any]:
    screened = [
        _Tried({"kernel": "rbf", "kernel_width": each.width, "ridge": each.ridge}, each.scores)
        for each in fit.regressions
    ]
    every, ranks = tried + screened, rankdata(-np.array(scores), "min")
    return as_columns([each.params for each in every]) | {
        "stage": ["cross-validation"] * len(tried) + ["screening"] * len(screened),
        "mean_test_score": np.array(scores + [1 - each.error for each in fit.regressions]),
        "rank_test_score": np.append(ranks, len(tried) + 1 + np.arange(len(screened))),
        "test_auc": np.array([roc_auc_score(marks, each.scores) for each in every]),
    }
