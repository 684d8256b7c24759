"""Awkward input, and impossible input."""

import numpy as np
import pandas as pd
import pytest

from tests.samples import ignoring_fit_warnings, positive_unlabelled
from wsl_core import PUOTMD

X, S, TRUTH = positive_unlabelled(labelled=60)
every_route = pytest.mark.parametrize(
    "settings", [{}, {"prior": "cross_fitted"}, {"kernel": "linear"}], ids=str
)
pytestmark = ignoring_fit_warnings


def fitted(X, s, **settings):
    model = PUOTMD(**settings).fit(X, s)
    assert np.isfinite(model.decision_function(X)).all() and np.isfinite(model.objective_)
    assert 0 <= model.prior_ <= 1
    return model


@pytest.mark.parametrize("s", [S == 1, S / 1, 2 * S - 1, S.tolist(), pd.Series(S, dtype="Int64")])
def test_every_form_of_the_marks_gives_the_same_fit(s):
    assert fitted(X, s).objective_ == fitted(X, S).objective_


@every_route
def test_an_unlabelled_set_of_negatives(settings):
    X, s, truth = positive_unlabelled(prior=0, gap=8)
    with pytest.warns(UserWarning, match="every unlabelled row negative"):
        np.testing.assert_array_equal(fitted(X, s, **settings).predict(X), truth)


@every_route
def test_an_unlabelled_set_of_positives(settings):
    X, s, _ = positive_unlabelled(labelled=100, prior=1)
    assert fitted(X, s, **settings).prior_ > 0.85
    with pytest.warns(UserWarning, match="every unlabelled row positive"):
        assert fitted(X, s, **settings | {"prior": 1}).predict(X).all()


@every_route
@pytest.mark.parametrize("labelled", [1, 2, 10, 29])
def test_few_labelled_positives_warn(settings, labelled):
    with pytest.warns(UserWarning, match=f"Few labelled positives: only {labelled}"):
        fitted(*positive_unlabelled(labelled=labelled)[:2], **settings)


@every_route
def test_constant_columns_change_nothing(settings):
    padded = np.column_stack([X, np.full(len(X), 1e9)])
    assert fitted(padded, S, **settings).objective_ == pytest.approx(
        fitted(X, S, **settings).objective_
    )


@every_route
def test_only_constant_columns_warns(settings):
    with pytest.warns(UserWarning, match="constant"):
        fitted(np.ones_like(X), S, **settings)


@every_route
def test_rows_with_more_copies_than_neighbours(settings):
    X, s, truth = positive_unlabelled(labelled=4, unlabelled=10, gap=6)
    model = fitted(np.tile(X, (15, 1)), np.tile(s, 15), **settings | {"prior": 0.5})
    assert np.mean(model.predict(X) == truth) > 0.9
    fitted(np.tile(X, (15, 1)), np.tile(s, 15), **settings)


@every_route
@pytest.mark.parametrize("size", [1e9, 1e200])
def test_one_wild_row_does_not_spoil_the_rest(settings, size):
    wild = np.vstack([X, [size, size]])
    model = fitted(wild, np.append(S, 0), **settings)
    assert np.mean(model.transduction_[:-1] == TRUTH) > 0.85


def test_an_outlier_that_tilts_the_linear_model_warns():
    X, s, _ = positive_unlabelled(labelled=100, unlabelled=200)
    with pytest.warns(UserWarning, match="Look for outliers"):
        fitted(np.vstack([X, [1000, 1000]]), np.append(s, 0), kernel="linear")


@pytest.mark.parametrize("eta", [1e-4, 1e-12, 1e-320])
def test_a_tiny_eta_fits_and_warns(eta):
    with pytest.warns(UserWarning, match="Raise eta"):
        fitted(X, S, eta=eta)


def test_a_huge_eta_warns_of_a_uniform_coupling():
    with pytest.warns(UserWarning, match="nearly uniform"):
        assert fitted(X, S, eta=10).prior_ == 0


@pytest.mark.parametrize(
    ("X", "s", "message"),
    [
        (X, 0 * S, "no labelled positive"),
        (X, 0 * S + 1, "no unlabelled row"),
        (X[:3], [1, 0, -1], r"row 2 .* has -1"),
        (X[:3], [1, np.nan, 0], r"row 1 .* has NaN"),
        (X[:3], [1, None, 0], r"row 1 .* has NaN"),
        (X[:2], ["yes", "no"], r"row 0 .* has 'yes'"),
        ([[0, 1], [2, np.nan]], [1, 0], "NaN in row 1, column 1"),
        (X, S[:-1], "140 rows but s has 139"),
    ],
)
def test_impossible_input_names_the_cause_before_any_step(X, s, message):
    with pytest.raises(ValueError, match=message):
        PUOTMD().steps(X, s)


@pytest.mark.parametrize(
    "settings",
    [
        {"prior": 1.5},
        {"prior": None},
        {"prior": "km2"},
        {"eta": 0},
        {"sigma": 2},
        {"theta": 1},
        {"mu": -1},
        {"tau": 1e300},
        {"lam": 0},
        {"tau": np.nan},
        {"alpha_labelled": -1},
        {"kernel_width": 0},
        {"cost": "euclidean"},
        {"n_neighbors": 0},
        {"max_iter": 0},
        {"sinkhorn_max_iter": 0},
    ],
)
def test_a_bad_setting_is_named(settings):
    with pytest.raises(ValueError, match=next(iter(settings))):
        PUOTMD(**settings).fit(X, S)
