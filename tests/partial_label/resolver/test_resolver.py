import pickle
from dataclasses import FrozenInstanceError

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from scipy.special import softmax
from sklearn.base import BaseEstimator, ClassifierMixin
from sklearn.compose import make_column_transformer
from sklearn.linear_model import LinearRegression, LogisticRegression
from sklearn.neighbors import KNeighborsClassifier
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.svm import LinearSVC
from sklearn.tree import ExtraTreeClassifier

from tests.samples import ignoring_fit_warnings, partial_labels
from wsl_core import PartialLabelResolver
from wsl_core.core.learners.fit_warnings import NoSignalWarning

pytestmark = ignoring_fit_warnings

X, S, TRUTH = partial_labels(rows=150, ambiguity=0.4)
NAMES = np.array(["ash", "elm", "oak"])


def fitted(X, S, estimator=None, **given):
    return PartialLabelResolver(estimator, random_state=0).fit(X, S, **given)


@pytest.fixture(scope="module")
def model():
    return fitted(X, S)


def test_it_finds_the_labels_and_its_attributes_agree(model):
    chosen = np.arange(len(X)), model.transduction_
    assert np.mean(model.transduction_ == TRUTH) > 0.95 and S[chosen].all()
    np.testing.assert_allclose(model.label_distributions_.sum(axis=1), 1)
    assert model.expected_errors_ == pytest.approx((1 - model.label_distributions_[chosen]).sum())
    assert model.noise_rate_ < 0.02
    assert sum(model.learner_weights_.values()) == pytest.approx(1)
    assert model.warnings_ == model.approximations_ == [] and model.reliabilities_.empty


def test_the_steps_end_in_the_fitted_model(model):
    steps = list(PartialLabelResolver(random_state=0).steps(X, S))
    np.testing.assert_allclose(steps[0].probabilities, S / S.sum(axis=1, keepdims=True))
    assert [step.kind for step in steps[:3]] == ["start", "model", "label"]
    assert all(step.caption.endswith(".") for step in steps)
    np.testing.assert_array_equal(steps[-1].probabilities, model.label_distributions_)
    np.testing.assert_allclose(softmax(steps[-1].scorer(X), axis=1), model.predict_proba(X))
    scorers = [step.scorer for step in steps[1::4]]
    together = scorers[0].score_many(X, [scorer.state for scorer in scorers])
    np.testing.assert_allclose(together, [scorer(X) for scorer in scorers], atol=1e-4)
    with pytest.raises(ValueError, match="read-only"):
        steps[2].probabilities[0] = 0
    with pytest.raises(FrozenInstanceError):
        steps[2].noise_rate = 0


def test_a_pickle_predicts_the_same(model):
    copy = pickle.loads(pickle.dumps(model))
    np.testing.assert_array_equal(copy.predict_proba(X), model.predict_proba(X))


def test_probabilities_match_those_of_the_true_model():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(900, 3))
    true_model = softmax(2 * X, axis=1)
    truth = (true_model.cumsum(axis=1) < rng.random((900, 1))).sum(axis=1)
    S = np.eye(3, dtype=bool)[truth] | (rng.random((900, 3)) < 0.4)
    model, ideal = fitted(X, S), true_model * S / (true_model * S).sum(axis=1, keepdims=True)
    assert np.abs(model.label_distributions_ - ideal).mean() < 0.04
    assert model.expected_errors_ == pytest.approx(np.sum(model.transduction_ != truth), rel=0.25)


def test_it_finds_the_rows_whose_truth_is_not_listed():
    X, S, truth = partial_labels(rows=300, classes=5, features=6, ambiguity=0.2)
    for row in range(60):
        false = np.random.default_rng(row).permutation(np.delete(range(5), truth[row]))
        S[row] = np.isin(range(5), false[: S[row].sum()])
    model = fitted(X, S)
    assert model.noise_rate_ == pytest.approx(0.2, abs=0.03)
    assert np.mean(model.label_distributions_.argmax(axis=1) == truth) > 0.95
    assert S[np.arange(300), model.transduction_].all()


def test_every_way_to_say_no_label_gives_the_same_result():
    blank = np.arange(len(X)) % 2 == 0
    expected = fitted(X, S | blank[:, None], LogisticRegression())
    assert np.mean(expected.transduction_[blank] == TRUTH[blank]) > 0.9
    zeros = S & ~blank[:, None]
    sets = [set(np.flatnonzero(row)) for row in zeros]
    for form in (
        zeros,
        zeros.astype(int).tolist(),
        np.where(zeros, 1, -1),
        sparse.csr_matrix(zeros),
        np.where(blank[:, None], np.nan, S),
        sets,
        pd.Series([sorted(row) or None for row in sets]),
    ):
        model = fitted(X, form, LogisticRegression())
        np.testing.assert_array_equal(model.label_distributions_, expected.label_distributions_)
    assert model.score(X, sets) == model.score(X[~blank], S[~blank])


def test_answers_are_kept_and_learnt_from():
    # Nothing but the answers tells the first two classes apart.
    tied = np.array([[1, 1, 0], [1, 1, 0], [0, 0, 1]])[TRUTH]
    swapped = NAMES[np.array([1, 0, 2])[TRUTH]]
    answers = {row: swapped[row] for row in range(20)} | {20: NAMES[tied[20].argmin()]}
    model = fitted(X, pd.DataFrame(tied, columns=NAMES), answers=answers)
    assert model.transduction_[:21].tolist() == list(answers.values())
    assert (model.label_distributions_[:21].max(axis=1) == 1).all()
    assert np.mean(model.transduction_ == swapped) > 0.9


def crowd(skills, rows=300, classes=4):
    """Features that say nothing, the answers of annotators of these skills, and the truth."""
    rng = np.random.default_rng(0)
    truth, lines = rng.integers(classes, size=rows), []
    for name, skill in skills.items():
        wrong = (truth + rng.integers(1, classes, size=rows)) % classes
        label = np.where(rng.random(rows) < skill, truth, wrong)
        lines.append(pd.DataFrame({"row": range(rows), "annotator": name, "label": label}))
    return rng.normal(size=(rows, 2)), pd.concat(lines), truth


def test_annotators_are_weighed_by_their_reliability():
    skills = {"a": 0.95, "b": 0.8, "c": 0.5, "d": 0.4, "e": 0.25}
    X, annotations, truth = crowd(skills)
    votes = pd.crosstab(annotations.row.to_numpy(), annotations.label.to_numpy()).to_numpy()
    by_votes, by_name = fitted(X, votes), fitted(X, votes > 0, annotations=annotations)
    assert by_name.reliabilities_.to_dict() == pytest.approx(skills, abs=0.08)
    clear = np.sort(votes)[:, -1] > np.sort(votes)[:, -2] + 1
    assert (by_votes.transduction_ == votes.argmax(axis=1))[clear].all()
    assert np.mean(by_name.transduction_ == truth) > np.mean(by_votes.transduction_ == truth) + 0.05


class OnlyPredicts(ClassifierMixin, BaseEstimator):
    def fit(self, X, y):
        self.inner_ = KNeighborsClassifier().fit(X, y)
        return self

    def predict(self, X):
        return self.inner_.predict(X)


def test_candidates_that_resemble_the_truth_are_allowed_for():
    rng = np.random.default_rng(0)
    X = rng.normal(size=(400, 4))
    truth = np.eye(4, dtype=bool)[(2 * X + rng.gumbel(size=X.shape)).argmax(axis=1)]
    lookalike = np.eye(4, dtype=bool)[np.where(truth, -np.inf, X).argmax(axis=1)]
    model = fitted(X, truth | lookalike & (rng.random((400, 1)) < 0.7))
    n_wrong = np.sum(model.transduction_ != truth.argmax(axis=1))
    assert n_wrong / 1.5 < model.expected_errors_ < n_wrong * 1.5


@pytest.mark.parametrize(
    "estimator",
    [
        LinearSVC(),
        KNeighborsClassifier(),
        ExtraTreeClassifier(min_samples_leaf=3),
        OnlyPredicts(),
        make_pipeline(
            make_column_transformer((StandardScaler(), ["a", "b", "c"])), LogisticRegression()
        ),
    ],
    ids=lambda estimator: type(estimator).__name__,
)
def test_it_takes_any_classifier_and_seeds_it(estimator):
    frame = pd.DataFrame(X, columns=["a", "b", "c"])
    model, again = fitted(frame, S, estimator), fitted(frame, S, estimator)
    assert np.mean(model.predict(frame) == TRUTH) > 0.9
    np.testing.assert_array_equal(model.label_distributions_, again.label_distributions_)
    assert len(model.learner_weights_) == 1 and not hasattr(estimator, "classes_")


def test_a_narrow_sparse_table_is_the_same_as_its_dense_form(model):
    same = fitted(sparse.coo_array(X), S)
    np.testing.assert_allclose(same.label_distributions_, model.label_distributions_, atol=1e-3)


def test_words_are_learnt_from():
    rng = np.random.default_rng(0)
    words = sparse.random(len(X), 3000, density=0.003, random_state=0).tolil()
    for row, topic in enumerate(TRUTH):
        words[row, 10 * topic + rng.choice(10, 4)] = 1
    assert np.mean(fitted(words, S).predict(words) == TRUTH) > 0.95


def test_repeating_every_row_changes_nothing(model):
    twice = fitted(np.vstack([X, X]), np.vstack([S, S]))
    np.testing.assert_allclose(twice.predict_proba(X), model.predict_proba(X), atol=0.05)
    assert twice.expected_errors_ == pytest.approx(2 * model.expected_errors_, abs=0.5)


def test_a_wild_cell_changes_little(model):
    wild = X.copy()
    wild[0] = 9999, 1e200, -9999
    assert np.mean(fitted(wild, S).transduction_ == model.transduction_) > 0.98


@pytest.mark.parametrize("copies", [1, 3])
def test_features_that_say_nothing_draw_a_warning(copies):
    noise = np.random.default_rng(1).normal(size=X.shape)
    with pytest.warns(NoSignalWarning):
        model = fitted(np.tile(noise, (copies, 1)), np.tile(S, (copies, 1)))
    assert model.expected_errors_ > 0.7 * copies * (1 - 1 / S.sum(axis=1)).sum()


@pytest.mark.parametrize("estimator", [None, LogisticRegression()])
def test_six_rows_with_a_class_of_one(estimator):
    X = [[0.0], [0.1], [0.2], [5], [5.1], [9]]
    model = fitted(X, ["a", "a", {"a", "b"}, "b", "b", "c"], estimator)
    assert model.transduction_.tolist() == list("aaabbc") and model.warnings_


def test_two_hundred_classes():
    X, S, truth = partial_labels(rows=600, classes=200, features=8, ambiguity=0.005)
    assert np.mean(fitted(X, S).transduction_ == truth) > 0.9


def annotated(**changed):
    return {"annotations": pd.DataFrame({"row": [0], "annotator": ["a"], "label": [1]} | changed)}


@pytest.mark.parametrize(
    ("y", "given", "message"),
    [
        (S, {"answers": {150: 0}}, "row 150.*from 0 to 149"),
        (S, {"answers": {-1: 0}}, "row -1"),
        (S, {"answers": {0: "cat"}}, "'cat', which is not among the classes: 0, 1, 2"),
        (S, {"answers": [0, 1]}, "must map"),
        (S, {"annotations": pd.DataFrame({"item": [0]})}, "columns 'row'"),
        (S, annotated(label=[7]), "annotations names 7"),
        (S, annotated(row=["x"]), "row 'x'"),
        (S, annotated(annotator=[None]), "no annotator in line 0"),
        (S - 2.0, {}, "from 0 up, but S has -"),
        (S[1:], {}, "150 rows but S has 149"),
        (np.ones_like(S), {}, "nothing to learn from"),
        ([None] * 150, {}, "No row of S has a label"),
        ([None, "a", 1] * 50, {}, "mix of text and numbers.*row 2"),
    ],
)
def test_bad_input_is_refused_before_the_first_step(y, given, message):
    with pytest.raises(ValueError, match=message):
        PartialLabelResolver().steps(X, y, **given)


@pytest.mark.parametrize("estimator", [LinearRegression(), LogisticRegression, "forest"])
def test_the_learner_must_be_a_classifier(estimator):
    with pytest.raises(ValueError, match="must be a scikit-learn classifier"):
        fitted(X, S, estimator)
