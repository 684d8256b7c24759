import pickle

import numpy as np
import pytest
from scipy import sparse
from scipy.special import expit
from sklearn.linear_model import LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.svm import LinearSVC

from tests.samples import ignoring_fit_warnings, positive_unlabelled
from wsl_core import PUResolver
from wsl_core.core.learners.fit_warnings import NoSignalWarning
from wsl_core.pu.classifier import FewPositivesWarning
from wsl_core.pu.held_out.ranking import Ranking
from wsl_core.pu.resolver.fit_warnings import UpperBoundWarning

pytestmark = ignoring_fit_warnings

X, MARKS, TRUTH = positive_unlabelled(labelled=120, unlabelled=300, prior=0.3)


def fitted(X, s, answers=None, **settings):
    return PUResolver(random_state=0, **settings).fit(X, s, answers=answers)


def overlapping(rows=1500):
    """A rare class that is nowhere near pure, of which a third is marked."""
    rng = np.random.default_rng(0)
    X = rng.normal(size=(rows, 2))
    truth = rng.random(rows) < expit(1.2 * X[:, 0] - 2.8)
    return X, truth & (rng.random(rows) < 0.33), truth


@pytest.fixture(scope="module")
def model():
    return fitted(X, MARKS)


def test_it_finds_the_prior_and_the_positives(model):
    low, high = model.prior_interval_
    assert 0.2 < low <= 0.3 <= high < 0.45 and not model.prior_is_upper_bound_
    assert model.warnings_ == model.approximations_ == []
    assert model.prior_ == pytest.approx(0.3, abs=0.04)
    assert np.mean(model.transduction_ == TRUTH) > 0.97


def test_the_best_bin_brings_the_prior_nearer_where_the_classes_overlap(monkeypatch):
    draws = [positive_unlabelled(seed, 80, 160, prior=0.7, gap=2.0)[:2] for seed in range(5)]

    def error():
        steps = (PUResolver(random_state=0).steps(*draw) for draw in draws)
        return np.mean([abs(next(s.prior for s in each if s.prior) - 0.7) for each in steps])

    with_it = error()
    monkeypatch.setattr(Ranking, "with_best_bin", lambda self, estimate, marked: estimate)
    assert with_it < error()


def test_fit_hands_all_its_arguments_to_the_steps_of_a_subclass():
    class Logged(PUResolver):
        def steps(self, X, y, **given):
            return super().steps(X, y, **given)

    class Plain(PUResolver):
        def steps(self, X, y):
            return super().steps(X, y)

    assert Logged().fit(X[:80], MARKS[:80], answers={3: 1}).answered_ == [3]
    assert len(Plain().fit(X[:80], MARKS[:80]).transduction_) == 80


def test_past_its_limit_the_ridges_learn_from_a_sample_and_little_is_lost(model, monkeypatch):
    monkeypatch.setattr("wsl_core.core.learners.ridge.MOST_ROWS", 150)
    sampled = fitted(X, MARKS)
    assert "the linear model learn from 1" in sampled.approximations_[0]
    assert np.mean(sampled.transduction_ == model.transduction_) > 0.97


def test_the_attributes_agree(model):
    positive = model.label_distributions_[:, 1]
    assert (positive[MARKS == 1] == 1).all()
    assert positive[MARKS == 0].mean() == pytest.approx(model.prior_)
    np.testing.assert_array_equal(model.transduction_, positive > 0.5)
    assert model.expected_errors_ == pytest.approx(np.minimum(positive, 1 - positive).sum())


def test_the_steps_end_in_the_fitted_model(model):
    steps = list(PUResolver(random_state=0).steps(X, MARKS))
    start, last = steps[0], steps[-1]
    np.testing.assert_array_equal(start.labels, MARKS)
    assert start.profile is None and all(step.caption.endswith(".") for step in steps)
    assert (last.prior, last.prior_interval) == (model.prior_, model.prior_interval_)
    assert last.profile.priors[last.profile.log_likelihoods.argmax()] == pytest.approx(
        0.3, abs=0.06
    )
    np.testing.assert_array_equal(last.scorer(X), model.decision_function(X))
    with pytest.raises(ValueError, match="read-only"):
        last.profile.log_likelihoods[0] = 0


def test_a_pickle_predicts_the_same(model):
    copy = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(copy.predict_proba(X), model.predict_proba(X))


def test_marks_may_be_plus_and_minus_one(model):
    signed = fitted(sparse.csr_array(X), 2 * MARKS - 1)
    assert signed.prior_ == pytest.approx(model.prior_, abs=1e-3)
    assert signed.score(X, 2 * MARKS - 1) == signed.score(X, MARKS)


@pytest.mark.parametrize("prior", [0, 0.2, 1])
def test_a_known_prior_is_kept(prior):
    model = fitted(X, MARKS, prior=prior)
    assert (model.prior_, model.prior_interval_) == (prior, (prior, prior))
    assert model.label_distributions_[MARKS == 0, 1].mean() == pytest.approx(prior, abs=1e-6)


def test_rows_of_the_whole_population_are_likelier_positives():
    X, marks, truth = overlapping()
    prior = truth[~marks].mean()
    for new_rows, share in [("unlabelled", prior), ("population", truth.mean())]:
        model = fitted(X, marks, prior=prior, new_rows=new_rows, estimator=LogisticRegression())
        assert model.predict_proba(X)[:, 1].mean() == pytest.approx(share, abs=0.008)


def test_overlapping_classes_bound_the_prior_from_above_until_rows_are_answered():
    X, marks, truth = overlapping()
    with pytest.warns(UpperBoundWarning, match="no lower limit"):
        model = fitted(X, marks, estimator=LogisticRegression())
    prior, (low, high) = truth[~marks].mean(), model.prior_interval_
    assert model.prior_is_upper_bound_ and low == 0 and prior < high

    highest = np.argsort(-model.label_distributions_[:, 1] * ~marks)[:150]
    answered = fitted(
        X, marks, {row: int(truth[row]) for row in highest}, estimator=LogisticRegression()
    )
    low, high = answered.prior_interval_
    assert not answered.prior_is_upper_bound_ and low < prior < high < low + 0.08
    np.testing.assert_array_equal(answered.label_distributions_[highest, 1], truth[highest])


def test_an_answer_takes_back_a_mark():
    row = int(MARKS.argmax())
    assert fitted(X, MARKS, {row: 0}).transduction_[row] == 0


@pytest.mark.parametrize("estimator", [LinearSVC(), KNeighborsClassifier(15)])
def test_it_takes_any_classifier(estimator):
    assert np.mean(fitted(X, MARKS, estimator=estimator).transduction_ == TRUTH) > 0.9


@pytest.mark.parametrize("repeated", [126, 420])
def test_repeated_rows_leave_the_prior_alone(model, repeated):
    again = fitted(np.vstack([X, X[:repeated]]), np.append(MARKS, MARKS[:repeated]))
    assert again.prior_interval_ == pytest.approx(model.prior_interval_, abs=0.04)


def test_the_prior_is_a_share_of_all_rows_when_one_class_is_repeated():
    rows = np.append(np.arange(len(X)), np.flatnonzero(TRUTH == 0))
    prior = TRUTH[rows][MARKS[rows] == 0].mean()
    assert fitted(X[rows], MARKS[rows]).prior_ == pytest.approx(prior, abs=0.03)


def test_the_twin_of_a_marked_row_is_likely_positive():
    X, marks, _ = overlapping(500)
    twins, others = X[marks][:3], X[marks][3:]
    model = fitted(
        np.vstack([X, twins]), np.append(marks, [0] * 3), prior=0.1, estimator=LogisticRegression()
    )
    assert model.label_distributions_[-3:, 1].min() > 0.5
    assert model.predict(others).all() and model.predict(sparse.csr_array(others)).all()
    assert model.predict(others + 1e-6).mean() < 0.5


def test_a_wild_cell_leaves_the_prior_alone(model):
    wild = X.copy()
    wild[0, 0] = 9999
    assert fitted(wild, MARKS).prior_ == pytest.approx(model.prior_, abs=0.02)


@pytest.mark.parametrize("spread", [0, 1])
def test_features_that_say_nothing_draw_a_warning(spread):
    with pytest.warns(NoSignalWarning):
        model = fitted(spread * np.random.default_rng(0).normal(size=X.shape), MARKS)
    assert model.prior_interval_[0] == 0 and model.prior_interval_[1] > 0.8


@pytest.mark.parametrize(("labelled", "unlabelled"), [(5, 100), (1, 5), (5, 1)])
@pytest.mark.parametrize("estimator", [None, LogisticRegression()])
def test_a_few_marks_work_and_draw_a_warning(labelled, unlabelled, estimator):
    X, marks, _ = positive_unlabelled(labelled=labelled, unlabelled=unlabelled)
    with pytest.warns(FewPositivesWarning):
        model = fitted(X, marks, estimator=estimator)
    assert model.prior_interval_[0] <= model.prior_ <= model.prior_interval_[1]
    np.testing.assert_allclose(model.predict_proba(X).sum(axis=1), 1)


@pytest.mark.parametrize(
    ("settings", "marks", "answers", "message"),
    [
        ({"prior": 1.5}, MARKS, None, "prior must be a number from 0 to 1"),
        ({"new_rows": "all"}, MARKS, None, "new_rows must be one of"),
        ({}, np.append(-1, MARKS[1:]), None, "row 0 .* has -1"),
        ({}, MARKS, {0: 2}, "not among the classes: 0, 1"),
        ({}, MARKS, dict.fromkeys(range(420), 0), "take back every mark"),
    ],
)
def test_bad_input_is_refused_before_the_first_step(settings, marks, answers, message):
    with pytest.raises(ValueError, match=message):
        PUResolver(**settings).steps(X, marks, answers=answers)
