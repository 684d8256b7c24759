import numpy as np
import pytest
from scipy import sparse
from sklearn.metrics.pairwise import laplacian_kernel, linear_kernel, rbf_kernel

from tests.samples import ignoring_fit_warnings, partial_labels, positive_unlabelled
from wsl_core import M3PL, PUOTMD
from wsl_core.core import features
from wsl_core.core.kernels import Kernel
from wsl_core.core.landmarks import FOR_FEATURES


@pytest.mark.parametrize(("columns", "gamma"), [(2, 0.5), (2, 100), (20, 0.05)])
@pytest.mark.parametrize(("name", "oracle"), [("rbf", rbf_kernel), ("laplacian", laplacian_kernel)])
def test_features_reproduce_the_kernel_plus_one(name, oracle, columns, gamma):
    rng = np.random.RandomState(0)
    X, new = np.tile(rng.normal(size=(80, columns)), (2, 1)), rng.normal(size=(30, columns))
    phi = Kernel(name, gamma).feature_map(X, rng)
    np.testing.assert_allclose(phi(X) @ phi(X).T, oracle(X, gamma=gamma) + 1, atol=1e-8)
    np.testing.assert_allclose(phi(new) @ phi(X).T, oracle(new, X, gamma=gamma) + 1, atol=1e-5)
    weights = rng.normal(size=(3, phi(X).shape[1]))
    np.testing.assert_allclose(phi.scores(new, weights), phi(new) @ weights.T, atol=1e-6)


@pytest.mark.parametrize("form", [np.asarray, sparse.csr_matrix])
def test_a_relative_kernel_takes_its_scale_from_the_rows(form):
    rng = np.random.RandomState(0)
    X, stretch = 7 * rng.normal(size=(40, 5)), rng.uniform(1, 9, 5)
    mean_distance = 2 * (X * stretch).var(axis=0).sum()
    curved = Kernel.relative("rbf", form(X), 3, sparse.diags(stretch)).matrix(form(X), form(X))
    np.testing.assert_allclose(curved, rbf_kernel(X * stretch, gamma=3 / mean_distance))
    linear = Kernel.relative("linear", form(X)).matrix(form(X), form(X))
    np.testing.assert_allclose(linear, linear_kernel(X) / (X**2).sum(axis=1).mean())


@pytest.mark.parametrize(("offset", "outlier"), [(0, 0), (1e9, 0), (0, 1e7), (0, 1e90)])
def test_the_kernel_stays_accurate_far_from_the_origin(offset, outlier):
    X = np.tile(np.random.RandomState(0).normal(size=(20, 5)), (2, 1)) + offset
    X[[0, 20]] += outlier
    by_differences = np.exp(-0.3 * ((X[:, None] - X) ** 2).sum(axis=2))
    np.testing.assert_allclose(features.rbf_kernel(X, X, 0.3), by_differences, atol=1e-11, rtol=0)
    assert len(Kernel("rbf", 0.3).feature_map(X, np.random.RandomState(0)).landmarks) <= 20


def test_blocks_of_rows_give_the_same_features(monkeypatch):
    rng = np.random.RandomState(0)
    X = rng.normal(size=(50, 4))
    phi = Kernel("rbf", 0.5).feature_map(X, rng)
    whole = phi(X)
    monkeypatch.setattr(features, "_BATCH_ROWS", 7)
    np.testing.assert_allclose(phi(X), whole, atol=1e-9)


@ignoring_fit_warnings
@pytest.mark.parametrize(
    ("model", "sample"),
    [
        (M3PL(kernel="rbf", random_state=0), partial_labels(rows=200, features=6)),
        (PUOTMD("cross_fitted", random_state=0), positive_unlabelled(labelled=80, unlabelled=120)),
    ],
)
def test_large_data_uses_seeded_landmarks(monkeypatch, model, sample):
    monkeypatch.setattr(FOR_FEATURES, "most_exact", 100)
    monkeypatch.setattr(FOR_FEATURES, "most", 30)
    X, weak, truth = sample
    *_, last = model.steps(X, weak)
    assert last.weights.shape[-1] <= 31
    assert model.fit(X, weak).objective_ == last.objective
    assert np.mean(model.predict(X) == truth) > 0.9
