import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings, positive_unlabelled
from wsl_core import PUOTMD, PUOTMDCV
from wsl_core.pu.puotmd.tuning.search import estimated_accuracy

pytestmark = ignoring_fit_warnings


@pytest.mark.parametrize("prior", [None, 0.3])
def test_the_winner_is_the_best_of_the_results_and_a_plain_fit_repeats_it(prior):
    X, marks, truth = positive_unlabelled(labelled=100, unlabelled=300, prior=0.3)
    search = PUOTMDCV(prior, random_state=0).fit(X, marks)
    results, best = search.cv_results_, search.best_index_
    assert {len(column) for column in results.values()} == {len(results["params"])}
    assert results["params"][best] == search.best_params_ and results["rank_test_score"][best] == 1
    assert search.prior_ == pytest.approx(0.3, abs=0.05 if prior is None else 0)
    assert (search.prior_interval_ is None) == (prior is not None)
    assert np.mean(search.predict(X) == truth) > 0.96

    plain = PUOTMD(**search.best_params_, random_state=0).fit(X, marks)
    assert np.array_equal(plain.decision_function(X), search.decision_function(X))


def test_the_interval_holds_the_estimate_and_narrows_with_more_rows():
    widths = []
    for rows in (60, 600):
        X, marks, _ = positive_unlabelled(labelled=rows, unlabelled=2 * rows)
        search = PUOTMDCV(random_state=0).fit(X, marks)
        low, high = search.prior_interval_
        assert low <= search.prior_ <= high and low <= 0.5 <= high
        widths.append(high - low)
    assert widths[1] < widths[0] / 2


def test_accuracy_is_estimated_without_bias():
    """When the labelled rows are copies of the hidden positives, the estimate is exact."""
    rng = np.random.default_rng(0)
    truth = rng.random(200) < 0.3
    scores = np.where(truth ^ (rng.random(200) < 0.2), 1.0, -1.0)
    labelled = np.arange(truth.sum() + 200) < truth.sum()
    estimate = estimated_accuracy(np.append(scores[truth], scores), labelled, truth.mean())
    assert estimate == pytest.approx(np.mean((scores > 0) == truth))


@pytest.mark.parametrize("settings", [{"prior": 2}, {"prior": "half"}, {"kernel": "cubic"}])
def test_a_bad_setting_is_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        PUOTMDCV(**settings).fit(*positive_unlabelled()[:2])
