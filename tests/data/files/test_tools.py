"""The exports of labelling tools. All are made up, of the same 90 trees."""

import io
import json

import numpy as np
import pandas as pd
import pytest

from tests.data.files.trees import ANSWERS, BATCH, LISTS, SAMPLES, SETS, TEXTS, TREES, TRUTH
from tests.tables import read, to_csv
from wsl_core import read_data
from wsl_core.data.files.errors import Question


def lines(records):
    return "\n".join(map(json.dumps, records)).encode()


def assert_is_the_crowd(data, tool):
    assert tool in data.notes[0] and len(data.X) == 90
    assert data.annotations.to_numpy().tolist() == ANSWERS.drop(columns="leaf").to_numpy().tolist()


@pytest.mark.parametrize(
    ("file", "tool"), [("checkbox-columns.csv", "REDCap"), ("three-header-rows.csv", "Qualtrics")]
)
def test_a_survey_gives_its_choices_and_none_of_its_records(file, tool):
    data = read_data(SAMPLES / file)
    assert tool in data.notes[0] and data.y.equals(SETS)
    np.testing.assert_array_equal(data.features, TREES[["leaf", "bark"]])


@pytest.mark.parametrize(
    ("file", "tool"),
    [("short-rows.csv", "a Mechanical Turk batch"), ("json-annotations.csv", "Zooniverse")],
)
def test_a_crowd_gives_its_answers_and_only_its_inputs(file, tool):
    data = read_data(SAMPLES / file)
    assert tool in data.notes[0] and data.annotations["label"].tolist() == list(ANSWERS["answer"])
    np.testing.assert_array_equal(data.features, TREES[["leaf", "bark"]])
    written = pd.read_csv(io.StringIO(to_csv(data.cells_beside({"ours": TRUTH}))))
    assert written.drop(columns="ours").equals(pd.read_csv(SAMPLES / file))
    assert written["ours"].tolist() == list(TRUTH[ANSWERS["item"]])


def test_a_rejected_assignment_is_no_answer():
    status = np.where(BATCH["WorkerId"] == "W0", "Rejected", "Approved")
    assert "W0" not in set(read(BATCH.assign(AssignmentStatus=status)).annotations["annotator"])


def test_a_batch_with_two_questions_asks_which_but_not_of_its_remarks():
    remarks = [f"remark {number}" for number in range(len(BATCH))]
    assert read(BATCH.assign(**{"Answer.why": remarks})).roles.labels == ("Answer.tree",)
    with pytest.raises(Question) as asked:
        read(BATCH.assign(**{"Answer.size": ["big", "small"] * 225}))
    assert [each.value for each in asked.value.message.options] == ["Answer.tree", "Answer.size"]


def test_tolokas_golden_answers_are_the_truth_of_their_own_rows_alone():
    golden = np.where(ANSWERS["item"] < 19, TRUTH[ANSWERS["item"]], "")
    columns = {"leaf": "INPUT:leaf", "answer": "OUTPUT:tree", "who": "ASSIGNMENT:worker_id"}
    table = ANSWERS.rename(columns=columns | {"item": "ASSIGNMENT:task_id"})
    data = read(table.assign(**{"GOLDEN:tree": golden, "ASSIGNMENT:reward": 0.02}))
    assert_is_the_crowd(data, "Toloka")
    assert data.truth.tolist() == [*TRUTH[:19], *[None] * 71]
    assert list(data.features) == ["INPUT:leaf"]


def test_label_studios_table_and_its_tasks_read_alike():
    table = ANSWERS.rename(columns={"item": "id", "who": "annotator", "answer": "tree"})
    table = table.assign(annotation_id=range(450), lead_time=np.linspace(1, 9, 450))
    tasks = [
        {
            "id": item,
            "data": {"leaf": rows["leaf"].iloc[0]},
            "annotations": [
                {"completed_by": who, "result": [{"from_name": "t", "value": {"choices": [tree]}}]}
                for who, tree in zip(rows["who"], rows["answer"], strict=True)
            ],
        }
        for item, rows in ANSWERS.groupby("item")
    ]
    for data in (read(table), read_data(json.dumps(tasks).encode())):
        assert_is_the_crowd(data, "Label Studio")
        np.testing.assert_array_equal(data.features, TREES[["leaf"]])
    assert len(data.cells_beside({"ours": TRUTH}).columns[-1]) == 90


def test_doccanos_table_and_its_lines_read_alike():
    table = pd.DataFrame({"id": range(90), "text": TEXTS, "label": LISTS, "Comments": [[]] * 90})
    as_lines = read_data(lines(table.to_dict("records")))
    for data in (read(table.assign(label=TREES["label"])), as_lines):
        assert "doccano" in data.notes[0] and data.y.equals(SETS)
        assert data.roles.features == {"text": "text"}


def test_a_label_that_prodigy_rejected_leaves_every_other_class():
    given = pd.read_json(SAMPLES / "accept-reject.jsonl", lines=True)
    named = given["label"].str.get_dummies().to_numpy(bool)
    accepted, rejected = (given[["answer"]].to_numpy() == each for each in ("accept", "reject"))
    data = read_data(SAMPLES / "accept-reject.jsonl")
    expected = np.where(accepted, named, np.where(rejected, ~named, True))
    np.testing.assert_array_equal(data.y, expected)
    assert "Prodigy" in data.notes[0] and list(data.features) == ["leaf", "bark"]


def test_prodigys_choices_are_candidates():
    rows = zip(TEXTS, LISTS, strict=True)
    records = [{"text": text, "accept": trees, "answer": "accept"} for text, trees in rows]
    assert read_data(lines(records)).y.equals(SETS)


def test_redcaps_raw_checkboxes_are_candidates():
    boxes = SETS.astype(int).add_prefix("tree___")
    data = read(TREES[["leaf"]].assign(record_id=range(90), form_complete=2).join(boxes))
    assert data.y.equals(SETS) and list(data.features) == ["leaf"]


def test_a_forms_timestamp_is_no_feature():
    stamps = pd.date_range("2024-01-01", periods=90, freq="h")
    answers = TREES["label"].str.replace("#", ", ")
    data = read(pd.DataFrame({"Timestamp": stamps, "Leaf?": TREES["leaf"], "Trees?": answers}))
    assert "Google Forms" in data.notes[0] and data.y.equals(SETS)
    assert list(data.features) == ["Leaf?"]


RULES = pd.read_csv(SAMPLES / "rules-plus-minus.csv")
VOTES = RULES.filter(like="lf_")


def assert_votes(data, votes, abstention):
    cast = votes.stack()[lambda cells: cells != abstention]
    expected = [[row, rule, str(vote)] for (row, rule), vote in cast.items()]
    assert data.annotations.to_numpy().tolist() == expected


@pytest.mark.parametrize(
    ("coding", "abstention"), [({}, 0), ({0: -1, -1: 0}, -1), ({-1: 2}, 0), ({0: -1, -1: 2}, -1)]
)
def test_the_number_with_which_rules_abstain_is_found(coding, abstention):
    votes = VOTES.replace(coding)
    assert_votes(read(RULES.assign(**votes)), votes, abstention)


def test_rules_that_vote_for_one_class_each_abstain_with_what_they_share():
    votes = pd.DataFrame({"long": (VOTES["lf_0"] > 0) * 2 - 1, "thin": (VOTES["lf_1"] < 0) - 1})
    assert_votes(read(TREES[["leaf"]].join(votes), labels=list(votes)), votes, -1)


def test_rules_that_show_no_abstention_are_asked_about():
    votes = pd.DataFrame(np.random.default_rng(0).integers(-1, 2, (90, 4)), columns=VOTES.columns)
    with pytest.raises(Question, match="abstain") as asked:
        read(RULES.assign(**votes))
    first = asked.value.message.options[0]
    assert_votes(read(RULES.assign(**votes), **{first.name: first.value}), votes, -1)


def test_snorkels_matrix_in_an_npz():
    np.savez(file := io.BytesIO(), X=TREES[["leaf", "bark"]], L=VOTES.replace({0: -1, -1: 0}))
    assert_votes(read_data(file.getvalue()), VOTES.replace({0: -1, -1: 0}), -1)


def batch_with(**answers):
    return BATCH.drop(columns="Answer.tree").assign(**answers)


@pytest.mark.parametrize("name", ["Answer.{0}.on", "Answer.{0}.{0}", "Answer.tree.{0}"])
def test_a_batchs_radio_buttons_are_one_question(name):
    data = read(batch_with(**{name.format(tree): ANSWERS["answer"] == tree for tree in SETS}))
    assert_is_the_crowd(data, "Mechanical Turk")


def test_a_forms_fields_in_one_cell_are_told_apart():
    fields = [[{"tree": {"label": tree}, "feedback": tree[0]}] for tree in ANSWERS["answer"]]
    data = read(batch_with(**{"Answer.taskAnswers": list(map(json.dumps, fields))}))
    assert_is_the_crowd(data, "Mechanical Turk")


ONE_ANNOTATOR = pd.DataFrame({"id": range(90), "annotation_id": range(90), "annotator": 1})


def test_one_annotators_no_is_an_answer_and_not_the_lack_of_a_mark():
    is_oak = np.where(TRUTH == "oak", "yes", "no")
    assert read(ONE_ANNOTATOR.assign(oak=is_oak, text=TEXTS)).task == "full"
    assert read(ONE_ANNOTATOR.assign(tree=TRUTH, text=TEXTS)).truth.tolist() == list(TRUTH)


def test_a_taxonomys_path_is_one_class():
    paths = [json.dumps([{"taxonomy": [["tree", name] for name in names]}]) for names in LISTS]
    assert read(ONE_ANNOTATOR.assign(kind=paths, text=TEXTS)).y.equals(SETS.add_prefix("tree > "))


QUALTRICS = pd.DataFrame({"ResponseId": TEXTS, "Progress": 100, "Status": 0, "Q1": TREES["leaf"]})


@pytest.mark.parametrize(
    "table",
    [
        QUALTRICS.assign(Q2=TRUTH, Q3=["north", "south"] * 45),
        pd.DataFrame({"Timestamp": "2024-01-01", "Tree?": TRUTH, "Tall?": ["yes", "no"] * 45}),
        pd.DataFrame({"record_id": range(90), "a___1": 1, "a___2": 0, "kind": TRUTH}),
    ],
)
def test_a_survey_with_two_questions_asks_which(table):
    with pytest.raises(Question, match="Which column") as asked:
        read(table)
    assert len(asked.value.message.options) == 2


def test_qualtrics_choices_may_be_split_into_columns_or_be_numbers():
    split = {f"Q2_{n}": np.where(SETS[tree], tree, "") for n, tree in enumerate(SETS, 1)}
    data = read(QUALTRICS.assign(**split))
    assert data.y.equals(SETS) and list(data.features) == ["Q1"]
    assert list(read(QUALTRICS.assign(Q2=["1", "2,4", "1,2,4"] * 30)).y) == ["1", "2", "4"]


def test_redcaps_labelled_table_reads_back():
    cells = read_data(SAMPLES / "checkbox-columns.csv").cells_beside(
        {"assigned_label": TRUTH, "margin": TREES["leaf"].to_numpy()}
    )
    assert read_data(to_csv(cells).encode()).y.equals(SETS)


def test_snorkels_functions_need_neither_names_nor_features():
    votes = VOTES.replace({0: -1, -1: 0})
    np.savez(file := io.BytesIO(), L_train=votes)
    assert_votes(read_data(file.getvalue()), votes, -1)
    bare = votes.set_axis(list("0123"), axis=1)
    assert_votes(read_data(bare.to_csv().encode()), bare, -1)
    named = votes.rename(columns={"lf_3": "is_short"})
    assert_votes(read(TREES[["leaf"]].join(named)), named, -1)
