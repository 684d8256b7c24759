import numpy as np
import pytest
from scipy import sparse
from sklearn.kernel_ridge import KernelRidge
from sklearn.linear_model import LogisticRegression, Ridge, RidgeClassifier
from sklearn.neighbors import KNeighborsClassifier

from wsl_core.core.kernels import Kernel
from wsl_core.core.landmarks import FOR_RIDGES
from wsl_core.core.learners import ridge
from wsl_core.core.learners.folds import CrossFitted
from wsl_core.core.learners.forest import Forest
from wsl_core.core.learners.repeats import Repeats
from wsl_core.core.learners.scaling import ColumnScaling


def problem(rows=40, classes=3):
    """Features, weights of which the last five are 0, and targets that are pure noise."""
    rng = np.random.default_rng(0)
    weights = np.where(np.arange(rows) < rows - 5, rng.uniform(0.2, 1, rows), 0)
    return rng.normal(size=(rows, 4)), weights, np.eye(classes)[rng.integers(classes, size=rows)]


def refitted_without_each_group(model, inputs, weights, targets, groups):
    weights = weights / weights[weights > 0].mean()
    mean, scores = np.average(targets, axis=0, weights=weights), []
    for row in range(len(targets)):
        others = np.flatnonzero(((groups != groups[row]) | (weights[row] == 0)) & (weights > 0))
        model.fit(inputs(others, others), targets[others] - mean, sample_weight=weights[others])
        scores.append(model.predict(inputs([row], others))[0] + mean)
    return np.array(scores)


@pytest.fixture(params=[1, 3, 12])
def group_size(request):
    return request.param


def grouped(n_rows, size):
    """Scattered, and of uneven sizes."""
    return np.random.default_rng(0).permutation(np.arange(n_rows) // size)


@pytest.mark.parametrize("name", ["laplacian", "rbf", "linear"])
@pytest.mark.parametrize("exact", [True, False])
def test_kernel_ridge_scores_as_refitting_without_the_group_does(
    name, exact, group_size, monkeypatch
):
    X, weights, targets = problem()
    groups = grouped(len(X), group_size)
    if not exact:  # with every row a landmark, Nyström's kernel is the true one
        monkeypatch.setattr(FOR_RIDGES, "most_exact", 0)
        monkeypatch.setattr(FOR_RIDGES, "most", np.count_nonzero(weights))
    kernel = Kernel.relative(name, X, 2.0)
    expected = refitted_without_each_group(
        KernelRidge(alpha=0.5, kernel="precomputed"),
        lambda rows, others: kernel.matrix(X[rows], X[others]) + 0.1,
        weights,
        targets,
        groups,
    )
    learner = ridge.kernel_ridge(X, weights, groups, kernel, 0.5, np.random.RandomState(0))()
    np.testing.assert_allclose(learner.fit(targets, 1).held_out, expected, atol=0.01)


def test_a_sample_keeps_whole_groups_and_the_rare_class_and_stands_for_all(monkeypatch):
    monkeypatch.setattr(ridge, "MOST_ROWS", 4000)
    groups = np.arange(40_000) // 2
    labels = np.eye(2)[(groups % 200 == 0).astype(int)]
    weights = ridge.sampled(np.ones(len(groups)), groups, labels, np.random.RandomState(0))
    assert 0 < np.count_nonzero(weights) <= 4000
    np.testing.assert_array_equal(weights[::2], weights[1::2])
    assert (weights[labels[:, 1] == 1] == 1).all()
    assert weights.sum() == pytest.approx(len(groups), rel=0.1)


@pytest.mark.parametrize(("n_groups", "fewest", "most"), [(12, 12, 12), (500, 35, 65)])
def test_a_sample_of_large_groups_is_small_but_has_enough_of_them(
    n_groups, fewest, most, monkeypatch
):
    monkeypatch.setattr(ridge, "MOST_ROWS", 400)
    groups = np.arange(6000) % n_groups
    labels = np.eye(2)[groups % 2]
    weights = ridge.sampled(np.ones(6000), groups, labels, np.random.RandomState(0))
    assert fewest <= len(np.unique(groups[weights > 0])) <= most


def test_linear_ridge_scores_as_refitting_without_the_group_does(group_size):
    X, weights, targets = problem()
    groups = grouped(len(X), group_size)
    padded = np.column_stack([X, np.ones(len(X))])
    expected = refitted_without_each_group(
        Ridge(alpha=0.5 * 4, fit_intercept=False),
        lambda rows, _: padded[rows],
        weights,
        targets,
        groups,
    )
    held_out = ridge.linear_ridge(X, weights, groups, 0.5)().fit(targets, 1).held_out
    np.testing.assert_allclose(held_out, expected, atol=1e-4)


@pytest.mark.parametrize(
    "make",
    [
        lambda X, weights, groups, rng: Forest(X, weights, groups, 1, rng),
        lambda X, weights, groups, rng: Forest(sparse.csr_matrix(X), weights, groups, 1, rng),
        lambda X, weights, groups, rng: CrossFitted(
            X, weights, groups, KNeighborsClassifier(1), rng
        ),
    ],
)
@pytest.mark.parametrize("copies", [1, 3])
def test_a_learner_that_memorises_noise_is_at_chance_on_held_out_rows(make, copies):
    X, weights, targets = (each.repeat(copies, axis=0) for each in problem(rows=300))
    groups = np.arange(300).repeat(copies)
    held_out, model, state = make(X, weights, groups, np.random.RandomState(0)).fit(targets, 0.4)
    seen = model.scores(X, [state])[0]
    assert np.mean(seen.argmax(axis=1) == targets.argmax(axis=1)) > 0.9
    assert np.mean(held_out.argmax(axis=1) == targets.argmax(axis=1)) < 0.42
    np.testing.assert_allclose(held_out.sum(axis=1), 1, atol=1e-5)
    np.testing.assert_allclose(held_out[-5:], seen[-5:], atol=1e-5)


def test_soft_targets_reach_a_classifier_as_weights():
    X, shares = np.zeros((50, 1)), np.tile([0.6, 0.3, 0.1], (50, 1))
    learner = CrossFitted(
        X, np.ones(50), np.arange(50), LogisticRegression(), np.random.RandomState(0)
    )
    np.testing.assert_allclose(learner.fit(shares, 1).held_out, shares, atol=0.01)


def test_heavier_rows_are_a_weaker_penalty():
    X, weights, targets = problem()

    def held_out(alpha, row_weight):
        rng = np.random.RandomState(0)
        learner = CrossFitted(
            X, weights, np.arange(len(X)), RidgeClassifier(alpha), rng, row_weight=row_weight
        )
        return learner.fit(targets, 1).held_out

    np.testing.assert_allclose(held_out(1, row_weight=0.1), held_out(10, row_weight=1))


@pytest.mark.parametrize("form", [np.array, sparse.csr_matrix])
def test_identical_rows_form_a_group(form):
    repeats = Repeats.of(form([[1.0, 0], [0, 1], [1, -0.0], [2, 0], [0, 1]]))
    assert repeats.group.tolist() == [0, 1, 0, 2, 1]
    assert repeats.shares(np.array([1, 1, 1, 1, 0])).tolist() == [0.5, 1, 0.5, 1, 0]


def test_a_crowd_of_identical_rows_is_not_taken_for_copies():
    assert len(Repeats.of(np.arange(100.0)[:, None] % 2).first) == 100


@pytest.mark.parametrize("wild", [9999, -1e300])
def test_one_wild_cell_leaves_its_column_its_spread(wild):
    X = np.random.default_rng(0).normal(size=(60, 2))
    X[0, 0] = wild
    assert ColumnScaling.fit(X)(X)[1:, 0].std() > 0.6


def test_scaling_ignores_units():
    X = np.random.default_rng(0).normal(size=(60, 3)) * [1, 1, 0]
    moved = X * [1e-12, 1e12, 1] + [0, 5e12, 7]
    np.testing.assert_allclose(ColumnScaling.fit(X)(X), ColumnScaling.fit(moved)(moved), atol=1e-9)
