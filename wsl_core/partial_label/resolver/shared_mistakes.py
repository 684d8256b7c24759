"""Allows for mistakes that the witnesses share, which the weak labels show only in part.

What misleads one annotator tends to mislead the next, and the learners that they taught. Likewise
the learners repeat their own choices among the candidates from round to round. No fit can measure
all of that without the truth, so the numbers here were set once; the manual says on what.
"""

import numpy as np
from scipy.special import softmax
from sklearn.preprocessing import normalize

from wsl_core.core.arrays import Floats, evenly_spaced
from wsl_core.partial_label.resolver.evidence import Evidence
from wsl_core.partial_label.resolver.quotas import toward_quotas
from wsl_core.partial_label.resolver.votes import Votes

_POWER_AMONG_CANDIDATES = 0.75
# Of the correlation between two witnesses' mistakes on a row: what held-out answers usually show,
# and how much more there is, since a mistake that everyone makes does not show.
_USUALLY_SEEN, _UNSEEN_FACTOR = 0.2, 1.5
_CORRELATIONS = np.linspace(0, 0.8, 17) ** 2
_MOST_HELD_OUT_VALUES = 100_000
# Times the correlation: the share of rows on which the whole crowd does no better than one member.
_AS_ONE = 1 / 3


def allowing_for_shared_mistakes(probabilities: Floats, evidence: Evidence) -> Floats:
    flatter, drawn = probabilities.copy(), evidence.drawn()
    among = probabilities * drawn
    among = normalize(among**_POWER_AMONG_CANDIDATES, "l1") * among.sum(axis=1, keepdims=True)
    flatter[drawn] = among[drawn]
    votes = evidence.votes
    if not votes.n_trusted.any():
        return flatter
    shared = correlation(votes, probabilities)
    flatter = tempered(flatter, votes.n_trusted, shared)  # the features are one more witness
    # The quotas give back to a class what the learners, echoing the crowd, took from it.
    flatter = toward_quotas(flatter, evidence, np.flatnonzero(votes.n_trusted))
    is_voted = votes.n_trusted > 0
    confusions = normalize(flatter[is_voted].T @ evidence.shares[is_voted], "l1")
    is_voted[evidence.answered] = False
    flatter[is_voted] += _AS_ONE * shared * (flatter[is_voted] @ confusions - flatter[is_voted])
    return flatter


def correlation(votes: Votes, probabilities: Floats, by_skill: float = 0) -> float:
    """ρ, by how far a row's other answers must be tempered to predict each answer best."""
    given = votes.given
    n_further = votes.n_trusted[given.rows] - 2
    # An unnamed vote has no annotator's table to be predicted by.
    is_named = given.annotators < len(given.names)
    held = np.flatnonzero(is_named & votes.trusted & ~votes.by_rules & (n_further > 0))
    if not len(held):
        return _UNSEEN_FACTOR * _USUALLY_SEEN
    held = held[evenly_spaced(len(held), _MOST_HELD_OUT_VALUES // given.shape[1])]
    of_classes = [(own[held], simple[held]) for own, simple in votes.chances(probabilities)]
    of_models, shares = np.transpose(of_classes, (1, 2, 0)), [1 - by_skill, by_skill]
    chances, logs = (np.average(each, 0, shares) for each in (of_models, np.log(of_models)))
    joint = votes.likelihood(probabilities, by_skill) * (probabilities.sum(axis=0) + 1)
    others = np.log(joint[given.rows[held]] + 1e-300) - logs * given.counts[held, None]
    fits = -_CORRELATIONS / _USUALLY_SEEN
    for i, each in enumerate(_CORRELATIONS):
        beliefs = softmax(others / (1 + each * n_further[held, None]), axis=1)
        fits[i] += given.counts[held] @ np.log((beliefs * chances).sum(axis=1))
    # An exponential prior, whose density on this uneven grid gains a root.
    return _UNSEEN_FACTOR * float(softmax(fits + np.log(_CORRELATIONS + 1e-3) / 2) @ _CORRELATIONS)


def tempered(probabilities: Floats, n_further: Floats, shared: float) -> Floats:
    """A witness and n further ones count as (n + 1) / (1 + ρ n) independent witnesses."""
    return normalize(probabilities ** (1 / (1 + shared * n_further[:, None])), "l1")
