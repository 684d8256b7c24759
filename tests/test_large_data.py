"""The short cuts for large data, with their limits lowered so that small data takes them."""

import numpy as np
import pytest
from sklearn.neighbors import NearestNeighbors

from tests.samples import ignoring_fit_warnings, partial_labels, positive_unlabelled
from wsl_core import M3PL, PUOTMD
from wsl_core.core.landmarks import FOR_FEATURES
from wsl_core.pu.puotmd import cross_fit, neighbours, transport

pytestmark = ignoring_fit_warnings


def lower_the_limits(monkeypatch):
    monkeypatch.setattr(FOR_FEATURES, "most_exact", 200)
    monkeypatch.setattr(FOR_FEATURES, "most", 100)
    monkeypatch.setattr(FOR_FEATURES, "fewest", 100)
    monkeypatch.setattr(transport, "MOST_PAIRS", 100_000)
    monkeypatch.setattr(transport, "_SAMPLED_POSITIVES", 150)
    monkeypatch.setattr(cross_fit, "MOST_ROWS", 500)


def test_m3pl_says_what_it_approximates_and_loses_little(monkeypatch):
    X, candidates, _ = partial_labels(rows=600, spread=2)
    exact = M3PL(kernel="rbf", random_state=0).fit(X, candidates)
    lower_the_limits(monkeypatch)
    short = M3PL(kernel="rbf", random_state=0).fit(X, candidates)
    assert exact.approximations_ == [] and "100 random rows" in short.approximations_[0]
    assert np.mean(exact.predict(X) == short.predict(X)) > 0.97


@pytest.mark.parametrize(("prior", "word"), [("transport", "transport"), ("cross_fitted", "Cross")])
def test_puotmd_says_what_it_approximates_and_loses_little(prior, word, monkeypatch):
    X, marks, _ = positive_unlabelled(labelled=300, unlabelled=900)
    exact = PUOTMD(prior, random_state=0).fit(X, marks)
    lower_the_limits(monkeypatch)
    short = PUOTMD(prior, random_state=0).fit(X, marks)
    assert exact.approximations_ == [] and word in " ".join(short.approximations_)
    assert short.prior_ == pytest.approx(exact.prior_, abs=0.05)
    assert np.mean(exact.predict(X) == short.predict(X)) > 0.97


def test_approximate_neighbours_are_distinct_other_rows_and_mostly_the_true_ones(monkeypatch):
    X = np.random.default_rng(0).normal(size=(3000, 6))
    monkeypatch.setattr(neighbours, "EXACT_MAX_ROWS", 1000)
    found, squared = neighbours.nearest_neighbours(X, 10)
    assert squared == pytest.approx(np.sum((X[:, None] - X[found]) ** 2, axis=2))
    assert all(len({row, *near}) == 11 for row, near in enumerate(found))
    true = NearestNeighbors(n_neighbors=10).fit(X).kneighbors(return_distance=False)
    assert np.mean([len({*a} & {*b}) for a, b in zip(found, true, strict=True)]) > 9


@pytest.mark.parametrize("exact_rows", [1000, 10_000])
def test_neighbours_survive_copies_a_wild_row_and_a_k_larger_than_the_cells(
    exact_rows, monkeypatch
):
    monkeypatch.setattr(neighbours, "EXACT_MAX_ROWS", exact_rows)
    X = np.random.default_rng(0).normal(size=(1200, 20))
    X[:400], X[-1] = X[0], 1e100
    found, squared = neighbours.nearest_neighbours(X, 300)
    assert found.min() >= 0 and all(len({row, *near}) == 301 for row, near in enumerate(found))
    assert not squared[:400].any() and np.isfinite(squared).all()


def test_a_sample_keeps_enough_of_the_rarer_kind():
    labelled = np.arange(10_000) < 150
    rows = cross_fit.sample_of_both_kinds(labelled, 600, np.random.RandomState(0))
    assert len(set(rows)) == 600 and labelled[rows].sum() == 150
