"""The first round: rank the rows by how marked they look, and weigh each prior by that."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np
from sklearn.preprocessing import StandardScaler

from wsl_core.core.arrays import Bools, Floats, Ints, evenly_spaced
from wsl_core.core.learners.blend import Blend, Terms
from wsl_core.core.learners.committee import Committee, Opinions
from wsl_core.pu.held_out.best_bin import best_bin_prior
from wsl_core.pu.held_out.evidence import Evidence
from wsl_core.pu.held_out.likelihood import MarksLikelihood
from wsl_core.pu.held_out.prior import Estimate, Profile, by_rank, estimate_prior

_MOST_ROWS_OF_A_KIND = 20_000
# A ranking needs only the weights' proportions, so it can bear a heavier penalty on their size.
_RANKING_PENALTY, _PROBABILITY_PENALTY = 10.0, 1.5
# In log-likelihood. Scores that gain less are noise, whose best bin says nothing.
_LEAST_GAIN = 1.0


class Round(NamedTuple):
    """The learners' held-out scores, and the likelihood of the marks under a blend of them."""

    opinions: Opinions
    terms: Terms
    likelihood: MarksLikelihood

    @classmethod
    def of(cls, committee: Committee, evidence: Evidence, targets: Floats) -> "Round":
        sample, counts = _sample(evidence, committee.counts)
        odds = float(evidence.marked.sum() / (~evidence.marked).sum())
        opinions = committee.fit(targets, effort=1)
        sampled = [scores[sample, 1] for scores in opinions.held_out]
        terms = Terms.fit(sampled, committee.give_probabilities, 0.1 * evidence.positive.mean())
        stacked, known = np.array(list(terms(sampled))), evidence.among(sample)
        likelihood = MarksLikelihood(stacked, known, counts, _PROBABILITY_PENALTY, odds)
        return cls(opinions, terms, likelihood)


@dataclass(frozen=True, eq=False)
class Scored:
    """Held-out scores of how marked each row looks, from any learner, and the prior they imply."""

    scores: Floats
    ranked: MarksLikelihood

    @cached_property
    def profile(self) -> Profile:
        return Profile.of(self.ranked)

    @cached_property
    def estimate(self) -> Estimate:
        """If the marks were made at random."""
        return estimate_prior(self.ranked, self.profile)

    @cached_property
    def by_marks(self) -> Estimate:
        """The same, without the answers."""
        if not self.ranked.evidence.answered.any():
            return self.estimate
        unanswered = self.ranked.unanswered()
        return estimate_prior(unanswered, Profile.of(unanswered))


@dataclass(frozen=True, eq=False)
class Ranking(Scored):
    committee: Committee
    first: Round
    blend: Blend  # to the log-odds of a mark
    log_likelihood: float  # of the marks
    gain: float  # in that, over no scores

    @classmethod
    def of(cls, committee: Committee, evidence: Evidence) -> "Ranking":
        first = Round.of(committee, evidence, evidence.probabilities(0.0))
        # With no answers and a prior of 0, this is a logistic regression of the marks.
        plain = replace(first.likelihood.unanswered(), penalty=_RANKING_PENALTY)
        fitted, blind = plain.fit(0), replace(plain, terms=plain.terms[:0]).fit(0)
        blend = Blend(first.terms, fitted.weights, fitted.bias)
        return cls(
            blend([scores[:, 1] for scores in first.opinions.held_out]),
            by_rank(first.likelihood, fitted.weights @ plain.terms),
            committee,
            first,
            blend,
            fitted.log_likelihood,
            fitted.log_likelihood - blind.log_likelihood,
        )

    def with_best_bin(self, estimate: Estimate, marked: Bools) -> Estimate:
        """Moves halfway to the best bin's prior, if that lies in the interval.

        Where the classes overlap, the likelihood errs low, since it takes the marks to go on rising
        past the highest scores. The best bin errs high, since it takes those scores to be pure.
        """
        if self.gain < _LEAST_GAIN or not estimate.assumes_random_marks:
            return estimate
        # The learners count alike, since weights that were fitted to the marks would flatter them.
        of_learners = np.column_stack([scores[:, 1] for scores in self.first.opinions.held_out])
        other = best_bin_prior(StandardScaler().fit_transform(of_learners).mean(axis=1), marked)
        if not estimate.interval[0] < other < estimate.interval[1]:
            return estimate
        return estimate._replace(prior=(estimate.prior + other) / 2)


def _sample(evidence: Evidence, counts: Floats) -> tuple[Ints, Floats]:
    """Rows enough to fit a few weights, and how many rows each stands for."""
    rows, scaled = [], []
    for kind in (*evidence, evidence.unknown):
        if len(of_kind := np.flatnonzero(kind)):
            rows.append(of_kind[evenly_spaced(len(of_kind), _MOST_ROWS_OF_A_KIND)])
            scaled.append(counts[rows[-1]] * counts[of_kind].sum() / counts[rows[-1]].sum())
    return np.concatenate(rows), np.concatenate(scaled)
