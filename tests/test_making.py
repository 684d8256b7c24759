from functools import partial

import numpy as np
import pandas as pd
import pytest
from hypothesis import given
from hypothesis import strategies as st
from sklearn.preprocessing import scale

from tests.samples import partial_labels, seeds
from wsl_core import make_partial_labels, make_positive_unlabelled
from wsl_core.data.catalogue import BUNDLED
from wsl_core.data.files.values.features import FeatureColumns
from wsl_core.data.preprocessing import PlainPreprocessor
from wsl_core.data.sources import load_bundled
from wsl_core.partial_label.ambiguity import RULES, Ambiguity


@given(seeds, st.sampled_from(RULES), st.floats(0, 1), st.integers(1, 4), st.floats(0, 1))
def test_a_share_p_of_rows_gets_r_false_candidates(seed, rule, p, r, epsilon):
    X, _, truth = partial_labels(seed, classes=5)
    candidates = Ambiguity(rule, p, r, epsilon).candidates(X, truth, 5, np.random.default_rng(seed))
    assert candidates[np.arange(60), truth].all()
    assert sorted(candidates.sum(axis=1)) == [1] * (60 - round(60 * p)) + [1 + r] * round(60 * p)


@pytest.mark.parametrize("epsilon", [0, 0.3, 1])
def test_the_partner_comes_with_probability_epsilon(epsilon):
    X, _, truth = partial_labels(rows=8000, classes=4)
    candidates = Ambiguity("partner", 1, 1, epsilon).candidates(
        X, truth, 4, np.random.default_rng(0)
    )
    others = (1 - epsilon) / 2
    np.testing.assert_allclose(
        candidates[truth == 3].mean(axis=0), [epsilon, others, others, 1], atol=0.03
    )


def test_the_nearest_wrong_class():
    X, truth = np.array([[0.0], [4], [5], [9], [11]]), np.array([0, 1, 1, 2, 0])
    candidates = Ambiguity("nearest", 1, 1).candidates(X, truth, 3, np.random.default_rng(0))
    assert (candidates & ~np.eye(3, dtype=bool)[truth]).argmax(axis=1).tolist() == [1, 0, 2, 0, 2]


def test_preprocessing_is_fitted_on_the_training_part_alone():
    split = make_partial_labels("vehicle").split
    table = load_bundled("vehicle").features
    train, test = table.iloc[split.row_numbers - 1], table.drop(index=split.row_numbers - 1)
    np.testing.assert_allclose(split.X, (train - train.mean()) / train.std(ddof=0))
    expected = (test - train.mean()) / train.std(ddof=0)
    np.testing.assert_allclose(np.sort(split.X_test, axis=0), np.sort(expected, axis=0))
    assert len(test) == pytest.approx(0.3 * len(table), abs=2)


def test_missing_and_unseen_values_become_numbers():
    train = pd.DataFrame({"size": [1.0, np.nan, 3.0, 8.0], "vote": ["y", "n", np.nan, "y"]})
    preprocessor = PlainPreprocessor(FeatureColumns.of_frame(train)).fit(train)
    rows = preprocessor.transform(
        pd.DataFrame({"size": [np.nan, 3.0], "vote": ["maybe", "perhaps"]})
    )
    assert rows.shape == (2, 4) and np.isfinite(rows).all()
    np.testing.assert_array_equal(rows[0], rows[1])


@pytest.mark.parametrize(
    "data",
    [
        partial(make_partial_labels, "moons", classes=3),
        partial(make_positive_unlabelled, "house-votes"),
    ],
)
def test_one_seed_fixes_everything(data):
    def contents(problem):
        parts = [problem.X, problem.y, problem.X_test, problem.y_test]
        return [np.asarray(part).tolist() for part in parts]

    assert contents(data()) == contents(data())
    assert contents(data()) != contents(data(seed=1))


@pytest.mark.parametrize("prior", [0, 0.3, 1])
@pytest.mark.parametrize("positive", ["A", "E"])
def test_generated_pu_data_has_the_sizes_and_prior_asked_for(prior, positive):
    problem = make_positive_unlabelled(
        "blobs",
        classes=5,
        imbalance=20,
        positive=positive,
        prior=prior,
        labelled=70,
        unlabelled=300,
    )
    assert (problem.labelled.sum(), len(problem.labelled)) == (70, 370)
    assert problem.split.truth[problem.labelled].all()
    assert problem.true_prior == pytest.approx(prior)
    assert problem.split.test_truth.mean() == pytest.approx(prior, abs=0.01)


@pytest.mark.parametrize("name", BUNDLED)
def test_a_small_set_keeps_the_prior_and_gives_fewer_rows(name):
    table, positive = load_bundled(name), BUNDLED[name].positive
    problem = make_positive_unlabelled(name, prior=0.7, labelled=1000, unlabelled=3000)
    rows = problem.split.row_numbers - 1
    assert len(set(rows)) == len(rows) and np.isfinite(problem.split.X_test).all()
    assert problem.true_prior == pytest.approx(0.7, abs=0.02)
    np.testing.assert_array_equal(
        problem.split.truth, table.true_labels[rows] == table.class_names.index(positive)
    )


@pytest.mark.parametrize(
    ("data", "message"),
    [
        (partial(make_positive_unlabelled, "ecoli", positive="imL"), "too few rows"),
        (partial(make_positive_unlabelled, "ecoli", positive="cat"), "no class 'cat'"),
        (partial(make_partial_labels, "musk", r=2), "1 to 1 false candidates"),
        (partial(make_partial_labels, "blobs", classes=20, rows=50), "at least 60 rows"),
        *(
            (partial(make, "glass", fold=fold), "fold must be like")
            for make in (make_partial_labels, make_positive_unlabelled)
            for fold in (0, 3, (5, 5), (-1, 5), (0, 1), (0.5, 2))
        ),
        (partial(make_partial_labels, "glass", fold=(0, 500)), "only 214 rows"),
        (partial(make_partial_labels, np.eye(3)), "Give the true classes"),
        (partial(make_partial_labels, np.eye(3), [0, 1]), "3 rows but y has 2"),
        (partial(make_partial_labels, np.eye(3), [0, None, 1]), "no class in row 1"),
        (partial(make_positive_unlabelled, np.eye(3), list("abc")), "which class is `positive`"),
    ],
)
def test_impossible_recipes_name_the_cause(data, message):
    with pytest.raises(ValueError, match=message):
        data()


@pytest.mark.parametrize("names", [[10, 20, 30], ["ash", "elm", "oak"]])
def test_a_programs_own_rows_get_weak_labels_under_its_own_names(names):
    X, _, truth = partial_labels(rows=300)
    y = np.array(names)[truth]
    table = pd.DataFrame(X, index=np.arange(300)[::-1]).assign(kind=list("ab") * 150)
    for problem in (make_partial_labels(X, y), make_partial_labels((table, pd.Series(y)))):
        assert problem.y.columns.tolist() == names and set(problem.y_test) == set(names)
        np.testing.assert_array_equal(problem.truth, y[problem.split.rows])
        assert all(problem.y.loc[row, name] for row, name in enumerate(problem.truth))
    problem = make_positive_unlabelled(X, y, positive=names[1], labelled=20, prior=0.25)
    np.testing.assert_array_equal(problem.truth, y[problem.split.rows] == names[1])
    assert problem.y.sum() == 20 and problem.true_prior == pytest.approx(0.25, abs=0.01)


def test_real_faults_come_in_the_shares_asked_for_and_leave_the_other_rows_alone():
    made = partial(make_partial_labels, "vehicle", p=0.7, r=1)
    clean, noisy, scarce = made(), made(missing=0.2), made(unlabelled=0.9)
    assert noisy.rows_without_their_truth()[1] == pytest.approx(0.8, abs=0.002)
    np.testing.assert_array_equal(noisy.candidates.sum(axis=1), clean.candidates.sum(axis=1))
    is_blank = scarce.candidates.all(axis=1)
    assert is_blank.mean() == pytest.approx(0.9, abs=0.002)
    np.testing.assert_array_equal(scarce.candidates[~is_blank], clean.candidates[~is_blank])


def test_confusable_candidates_are_the_classes_that_look_alike():
    problem = make_partial_labels("vehicle", rule="confusable", p=1)
    assert problem.y["saab"][problem.truth == "opel"].mean() > 0.7  # the two saloon cars


@pytest.mark.parametrize("bias", [0, 1])
def test_one_population_keeps_the_class_as_rare_as_the_table_has_it(bias):
    problem = make_positive_unlabelled("bank", noticed=0.3, bias=bias)
    assert len(problem.X) == 3000 and problem.truth[problem.y == 1].all()
    assert [problem.truth.mean(), problem.y_test.mean()] == pytest.approx([0.115] * 2, abs=0.005)
    assert problem.y.sum() == round(0.3 * problem.truth.sum())


@pytest.mark.parametrize(("y", "message"), [([1, "a"], "mixes text"), ([1, 1], "only the class 1")])
def test_true_classes_that_cannot_serve_name_the_cause(y, message):
    with pytest.raises(ValueError, match=message):
        make_partial_labels(np.eye(20), y * 10)


@pytest.mark.parametrize("kind", ["float64", "Float64", "Int64"])
def test_gaps_are_filled_and_columns_found_by_name_whatever_type_the_numbers_have(kind):
    glass = load_bundled("glass")
    plain = glass.features.round().astype(float)
    plain.iloc[::7, 0] = np.nan
    split = make_partial_labels(plain.astype(kind), glass.true_labels).split
    rows = plain.iloc[split.rows]
    filled = rows.fillna(rows.median())
    np.testing.assert_allclose(split.X, scale(filled), atol=1e-9)
    turned = rows.astype(kind).iloc[:, ::-1].assign(other="text")
    np.testing.assert_array_equal(split.preprocessor.transform(turned), split.X)
