"""Fits an estimator to a problem, and measures it with and without the truth."""

import time
from collections.abc import Callable
from numbers import Real
from typing import Any

from wsl_core.core.progress import Progress
from wsl_core.core.steps import Step
from wsl_core.runs.problem import Problem, Scores
from wsl_core.runs.reading import Reader, last_step
from wsl_core.runs.unseen import held_out

MEASURES = {
    "test_accuracy": "test accuracy",
    "test_within_three_years": "test rows less than three years off",
    "training_accuracy": "training accuracy",
    "test_average_precision": "test average precision",
    "training_average_precision": "training average precision",
    "test_top_precision": "test precision in the top k",
    "training_top_precision": "training precision in the top k",
    "covering_rate": "covering rate",
    "marks_auc": "AUC of the marks",
    "lee_liu": "Lee–Liu score",
    "prior": "prior",
    "true_prior": "true prior",
    "prior_error": "error of the prior",
    "seconds": "CPU seconds to fit",
}
# The scores that need no truth, each with what it is.
LABEL_FREE = {
    "covering_rate": "how often the prediction for a held-out row is one of its candidates",
    "marks_auc": "how often a held-out labelled row ranks above an unlabelled one, wherever the "
    "boundary is put; guessing gives 0.5",
    "lee_liu": "high when a model finds the held-out labelled positives while it calls few other "
    "rows positive; calling every row positive gives 1",
}


def explained(score: str) -> str:
    return f"The {MEASURES[score]} is {LABEL_FREE[score]}."


def fit_and_score(
    model: Any, problem: Problem, progress: Progress, y: Any = None
) -> tuple[Step, Scores]:
    """Fit `model` in place to all training rows, with the problem's labels unless given `y`."""
    start = time.thread_time()
    last = last_step(problem, model, progress, y)
    scores = {"seconds": time.thread_time() - start}
    assert last.labels is not None
    scores |= problem.training_scores(last.labels, last.scores)
    if not was_told_the_prior(model):
        scores |= problem.estimates(model)
    if problem.X_test is not None:
        tested = Reader(problem, model).scores_of(problem.X_test)
        scores |= problem.test_scores(problem.condensed(tested))
    return last, {name: value for name, value in scores.items() if name in MEASURES}


def was_told_the_prior(model: Any) -> bool:
    return isinstance(getattr(model, "prior", None), Real)


def label_free_scores(
    make: Callable[[], Any], problem: Problem, seed: int, progress: Progress
) -> Scores:
    return held_out(make, problem, seed, progress).scores
