import pickle

import numpy as np
import pytest
import sklearn
from packaging.version import Version
from sklearn.base import clone
from sklearn.model_selection import GridSearchCV
from sklearn.pipeline import make_pipeline
from sklearn.preprocessing import StandardScaler
from sklearn.utils import estimator_checks

from tests.samples import ignoring_fit_warnings, partial_labels, positive_unlabelled
from wsl_core import M3PL, M3PLCV, PUOTMD, PUOTMDCV, PartialLabelResolver, PUResolver
from wsl_core.baselines import PARTIAL_LABEL, POSITIVE_UNLABELED
from wsl_core.core.learners import forest

pytestmark = ignoring_fit_warnings

MARKS_1_AND_2 = [
    "check_estimators_dtypes",
    "check_classifier_data_not_an_array",
    "check_fit2d_1feature",
]
# Earlier releases of scikit-learn use those marks in these checks too.
if Version(sklearn.__version__) < Version("1.9"):
    MARKS_1_AND_2 += [
        "check_dict_unchanged", "check_dont_overwrite_parameters", "check_dtype_object",
        "check_estimators_fit_returns_self", "check_estimators_overwrite_params",
        "check_estimators_pickle", "check_f_contiguous_array_estimator", "check_fit2d_predict1d",
        "check_fit_check_is_fitted", "check_methods_sample_order_invariance",
        "check_methods_subset_invariance", "check_pipeline_consistency",
        "check_readonly_memmap_input", "check_estimator_sparse_array",
        "check_estimator_sparse_matrix",
    ]  # fmt: skip
# The only checks that are left out, and why.
NOT_FOR_MARKS = {
    "check_classifiers_classes": "s holds marks, 0 and 1, not classes with any names",
    **dict.fromkeys(MARKS_1_AND_2, "uses the marks 1 and 2; run below with 0 and 1"),
}
FOR_CANDIDATES = [
    M3PL(),
    M3PL(kernel="rbf"),
    M3PLCV(),
    PartialLabelResolver(),
    *(kind() for kind in PARTIAL_LABEL.values()),
]
FOR_MARKS = [PUOTMD(), PUOTMD("cross_fitted", kernel="linear"), PUOTMDCV(), PUResolver()]
FOR_MARKS += [kind() for kind in POSITIVE_UNLABELED.values()]


def checks_that_apply():
    for model in FOR_CANDIDATES + FOR_MARKS:
        for estimator, check in estimator_checks.estimator_checks_generator(model):
            name = getattr(check, "func", check).__name__
            if not (model in FOR_MARKS and name in NOT_FOR_MARKS):
                yield pytest.param(estimator, check, id=f"{model}-{name}")


@pytest.fixture(autouse=True)
def few_trees(monkeypatch):
    """These checks are of the interface, and fit each estimator hundreds of times."""
    monkeypatch.setattr(forest, "_TREES", 12)


@pytest.mark.parametrize(("estimator", "check"), list(checks_that_apply()))
def test_estimator_checks(estimator, check):
    check(estimator)


class MarksFromZero:
    def fit(self, X, y):
        return super().fit(X, np.asarray(y) - np.asarray(y).min())

    def score(self, X, y):
        return super().score(X, np.asarray(y) - np.asarray(y).min())


class PUOTMDFromZero(MarksFromZero, PUOTMD):
    pass


class PUResolverFromZero(MarksFromZero, PUResolver):
    pass


@pytest.mark.parametrize("kind", [PUOTMDFromZero, PUResolverFromZero])
@pytest.mark.parametrize("name", MARKS_1_AND_2)
def test_checks_that_only_need_other_marks(name, kind):
    getattr(estimator_checks, name)(kind.__name__, kind())


@pytest.mark.parametrize(
    ("model", "sample", "grid"),
    [
        (M3PL(kernel="rbf", random_state=0), partial_labels(), {"m3pl__gamma": [1e4, 0.3]}),
        (PUOTMD(), positive_unlabelled(), {"puotmd__kernel_width": [1e-9, 1]}),
    ],
)
def test_a_pipeline_is_searched_without_the_truth_and_pickled(model, sample, grid):
    X, weak, truth = sample
    search = GridSearchCV(make_pipeline(StandardScaler(), clone(model)), grid, cv=3).fit(X, weak)
    assert search.best_index_ == 1
    assert np.mean(pickle.loads(pickle.dumps(search)).predict(X) == truth) > 0.85
