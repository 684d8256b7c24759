"""The resolver's steps: score the rows, weigh each prior, give probabilities, and refine them."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from typing import Any, NamedTuple

import numpy as np
from scipy.optimize import brentq
from scipy.special import expit

from wsl_core.core.arrays import Floats, Ints
from wsl_core.core.features import evenly_spaced
from wsl_core.core.learners.blend import Blend, Terms
from wsl_core.core.learners.committee import Committee, Opinions
from wsl_core.core.learners.learner import Rows
from wsl_core.core.learners.steps import ResolverStep
from wsl_core.pu.held_out.evidence import Evidence
from wsl_core.pu.held_out.likelihood import MarksLikelihood
from wsl_core.pu.held_out.prior import Estimate, Profile, by_rank, estimate_prior
from wsl_core.pu.resolver import captions
from wsl_core.pu.resolver.scores import MeanOfRounds
from wsl_core.pu.resolver.twins import WithTwins

_MOST_ROWS_OF_A_KIND = 20_000
# A ranking needs only the weights' proportions, so it can bear a heavier penalty on their size.
_RANKING_PENALTY, _PROBABILITY_PENALTY = 10.0, 1.5
_CERTAIN = 30.0  # as a log-odds


@dataclass(frozen=True, eq=False, kw_only=True)
class Step(ResolverStep):
    """Its `kind` is "start", "model", "prior" or "label", and its `stage` is the round.

    `scores` hold one log-odds a row: of having a mark until the first label step, and from there
    of an unlabelled row's being positive. `objective` is the mean log-likelihood of the marks.
    The prior and its profile are None until the prior step.
    """

    profile: Profile | None = None
    prior: float | None = None
    prior_interval: tuple[float, float] | None = None
    prior_is_upper_bound: bool = False


class Outcome(NamedTuple):
    last: Step
    estimate: Estimate
    unmarked_share: float  # of all positives
    gain: float  # in log-likelihood, of the first scores over none


def resolve(
    X: Rows, evidence: Evidence, committee: Committee, known_prior: float | None
) -> Generator[Step, None, Outcome]:
    sample, counts = _sample(evidence, committee.counts)
    odds = float(evidence.marked.sum() / (~evidence.marked).sum())

    def learnt(targets: Floats) -> tuple[Opinions, Terms, MarksLikelihood]:
        opinions = committee.fit(targets, effort=1)
        sampled = [scores[sample, 1] for scores in opinions.held_out]
        terms = Terms.fit(sampled, committee.give_probabilities, 0.1 * evidence.positive.mean())
        stacked, known = np.array(list(terms(sampled))), evidence.among(sample)
        return opinions, terms, MarksLikelihood(stacked, known, counts, _PROBABILITY_PENALTY, odds)

    def scoring(opinions: Opinions, blend: MeanOfRounds) -> dict[str, Any]:
        return {
            "scores": blend(opinions.held_out),
            "scorer": committee.scorer(opinions, blend),
            "weights_by_learner": blend.shares(committee.names),
        }

    def labelled(step: Step, opinions: Opinions, blend: MeanOfRounds) -> Step:
        shift = _shift(blend(opinions.held_out), evidence, estimate.prior)
        scored = scoring(opinions, replace(blend, shift=shift))
        return replace(
            step, kind="label", **scored, **_believing(evidence, expit(scored["scores"]))
        )

    step = Step(kind="start", stage=0, caption=captions.START, **_believing(evidence, 0.5))
    yield step

    opinions, terms, likelihood = learnt(evidence.probabilities(0.0))
    # With no answers and a prior of 0, this is a logistic regression of the marks.
    plain = replace(likelihood, evidence=likelihood.evidence.unanswered(), penalty=_RANKING_PENALTY)
    ranking, blind = plain.fit(0), replace(plain, terms=plain.terms[:0]).fit(0)
    step = replace(
        step,
        kind="model",
        stage=1,
        caption=captions.MODEL,
        objective=ranking.log_likelihood / counts.sum(),
        **scoring(opinions, MeanOfRounds([Blend(terms, ranking.weights, ranking.bias)])),
    )
    yield step

    ranked = by_rank(likelihood, ranking.weights @ likelihood.terms)
    profile = Profile.of(ranked)
    if known_prior is None:
        estimate = estimate_prior(ranked, profile)
    else:
        estimate = Estimate(known_prior, (known_prior, known_prior), False)
    fitted = likelihood.fit(estimate.prior)
    step = replace(
        step,
        kind="prior",
        caption=captions.prior(estimate, is_known=known_prior is not None),
        objective=fitted.log_likelihood / counts.sum(),
        profile=profile,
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
    again, terms, likelihood = learnt(step.probabilities)
    fitted = likelihood.fit(estimate.prior)
    both = Opinions(opinions.held_out + again.held_out, opinions.fits + again.fits)
    step = labelled(step, both, MeanOfRounds([first, Blend(terms, fitted.weights, fitted.bias)]))
    unmarked_share = likelihood.unmarked_share(estimate.prior)
    assert step.scorer is not None and step.scores is not None
    if twins := WithTwins.fit(step.scorer, X, evidence, unmarked_share):
        scores = twins.lifted(X, step.scores)
        step = replace(step, scores=scores, scorer=twins, **_believing(evidence, expit(scores)))
    step = replace(
        step,
        stage=2,
        caption=captions.second_round(step.expected_errors),
        objective=fitted.log_likelihood / counts.sum(),
    )
    yield step
    gain = ranking.log_likelihood - blind.log_likelihood
    return Outcome(step, estimate, unmarked_share, gain)


def _believing(evidence: Evidence, if_unknown: Floats | float) -> dict[str, Any]:
    probabilities = evidence.probabilities(if_unknown)
    return {"probabilities": probabilities, "labels": probabilities.argmax(axis=1)}


def _sample(evidence: Evidence, counts: Floats) -> tuple[Ints, Floats]:
    """Rows enough to fit a few weights, and how many rows each stands for."""
    rows, scaled = [], []
    for kind in (*evidence, evidence.unknown):
        if len(of_kind := np.flatnonzero(kind)):
            rows.append(of_kind[evenly_spaced(len(of_kind), _MOST_ROWS_OF_A_KIND)])
            scaled.append(counts[rows[-1]] * counts[of_kind].sum() / counts[rows[-1]].sum())
    return np.concatenate(rows), np.concatenate(scaled)


def _shift(scores: Floats, evidence: Evidence, prior: float) -> float:
    """What to add to the log-odds, so that the unlabelled rows' probabilities average the prior."""
    scores = scores[evidence.unknown]
    if not len(scores):
        return 0.0
    hidden = prior * np.count_nonzero(~evidence.marked) - np.count_nonzero(evidence.found)
    share = np.clip(hidden / len(scores), 1e-9, 1 - 1e-9)
    reach = np.abs(scores).max() + _CERTAIN
    return brentq(lambda shift: expit(scores + shift).mean() - share, -reach, reach)
