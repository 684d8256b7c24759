"""The pages on a file of answers alone."""

import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings
from tests.ui.app import opened, page_at, run_of, text_of, watch
from wsl_core import make_partial_labels
from wsl_core.cli import main

pytestmark = ignoring_fit_warnings

_ANSWERS = make_partial_labels("blobs", classes=3, crowd="answers alone", rows=100).annotations
FILE = _ANSWERS.set_axis(["item", "worker", "answer"], axis=1).to_csv(index=False)
UPLOADED = {"upload": ("answers.csv", FILE.encode())}


@pytest.mark.parametrize("method", ["Resolver", "Dawid-Skene"])
def test_the_page_its_script_and_the_command_agree(method, tmp_path, monkeypatch):
    app = watch(opened("pl", UPLOADED, data="upload", method=method), "checks")
    assert not app.error and "There is no second opinion" not in text_of(app.caption)
    assert app.button("choose").disabled  # without features, no held-out row can score a setting
    labels, names = run_of(app).model.transduction_, {}
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr("sys.argv", ["repeat_run.py"])
    (tmp_path / "answers.csv").write_text(FILE)
    exec(app.session_state["pl:last good run"].script, names)
    np.testing.assert_array_equal(names["model"].transduction_, labels)
    main(["label", "answers.csv", "--method", method, "-o", "out.csv"])
    lines = (tmp_path / "out.csv").read_text().splitlines()[1:]
    assert [line.split(",")[3] for line in lines] == labels.repeat(5).tolist()


def test_an_upload_outlasts_a_late_browsers_old_choices_and_is_asked_about_by_item():
    app = opened("pl", data="blobs", rows=100)
    app.file_uploader("pl:uploader").set_value(("a.csv", FILE.encode(), "text/csv")).run()
    app.session_state["pl_data"], app.session_state["pl_method"] = "blobs", "M3PL"
    menus = {menu.label: menu for menu in app.run().selectbox}
    assert (menus["Data set"].value, menus["Method"].value) == ("upload", "Resolver")
    assert "What is item " in "".join(each.proto.json for each in app.get("bidi_component"))
    assert run_of(menus["Data set"].set_value("blobs").run()).problem.X.shape[1] == 2


@pytest.mark.parametrize("method", ["M3PL", "M3PLCV", "IPAL"])
def test_a_method_that_needs_features_says_so(method):
    assert "needs features" in text_of(opened("pl", UPLOADED, data="upload", method=method).error)


@pytest.mark.parametrize(("page", "slot"), [("compare", "comparison"), ("sweeps", "sweep")])
def test_a_study_of_answers_alone_has_a_chart(page, slot):
    app = watch(page_at(page, pl_crowd="answers alone", pl_rows=100), slot)
    assert app.get("plotly_chart") and not app.warning
