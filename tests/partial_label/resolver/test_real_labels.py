"""Labels as real work makes them: by careless people, with mix-ups, or for whole groups."""

import numpy as np
import pandas as pd
import pytest
from sklearn.datasets import load_wine

from tests.samples import ignoring_fit_warnings
from wsl_core import PartialLabelResolver
from wsl_core.partial_label.resolver.careless import are_trusted

pytestmark = ignoring_fit_warnings


def fitted(X, S, **given):
    return PartialLabelResolver(random_state=0).fit(X, S, **given)


def rated(kinds, n_classes, seed=0):
    """Useless features, the votes, who gave them, and the truth. Each rater answers every row."""
    rng = np.random.default_rng(seed)
    truth, lines = rng.integers(n_classes, size=200), []
    for number, kind in enumerate(kinds.split()):
        wrong = (truth + rng.integers(1, n_classes, 200)) % n_classes
        label = {
            "good": np.where(rng.random(200) < 0.9, truth, wrong),
            "constant": 0,
            "random": rng.integers(n_classes, size=200),
            "liar": wrong,
        }[kind]
        lines.append(
            pd.DataFrame({"row": range(200), "annotator": f"{kind} {number}", "label": label})
        )
    answers = pd.concat(lines, ignore_index=True)
    return rng.normal(size=(200, 3)), pd.crosstab(answers.row, answers.label), answers, truth


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize(
    ("kinds", "most_wrong"),
    [
        ("good good constant constant", 30),
        ("good good good constant constant", 12),
        ("good good random random random", 30),
        ("good good liar", 20),
        ("good good good liar liar", 8),
    ],
)
def test_careless_raters_carry_no_weight(kinds, most_wrong, n_classes):
    X, votes, answers, truth = rated(kinds, n_classes)
    model = fitted(X, votes > 0, annotations=answers)
    n_wrong = np.sum(model.transduction_ != truth)
    assert n_wrong <= most_wrong and model.expected_errors_ > n_wrong / 1.5
    real = (answers.label == truth[answers.row]).groupby(answers.annotator).mean()
    np.testing.assert_allclose(model.reliabilities_, real, atol=0.1)


def test_constant_votes_carry_no_weight_though_nobody_is_named():
    X, votes, answers, _ = rated("good good good constant constant", 3)
    good = answers[answers.annotator.str.startswith("good")]
    alone = fitted(X, pd.crosstab(good.row, good.label))
    assert np.mean(fitted(X, votes).transduction_ == alone.transduction_) > 0.98


def test_a_rule_that_votes_one_class_on_its_own_rows_is_trusted():
    _, _, answers, truth = rated("good good constant", 2)
    rule = pd.DataFrame({"row": np.flatnonzero(truth)[:60], "annotator": "rule", "label": 1})
    answers = pd.concat([answers, rule])
    who = pd.factorize(answers.annotator)[0]
    trusted = are_trusted(answers.row.to_numpy(), who, answers.label.to_numpy(), 2)
    assert set(answers.annotator[~trusted]) == {"constant 2"}


@pytest.mark.parametrize("wrong_share", [0, 0.1, 0.2])
@pytest.mark.parametrize("direction", ["any", "the next class"])
def test_wrong_labels_are_counted_where_each_row_has_one(wrong_share, direction):
    X, truth = load_wine(return_X_y=True)
    rng = np.random.default_rng(1)
    is_wrong = rng.random(len(X)) < wrong_share
    step = rng.integers(1, 3, len(X)) if direction == "any" else 1
    model = fitted(X, (truth + is_wrong * step) % 3)
    assert model.expected_errors_ == pytest.approx(is_wrong.sum(), rel=0.4, abs=1)
    assert np.mean(model.contradicted_ == is_wrong) > 0.95


@pytest.mark.parametrize("seed", range(4))
def test_where_nothing_was_learnt_no_choice_is_sure(seed):
    rng = np.random.default_rng(seed)
    truth = rng.integers(3, size=200)
    S = np.eye(3, dtype=bool)[truth] | np.eye(3, dtype=bool)[(truth + rng.integers(1, 3, 200)) % 3]
    model = fitted(rng.normal(size=(200, 8)), S)
    assert model.label_distributions_.max() < 0.9 and model.expected_errors_ > 75


@pytest.mark.parametrize("told", [False, True])
def test_photographs_of_one_animal_do_not_vouch_for_each_other(told):
    rng = np.random.default_rng(0)
    truth, animal = np.arange(80) % 3, np.arange(80).repeat(6)
    looks = rng.normal(size=(80, 10)) + 3 * np.eye(10)[truth]
    labels = np.where(np.arange(80) < 8, (truth + 1 + np.arange(80) % 2) % 3, truth)
    X = looks[animal] + rng.normal(size=(480, 10)) * (0.5 if told else 0.05)
    model = fitted(X, labels[animal], groups=animal if told else None)
    assert len(set(model.groups_)) == 80 and "80 groups" in model.stop_reason_
    assert model.expected_errors_ == pytest.approx(48, rel=0.5)


def test_near_copies_with_labels_of_their_own_teach_each_other():
    rng = np.random.default_rng(0)
    animal = np.arange(60).repeat(6)
    truth = rng.integers(4, size=60)[animal]
    X = rng.normal(size=(60, 10))[animal] + 0.05 * rng.normal(size=(360, 10))
    S = np.eye(4, dtype=bool)[truth] | np.eye(4, dtype=bool)[(truth + rng.integers(1, 4, 360)) % 4]
    assert np.mean(fitted(X, S).transduction_ == truth) > 0.9
