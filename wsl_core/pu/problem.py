"""Rows of which some are marked as positive, and how answers to them are scored."""

from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any, Self

import numpy as np
import pandas as pd
from numpy.typing import NDArray
from sklearn.metrics import roc_auc_score

from wsl_core.core.arrays import Bools, Floats, Ints
from wsl_core.core.words import counted
from wsl_core.pu.held_out.prior import Estimate
from wsl_core.pu.held_out.statement import IF_AT_RANDOM, statement
from wsl_core.runs.problem import Problem, Scores
from wsl_core.runs.report import Report


@dataclass(frozen=True, eq=False)
class PUProblem(Problem):
    """Its classes are 0, negative, and 1, positive."""

    labelled: Bools
    asked_for: tuple[int, int] = (0, 0)  # labelled and unlabelled rows, if they were drawn
    n_marks_from_answers: int = 0

    name = "positive and unlabelled"
    seeks_positives = True

    @property
    def y(self) -> Ints:
        return self.labelled.astype(np.intp)

    @property
    def classes(self) -> pd.Index:
        return pd.Index([0, 1])

    @cached_property
    def candidates(self) -> Bools:
        return np.column_stack([~self.labelled, np.ones_like(self.labelled)])

    @property
    def scored_rows(self) -> Bools:
        """The labelled rows are right by definition."""
        return ~self.labelled

    @property
    def strata(self) -> Bools:
        return self.labelled

    @property
    def true_prior(self) -> float | None:
        """Among the unlabelled rows whose truth is known."""
        if self.split.truth is None:
            return None
        known = self.split.truth[~self.labelled & (self.split.truth >= 0)]
        return float(known.mean()) if len(known) else None

    def notes_on_answers(self, method_takes_them: bool) -> list[str]:
        note = (
            "This method takes a positive answer for one more mark, and cannot learn from a "
            "negative one, which fixes its own row alone. The resolver learns from both."
        )
        return [note] if self.answers and not method_takes_them else []

    def _with_answers_as_labels(self) -> Self:
        """Marks can say only that a row is positive."""
        labelled = self.labelled.copy()
        labelled[list(self.answers)] = list(self.answers.values())
        n_new = int(np.sum(labelled & ~self.labelled))
        return replace(self, labelled=labelled, n_marks_from_answers=n_new)

    def facts(self) -> list[str]:
        sizes = {"labelled positive": self.labelled.sum(), "unlabelled row": np.sum(~self.labelled)}
        counts = [
            counted(size, noun) + (" (all that the set can give)" if size < wanted else "")
            for (noun, size), wanted in zip(sizes.items(), self.asked_for, strict=True)
        ]
        return [f"positive class “{self.split.class_names[1]}”", *counts, *super().facts()]

    def conclusion(self, report: Report, labels: Ints) -> str:
        unlabelled = ~self.labelled
        unlabelled[[row for row, answer in self.answers.items() if not answer]] = True
        prior = labels[unlabelled].mean() if report.prior is None else report.prior
        rows = f"the {unlabelled.sum() + self.n_marks_from_answers:,} unlabelled rows"

        def count(share: float) -> str:
            return f"{share * unlabelled.sum() + self.n_marks_from_answers:,.0f}"

        if report.prior_was_given:
            return f"By the prior that was given, {count(prior)} of {rows} are positive."
        if report.prior_is_upper_bound is None or report.prior_interval is None:
            return f"About {count(prior)} of {rows} are positive, {IF_AT_RANDOM}."
        estimate = Estimate(
            prior,
            report.prior_interval,
            report.prior_is_upper_bound,
            report.prior_is_lower_bound,
            report.prior_assumes_random_marks,
        )
        return statement(estimate, count, rows)

    def training_scores(self, labels: Ints, scores: Floats | None) -> Scores:
        measures = super().training_scores(labels, scores)
        if scores is not None and (known := self.split.truth) is not None:
            rows = ~self.labelled & (known >= 0)
            measures |= _of_ranking("training", self.condensed(scores)[rows], known[rows])
        return measures

    def condensed(self, scores: Floats) -> NDArray[Any]:
        return scores[..., 1] - scores[..., 0]

    def test_scores(self, condensed: NDArray[Any]) -> Scores:
        known = self.split.test_truth
        assert known is not None
        accuracy = float(np.mean((condensed > 0) == known))
        return {"test_accuracy": accuracy} | _of_ranking("test", condensed, known)

    def held_out_scores(self, rows: Ints, scores: Floats) -> Scores:
        ranking, labelled = self.condensed(scores), self.labelled[rows]
        share = max(1, int(np.sum(ranking[~labelled] > 0))) / np.sum(~labelled)
        return {
            "marks_auc": roc_auc_score(labelled, ranking),
            "lee_liu": np.mean(ranking[labelled] > 0) ** 2 / share,
        }

    def held_out_score_by_chance(self) -> tuple[float, float]:
        # Calling every row positive scores 1, and the score is about as noisy as the recall.
        return 1.0, float(self.labelled.sum() ** -0.5)

    def estimates(self, report: Report) -> Scores:
        if (prior := report.prior) is None:
            return {}
        if (true := self.true_prior) is None:
            return {"prior": prior}
        return {"prior": prior, "true_prior": true, "prior_error": abs(prior - true)}


def _of_ranking(part: str, ranking: Floats, truth: Ints) -> Scores:
    """With a rare class, accuracy rewards finding nothing. These do not."""
    if not (k := int(truth.sum())):
        return {}
    # Rows that tie at the cut share the places that are left, so row order plays no part.
    cut = np.partition(ranking, -k)[-k]
    above = ranking > cut
    found = truth[above].sum() + (k - above.sum()) * truth[ranking == cut].mean()
    return {
        f"{part}_average_precision": _average_precision(ranking, truth),
        f"{part}_top_precision": float(found / k),
    }


def _average_precision(ranking: Floats, truth: Ints) -> float:
    """As scikit-learn's, whose checks of the input take a tenth of a run when made at each step."""
    of_all, of_positives = np.sort(ranking), np.sort(ranking[truth > 0])
    found, asked = (len(each) - each.searchsorted(of_positives) for each in (of_positives, of_all))
    return float(np.mean(found / asked))
