"""`compare` and `sweep`, as a researcher calls them."""

import shutil
from functools import cached_property

import numpy as np
import plotly.io
import pytest
import scipy.io
from sklearn.base import BaseEstimator
from sklearn.datasets import load_iris
from sklearn.metrics import average_precision_score

from tests.samples import ignoring_fit_warnings
from wsl_core import (
    M3PL,
    PUOTMD,
    Step,
    compare,
    make_partial_labels,
    make_positive_unlabelled,
    read_data,
    sweep,
)
from wsl_core.baselines import PARTIAL_LABEL
from wsl_core.runs.own_method import digest_of_source

pytestmark = ignoring_fit_warnings
QUIET = {"jobs": 1, "progress": False}
X, TRUTH = load_iris(return_X_y=True)
S = np.eye(3, dtype=bool)[TRUTH] | np.eye(3, dtype=bool)[np.arange(150) % 3]


class Centre(BaseEstimator):
    """Scores rows only through its steps, and counts its fits."""

    problem, fits, bonus = "positive and unlabelled", [], 0

    def __init__(self, reach=1.0):
        self.reach = reach

    def steps(self, X, y):
        Centre.fits.append(self)
        self.classes_, self.centre_ = np.array([0, 1]), X[y == 1].mean(axis=0)
        yield Step(self.predict(X) | y, scores=self.closeness(X), scorer=self.closeness)

    def closeness(self, X):
        return self.reach + self.bonus - np.linalg.norm(X - self.centre_, axis=1)

    def predict(self, X):
        return (self.closeness(X) > 0).astype(int)


@pytest.fixture
def mat(tmp_path):
    arrays = {"data": X, "partial_target": 1.0 * S.T, "target": np.eye(3)[TRUTH].T}
    scipy.io.savemat(tmp_path / "flowers.mat", arrays)
    return tmp_path / "flowers.mat"


def test_a_files_truth_is_named_as_the_predictions_are(mat):
    data = read_data(mat)
    assert np.mean(M3PL(random_state=0).fit(data.X, data.y).predict(data.X) == data.truth) > 0.8


def test_each_row_is_tested_once_and_a_score_is_that_of_the_plain_fit(mat):
    study = compare(["IPAL", M3PL(C_max=1)], ["glass", mat], repeats=3, jobs=2, progress=False)
    scores = study.scores.set_index(["method", "data", "repeat"])["test_accuracy"].sort_index()
    assert len(scores) == 12 and scores["M3PL", "flowers"].std() > 0
    folds = [make_partial_labels(read_data(mat), fold=(n, 3)) for n in range(3)]
    assert set(np.bincount(np.concatenate([fold.split.rows for fold in folds]))) == {2}
    for data, problem in [
        ("flowers", folds[2]),
        ("glass", make_partial_labels("glass", r=2, fold=(2, 3))),
    ]:
        model = M3PL(C_max=1, random_state=0).fit(problem.X, problem.y)
        assert scores["M3PL", data, 2] == np.mean(model.predict(problem.X_test) == problem.y_test)
    summary = study.summary().set_index(["method", "data"])
    assert summary["std"]["IPAL", "glass"] == pytest.approx(scores["IPAL", "glass"].std())
    assert len(study.tests()) == 2 and [len(trace.y) for trace in study.plot().data] == [2, 2]


def test_arrays_and_named_variants():
    variants = {"with quotas": M3PL(quotas="fixed"), "without": M3PL(quotas="none")}
    data = {"hidden": (X, TRUTH), "weak": (X, S, TRUTH), "blind": (X, S)}
    scores = compare(variants, data, repeats=2, **QUIET).scores.set_index("data")
    assert set(scores["method"]) == set(variants)
    assert (scores["test_accuracy"][["hidden", "weak"]] > 0.6).all()
    assert scores["test_accuracy"]["blind"].isna().all()
    assert (scores["covering_rate"]["blind"] > 0.6).all()


def test_a_sweep_varies_the_estimator_or_the_data_and_names_what_ran():
    grid = {"C_max": [None, 1e-3], "r": [1, 2, 5]}
    study = sweep(M3PL(), (X, TRUTH), grid, repeats=2, folds=False, label_free=False, **QUIET)
    scores = study.scores
    assert scores[["C_max", "r"]].drop_duplicates().to_numpy().tolist() == [
        [None, 1], [None, 2], [1e-3, 1], [1e-3, 2],
    ]  # fmt: skip
    problem = make_partial_labels(X, TRUTH, r=2, seed=1)
    model = M3PL(1e-3, random_state=1).fit(problem.X, problem.y)
    assert scores["test_accuracy"].iloc[-1] == np.mean(
        model.predict(problem.X_test) == problem.y_test
    )
    assert study.plot().data[0].z[1][1] == pytest.approx(scores["test_accuracy"][-2:].mean())


def test_a_method_that_scores_only_in_its_steps_is_ranked_by_those_scores():
    scores = compare([Centre()], "gaussians", repeats=1, **QUIET).scores
    problem, model = make_positive_unlabelled("gaussians"), Centre()
    list(model.steps(problem.X, problem.y))
    expected = average_precision_score(problem.y_test, model.closeness(problem.X_test))
    assert scores["test_average_precision"][0] == pytest.approx(expected, abs=1e-9)


def test_a_swept_prior_does_not_hide_the_measure_of_that_name():
    study = sweep(
        PUOTMD(), "gaussians", {"prior": [0.2, "transport"]}, repeats=1, unlabelled=100, **QUIET
    )
    assert study.scores["prior as set"].tolist() == [0.2, "transport"]
    assert study.scores["prior_error"].isna().tolist() == [True, False]


def test_a_study_goes_on_from_its_results_but_not_from_another_fits(tmp_path, monkeypatch):
    def n_fitted(model, **options):
        monkeypatch.setattr(Centre, "fits", [])
        study = compare([model], "gaussians", results=tmp_path, **options, **QUIET)
        return len(Centre.fits), study.scores["test_accuracy"].tolist()

    n_first, first = n_fitted(Centre(), repeats=2)
    n_more, more = n_fitted(Centre(), repeats=3)
    assert (n_first, n_more, more[:2]) == (2, 1, first)
    assert n_fitted(Centre(2.0), repeats=2)[0] == n_fitted(Centre(), repeats=2, overlap=0.5)[0] == 2
    monkeypatch.setattr(Centre, "predict", lambda self, X: np.ones(len(X), dtype=int))
    assert n_fitted(Centre(), repeats=2)[0] == 2
    monkeypatch.setattr(Centre, "bonus", 1)
    assert n_fitted(Centre(), repeats=2)[0] == 2


def test_a_method_typed_at_a_prompt_is_fitted_again_once_it_is_edited(tmp_path, monkeypatch):
    def n_fitted(reach):
        monkeypatch.setattr(Centre, "fits", [])
        typed = eval(f"lambda self, X: {reach} - np.linalg.norm(X - self.centre_, axis=1)")
        monkeypatch.setattr(Centre, "closeness", typed)
        compare([Centre()], "gaussians", repeats=2, results=tmp_path, **QUIET)
        return len(Centre.fits)

    assert [n_fitted(1), n_fitted(1), n_fitted(2)] == [2, 0, 2]


class Nearest:
    """No base class, and it keeps its argument under another name."""

    def __init__(self, k=1):
        self._model = PARTIAL_LABEL["PL-KNN"](n_neighbors=k)

    def fit(self, X, y):
        self.classes_ = self._model.fit(X, y).classes_
        return self

    def predict(self, X):
        return self._model.predict(X)


class Picky(Nearest):
    def fit(self, X, y):
        if X.shape[1] > 8:
            raise ValueError("too wide")
        return super().fit(X, y)


def test_a_plain_class_and_a_links_text_are_swept_as_if_made_by_hand():
    swept = sweep(Nearest(), "glass", {"k": [1, 15]}, repeats=2, **QUIET).scores["test_accuracy"]
    by_hand = {"one": Nearest(1), "linked": {"method": "PL-KNN", "plknn_k": "15"}}
    assert (
        swept.tolist()
        == compare(by_hand, "glass", repeats=2, **QUIET).scores["test_accuracy"].tolist()
    )
    assert swept[0] != swept[2]


def test_a_failure_is_told_and_the_rest_goes_on():
    with pytest.warns(UserWarning, match="bad failed in 2 of its fits: n_neighbors"):
        bad = PARTIAL_LABEL["PL-KNN"](n_neighbors=-1)
        study = compare({"good": "PL-KNN", "bad": bad}, "glass", repeats=2, **QUIET)
    assert study.table()["glass"][1] == "failed" and study.summary()["failed"].tolist() == [0, 2]
    assert study.ranks().to_dict() == {"good": 1, "bad": 2}


@pytest.mark.parametrize(
    "member",
    [
        "columns = [{}]",
        "weights = dict(a={}, rule=object())",
        "weights = dict(a={}, rule=lambda: None)",
        "weights = np.r_[np.ones(1000), {}, np.ones(1000)]",
        "weights = np.array([1 + {} * 1e-12])",
        "base = M3PL(random_state={})",
        "def predict(self, X, j={}): ...",
        "def predict(self, X, *, j={}): ...",
        "centre = cached_property(lambda self: {})",
        "centre = property(lambda self: {})",
    ],
)
def test_any_edit_of_a_class_changes_its_digest(member):
    def typed(number):
        names = {"cached_property": cached_property, "np": np, "M3PL": M3PL}
        exec(f"class Mine:\n    {member.format(number)}", names)
        return names["Mine"]

    first, same, edited = map(digest_of_source, [typed(0), typed(0), typed(4)])
    assert first == same != edited


def test_a_dict_may_give_its_method_as_a_class():
    methods = {each: {"method": each, "c_max": "1"} for each in ("M3PL", M3PL)}
    means = compare(methods, "glass", repeats=2, **QUIET).summary()["mean"]
    assert means[0] == means[1]


def test_a_method_that_fails_on_a_set_comes_last_there_and_the_set_still_counts():
    methods = {k: PARTIAL_LABEL["PL-KNN"](n_neighbors=k) for k in (1, 10)} | {"picky": Picky(10)}
    with pytest.warns(UserWarning, match="picky failed in 2 of its fits"):
        study = compare(methods, ["glass", "ecoli"], repeats=2, **QUIET)
    on_ecoli = study.summary().query("data == 'ecoli'")["mean"].tolist()
    assert on_ecoli[0] < on_ecoli[1] == on_ecoli[2]
    assert study.ranks()["picky"] == (3 + 1.5) / 2 and study.ranks().sum() == 6


@pytest.mark.parametrize(
    ("methods", "data", "options", "message"),
    [
        (["M3LP"], "glass", {}, "got 'M3LP'"),
        (["M3PL"], "glas", {}, "glas is no file, nor one of"),
        (["M3PL", "nnPU"], "glass", {}, "not all for one problem"),
        ([M3PL(), M3PL(1)], "glass", {}, "Two methods are called 'M3PL'"),
        (["M3PL"], "glass", {"vary": {"Cmax": [1]}}, "neither of M3PL nor of the data"),
        (["M3PL"], "glass", {"vary": {"C_max": 1}}, "Give a list"),
        (["M3PL"], "glass", {"folds_": 3}, "has no setting 'folds_'"),
        (["EN"], (X, TRUTH == 1), {}, "may be marks or true classes"),
        (["EN"], (X, TRUTH == 1, None), {"prior": "true"}, "needs the truth"),
        (["IPAL"], (X, S), {"vary": {"p": [0.1, 0.9]}}, "'p' makes no difference"),
        (["IPAL"], "glass", {"p": 5}, "p must be"),
        ({"method": "IPAL", "p": 0.1}, "glass", {}, "no setting 'p' for IPAL"),
        ({"method": "Mine"}, "glass", {"problem": "partial labels"}, "got 'Mine'"),
        (["IPAL"], "glass", {"results": __file__}, "Cannot write to"),
        ({"method": M3PL()}, "glass", {}, "is a name or a class"),
        (["M3PL"], X, {}, "Give arrays as a tuple"),
    ],
)
def test_a_mistake_is_named_before_any_fit(methods, data, options, message):
    with pytest.raises((TypeError, ValueError), match=message):
        compare(methods, data, **options, **QUIET)


@pytest.mark.skipif(not shutil.which("chromium"), reason="Plotly saves figures through a browser.")
def test_a_figure_saves_as_svg(tmp_path, monkeypatch):
    (no_maths := tmp_path / "empty.js").touch()  # in place of MathJax from the web
    monkeypatch.setattr(plotly.io.defaults, "mathjax", no_maths.as_uri())
    study = compare(["PL-KNN", "CLPL"], ["glass", "ecoli"], repeats=2, **QUIET)
    study.plot().write_image(tmp_path / "study.svg")
    drawn = (tmp_path / "study.svg").read_text("utf-8")
    assert drawn.startswith("<svg") and all(name in drawn for name in ("CLPL", "ecoli"))
