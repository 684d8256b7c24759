"""Findings, "Choose for me" and pinned runs, on the pages."""

import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings
from tests.ui.app import opened, run_of, scene_of, text_of, watch
from wsl_core import M3PLCV, PUOTMDCV
from wsl_core.pu.puotmd import transport

pytestmark = ignoring_fit_warnings


def test_one_click_applies_a_findings_remedy():
    app = opened("pl", data="blobs", imbalance=10, published=1)
    assert "(#panel-quotas)" in text_of(app.markdown)
    assert "Trying remedies" in text_of(app.caption)
    assert not app.session_state["checks"].is_running  # no browser has asked
    before = run_of(app).training_accuracy[-1]
    assert "covering rate" in text_of(watch(app, "checks").caption)
    next(button for button in app.button if "quota" in button.label.lower()).click().run()
    assert run_of(app).training_accuracy[-1] > before + 0.1


def test_a_remedy_that_cannot_work_gets_advice_and_no_button():
    app = watch(opened("pu", data="glass"), "checks")
    assert "Too few labelled positives" in text_of(app.markdown)
    assert "Label more positives if you can" in text_of(app.caption)
    assert "remedy for few-positives" not in [button.key for button in app.button]


def test_the_second_opinion_objects_and_plays_beside_the_run():
    app = opened("pu", data="spambase", published=1)
    before = run_of(app).test_accuracy[-1]
    assert "resolver" not in text_of(app.markdown)
    assert "A second opinion" in text_of(watch(app, "checks").markdown)
    assert "default settings" in app.button(key="remedy for second-opinion").label
    next(button for button in app.button if "side by side" in button.label).click().run()
    assert [panel["size"] for panel in scene_of(app)["panels"]].count("large") == 2
    assert run_of(app).test_accuracy[-1] > before + 0.1


@pytest.mark.parametrize(
    ("page", "settings", "search"),
    [("pl", {"rows": 200, "c_max": 0.001}, M3PLCV), ("pu", {"eta": 0.5}, PUOTMDCV)],
)
def test_choose_for_me_plays_the_searchs_own_winner(page, settings, search):
    app = opened(page, **settings)
    app.button(key="choose").click().run()
    run = run_of(app)
    expected = search(random_state=0).fit(run.problem.X, run.problem.y)
    assert np.array_equal(run.model.transduction_, expected.transduction_)
    assert expected.choice_reason_ in text_of(app.markdown)
    assert len(app.dataframe[0].value) == len(expected.cv_results_["params"])


def test_a_pinned_run_plays_beside_the_next_with_what_differs():
    app = opened("pl", p=1.0)
    pinned = run_of(app)
    app.button(key="pl:pinned button").click().run()
    app.radio(key="pl_quotas").set_value("none").run()
    assert "released → none" in text_of(app.markdown)
    differing = np.sum(pinned.model.transduction_ != run_of(app).model.transduction_)
    (count,) = scene_of(app)["panels"][-1]["keys"]
    assert differing > 100 and str(differing) in count["values"][-1]

    app.button(key="pl:pinned button").click().run()
    assert scene_of(app) == scene_of(opened("pl", p=1.0, quotas="none"))


def test_a_setting_of_the_classifier_does_not_redo_the_transport(monkeypatch):
    etas, pose = [], transport.pose

    def counting(*arguments):
        etas.append((problem := pose(*arguments)).eta)
        return problem

    monkeypatch.setattr(transport, "pose", counting)
    app = opened("pu", seed=77, eta=0.05)
    before = scene_of(app)
    app.slider(key="pu_theta").set_value(0.6).run()
    assert scene_of(app) != before and etas == [0.05]
    app.select_slider(key="pu_eta").set_value("0.07").run()
    assert etas == [0.05, 0.07]
