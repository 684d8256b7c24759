"""One fit in a study, and what is measured of it."""

import time
from collections.abc import Hashable
from dataclasses import dataclass, field, replace
from typing import NamedTuple

from wsl_core.core.progress import Progress
from wsl_core.pu.problem import PUProblem
from wsl_core.runs.labelling import Labelling
from wsl_core.runs.problem import Problem, Scores
from wsl_core.runs.unseen import held_out
from wsl_core.setups import Setup
from wsl_core.studies.boundary import Boundary, boundary_of
from wsl_core.studies.measures import MEASURES

TRUE = "true"  # as a prior: that of the rows at hand


class Measured(NamedTuple):
    scores: Scores
    boundary: Boundary | None


@dataclass(frozen=True)
class Trial:
    """Equal to any other that would give the same result."""

    setup: Setup = field(compare=False)
    is_ceiling: bool = False  # and so is fitted to the true labels
    prior: float | str | None = None  # for a method that takes one
    holds_out: bool = False  # for the scores that need no truth, even if there are test rows
    is_drawn: bool = False
    key: Hashable = field(init=False)

    def __post_init__(self) -> None:
        object.__setattr__(self, "key", self.setup.key)

    def run(self, progress: Progress) -> Measured:
        labelling, scores = self.on(self.setup.posed(), progress)
        return Measured(scores, boundary_of(labelling) if self.is_drawn else None)

    def on(self, problem: Problem, progress: Progress) -> tuple[Labelling, Scores]:
        setup = self.setup
        if self.prior is not None and setup.method.takes("prior"):
            assert isinstance(problem, PUProblem)
            prior = problem.true_prior if self.prior == TRUE else self.prior
            setup = replace(setup, given={**setup.given, "prior": prior})
        if self.is_ceiling and problem.truth is None:
            raise ValueError("The ceiling is trained on the truth, which not every row has.")
        start, y = time.thread_time(), problem.truth if self.is_ceiling else None
        labelling = Labelling.fitted(setup.model(problem), problem, progress, y)
        scores = {"seconds": time.thread_time() - start} | _against_the_truth(labelling)
        if (self.holds_out or problem.X_test is None) and not self.is_ceiling:
            unseen = held_out(lambda: setup.model(problem), problem, setup["seed"], progress)
            scores |= unseen.scores
        return labelling, {name: value for name, value in scores.items() if name in MEASURES}


def _against_the_truth(labelling: Labelling) -> Scores:
    problem = labelling.problem
    scores = problem.training_scores(labelling.labels, labelling.scores)
    if not labelling.report.prior_was_given:
        scores |= problem.estimates(labelling.report)
    if problem.X_test is not None:
        scores |= problem.test_scores(problem.condensed(labelling.scores_of(problem.X_test)))
    return scores
