from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.exceptions import ConvergenceWarning

from tests.samples import ignoring_fit_warnings, positive_unlabelled, seeds
from wsl_core import PUOTMD
from wsl_core.pu.puotmd.fit_warnings import SinkhornLimitWarning

options = st.fixed_dictionaries(
    {
        "prior": st.sampled_from(["checked", "transport", "cross_fitted"]) | st.floats(0, 1),
        "kernel": st.sampled_from(["rbf", "linear"]),
        "cost": st.sampled_from(["distance", "printed"]),
        "alpha_unlabelled": st.sampled_from([None, 0.01, 100.0]),
        "tau": st.sampled_from([0, 0.1, 10.0]),
    }
)
problems = st.builds(
    positive_unlabelled,
    seeds,
    labelled=st.integers(1, 45),
    unlabelled=st.integers(1, 70),
    prior=st.floats(0, 1),
    features=st.integers(1, 6),
    gap=st.floats(0, 4),
)


@ignoring_fit_warnings
@given(problems, options)
def test_every_step_keeps_the_invariants(problem, settings):
    X, s, _ = problem
    model = PUOTMD(**settings)
    steps = list(model.steps(X, s))
    kinds = [step.kind for step in steps]
    n_sinkhorn, u, p = kinds.count("transport"), np.sum(s == 0), np.sum(s == 1)
    check = ["check"] if settings["prior"] == "checked" else []
    assert (
        kinds[n_sinkhorn:] == [*check, "prior"] + ["model", "labels", "smoothing"] * model.n_iter_
    )
    assert (n_sinkhorn == 0) == (settings["prior"] == "cross_fitted")
    if model._uses("transport") and SinkhornLimitWarning not in model.warning_categories_:
        coupling = steps[n_sinkhorn - 1].coupling
        np.testing.assert_allclose(coupling.sum(axis=1), np.full(u, 1 / u))
        np.testing.assert_allclose(coupling.sum(axis=0), np.full(p, 1 / p), atol=2e-6)
    steps = steps[kinds.index("prior") :]
    for step in steps:
        assert step.labels[s == 1].all()
        assert step.labels[s == 0].sum() == round(model.prior_ * u)
    for before, after in pairwise(steps[1:]):
        assert after.objective <= before.objective * (1 + 1e-10)
        assert after.n_changed == np.count_nonzero(after.labels != before.labels)


@ignoring_fit_warnings
@given(problems, options)
def test_fit_is_the_last_step_and_repeats(problem, settings):
    X, s, _ = problem
    *_, last = PUOTMD(**settings).steps(X, s)
    model = PUOTMD(**settings).fit(X, s)
    np.testing.assert_array_equal(model.transduction_, last.labels)
    assert model.objective_ == last.objective
    np.testing.assert_allclose(model.decision_function(X), last.scores, atol=1e-6)


@ignoring_fit_warnings
@settings(max_examples=40)
@given(problems, options, st.sampled_from([1e-200, 1e-7, 0.3, 1e9, 1e200]), st.booleans())
def test_the_published_result_does_not_depend_on_the_scale(problem, settings, scale, discrete):
    X, s, _ = problem
    X = X.round() if discrete else X
    plain, scaled = (PUOTMD.as_published(**settings).fit(rows, s) for rows in (X, scale * X))
    assert scaled.prior_ == plain.prior_
    np.testing.assert_array_equal(scaled.transduction_, plain.transduction_)
    np.testing.assert_allclose(
        scaled.decision_function(scale * X), plain.decision_function(X), atol=1e-5
    )


def test_the_transport_prior_is_the_share_of_rows_that_reach_sigma():
    X, s, _ = positive_unlabelled()
    steps = list(PUOTMD.as_published(sigma=0.3).steps(X, s))
    last, start = next(pair for pair in pairwise(steps) if pair[1].kind == "prior")
    passes = 80 * last.coupling.max(axis=1) >= 0.3
    assert 0 < start.prior == passes.mean() < 1
    np.testing.assert_array_equal(start.labels[s == 0], passes)


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
@pytest.mark.parametrize("route", ["checked", "transport", "cross_fitted"])
@pytest.mark.parametrize("prior", [0.3, 0.7])
def test_it_finds_the_prior_and_the_classes(kernel, route, prior):
    X, s, _ = positive_unlabelled(labelled=150, unlabelled=300, prior=prior)
    X_new, s_new, truth_new = positive_unlabelled(seed=1)
    model = PUOTMD(route, kernel=kernel).fit(X, s)
    assert model.prior_ == pytest.approx(prior, abs=0.08)
    assert np.mean(model.predict(X_new) == truth_new) > 0.95
    assert model.score(X_new, s_new) > 0.65
    assert "stopped changing" in model.stop_reason_ and model.warnings_ == []


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
def test_a_whole_fit_agrees_with_cvxpy(kernel):
    X, s, _ = positive_unlabelled(labelled=30, unlabelled=50, gap=2)
    fast, slow = (PUOTMD(kernel=kernel, solver=solver).fit(X, s) for solver in ("fast", "cvxpy"))
    assert fast.prior_ == pytest.approx(slow.prior_, abs=1e-6)
    assert fast.objective_ == pytest.approx(slow.objective_, rel=1e-6)
    np.testing.assert_array_equal(fast.transduction_, slow.transduction_)
    assert slow.warnings_ == []


def test_linear_coefficients_are_in_the_users_units():
    X, s, _ = positive_unlabelled()
    X = 1000 * X + 77
    model = PUOTMD(kernel="linear").fit(X, s)
    np.testing.assert_allclose(
        X @ model.coef_[0] + model.intercept_, model.decision_function(X), atol=1e-6
    )


def test_each_limit_warns():
    X, s, _ = positive_unlabelled(gap=1.5)
    with pytest.warns(ConvergenceWarning, match="max_iter = 1 "):
        assert "limit" in PUOTMD(max_iter=1).fit(X, s).stop_reason_
    with pytest.warns(ConvergenceWarning, match="transport did not converge"):
        PUOTMD(sinkhorn_max_iter=2).fit(X, s)
