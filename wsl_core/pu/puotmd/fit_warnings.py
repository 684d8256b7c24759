"""What a PUOTMD fit tells its user: why it stopped, and what to be wary of."""

import numpy as np

from wsl_core.core.arrays import Bools, Floats
from wsl_core.core.fit_warnings import FitWarning, LimitWarning, RoundLimitWarning
from wsl_core.core.words import percent
from wsl_core.pu.classifier import FEW_POSITIVES, FewPositivesWarning, OneClassWarning
from wsl_core.pu.copies import CopiesWarning, without_copies
from wsl_core.pu.held_out.prior import Estimate
from wsl_core.pu.held_out.statement import (
    HOW_TO_FIND_OUT,
    IF_AT_RANDOM,
    WHY_AT_LEAST,
    LowerBoundWarning,
)
from wsl_core.pu.puotmd.alternation import AlternationEnd
from wsl_core.pu.puotmd.steps import TransportStep
from wsl_core.pu.puotmd.transport import MARGINAL_TOLERANCE

# A coupling is near-uniform if nine rows in ten peak below this multiple of an even share.
_UNIFORM_PEAK = 3.0
_ONE_HOT_PEAK = 0.99
_MOST_DRIFT = 0.25


class SinkhornLimitWarning(LimitWarning):
    """The transport had not converged."""


class CouplingWarning(FitWarning):
    """The coupling is nearly uniform or nearly one-hot."""


class UnsupportedPriorWarning(FitWarning):
    """The η or σ that was set gives a prior which the held-out rows speak against."""


class ExtremePriorWarning(FitWarning):
    """The prior leaves the unlabelled rows only one class."""


def stop_reason(outcome: AlternationEnd) -> str:
    if outcome.settled:
        return f"The labels stopped changing in round {outcome.last.round}."
    return f"The limit of max_iter = {outcome.last.round} rounds cut the alternation short."


def about_data(X: Floats, labelled: Bools, trusts_transport: bool) -> list[Warning]:
    due: list[Warning] = []
    if labelled.sum() < FEW_POSITIVES:
        message = (
            f"Few labelled positives: only {labelled.sum()}. Below {FEW_POSITIVES}, "
            "an estimated prior and the first labels are unreliable."
        )
        if labelled.sum() <= 10 and trusts_transport:
            message += " With ten or fewer the default σ is 1, and the rule of σ means nothing."
        due.append(FewPositivesWarning(message))
    if not X.any():
        due.append(FitWarning("Every feature is constant, so nothing tells the rows apart."))
    return due


def is_nearly_uniform(peaks: Floats, n_positives: int) -> bool:
    return bool(np.quantile(peaks, 0.9) < _UNIFORM_PEAK / n_positives)


def is_nearly_one_hot(peaks: Floats) -> bool:
    return bool(np.median(peaks) > _ONE_HOT_PEAK)


def about_sinkhorn(last: TransportStep) -> list[Warning]:
    if last.marginal_error <= MARGINAL_TOLERANCE:
        return []
    message = (
        f"The transport did not converge: at its limit, after iteration {last.iteration}, "
        f"{100 * last.marginal_error:.2g}% of the mass was still misplaced. "
        "Raise eta (η), or allow more Sinkhorn iterations."
    )
    return [SinkhornLimitWarning(message)]


def about_coupling(last: TransportStep, peaks: Floats) -> list[Warning]:
    if is_nearly_uniform(peaks, last._problem.cost.shape[1]):
        message = (
            "The coupling is nearly uniform, so it cannot tell hidden positives from "
            "negatives. Lower eta (η), or use the checked prior with η and σ left automatic."
        )
    elif is_nearly_one_hot(peaks):
        message = "The coupling is nearly one-hot, so most rows pass σ. Raise eta (η)."
    else:
        return []
    return [CouplingWarning(message)]


def disagreement(prior: float, held_out: Estimate) -> str:
    low, high = map(percent, held_out.interval)
    return (
        f"The transport puts the prior at {percent(prior)}, but held-out rows allow {low} to "
        f"{high}, {IF_AT_RANDOM}."
    )


def about_unsupported(prior: float, held_out: Estimate) -> Warning:
    return UnsupportedPriorWarning(
        f"{disagreement(prior, held_out)} It was kept because you set eta (η) or sigma (σ)."
    )


def about_marks(stated: Estimate) -> list[Warning]:
    if not stated.is_lower_bound:
        return []
    advice = f"{HOW_TO_FIND_OUT} Then use the resolver, which learns from both answers."
    return [LowerBoundWarning(f"{WHY_AT_LEAST} {advice}")]


def about_copies(X: Floats, labelled: Bools) -> list[Warning]:
    if not (n_copies := len(X) - len(without_copies(X, labelled)[0])):
        return []
    message = (
        f"Copies of earlier rows ({n_copies:,}) lower the transport's prior. Remove them, or "
        "use the checked prior with η and σ left automatic."
    )
    return [CopiesWarning(message)]


def about_outcome(outcome: AlternationEnd, labelled: Bools) -> list[Warning]:
    due: list[Warning] = []
    if not outcome.settled:
        due.append(
            RoundLimitWarning(
                f"Labels were still moving at the limit of max_iter = {outcome.last.round} "
                "rounds. Raise max_iter."
            )
        )
    if outcome.inexact_steps:
        due.append(
            LimitWarning(
                f"{outcome.inexact_steps} model or smoothing steps reached their iteration limit. "
                "Lower the weights alpha and tau."
            )
        )
    of_unlabelled, predicted = outcome.last.labels[~labelled], outcome.last.scores > 0
    if of_unlabelled.all() or not of_unlabelled.any():
        side = "positive" if of_unlabelled.any() else "negative"
        due.append(ExtremePriorWarning(f"The prior makes every unlabelled row {side}."))
    elif predicted.all() or not predicted.any():
        due.append(OneClassWarning("The model predicts one class for every training row."))
    elif abs(predicted.mean() - outcome.last.labels.mean()) > _MOST_DRIFT:
        due.append(
            FitWarning(
                f"The model calls {predicted.mean():.0%} of the training rows positive, but "
                f"{outcome.last.labels.mean():.0%} have that label. Look for outliers, or try "
                "another kernel or a larger alpha (α)."
            )
        )
    return due
