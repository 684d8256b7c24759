import numpy as np
import pandas as pd
import pytest
from sklearn.kernel_ridge import KernelRidge
from sklearn.metrics.pairwise import pairwise_kernels
from sklearn.model_selection import LeaveOneOut, cross_val_predict

from tests.samples import ignoring_fit_warnings, partial_labels
from wsl_core import M3PL, M3PLCV, make_partial_labels
from wsl_core.partial_label.m3pl.tuning import screening, trials

pytestmark = ignoring_fit_warnings


def test_the_winner_is_the_best_of_the_results_and_a_plain_fit_repeats_it():
    X, candidates, _ = partial_labels(rows=120, spread=1.5)
    search = M3PLCV(random_state=0).fit(X, candidates)
    results, best = search.cv_results_, search.best_index_
    assert {len(column) for column in results.values()} == {len(results["params"])}
    assert results["params"][best] == search.best_params_ and results["rank_test_score"][best] == 1
    tried = np.array(results["stage"]) == "cross-validation"
    assert search.best_score_ == results["mean_test_score"][tried].max()
    assert set(results["param_quotas"]) == {"fixed", "released", "none", None}
    assert set(results["param_start"]) == {"random", "averaged", None}
    assert set(results["param_kernel"]) == {"linear", "rbf", "laplacian"}

    plain = M3PL(**search.best_params_, random_state=0).fit(X, candidates)
    assert np.array_equal(plain.transduction_, search.transduction_)
    assert np.array_equal(plain.decision_function(X), search.decision_function(X))


@pytest.mark.parametrize(
    ("data", "settings"),
    [("spirals", {}), ("blobs", {"imbalance": 10})],
    ids=["needs a narrow kernel", "capped by the quotas"],
)
def test_it_mends_a_run_that_the_papers_settings_spoil(data, settings):
    problem = make_partial_labels(data, classes=4, r=2, seed=1, **settings)
    plain, search = (
        np.mean(
            kind(random_state=0).fit(problem.X, problem.y).predict(problem.X_test) == problem.y_test
        )
        for kind in (M3PL.as_published, M3PLCV)
    )
    assert search > 0.95 and search > plain + 0.08


@pytest.mark.parametrize("kernel", ["linear", "rbf", "laplacian"])
def test_a_given_kernel_is_the_only_one_tried(kernel):
    X, candidates, _ = partial_labels()
    search = M3PLCV(kernel=kernel, random_state=0).fit(X, candidates)
    assert set(search.cv_results_["param_kernel"]) == {kernel}


def test_heavy_tailed_features_get_the_laplacian_kernel():
    rng = np.random.default_rng(0)
    truth = rng.integers(4, size=900)
    X = 2 * rng.normal(size=(4, 8))[truth] + rng.standard_cauchy(size=(900, 8))
    candidates = np.eye(4, dtype=bool)[truth] | (rng.random((900, 4)) < 0.3)
    free, rbf = (
        M3PLCV(kernel=kernel, random_state=0).fit(X[:300], candidates[:300])
        for kernel in (None, "rbf")
    )
    assert free.best_params_["kernel"] == "laplacian"
    accuracy = [np.mean(each.predict(X[300:]) == truth[300:]) for each in (free, rbf)]
    assert accuracy[0] > accuracy[1] + 0.02


def test_a_tie_goes_to_a_setting_with_quotas():
    X, _, truth = partial_labels(rows=120, spread=1.5)  # so that some rows are missed
    results = pd.DataFrame(M3PLCV(kernel="linear", random_state=0).fit(X, truth).cv_results_)
    # With one candidate a row, every quota policy gives the same model.
    at_first_C = results[(results.param_C_max == 0.003) & (results.param_start == "averaged")]
    fixed, none = (at_first_C.set_index("param_quotas").loc[each] for each in ("fixed", "none"))
    assert none.covering_rate == fixed.covering_rate < 1
    assert 0 < fixed.mean_test_score - none.mean_test_score < 0.1


@pytest.mark.parametrize("features", [3, 40])
@pytest.mark.parametrize("name", ["linear", "rbf", "laplacian"])
def test_screening_rates_are_those_of_refitting_without_each_row(name, features):
    X, candidates, _ = partial_labels(rows=30, features=features, spread=0.3)
    first = next(screening.screen(X, candidates, [name]))
    kernel = pairwise_kernels(X, metric=name, filter_params=True, gamma=first.kernel.gamma) + 1
    targets = candidates / candidates.sum(axis=1, keepdims=True)
    ridge = KernelRidge(alpha=0.5, kernel="precomputed")
    refitted = cross_val_predict(ridge, kernel, targets, cv=LeaveOneOut()).argmax(axis=1)
    assert first.covering_rate == pytest.approx(candidates[np.arange(30), refitted].mean())


@pytest.mark.parametrize("n_rows", [2, 7, 899, 2600, 100_000])
def test_a_fold_never_trains_on_what_it_holds_out(n_rows):
    folds = trials.folds(n_rows, np.random.RandomState(0))
    held_out = np.concatenate([fold.held_out for fold in folds])
    assert len(set(held_out)) == len(held_out) >= min(n_rows, 900)
    for fold in folds:
        assert 0 < len(fold.training) <= 2500 and not set(fold.training) & set(fold.held_out)
