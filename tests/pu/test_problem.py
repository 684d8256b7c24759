"""How answers to positive and unlabelled rows are scored."""

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.metrics import average_precision_score

from tests.samples import seeds
from wsl_core import make_positive_unlabelled
from wsl_core.pu.problem import _of_ranking
from wsl_core.runs.report import Report


@given(seeds, st.integers(1, 60), st.sampled_from([1, 3, 1000]))
def test_average_precision_is_scikit_learns_even_with_ties(seed, n_rows, n_values):
    rng = np.random.default_rng(seed)
    ranking, truth = rng.integers(n_values, size=n_rows) / 7, rng.integers(2, size=n_rows)
    truth[0] = 1
    ours = _of_ranking("test", ranking, truth)["test_average_precision"]
    assert ours == pytest.approx(average_precision_score(truth, ranking))


def test_the_count_includes_the_answers_that_became_marks():
    problem = make_positive_unlabelled("gaussians", unlabelled=200)
    confirmed = np.flatnonzero(~problem.labelled & (problem.split.truth == 1))[:80]
    answered = problem.answered(dict.fromkeys(confirmed.tolist(), 1), in_the_labels=True)
    said = answered.conclusion(Report(prior=0.1), answered.y)
    assert said.startswith("About 92 of the 200 unlabelled rows")
