"""Every method plays on its problem's page, a user's own included."""

import json
import re

import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings
from tests.ui.app import SETUPS, opened, page_at, run_of, scene_of, text_of, widgets_of
from wsl_core import registry
from wsl_core.core.settings import AUTO, Choice, Word

pytestmark = ignoring_fit_warnings

SMALL = {"pl": {"data": "blobs", "rows": 100}, "pu": {"labelled": 30, "unlabelled": 60}}
METHODS = [(page, name) for page, kind in SETUPS.items() for name in registry.methods(kind.problem)]


@pytest.mark.parametrize(("page", "name"), METHODS)
def test_a_method_plays_and_its_script_repeats_it(page, name, capsys):
    app = opened(page, method=name, **SMALL[page])
    scene, run = scene_of(app), run_of(app)
    assert not app.error and all(widget.help for widget in widgets_of(app))
    assert not re.search(r"\bnan\b", json.dumps(scene), re.IGNORECASE)
    assert {"points", "accuracy"} <= {panel["name"] for panel in scene["panels"]}
    names = {}
    exec(app.session_state[f"{page}:last good run"].script, names)
    np.testing.assert_array_equal(names["model"].transduction_, run.model.transduction_)
    assert f"test accuracy: {run.test_accuracy[-1]}" in capsys.readouterr().out


@pytest.mark.parametrize(("page", "name"), METHODS)
def test_every_control_reaches_its_estimator_or_its_data_and_the_cache_key(page, name):
    first = SETUPS[page](SMALL[page] | {"method": name, "data": "moons", "rows": 200})
    # A setting that is hidden at first applies under some value of a choice.
    choices = [key for key in first.settings if isinstance(first.control(key), Choice)]
    setups = [first, *(first.changed({k: v}) for k in choices for v in first.control(k).values)]
    for key, setting in setups[0].settings.items():
        before = next(each for each in setups if key in each.in_effect())
        control, problem = before.control(key), before.data.build()
        values = (
            [1] if key == "seed" else [v for v in control.values if v not in (before[key], AUTO)]
        )
        after = before.changed({key: "other" if isinstance(control, Word) else values[0]})
        assert after.key != before.key, key
        if setting in before.data_settings:
            changed = after.data.build()
            assert not (
                np.array_equal(changed.X, problem.X) and np.array_equal(changed.y, problem.y)
            ), key
        else:
            then, now = (each.model(problem).get_params() for each in (before, after))
            assert now != then if key == "published" else now[setting.name] != then[setting.name]


def test_a_methods_settings_are_as_they_were_left_when_it_is_chosen_again():
    app = opened("pl", **SMALL["pl"], c_max=3)
    app.selectbox("pl_method").set_value("PL-KNN").run()
    assert "pl_c_max" not in {widget.key for widget in widgets_of(app)}
    app.selectbox("pl_method").set_value("M3PL").run()
    assert run_of(app).model.C_max == 3


@pytest.mark.parametrize(("page", "other"), [("pl", "PL-SVM"), ("pu", "nnPU")])
def test_a_pinned_run_plays_beside_another_method_on_the_same_rows(page, other):
    app = opened(page, **SMALL[page])
    pinned = run_of(app)
    app.button(key=f"{page}:pinned button").click().run()
    app.selectbox(f"{page}_method").set_value(other).run()
    scene, first = scene_of(app), type(pinned.model).__name__
    assert f"Method: **{first} → {other}**" in text_of(app.markdown)
    assert [panel["title"] for panel in scene["panels"][:2]] == [first, other]
    differing = np.sum(pinned.model.transduction_ != run_of(app).model.transduction_)
    assert f"The two runs disagree on {differing} row" in text_of(app.markdown)
    assert scene["panels"][-1]["keys"][0]["values"][-1] == str(differing)


def test_a_users_simple_parameters_become_controls_that_reach_it(own):
    chosen = {"rounds": 2, "p": 1, "centred": "no", "mean": "median", "name": "b", "floor": 0.5}
    parameters = {f"centroids_{key}": value for key, value in chosen.items()}
    app = opened("pl", method="Centroids", p=0.5, **parameters)
    keys = {widget.key for widget in widgets_of(app) if "centroids" in widget.key}
    assert keys == {f"pl_{key}" for key in parameters}
    model = run_of(app).model
    assert {key: getattr(model, key) for key in chosen} == chosen | {"centred": False}
    assert len(scene_of(app)["captions"]) == 2


def test_a_link_can_name_no_class_to_import_and_no_path(own):
    app = opened("pl", method="tests.outsiders:Centroids")
    assert type(run_of(app).model).__name__ == "M3PL"
    assert run_of(opened("pl", method="Centroids", centroids_name="../x")).model.name == "first"


def test_a_method_is_offered_for_the_problem_that_it_names_or_else_for_both(own):
    offered = opened("pu", method="Averages").selectbox("pu_method")
    assert offered.value == "Averages" and "Centroids" not in offered.options


def test_a_method_that_raises_shows_its_error_and_the_page_lives_on(own):
    app = opened("pl", method="Breaks")
    before = scene_of(app)
    app.slider("pl_breaks_rounds").set_value(5).run()
    assert re.match(r"ZeroDivisionError: .* \(outsiders.py, line \d+\)\. The", text_of(app.error))
    assert scene_of(app) == before and not app.exception
    assert not app.slider("pl_breaks_rounds").set_value(3).run().error


def test_choose_for_me_tunes_a_method_without_a_search_of_its_own():
    app = opened("pl", method="PL-SVM", plsvm_lam=1000, plsvm_passes=5, **SMALL["pl"], imbalance=5)
    before = run_of(app).test_accuracy[-1]
    app.button(key="choose").click().run()
    assert run_of(app).model.lam < 1000 and run_of(app).test_accuracy[-1] >= before
    assert "best covering rate on held-out rows" in text_of(app.markdown)


@pytest.mark.parametrize(
    ("page", "slot", "parameters"),
    [
        ("sweeps", "sweep", {"pl_method": "Centroids", "sw_steps": 2, "sw_seeds": 2}),
        ("compare", "comparison", {"cmp_pl_methods": ["Centroids", "Averages"], "cmp_steps": 2}),
    ],
)
def test_a_users_method_is_swept_and_compared(page, slot, parameters, own):
    app = page_at(page, pl_data="blobs", pl_rows=100, **parameters)
    job = app.session_state[slot]
    job.wait(120)
    assert {each.failure for each in job.finished()} == {None} and job.is_complete
    assert app.run().dataframe and not app.exception


def test_the_script_of_a_method_with_labels_only_in_its_steps_prints_the_pages(own, capsys):
    app = opened("pl", method="Centroids", rows=100)
    exec(app.session_state["pl:last good run"].script, {})
    lines = capsys.readouterr().out.partition("row\tlabel\n")[2].splitlines()
    table = app.dataframe[-1].value.sort_index()
    assert lines == [f"{row}\t{name}" for row, name in table[["row", "assigned label"]].to_numpy()]
