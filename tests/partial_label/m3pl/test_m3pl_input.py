"""The forms that input takes, awkward input, and impossible input."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse

from tests.samples import ignoring_fit_warnings, partial_labels
from wsl_core import M3PL
from wsl_core.partial_label.candidates import read_candidates

MATRIX = [[1, 0, 1], [0, 1, 0], [1, 1, 0]]
X, CANDIDATES, TRUTH = partial_labels()
every_kernel = pytest.mark.parametrize("kernel", ["linear", "rbf", "laplacian"])


def fitted(X, S, **settings):
    model = M3PL(random_state=0, **settings).fit(X, S)
    assert np.isfinite(model.decision_function(X)).all() and np.isfinite(model.objective_)
    return model


@pytest.mark.parametrize(
    ("S", "classes"),
    [
        (MATRIX, [0, 1, 2]),
        (np.array(MATRIX, dtype=bool), [0, 1, 2]),
        (np.asfortranarray(MATRIX, dtype=float), [0, 1, 2]),
        (sparse.csc_matrix(MATRIX), [0, 1, 2]),
        (pd.DataFrame(MATRIX, columns=["z", "y", "x"]), ["z", "y", "x"]),
        (pd.DataFrame(MATRIX, columns=[3, 1, 2]), [3, 1, 2]),
        (pd.Series(MATRIX), [0, 1, 2]),
        ([[0, 2], [1, 1], [0, 1]], [0, 1, 2]),
        ([{"cat", "fox"}, {"dog"}, {"dog", "cat"}], ["cat", "dog", "fox"]),
        ([[9, 3], [5], (3, 5)], [3, 5, 9]),
        (pd.Series([["a", "c"], "b", frozenset("ab")], index=[7, 8, 9]), ["a", "b", "c"]),
    ],
)
def test_every_form_reads_as_the_same_matrix(S, classes):
    candidates, names = read_candidates(S)
    np.testing.assert_array_equal(candidates, MATRIX)
    assert names.tolist() == classes


def test_equally_long_lists_of_labels_are_sets_not_a_matrix():
    candidates, _ = read_candidates([[0, 2], [1, 2]])
    np.testing.assert_array_equal(candidates, [[1, 0, 1], [0, 1, 1]])


@every_kernel
def test_single_candidates_are_ordinary_classification(kernel):
    names = np.array(["x", "y", "z"])[TRUTH]
    model = fitted(X, names, kernel=kernel)
    np.testing.assert_array_equal(model.transduction_, names)
    assert model.score(X, names) > 0.9 and model.warnings_ == []


@every_kernel
def test_all_classes_everywhere_warns(kernel):
    with pytest.warns(UserWarning, match="same candidates"):
        model = fitted(X, np.ones((60, 3)), kernel=kernel)
    assert np.bincount(model.transduction_).tolist() == [20, 20, 20]


def test_two_classes_keep_a_row_of_weights_each():
    X, candidates, truth = partial_labels(classes=2, spread=6)
    model = fitted(X, candidates)
    assert (model.coef_.shape, model.intercept_.shape) == ((2, 3), (2,))
    assert np.mean((model.decision_function(X) > 0) == truth) > 0.95


@ignoring_fit_warnings
@every_kernel
def test_a_class_that_no_row_lists_keeps_its_column_and_gets_no_row(kernel):
    with pytest.warns(UserWarning, match=r"No row lists.*\[1\]"):
        model = fitted(X, np.insert(CANDIDATES, 1, False, axis=1), kernel=kernel)
    assert model.decision_function(X).shape == (60, 4)
    assert 1 not in model.transduction_ and 1 not in model.predict(X)


@every_kernel
@pytest.mark.parametrize("units", [(1e-3, 1, 1e4), (1e-200, 1, 1e90)])
def test_the_features_units_do_not_matter(kernel, units):
    in_units = (X + 500) * units
    model = fitted(in_units, CANDIDATES, kernel=kernel)
    assert np.mean(model.predict(in_units) == TRUTH) > 0.9 and not model.warnings_
    if kernel == "linear":
        scores = in_units @ model.coef_.T + model.intercept_
        assert np.allclose(scores, model.decision_function(in_units), atol=1e-6)


def test_adjusted_quotas_are_reported_if_they_hold_to_the_end():
    sets = [{0}, {0}, {1}, {1}, {0, 1}, {2}]
    with pytest.warns(UserWarning, match="adjusted"):
        assert fitted(X[:6], sets, quotas="fixed").transduction_.tolist() == [0, 0, 1, 1, 0, 2]
    assert not fitted(X[:6], sets).warnings_


@ignoring_fit_warnings
@every_kernel
def test_repeated_rows_and_constant_columns_do_no_harm(kernel):
    padded = np.column_stack([np.tile(X, (3, 1)), np.zeros(180), np.ones(180)])
    model = fitted(padded, np.tile(CANDIDATES, (3, 1)), kernel=kernel)
    assert model.score(padded[:60], TRUTH) > 0.85
    assert "limit" not in model.stop_reason_


@ignoring_fit_warnings
@every_kernel
def test_only_constant_columns_warns(kernel):
    with pytest.warns(UserWarning, match="constant"):
        fitted(np.full((60, 2), 0.1), CANDIDATES, kernel=kernel)


@ignoring_fit_warnings
@every_kernel
@pytest.mark.parametrize("start", ["random", "averaged"])
@pytest.mark.parametrize("scale", [1e-200, 1e-8, 1e6, 1e90])
def test_extreme_scales_fit_and_warn_if_they_are_kept(kernel, start, scale):
    settings = {"kernel": kernel, "start": start, "standardise": False}
    with pytest.warns(UserWarning, match="Standardise"):
        model = fitted(scale * X[:, [0, 1, 1]], CANDIDATES, **settings)
    assert CANDIDATES[np.arange(60), model.transduction_].all()


@pytest.mark.parametrize(("scale", "fault"), [(20, "narrow"), (0.02, "wide")])
def test_a_kernel_that_does_not_suit_the_scale_warns(scale, fault):
    with pytest.warns(UserWarning, match=f"kernel is so {fault}"):
        fitted(scale * X, TRUTH, kernel="rbf", standardise=False)


def with_value(array, row, value):
    array = np.array(array, dtype=float)
    array[row] = value
    return array


@pytest.mark.parametrize(
    ("X", "S", "message"),
    [
        (X, with_value(CANDIDATES, 7, 0), "empty candidate set in row 7"),
        (X[:3], [{1}, {2}, set()], "empty candidate set in row 2"),
        (X[:2], [[], []], "empty candidate set in row 0"),
        (with_value(X, 11, np.nan), CANDIDATES, "NaN in row 11"),
        (with_value(X, 12, -np.inf), CANDIDATES, "infinity in row 12"),
        (with_value(X, 13, 1e200), CANDIDATES, "too large .* row 13"),
        (X, with_value(CANDIDATES, 5, np.nan), "NaN in row 5"),
        (X, with_value(CANDIDATES, 5, 0.5), "0.5 in row 5"),
        (X[:2], [[1, 0, 0], [2, 0, 0]], "2 in row 1"),
        (X, with_value(TRUTH, 9, np.nan), "NaN or None.* row 9"),
        (X[:2], ["a", None], "NaN or None.* row 1"),
        (X[:2], [{"a"}, {1}], "text and numbers.* row 1"),
        (X[:2], [{"a": 1}, {"b": 1}], "dict .* row 0"),
        (X[:3], pd.DataFrame(MATRIX, columns=list("aab")), "two columns called 'a'"),
        (pd.DataFrame({"a": [1, 2], "b": [1, pd.NA]}), [0, 1], "missing .* row 1, column 1"),
        ([[1, 2], ["?", 3]], [0, 1], r"'\?' in row 1, column 0"),
        (X[:2], "ab", "one entry a row"),
        (X, CANDIDATES[:50], "60 rows but S has 50"),
        (X, np.zeros(60), "only one class"),
    ],
)
def test_impossible_input_names_the_cause_before_any_step(X, S, message):
    with pytest.raises(ValueError, match=message):
        M3PL().steps(X, S)


@pytest.mark.parametrize(
    "settings",
    [
        {"C_max": 0},
        {"C_max": np.inf},
        {"C_start": -1},
        {"gamma": "scale"},
        {"growth": 1e-20},
        {"tol": np.nan},
        {"max_iter": 2.5},
        {"kernel": "poly"},
        {"start": None},
        {"quotas": True},
        {"solver": "exact"},
        {"proportions": [0.5, 0.5]},
        {"proportions": [1, 1, -1]},
        {"proportions": [0, 0, 0]},
        {"proportions": {"a": 1}},
        {"proportions": [1, 1, 1], "quotas": "none"},
    ],
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        M3PL(**settings).fit(X, CANDIDATES)


def test_cvxpy_refuses_large_data_at_once():
    with pytest.raises(ValueError, match="at most 500 training rows"):
        M3PL(solver="cvxpy").steps(*partial_labels(rows=501)[:2])
