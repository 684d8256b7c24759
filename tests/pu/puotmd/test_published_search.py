import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings, positive_unlabelled
from wsl_core import PUOTMD, make_positive_unlabelled
from wsl_core.pu.puotmd.tuning.published_search import GRIDS, TunedPUOTMD

pytestmark = ignoring_fit_warnings


def test_it_keeps_the_transports_prior_and_takes_the_best_setting_of_the_grids():
    X, s, _ = positive_unlabelled()
    tuned = TunedPUOTMD(random_state=0).fit(X, s)
    assert tuned.prior_ == PUOTMD.as_published().fit(X, s).prior_
    assert tuned.best_score_ == tuned.cv_results_["mean_test_score"].max()
    for name, grid in GRIDS.items():
        assert {*grid} >= {*tuned.cv_results_[f"param_{name}"]} > {tuned.best_params_[name]}


def test_it_gains_on_the_fixed_settings_where_the_boundary_winds():
    problem = make_positive_unlabelled("spirals", labelled=80, unlabelled=160, prior=0.5, seed=0)
    fixed, tuned = (
        np.mean(
            make(0.5, random_state=0).fit(problem.X, problem.y).predict(problem.X_test)
            == problem.y_test
        )
        for make in (PUOTMD.as_published, TunedPUOTMD)
    )
    assert tuned > fixed + 0.02


def test_too_few_marks_for_three_folds_are_named():
    X, s, _ = positive_unlabelled(labelled=2)
    with pytest.raises(ValueError, match="needs 3 labelled"):
        TunedPUOTMD().fit(X, s)
