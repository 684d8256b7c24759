"""Allows for mistakes that the witnesses share, which the weak labels cannot show.

What misleads one annotator tends to mislead the next, and the learners that they taught. Likewise
the learners repeat their own choices among the candidates from round to round. No fit can measure
that without the truth, so the three numbers here were set once; the manual says on what.
"""

import numpy as np
from sklearn.preprocessing import normalize

from wsl_core.core.arrays import Floats
from wsl_core.partial_label.resolver.evidence import Evidence
from wsl_core.partial_label.resolver.quotas import toward_quotas

_POWER_AMONG_CANDIDATES = 0.75
# Between the mistakes of any two witnesses on one row.
_CORRELATION = 0.3
# The share of rows on which the whole crowd does no better than one of its members.
_AS_ONE = 0.1


def allowing_for_shared_mistakes(probabilities: Floats, evidence: Evidence) -> Floats:
    tempered, drawn = probabilities.copy(), evidence.drawn()
    among = tempered * drawn
    flatter = normalize(among**_POWER_AMONG_CANDIDATES, "l1") * among.sum(axis=1, keepdims=True)
    tempered[drawn] = flatter[drawn]
    return _of_votes(tempered, evidence) if evidence.n_votes.any() else tempered


def _of_votes(probabilities: Floats, evidence: Evidence) -> Floats:
    """A row's n votes and its features count as (n + 1) / (1 + ρ n) independent witnesses.

    The quotas then give back to a class what the learners, echoing the crowd, took from it.
    """
    votes, n_rows = evidence.votes, len(probabilities)
    n_votes = np.bincount(votes.rows, votes.counts * votes.trusted, n_rows)
    voted = np.flatnonzero(n_votes)
    tempered = normalize(probabilities ** (1 / (1 + _CORRELATION * n_votes[:, None])), "l1")
    tempered = toward_quotas(tempered, evidence, voted)
    confusions = normalize(tempered[voted].T @ evidence.shares[voted], "l1")
    unsure = np.setdiff1d(voted, evidence.answered)
    tempered[unsure] += _AS_ONE * (tempered[unsure] @ confusions - tempered[unsure])
    return tempered
