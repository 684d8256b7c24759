"""Holds a prior against the marks of rows that were held out. This is not part of the paper."""

import numpy as np

from wsl_core.core.arrays import Bools
from wsl_core.pu.held_out.evidence import Evidence
from wsl_core.pu.held_out.likelihood import MarksLikelihood
from wsl_core.pu.held_out.prior import Estimate, Profile, by_rank, estimate_prior
from wsl_core.pu.puotmd.cross_fit import CrossFit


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
