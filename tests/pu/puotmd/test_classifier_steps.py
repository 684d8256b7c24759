"""Each fast step of the alternation against cvxpy, and the cross-fitted prior against refitting."""

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from scipy.sparse.csgraph import laplacian
from sklearn.kernel_ridge import KernelRidge
from sklearn.model_selection import LeaveOneOut, cross_val_predict
from sklearn.neighbors import kneighbors_graph

from tests.samples import positive_unlabelled, seeds
from wsl_core.core.features import with_constant
from wsl_core.pu.held_out.best_bin import best_bin_prior
from wsl_core.pu.puotmd import newton, reference
from wsl_core.pu.puotmd.alternation import MarginProblem, top_rows
from wsl_core.pu.puotmd.cross_fit import cross_fit
from wsl_core.pu.puotmd.graph import neighbour_graph, normalised_laplacian, smooth
from wsl_core.pu.puotmd.newton import BandLoss, FiniteNewton
from wsl_core.pu.scale import median_squared_distance

weights = st.sampled_from([1e-3, 0.3, 1e3])


def test_the_loss_is_zero_in_the_band_and_quadratic_on_both_sides():
    losses = BandLoss(theta=0.2, mu=0.5)(np.array([-1.2, 0.8, 1.0, 1.2, 3.2]))
    np.testing.assert_allclose(losses, [4, 0, 0, 0, 2])


def assert_newton_matches_cvxpy(seed, n_features, alpha, loss):
    X, s, truth = positive_unlabelled(seed, 15, 25, features=n_features, gap=1)
    problem = with_constant(X), np.where(s, alpha, 0.3), loss, 2.0 * truth - 1
    start = np.random.default_rng(seed).normal(size=n_features + 1)
    fast, converged = FiniteNewton()(*problem, start)
    assert converged
    np.testing.assert_allclose(fast, reference.fit_margin_model(*problem, start)[0], atol=1e-4)


@settings(max_examples=15)
@given(seeds, weights, st.sampled_from([0, 0.2, 0.9]), st.sampled_from([0, 0.4, 1]))
def test_model_step_matches_cvxpy(seed, alpha, theta, mu):
    assert_newton_matches_cvxpy(seed, 4, alpha, BandLoss(theta, mu))


def test_model_step_by_conjugate_gradients_matches_cvxpy():
    assert_newton_matches_cvxpy(0, 420, 0.3, BandLoss(0.2, 0.4))


@pytest.mark.parametrize("tall", [2, 100], ids=["factorised", "iterated"])
def test_a_kept_hessian_follows_the_labels_from_one_model_step_to_the_next(tall, monkeypatch):
    X, s, truth = positive_unlabelled(0, 15, 25, features=6, gap=1)
    lowered = ("_DIRECT_SOLVE_MAX_FEATURES", "_FEW_ROWS", "_UPDATES_FROM_VALUES")
    for limit in lowered:
        monkeypatch.setattr(newton, limit, 0)
    monkeypatch.setattr(newton, "_TALL", tall)
    solve, fast = FiniteNewton(), np.zeros(7)
    for labels in (s, truth):
        problem = with_constant(X), np.full(40, 3.0), BandLoss(0.2, 0.4), 2.0 * labels - 1
        fast, converged = solve(*problem, fast)
        assert converged
        np.testing.assert_allclose(fast, reference.fit_margin_model(*problem, fast)[0], atol=1e-4)


@settings(max_examples=15)
@given(seeds, st.integers(0, 30))
def test_label_step_matches_cvxpy_and_its_merit_is_the_change_in_the_objective(seed, count):
    X, s, _ = positive_unlabelled(seed, 10, 30)
    rng, labelled = np.random.default_rng(seed), s == 1
    graph = normalised_laplacian(neighbour_graph(X, 5))
    problem = MarginProblem(X, labelled, rng.random(40), BandLoss(0.2, 0.4), graph, 0.3, 0.7, None)
    scores, smoothed = rng.normal(size=(2, 40))
    merit = problem.merit(scores, smoothed)
    labels = top_rows(labelled, merit[~labelled], count)
    np.testing.assert_array_equal(labels, reference.pick_labels(labelled, merit[~labelled], count))
    all_negative, chosen = (
        sum(problem.terms(np.zeros(2), scores, signs, smoothed))
        for signs in (-np.ones(40), 2 * labels - 1)
    )
    assert all_negative - chosen == pytest.approx(merit @ labels)


@settings(max_examples=10)
@given(seeds, weights, weights)
def test_smoothing_matches_cvxpy(seed, tau, lam):
    X, s, _ = positive_unlabelled(seed, 15, 25)
    problem = normalised_laplacian(neighbour_graph(X, 5)), tau, lam, 2.0 * s - 1, np.zeros(40)
    fast, converged = smooth(*problem)
    assert converged
    np.testing.assert_allclose(fast, reference.smooth(*problem)[0], atol=1e-4)


def test_the_graph_is_scikit_learns_with_gaussian_weights():
    X, _, _ = positive_unlabelled(unlabelled=600)  # more than one batch
    expected = kneighbors_graph(X, 10, mode="distance")
    expected.data = np.exp(-(expected.data**2) / (2 * np.median(expected.data**2)))
    expected = expected.maximum(expected.T).toarray()
    graph = neighbour_graph(X, 10)
    np.testing.assert_allclose(graph.toarray(), expected, atol=1e-12)
    np.testing.assert_allclose(
        normalised_laplacian(graph).toarray(), laplacian(expected, normed=True), atol=1e-9
    )


@pytest.mark.parametrize("features", [2, 5], ids=["of low rank", "of full rank"])
def test_cross_fitted_scores_are_those_of_refitting_without_each_row(features):
    X, s, _ = positive_unlabelled(labelled=10, unlabelled=20, features=features)
    fit = cross_fit(X, s == 1, np.random.RandomState(0))
    median, X, targets = median_squared_distance(X), X[fit.rows], 2 * (s - s.mean())[fit.rows]
    for each in fit.regressions[::3]:
        model = KernelRidge(alpha=each.ridge, kernel="rbf", gamma=1 / (each.width * median))
        refitted = cross_val_predict(model, X, targets, cv=LeaveOneOut())
        np.testing.assert_allclose(each.scores, refitted, atol=1e-4)
        np.testing.assert_allclose(each.coefficients, model.fit(X, targets).dual_coef_, atol=1e-4)


def test_best_bin_reads_the_prior_from_the_top_scores():
    of_positives = np.linspace(1, 2, 1000)
    scores = np.concatenate([of_positives, np.linspace(1, 2, 300), np.linspace(-1, 1.2, 700)])
    assert best_bin_prior(scores, np.arange(2000) < 1000) == pytest.approx(0.3, abs=0.005)
