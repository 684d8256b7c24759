"""Labels from annotators' answers alone: the resolver, majority vote and Dawid-Skene."""

import math
import pickle
from collections import Counter, defaultdict

import numpy as np
import pandas as pd
import pytest

from tests.samples import ignoring_fit_warnings, partial_labels
from wsl_core import (
    M3PL,
    Audit,
    DawidSkene,
    MajorityVote,
    PartialLabelResolver,
    compare,
    make_partial_labels,
    read_data,
)
from wsl_core.core.learners.fit_warnings import RoughProbabilitiesWarning
from wsl_core.partial_label.simulated_crowd import Crowd

pytestmark = ignoring_fit_warnings
METHODS = [PartialLabelResolver, MajorityVote, DawidSkene]


def simulated(crowd, rows=1000, classes=4):
    rng = np.random.default_rng(0)
    truth = rng.integers(classes, size=rows)
    return crowd.answers(truth, classes, rng), truth


def fitted(model, answers, X=None, **given):
    votes = pd.crosstab(answers.row.to_numpy(), answers.label.to_numpy())
    return model.fit(X, votes, annotations=answers, **given)


def right(model, truth):
    return np.mean(model.transduction_ == truth)


def plain_dawid_skene(lines, n_rows, classes, rounds):
    """Equations 2.3 to 2.5 of the paper. With no round, it is the shares of the votes."""
    weights = [
        [sum(1 for i, _, j in lines if (i, j) == (r, c)) for c in classes] for r in range(n_rows)
    ]
    for _ in range(rounds + 1):
        beliefs = [[each / sum(row) for each in row] for row in weights]
        said, seen = defaultdict(float), defaultdict(float)
        for row, who, label in lines:
            for c in classes:
                said[who, c, label] += beliefs[row][c]
                seen[who, c] += beliefs[row][c]
        weights = [[sum(row[c] for row in beliefs) for c in classes] for _ in range(n_rows)]
        for row, who, label in lines:
            for c in classes:
                weights[row][c] *= said[who, c, label] / seen[who, c]
    return beliefs


@pytest.mark.parametrize("rounds", [0, 1, 6])
def test_the_two_baselines_agree_with_plain_loops(rounds):
    answers, _ = simulated(Crowd(6, 4), rows=60, classes=3)
    answers = pd.concat([answers, answers[:9]])  # some answer twice
    model = fitted(DawidSkene(rounds, tol=0) if rounds else MajorityVote(), answers)
    expected = plain_dawid_skene(answers.to_numpy().tolist(), 60, range(3), rounds)
    np.testing.assert_allclose(model.label_distributions_, expected, atol=1e-6)
    assert model.transduction_.tolist() == np.argmax(expected, axis=1).tolist()


@pytest.mark.filterwarnings("ignore:::crowdkit")
def test_the_two_baselines_agree_with_crowd_kit():
    theirs = pytest.importorskip("crowdkit.aggregation", reason="it is in the bench extra")
    answers, _ = simulated(Crowd(), rows=200)
    table = answers.rename(columns={"row": "task", "annotator": "worker"})
    for ours, other in [
        (MajorityVote(), theirs.MajorityVote()),
        (DawidSkene(10, tol=0), theirs.DawidSkene(10, tol=-math.inf)),
    ]:
        expected = other.fit_predict_proba(table).sort_index().sort_index(axis=1)
        np.testing.assert_allclose(fitted(ours, answers).label_distributions_, expected, atol=1e-6)


@pytest.mark.parametrize(
    ("crowd", "classes", "least_gain"),
    [
        (Crowd(20, 5, 0.7, 0), 4, 0),
        (Crowd(20, 7, 0.75, 0.5), 2, 0.05),
        (Crowd(400, 5, 0.7, 0.2), 4, 0.02),
        (Crowd(20, 4, 0.6, 0.2), 15, 0.02),
    ],
)
def test_the_resolver_beats_the_majority_and_counts_independent_errors(crowd, classes, least_gain):
    answers, truth = simulated(crowd, classes=classes)
    model = fitted(PartialLabelResolver(), answers)
    assert right(model, truth) > right(fitted(MajorityVote(), answers), truth) + least_gain
    assert 0.6 < model.expected_errors_ / np.sum(model.transduction_ != truth) < 1.6
    real = (answers.label == truth[answers.row]).groupby(answers.annotator).mean()
    assert (model.reliabilities_ - real).abs().mean() < 0.12 and not model.warnings_


def test_shared_mistakes_lower_the_claim_more_than_dawid_skenes():
    answers, truth = simulated(Crowd(20, 9, 0.85, 0, shared=0.2))
    ours, theirs = (fitted(kind(), answers) for kind in (PartialLabelResolver, DawidSkene))
    assert 2 * theirs.expected_errors_ < ours.expected_errors_ < 1000 * (1 - right(ours, truth))


def test_someone_who_repeats_themselves_is_one_witness():
    answers, _ = simulated(Crowd(5, 5, careless=0), rows=200)
    again = answers[answers.annotator == "careful 1"]
    once, thrice = (
        fitted(PartialLabelResolver(), each)
        for each in (answers, pd.concat([answers, again, again]))
    )
    np.testing.assert_allclose(once.label_distributions_, thrice.label_distributions_, atol=0.03)


def test_an_annotator_whom_nobody_checks_does_not_vouch_for_themselves():
    lone, _ = simulated(Crowd(1, 1, careless=0), rows=200)
    answers = pd.concat([lone, lone.assign(annotator="constant", label=0)])
    with pytest.warns(RoughProbabilitiesWarning, match="on 0 rows"):
        model = fitted(PartialLabelResolver(), answers)
    assert right(model, lone.label) == 1 and model.reliabilities_["careful 1"] < 0.8


@pytest.mark.parametrize("has_features", [False, True])
def test_rules_that_each_vote_one_of_many_classes(has_features):
    rng = np.random.default_rng(0)
    truth = rng.choice(6, 500, p=[0.3, 0.25, 0.2, 0.1, 0.1, 0.05])
    rules = []
    for rule in range(30):
        rates = np.where(truth == rule % 6, 0.3, rng.uniform(0, 0.06))
        rows = np.flatnonzero(rng.random(500) < rates)
        rules.append(pd.DataFrame({"row": rows, "annotator": rule, "label": rule % 6}))
    answers = pd.concat(rules)
    answers["row"], caught = pd.factorize(answers.row)
    X = (2 * np.eye(6)[truth] + rng.normal(size=(500, 6)))[caught] if has_features else None
    with pytest.warns(RoughProbabilitiesWarning, match="rules"):
        model = fitted(PartialLabelResolver(random_state=0), answers, X)
    majority = fitted(MajorityVote(), answers)
    assert right(model, truth[caught]) > right(majority, truth[caught])
    if not has_features:
        shares = majority.label_distributions_
        assert (shares[np.arange(len(caught)), model.transduction_] == shares.max(axis=1)).all()


@pytest.mark.parametrize("kind", METHODS)
def test_answers_stay_and_a_row_with_no_vote_goes_by_the_rest(kind):
    answers = pd.DataFrame(
        {"row": [0, 0, 1, 1, 2], "annotator": list("ababa"), "label": list("yyyyn")}
    )
    votes = pd.DataFrame({"n": [0, 0, 1, 0], "y": [2, 2, 0, 0]})
    model = pickle.loads(pickle.dumps(kind().fit(None, votes, annotations=answers)))
    assert model.transduction_[[0, 1, 3]].tolist() == list("yyy")
    np.testing.assert_allclose(model.label_distributions_.sum(axis=1), 1)
    answered = kind().fit(None, votes, annotations=answers, answers={0: "n"})
    assert answered.transduction_[0] == "n" and sorted(Audit(answered).rows) == [1, 2, 3]
    assert kind().fit(None, votes).transduction_[:2].tolist() == list("yy")
    with pytest.raises(ValueError, match="without features, so it cannot label new rows"):
        model.predict([[1.0]])
    with pytest.raises(ValueError, match="nothing to"):
        kind().fit(None, 0 * votes)
    with pytest.raises(ValueError, match="read_data gives y"):
        kind().fit(None, None, annotations=answers)


def test_a_method_that_needs_features_says_so():
    with pytest.raises(ValueError, match="M3PL needs features, and this data has none"):
        M3PL().fit(None, [{0, 1}, {1}])


def test_the_practice_crowd_follows_its_settings():
    def shares_right(**settings):
        data = make_partial_labels("blobs", classes=4, crowd="answers alone", **settings)
        answers = data.annotations
        assert data.X.shape == (600, 0) and not answers.duplicated(["row", "annotator"]).any()
        return answers.assign(right=answers.label == data.truth[answers.row])

    assert shares_right(skill=1, careless=0).right.all()
    assert shares_right(skill=0.6, careless=0, annotators=100).right.mean() == pytest.approx(
        0.6, abs=0.05
    )
    careless = shares_right(skill=1, careless=0.5).groupby("annotator").right.mean()
    assert Counter(careless < 0.4) == {True: 6, False: 6}
    misled = shares_right(skill=1, careless=0, shared=0.3).query("not right").groupby("row").label
    assert misled.ngroups == pytest.approx(180, abs=30) and misled.nunique().max() == 1


def test_a_practice_crowd_with_features_answers_the_training_rows():
    data = make_partial_labels("blobs", classes=3, crowd="with features", skill=1, careless=0)
    assert (data.annotations.label == data.truth[data.annotations.row]).all()
    assert data.X.shape == (420, 2) and len(data.annotations) == 5 * 420


@pytest.mark.parametrize("classes", [2, 4])
@pytest.mark.parametrize("form", ["item worker answer", "task rule vote", "wide"])
def test_a_file_of_answers_alone_is_read(form, classes):
    answers, _ = simulated(Crowd(8, 4), rows=80, classes=classes)
    answers["annotator"] = "W" + answers.annotator.str[-1]
    if form == "wide":
        table = answers.pivot(index="row", columns="annotator", values="label")
        table = table.astype("Int64").rename_axis("item").reset_index()
    else:
        table = answers.set_axis(form.split(), axis=1)
    data = read_data(table.to_csv(index=False).encode())
    assert data.X.shape == (80, 0) and "answers alone" in " ".join(data.notes)
    read = data.annotations.astype({"label": int})
    assert sorted(read.to_numpy().tolist()) == sorted(answers.to_numpy().tolist())
    with pytest.raises(ValueError, match="no features, so no other rows can be predicted"):
        data.transform(table)


def test_a_comparison_on_answers_alone_scores_the_labels():
    answers, truth = simulated(Crowd(), rows=100)
    data = read_data(answers.rename(columns={"row": "item"}).assign(truth=truth[answers.row]))
    with pytest.warns(UserWarning, match="IPAL failed"):
        study = compare(["Majority vote", "IPAL"], data, repeats=2, jobs=1, progress=False)
    scores = study.scores.set_index("method")
    expected = right(fitted(MajorityVote(), answers), truth)
    assert (scores.training_accuracy["Majority vote"] == expected).all()
    assert scores.failure["IPAL"].str.contains("needs features").all()
    assert "test_accuracy" not in study.measures and "covering_rate" not in study.measures


@pytest.mark.parametrize("kind", METHODS)
def test_a_series_of_lists_of_0_and_1_is_the_matrix_that_it_spells(kind):
    X, candidates, _ = partial_labels(rows=60)
    seed = {"random_state": 0} if kind is PartialLabelResolver else {}
    lists = pd.Series(candidates.astype(int).tolist())
    of_matrix, of_lists = (kind(**seed).fit(X, S) for S in (candidates, lists))
    assert of_lists.classes_.tolist() == list(range(candidates.shape[1]))
    assert np.array_equal(of_lists.transduction_, of_matrix.transduction_)
    assert of_lists.score(X, lists) == of_matrix.score(X, candidates)
