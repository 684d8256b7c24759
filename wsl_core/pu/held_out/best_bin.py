"""A prior that is read off the highest scores, with no model of how the marks level off."""

import numpy as np

from wsl_core.core.arrays import Bools, Floats


def best_bin_prior(scores: Floats, labelled: Bools) -> float:
    """Garg et al. (NeurIPS 2021): above a high enough score, U holds positives only."""
    of_positives, of_unlabelled = np.sort(scores[labelled]), np.sort(scores[~labelled])
    p, u = len(of_positives), len(of_unlabelled)
    share_of_positives = 1 - np.searchsorted(of_positives, of_positives) / p
    share_of_unlabelled = 1 - np.searchsorted(of_unlabelled, of_positives) / u
    slack = 1.01 * (np.sqrt(np.log(40) / (2 * u)) + np.sqrt(np.log(40) / (2 * p)))
    best = np.argmin((share_of_unlabelled + slack) / share_of_positives)
    return float(min(1, share_of_unlabelled[best] / share_of_positives[best]))
