"""`play`, without a browser."""

import numpy as np
import pandas as pd
import pytest
from scipy import sparse
from sklearn.feature_selection import SelectKBest
from sklearn.linear_model import LogisticRegression
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler

from tests.outsiders import Averages
from tests.samples import ignoring_fit_warnings, partial_labels, positive_unlabelled
from wsl_core import M3PL, PUOTMD, PartialLabelResolver, PUResolver, play

pytestmark = ignoring_fit_warnings

X, S, TRUTH = partial_labels(spread=1.5)
NAMES = np.array(["ash", "elm", "oak"])
ROWS, MARKS, HIDDEN = positive_unlabelled()


@pytest.mark.parametrize(
    ("rows", "labels", "truth"),
    [
        (X, S, TRUTH),
        (X.tolist(), [set(NAMES[row]) for row in S], NAMES[TRUTH].tolist()),
        (pd.DataFrame(X, columns=list("abc")), pd.DataFrame(S, columns=NAMES), NAMES[TRUTH]),
        (X, [set(10 * np.flatnonzero(row)) for row in S], pd.Series(10 * TRUTH, range(60, 0, -1))),
    ],
)
def test_it_plays_what_a_plain_fit_gives_and_leaves_the_estimator_alone(rows, labels, truth):
    player = play(model := M3PL(random_state=0), rows, labels, truth=truth)
    assert not hasattr(model, "classes_")
    expected = model.fit(rows, labels).transduction_
    np.testing.assert_array_equal(player.estimator.transduction_, expected)
    assert player._result.run.training_accuracy[-1] == np.mean(expected == np.asarray(truth))


@pytest.mark.parametrize("model", [PUOTMD(), LogisticRegression(), Averages()])
def test_marks_are_told_from_candidates(model):
    run = play(model, ROWS, MARKS.tolist(), truth=HIDDEN == 1)._result.run
    assert run.problem.name == "positive and unlabelled" and "training_accuracy" in run.measures


def test_a_table_with_text_and_gaps_and_a_pipeline_play():
    table = pd.DataFrame(X).assign(kind=list("ab") * 30).mask(np.eye(60, 4, dtype=bool))
    assert play(M3PL(), table, S).estimator.n_features_in_ == 6
    pipeline = make_pipeline(StandardScaler(), M3PL(random_state=0))
    played = play(pipeline, 50 * X, S).estimator.transduction_
    np.testing.assert_array_equal(played, pipeline.fit(50 * X, S)[-1].transduction_)


@pytest.mark.parametrize(
    ("arguments", "message"),
    [
        ((X, S[1:]), "60 rows but y has 59"),
        ((X, S, TRUTH[1:]), "60 rows but truth has 59"),
        ((X, S, NAMES[TRUTH]), "names none of the classes"),
        ((X, None), "y is None"),
        ((X[:, 0], S), "table of rows by features"),
        ((np.where(np.eye(60, 3), np.nan, X), S), "NaN in row 0"),
    ],
)
def test_bad_input_names_its_cause(arguments, message):
    with pytest.raises(ValueError, match=message):
        play(M3PL(), *arguments)


BLANK = np.arange(len(S)) % 5 == 0
SETS = [None if blank else set(NAMES[row]) for row, blank in zip(S, BLANK, strict=True)]
VOTES = (S + 2 * np.eye(3)[TRUTH]) * ~BLANK[:, None]
WIDE = sparse.hstack([X, sparse.random(len(X), 300, density=0.02, random_state=0)]).tocsr()
SAID = pd.DataFrame({"row": range(40), "annotator": ["a", "b"] * 20, "label": TRUTH[:40]})


@pytest.mark.parametrize(
    ("kind", "rows", "labels", "more"),
    [
        (PartialLabelResolver, pd.DataFrame(X, columns=list("abc")), SETS, {}),
        (PartialLabelResolver, sparse.csr_array(X[:, :2]), VOTES, {}),
        (PartialLabelResolver, WIDE, 2 * S - 1, {"answers": {0: 2}, "annotations": SAID}),
        (PUResolver, sparse.csr_matrix(ROWS), 2 * MARKS - 1, {"answers": {50: 1}}),
    ],
)
def test_a_resolver_plays_all_that_its_fit_takes(kind, rows, labels, more):
    player = play(model := kind(random_state=0), rows, labels, **more)
    played, run = player.estimator, player._result.run
    model.fit(rows, labels, **more)
    np.testing.assert_array_equal(played.label_distributions_, model.label_distributions_)
    np.testing.assert_array_equal(run.problem.classes[run.history.last], model.transduction_)
    assert vars(played).keys() == vars(model).keys()
    assert f"{rows.shape[1]} features" in player._result.facts


def test_a_resolvers_picture_does_not_depend_on_the_features_units():
    plain, large = (play(PartialLabelResolver(), rows, S) for rows in (X, 500 + 10 * X))
    np.testing.assert_allclose(large._result.run.plane.points, plain._result.run.plane.points)


def test_an_argument_that_the_fit_does_not_take_is_refused():
    with pytest.raises(TypeError, match="M3PL is fitted with no argument `answers`"):
        play(M3PL(), X, S, answers={0: 1})


def test_the_truth_of_marks_may_spell_a_negative_as_minus_one_but_not_as_a_third_class():
    plain, signed = (play(Averages(), ROWS, MARKS, truth) for truth in (HIDDEN, 2 * HIDDEN - 1))
    assert signed._page() == plain._page()
    with pytest.raises(ValueError, match="1 for a positive and 0 for a negative; it has 2"):
        play(Averages(), ROWS, MARKS, HIDDEN + 1)


def test_a_pipelines_steps_see_the_labels_and_may_be_nested():
    inner = make_pipeline(SelectKBest(k=1), LogisticRegression())
    played = play(make_pipeline(StandardScaler(), inner), ROWS, MARKS).estimator
    assert played.coef_.shape == (1, 1)


def test_marks_are_known_as_such_in_a_table_of_one_column_or_with_signs():
    with pytest.warns(UserWarning, match="column-vector"):
        assert play(LogisticRegression(), ROWS, pd.DataFrame({"s": MARKS})).estimator.coef_.any()
    signed, plain = (play(LogisticRegression(), ROWS, marks) for marks in (2 * MARKS - 1, MARKS))
    np.testing.assert_array_equal(signed.estimator.coef_, plain.estimator.coef_)


def test_the_picture_of_many_features_does_not_depend_on_their_units():
    plain, stretched = (
        play(Averages(), X * units + 9, S)._result.run for units in (1, [1, 50, 900])
    )
    np.testing.assert_allclose(stretched.plane.points, plain.plane.points, atol=1e-9)
