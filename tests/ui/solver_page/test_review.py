"""Answering rows on the page."""

import json

import numpy as np
import pandas as pd
import pytest

from tests.samples import ignoring_fit_warnings
from tests.tables import csv, marked_table, to_csv
from tests.ui.app import opened, run_of, scene_of, text_of
from wsl_core.data.answers_file import answers_table, read_answers

pytestmark = ignoring_fit_warnings

HARD = {"data": "blobs", "rows": 150, "overlap": 0.7, "p": 1.0}
FEW = {"labelled": 30, "unlabelled": 80, "overlap": 0.7}


def answer(app, answers):
    """As the browser's news does."""
    (reviews,) = [
        app.session_state[k] for k in ("pl:reviews", "pu:reviews") if k in app.session_state
    ]
    list(reviews.values())[-1].add(answers)
    return app.run()


def questions_of(app):
    components = [each.proto for each in app.get("bidi_component")]
    return [json.loads(each.json) for each in components if each.component_name == "ask"]


def table_of(app):
    return app.dataframe[-1].value


def test_a_ticked_row_is_asked_about_until_another_run_takes_the_table():
    app = opened("pl", **HARD, method="PL-KNN")
    app.session_state["rows"] = {"selection": {"rows": [3]}}
    assert questions_of(app.run())[0]["picked"] == table_of(app).index[3]
    app.session_state["rows"] = {"selection": {"rows": [3]}}
    assert questions_of(app.slider("pl_p").set_value(0.5).run())[0]["picked"] is None


@pytest.mark.parametrize(
    ("page", "settings"),
    [
        ("pl", HARD | {"method": "Resolver"}),
        ("pl", HARD),
        ("pu", FEW | {"method": "Resolver"}),
        ("pu", FEW),
    ],
    ids=str,
)
def test_ten_true_answers_stay_fixed_go_in_the_script_and_a_file_and_can_be_undone(page, settings):
    app = opened(page, **settings)
    before, scene = table_of(app).sort_index(), scene_of(app)
    asked = before.index[before["review rank"] <= 10]
    app.button("answer from the truth").click().run()
    after, run = table_of(app).sort_index(), run_of(app)
    assert after.index[after["your answer"].notna()].tolist() == asked.tolist()
    assert after["assigned label"][asked].tolist() == after["truth"][asked].tolist()
    assert after["review rank"][asked].isna().all() and "answered 10 rows" in text_of(app.markdown)
    moved = (after["assigned label"] != before["assigned label"]) & ~after.index.isin(asked)
    assert after["moved by your answers"].tolist() == moved.tolist()
    assert ("moved by your answers" in str(scene_of(app))) == moved.any()

    exec(app.session_state[f"{page}:last good run"].script, names := {})
    np.testing.assert_array_equal(names["model"].transduction_, run.model.transduction_)
    saved = to_csv(answers_table(run.problem.answers, run.problem.split)).encode()
    assert read_answers(saved, run.problem.split, page == "pu") == run.problem.answers

    app.button("undo answers").click().run()
    assert scene_of(app) == scene


def test_answers_belong_to_their_rows_and_wait_for_them():
    app = opened("pl", **HARD)
    answer(app, {(row := 7): 1})
    app.selectbox("pl_method").set_value("PL-KNN").run()
    assert run_of(app).model.transduction_[row] == "B"
    assert not run_of(app.number_input("pl_seed").set_value(1).run()).problem.answers
    assert run_of(app.number_input("pl_seed").set_value(0).run()).problem.answers == {row: 1}


def test_deleting_the_work_on_one_practice_set_leaves_that_on_another():
    app = answer(opened("pl", **HARD, method="PL-KNN"), {7: 1})
    app.selectbox("pl_data").set_value("moons").run().button("delete work").click().run()
    assert run_of(app.selectbox("pl_data").set_value("blobs").run()).problem.answers == {7: 1}


def test_answers_do_not_pass_to_another_file_with_the_same_marks():
    may = marked_table().drop(columns="truth")
    june = may[::-1].assign(s=may["s"].to_numpy())
    app = opened("pu", {"upload": ("may.csv", csv(may).encode())}, data="upload")
    answer(app, {0: 1})
    assert len(run_of(app).problem.answers) == 1
    app.session_state["upload"] = ("june.csv", csv(june).encode())
    assert not run_of(app.run()).problem.answers


@pytest.mark.parametrize("method", ["Resolver", "PUOTMD"])
def test_the_likeliest_hidden_positives_come_first_under_the_answer(method):
    app = opened("pu", method=method)
    table = table_of(app)
    assert (table["truth"].head(100) == "A").all() and not table["marked"].head(400).any()
    assert "of the 400 unlabelled rows are positive" in text_of(app.markdown)


@pytest.mark.parametrize(("page", "names"), [("pl", "ABC"), ("pu", ["positive", "negative"])])
def test_a_drawings_script_needs_no_file_and_prints_rows_by_name(page, names, capsys):
    app = opened(page, data="drawing")
    exec(app.session_state[f"{page}:last good run"].script, {})
    lines = capsys.readouterr().out.partition("row\tlabel\n")[2].splitlines()
    table = table_of(app).sort_index()
    assert lines == [f"{row}\t{name}" for row, name in table[["row", "assigned label"]].to_numpy()]
    assert set(table["assigned label"]) == set(names)


@pytest.mark.parametrize(
    ("page", "method"), [("pu", "PUOTMD"), ("pu", "EN"), ("pu", "Resolver"), ("pl", "M3PL")]
)
def test_an_answer_against_the_method_is_in_the_download_and_the_script(page, method, capsys):
    app = opened(page, method=method, **(FEW if page == "pu" else HARD))
    labelling = app.session_state[f"{page}:last good run"].result.labelling
    surest = int(labelling.to_ask(len(labelling.labels))[-1])
    if page == "pu":
        is_found = (labelling.labels == 1) & ~labelling.problem.labelled
        surest = int(np.argmax(labelling.of_training_rows.margins * is_found))
    against = int(labelling.labels[surest] == 0)
    shown = answer(app, {surest: against}).session_state[f"{page}:last good run"]
    exec(shown.script, {})
    lines = capsys.readouterr().out.partition("row\tlabel\n")[2].splitlines()
    names = shown.result.run.problem.split.class_names
    downloaded = [names[label] for label in shown.result.labelling.of_training_rows.labels]
    assert [line.split("\t")[1] for line in lines] == downloaded
    assert downloaded[surest] == names[against]


def test_where_the_marks_may_be_biased_the_page_asks_at_random_and_finds_the_rest():
    rng = np.random.default_rng(0)
    kind = np.sort(rng.choice(3, 400, p=[0.5, 0.2, 0.3]))
    table = pd.DataFrame(rng.normal(size=(400, 3)) + 5 * np.eye(3)[kind]).add_prefix("x")
    table = table.assign(s=1 * ((kind == 1) & (rng.random(400) < 0.95)), truth=1 * (kind > 0))
    app = opened("pu", {"upload": ("a.csv", csv(table).encode())}, data="upload", method="Resolver")
    assert "At least" in text_of(app.markdown) and "picked at random" in str(questions_of(app))
    for _ in range(4):
        app.button("answer from the truth").click().run()
    run = run_of(app)
    low, high = run.model.prior_interval_
    assert low < run.problem.true_prior < high < 1 and "By the answers" in text_of(app.markdown)


def test_after_a_bad_upload_answers_reach_the_last_good_run_and_removing_it_goes_back():
    good = ("may.csv", csv(marked_table()).encode())
    app = opened("pu", {"upload": good}, data="upload")
    app.session_state["upload"] = ("bad.csv", b"a,b\n1,2,3\n4")
    assert run_of(answer(app.run(), {0: 1})).problem.answers == {0: 1}
    assert app.error and "**" not in text_of(app.markdown)
    assert not run_of(app.button("undo answers").click().run()).problem.answers
    del app.session_state["upload"]
    assert not app.run().error and app.session_state["upload"] == good and scene_of(app)


def test_an_audit_shows_no_label_passes_over_reviewed_rows_and_gives_its_prior():
    app = opened("pu", {"upload": ("a.csv", csv(table := marked_table()).encode())}, data="upload")
    answer(app, {0: 0}).button("audit").click().run()
    (asked,) = [each for each in questions_of(app) if each["size"]]
    rows = [card["row"] for card in asked["cards"]]
    assert sorted(rows) == table.index[table["s"] == 0].tolist()[1:]
    assert {name for card in asked["cards"] for name, _ in card["cells"]} == {"a", "b"}
    truth = {row: int(table["truth"][row]) for row in rows}
    app.session_state["records"][asked["record"]].add(asked["topic"], truth)
    next(each for each in app.run().button if each.label == "Improve the labels").click().run()
    prior = table["truth"][table["s"] == 0].mean()
    assert run_of(app).model.prior == pytest.approx(prior, abs=1e-4)
    assert run_of(app.button("undo answers").click().run()).model.prior is None
