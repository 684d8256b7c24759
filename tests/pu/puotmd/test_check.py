"""The check of the transport on held-out rows, and the paper's form without it."""

from unittest import mock

import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings, positive_unlabelled
from wsl_core import PUOTMD, PUOTMDCV, make_positive_unlabelled
from wsl_core.pu.held_out.statement import LowerBoundWarning
from wsl_core.pu.puotmd import parts
from wsl_core.pu.puotmd.fit_warnings import UnsupportedPriorWarning

RARE = make_positive_unlabelled("bank", noticed=0.3, rows=1500)


def test_a_transport_that_is_borne_out_gives_the_papers_fit():
    data = make_positive_unlabelled("moons", prior=0.3)
    usual, published = (model.fit(data.X, data.y) for model in (PUOTMD(), PUOTMD.as_published()))
    assert usual.prior_source_ == "transport" and usual.prior_ == published.prior_
    assert usual.prior_interval_[0] < 0.3 < usual.prior_interval_[1]
    assert np.array_equal(usual.decision_function(data.X), published.decision_function(data.X))


def test_with_a_rare_class_the_held_out_estimate_takes_over_and_nothing_warns():
    model = PUOTMD(random_state=0)
    check = next(step for step in list(model.steps(RARE.X, RARE.y)) if step.kind == "check")
    assert check.transport_prior == model.transport_prior_ > 0.5
    assert model.prior_source_ == "held_out" and model.prior_ == check.held_out.prior
    assert model.prior_ == pytest.approx(RARE.true_prior, abs=0.1)
    assert model.warnings_ == []


@ignoring_fit_warnings
def test_the_papers_form_is_not_checked():
    model = PUOTMD.as_published()
    assert "check" not in [step.kind for step in model.steps(RARE.X, RARE.y)]
    assert model.prior_ > 0.5 and model.held_out_prior_ is None


def test_a_likely_count_of_the_wrong_rows_keeps_its_count_but_not_its_rows():
    data = make_positive_unlabelled("spambase")
    usual, published = (model.fit(data.X, data.y) for model in (PUOTMD(), PUOTMD.as_published()))
    right = [np.mean(each.predict(data.X_test) == data.y_test) for each in (usual, published)]
    assert usual.prior_ == published.prior_ and right[0] > right[1] + 0.1


@ignoring_fit_warnings
@pytest.mark.parametrize(("setting", "way"), [({"eta": 0.4}, -1), ({"sigma": 0.015}, 1)], ids=str)
def test_eta_or_sigma_set_by_hand_reaches_the_classifier_with_a_warning(setting, way):
    data = make_positive_unlabelled("gaussians", prior=0.3, overlap=0.5)
    with pytest.warns(UnsupportedPriorWarning, match="if the marks were made at random"):
        model = PUOTMD(**setting).fit(data.X, data.y)
    assert model.prior_ == model.transport_prior_ and way * (model.prior_ - 0.3) > 0.1
    assert not hasattr(model, "prior_interval_")
    usual = PUOTMD().fit(data.X, data.y)
    assert way * np.mean(model.predict(data.X_test) - usual.predict(data.X_test)) > 0.08


@pytest.mark.parametrize("kind", [PUOTMD, PUOTMDCV])
def test_marks_on_one_kind_of_positive_set_no_upper_limit(kind):
    X, _, truth = positive_unlabelled(labelled=200, unlabelled=400)
    obvious = (truth == 1) & (X[:, 0] > np.median(X[truth == 1, 0]))
    with pytest.warns(LowerBoundWarning, match="To find out"):
        model = kind(random_state=0).fit(X, obvious)
    low, high = model.prior_interval_
    assert not model.prior_assumes_random_marks_
    assert model.prior_is_lower_bound_ and low <= truth[~obvious].mean() <= high


@ignoring_fit_warnings
def test_the_search_checks_its_prior_too_and_a_plain_fit_repeats_it():
    search = PUOTMDCV(random_state=0).fit(RARE.X, RARE.y)
    low, high = search.prior_interval_
    assert low <= RARE.true_prior <= high and low <= search.prior_ <= high
    assert search.prior_ < PUOTMD("cross_fitted").fit(RARE.X, RARE.y).prior_
    plain = PUOTMD(**search.best_params_, random_state=0).fit(RARE.X, RARE.y)
    assert np.array_equal(plain.transduction_, search.transduction_)


@pytest.mark.parametrize("kernel", ["rbf", "linear"])
@pytest.mark.parametrize("size", [1e-200, 1, 1e200])
def test_each_column_may_have_its_own_units(kernel, size):
    X, s, truth = positive_unlabelled(labelled=100, unlabelled=200)
    noise = np.random.default_rng(0).normal(50_000, 10_000, len(X))
    X = size * np.column_stack([X * [0.001, 30], noise])
    model = PUOTMD(kernel=kernel).fit(X, s)
    assert model.prior_ == pytest.approx(0.5, abs=0.1)
    assert np.mean(model.predict(X) == truth) > 0.93
    if kernel == "linear":
        by_hand = X @ model.coef_[0] + model.intercept_
        np.testing.assert_allclose(by_hand, model.decision_function(X), atol=1e-6)


def test_standardised_rows_are_left_as_they_are_even_with_a_long_tail():
    X, s, _ = positive_unlabelled(labelled=100, unlabelled=200)
    X = np.column_stack([X, np.random.default_rng(0).lognormal(sigma=4, size=len(X))])
    X = (X - X.mean(axis=0)) / X.std(axis=0)
    usual, plain = (PUOTMD(0.5, standardise=each).fit(X, s) for each in (True, False))
    assert np.array_equal(usual.decision_function(X), plain.decision_function(X))


def test_a_plain_fit_cross_fits_once():
    X, s, _ = positive_unlabelled(labelled=100, unlabelled=200)
    with mock.patch.object(parts, "cross_fit", wraps=parts.cross_fit) as spy:
        PUOTMD().fit(X, s)
    assert spy.call_count == 1
