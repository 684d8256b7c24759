"""What users stored with a released commit still opens. make.py wrote the files, at that commit."""

import gzip
import io
import json
import pickle
import re
from collections import defaultdict
from pathlib import Path

import numpy as np
import pandas as pd
import pytest
from sklearn.base import clone

import wsl_core
from tests.released import surface
from tests.released.surface import last_of
from tests.samples import ignoring_fit_warnings
from tests.ui.app import ROOT, loading, opened, text_of
from wsl_core.core.progress import unreported
from wsl_core.data.answers_file import read_answers
from wsl_core.data.split import Split
from wsl_core.studies.experiments import results_file
from wsl_core.studies.experiments.protocols import PROTOCOLS

HERE = Path(__file__).parent
RELEASES = ("797deae", "972fe15")
PROMISED = {
    release: json.loads(gzip.decompress((HERE / release / "promises.json.gz").read_bytes()))
    for release in RELEASES
}
PICKLED = {
    f"{release} {name}": each
    for release in RELEASES
    for name, each in pickle.loads(
        gzip.decompress((HERE / release / "estimators.pickle.gz").read_bytes())
    ).items()
}
LINKS = {f"{r}/{link['script']}": link for r in RELEASES for link in PROMISED[r]["links"]}

pytestmark = ignoring_fit_warnings
each_link = pytest.mark.parametrize("name", LINKS)


@pytest.mark.parametrize("release", RELEASES)
def test_the_pages_keep_their_addresses(release):
    assert set(PROMISED[release]["pages"]) <= {path.name for path in (ROOT / "pages").iterdir()}


@each_link
def test_a_link_with_the_papers_switch_sets_the_same_controls_and_plays_the_same_run(name, capsys):
    link = LINKS[name]
    app = opened(link["page"], **link["parameters"], published=1)
    controls = surface.controls_of(app)
    for key, then in link["controls"].items():
        now = controls[key]
        assert (key, now["value"], now["limits"]) == (key, then["value"], then["limits"])
        assert set(then["offers"]) <= set(now["offers"])
    capsys.readouterr()
    exec(surface.script_of(app, link["page"]), {})
    assert_same_run(capsys.readouterr().out, link["printed"])


@each_link
def test_a_downloaded_script_prints_the_same(name, capsys):
    exec((HERE / name).read_text("utf-8"), {})
    assert_same_run(capsys.readouterr().out, LINKS[name]["printed"])


@pytest.mark.parametrize("name", [name for name in LINKS if "settings" in LINKS[name]])
def test_a_settings_file_opens_whole_and_plays_the_same_run(name, capsys):
    link = LINKS[name]
    app = loading(link["page"], link["settings"].encode())
    shown = app.session_state[f"{link['page']}:memory"].shown
    assert json.loads(link["settings"])["settings"].items() <= shown.items()
    assert shown.get("published") is (None if "method" in link["parameters"] else True)
    assert not app.error and "Not loaded" not in text_of(app.warning)
    capsys.readouterr()
    exec(surface.script_of(app, link["page"]), {})
    assert_same_run(capsys.readouterr().out, link["printed"])


@pytest.mark.parametrize("experiment", PROMISED["972fe15"]["results"])
def test_each_line_of_a_results_file_is_named_for_the_method_that_gives_its_scores(experiment):
    content = PROMISED["972fe15"]["results"][experiment]
    settings, records, n_damaged = results_file.loads(content.encode())
    assert (len(records), n_damaged) == (len(content.splitlines()) - 1, 0)
    protocol = PROTOCOLS[experiment](settings["repeats"], settings["rows"], settings["seed"])
    # One fit may end in another local optimum, but the defaults gain 0.1 on the papers' forms.
    gains = defaultdict(list)
    for entry, scores, _ in records:
        now = protocol.work(entry, unreported)
        gains[entry.method].append(now["training_accuracy"] - scores["training_accuracy"])
    assert set(gains) <= set(protocol.methods) and len(gains) == 3
    assert all(abs(np.mean(each)) < 0.035 for each in gains.values())
    assert all(np.mean(np.abs(each)) < 0.05 for each in gains.values())


@pytest.mark.parametrize("saved", PROMISED["972fe15"]["answers"], ids=["candidates", "marks"])
def test_an_answers_file_names_the_same_rows_and_labels(saved):
    data = wsl_core.read_data(saved["data"].encode())
    answers = read_answers(saved["file"].encode(), Split.whole(data), data.task == "pu")
    assert answers == dict(saved["labels"])


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
@pytest.mark.parametrize("name", PICKLED)
def test_a_pickled_estimator_scores_the_same_and_can_be_fitted_again(name):
    pickled, X, y, scores, attributes = PICKLED[name]
    X = pd.read_csv(io.StringIO(X)) if isinstance(X, str) else X
    y = pd.DataFrame(y) if isinstance(y, dict) else y
    model = pickle.loads(pickled)
    if isinstance(attributes, dict):  # the first release kept only their names
        np.testing.assert_equal(
            {key: getattr(last_of(model), key) for key in attributes}, attributes
        )
    if hasattr(model, "predict_proba"):
        assert np.allclose(model.predict_proba(X).sum(axis=1), 1)
    assert np.allclose(model.decision_function(X), scores, atol=1e-6)
    assert np.array_equal(pickle.loads(pickle.dumps(model)).predict(X), model.predict(X))
    again = clone(model).fit(X, y)
    if "DEDPUL" not in name:  # on so few rows, even the release's own fit varies by machine
        assert np.mean(again.predict(X) == model.predict(X)) >= 0.95
    assert [a for a in attributes if a.endswith("_") and not hasattr(last_of(again), a)] == []
    if "M3PL" in name and "CV" not in name:  # the published form, at as good a local optimum
        now, then = last_of(again), last_of(model)
        assert now.quotas == "fixed" and not now.standardise
        assert 0.95 * then.objective_ <= now.objective_ <= 1.02 * then.objective_


@pytest.mark.filterwarnings("ignore::sklearn.exceptions.InconsistentVersionWarning")
def test_a_pipeline_that_another_scikit_learn_pickled_scores_the_same():
    """It has numbers with a gap, over 100 categories with gaps, and free text."""
    file = HERE / "972fe15" / "pipeline_of_scikit_learn_1_6.pickle.gz"
    pickled, table, scores = pickle.loads(gzip.decompress(file.read_bytes()))
    model = pickle.loads(pickled)
    assert np.allclose(model.decision_function(table), scores, atol=1e-6)
    assert b"sklearn" not in pickle.dumps(model[0])
    fitted_now = clone(model[0]).fit_transform(table)
    assert np.allclose(np.abs(fitted_now), np.abs(model[0].transform(table)), atol=1e-6)


@pytest.mark.parametrize(
    "name", ["PL-KNN", "IPAL", "Naive forest", "Naive PU forest", "PartialLabelResolver"]
)
@ignoring_fit_warnings
def test_a_new_pickle_holds_nothing_of_scikit_learns(name):
    [(model, X, y)] = [rest for found, *rest in surface.estimators() if found == name]
    pickled = pickle.dumps(model.fit(X, y))
    assert b"sklearn" not in pickled
    np.testing.assert_allclose(
        pickle.loads(pickled).decision_function(X + 0.1), model.decision_function(X + 0.1)
    )


def assert_same_run(printed, promised):
    """To within what another order of sums can do to a solver that stops at a tolerance."""
    for figure in re.findall("^(objective|test accuracy):", promised, re.MULTILINE):
        now, then = (float(re.search(f"{figure}: (.*)", each)[1]) for each in (printed, promised))
        assert now == pytest.approx(then, rel=0.02, abs=0.02)
    assert "test accuracy" in promised
