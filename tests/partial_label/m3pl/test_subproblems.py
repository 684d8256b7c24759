"""Each fast solver against cvxpy, and against a second library's."""

from fractions import Fraction
from itertools import product

import numpy as np
import ot
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st
from sklearn.svm import LinearSVC

from tests.samples import partial_labels, seeds
from wsl_core import M3PL
from wsl_core.core.features import LinearFeatures, with_constant
from wsl_core.core.margins import class_margins
from wsl_core.partial_label.m3pl import reference
from wsl_core.partial_label.m3pl.fast.assignment import (
    QuotaAssignment,
    can_meet,
    cheapest_candidates,
)
from wsl_core.partial_label.m3pl.fast.svm import GAP_TOLERANCE, CrammerSinger
from wsl_core.partial_label.m3pl.quotas import class_quotas
from wsl_core.partial_label.m3pl.ridge import RidgeCosts


def total(cost, labels):
    return cost[np.arange(len(labels)), labels].sum()


@settings(max_examples=10)
@given(seeds, st.integers(2, 5))
def test_warm_started_svm_stays_within_its_gap_of_cvxpy(seed, classes):
    X, _, labels = partial_labels(seed, rows=40, classes=classes, spread=1.5)
    features, rng = with_constant(X), np.random.default_rng(seed)
    svm = CrammerSinger(features, classes, seed)
    for C in (1e-4, 0.01, 0.01, 3.0, 0.1):
        labels = np.where(rng.random(40) < 0.1, rng.integers(classes, size=40), labels)
        fast = svm(labels, C)
        optimum = reference.fit_svm(features, classes, labels, C).objective(labels, C)
        assert fast.converged
        assert (
            optimum * (1 - 1e-6)
            <= fast.objective(labels, C)
            <= optimum * (1 + 1.01 * GAP_TOLERANCE)
        )


def test_svm_weights_match_liblinear_and_cvxpy():
    X, _, labels = partial_labels(classes=4, spread=1.0)
    features = with_constant(X)
    liblinear = LinearSVC(C=0.5, multi_class="crammer_singer", fit_intercept=False, tol=1e-8)
    expected = liblinear.fit(features, labels).coef_
    fast = CrammerSinger(features, 4, seed=0, tolerance=1e-9)(labels, 0.5)
    np.testing.assert_allclose(fast.weights, expected, atol=1e-3)
    np.testing.assert_allclose(
        reference.fit_svm(features, 4, labels, 0.5).weights, expected, atol=1e-3
    )


@pytest.mark.parametrize(("scale", "precision"), [(1, np.float32), (1e4, np.float64)])
def test_wide_rows_are_solved_in_single_precision_only_at_a_safe_scale(scale, precision):
    X, _, labels = partial_labels(rows=60, features=40, spread=0.3)
    compact = LinearFeatures().compact(scale * X)
    assert compact.dtype == precision
    fast = CrammerSinger(compact, 3, seed=0)(labels, 0.01 / scale**2)
    exact = reference.fit_svm(with_constant(scale * X), 3, labels, 0.01 / scale**2)
    np.testing.assert_allclose(fast.scores, exact.scores, atol=0.05)


def test_a_huge_C_on_wide_rows_still_reaches_the_hard_margin():
    X, _, labels = partial_labels(rows=30, features=40, spread=0.3)
    large, huge = (M3PL(C, random_state=0).fit(X, labels) for C in (10, 1e6))
    assert huge.objective_ == pytest.approx(large.objective_, rel=0.01)


def test_the_ridge_start_survives_collinear_columns_on_many_rows_in_single_precision():
    rng = np.random.default_rng(0)
    values = rng.integers(4, size=(300_000, 8))
    X = 3.7 * (np.eye(4)[values].reshape(len(values), -1) + 0.3)
    features = LinearFeatures().compact(X)
    assert features.dtype == np.float32
    assert (RidgeCosts(features)(np.eye(4)[values[:, 0]]).argmin(axis=1) == values[:, 0]).all()


def test_margins_are_against_the_best_other_class():
    scores = np.array([[3.0, 1.0, 0.0], [2.0, 2.0, -1.0]])
    np.testing.assert_array_equal(class_margins(scores), [[2, -2, -3], [0, 0, -3]])


@given(seeds, st.integers(2, 9), st.floats(0, 1), st.booleans())
def test_warm_started_label_step_is_as_cheap_as_network_simplex(seed, classes, ambiguity, ties):
    _, candidates, labels = partial_labels(seed, rows=80, classes=classes, ambiguity=ambiguity)
    quotas, rng = class_quotas(candidates)[0], np.random.default_rng(seed)
    assign = QuotaAssignment(candidates, quotas)
    for scale in (1, 1, 1e-6, 100):
        cost = rng.integers(3, size=candidates.shape) / 1 if ties else rng.random(candidates.shape)
        labels = assign(1 + scale * cost, labels)
        optimum = ot.emd2(np.ones(80), quotas / 1, np.where(candidates, cost, 1e3))
        assert total(cost, labels) == pytest.approx(optimum, abs=1e-6)
        assert candidates[np.arange(80), labels].all()
        np.testing.assert_array_equal(np.bincount(labels, minlength=classes), quotas)


@settings(max_examples=10)
@given(seeds, st.sampled_from([1.0, 1e-7]))
def test_label_step_matches_cvxpy(seed, scale):
    _, candidates, labels = partial_labels(seed, classes=4, ambiguity=0.5)
    quotas = class_quotas(candidates)[0]
    cost = 1 + scale * np.random.default_rng(seed).random(candidates.shape)
    np.testing.assert_array_equal(
        QuotaAssignment(candidates, quotas)(cost, labels),
        reference.assign_labels(candidates, quotas, cost, labels),
    )
    np.testing.assert_array_equal(
        cheapest_candidates(candidates, cost),
        reference.assign_labels(candidates, None, cost, labels),
    )


def test_leftover_rows_go_to_the_smallest_classes():
    # The expected counts are 2⅚, 1⅚ and 1⅓.
    candidates = np.array([[1, 0, 0]] * 2 + [[0, 1, 0], [0, 0, 1], [1, 1, 0], [1, 1, 1]], bool)
    quotas, adjusted = class_quotas(candidates)
    assert (quotas.tolist(), adjusted) == ([2, 2, 2], False)


def test_a_class_is_not_owed_more_rows_than_list_it():
    # The expected counts are 2.5, 2.5 and 1: the paper's rounding would give the last class two.
    candidates = np.array([[1, 0, 0]] * 2 + [[0, 1, 0]] * 2 + [[1, 1, 0], [0, 0, 1]], bool)
    quotas, adjusted = class_quotas(candidates)
    assert (quotas.tolist(), adjusted) == ([3, 2, 1], True)


@settings(max_examples=150)
@given(st.lists(st.sets(st.integers(0, 4), min_size=1), min_size=1, max_size=6))
def test_quotas_are_a_rounding_that_some_assignment_meets(sets):
    candidates = np.array([[p in row for p in range(5)] for row in sets])
    reachable = {tuple(np.bincount(labels, minlength=5)) for labels in product(*sets)}
    quotas, _ = class_quotas(candidates)
    expected = [sum(Fraction(p in row, len(row)) for row in sets) for p in range(5)]
    assert tuple(quotas) in reachable
    assert all(
        -1 < quota - count <= 1 for quota, count in zip(quotas.tolist(), expected, strict=True)
    )
    shifted = np.roll(quotas, 1)
    assert can_meet(candidates, shifted) == (tuple(shifted) in reachable)


def test_given_proportions_round_by_remainder_and_yield_to_the_candidates():
    anything = np.ones((10, 3), bool)
    assert class_quotas(anything, np.array([0.58, 0.31, 0.11]))[0].tolist() == [6, 3, 1]
    anything[2:, 0] = False
    quotas, adjusted = class_quotas(anything, np.array([0.58, 0.31, 0.11]))
    assert adjusted and quotas[0] == 2 and quotas.sum() == 10
