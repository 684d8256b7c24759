"""Holds a prior against the marks of rows that were held out. This is not part of the paper."""

import numpy as np

from wsl_core.core.arrays import Bools, Ints
from wsl_core.pu.held_out.bias import NEARLY_ALL
from wsl_core.pu.held_out.evidence import Evidence
from wsl_core.pu.held_out.likelihood import MarksLikelihood
from wsl_core.pu.held_out.prior import Estimate, Profile, by_rank, estimate_prior
from wsl_core.pu.puotmd.cross_fit import CrossFit

_LEAST_AGREEMENT = 0.8


def held_out_estimate(fit: CrossFit, labelled: Bools) -> Estimate:
    """The prior that best explains the marks by the cross-fitted scores, and its 90% interval."""
    scores, marks = fit.scores[fit.distinct], labelled[fit.distinct]
    odds = float(labelled.sum() / (~labelled).sum())
    plain = MarksLikelihood(scores[None], Evidence.of(marks, None), np.ones(len(marks)), 0, odds)
    ranked = by_rank(plain, scores)
    return estimate_prior(ranked, Profile.of(ranked))


def supports(held_out: Estimate, prior: float) -> bool:
    low, high = held_out.interval
    return low <= prior <= high


def agree(labels: Ints, others: Ints, labelled: Bools) -> bool:
    """A right count can be luck, with the wrong rows behind it."""
    return bool(np.mean((labels == others)[~labelled]) >= _LEAST_AGREEMENT)


def limits(held_out: Estimate, labelled: Bools) -> tuple[tuple[float, float], bool, bool]:
    """The interval to state, and whether it is only an upper limit, or only a lower one."""
    n_marked, n_hidden = labelled.sum(), held_out.prior * np.sum(~labelled)
    # Marks that went to one kind of positive look just like marks that missed almost none.
    if n_marked >= NEARLY_ALL * (n_marked + n_hidden):
        return (held_out.interval[0], 1.0), False, True
    return held_out.interval, held_out.is_upper_bound, False
