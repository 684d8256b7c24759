from itertools import pairwise

import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.datasets import make_circles
from sklearn.exceptions import ConvergenceWarning, NotFittedError

from tests.samples import ignoring_fit_warnings, partial_labels, seeds
from wsl_core import M3PL

options = st.fixed_dictionaries(
    {
        "kernel": st.sampled_from(["linear", "rbf", "laplacian"]),
        "start": st.sampled_from(["random", "averaged"]),
        "quotas": st.sampled_from(["fixed", "released", "none"]),
        "C_max": st.sampled_from([None, 0.01, 10.0]),
        "random_state": seeds,
    }
)
problems = st.builds(
    partial_labels,
    seeds,
    st.integers(10, 70),
    st.integers(2, 6),
    st.integers(1, 5),
    st.floats(0, 1),
)


@ignoring_fit_warnings
@given(problems, options)
def test_every_step_keeps_the_invariants(problem, settings):
    X, candidates, _ = problem
    model = M3PL(**settings)
    steps = list(model.steps(X, candidates))
    assert [step.kind for step in steps] == ["model", "labels"] * model.n_iter_
    for step in steps:
        assert candidates[np.arange(len(X)), step.labels].all()
        assert np.isfinite(step.scores).all()
        if step.quotas_hold:
            counts = np.bincount(step.labels, minlength=candidates.shape[1])
            np.testing.assert_array_equal(counts, model.quotas_)
    assert steps[0].quotas_hold == (settings["quotas"] != "none")
    assert steps[-1].quotas_hold == (settings["quotas"] == "fixed")
    for before, after in pairwise(steps):
        assert after.C >= before.C
        assert after.n_changed == np.count_nonzero(after.labels != before.labels)
        if after.C == before.C:
            assert after.objective <= before.objective * (1 + 1e-12)


@ignoring_fit_warnings
@given(problems, options)
def test_fit_is_the_last_step_and_one_seed_gives_one_result(problem, settings):
    X, candidates, _ = problem
    *_, last = M3PL(**settings).steps(X, candidates)
    model = M3PL(**settings).fit(X, candidates)
    np.testing.assert_array_equal(model.transduction_, last.labels)
    assert model.objective_ == last.objective
    scores = last.scores if candidates.shape[1] > 2 else last.scores[:, 1] - last.scores[:, 0]
    np.testing.assert_allclose(model.decision_function(X), scores, atol=1e-7)


def test_the_objective_is_the_stated_one_with_the_bias_penalised():
    X, candidates, _ = partial_labels()
    model = M3PL.as_published(C_max=0.3, random_state=0).fit(X + 2, candidates)
    loss = 0
    for x, label in zip(X + 2, model.transduction_, strict=True):
        scores = model.coef_ @ x + model.intercept_
        loss += max(0, 1 - scores[label] + np.delete(scores, label).max())
    norm = (model.coef_**2).sum() + (model.intercept_**2).sum()
    assert model.objective_ == pytest.approx(norm / 2 + 0.3 * loss)


@pytest.mark.parametrize(("kernel", "C_max"), [("linear", 0.1), ("rbf", 1.0), ("laplacian", 1.0)])
def test_the_default_schedule(kernel, C_max):
    X, candidates, _ = partial_labels()
    values = sorted({step.C for step in M3PL(kernel=kernel, random_state=0).steps(X, candidates)})
    np.testing.assert_allclose(values, [*(1e-5 * C_max * 1.5 ** np.arange(1, 29)), C_max])


def test_starting_at_C_max_means_no_annealing():
    X, candidates, _ = partial_labels()
    assert {step.C for step in M3PL(C_max=0.2, C_start=5).steps(X, candidates)} == {0.2}


@pytest.mark.parametrize(("kernel", "quotas"), [("linear", "fixed"), ("rbf", "released")])
def test_a_whole_fit_agrees_with_cvxpy(kernel, quotas):
    X, candidates, _ = partial_labels(rows=45)
    fast, slow = (
        M3PL(kernel=kernel, quotas=quotas, growth=4, solver=solver, random_state=0).fit(
            X, candidates
        )
        for solver in ("fast", "cvxpy")
    )
    assert fast.objective_ == pytest.approx(slow.objective_, rel=5e-3)
    np.testing.assert_array_equal(fast.transduction_, slow.transduction_)


@ignoring_fit_warnings
@pytest.mark.parametrize("seed", range(3))
def test_it_gets_going_when_most_first_labels_are_wrong(seed):
    rng = np.random.default_rng(seed)
    truth = np.arange(400) % 5
    X = np.column_stack([np.cos(truth * 2 * np.pi / 5), np.sin(truth * 2 * np.pi / 5)])
    X += rng.normal(0, 0.15, X.shape)
    keys = rng.random((400, 5)) - np.eye(5)[truth]
    candidates = keys <= np.sort(keys, axis=1)[:, [2]]
    steps = list(M3PL.as_published(random_state=seed).steps(X, candidates))
    assert not steps[0].weights.any()
    assert np.mean(steps[-1].labels == truth) > 0.9


def test_the_kernel_separates_what_a_line_cannot():
    X, truth = make_circles(200, noise=0.05, factor=0.4, random_state=0)
    sets = [{0, 1} if row % 2 else {label} for row, label in enumerate(truth)]
    model = M3PL(kernel="rbf", gamma=2, random_state=0).fit(X, sets)
    assert model.score(*make_circles(200, noise=0.05, factor=0.4, random_state=1)) > 0.97
    assert not hasattr(model, "coef_")


@ignoring_fit_warnings
def test_released_quotas_and_given_proportions_lift_the_cap():
    rng = np.random.default_rng(0)
    truth = np.repeat([0, 1, 2], [150, 25, 25])
    X = 3 * np.eye(3)[truth] + rng.normal(0, 0.4, (200, 3))
    candidates = np.eye(3, dtype=bool)[truth] | (rng.random((200, 3)) < 0.3)

    def accuracy(**settings):
        model = M3PL.as_published(random_state=0, **settings).fit(X, candidates)
        return np.mean(model.transduction_ == truth)

    assert accuracy() < 0.88
    assert accuracy(quotas="released") > 0.97
    assert accuracy(proportions={2: 1, 1: 1, 0: 6}) > 0.97


def test_the_averaged_start_beats_the_random_one_and_seeds_differ():
    X, candidates, truth = partial_labels(rows=150, ambiguity=0.5)
    first, second, averaged = (
        next(M3PL(start=start, random_state=seed).steps(X, candidates)).labels
        for start, seed in [("random", 0), ("random", 1), ("averaged", 0)]
    )
    assert (first != second).any()
    assert np.mean(averaged == truth) > 0.85 > np.mean(first == truth)


def test_it_says_why_it_stopped_and_warns_at_a_limit():
    X, candidates, _ = partial_labels(rows=150, ambiguity=0.6)
    model = M3PL(random_state=0).fit(X, candidates)
    assert "labels stopped changing" in model.stop_reason_ and model.warnings_ == []
    with pytest.warns(ConvergenceWarning, match="max_iter = 1") as caught:
        model.set_params(max_iter=1, C_start=1).fit(X, candidates)
    assert "limit" in model.stop_reason_
    assert model.warnings_ == [str(warning.message) for warning in caught]
    assert caught[0].filename == __file__


def test_score_is_the_share_of_predictions_among_the_candidates():
    X, _, truth = partial_labels(spread=10)
    model = M3PL(random_state=0).fit(X, np.array(["a", "b", "c"])[truth])
    rows = X[[np.argmax(truth == label) for label in range(3)]]
    assert model.score(rows, [{"a", "z"}, {"a", "c"}, {"c"}]) == pytest.approx(2 / 3)
    assert model.score(rows, [[1, 1, 0], [1, 0, 1], [1, 0, 0]]) == pytest.approx(1 / 3)


def test_steps_cannot_be_changed_and_an_abandoned_run_is_not_a_fit():
    X, candidates, _ = partial_labels()
    model = M3PL(random_state=0).fit(X, candidates)
    step = next(model.steps(X, candidates))
    with pytest.raises(ValueError, match="read-only"):
        step.labels[0] = 1
    with pytest.raises(AttributeError):
        step.C = 1
    with pytest.raises(NotFittedError):
        model.predict(X)
