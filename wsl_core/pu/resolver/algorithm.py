"""The resolver's steps: score the rows, weigh each prior, give probabilities, and refine them."""

from collections.abc import Generator, Sequence
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from wsl_core.core.arrays import Floats, Rows
from wsl_core.core.learners.blend import Blend
from wsl_core.core.learners.committee import Opinions
from wsl_core.core.learners.steps import ResolverStep
from wsl_core.pu.held_out.bias import allowing_for_bias
from wsl_core.pu.held_out.evidence import Evidence
from wsl_core.pu.held_out.prior import Estimate, Profile
from wsl_core.pu.held_out.ranking import Ranking, Round
from wsl_core.pu.resolver import beyond_marks, captions
from wsl_core.pu.resolver.giveaway import CommitteeOf, rank_without_giveaways
from wsl_core.pu.resolver.scores import MeanOfRounds
from wsl_core.pu.resolver.twins import WithTwins

_CERTAIN = 30.0  # as a log-odds


@dataclass(frozen=True, eq=False, kw_only=True)
class MarksStep(ResolverStep):
    """Its `kind` is "start", "model", "prior" or "label", and its `stage` is the round.

    `scores` hold one log-odds a row: of having a mark until the first label step, and from there
    of an unlabelled row's being positive. `objective` is the mean log-likelihood of the marks.
    The prior and its profile are None until the prior step.
    """

    profile: Profile | None = None
    prior: float | None = None
    prior_interval: tuple[float, float] | None = None
    prior_is_upper_bound: bool = False


class ResolvedMarks(NamedTuple):
    last: MarksStep
    estimate: Estimate
    unmarked_share: float  # of all positives
    ranking: Ranking
    left_out: list[Any]  # the names of the features that gave the marks away
    has_third_round: bool


def resolve(
    X: Rows,
    evidence: Evidence,
    names: Sequence[Any],
    committee_of: CommitteeOf,
    known_prior: float | None,
) -> Generator[MarksStep, None, ResolvedMarks]:
    def scoring(opinions: Opinions, blend: MeanOfRounds) -> dict[str, Any]:
        return {
            "scores": blend(opinions.held_out),
            "scorer": committee.scorer(opinions, blend),
            "weights_by_learner": blend.shares(committee.names),
        }

    def labelled(step: MarksStep, opinions: Opinions, blend: MeanOfRounds) -> MarksStep:
        shift = _shift(blend(opinions.held_out), evidence, estimate.prior)
        scored = scoring(opinions, replace(blend, shift=shift))
        return replace(
            step, kind="label", **scored, **_believing(evidence, expit(scored["scores"]))
        )

    step = MarksStep(kind="start", stage=0, caption=captions.START, **_believing(evidence, 0.5))
    yield step

    ranking, left_out = rank_without_giveaways(X, evidence, names, committee_of, known_prior)
    committee, (opinions, terms, likelihood) = ranking.committee, ranking.first
    n_counted = likelihood.counts.sum()
    step = replace(
        step,
        kind="model",
        stage=1,
        caption=captions.model(left_out),
        objective=ranking.log_likelihood / n_counted,
        **scoring(opinions, MeanOfRounds([ranking.blend])),
    )
    yield step

    if known_prior is None:
        estimate = ranking.with_best_bin(allowing_for_bias(ranking, evidence), evidence.marked)
    else:
        estimate = Estimate(known_prior, (known_prior,) * 2, False, assumes_random_marks=False)
    estimate = estimate.within(*evidence.possible_priors())
    fitted = likelihood.fit(estimate.prior)
    step = replace(
        step,
        kind="prior",
        caption=captions.prior(estimate, is_known=known_prior is not None),
        objective=fitted.log_likelihood / n_counted,
        profile=ranking.profile,
        prior=estimate.prior,
        prior_interval=estimate.interval,
        prior_is_upper_bound=estimate.is_upper_bound,
    )
    yield step

    first = Blend(terms, fitted.weights, fitted.bias)
    step = labelled(step, opinions, MeanOfRounds([first]))
    yield replace(step, caption=captions.label(int(step.labels[evidence.unknown].sum())))

    # Probabilities teach more than marks do. But a row's own mark echoes in them, so they have no
    # say in the prior, and only half the say in the scores.
    again, terms, likelihood = Round.of(committee, evidence, step.probabilities)
    fitted = likelihood.fit(estimate.prior)
    both = Opinions(opinions.held_out + again.held_out, opinions.fits + again.fits)
    blend = MeanOfRounds([first, Blend(terms, fitted.weights, fitted.bias)])
    if has_third_round := beyond_marks.is_called_for(ranking, evidence):
        features = np.flatnonzero([name in left_out for name in names]) if left_out else None
        of_known_rows = committee_of(slice(None), features, beyond_marks.weights(evidence))
        both, blend = beyond_marks.third_round(of_known_rows, evidence, both, blend, estimate.prior)
    step = labelled(step, both, blend)
    unmarked_share = likelihood.unmarked_share(estimate.prior)
    assert step.scorer is not None and step.scores is not None
    if twins := WithTwins.fit(step.scorer, X, evidence, unmarked_share):
        scores = twins.lifted(X, step.scores)
        step = replace(step, scores=scores, scorer=twins, **_believing(evidence, expit(scores)))
    step = replace(
        step,
        stage=2,
        caption=captions.second_round(step.expected_errors, estimate, has_third_round),
        objective=fitted.log_likelihood / n_counted,
    )
    yield step
    return ResolvedMarks(step, estimate, unmarked_share, ranking, left_out, has_third_round)


def _believing(evidence: Evidence, if_unknown: Floats | float) -> dict[str, Any]:
    probabilities = evidence.probabilities(if_unknown)
    return {"probabilities": probabilities, "labels": probabilities.argmax(axis=1)}


def _shift(scores: Floats, evidence: Evidence, prior: float) -> float:
    """What to add to the log-odds, so that the unlabelled rows' probabilities average the prior."""
    scores = scores[evidence.unknown]
    if not len(scores):
        return 0.0
    hidden = prior * np.count_nonzero(~evidence.marked) - np.count_nonzero(evidence.found)
    share = np.clip(hidden / len(scores), 1e-9, 1 - 1e-9)
    reach = np.abs(scores).max() + _CERTAIN
    return brentq(lambda shift: expit(scores + shift).mean() - share, -reach, reach)
