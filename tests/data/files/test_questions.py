"""Labels that could be misread in silence. Each is read rightly, or asked about."""

import numpy as np
import pandas as pd
import pytest

from tests.data.files.trees import ANSWERS, SAMPLES, SETS, TREES
from tests.tables import read, to_csv
from wsl_core import read_data
from wsl_core.data.files.errors import Question


def labelled(cells):
    return TREES[["leaf", "bark"]].assign(label=np.resize(np.array(cells, dtype=object), 90))


def answers_to(table):
    """The data that each of the question's answers gives."""
    with pytest.raises(Question) as asked:
        read(table)
    return [read(table, **{each.name: each.value}) for each in asked.value.message.options]


@pytest.mark.parametrize("joint", ["#", " # ", " OR ", "/", " & ", " "])
def test_a_joint_between_known_classes_lists_them(joint):
    assert read(labelled(TREES["label"].str.replace("#", joint))).y.equals(SETS)


@pytest.mark.parametrize("joint", ["-", "_", " and ", "::", "~", "\\", ".", " vs. "])
def test_any_other_joint_is_asked_about(joint):
    as_lists, whole = answers_to(labelled(TREES["label"].str.replace("#", joint)))
    assert as_lists.y.equals(SETS) and (whole.task, len(whole.class_names)) == ("full", 6)


def test_lists_are_seen_where_no_class_stands_alone():
    assert list(read(labelled(["ash#elm", "elm#oak", "ash#oak"])).y) == list(SETS)
    assert list(answers_to(labelled(["ash/elm", "elm/oak", "ash/oak"]))[0].y) == list(SETS)


def test_a_few_cells_may_list_in_other_ways():
    data = read(labelled(["cat; dog", "rabbit; dog", "cat"] * 9 + ["cat or rabbit", "rabbit/dog"]))
    assert data.y.iloc[27:29].to_numpy().tolist() == [[True, False, True], [False, True, True]]


def test_names_that_may_be_made_of_others_are_asked_about():
    points = ["North", "East", "South", "West", "North East", "South West"]
    assert sorted(answers_to(labelled(points))[1].class_names) == sorted(points)


@pytest.mark.parametrize(
    "classes",
    [
        [f"species {number}" for number in range(25)] + ["sea", "lion", "sea lion"],
        [f"kind {number}" for number in range(40)],
        ["red fox", "fox terrier", "grey wolf"],
        ["C#", "F#", "C", "F"],
        ["A", "A+", "A-", "B"],
        ["tree", "tree/ash", "tree/elm", "bush/box"],
        ["low-low", "low-high", "high-low", "high-high"],
        ["Black or African American", "White", "Asian"],
        ["Under $1,000", "$1,000 to $5,000", "Over 5,000"],
        ["(0, 10]", "(10, 20]", "[20, 30)"],
        ["Oak (red; white)", "Elm"],
    ],
)
def test_ordinary_names_need_no_question(classes):
    assert sorted(read(labelled(classes)).class_names) == sorted(classes)


def test_commas_within_choices_are_kept():
    data = read_data(SAMPLES / "commas-in-choices.csv")
    assert list(data.y) == ["Ash (common, narrow-leaved)", "Elm", "Oak (red, white)"]
    np.testing.assert_array_equal(data.y, SETS)
    cells = ["Yes, often, Never", "Never", "Nuts, seeds, grains", "Yes, often"]
    assert list(read(labelled(cells)).y) == ["Never", "Nuts, seeds, grains", "Yes, often"]
    assert list(read(labelled(["Cat, dog", "Cat", "Fox, dog", "Fox"])).y) == ["Cat", "dog", "Fox"]


def test_names_that_never_part_are_asked_about():
    one, two = answers_to(labelled(["Paris, Texas, Rome", "Rome", "Paris, Texas", "Oslo, Rome"]))
    assert list(one.y) == ["Oslo", "Paris, Texas", "Rome"] and len(two.class_names) == 4


@pytest.mark.parametrize(
    "names", [["Lyon, France", "Paris, France", "Paris, Texas"], ["no", "yes, often", "yes, once"]]
)
def test_names_with_commas_may_share_a_part(names):
    assert list(answers_to(labelled([*names[1:] * 20, ", ".join(names)]))[0].y) == names


def test_one_answer_mends_every_odd_list():
    data, _ = answers_to(labelled(["cat; dog", "dog", "cat", "cat dog", "dog + cat", "cat?"]))
    assert list(data.y) == ["cat", "dog"] and data.y.sum(axis=1)[3:6].tolist() == [2, 2, 1]


@pytest.mark.parametrize("classes", [["F", "M"], ["N", "S"]])
def test_a_letter_is_no_only_beside_a_yes(classes):
    data = read(labelled(classes))
    assert (data.task, list(data.class_names)) == ("full", classes)


@pytest.mark.parametrize("codes", [["CO", "Co", "Ni"], ["APAC", "EMEA", "LATAM", "NA"]])
def test_codes_that_might_be_lost_are_asked_about(codes):
    assert list(answers_to(labelled(codes))[0].class_names) == codes


def test_case_matters_in_genotypes_and_not_in_slips():
    data = read_data(SAMPLES / "case-matters.csv")
    assert list(data.y) == ["AA", "Aa", "aa"]
    np.testing.assert_array_equal(data.y, SETS)
    genotypes = labelled(["AA", "Aa", "aa"])
    data = read(genotypes.assign(truth=genotypes["label"]))
    assert data.truth.tolist() == genotypes["label"].tolist()
    assert len(read(labelled(["cat", "Cat", "CAT", "dog"])).class_names) == 2
    assert [len(each.class_names) for each in answers_to(labelled(list("aAbB")))] == [4, 2]


def test_na_among_codes_is_asked_about():
    table = pd.read_csv(SAMPLES / "class-named-na.csv", keep_default_na=False)
    as_class, as_gap = answers_to(table)
    assert as_class.truth.tolist() == table["region"].tolist()
    assert as_gap.y.all(axis=1).tolist() == (table["region"] == "NA").tolist()
    assert list(read(labelled(["ash", "elm", "NA"])).y) == ["ash", "elm"]


def test_svmlights_zero_is_unlabelled_beside_its_two_classes():
    data = read_data(SAMPLES / "zero-unlabelled.svmlight")
    assert set(data.y) == {"-1", "1"} and data.y.all(axis=1).sum() == 51


def test_our_own_output_reads_back():
    data = read(labelled(["+ve", "-ve", "+ve|-ve", "=none|+ve"]))
    again = read_data(to_csv(data.cells_beside({})).encode())
    assert list(again.y) == ["+ve", "-ve", "=none"] and again.y.equals(data.y)


CROWD = ANSWERS.rename(columns={"who": "worker"})


@pytest.mark.parametrize("share", [0.05, 0.25, 1])
def test_of_two_submissions_the_later_counts(share):
    earlier = CROWD.sample(frac=share, random_state=0).assign(answer="ash")
    by_order = pd.concat([earlier, CROWD]).sort_values("item", kind="stable")
    by_time = pd.concat([CROWD.assign(sent_at="2024-03-02"), earlier.assign(sent_at="2024-03-01")])
    for data in map(read, [by_order, by_time]):
        assert data.annotations.equals(read(CROWD).annotations) and list(data.features) == ["leaf"]
        assert any("later answer" in note and f"({len(earlier)})" in note for note in data.notes)


def test_one_answer_may_take_a_row_for_each_class():
    ticks = pd.concat([CROWD, CROWD[CROWD["answer"] == "ash"].assign(answer="oak")])
    assert len(read(ticks.sort_index(kind="stable")).annotations) == len(ticks)


def test_years_stay_in_the_past_and_need_no_name():
    table = labelled(["ash", "elm"]).assign(born=["3/4/55", "25/12/98", "1/1/10"] * 30)
    features = read(table.assign(vintage=range(1930, 2020))).features
    assert pd.to_datetime(features["born"][:3], unit="D").dt.year.tolist() == [1955, 1998, 2010]
    assert features["vintage"].tolist() == list(range(1930, 2020))
