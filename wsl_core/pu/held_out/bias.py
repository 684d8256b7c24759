"""What can be said of the prior if the marks were not made at random.

People mark what a rule caught, or what was obvious. Nearly every row that looks like the marked
ones then has a mark, just as if few positives were left. No method can tell the two apart, so the
marks set only a lower limit. An upper one has to come from answers.
"""

import numpy as np
from scipy.special import expit
from scipy.stats import beta

from wsl_core.core.arrays import Bools, Ints
from wsl_core.core.learners.fit_warnings import CHANCE_GAIN
from wsl_core.pu.held_out.evidence import Evidence
from wsl_core.pu.held_out.likelihood import MarksLikelihood
from wsl_core.pu.held_out.prior import TAIL, Estimate
from wsl_core.pu.held_out.ranking import Scored

# The share of all positives that seem to be marked, from which the marks are in doubt.
_NEARLY_ALL = 2 / 3
# Answers set an upper limit if they are spread over the ranking like this many random ones.
_ENOUGH_ANSWERS = 10
_LEAST_CHANCE = 0.01


def seem_complete(ranking: Scored) -> bool:
    return 1 - ranking.ranked.unmarked_share(ranking.by_marks.prior) >= _NEARLY_ALL


def allowing_for_bias(ranking: Scored, evidence: Evidence) -> Estimate:
    """The ranking's estimate stands, unless the marks seem complete or answers contradict it."""
    estimate, by_marks = ranking.estimate, ranking.by_marks
    if not seem_complete(ranking) and _surprise(ranking.ranked, by_marks.interval[1]) < CHANCE_GAIN:
        return estimate

    unlabelled = np.flatnonzero(~evidence.marked)
    # Ties are shuffled, since the order of a file's rows may follow their class.
    unlabelled = np.random.default_rng(0).permutation(unlabelled)
    rising = evidence.among(unlabelled[np.argsort(ranking.scores[unlabelled], kind="stable")])
    found, negative = rising.found, rising.negative
    (low, high), n_answers = evidence.possible_priors(), 0.0
    prior = low + by_marks.prior
    # With no negative among them, the answers may be only the finds, which speak for no other row.
    if negative.any():
        fewest_negative, n_answers = _least_share(negative[::-1], found[::-1])
        low, high = _least_share(found, negative)[0], 1 - fewest_negative
        answered = np.flatnonzero(rising.answered)
        between = np.interp(np.arange(len(found)), answered, found[answered], left=0)
        prior = max(by_marks.prior, between.mean())
    low = min(max(low, by_marks.interval[0]), high)
    return Estimate(
        float(np.clip(prior, low, high)),
        (float(low), float(high)),
        is_upper_bound=False,
        is_lower_bound=bool(n_answers < _ENOUGH_ANSWERS),
        assumes_random_marks=False,
    )


def _surprise(ranked: MarksLikelihood, prior: float) -> float:
    """The gain in the answers' log-likelihood if some rows are positive whatever their rank."""
    fitted, answered = ranked.unanswered().fit(prior), ranked.evidence.answered
    log_odds = fitted.weights @ ranked.terms[:, answered] + fitted.bias
    expected = expit(log_odds + np.log(ranked.unmarked_share(prior)))
    expected = expected.clip(_LEAST_CHANCE, 1 - _LEAST_CHANCE)
    chances = expected + np.linspace(0, 0.99, 100)[:, None] * (1 - expected)
    logs = np.log(np.where(ranked.evidence.found[answered], chances, 1 - chances))
    totals = logs @ ranked.counts[answered]
    return float(totals.max() - totals[0])


def _least_share(yes: Bools, no: Bools) -> tuple[float, float]:
    """A lower limit for the share of "yes", and the number of random answers that it is worth.

    The rows are in order of their chance of "yes". So an answer is a cautious guess for the rows up
    to the next answer, wherever the user chose to look. The limit is Clopper and Pearson's.
    """
    answered: Ints = np.flatnonzero(yes | no)
    stands_for = np.diff(answered, append=len(yes))
    n_answers = stands_for.sum() ** 2 / (stands_for**2).sum()  # Kish's effective size
    n_yes = n_answers * np.average(yes[answered], weights=stands_for)
    share = beta.ppf(TAIL, n_yes, n_answers - n_yes + 1) if n_yes else 0.0
    return float(max(share * stands_for.sum(), yes.sum()) / len(yes)), float(n_answers)
