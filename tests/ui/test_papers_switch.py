"""The pages open on the defaults that work, and one switch gives the paper's form."""

import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings
from tests.ui.app import opened, run_of, text_of
from wsl_core import M3PL, PUOTMD

pytestmark = ignoring_fit_warnings


@pytest.mark.parametrize(("page", "kind"), [("pl", M3PL), ("pu", PUOTMD)])
def test_the_switch_goes_to_the_papers_form_and_back(page, kind):
    usual, published = kind().get_params(), kind.as_published().get_params()
    differing = [name for name in usual if usual[name] != published[name]]
    app = opened(page)
    assert "The paper" in text_of(app.sidebar.caption)
    for is_on, expected in [(False, usual), (True, published), (False, usual)]:
        model = run_of(app.toggle(f"{page}_published").set_value(is_on).run()).model
        assert [getattr(model, name) for name in differing] == [expected[n] for n in differing]


def test_labels_move_in_the_first_run_as_C_grows():
    run = run_of(opened("pl"))
    C = np.array([step.C for step in run.details.steps])
    n_changed, is_later = run.n_changed[1:], C[0] < C  # the first frame is the start
    assert n_changed[is_later].sum() > 0.05 * len(run.problem.X)
    assert len(set(C[is_later & (n_changed > 0)])) >= 5


def test_unequal_classes_get_their_labels_by_default():
    usual, published = (
        run_of(opened("pl", data="ecoli", published=is_on)).measures["training_accuracy"][-1]
        for is_on in (0, 1)
    )
    assert usual >= 0.92 and published < 0.8
