"""Sets any method's run against the resolver's on the same rows. No true label is used."""

from typing import NamedTuple

import numpy as np

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.progress import Progress
from wsl_core.pu.held_out.statement import IF_AT_RANDOM
from wsl_core.runs.finding import Finding
from wsl_core.runs.labelling import Labelling
from wsl_core.runs.problem import Problem
from wsl_core.runs.unseen import HeldOut, held_out
from wsl_core.setups.setup import Setup
from wsl_core.studies.measures import MEASURES

NAME = "second-opinion"
# Set on half of the sets of benchmarks/findings.py.
_CLEAR_GAINS = {"covering_rate": 0.05, "lee_liu": 2.0}
_MOST_LOSS, _MOST_LOSS_WITH_A_FAULT = 0.1, 0.06
_FAR_FROM_THE_INTERVAL = 0.1


class Solution(NamedTuple):
    """What a method made of a problem."""

    labels: Ints
    predicted: Ints  # for the training rows, by the fitted model
    prior: float | None
    held_out: HeldOut

    @classmethod
    def of(cls, labelling: Labelling, unseen: HeldOut) -> "Solution":
        X = labelling.problem.X
        predicted = labelling.scores_of(X).argmax(axis=1) if X.shape[1] else labelling.labels
        return cls(labelling.labels, predicted, labelling.report.prior, unseen)


class Opinion(NamedTuple):
    solution: Solution
    probabilities: Floats  # (rows, classes)
    prior_interval: tuple[float, float] | None
    scored_rows: Bools


def second_opinion(setup: Setup, problem: Problem, progress: Progress) -> Opinion:
    """`setup` is the resolver's."""
    unseen = held_out(lambda: setup.model(problem), problem, setup["seed"], progress)
    labelling = Labelling.fitted(setup.model(problem), problem, progress)
    assert labelling.probabilities is not None
    solution, interval = Solution.of(labelling, unseen), labelling.report.prior_interval
    return Opinion(solution, labelling.probabilities, interval, problem.scored_rows)


def objection(ours: Solution, opinion: Opinion, has_fault: bool) -> Finding | None:
    """Titled by the first of the reasons. It takes less if the method's checks found a fault."""
    found = [
        _scores_better(ours, opinion),
        _disagrees(ours, opinion, has_fault),
        _other_prior(ours, opinion),
    ]
    if not (reasons := [reason for reason in found if reason]):
        return None
    evidence = " ".join(sentence for _, sentence in reasons)
    advice = "Look at the rows on which they differ, or use the resolver."
    return Finding(NAME, reasons[0][0], evidence, "", advice)


def standing(own: list[Finding], objection: Finding | None) -> list[Finding]:
    """The findings once the second opinion is in. The rest of the method's `own` are notes."""
    return [*own, objection] if objection else [each for each in own if not each.is_mild]


def _scores_better(ours: Solution, opinion: Opinion) -> tuple[str, str] | None:
    own, theirs = ours.held_out.scores, opinion.solution.held_out.scores
    for name, gain in _CLEAR_GAINS.items():
        if name in own and theirs[name] - own[name] >= gain:
            return "A second opinion scores clearly better", (
                f"On held-out rows the resolver's {MEASURES[name]} is {theirs[name]:.3f}, against "
                f"{own[name]:.3f} here."
            )
    return None


def _disagrees(ours: Solution, opinion: Opinion, has_fault: bool) -> tuple[str, str] | None:
    """A row counts by how sure the resolver is of it, since two good models differ on toss-ups."""
    covering = ours.held_out.scores.get("covering_rate")
    if covering is not None and covering > opinion.solution.held_out.scores["covering_rate"]:
        return None  # the resolver is then as likely to be the one that is wrong
    rows = np.flatnonzero(opinion.scored_rows)
    own, theirs = ours.predicted[rows], opinion.solution.labels[rows]
    loss = np.mean(opinion.probabilities[rows, theirs] - opinion.probabilities[rows, own])
    if loss < (_MOST_LOSS_WITH_A_FAULT if has_fault else _MOST_LOSS):
        return None
    return "A second opinion disagrees on many rows", (
        f"This model's prediction differs from the resolver's label on {np.sum(own != theirs):,} "
        f"of {len(rows):,} rows. By the resolver's probabilities, that costs {100 * loss:.0f} "
        "points of accuracy."
    )


def _other_prior(ours: Solution, opinion: Opinion) -> tuple[str, str] | None:
    theirs = opinion.solution.prior
    if ours.prior is None or theirs is None:
        return None
    low, high = opinion.prior_interval or (theirs, theirs)
    if max(low - ours.prior, ours.prior - high) < _FAR_FROM_THE_INTERVAL:
        return None
    finds = f"at least {low:.0%}" if ours.prior < low else f"at most {high:.0%}, {IF_AT_RANDOM}"
    return "A second opinion finds another prior", (
        f"This run takes {ours.prior:.0%} of the unlabelled rows to be positive, and the resolver "
        f"finds {finds}."
    )
