"""The Sweeps and Compare pages, without a browser."""

import json

import numpy as np
import pytest

from tests.samples import ignoring_fit_warnings
from tests.ui.app import page_at, text_of
from wsl_core import M3PL, compare, make_partial_labels, make_positive_unlabelled
from wsl_core.baselines import PARTIAL_LABEL
from wsl_core.runtime.cache import Cache
from wsl_core.runtime.job import Job
from wsl_core.ui import studies
from wsl_core.ui.shell import kept

pytestmark = ignoring_fit_warnings
SMALL = {"pl_data": "blobs", "pl_rows": 100}
OWN = SMALL | {"pl_method": "Centroids", "pl_centroids_mean": "median"}
SMALL_PU = {"pu_labelled": 40, "pu_unlabelled": 100}


@pytest.fixture(autouse=True)
def nothing_finished_yet(monkeypatch):
    monkeypatch.setattr(kept, "shared", Cache(2**26))


def finished(page, **parameters):
    app = page_at(page, **parameters)
    app.session_state[{"sweeps": "sweep", "compare": "comparison"}[page]].wait(120)
    app.run()
    assert not app.exception and not app.error
    return app


def test_a_sweeps_cell_is_the_run_that_its_settings_give():
    app = finished("sweeps", **SMALL, pl_kernel="linear", sw_steps=3, sw_seeds=2)
    table = app.dataframe[0].value
    assert f"favours **C_max = {table.groupby('pl_c_max')['covering_rate'].mean().idxmax()}**" in (
        text_of(app.markdown)
    )
    assert len(table) == 6 and table["covering_rate"].between(0, 1).all()
    last = table.iloc[-1]
    problem = make_partial_labels("blobs", rows=100, classes=4, r=2, seed=1)
    model = M3PL(float(last["pl_c_max"]), random_state=1).fit(problem.X, problem.y)
    assert last["test_accuracy"] == np.mean(model.predict(problem.X_test) == problem.y_test)


def test_two_settings_give_heat_maps_with_the_priors_error():
    app = finished(
        "sweeps", sw_problem="positive and unlabelled", **SMALL_PU, sw_y="sigma", sw_steps=2,
        sw_seeds=1,
    )  # fmt: skip
    table = app.dataframe[0].value
    assert len(table.groupby(["pu_eta", "pu_sigma"])) == 4 and table["prior_error"].notna().all()
    assert ["heatmap" in chart.proto.spec for chart in app.get("plotly_chart")] == [True] * 6


def test_a_comparison_goes_on_past_a_method_that_fails(monkeypatch):
    def refuse(self, X, y):
        raise ValueError("no luck")

    monkeypatch.setattr(PARTIAL_LABEL["IPAL"], "steps", refuse)
    methods = ["PL-KNN", "IPAL", "MSVM"]
    app = finished("compare", **SMALL, cmp_pl_methods=methods, cmp_steps=2, cmp_repeats=2)
    assert text_of(app.warning).startswith("IPAL failed in 4 of its fits: ValueError: no luck")
    means, wins = (table.value for table in app.dataframe)
    assert ["±" in cell for cell in means.iloc[:, 1]] == [True, False, True]
    assert wins.iloc[:, 0].tolist() == ["MSVM"] and wins.iloc[0, 1:].sum() == 2
    assert len(app.get("plotly_chart")) == 4  # two curves, and two boundaries


def test_without_the_truth_methods_are_compared_by_label_free_scores():
    app = finished("compare", pl_data="drawing", cmp_pl_methods=["PL-KNN", "CLPL"], cmp_repeats=2)
    assert "**Covering rate**, as mean" in text_of(app.markdown)


def test_a_pu_comparison_sets_the_estimated_prior_against_the_true_one():
    app = finished(
        "compare", cmp_problem="positive and unlabelled", cmp_pu_methods=["PUOTMD", "EN"],
        **SMALL_PU, cmp_steps=2, cmp_repeats=2,
    )  # fmt: skip
    assert "Estimated against true prior" in text_of(app.markdown) and not app.warning
    assert app.main.select_slider[-1].label == "At true prior"


@pytest.mark.parametrize("name", ["partial-label", "pu"])
def test_our_own_results_open_with_their_claims(name):
    app = page_at("compare", cmp_view="the papers' experiments", cmp_results=name)
    assert not app.error and not app.warning
    assert app.dataframe[0].value["as published"].str.match("holds|fails").all()


def test_a_new_visitor_finds_a_sweep_finished_unless_it_was_on_own_data():
    quick = {"pl_method": "PL-KNN", "sw_steps": 2, "sw_seeds": 1}
    first = finished("sweeps", **SMALL, **quick, sw_x="p")
    again = page_at("sweeps", **SMALL, **quick, sw_x="p")
    assert again.dataframe[0].value.equals(first.dataframe[0].value)  # the CPU seconds too

    own = finished("sweeps", pl_data="drawing", sw_steps=2, sw_seeds=1).session_state["sweep"]
    assert own.is_complete and not Job(print, own.tasks, kept.shared).finished()


def test_a_sweep_reports_only_settings_that_ran():
    app = finished("sweeps", **SMALL, pl_method="PL-KNN", sw_x="r", sw_steps=10, sw_seeds=1)
    assert app.dataframe[0].value["pl_r"].tolist() == [1, 2, 3]
    assert app.selectbox("sw_x").value == "r"
    assert "favour no value" in text_of(app.markdown) and "favours" not in text_of(app.markdown)
    assert "False candidates on each, r" in app.selectbox("sw_x").options

    app = finished(
        "sweeps", **SMALL, pl_method="PL-KNN", sw_x="r", sw_y="classes", sw_classes=["2", "3"],
        sw_steps=2, sw_seeds=1,
    )  # fmt: skip
    assert app.dataframe[0].value[["pl_r", "pl_classes"]].to_numpy().tolist() == [
        [1, 2], [1, 3], [2, 3],
    ]  # fmt: skip


def test_a_comparison_names_the_labels_that_the_set_gave_and_scores_no_given_prior():
    app = finished(
        "compare", cmp_problem="positive and unlabelled", pu_data="glass", cmp_vary="labelled",
        cmp_pu_methods=["PUOTMD"], cmp_prior="given", cmp_repeats=2,
    )  # fmt: skip
    most = make_positive_unlabelled("glass", labelled=500, fold=(0, 2)).y.sum()
    values = [name.split(" = ")[1] for name in app.dataframe[0].value.columns[1:-1]]
    assert values == ["5", str(most)]
    assert "prior" not in text_of(app.markdown).lower()


def test_a_point_says_which_seed_it_plays_and_what_that_scores():
    app = finished("sweeps", **SMALL, pl_method="PL-KNN", sw_x="p", sw_steps=2, sw_seeds=3)
    runs = app.dataframe[0].value.query("pl_p == 1").set_index("seed")["test_accuracy"]
    line = json.loads(app.get("plotly_chart")[1].proto.spec)["data"][-1]
    mean, deviation, seed, figure, _ = line["customdata"][-1]
    assert (mean, deviation) == pytest.approx((runs.mean(), runs.std()))
    assert figure == runs[seed] and abs(figure - mean) == pytest.approx((runs - mean).abs().min())


def test_the_claims_and_the_wins_follow_the_chosen_set():
    app = page_at("compare", cmp_view="the papers' experiments", cmp_results="partial-label")
    cases = []
    for scope in ("this set", "every set"):
        app.radio("cmp_scope").set_value(scope).run()
        cases.append(app.dataframe[-1].value.iloc[0, 1:].sum())
    app.radio("cmp_scope").set_value("this set").run()
    claims = app.dataframe[0].value
    assert cases[0] == 28 and cases[1] >= 6 * 28
    assert claims["as published"].str.contains(" of 28 ").all()


@pytest.mark.parametrize(
    ("page", "parameters"),
    [
        ("sweeps", SMALL | {"pl_published": 1, "sw_y": "r", "sw_steps": 2, "sw_seeds": 1}),
        ("compare", {"pl_data": "drawing", "cmp_pl_methods": ["PL-KNN", "CLPL"], "cmp_repeats": 2}),
        (
            "compare",
            {"pl_data": "glass", "cmp_sets": "ecoli", "cmp_pl_methods": "PL-KNN", "cmp_steps": 2}
            | {"cmp_as_set": 1, "pl_method": "PL-KNN", "pl_plknn_k": 3, "cmp_repeats": 2},
        ),
        ("sweeps", OWN | {"sw_x": "centroids_rounds", "sw_steps": 2, "sw_seeds": 1}),
        ("compare", OWN | {"cmp_pl_methods": "Centroids", "cmp_as_set": 1, "cmp_steps": 2}),
    ],
)
def test_the_script_of_a_study_gives_the_pages_scores(page, parameters, own, tmp_path, monkeypatch):
    scripts = []
    monkeypatch.chdir(tmp_path)
    monkeypatch.setattr(
        studies, "offer_file", lambda label, name, make, help: scripts.append(make())
    )
    job = finished(page, **parameters).session_state[{"sweeps": "sweep"}.get(page, "comparison")]
    own.undo()  # a script runs without the command's --method
    exec(scripts[-1].replace("study = compare(", "study = quietly("), names := {"quietly": quietly})
    measure = "covering_rate" if "drawing" in parameters.values() else "test_accuracy"
    on_the_page = [each.value.scores[measure] for each in job.finished()]
    assert sorted(names["study"].scores[measure]) == sorted(on_the_page)


def quietly(*arguments, **options):
    return compare(*arguments, **options, jobs=1, progress=False)


def test_a_link_keeps_a_sweep_stopped_and_a_comparisons_tables():
    app = page_at("sweeps", **SMALL, pl_method="PL-KNN", sw_steps=2, sw_seeds=1, sw_stopped=1)
    job = app.session_state["sweep"]
    assert not job.is_running and not job.finished()
    app.button("stop or go on").click().run()
    job.wait(120)
    assert job.is_complete

    app = finished(
        "compare", **SMALL, cmp_pl_methods=["PL-KNN", "CLPL"], cmp_vary="nothing", cmp_repeats=2,
        cmp_tables="training_accuracy", cmp_wins="CLPL",
    )  # fmt: skip
    assert "**Training accuracy**, as mean" in text_of(app.markdown)
    assert app.dataframe[1].value.columns[0] == "CLPL against"


def test_the_kept_fits_of_a_study_are_not_taken_for_an_experiment(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    quietly(["PL-KNN"], "glass", repeats=2, results="results")
    (file,) = (tmp_path / "results").iterdir()
    app = page_at("compare", cmp_view="the papers' experiments")
    assert not any("study" in name for name in app.selectbox("cmp_results").options)
    app.file_uploader[0].set_value((file.name, file.read_bytes(), "text/plain")).run()
    assert "not a paper's experiment" in text_of(app.error)
