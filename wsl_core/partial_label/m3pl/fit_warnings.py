"""What an M3PL fit tells its user: why it stopped, and what to be wary of."""

from typing import Any

import numpy as np
from numpy.typing import NDArray

from wsl_core.core.arrays import Bools, Floats, Ints, evenly_spaced
from wsl_core.core.fit_warnings import FitWarning, LimitWarning, RoundLimitWarning
from wsl_core.core.kernels import Kernel
from wsl_core.partial_label.m3pl.algorithm import AnnealingEnd

_USUAL_FEATURE_SIZES = (1e-2, 1e2)
_FEWEST_WRONG, _LEAST_MOVED = 15, 0.5
_LEAST_SIMILARITY, _LEAST_CONTRAST = 0.1, 0.05


class SVMLimitWarning(LimitWarning):
    """Some model steps stopped short of their optimum."""


class SameCandidatesWarning(FitWarning):
    """Nothing tells which group of rows is which class."""


class MemorisedStartWarning(FitWarning):
    """The model learnt the random first labels by heart, so too few of them moved."""


def stop_reason(outcome: AnnealingEnd, tol: float, max_iter: int) -> str:
    why = {
        "labels": "the labels stopped changing",
        "objective": f"the objective fell by less than tol = {tol:g}",
        "limit": f"the limit of max_iter = {max_iter} rounds cut the alternation short",
    }[outcome.last_stage_ended]
    return f"C reached C_max = {outcome.last.C:g} and {why}."


def about_limits(outcome: AnnealingEnd, max_iter: int) -> list[Warning]:
    due: list[Warning] = []
    if outcome.stages_cut_short:
        due.append(
            RoundLimitWarning(
                f"Labels were still moving at the limit of max_iter = {max_iter} rounds in "
                f"{outcome.stages_cut_short} of {outcome.last.stage + 1} stages. Raise max_iter."
            )
        )
    if outcome.inexact_model_steps:
        due.append(
            SVMLimitWarning(
                f"The SVM reached its iteration limit in {outcome.inexact_model_steps} of "
                f"{outcome.rounds} model steps, so the model may be short of the optimum. "
                "Lower C_max."
            )
        )
    if not outcome.last.weights.any():
        due.append(
            FitWarning(
                "No model fits the labels better than all-zero weights, so its predictions mean "
                "nothing. Try another kernel or C_max."
            )
        )
    return due


def about_data(X: Floats, candidates: Bools, classes: NDArray[Any]) -> list[Warning]:
    messages = []
    spread = X.std(axis=0).max()
    if not np.ptp(X, axis=0).any():
        messages.append("Every feature is constant, so nothing tells the rows apart.")
    elif not _USUAL_FEATURE_SIZES[0] <= spread <= _USUAL_FEATURE_SIZES[1]:
        messages.append(
            f"The widest feature has a standard deviation of {spread:.3g}, but C_max and gamma "
            "are meant for a scale near 1. Standardise the features, or pass standardise=True."
        )
    unlisted = classes[~candidates.any(axis=0)].tolist()
    if unlisted:
        messages.append(
            f"No row lists these classes as a candidate, so none gets them: {unlisted}."
        )
    due: list[Warning] = [FitWarning(message) for message in messages]
    if candidates[0].sum() > 1 and (candidates == candidates[0]).all():
        due.append(
            SameCandidatesWarning(
                "Every row has the same candidates, so the rows can be grouped, "
                "but which group gets which class is arbitrary."
            )
        )
    return due


def about_kernel(X: Floats, kernel: Kernel, is_standardised: bool) -> list[Warning]:
    if kernel.name == "linear":
        return []
    gamma, distances = kernel.gamma, kernel.distances(X[evenly_spaced(len(X), 200)], X)
    if not distances.any():
        return []
    nearest = np.median(np.where(distances > 0, distances, np.inf).min(axis=1))
    if np.exp(-gamma * nearest) < _LEAST_SIMILARITY:
        fault = "narrow that rows hardly see their nearest neighbours", "Lower"
    elif gamma * distances.max() < _LEAST_CONTRAST:
        fault = "wide that all rows look alike", "Raise"
    else:
        return []
    otherwise = "" if is_standardised else ", or standardise the features"
    return [FitWarning(f"The kernel is so {fault[0]}. {fault[1]} gamma (γ){otherwise}.")]


def about_random_start(first: Ints, last: Ints, candidates: Bools) -> list[Warning]:
    """A row with k candidates starts wrong k − 1 times in k, and must then move to end right."""
    sizes = candidates.sum(axis=1)
    n_wrong, n_moved = np.sum(1 - 1 / sizes), np.count_nonzero(first != last)
    if n_wrong < _FEWEST_WRONG or n_moved >= _LEAST_MOVED * n_wrong:
        return []
    return [
        MemorisedStartWarning(
            f"About {n_wrong:,.0f} of the random first labels must be wrong, but only {n_moved:,} "
            "moved: the model has memorised its start. Try the averaged start, the linear kernel "
            "or a lower gamma (γ)."
        )
    ]


def about_adjusted_quotas(quotas: Ints) -> Warning:
    return FitWarning(
        "The quotas could not be met from the rows' candidates, "
        f"and were adjusted to the nearest that can: {quotas.tolist()}."
    )
