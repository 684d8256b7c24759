"""The rows to check, with all that is needed to judge the labels as they stood at the draw."""

from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from scipy.stats import rankdata

from wsl_core.audit.sampling import N_STRATA, stratified
from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.data.answers_file import CANNOT_TELL
from wsl_core.runs.labelling import Labelling
from wsl_core.runs.problem import Problem
from wsl_core.runs.report import Report

MOST_ROWS = 2000  # that an audit can grow to, unless it begins with more
# Each stratum has two cells: its other rows, and those called positive. Two more cells hold the
# rows that were answered before the draw.
N_CELLS = 2 * N_STRATA + 2


class Assessment(NamedTuple):
    """What a model holds of its training rows. It decides only where to look."""

    labels: Ints
    confidence: Floats | None  # the probability of each label
    margins: Floats | None
    marked: Bools | None  # None unless positives are sought
    reviewed: list[int]  # their labels are a person's answers
    report: Report

    @classmethod
    def of(cls, labelling: Labelling, unanswered: Problem) -> "Assessment":
        """`unanswered` is its problem before any answer was taken for a mark."""
        verdicts, problem = labelling.of_training_rows, labelling.problem
        marked = ~unanswered.scored_rows if problem.seeks_positives else None
        confidence = verdicts.confidence if labelling.has_probabilities else None
        margins = verdicts.margins
        if marked is None:  # as in a review, a row with one candidate is doubted least
            margins = np.where(problem.candidates.sum(axis=1) > 1, margins, np.inf)
        reviewed = list(problem.answers)
        return cls(verdicts.labels, confidence, margins, marked, reviewed, labelling.report)

    def chances(self) -> Floats:
        """That a row's label is wrong or, for marks, that the row is positive."""
        if self.confidence is not None:
            doubts = np.nan_to_num(1 - self.confidence, nan=0.5).clip(0, 1)
        else:  # a rough guess, which falls from a half as the margin rises
            margins = np.zeros(len(self.labels)) if self.margins is None else self.margins
            doubts = (1 - rankdata(margins) / (len(margins) + 1)) ** 2 / 2
        return doubts if self.marked is None else np.where(self.labels, 1 - doubts, doubts)

    def claim(self) -> float | None:
        """The model's own figure for the share that is audited."""
        if self.marked is None:
            errors = self.report.expected_errors
            return None if errors is None else float(errors / len(self.labels))
        prior = self.report.prior
        return float(self.labels[~self.marked].mean()) if prior is None else prior


@dataclass(frozen=True)
class Draw:
    """A plain value, which JSON can hold. It keeps nothing that the rows say."""

    rows: list[int]  # positions, in the order to check them
    labels: list[int]  # of those rows
    cells: list[int]  # of those rows
    sizes: list[int]  # of each cell
    seeks_positives: bool
    claim: float | None
    method: str
    claims_at_least: bool = False

    @classmethod
    def of(cls, assessment: Assessment, method: str, size: int, seed: Any) -> Self:
        labels, seeks_positives = assessment.labels, assessment.marked is not None
        is_audited = np.ones(len(labels), bool) if assessment.marked is None else ~assessment.marked
        reviewed = sorted(assessment.reviewed)
        rows = np.setdiff1d(np.flatnonzero(is_audited), reviewed)
        if not len(rows):
            raise ValueError("Every row already has an answer, so none is left to audit.")
        strata = np.full(len(labels), N_STRATA)
        # After learning from one audit, the next must not use the lots that it left over.
        rng = np.random.default_rng([int(np.random.default_rng(seed).integers(2**32)), *reviewed])
        strata[rows], order = stratified(assessment.chances()[rows], rng)
        cells, rows = 2 * strata + labels * seeks_positives, rows[order[: max(size, MOST_ROWS)]]
        return cls(
            rows=rows.tolist(),
            labels=labels[rows].tolist(),
            cells=cells[rows].tolist(),
            sizes=np.bincount(cells[is_audited], minlength=N_CELLS).tolist(),
            seeks_positives=seeks_positives,
            claim=assessment.claim(),
            method=method,
            claims_at_least=assessment.report.prior_is_lower_bound,
        )

    @property
    def n_rows(self) -> int:
        """That the figures speak of."""
        return sum(self.sizes)

    @property
    def n_reviewed(self) -> int:
        return sum(self.sizes[-2:])

    def outcomes(self, answers: Mapping[int, int]) -> tuple[Bools, Bools, Bools]:
        """For each row: whether it is blank, whether its class is known, and if it is a hit."""
        is_blank = np.array([row not in answers for row in self.rows])
        given = np.array([answers.get(row, CANNOT_TELL) for row in self.rows])
        is_known = given != CANNOT_TELL
        is_hit = given == 1 if self.seeks_positives else given != self.labels
        return is_blank, is_known, is_known & is_hit


def true_share(labelling: Labelling, unanswered: Problem) -> float:
    """What an audit estimates, where every row's truth is known."""
    truth = np.asarray(unanswered.split.truth)
    if unanswered.seeks_positives:
        return float(truth[unanswered.scored_rows].mean())
    return float(np.mean(labelling.of_training_rows.labels != truth))
