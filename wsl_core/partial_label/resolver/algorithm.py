"""The resolver's loop: learn from the current probabilities, then revise them."""

from collections.abc import Generator
from dataclasses import dataclass, replace
from functools import partial
from typing import Any, NamedTuple

import numpy as np
from scipy.special import expit

from wsl_core.core.arrays import Floats, Ints, evenly_spaced
from wsl_core.core.learners.blend import Blend, Terms
from wsl_core.core.learners.committee import Committee
from wsl_core.core.learners.fit_warnings import CHANCE_GAIN
from wsl_core.core.learners.steps import ResolverStep
from wsl_core.partial_label.resolver import captions, order
from wsl_core.partial_label.resolver.calibration import Calibration
from wsl_core.partial_label.resolver.evidence import Evidence, Likelihood
from wsl_core.partial_label.resolver.likelihood import Fitted, fit_blend, posterior
from wsl_core.partial_label.resolver.mix_ups import allowing_for_mix_ups
from wsl_core.partial_label.resolver.quotas import toward_quotas
from wsl_core.partial_label.resolver.shared_mistakes import allowing_for_shared_mistakes

# One entry a round. A few trees do for the first, vague targets; the rest are grown on better ones.
_EFFORTS = (0.4, 0, 1, 0, 0, 0)
# The blend has few numbers to fit, so a sample of the rows and their classes is enough.
_MOST_BLEND_VALUES = 300_000


@dataclass(frozen=True, eq=False, kw_only=True)
class CandidatesStep(ResolverStep):
    """Its `kind` is "start", "model", "label" or "calibration", and its `stage` is the round.

    `objective` is the mean log-likelihood of the weak labels under the held-out scores.
    `noise_rate` is the expected share of rows whose true class is not listed.
    """

    noise_rate: float


class ResolvedCandidates(NamedTuple):
    last: CandidatesStep
    gain: float  # in log-likelihood, of the first round's scores over none; NaN without features
    n_moved: int  # labels, in the last round


def resolve(
    evidence: Evidence, committee: Committee, ranks: Floats | None
) -> Generator[CandidatesStep, None, ResolvedCandidates]:
    n_classes = evidence.shares.shape[1]
    teaching = np.flatnonzero(committee.counts)
    sample = teaching[evenly_spaced(len(teaching), _MOST_BLEND_VALUES // n_classes)]
    counts = committee.counts[sample]

    step = first_step(evidence)
    yield step

    targets, fitted = evidence.shares, None
    for number, effort in enumerate(_EFFORTS, start=1):
        opinions = committee.fit(targets, effort)
        likelihood = evidence.likelihood(step.probabilities)
        sampled = [scores[sample] for scores in opinions.held_out]
        blended = partial(_blended, committee, sampled, likelihood.of(sample), counts, fitted)
        if number == 1:  # later targets have passed through the rows that they are judged on
            terms, fitted = order.best_smoothed(ranks, blended)
            nothing = np.empty((0, len(sample), n_classes))
            blind = fit_blend(nothing, likelihood.of(sample), counts, Fitted.first(0, n_classes))
            gain = fitted.log_likelihood - blind.log_likelihood
        else:
            terms, fitted = blended(terms.smoothing)
        blend = Blend(terms, fitted.weights, fitted.bias)
        scores, shares = blend(opinions.held_out), blend.shares(committee.names)
        opinions.held_out.clear()  # or they would lie beside the next round's, at the memory's peak
        step = replace(
            step,
            kind="model",
            stage=number,
            caption=captions.model(shares, is_ordered=terms.smoothing is not None),
            scores=scores,
            objective=fitted.log_likelihood / counts.sum(),
            scorer=committee.scorer(opinions, blend),
            weights_by_learner=tuple(shares.items()),
        )
        yield step

        beliefs = believing(evidence, posterior(scores, likelihood.at(fitted.noise)))
        n_moved = count_moved(step.labels, beliefs["labels"])
        step = replace(step, kind="label", caption=captions.label(n_moved), **beliefs)
        yield step
        targets = toward_quotas(step.probabilities, evidence, teaching)

    assert fitted is not None
    # Scores that beat chance only by luck must make no row sure. The classes' sizes remain.
    trust = expit(gain - CHANCE_GAIN)
    scores = trust * scores + (1 - trust) * blind.bias
    weights, bias = trust * fitted.weights, trust * fitted.bias + (1 - trust) * blind.bias
    likelihood = allowing_for_mix_ups(likelihood, evidence, scores, trust * fitted.noise)
    drawn = evidence.drawn()
    calibration = Calibration.fit(
        scores[sample], likelihood.of(sample), drawn[sample], counts, fitted.noise
    )
    sharpness = calibration.sharpness
    probabilities = calibration.posterior(scores, likelihood, drawn)
    del likelihood, targets  # on large data the next line is the memory's peak
    probabilities = allowing_for_shared_mistakes(probabilities, evidence)
    step = replace(
        step,
        kind="calibration",
        scores=sharpness * scores,
        scorer=committee.scorer(opinions, Blend(terms, sharpness * weights, sharpness * bias)),
        **believing(evidence, probabilities, judged_by=step.probabilities),
    )
    step = replace(step, caption=captions.calibration(calibration, step.expected_errors))
    yield step
    return ResolvedCandidates(step, gain, n_moved)


def _blended(
    committee: Committee,
    scores: list[Floats],
    likelihood: Likelihood,
    counts: Floats,
    start: Fitted | None,
    smoothing: Floats | None,
) -> tuple[Terms, Fitted]:
    n_classes = scores[0].shape[1]
    terms = Terms.fit(scores, committee.give_probabilities, min(0.02, 0.5 / n_classes), smoothing)
    start = start or Fitted.first(len(terms), n_classes)
    return terms, fit_blend(np.array(list(terms(scores))), likelihood, counts, start)


def first_step(evidence: Evidence) -> CandidatesStep:
    beliefs = believing(evidence, evidence.shares)
    return CandidatesStep(kind="start", stage=0, caption=captions.START, **beliefs)


def believing(
    evidence: Evidence, probabilities: Floats, judged_by: Floats | None = None
) -> dict[str, Any]:
    """The fields of a step that follow from its probabilities.

    Tempered ones would make every annotator seem worse, so those are `judged_by` earlier ones.
    """
    judged_by = probabilities if judged_by is None else judged_by
    return {
        "probabilities": probabilities,
        "labels": evidence.labels(probabilities),
        "noise_rate": evidence.noise_rate(probabilities),
        "reliabilities": evidence.votes.reliabilities(judged_by),
    }


def count_moved(before: Ints, after: Ints) -> int:
    return int(np.count_nonzero(before != after))
