"""The pages without a browser: every kind of setting gives a scene, or a message."""

import json
import re

import pytest

from tests.samples import ignoring_fit_warnings
from tests.ui.app import PAGES, opened, scene_of, widgets_of
from tools import link_tables
from wsl_core.data.catalogue import BUNDLED
from wsl_core.runs.recorder import record
from wsl_core.scenes import result

pytestmark = ignoring_fit_warnings


def tracks(node):
    if isinstance(node, dict) and "offset" in node:
        yield node
    elif isinstance(node, dict | list):
        for child in node.values() if isinstance(node, dict) else node:
            yield from tracks(child)


@pytest.mark.parametrize(
    ("page", "settings", "expected"),
    [
        ("pl", {}, "420 training rows"),
        ("pl", {"data": "blobs", "classes": 23, "kernel": "linear"}, "23 classes"),
        ("pl", {"data": "ecoli", "rule": "nearest", "quotas": "released"}, "Quotas released"),
        ("pl", {"data": "house-votes", "quotas": "none", "start": "averaged"}, "PCA projection"),
        ("pl", {"data": "gaussians", "p": 1.0, "rows": 100}, "nearly always listed together"),
        ("pl", {"p": 0.0, "c_start": 100, "shares": "known"}, "Stage 1 of 1"),
        ("pl", {"rule": "partner", "epsilon": 1.0, "max_iter": 1}, "limit on rounds"),
        ("pl", {"solver": "cvxpy", "rows": 100, "growth": 10, "kernel": "linear"}, "Stage 5 of 5"),
        ("pu", {}, "After pass 2"),
        ("pu", {"data": "house-votes", "prior": "cross-fitted"}, "which rows look labelled"),
        ("pu", {"prior": "given", "given_prior": 0.3, "kernel": "linear"}, "The 120 rows"),
        ("pu", {"data": "rings", "classes": 3, "positive": "C", "cost": "printed"}, "class “C”"),
        ("pu", {"true_prior": 0.0, "labelled": 5}, "There are only 5"),
        ("pu", {"true_prior": 1.0, "sigma": 0.001, "sinkhorn_max_iter": 1}, "The prior is near 1"),
        ("pu", {"eta": 0.0001, "sinkhorn_max_iter": 300}, "iteration 300"),
        ("pu", {"solver": "cvxpy", "labelled": 30, "unlabelled": 50}, "As cvxpy solves it"),
    ],
    ids=str,
)
def test_settings_in_the_url_give_a_whole_scene(page, settings, expected):
    app = opened(page, **settings)
    scene = scene_of(app)
    n_frames = len(scene["captions"])
    assert not app.error and not app.toast
    assert all(len(track["index"] or scene["captions"]) == n_frames for track in tracks(scene))
    assert all(
        len(key["values"]) in (0, n_frames) for panel in scene["panels"] for key in panel["keys"]
    )
    notes = " ".join(
        element.value for element in [*app.caption, *app.warning, *app.markdown]
    ).replace("\\", "")
    shown = notes + json.dumps(scene, ensure_ascii=False)
    assert expected in shown and not re.search(r"\bnan\b", shown, re.IGNORECASE)
    has_regions = any(layer["kind"] == "Regions" for layer in scene["panels"][0]["layers"])
    assert has_regions == (settings.get("data") not in BUNDLED)


@pytest.mark.parametrize("page", PAGES)
def test_every_control_has_help_and_its_url_parameter_is_documented(page, tmp_path, monkeypatch):
    monkeypatch.setenv("DISAMBIG_DATA_DIR", str(tmp_path))
    (tmp_path / "full.csv").write_text("x,label\n" + "0.5,a\n1.5,b\n" * 20)
    conditional = {"pl": {"rule": "partner"}, "pu": {"prior": "given", "data": "moons"}}
    apps = [
        opened(page, sampling="one population", rows=200),
        opened(page, **conditional[page]),
        opened(page, data="file: full.csv"),
    ]
    widgets = [widget for app in apps for widget in widgets_of(app)]
    written, _, generated = link_tables.PAGE.read_text("utf-8").partition(link_tables.MARKER)
    assert all(widget.help for widget in widgets)
    by_hand, listed = (
        set(re.findall(rf"`((?:{page}|play)_\w+)`", each)) for each in (written, generated)
    )
    assert by_hand <= {widget.key for widget in widgets} <= by_hand | listed
    assert generated == link_tables.tables(), "Run python -m tools.link_tables"


def test_values_in_a_url_are_held_to_the_controls_limits():
    app = opened("pl", rows=10**9, classes=9999, p="nan", c_max=1e300, growth=1e-9, seed=-1)
    assert scene_of(app) == scene_of(opened("pl"))


def test_the_page_names_once_the_parameters_of_a_link_that_it_could_not_follow():
    app = opened("pl", method="**mine**", rows=10**9, p=0.5)
    (notice,) = app.toast
    assert set(re.findall(r"`(\w+)`", notice.value)) == {"pl_method", "pl_rows"}
    assert "mine" not in notice.value and not app.run().toast


def test_an_impossible_setting_keeps_the_last_good_run():
    app = opened("pu", data="ecoli")
    before = scene_of(app)
    app.selectbox(key="pu_positive").set_value("imL").run()
    assert "too few rows" in app.error[0].value
    assert scene_of(app) == before


def test_a_setting_seen_before_is_not_solved_again(monkeypatch):
    solved = []

    def counting(problem, model, *rest):
        solved.append(model.random_state)
        return record(problem, model, *rest)

    monkeypatch.setattr(result, "record", counting)
    app = opened("pl", seed=101)
    for seed in (102, 101):
        app.number_input(key="pl_seed").set_value(seed).run()
    assert solved == [101, 102]
