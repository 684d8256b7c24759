"""Which classes are mistaken for which, where rows have one label each.

People's mistakes have a direction: wolves are called dogs, and seldom teapots. The learners take
that up as if the classes overlapped, so it shows only among the rows that they are surest of.
"""

import numpy as np
from scipy.stats import beta

from wsl_core.core.arrays import Bools, Floats
from wsl_core.partial_label.resolver.evidence import Evidence, Likelihood

# Of the rows that look like a class, the share that stands for it.
_CLEAREST = 0.25
# Even those overlap with other classes a little, so each rate is taken at this quantile.
_CAUTIOUS = 0.3


def allowing_for_mix_ups(
    likelihood: Likelihood, evidence: Evidence, scores: Floats, noise: float
) -> Likelihood:
    """`scores` are held out, and `noise` is the share of mistakes that have no direction."""
    if not evidence.has_plain_labels:
        return likelihood
    is_plain = evidence.listed.sum(axis=1) == 1
    chances = _chances(evidence.listed[is_plain], scores[is_plain], noise)
    is_plain[evidence.answered] = False
    mixed_up = likelihood.at(noise)
    mixed_up[is_plain] = evidence.listed[is_plain] @ chances.T
    return Likelihood(mixed_up, mixed_up)


def _chances(given: Bools, scores: Floats, noise: float) -> Floats:
    """[true class, label]"""
    n_classes = given.shape[1]
    second, best = np.sort(scores, axis=1)[:, -2:].T
    looks_like, lead = scores.argmax(axis=1), best - second
    seen = np.zeros((n_classes, n_classes))
    for each in np.unique(looks_like):
        alike = looks_like == each
        seen[each] = given[alike & (lead >= np.quantile(lead[alike], 1 - _CLEAREST))].sum(axis=0)
    # Clopper and Pearson's lower limit, which is NaN for a mistake that was never seen.
    rates = beta.ppf(_CAUTIOUS, seen, seen.sum(axis=1, keepdims=True) - seen + 1)
    rates = np.fmax(rates, noise / (n_classes - 1))
    np.fill_diagonal(rates, 0)
    # A class's own label is right at least as often as not.
    rates /= (2 * rates.sum(axis=1, keepdims=True)).clip(1)
    return rates + np.diag(1 - rates.sum(axis=1))
