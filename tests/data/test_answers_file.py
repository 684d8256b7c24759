"""Which row an answer is for."""

import pytest

from tests.tables import candidate_table, csv, to_csv
from wsl_core import read_data
from wsl_core.data.answers_file import answers_table, read_answers
from wsl_core.data.split import Split

PETS = candidate_table().drop(columns="id")
ROWS = range(len(PETS))
CODES = [f"P{n:03}" for n in ROWS]
NAMESAKES = [f"Pet number {n % 55} of ours" for n in ROWS]


def split_of(table):
    return Split.whole(read_data(csv(table).encode()))


def saved(answers, table):
    return to_csv(answers_table(answers, split_of(table))).encode()


@pytest.mark.parametrize(
    "columns", [{}, {"row": ROWS}, {"name": NAMESAKES}, {"name": NAMESAKES, "id": CODES}]
)
def test_saved_answers_come_back_on_their_rows(columns):
    table, answers = PETS.assign(**columns), {0: 1, 7: 2}
    assert read_answers(saved(answers, table), split_of(table), False) == answers


def test_saved_answers_follow_their_identifiers_when_the_file_is_sorted():
    table = PETS.assign(id=CODES)
    assert read_answers(saved({0: 1}, table), split_of(table[::-1]), False) == {ROWS[-1]: 1}


@pytest.mark.parametrize(
    "answers",
    [
        "name,id,answer\nPet number 1 of ours,101,cat\n",
        "name,row,answer\nPet number 1 of ours,3,cat\n",
        "item,answer\n101,cat\n",
        "id,answer\n101.0,cat\n",
        "id,answer\n100,?\n101,cat\n102,NA\n",
    ],
)
def test_a_row_is_found_by_the_column_that_tells_rows_apart(answers):
    split = split_of(PETS.assign(name=NAMESAKES, id=[100 + n for n in ROWS]))
    assert read_answers(answers.encode(), split, False) == {1: split.class_names.index("cat")}
